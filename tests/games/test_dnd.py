"""D&D, against known figures and plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import (
    D4,
    D6,
    D20,
    chance,
    odds,
    tally,
)

ADVANTAGES = {-1: (min, 2), 0: (max, 1), 1: (max, 2), 2: (max, 3)}


def d20s(advantage):
    keep, dice = ADVANTAGES[advantage]
    return map(keep, product(D20, repeat=dice))


@pytest.mark.parametrize("advantage", ADVANTAGES)
@pytest.mark.parametrize(("bonus", "ac", "critical"), [(7, 16, 20), (14, 10, 20), (0, 24, 20), (-1, 21, 18)])
def test_an_attack(bonus, ac, advantage, critical):
    def attack(roll):
        if roll >= critical:
            return 2
        return int(roll != 1 and roll + bonus >= ac)

    assert odds(f"dnd_attack({bonus}, {ac}, {advantage}, {critical})") == tally(map(attack, d20s(advantage)))


def test_bless_does_not_save_a_1_or_make_a_critical_hit():
    expected = tally(2 if roll == 20 else int(roll > 1 and roll + bless + 7 >= 11) for roll, bless in product(D20, D4))
    assert odds("dnd_attack(7 + d4, 11, 0, 20)") == expected


def test_a_critical_hit_doubles_the_dice_and_not_the_modifier():
    assert odds("dnd_damage(0, 2, 6, 3)") == {0: 1}
    assert odds("dnd_damage(1, 1, 4, -2)") == tally([0, 0, 1, 2])
    assert odds("dnd_damage(2, 2, 6, 3)") == tally(sum(dice) + 3 for dice in product(D6, repeat=4))


def test_four_attacks():
    four = chance("repeat(4, dnd_damage(dnd_attack(7, 16, 0, 20), 2, 6, 4)) >= 30")
    assert round(100 * four, 4) == Fraction("44.8830")


def test_a_saving_throw_has_no_natural_1_or_20():
    assert [chance(f"dnd_saves({bonus}, 15, 0)") for bonus in (-6, 2, 14)] == [0, Fraction(8, 20), 1]


def test_survival_from_no_saves():
    assert chance('dnd_death_saves(0, 0) != "dead"') == Fraction(4761, 8000)


@pytest.mark.parametrize("turns", [1, 2, 5])
@pytest.mark.parametrize(
    ("successes", "failures", "bonus", "bless", "advantage"),
    [(0, 0, 0, 0, 0), (1, 2, 3, 0, 1), (0, 1, -2, 1, -1), (2, 0, 9, 1, 0)],
)
def test_dying(successes, failures, turns, bonus, bless, advantage):
    rolls = tally(product(d20s(advantage), D4 if bless else [0]))
    ends, going = Counter(), {(successes, failures): 1}
    for _ in range(turns):
        before, going = going, Counter()
        for ((good, bad), reached), ((roll, extra), rolled) in product(before.items(), rolls.items()):
            if roll == 1:
                bad += 2
            elif roll + bonus + extra >= 10:
                good += 1
            elif roll < 20:
                bad += 1
            if roll == 20 or bad >= 3 or good >= 3:
                ends["awake" if roll == 20 else "dead" if bad >= 3 else "stable"] += reached * rolled
            else:
                going[good, bad] += reached * rolled
    ends["dying"] = sum(going.values())
    assert odds(f"dnd_dying({successes}, {failures}, {turns}, {bonus}, {bless}, {advantage})") == +ends


def test_advantage_tables(site, row):
    assert row("dnd-advantage.chance-of-rolling-at-least-the-number", "11") == [0.25, 0.5, 0.75, 0.875]
    page = (site / "games/dnd-advantage.html").read_text("utf-8")
    assert all(mean in page for mean in ("13.83", "7.18", "15.49"))


def test_attacks_tables(row):
    assert row("dnd-attack.chance-to-hit", "+14")[0] == 0.95
    assert row("dnd-attack.chance-to-hit", "+0")[-1] == 0.05
    assert row("dnd-attack.average-damage-of-one-attack", "+5")[5] == 5.85

    def damage(bonus, extra):
        return sum(14 + extra if r == 20 else (7 + extra) * (r > 1 and r + bonus >= 16) for r in D20) / 20

    assert row("dnd-attack.damage-gained-by-taking-5-10", "+7")[6] == pytest.approx(damage(2, 14) - damage(7, 4))


def test_weapons_tables(site, row):
    assert "8.33 against 7.33" in (site / "games/dnd-weapons-and-spells.html").read_text("utf-8")
    assert row("dnd-weapons-and-spells.damage-of-the-weapon-s-dice", "12")[:2] == pytest.approx([1 / 36, 1 / 12])


def test_damage_a_round_tables(row):
    assert round(row("dnd-damage-a-round.chance-to-drop-the-target", "30")[3], 6) == 0.448830
    assert row("dnd-damage-a-round.average-damage-a-round", "16") == pytest.approx([6.95, 13.9, 20.85, 27.8])


def test_death_saves_tables(row):
    assert row("dnd-death-saves.chance-to-survive-with-no-help", "0")[0] == 4761 / 8000
    assert row("dnd-death-saves.chance-of-dying-before-help-comes", "1") == [0, 0.05, 0.45]
