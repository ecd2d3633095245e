"""What each part of AnyDice's language means, and what is refused, in both engines."""

import pytest

from oddsbook import distribution
from oddsbook.anydice.program import run
from tests.anydice.twin import in_browser, in_python

DEEP = "function: deep { result: 1 + [deep] }\n"
LOWEST_FIRST = 'set "position order" to "lowest first"\n'

# A program, and its last output in notation. None is the empty die.
MEANINGS = [
    ("output -7 / 2", "-3"),
    ("output 7 / 0", "0"),
    ("output -2 ^ 2", "4"),
    ("output 2 ^ 3 ^ 2", "64"),
    ("output 2 ^ -1 + -1 ^ -3", "-1"),
    ("output 1 | 0 & 0", "0"),
    ("output !d{0, 1, 1}", "d3 == 1"),
    ("output -2d6", "0 - 2d6"),
    ("output d-3", "0 - d3"),
    ("output 0d6 + d0", "0"),
    ("output 2d2d2", "(2d2)d2"),
    ("output 3 * 20d6 - 5", "3 * 20d6 - 5"),
    ("output #(3d6) + #3d6", "3 + d6"),
    ("output #-120 * 10 + #{4..1}", "30"),
    ("output {1, 3}@246 + 2@-456", "3"),
    (LOWEST_FIRST + "output 1@246 + 1@3d6", "6 + 3d6kl1"),
    ("output {1, 3, 3}@4d4", "let p = pool(4d4) in nth(p, 1) + 2 * nth(p, 3)"),
    ("output {1..2:2, 5}", "d{1, 2, 1, 2, 5}"),
    ("output {2d2}", "d{2, 3, 4}"),
    ("output {1, 2, 3} > 1", "2"),
    ("output {3, 1} > {2, 9}", "1"),
    ("output d6 <= {2, 3}", "d6 <= 5"),
    ("output d{} + 5", "5"),
    ("output d{} * 5", None),
    ("output {}", None),
    ("output [explode d2]", "d{1: 4, 3: 2, 5, 6}"),
    ('set "explode depth" to 1 output [explode 2d1]', "4"),
    ("output [middle 2 of 5d4]", "5d4dh1kh2"),
    (LOWEST_FIRST + "output [middle 2 of 5d4]", "5d4dh2kh2"),
    ("output [highest d2 of 3d4]", "if d2 == 1 then 3d4kh1 else 3d4kh2"),
    ("output [highest 2 of 2d4 and 1d6 and 3]", "highest(pool(2d4, d6, d{3}), 2)"),
    ("output [maximum of 3d6] + [maximum of d{}]", "18"),
    ("loop N over {1..3} { if N = 1 { X: 0 } else if N = 2 { X: X + 10 } else { X: X + 1 } } output X", "11"),
    ("X: d6 output X - X", "d6 - d6"),
    ("function: twice X:n { result: X + X } output [twice d6]", "2 * d6"),
    ("function: twice X:d { result: X + X } output [twice d6]", "2d6"),
    ("function: over X:n { if X > 4 { result: X } } output [over d6]", "d{5, 6}"),
    ("function: pool { result: 3d6 } output 1@[pool]", "3d6kh1"),
    ("function: inner { result: X } function: outer { X: 5 result: [inner] } X: 1 output [outer] * 10 + [inner]", "51"),
    ("function: a { result: 1 } X: [a] function: a { result: 2 } output X * 10 + [a]", "12"),
    ("function: absolute X:n { result: 7 } output [absolute -1]", "7"),
    ("function: A:n k B:n { result: [highest B of Ad10] } output [4k2]", "4d10kh2"),
    (DEEP + "output [deep]", "10"),
    (DEEP + "function: wrap { result: [deep] } output [deep] * 100 + [wrap]", "1009"),
    (DEEP + 'set "maximum function depth" to 250 output [deep]', "250"),
    ("function: f A:n B:n { B: B + 10 result: B } output [f 1d3 1d2]", "d2 + 10"),
    ("T: 0 function: f N:n { T: T + N result: T } output [f d3]", "d{1, 3, 6}"),
    ("T: 0 function: f S:s { T: T + 1 if T = 2 { result: S } } output [f 2d6]", "11"),
    ("function: f S:s { result: 1@S + 2@S } output [f 60d20]", "60d20kh2"),
    ("function: g S:s { result: S > 7 } function: f S:s { result: [g S] } output [f 80d10]", "count(80d10, >7)"),
    ("OUTPUT [Highest 3 of 4D6] × 2 − 1 \\ a comment \\", "4d6kh3 * 2 - 1"),
    ("[highest 3 of 4d6]", "4d6kh3"),
]

