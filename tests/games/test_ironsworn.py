"""Ironsworn, against known figures and plain enumeration."""

from itertools import product

import pytest

from tests.games.rules import D6, D10, odds, tally, ways


@pytest.mark.parametrize(("add", "momentum"), [(2, 0), (6, 2), (1, 7), (3, -4)])
def test_ironsworn(add, momentum):
    def hits(die, *challenge):
        score = min(10, add if die == -momentum else die + add)
        return ["miss", "weak hit", "strong hit"][sum(each < score or each < momentum for each in challenge)]

    assert odds(f"ironsworn_action({add}, {momentum})") == tally(hits(*dice) for dice in product(D6, D10, D10))


def test_published_bands_in_the_tables(row):
    assert row("ironsworn.an-action-roll", "+1") == ways(91, 238, 271)
