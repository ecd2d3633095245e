"""Phrases, dice and mistakes in any order."""

# fmt: off
OPENINGS = [
    "/r ", "roll ", "Hit: ", "DC 12 ", "chance that ", "output ", "7 ", "2 x ", "best 2 of ", "+5 to hit ",
    "two sixes on ", "Melee Attack Roll: +4, reach 5 ft. ", "Melee claw +9, Damage ", "It takes ", "- ", "/em ",
]
DICE = [
    "d20", "1d20+5", "2d6", "4d6", "10d10", "d100", "d66", "4dF", "2d6 + 3", "(2d6)", "[[1d8+2]]", "{2d6,d8}",
    "d{1,2,2}", "[highest 2 of 3d6]", "max(d4, d6)", "repeat(3, d6+1)", "2d(d4)", "(1d4) d6", "draw(2, {1..6})",
]
TOUCHING = [
    "kh1", "k", "r1", "r<2", "ro<2", "rr1", "ro9", "!", "!!", "!p", "xo", "x", "x6", "!>4", "!>=30", "!=3", "cs>5",
    "cs>=5", "cf1", "f1", ">=5", ">4", "=6", "mi2", "ma5", " d1", "-L", "[fire]", " [1d4]", "min", "dl",
]
ENDINGS = [
    " fire", " Cold damage", " damage.", " to hit", " rounds", " drop lowest", " keep 1", " keep", " with advantage",
    " dis", " reroll 1s", " exploding", " halved", " at least 5", " under 4", " vs DC 13", " vs 4", " 4+",
    " 5 or more", " # note", " // 2", " # d4", " flumph", " kobolds", " rocks", " minions", " xylophone", " dwarf",
    " über", " advantge", " vs AC 14", " persistent bleed", " (1d10)", " on a failed save", " if it is prone.",
    " on 3d6", " +", ")",
]
# fmt: on
JOINS = [" + ", " plus ", ", ", " vs ", "\n", " > ", " and ", " ", "; b: "]


def jumble(random):
    def some(pieces, *counts):
        return "".join(random.sample(pieces, random.choice(counts)))

    def roll():
        return some(DICE, 1) + some(TOUCHING, 0, 0, 0, 1, 1, 2) + some(ENDINGS, 0, 1, 1, 2)

    return some(OPENINGS, 0, 0, 1) + roll() + (some(JOINS, 1) + roll() if random.random() < 0.3 else "")
