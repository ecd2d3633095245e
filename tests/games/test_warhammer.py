"""Warhammer, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import D6, changed, mean, mean_of, odds, tally, then

ATTACK = "warhammer-attacks#attack"
BOLTERS = {"attacks": 10, "skill": "3+", "strength": 4, "ap": 0, "damage": 1}
CANNON = {"attacks": 2, "skill": "3+", "strength": 8, "ap": -3, "damage": "d6"}
TERMINATORS = {"toughness": 4, "save": "3+", "wounds": 3, "models": 3}


def test_wounds_carry_over_from_one_weapon_to_the_next(ask):
    found, reversed_order = ask(ATTACK, TERMINATORS | BOLTERS, CANNON), ask(ATTACK, TERMINATORS | CANNON, BOLTERS)
    figures = [found["Models slain"], found["Wounds lost"], reversed_order["Wounds lost"]]
    assert [round(mean_of(each), 6) for each in figures] == [*map(Fraction, ["0.819134", "2.951164", "3.346410"])]


def test_a_charge_is_rolled_again_only_if_it_fails():
    rolls = list(product(D6, repeat=4))
    assert odds("warhammer_charge(9, 1, 0)") == tally(a + b >= 8 for a, b, _, _ in rolls)
    assert odds("warhammer_charge(9, 1, 1)") == tally(a + b >= 8 or c + d >= 8 for a, b, c, d in rolls)


def test_a_charge_reaches_the_target_itself_in_eleventh_edition(ask):
    assert ask("warhammer-charge#charge", {"inches": 7})["One roll"][1] == Fraction(21, 36)
    assert ask("warhammer-charge#charge", {"inches": 7, "edition": "10th"})["One roll"][1] == Fraction(26, 36)


def test_the_rolls_needed():
    assert [mean(f"warhammer_to_wound({strength}, 4)") for strength in range(1, 10)] == [6, 6, 5, 4, 3, 3, 3, 2, 2]
    assert [mean(f"warhammer_to_wound({strength}, 9)") for strength in (4, 5, 17, 18)] == [6, 5, 3, 2]
    saves = ["3, 0, 7, 0", "3, -2, 7, 0", "3, -3, 4, 0", "5, -4, 7, 0", "3, 0, 7, 1", "3, -1, 7, 1", "4, 0, 7, 1"]
    assert [mean(f"warhammer_to_save({save})") for save in saves] == [3, 5, 4, 7, 3, 3, 3]


def kept_die(passes, critical, reroll):
    again = {"None": [], "Ones": [1], "All but criticals": range(1, critical)}
    rerolled = again.get(reroll, [face for face in range(1, critical) if not passes(face)])
    return tally(second if first in rerolled else first for first, second in product(D6, D6))


@pytest.mark.parametrize(
    ("values", "hit_on", "wound_on", "save_on"),
    [
        ({}, 3, 4, 3),
        ({"hit_reroll": "Ones", "wound_reroll": "Failures", "sustained": 2, "devastating": 1, "anti": "3+"}, 3, 4, 3),
        ({"skill": "2+", "hit_modifier": 1, "hit_reroll": "Misses", "lethal": 1, "wound_modifier": -1}, 2, 5, 3),
        ({"skill": "6+", "hit_modifier": -1, "strength": 8, "wound_modifier": 1, "ap": -4}, 6, 2, 7),
        ({"critical": "5+", "hit_reroll": "All but criticals", "sustained": 1, "lethal": 1}, 3, 4, 3),
        ({"skill": "Torrent", "sustained": 1, "wound_reroll": "All but criticals", "devastating": 1}, 0, 4, 3),
        ({"cover": 1, "ap": -1, "wound_on": "5+"}, 4, 5, 4),
        ({"cover": 1, "ap": -1, "edition": "10th"}, 3, 4, 3),
        ({"cover": 1, "ap": -1, "ignores_cover": 1}, 3, 4, 4),
    ],
)
def test_each_step_of_one_attack(ask, values, hit_on, wound_on, save_on):
    critical, anti = (int(values.get(name, "6")[0]) for name in ("critical", "anti"))

    def saving(steps):
        return tally((steps[0], steps[1] + 1, steps[2] + (die < save_on)) for die in D6)

    def wounding(steps):
        def after(die):
            if die >= anti and values.get("devastating"):
                return {(steps[0], steps[1] + 1, steps[2] + 1): 1}
            return saving(steps) if die >= min(wound_on, anti) else {steps: 1}

        return then(kept_die(lambda face: face >= wound_on, anti, values.get("wound_reroll", "None")), after)

    def hitting(die):
        if die < hit_on:
            return {(0, 0, 0): 1}
        extra = values.get("sustained", 0) * (die >= critical)
        steps = {(1 + extra, 0, 0): 1}
        for step in [saving if die >= critical and values.get("lethal") else wounding] + [wounding] * extra:
            steps = then(steps, step)
        return steps

    dice = kept_die(lambda face: face >= hit_on, critical, values.get("hit_reroll", "None"))
    expected = then(dice, hitting) if hit_on else wounding((1, 0, 0))
    found = ask(ATTACK, values | {"attacks": 1})
    for place, label in enumerate(["Hits", "Wounds caused", "Unsaved"]):
        assert found[label] == changed(expected, lambda steps, place=place: steps[place]), label


def test_each_model_rolls_its_own_attacks_with_blast_and_rapid_fire(ask):
    found = ask(ATTACK, {"bearers": 2, "attacks": "d6", "blast": 2, "rapid_fire": 1, "models": 14})
    assert found["Attacks"] == tally(a + b + 2 * (4 + 1) for a, b in product(D6, D6))


def test_damage_is_halved_and_then_changed_but_never_to_nothing():
    assert odds("warhammer_felt(d6, 1, 2, 1, 7)") == tally([2, 2, 3, 3, 4, 4])
    assert odds("warhammer_felt(d3, 0, 0, 1, 7)") == tally([1, 1, 2])
    assert odds("warhammer_felt(3, 0, 0, 0, 5)") == tally(sum(d < 5 for d in dice) for dice in product(D6, repeat=3))


def test_damage_does_not_spill():
    def lost(damages):
        models = [4, 3]
        for damage in damages:
            if models and (left := models.pop() - damage) > 0:
                models.append(left)
        return 8 - sum(models)

    assert odds("warhammer_lost(1, 4, d6, 4, 2)") == tally(map(lost, product(D6, repeat=4)))


def test_charges_tables(row):
    assert [round(100 * p, 1) for p in row("warhammer-charge.chance-to-make-the-charge", "9")] == [27.8, 47.8]
