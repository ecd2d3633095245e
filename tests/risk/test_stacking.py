"""Rule sets stacked, and keys changed for one question."""

from dataclasses import replace

import pytest

from oddsbook import OddsbookError, risk_battle, risk_needed, risk_rolled, risk_round
from oddsbook.content.risk_keys import read_assignments
from tests.enumeration import risk
from tests.risk.test_against_enumeration import CLASSIC, D6

D8 = (*D6, 7, 8)
CAPITAL_AND_LEADER = replace(CLASSIC, defender_dice=(D6,) * 3, attacker_bonus=(1,))
# The rule sets, the keys that are changed, and the game that they make.
HOUSE_RULES = [
    ("capital+leader", {}, CAPITAL_AND_LEADER),
    ("Leader + classic + CAPITAL", {}, CAPITAL_AND_LEADER),
    ("bunker+ammo-shortage", {}, CLASSIC),
    ("stronghold+fortification", {}, replace(CLASSIC, defender_bonus=(2, 1), clamp=(1, 6))),
    ("capital+risiko", {}, replace(CLASSIC, defender_dice=(D6,) * 3, attacker_matches_dice=True)),
    ("defender-sees-roll+leader", {}, replace(CLASSIC, defender_holds_at=4, attacker_bonus=(1,))),
    ("capital", {"ties": "Attacker"}, replace(CLASSIC, defender_dice=(D6,) * 3, ties="attacker")),
    (
        "classic",
        {"attacker_dice": "d8,d8,d6", "defender_bonus": "1"},
        replace(CLASSIC, attacker_dice=(D8, D8, D6), defender_bonus=(1,)),
    ),
    ("bunker", {"clamp": "none", "defender-bonus": "[0,-2]"}, replace(CLASSIC, defender_bonus=(0, -2))),
    ("defender-sees-roll", {"defender_holds_at": "none"}, CLASSIC),
    ("classic", {"defender_dice": "d{1,1,6},d6"}, replace(CLASSIC, defender_dice=((1, 1, 6), D6))),
    ("risiko", {"attacker_matches_dice": "no", "defender_dice": "d8"}, replace(CLASSIC, defender_dice=(D8,))),
]
# What is set, and what the refusal names.
MISTAKES = {
    "tie=attacker": ["tie", "ties"],
    "ties=atacker": ["ties", "atacker", "attacker"],
    "attacker_dice=8,8": ["attacker_dice", "d8"],
    "attacker_dice=3d8": ["d8,d8,d8", "[3d8]"],
    "attacker_dice=d6,d": ["attacker_dice"],
    "defender_dice=none": ["defender_dice", "needs a die"],
    "defender_bonus=one": ["defender_bonus", "one", "whole number"],
    "attacker_bonus=1,,2": ["attacker_bonus", "whole number"],
    "clamp=6,1": ["clamp", "lowest"],
    "attacker_matches_dice=ture": ["ture", "true"],
    "defender_holds_at=high": ["defender_holds_at", "high"],
}


@pytest.mark.parametrize(("names", "changes", "game"), HOUSE_RULES)
def test_against_the_enumeration(names, changes, game):
    assert risk_battle(6, 5, rules=names, changes=changes).win == risk.win(6, ((5, game),))
    assert risk_round(3, 3, rules=names, changes=changes) == risk.one_round(game, 3, 3)
    assert risk_needed(60, 3, rules=names, changes=changes) == risk.needed(0.6, ((3, game),))


def test_a_territory_stacks_its_own_rules_and_a_change_holds_in_all():
    route = tuple((n, replace(game, ties="attacker")) for n, game in [(2, CLASSIC), (3, CAPITAL_AND_LEADER)])
    assert risk_battle(7, 2, "3:capital+leader", changes={"ties": "attacker"}).win == risk.win(7, route)


def test_names_and_values_may_be_lists():
    assert risk_rolled([5, 4], [5, 5], rules=["leader", "capital"], changes={"attacker_bonus": [1, 2]}) == (0, 2)


def test_only_what_differs_from_the_owners_classic_counts(tmp_path):
    (tmp_path / "risk.toml").write_text(
        '[rules.classic]\nattacker_dice = ["d6", "d6", "d6"]\ndefender_dice = ["d6", "d6"]\nattacker_bonus = [1]\n'
        '[rules."hero+1"]\nbase = "classic"\nattacker_bonus = [2]\n'
        '[rules.zombies]\nbase = "classic"\nties = "attacker"\n'
    )
    game = replace(CLASSIC, attacker_bonus=(2,), ties="attacker")
    assert risk_round(3, 2, rules="hero+1+zombies", content=tmp_path) == risk.one_round(game, 3, 2)


def test_sets_that_disagree_are_both_named():
    with pytest.raises(OddsbookError, match=r'"capital" and "space-station" both change defender_dice'):
        risk_battle(5, 5, rules="capital+leader+space-station")


@pytest.mark.parametrize(
    ("typed", "named"), [*MISTAKES.items(), ("ties", ["KEY=VALUE"]), ("ties=attacker ties=defender", ["twice"])]
)
def test_a_mistake_is_named(typed, named):
    with pytest.raises(OddsbookError) as error:
        risk_battle(5, 5, changes=read_assignments(typed.split()))
    assert all(word in str(error.value) for word in named), error.value
