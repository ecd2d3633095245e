"""What a distribution can be asked."""

from decimal import Decimal
from fractions import Fraction

import pytest

from oddsbook import OddsbookError, distribution


def test_chances_inside_between_and_beyond_the_outcomes():
    odds = distribution("d{1,3,3,7}")
    assert [4 * odds.exactly(n) for n in (0, 1, 2, 3, 7, 8)] == [0, 1, 0, 2, 1, 0]
    assert [4 * odds.at_least(n) for n in (0, 1, 2, 3, 7, 8)] == [4, 4, 3, 3, 1, 0]
    assert [4 * odds.at_most(n) for n in (0, 1, 2, 3, 7, 8)] == [0, 1, 1, 3, 4, 4]


def test_summary():
    odds = distribution("3d6")
    assert (odds.mean, odds.variance, odds.median, odds.modes) == (Fraction(21, 2), Fraction(35, 4), 10, (10, 11))
    assert odds.standard_deviation == Decimal("2.958039891549")


def test_percentiles():
    odds = distribution("d4")
    assert [odds.percentile(p) for p in (0, 25, Fraction(251, 10), 50, 100)] == [1, 1, 2, 2, 4]
    with pytest.raises(OddsbookError, match="0 to 100"):
        odds.percentile(101)


def test_equal_odds_are_equal_whatever_the_number_of_ways():
    assert len({distribution("d2"), distribution("d{1,1,2,2}"), distribution("d{1,2,2}")}) == 2


def test_it_cannot_be_changed():
    with pytest.raises(TypeError):
        distribution("d6").ways[1] = 2
