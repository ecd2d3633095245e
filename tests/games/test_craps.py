"""Craps, against known figures and plain enumeration."""

from fractions import Fraction

import pytest

from tests.games.rules import mean


def test_known_figures():
    assert mean("craps_pass()") == Fraction("244/495")


@pytest.mark.parametrize(
    ("bet", "edge"),
    [
        ("craps_profit(craps_pass(), 1, 1)", "7/495"),
        ("100 * craps_dont_pass()", "3/220"),
        ("craps_profit(craps_point(4), 2, 1)", "0"),
        ("craps_profit(craps_point(6), 7, 6)", "1/66"),
        ("craps_profit(craps_point(9), 7, 5)", "1/25"),
        ("craps_profit(craps_point(10), 9, 5)", "1/15"),
        ("craps_profit(craps_hard(8), 9, 1)", "1/11"),
        ("craps_profit(craps_hard(4), 7, 1)", "1/9"),
        ("100 * craps_field(2)", "1/18"),
        ("100 * craps_field(3)", "1/36"),
    ],
)
def test_craps_has_the_published_house_edges(bet, edge):
    assert mean(bet) == -100 * Fraction(edge)
