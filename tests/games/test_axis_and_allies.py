"""Axis & Allies, against known figures and plain enumeration."""

from fractions import Fraction
from functools import cache

import pytest

from tests.games.rules import D6, call, mean, odds, tally, then


def test_known_figures():
    assert round(mean("axis_battle(0, 0, 3, 0, 0, 4, 0, 0, 0) >= 2"), 6) == Fraction("0.376718")


@pytest.mark.parametrize(("attack", "defence"), [("iiatfb", "iitfb"), ("iaa", "ii"), ("if", "t"), ("", "i"), ("t", "")])
def test_axis_and_allies(attack, defence):
    def hits(values):
        total = {0: 1}
        for value in values:
            total = then(total, lambda n, value=value: tally(n + (die <= value) for die in D6))
        return total

    @cache
    def battle(ours, theirs):
        if not ours or not theirs:
            return {0 if theirs else 1 if not ours else 3 if set(ours) & set("iat") else 2: 1}
        supported = ours.replace("i", "a", ours.count("a"))
        dealt = hits({"i": 1, "a": 2, "t": 3, "f": 3, "b": 4}[unit] for unit in supported)
        taken = hits({"i": 2, "t": 3, "f": 4, "b": 1}[unit] for unit in theirs)
        left = then(dealt, lambda a: then(taken, lambda b: {(ours[b:], theirs[a:]): 1}))
        moves = 1 - left.pop((ours, theirs))
        return then({sides: chance / moves for sides, chance in left.items()}, lambda sides: battle(*sides))

    counts = [*map(attack.count, "iatfb"), *map(defence.count, "itfb")]
    assert odds(call("axis_battle", *counts)) == battle(attack, defence)
