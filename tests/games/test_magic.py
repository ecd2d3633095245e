"""Magic, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import combinations

import pytest

from tests.games.rules import mean, odds, tally

KEEPABLE = {"copies": 24, "need": 2, "most": 5}


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [
        ([{"deck": 99, "copies": 37, "need": 2, "most": 4}], "0.7484"),
        ([KEEPABLE], "0.8439"),
        ([KEEPABLE | {"mulligans": 1}], "0.9756"),
        ([{"copies": 10, "both": 4}, {"copies": 10}], "0.744433"),
    ],
)
def test_known_figures(ask, kinds, expected):
    assert round(ask("magic#draw", *kinds)["Draw enough"][1], len(expected) - 2) == Fraction(expected)


def test_two_to_four_lands():
    assert mean("let lands = magic_drawn(60, 24, 7) in lands >= 2 and lands <= 4") == Fraction("125902/162545")


def test_cards():
    hands = list(combinations("aaabbbbccccc", 5))
    assert odds("magic_drawn(12, 3, 5)") == tally(hand.count("a") for hand in hands)
    assert odds("magic_both(12, 5, 3, 4)") == tally("a" in hand and "b" in hand for hand in hands)


def test_kinds_turns_and_mulligans(ask):
    def chance(seen):
        hands = map("".join, combinations(["a", "a", "a", "b", "b", "ab", "c", "c", *"xxxx"], seen))
        return tally(1 <= hand.count("a") <= 2 and hand.count("b") >= 2 and "c" not in hand for hand in hands)[True]

    deck = {"deck": 12, "seen": 4, "turn": 2, "first": "On the draw", "mulligans": 2, "both": 1}
    found = ask(
        "magic#draw", deck | {"copies": 3, "most": 2}, {"copies": 2, "need": 2}, {"copies": 2, "need": 0, "most": 0}
    )
    assert found["Draw enough"][0] == (1 - chance(4)) ** 2 * (1 - chance(6))


def test_the_fewest_copies(ask):
    assert ask("magic#fewest", {}) == {"": {13: 1}}
    assert mean("magic_drawn(60, 12, 9) >= 1") < Fraction(9, 10) <= mean("magic_drawn(60, 13, 9) >= 1")
