"""Yahtzee, against known figures and plain enumeration."""

from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from tests.games.rules import mean, shape, sorted_rolls


def test_known_figures():
    assert mean("yahtzee_full_house(0, 0, 1)") == Fraction("25/648")
    assert mean("yahtzee_alike(0, 3) == 5") == Fraction("347897/7558272")


@pytest.mark.parametrize(
    ("made", "questions"),
    [
        (
            lambda dice: shape(dice) == [5],
            {(): "yahtzee_alike(0, 2) == 5", (2, 2): "yahtzee_alike(2, 2) == 5"},
        ),
        (lambda dice: shape(dice)[0] >= 4, {(4,): "yahtzee_alike(1, 2) >= 4"}),
        (
            lambda dice: shape(dice) == [3, 2],
            {(): "yahtzee_full_house(0, 0, 2)", (1, 1, 1, 4): "yahtzee_full_house(3, 1, 2)"},
        ),
        (
            lambda dice: any(set(range(low, low + 4)) <= set(dice) for low in (1, 2, 3)),
            {(): "yahtzee_small_straight(0, 0, 0, 0, 0, 0, 2)", (1, 4): "yahtzee_small_straight(1, 0, 0, 1, 0, 0, 2)"},
        ),
        (
            lambda dice: dice in [(1, 2, 3, 4, 5), (2, 3, 4, 5, 6)],
            {(): "yahtzee_large_straight(0, 0, 2)", (1, 3, 4): "yahtzee_large_straight(2, 1, 2)"},
        ),
    ],
)
def test_yahtzee_against_every_way_to_hold(made, questions):
    @cache
    def chance(held, rolls):
        hands = {tuple(sorted(held + new)): share for new, share in sorted_rolls(5 - len(held)).items()}
        return sum(share * (made(hand) if rolls == 1 else best(hand, rolls - 1)) for hand, share in hands.items())

    @cache
    def best(hand, rolls):
        return max(chance(held, rolls) for size in range(6) for held in combinations(hand, size))

    for held, question in questions.items():
        assert mean(question) == chance(held, 2)
