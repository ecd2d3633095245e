"""The Year Zero Engine, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D6, chance, odds, tally


def test_known_figures():
    assert chance("yze_sixes(5, 0, 0, 1) >= 1") == Fraction(1518275, 1889568)


@pytest.mark.parametrize("needed", [1, 2, 3])
def test_year_zero_pushes_only_a_failure(needed):
    def succeeds(base, skill, gear, *again):
        if (base, skill, gear).count(6) < needed:
            base = base if base in (1, 6) else again[0]
            skill = skill if skill == 6 else again[1]
            gear = gear if gear in (1, 6) else again[2]
        return (base, skill, gear).count(6) >= needed

    assert odds(f"yze_sixes(1, 1, 1, 1) >= {needed}") == tally(succeeds(*dice) for dice in product(D6, repeat=6))
    assert odds("yze_sixes(1, 1, 1, 0)") == tally(dice.count(6) for dice in product(D6, repeat=3))


def test_year_zero_banes():
    rolls = (dice for dice in product(D6, repeat=4) if 6 not in dice[:2])
    assert odds("yze_banes(2)") == tally((1 in (a, a_again)) + (1 in (b, b_again)) for a, b, a_again, b_again in rolls)


def test_year_zero_tables(row):
    assert row("year-zero.chance-of-success", "5") == pytest.approx([1 - (5 / 6) ** 5, 1518275 / 1889568])
