"""Blood Bowl, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D6, call, mean, named, odds, tally, then


def test_known_figures():
    assert mean('bloodbowl_block(2, 1, 0, 0, "never") == "they fall"') == Fraction("3/4")


@pytest.mark.parametrize("dice", [-3, -2, 1, 2, 3])
def test_blood_bowl_blocks(dice):
    for block, their_block, their_dodge, settle in product((0, 1), (0, 1), (0, 1), (0, 2, 3)):
        both_down = {(0, 0): 1, (0, 1): 0, (1, 0): 3, (1, 1): 2}[block, their_block]
        faces = [0, both_down, 2, 2, 2 if their_dodge else 3, 3]
        picked = tally(map(max if dice > 0 else min, product(faces, repeat=abs(dice))))
        expected = then(picked, lambda first, p=picked, s=settle: p if first < s else {first: 1})
        reroll = {0: "never", 2: "turnover", 3: "no knockdown"}[settle]
        found = odds(f'bloodbowl_block({dice}, {block}, {their_block}, {their_dodge}, "{reroll}")')
        assert found == named(expected, "only I fall", "both fall", "nobody falls", "they fall")


@pytest.mark.parametrize("mighty", [0, 1])
def test_blood_bowl_injuries(mighty):
    def harm(armour, injury):
        return 0 if armour < 9 else 1 if injury <= 7 else 2 if injury <= 9 else 3

    rolls = product(D6, repeat=4)
    expected = tally(max(harm(a + b + mighty, c + d), harm(a + b, c + d + mighty)) for a, b, c, d in rolls)
    assert odds(call("bloodbowl_injury", 9, mighty)) == named(
        expected, "armour holds", "stunned", "knocked out", "casualty"
    )
