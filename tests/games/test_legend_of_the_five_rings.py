"""Legend of the Five Rings, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D10, call, mean, odds, tally


def test_five_rings_known_mean():
    """A die explodes at most four times, as in the page's calculator."""
    assert round(mean("l5r_roll(6, 3, 1)", depth=4), 6) == Fraction("26.541455")


def test_five_rings_dice():
    assert odds("l5r_roll(3, 2, 0)") == tally(sum(dice) - min(dice) for dice in product(D10, repeat=3))
    emphasis = odds("l5r_die(2)")
    assert [emphasis.get(face, 0) * 1000 for face in (1, 2, 10, 11, 19)] == [10, 110, 0, 11, 11]


@pytest.mark.parametrize(
    ("rolled", "kept", "same"),
    [
        (12, 4, "10d10kh5"),
        (11, 4, "10d10kh4"),
        (13, 9, "10d10 + 2"),
        (10, 12, "10d10 + 4"),
        (14, 12, "10d10 + 12"),
        (2, 3, "2d10"),
    ],
)
def test_the_ten_dice_rule(rolled, kept, same):
    assert odds(call("l5r_roll", rolled, kept, 0)) == odds(same)
