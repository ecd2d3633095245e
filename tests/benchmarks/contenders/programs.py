"""AnyDice programs of the kinds that people save, each large enough to take dyceum about a second."""

PROGRAMS = {
    "Long sums, 40 outputs": """
        loop N over {1..40} { output (N d12 + 8d10 + 48) * 3 + (N d8 + 4d6) * 2 + 20d6 }""",
    "Keeping the best, 12 outputs": """
        loop N over {9..20} { output [highest N / 2 of N d20] }""",
    "Ability scores, rolled until they qualify": """
        function: score RANK:n of SCORES:s { if SCORES + 0 >= 60 & 2@SCORES >= 14 { result: RANK@SCORES } }
        loop RANK over {1..5} { output [score RANK of 5d[highest 3 of 4d6]] }""",
    "Successes and botches in a pool": """
        function: judge ROLL:s {
          HITS: (ROLL >= 7) + (ROLL = 10)
          if HITS = 0 & [ROLL contains 1] { result: -1 }
          result: HITS
        }
        loop N over {1..8} { output [judge N d10] }""",
    "The two highest of a pool": """
        function: judge ROLL:s { if 2@ROLL = 12 { result: 3 } result: (1@ROLL > 6) + (1@ROLL > 10) }
        loop N over {2..7} { output [judge N d12] }""",
    "Matching sets, by a loop over faces": """
        function: best set in ROLL:s {
          BEST: 0
          loop FACE over {1..10} { if (ROLL = FACE) >= BEST / 100 { BEST: 100 * (ROLL = FACE) + FACE } }
          result: BEST
        }
        output [best set in 7d10]""",
    "Two pools, die against die": """
        function: OURS:s against THEIRS:s {
          WINS: 0
          loop P over {1..#OURS} { if P@OURS > P@THEIRS { WINS: WINS + 1 } }
          result: WINS
        }
        output [5d6 against 4d6]""",
    "Mixed dice, sorted together": """
        function: second of A:s B:s C:s { result: 2@[sort {A, B, C}] }
        output [second of 2d8 2d10 2d6]""",
    "An attack, over 120 settings": """
        function: attack ROLL:n plus BONUS:n against AC:n for DAMAGE:d {
          if ROLL = 20 { result: 2dDAMAGE }
          if ROLL > 1 & ROLL + BONUS >= AC { result: DAMAGE }
          result: 0
        }
        loop AC over {10..29} { loop N over {1..6} { output 3d[attack d20 plus d4 + 5 against AC for N d8 + 4] } }""",
    "A fight, by recursion": """
        function: rounds to lose HEALTH:n {
          if HEALTH <= 0 { result: 0 }
          result: 1 + [rounds to lose HEALTH - d6]
        }
        set "maximum function depth" to 30
        output [rounds to lose 15]""",
}
