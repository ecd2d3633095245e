"""Powered by the Apocalypse, against known figures and plain enumeration."""

from itertools import product

import pytest

from tests.games.rules import D6, odds, tally, ways


@pytest.mark.parametrize(("advantage", "kept"), [(1, slice(1, 3)), (-1, slice(2))])
def test_powered_by_the_apocalypse(advantage, kept):
    assert odds(f"pbta_move(1, {advantage})") == tally(sum(sorted(dice)[kept]) + 1 for dice in product(D6, repeat=3))


def test_published_bands_in_the_tables(row):
    assert row("powered-by-the-apocalypse.the-result-of-a-move", "+2") == ways(15, 15, 6)
