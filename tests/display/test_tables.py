"""Which rows are shown, and how they reach a spreadsheet."""

from fractions import Fraction

import pytest

from oddsbook import distribution
from oddsbook.display.dice import outcomes_that_matter, summary
from oddsbook.display.spreadsheet import csv_text


@pytest.mark.parametrize(
    ("text", "mode"), [("3d6", "10 and 11"), ("d20", "all equally likely"), ("d2+d20", "19 tie, from 3 to 21")]
)
def test_modes(text, mode):
    assert summary(distribution(text))["Mode"] == mode


def test_a_short_table_is_whole():
    assert outcomes_that_matter([distribution("10d6")], 100) == list(range(10, 61))


def test_a_long_table_goes_in_round_steps():
    assert outcomes_that_matter([distribution("d1000")], 100) == list(range(10, 1001, 10))


def test_csv_keeps_numbers_and_disarms_formulas():
    row = ["=1+1", "-d4", "−3", "a,b", -3, 10**20, Fraction(1, 3)]
    assert csv_text([row]) == "'=1+1,'-d4,-3,\"a,b\",-3,100000000000000000000,0.333333333333\n"
