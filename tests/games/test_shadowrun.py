"""Shadowrun, against known figures and plain enumeration."""

from itertools import product

from tests.games.rules import D6, chances, odds, tally


def test_shadowrun():
    def hits(dice):
        return sum(die >= 5 for die in dice)

    def glitch(dice):
        return "no glitch" if dice.count(1) < 2 else "glitch" if hits(dice) else "critical glitch"

    rolls = list(product(D6, repeat=4))
    assert odds("shadowrun_hits(4, 0)") == tally(map(hits, rolls))
    assert odds("shadowrun_hits(2, 1)") == tally(hits([max(a, b), max(c, d)]) for a, b, c, d in rolls)
    sixes_again = (hits([a, c, b * (a == 6), d * (c == 6)]) for a, b, c, d in rolls)
    assert odds("shadowrun_hits(2, 2)", depth=1) == tally(sixes_again)
    assert odds("shadowrun_glitch(4)") == tally(map(glitch, rolls))


def test_shadowrun_tables(row):
    def glitch(dice):
        return 2 * dice.count(1) >= 5

    expected = chances(product(D6, repeat=5), glitch, lambda dice: glitch(dice) and max(dice) < 5)
    assert row("shadowrun.chance-of-a-glitch", "5") == expected
