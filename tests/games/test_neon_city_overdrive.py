"""Neon City Overdrive, against known figures and plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import (
    D6,
    chance,
    odds,
    tally,
)


def test_known_figures():
    assert chance('nco_check(6, 6) == "with a boon", "success" or "partial"') == Fraction(140289175, 181398528)


@pytest.mark.parametrize(("action", "danger"), [(1, 0), (1, 3), (3, 2), (4, 1)])
def test_neon_city_overdrive(action, danger):
    def result(dice):
        left = Counter(dice[:action]) - Counter(dice[action:])
        names = ["botch", "botch", "failure", "failure", "partial", "partial", "success"]
        return "with a boon" if left[6] > 1 else names[max(left, default=0)]

    assert odds(f"nco_check({action}, {danger})") == tally(map(result, product(D6, repeat=action + danger)))


def test_neon_city_overdrive_tables(row):
    assert row("neon-city-overdrive.chance-of-at-least-a-partial-success", "1")[:2] == pytest.approx([1 / 2, 5 / 12])
