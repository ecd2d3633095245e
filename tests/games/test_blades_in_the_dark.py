"""Blades in the Dark, against known figures and plain enumeration."""

from itertools import product

import pytest

from tests.games.rules import D6, odds, tally, ways


@pytest.mark.parametrize("dice", range(5))
def test_blades_in_the_dark(dice):
    rolls = list(product(D6, repeat=dice)) if dice else [(min(two),) for two in product(D6, D6)]
    names = {6: "success", 5: "partial", 4: "partial", 3: "failure", 2: "failure", 1: "failure"}
    assert odds(f"blades_action({dice})") == tally(
        "critical" if roll.count(6) > 1 else names[max(roll)] for roll in rolls
    )
    assert odds(f"blades_stress({dice})") == tally(-1 if roll.count(6) > 1 else 6 - max(roll) for roll in rolls)


def test_published_bands_in_the_tables(row):
    assert row("blades-in-the-dark.an-action-roll", "4") == ways(171, 500, 544, 81)
    assert row("blades-in-the-dark.an-action-roll", "0") == ways(0, 1, 8, 27)
