"""Catan, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

from tests.games.rules import D6, call, mean, odds, tally


def test_known_figures():
    assert mean("repeat(4, catan_cards(0, 0, 0, 1, 1, 1, 0, 0, 0, 0)) >= 1") == Fraction("90335/104976")
    assert mean("catan_payouts(14, 4) >= 1") == Fraction("90335/104976")


def test_catan():
    cards = dict(zip([2, 3, 4, 5, 6, 8, 9, 10, 11, 12], range(1, 11)))
    assert odds(call("catan_cards", *cards.values())) == tally(cards.get(a + b, 0) for a, b in product(D6, D6))
