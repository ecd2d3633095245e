"""Savage Worlds, against known figures and plain enumeration."""

from collections import Counter
from itertools import product

import pytest

from tests.games.rules import (
    D4,
    D6,
    named,
    odds,
    tally,
)

NAMES = ("failure", "success", "one raise", "two raises", "critical failure")


def aced_once(faces):
    return [first + second * (first == max(faces)) for first, second in product(faces, faces)]


@pytest.mark.parametrize(("modifier", "target"), [(0, 4), (-2, 4), (3, 4), (1, 7)])
def test_savage_worlds(modifier, target):
    def result(trait, wild):
        total = max(trait, wild) + modifier
        return -1 if trait == wild == 1 else min(len(range(target, total + 1, 4)), 3)

    once = tally(result(*dice) for dice in product(aced_once(D4), aced_once(D6)))
    assert odds(f"savage_roll(4, {modifier}, {target}, 0)", depth=1) == named(once, *NAMES)
    with_a_benny = Counter()
    for first, second in product(once, once):
        with_a_benny[first or second] += once[first] * once[second]
    assert odds(f"savage_roll(4, {modifier}, {target}, 1)", depth=1) == named(with_a_benny, *NAMES)


def test_savage_worlds_tables(row):
    table = "savage-worlds.a-wild-card-s-chance-to-reach-the-target"
    assert [row(table, f"d{sides}")[2] for sides in (4, 6, 8, 10, 12)] == [0.625, 0.75, 0.8125, 0.85, 0.875]
