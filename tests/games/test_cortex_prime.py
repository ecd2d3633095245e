"""Cortex Prime, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

from tests.games.rules import D6, mean, odds, tally


def test_known_figures():
    assert mean("cortex_total(0, 1, 2, 1, 1)") == Fraction("338287/23040")


def test_cortex():
    def result(dice):
        counted = sorted(die for die in dice if die != 1)
        margin = sum(counted[-2:]) - 7
        return "botch" if not counted else "heroic" if margin >= 5 else "success" if margin > 0 else "failure"

    rolls = product(range(1, 5), D6, range(1, 13))
    expected = tally(map(result, rolls))
    assert odds("cortex_test(cortex_total(1, 1, 0, 0, 1), 7)") == expected
