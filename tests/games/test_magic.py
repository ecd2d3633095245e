"""Magic, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import combinations

from tests.games.rules import mean, odds, tally


def test_known_figures():
    assert mean("let lands = magic_drawn(60, 24, 7) in lands >= 2 and lands <= 4") == Fraction("125902/162545")


def test_cards():
    hands = list(combinations("aaabbbbccccc", 5))
    assert odds("magic_drawn(12, 3, 5)") == tally(hand.count("a") for hand in hands)
    assert odds("magic_both(12, 5, 3, 1, 4, 2)") == tally("a" in hand and hand.count("b") >= 2 for hand in hands)
