"""Farkle, against known figures and plain enumeration."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from tests.games.rules import (
    call,
    mean,
    odds,
    shape,
    sorted_rolls,
    then,
)


def test_known_figures():
    assert mean("farkle_roll(6, 1) == 0") == Fraction("5/216")


@pytest.mark.parametrize("dice", range(1, 7))
def test_farkle(dice):
    def whole(taken, pairs):
        """The points if these dice are one combination."""
        counts = shape(taken)
        if counts in ([1] * 6, [3, 3]) or (pairs and counts in ([2, 2, 2], [4, 2])):
            return 2500 if counts == [3, 3] else 1500
        if len(counts) > 1:
            return 0
        three = 300 if taken[0] == 1 else 100 * taken[0]
        return [{1: 100, 5: 50}.get(taken[0], 0), 0, three, 1000, 2000, 3000][len(taken) - 1]

    @cache
    def takings(roll, pairs):
        """Every (points, dice left) that can be reached."""
        found = {(0, len(roll))}
        for taken in {each for size in range(len(roll)) for each in combinations(roll, size + 1)}:
            if points := whole(taken, pairs):
                rest = tuple((Counter(roll) - Counter(taken)).elements())
                found |= {(points + more, left) for more, left in takings(rest, pairs)}
        return found

    def result(roll, pairs):
        fewest = min(left for _, left in takings(roll, pairs))
        return 0 if fewest == dice else 1 if fewest else 2

    for pairs in (0, 1):
        assert odds(call("farkle_roll", dice, pairs)) == then(sorted_rolls(dice), lambda r, p=pairs: {result(r, p): 1})

    def banked(roll, stake, again):
        points = max(takings(roll, 1))[0]
        if again and result(roll, 1) == 2:
            return then(sorted_rolls(6), lambda more: banked(more, stake + points, False))
        return {stake + points if points else 0: 1}

    again = dice <= 2
    assert odds(call("farkle_roll_on", dice, 450, 1, again)) == then(
        sorted_rolls(dice), lambda r: banked(r, 450, again)
    )
