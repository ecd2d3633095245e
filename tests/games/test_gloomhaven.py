"""Gloomhaven, against known figures and plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from tests.games.rules import (
    call,
    mean,
    odds,
    tally,
)


def test_known_figures():
    assert mean("gloomhaven_attack(3, 1, 0, 0)") == Fraction("358/95")


@pytest.mark.parametrize("attack", [0, 1, 4])
@pytest.mark.parametrize("edge", [-1, 0, 1])
def test_gloomhaven(attack, edge):
    added = Counter({-2: 1, -1: 5, 0: 6, 1: 5, 2: 1}).elements()
    deck = [max(0, attack + card) for card in added] + [2 * attack] * 3 + [0] * 4
    expected = tally(map(max if edge > 0 else min, combinations(deck, 2 if edge else 1)))
    assert odds(call("gloomhaven_attack", attack, edge, 2, 3)) == expected
