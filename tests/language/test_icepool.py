"""Agreement with icepool, an independent library, on rolls too large to list."""

from fractions import Fraction

import pytest
from icepool import Die, Pool, d

from oddsbook import distribution
from tests.enumeration.odds import odds_of

ROLLS = {
    "30d6 + 5d20 - 2d8": lambda: 30 @ d(6) + 5 @ d(20) - 2 @ d(8),
    "20d10kh7": lambda: d(10).highest(20, 7),
    "15d12kl4": lambda: d(12).lowest(15, 4),
    "9d8dh2dl3": lambda: d(8).pool(9)[3:7].sum(),
    "12d{1,1,2,5,9}kh5": lambda: Die([1, 1, 2, 5, 9]).highest(12, 5),
    "4d6!": lambda: 4 @ d(6).explode(depth=10),
    "3d10!>=9": lambda: 3 @ d(10).explode([9, 10], depth=11),
    "5d6xo": lambda: 5 @ d(6).explode(depth=1),
    "6d10!!kh3": lambda: d(10).explode(depth=10).highest(6, 3),
    "8d6ro<=2": lambda: 8 @ d(6).reroll([1, 2], depth=1),
    "8d6rr1kh3": lambda: d(6).reroll([1], depth="inf").highest(8, 3),
    "3d6ro1!": lambda: 3 @ d(6).reroll([1], depth=1).explode(depth=11),
    "8d6min2max5": lambda: 8 @ d(6).clip(2, 5),
    "25d10cs>=6f1": lambda: 25 @ d(10).map(lambda face: (face >= 6) - (face == 1)),
    "(2d6)d8": lambda: (2 @ d(6)) @ d(8),
    "3d20 * 2d10 / d4": lambda: (3 @ d(20)) * (2 @ d(10)) // d(4),
    "20d6 > 7d20": lambda: 20 @ d(6) > 7 @ d(20),
    "{d4,d6,d6,d8,d10,d12,d12}kh3": lambda: Pool([d(n) for n in (4, 6, 6, 8, 10, 12, 12)]).highest(3).sum(),
    "let p = pool(10d10) in largest_set(p)": lambda: d(10).pool(10).largest_count(),
}


@pytest.mark.parametrize("text", ROLLS)
def test_same_odds(text):
    theirs = ROLLS[text]()
    assert odds_of(distribution(text)) == {total: Fraction(n, theirs.denominator()) for total, n in theirs.items() if n}
