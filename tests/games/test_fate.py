"""Fate, against known figures and plain enumeration."""

from itertools import product

from tests.games.rules import odds, tally


def test_fate():
    assert odds("fate_shifts(3, 1)") == tally(sum(dice) + 2 for dice in product((-1, 0, 1), repeat=4))


def test_fate_tables(row):
    percents = [round(100 * p, 1) for p in row("fate.chance-to-tie-or-beat-the-difficulty", "+0")[:5]]
    assert percents == [61.7, 38.3, 18.5, 6.2, 1.2]