# A program, and the start of its refusal.
REFUSALS = [
    ("output 1\noutput 2d6 +", 'line 2, column 13: in "output 2d6 +", expected a number'),
    ("output 4d6 drop lowest", 'line 1, column 12: in "output 4d6 drop lowest", expected output'),
    ("loop N over {1..3} {\n  output N", 'line 1, column 20: in "loop N over {1..3} {", this "{" is never closed'),
    ("output 1 \\ note", 'line 1, column 10: in "output 1 \\ note", this comment has no end'),
    ("output 1.5", 'line 1, column 9: in "output 1.5", "." has no meaning'),
    ("X: 1\noutput X + Y", 'line 2, column 12: in "output X + Y", the variable Y has no value'),
    ('output 1 named "[N]"', 'line 1, column 1: in "output 1 named "[N]"", the variable N has no value'),
    ("output [higest 1 of d6]", "no function matches [higest ? of ?]. Did you mean [highest ? of ?]?"),
    ("if d6 > 3 { output 1 }", 'line 1, column 4: in "if d6 > 3 { output 1 }", "if" needs a number, but this is a die'),
    ("loop N over 3 { output N }", '"loop" needs a sequence, but this is a number'),
    ("output {1..d6}", "a range or a repeat in a sequence needs a number"),
    ("output d2@3d6", 'the position before "@" must be a number or a sequence'),
    ("output 0^-1", "0 has no negative power"),
    ("function: f { output 1 }", '"output" cannot stand inside a function'),
    ("result: 1", '"result" stands only inside a function'),
    ('set "explode depth" to 0', '"explode depth" must be a whole number, 1 or more'),
    ('set "depth" to 3', 'there is no setting "depth"'),
    ('output legacy "4d6h3"', '"legacy" runs the notation of the first AnyDice'),
    ("X: 3", "the program has no output"),
]

# A runaway program, and the unit of the limit that stops it.
RUNAWAYS = [
    (DEEP + 'set "maximum function depth" to 1000000 output [deep]', "calls inside one another"),
    ("loop A over {1..99999} { loop B over {1..99999} { X: A } } output X", "steps of work"),
    ("loop A over {1..40} { loop B over {1..40} { loop C over {1..40} { output A } } }", "outputs"),
    ("S: {1..40} " + "loop A over S { " * 6 + "X: A" + " }" * 6 + " output X", "steps of work"),
    ("S: {1..99999} function: f N { result: N@S } loop A over S { X: [f A] } output X", "steps of work"),
    ("loop A over {1..999999999999} { output A }", "numbers in a sequence"),
    ("S: {1} loop A over {1..99} { S: {S, S} } output S", "numbers in a sequence"),
    ("X: 2 loop A over {1..99} { X: X + X } output X", "digits in a number"),
    ("output 9 ^ 9999999999", "digits in a number"),
    ("X: d6 loop A over {1..99} { X: 1@9999dX } output X", "digits in a fraction"),
    ("function: f S:s { result: S + 0 } output [f 40d20]", "MB of exact counts"),
    ("function: f A:n B:n C:n D:n { result: A } output [f 1d999 1d999 1d999 1d999]", "steps of work"),
    ("output 9999999d6", "dice in one term"),
    ("output " + "(" * 500 + "1" + ")" * 500, "levels of nesting"),
    ("output 1" + " " * 100_000, "characters in a program"),
]


@pytest.mark.parametrize(("program", "notation"), MEANINGS)
def test_meaning(program, notation):
    assert run(program).outputs[-1].distribution == (notation and distribution(notation))


@pytest.mark.parametrize(("program", "refusal"), REFUSALS)
def test_refusal(program, refusal):
    assert refusal in in_python(program)["refusal"]


def test_the_browser_says_the_same():
    programs = [program for program, _ in MEANINGS + REFUSALS]
    for program, twin in zip(programs, in_browser(programs), strict=True):
        assert twin == in_python(program), program


def test_runaways_are_stopped_by_the_right_limit():
    programs = [program for program, _ in RUNAWAYS]
    for (program, unit), twin in zip(RUNAWAYS, in_browser(programs), strict=True):
        assert f"{unit}; the limit is" in in_python(program).get("refusal", ""), program[:99]
        assert f"{unit}; the limit is" in twin.get("refusal", ""), program[:99]


def test_names_show_variables():
    program = 'N: 3 D: 2d4 E: d{0..2} F: d{1, 1, 5} S: {1} output 1 named "[N] [D] [E] [F] [S] [n] [1]" output 2 +  N'
    assert [output[:2] for output in run(program).outputs] == [("3 2d4 d{0..2} d{?} {?} [n] [1]", "1"), ("", "2 + N")]


def test_notes_say_where_anydice_may_surprise():
    assert run("function: f { result: 1 } output [f]").notes == []
    assert run(DEEP + "output [deep]").notes[0].startswith("Calls more than 10 deep gave no result")
    (note,) = run("T: 0 function: f N:n { T: T + N result: T } output [f d3]").notes
    assert note.startswith("In [f ?], T keeps its value from one roll to the next")
