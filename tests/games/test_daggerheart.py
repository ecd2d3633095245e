"""Daggerheart, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D12, chance, odds, tally, ways


def test_known_figures():
    assert chance('daggerheart_roll(2, 15) == "critical"') == Fraction(1, 12)


@pytest.mark.parametrize(("modifier", "bonuses"), [("2", [2]), ("-1 + d6", range(6)), ("3 - d6", range(-3, 3))])
@pytest.mark.parametrize("difficulty", [5, 15, 30])
def test_daggerheart(modifier, bonuses, difficulty):
    def result(hope, fear, bonus):
        if hope == fear:
            return "critical"
        outcome = "success" if hope + fear + bonus >= difficulty else "failure"
        return f"{outcome} with {'Hope' if hope > fear else 'Fear'}"

    expected = tally(result(*roll) for roll in product(D12, D12, bonuses))
    assert odds(f"daggerheart_roll({modifier}, {difficulty})") == expected


def test_daggerheart_tables(row):
    assert row("daggerheart.the-five-results-against-difficulty-15", "+2") == ways(12, 36, 36, 30, 30)
    assert row("daggerheart.chance-to-succeed", "+0")[-1] == pytest.approx(1 / 12)
