"""The shipped rule sets against known figures."""

import pytest

from oddsbook import risk_battle, risk_round
from oddsbook.content.load import risk_content
from oddsbook.display.numbers import decimal, percent
from tests.enumeration.risk import Game, ends

# Osborne, Mathematics Magazine 76(2), 2003: the chance of conquest against 1 to 10 defenders, in thousandths.
OSBORNE = {
    3: [916, 656, 470, 315, 206, 134, 84, 54, 33, 21],
    5: [990, 890, 769, 638, 506, 397, 297, 224, 162, 118],
    10: [1000, 994, 981, 954, 916, 861, 800, 724, 650, 568],
}
# Published ways for the attacker to lose 0, 1 and 2 armies.
ROUNDS = {
    (1, 1): [15, 21],
    (2, 1): [125, 91],
    (3, 1): [855, 441],
    (1, 2): [55, 161],
    (2, 2): [295, 420, 581],
    (3, 2): [2890, 2611, 2275],
}
# Calculated independently, not published.
TEN_AGAINST_TEN = {
    "classic": "56.76%",
    "capital": "19.02%",
    "attacker-wins-ties": "96.69%",
    "risiko": "17.37%",
    "attacking-commander": "80.52%",
    "defending-commander": "31.41%",
    "space-station": "14.91%",
    "bunker": "26.68%",
    "ammo-shortage": "86.33%",
    "fortification": "9.45%",
    "leader": "87.51%",
    "stronghold": "26.68%",
    "defender-sees-roll": "45.61%",
}


@pytest.mark.parametrize("armies", ROUNDS)
def test_one_round(armies):
    assert [chance * 6 ** sum(armies) for chance in risk_round(*armies).values()] == ROUNDS[armies]


@pytest.mark.parametrize("attackers", OSBORNE)
def test_chance_of_conquest(attackers):
    assert [round(risk_battle(attackers, defenders).win * 1000) for defenders in range(1, 11)] == OSBORNE[attackers]


def test_mean_losses():
    fight = risk_battle(5, 5)
    assert (decimal(fight.attacker_losses), decimal(fight.defender_losses)) == ("3.37", "3.56")


@pytest.mark.parametrize("rules", TEN_AGAINST_TEN)
def test_ten_against_ten(rules):
    assert percent(risk_battle(10, 10, rules=rules).win) == TEN_AGAINST_TEN[rules]


def test_five_against_three():
    d6 = (1, 2, 3, 4, 5, 6)
    assert risk_battle(10, 10, rules="five-v-three").ends == ends(Game((d6,) * 5, (d6,) * 3), 10, 10)


def test_every_shipped_rule_set_has_a_figure_here():
    assert set(risk_content(None).rule_sets) == {*TEN_AGAINST_TEN, "five-v-three"}
