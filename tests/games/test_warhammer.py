"""Warhammer, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D6, call, mean, odds, tally, then


def test_known_figures():
    assert round(
        mean("warhammer_lost(repeat(20, warhammer_attack(3, 4, 3, 0, 0, 0, 0, 0, 6)), 3, 2, 20) / 2"), 6
    ) == Fraction("1.606697")


def test_a_charge_is_rolled_again_only_if_it_fails():
    rolls = list(product(D6, repeat=4))
    assert odds("warhammer_charge(9, 1, 0)") == tally(a + b >= 8 for a, b, _, _ in rolls)
    assert odds("warhammer_charge(9, 1, 1)") == tally(a + b >= 8 or c + d >= 8 for a, b, c, d in rolls)


def test_warhammer_rolls_needed():
    assert [mean(f"warhammer_to_wound({strength}, 4)") for strength in range(1, 10)] == [6, 6, 5, 4, 3, 3, 3, 2, 2]
    assert [mean(f"warhammer_to_wound({strength}, 9)") for strength in (4, 5, 17, 18)] == [6, 5, 3, 2]
    saves = ["3, 0, 7", "3, -2, 7", "3, 2, 7", "3, -3, 4", "2, -1, 4", "5, -4, 7"]
    assert [mean(f"warhammer_to_save({save})") for save in saves] == [3, 5, 5, 4, 3, 7]


@pytest.mark.parametrize(
    ("skill", "wound", "save", "hit_reroll", "wound_reroll", "sustained", "lethal", "devastating", "anti"),
    [
        (3, 4, 3, 0, 0, 0, 0, 0, 6),
        (4, 5, 4, 1, 2, 2, 0, 1, 4),
        (2, 6, 7, 2, 1, 1, 1, 0, 2),
        (6, 2, 2, 2, 0, 1, 1, 1, 5),
        (0, 3, 5, 2, 0, 1, 1, 0, 6),
    ],
)
def test_warhammer_attack(skill, wound, save, hit_reroll, wound_reroll, sustained, lethal, devastating, anti):
    def rerolled(need, reroll):
        again = [(), (1,), range(1, need)][reroll]
        return tally(second if first in again else first for first, second in product(D6, D6))

    def saving(total):
        return tally(total + (die < save) for die in D6)

    def wounding(total):
        def after(die):
            if die >= anti:
                return {total + 1: 1} if devastating else saving(total)
            return saving(total) if die >= wound else {total: 1}

        return then(rerolled(min(wound, anti), wound_reroll), after)

    def hitting(die):
        total = {0: 1}
        if die >= skill:
            for step in [saving if die == 6 and lethal else wounding] + [wounding] * (sustained if die == 6 else 0):
                total = then(total, step)
        return total

    expected = then(rerolled(skill, hit_reroll), hitting) if skill else wounding(0)
    arguments = skill, wound, save, hit_reroll, wound_reroll, sustained, lethal, devastating, anti
    assert odds(call("warhammer_attack", *arguments)) == expected


def test_warhammer_feel_no_pain():
    assert odds("warhammer_felt(3, 5)") == tally(sum(die < 5 for die in dice) for dice in product(D6, repeat=3))
    assert odds("warhammer_felt(3, 7)") == {3: 1}


def test_warhammer_damage_does_not_spill():
    def lost(damages):
        models = [4, 4]
        for damage in damages:
            if models and (left := models.pop() - damage) > 0:
                models.append(left)
        return 8 - sum(models)

    assert odds("warhammer_lost(4, 6, 4, 2)") == tally(map(lost, product(D6, repeat=4)))


def test_charges_tables(row):
    assert [round(100 * p, 1) for p in row("warhammer-charge.chance-to-make-the-charge", "9")] == [27.8, 47.8]
