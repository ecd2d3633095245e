"""X-Wing, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import call, mean, odds, tally, then


def test_known_figures():
    assert mean("xwing_damage(3, 1, 0, 2, 0, 0)") == Fraction("6273/4096")


@pytest.mark.parametrize(("focus", "lock", "their_focus", "evades"), [(0, 1, 1, 0), (1, 1, 0, 1), (0, 0, 1, 2)])
def test_x_wing(focus, lock, their_focus, evades):
    good = "hcf" if focus else "hc"
    red = [first in good or (lock and second in good) for first, second in product("hhhcffbb", repeat=2)]
    hits = tally(map(sum, product(red, repeat=2)))

    def evaded(dice):
        faces = "".join(dice).replace("f", "e" if their_focus else "b")
        return faces.replace("b", "e", evades).count("e")

    expected = then(hits, lambda n: tally(max(0, n - evaded(dice)) for dice in product("eeeffbbb", repeat=1)))
    assert odds(call("xwing_damage", 2, focus, lock, 1, their_focus, evades)) == expected
    expected = then(hits, lambda n: tally(max(0, n - evaded(dice)) for dice in product("eeeffbbb", repeat=3)))
    assert odds(call("xwing_damage", 2, focus, lock, 3, their_focus, evades)) == expected
