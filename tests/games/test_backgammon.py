"""Backgammon, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from tests.games.rules import D6, call, mean, odds, tally


def test_known_figures():
    assert mean("backgammon_shot(6, 0)") == Fraction("17/36")


def backgammon_moves():
    return [[a] * 4 if a == b else [a, b] for a, b in product(D6, D6)]


def test_backgammon_shots():
    published = [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 1]
    assert [36 * mean(call("backgammon_shot", distance, 0)) for distance in range(1, 25)] == published
    reached = [{sum(some) for n in range(4) for some in combinations(moves, n + 1)} for moves in backgammon_moves()]
    for distances in [(6, 4), (1, 8), (3, 3), (9, 12)]:
        assert odds(call("backgammon_shot", *distances)) == tally(bool(each & set(distances)) for each in reached)


@pytest.mark.parametrize("closed", range(7))
def test_backgammon_entering(closed):
    assert odds(call("backgammon_enters", closed)) == tally((a > closed) + (b > closed) for a, b in product(D6, D6))


def test_backgammon_bearing_off():
    def clears(points, moves):
        if not moves:
            return max(points) <= 0
        (a, b), move = points, moves[0]
        return clears((a - move, b), moves[1:]) or clears((a, b - move), moves[1:])

    for points in product(D6, D6):
        expected = tally(clears(points, moves) for moves in backgammon_moves())
        assert odds(call("backgammon_bears_off", *points)) == expected
