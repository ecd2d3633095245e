"""The One-Roll Engine, against known figures and plain enumeration."""

from fractions import Fraction

import pytest

from tests.games.rules import D10, call, mean, odds, sorted_rolls, then


def test_known_figures():
    assert mean("ore_width(6, 0, 0, 1) >= 2") == Fraction("1061/1250")
    assert round(mean("ore_sets(10) >= 2"), 6) == Fraction("0.944325")


@pytest.mark.parametrize(("hard", "wiggle", "height"), [(0, 0, 1), (0, 0, 7), (1, 0, 3), (0, 1, 8), (2, 1, 1)])
def test_one_roll_engine(hard, wiggle, height):
    def width(dice):
        hands = [(*dice, *[10] * hard, *[chosen] * wiggle) for chosen in D10]
        return {max(hand.count(face) for hand in hands for face in range(height, 11)): 1}

    assert odds(call("ore_width", 3, hard, wiggle, height)) == then(sorted_rolls(3, D10), width)
