"""The browser's stacked and changed rules, against the enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from oddsbook.content.load import risk_content
from oddsbook.display.numbers import percent
from oddsbook.display.risk import losses_text
from oddsbook.risk.in_words import clauses
from oddsbook.risk.rules import Losses
from oddsbook.risk.stacking import keys_of
from tests.enumeration import risk
from tests.risk.test_against_enumeration import CLASSIC, GAMES, rules_of
from tests.risk.test_stacking import CAPITAL_AND_LEADER, HOUSE_RULES, MISTAKES
from tests.twin.questions import asked, exact, requested

SHIPPED = risk_content(None)
PLAN = {"route": [{"defenders": 3, "rules": ""}], "onTerritory": False, "stopAt": 0, "reserve": 0}


def changes_for(game):
    def text(value):
        return ",".join(map(str, value)) or "none" if isinstance(value, list) else str(value).lower()

    return {key: text(value) for key, value in keys_of(rules_of(game)).items()}


def test_every_round_of_random_rules():
    cases = list(product(GAMES, [1, 2, 4], [1, 2, 3]))
    requests = [
        {"kind": "round", "args": {"attackers": a, "defenders": d, "rules": "", "changes": changes_for(game)}}
        for game, a, d in cases
    ]
    for (game, a, d), answer in zip(cases, requested("risk", requests, SHIPPED), strict=True):
        odds = risk.one_round(game, a, d)
        if (0, 0) in odds:
            assert "allows no attack" in answer["refused"]
        else:
            assert exact(answer) == sum(p for (lost, _), p in odds.items() if not lost)
            assert dict(answer["facts"]) == {losses_text(Losses(*lost)): percent(p) for lost, p in odds.items()}
            assert answer["reading"].endswith(" ".join(clauses(rules_of(game)).values()))


def test_stacks_and_changes_in_the_box():
    expected = {
        f"6 v 5 {names} {' '.join(f'{key}={value}' for key, value in changes.items())}": risk.win(6, ((5, game),))
        for names, changes, game in HOUSE_RULES
    }
    expected["in risk what are my odds attacking 5 armies with 6"] = risk.win(6, ((5, CLASSIC),))
    expected["6 v 5 capital leader"] = risk.win(6, ((5, CAPITAL_AND_LEADER),))
    expected["7 v 2, 3:capital+leader"] = risk.win(7, ((2, CLASSIC), (3, CAPITAL_AND_LEADER)))
    assert [exact(answer) for answer in asked(expected, SHIPPED)] == list(expected.values())


def test_a_mistake_is_named():
    causes = {f"5 v 5 {typed}": named for typed, named in MISTAKES.items()}
    causes["5 v 5 capital space station"] = ["Capital", "Space station"]
    for named, answer in zip(causes.values(), asked(causes, SHIPPED)):
        assert all(word in answer["refused"] for word in named), answer


def test_a_house_rule_stands_beside_the_classic_with_a_map_of_the_change():
    args = {**PLAN, "attackers": 4, "rules": "capital+leader", "isCompared": True}
    (answer,) = requested("risk", [{"kind": "battle", "args": args}], SHIPPED, late=["chart"])

    def change(a, d):
        return risk.win(a, ((d, CAPITAL_AND_LEADER),)) - risk.win(a, ((d, CLASSIC),))

    classic, points = percent(risk.win(4, ((3, CLASSIC),))), percent(abs(change(4, 3)))[:-1]
    assert answer["sentence"].endswith(
        f"Classic: {classic}, so {'up' if change(4, 3) > 0 else 'down'} {points} points."
    )
    for a, d in product(range(1, 8), repeat=2):
        assert answer["chart"]["z"][a - 1][d - 1] == pytest.approx(100 * change(a, d), abs=1e-4)
        shown = Fraction(answer["chart"]["text"][a - 1][d - 1].replace("−", "-"))
        assert abs(shown - 100 * change(a, d)) <= Fraction(1, 200)


def test_the_page_takes_only_dice_that_the_rules_allow():
    rolls = [
        ("classic", [6, 5, 4, 3], [5, 4, 3], "allow three and two"),
        ("classic", [6], [5, 4, 3], "allow three and two"),
        ("attacking-commander", [8, 7], [5], "d8 and d6, which cannot show 8 and 7"),
        ("risiko", [6, 5], [5, 4, 3], "allows no attack"),
        ("attacking-commander", [6, 8, 1], [5], "Defender loses 1"),
    ]
    requests = [
        {"kind": "rolled", "args": {"rules": rules, "attack": attack, "defence": defence, "onlyAllowedDice": True}}
        for rules, attack, defence, _ in rolls
    ]
    for (*_, said), answer in zip(rolls, requested("risk", requests, SHIPPED)):
        assert said in answer.get("refused", answer.get("sentence"))
