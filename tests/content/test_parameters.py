"""A parameter's value keeps its own meaning in a roll."""

from fractions import Fraction

from oddsbook import distribution
from oddsbook.content.games.parameters import Choice, filled


def test_a_parameter_after_or_is_a_test_and_not_a_number_to_match():
    chosen = {"sure": Choice("Yes", "1"), "point": Choice("7", "7")}
    assert distribution(filled("d6 == 6 or $sure", chosen)).mean == 1
    assert distribution(filled("2d6 == $point or 11", chosen)).mean == Fraction(2, 9)
