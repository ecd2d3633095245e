"""AnyDice's output lines mean what they mean there."""

from fractions import Fraction
from random import Random

import pytest

from oddsbook import distribution
from tests.enumeration.anydice import expression


def test_seeded_outputs_against_a_list_of_every_roll():
    for seed in range(400):
        written = expression(Random(seed), 1 + seed % 2)
        odds = distribution(f"output {written.text}")
        assert {outcome: odds.exactly(outcome) for outcome in odds.outcomes} == written.totals, written.text


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("1 + 2 * d6 > 7 & d4 = 2", "1 + 2*d6 > 7 and d4 == 2"),
        ("2 * 1@3d6 + 1", "2 * 3d6kh1 + 1"),
        ("-2d4", "0 - 2d4"),
        ("d4d6", "(d4)d6"),
        ("(1+2)d(2*3)", "3d6"),
        ("[highest 1 of 2d20 + 5]", "2d20 + 5"),
        ("[highest 1 of 2d(3d6)]", "max(3d6, 3d6)"),
    ],
)
def test_precedence_and_what_counts_as_one_die(text, notation):
    assert distribution(f"output {text}") == distribution(notation)


@pytest.mark.parametrize("depth", [0, 10])
def test_explode_stops_after_two_whatever_the_depth(depth):
    assert distribution("output [explode d6]", depth=depth).mean == Fraction(301, 72)
