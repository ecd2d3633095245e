"""Liar's dice, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D6, call, mean, odds, tally


def test_known_figures():
    assert round(mean("liars_matches(20, 1) >= 8"), 6) == Fraction("0.338529")


@pytest.mark.parametrize("wild", [0, 1])
def test_liars_dice(wild):
    expected = tally(dice.count(4) + wild * dice.count(1) for dice in product(D6, repeat=4))
    assert odds(call("liars_matches", 4, wild)) == expected
