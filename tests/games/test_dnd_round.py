"""A round of D&D damage, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D4, D6, D20, changed, mean_of, tally, then

ROUND = "dnd-damage-a-round#round"
SWORD = {"attacks": 2, "bonus": 7, "dice": "1d8+4", "modifier": 0}


def test_known_figures(ask):
    assert mean_of(ask(ROUND, SWORD)["Damage"]) == Fraction("10.65")
    found = ask(ROUND, SWORD, {"attacks": 1, "dice": "1d6", "modifier": 0})
    assert mean_of(found["Damage"]) == Fraction("12.925")
    assert round(found["Drops the target"][1], 6) == Fraction("0.197405")


def added(*rolls):
    total = {0: 1}
    for roll in rolls:
        total = then(total, lambda so_far, roll=roll: changed(roll, so_far.__add__))
    return total


def swing(turn, attack, bless):
    """The odds of the turn after one attack whose damage is 1d4+1d2-2."""
    damage, vexed, sneak, may_hew = turn
    edge = {"Advantage": 1, "Disadvantage": -1}.get(attack.get("advantage"), 0) + vexed
    dice = tally(max(pair) if edge > 0 else min(pair) if edge else pair[0] for pair in product(D20, D20))
    power = attack.get("power", 0)
    weapon = {
        "No": tally(D4),
        "2014": tally(second if first <= 2 else first for first, second in product(D4, D4)),
        "2024": tally([3, 3, 3, 4]),
    }[attack.get("style", "No")]

    def result(die):
        return tally(
            2 if die == 20 else die > 1 and die + 7 - 5 * power + extra >= 16 for extra in (D4 if bless else [0])
        )

    def dealt(hit):
        rolls = [weapon, tally([1, 2]), *[tally(D6)] * sneak] * hit + [weapon] * attack.get("brutal", 0) * (hit == 2)
        totals = added(*rolls, {10 * power - 2: 1}) if hit else {attack.get("graze", 0): 1}
        totals = changed(totals, lambda n: max(n, 0) // 2 if attack.get("resistance") else max(n, 0))
        hews = may_hew and hit == 2 and attack.get("hew")
        after = changed(
            totals,
            lambda n: (damage + n, bool(hit and n and attack.get("vex")), 0 if hit else sneak, may_hew and not hews),
        )
        return then(after, lambda turn: swing(turn, attack, bless)) if hews else after

    return then(then(dice, result), dealt)


@pytest.mark.parametrize(
    ("attacks", "sneak", "bless"),
    [
        ([{"vex": 1, "style": "2014"}, {"advantage": "Disadvantage", "graze": 3}], 1, 0),
        ([{"hew": 1, "power": 1, "style": "2024"}, {"hew": 1, "brutal": 2, "resistance": "Resistant"}], 0, 1),
    ],
)
def test_attacks_in_order(ask, attacks, sneak, bless):
    turn = {(0, False, sneak, True): 1}
    for attack in attacks:
        turn = then(turn, lambda before, attack=attack: swing(before, attack, bless))
    first, second = ({"attacks": 1, "dice": "1d4+1d2-3", "modifier": 1} | attack for attack in attacks)
    assert ask(ROUND, first | {"sneak": sneak, "bless": bless}, second)["Damage"] == changed(turn, lambda each: each[0])


def test_a_spell_with_a_save(ask):
    spell = {"attacks": 0, "spell": "2d6+1", "dc": 14, "save": 3}
    rolls = [(a + b + 1, die + 3 >= 14) for a, b, die in product(D6, D6, D20)]
    assert ask(ROUND, spell)["Damage"] == tally(damage // 2 if saved else damage for damage, saved in rolls)
    resisted = ask(ROUND, spell | {"on_a_save": "Nothing", "spell_resistance": "Resistant"})["Damage"]
    assert resisted == tally(0 if saved else damage // 2 for damage, saved in rolls)
