"""The box's answers about Risk, against the enumeration."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from oddsbook import risk_battle, risk_needed
from oddsbook.content.about import About
from oddsbook.content.load import risk_content
from oddsbook.content.risk import RiskContent, RiskGrid, RuleSet
from oddsbook.display.numbers import decimal, percent
from oddsbook.display.risk import ending_rows, losses_text, survivor_facts
from oddsbook.risk.rules import Losses
from tests.enumeration import risk
from tests.risk.test_against_enumeration import BATTLES, mean, rules_of
from tests.twin.questions import asked, exact

NAMES = {game: f"game{n}" for n, game in enumerate(BATTLES)}
RANDOM_RULES = RiskContent(
    {name: RuleSet(About(name, name), rules_of(game), None, 1, 0) for game, name in NAMES.items()}, RiskGrid()
)
PLANS = [risk.random_plan(Random(seed), BATTLES) for seed in range(50)]


@pytest.fixture(scope="module")
def shipped():
    return risk_content(None)


def typed(territories, stop_at, reserve):
    route = ",".join(f"{defenders}:{NAMES[game]}" for defenders, game in territories)
    return f"{route} stop at {stop_at} reserve {reserve}"


def test_battles_and_their_survivors():
    answers = asked((f"9 v {typed(*plan)}" for plan in PLANS), RANDOM_RULES, late=["lateTables", "chart"])
    for plan, answer in zip(PLANS, answers, strict=True):
        odds, facts = risk.endings(9, *plan), dict(answer["facts"])
        assert exact(answer) == risk.win(9, *plan)
        assert facts["Attackers left, on average"] == decimal(mean(odds, lambda _, left, defenders: left))
        assert facts["Attackers lost, on average"] == decimal(9 - mean(odds, lambda place, left, _: left + place - 1))
        ((table,), (exactly, *_)) = answer["lateTables"], answer["chart"]["views"]
        assert sorted(chance for _, chance, _ in table["rows"]) == sorted(map(percent, odds.values()))
        called_off = sum(p for (_, left, defenders), p in odds.items() if left and defenders)
        heights = {series["name"]: sum(series["y"]) for series in exactly["series"]}
        assert heights.get("Called off", 0) == pytest.approx(100 * called_off, abs=0.001)


def test_attackers_needed():
    cases = [(target, plan, risk.needed(Fraction(target, 100), *plan)) for target, plan in product([10, 80], PLANS)]
    cases = [case for case in cases if case[2]]
    answers = asked((f"need {target}% v {typed(*plan)}" for target, plan, _ in cases), RANDOM_RULES)
    assert len(cases) > 50
    assert [answer["figure"] for answer in answers] == [str(fewest) for *_, fewest in cases]


def test_one_round():
    cases = list(product(BATTLES, [1, 2, 5], [1, 4]))
    answers = asked((f"round {a} v {d} {NAMES[game]}" for game, a, d in cases), RANDOM_RULES)
    for case, answer in zip(cases, answers, strict=True):
        odds = risk.one_round(*case)
        if (0, 0) in odds:
            assert "allows no attack" in answer["refused"]
        else:
            assert exact(answer) == sum(p for (lost, _), p in odds.items() if not lost)
            assert dict(answer["facts"]) == {losses_text(Losses(*lost)): percent(p) for lost, p in odds.items()}


def test_dice_already_rolled():
    random, expected = Random(0), {}
    for game in BATTLES * 5:
        attack = random.choices(game.attacker_dice[0], k=random.randint(1, 6))
        defence = random.choices(game.defender_dice[0], k=random.randint(1, 6))
        lost = risk.losses(
            game,
            risk.compared(attack, game.attacker_bonus, game.clamp),
            risk.compared(defence, game.defender_bonus, game.clamp),
        )
        question = f"rolled {','.join(map(str, attack))} v {' '.join(map(str, defence))} {NAMES[game]}"
        expected[question] = "{} : {}".format(*lost)
    assert [answer["figure"] for answer in asked(expected, RANDOM_RULES)] == list(expected.values())


def test_endings_are_worded_as_at_the_command_line(shipped):
    fights = {
        "150 v 150": (risk_battle(150, 150), False),
        "12 v 3,4:capital stop with 3 on territory": (
            risk_battle(12, 3, "4:capital", stop_with=3, on_territory=True),
            True,
        ),
    }
    for (fight, on_territory), answer in zip(fights.values(), asked(fights, shipped, late=["lateTables"])):
        rows = [
            [text, percent(chance), percent(better)] for text, chance, better in ending_rows(fight, on_territory, 80)
        ]
        assert answer["lateTables"][0]["rows"] == rows
        assert dict(answer["facts"]).items() >= dict(survivor_facts(fight, on_territory)).items()
        assert dict(answer["facts"])["Defenders lost, on average"] == decimal(fight.defender_losses)


def test_questions_as_players_type_them(shipped):
    figures = {
        "6,3,2 v 5,3": "1 : 1",
        "6, 3, 2 against 5, 3": "1 : 1",
        "rolled 6 v 5,3": "0 : 1",
        "oddsbook risk rolled 6,6 6,5 --rules attacker-wins-ties": "0 : 2",
        "6 v 5,3": percent(risk_battle(6, 5, 3).win),
        "round 3 v 2": "37.17%",
        "3 dice against 2": "37.17%",
        "need 80% v 25": "29",
        "need 80 25 capital": "54",
        "Need 99.5% vs 3, 4 on territory": str(risk_needed("99.5", 3, 4, on_territory=True)),
        "10 v 5 stop at 5": "62.87%",
        "10 v 5 reserve 5": "50.62%",
        "oddsbook risk battle 10 5 --reserve 5": "50.62%",
        "11 v 10 on territory stop at 3": "38.61%",
        "11 v 10 on territory stop with 3": "47.85%",
        "11 on the territory v 10, stopping at 3 on the territory": "47.85%",
        "20 v 5,3:capital,4": "84.58%",
        "15 v 4 then 4:classic capital": "79.88%",
        "1,000 v 3": ">99.99%",
    }
    answers = dict(zip(figures, asked(figures, shipped)))
    assert {question: answer.get("figure", answer) for question, answer in answers.items()} == figures
    (other,) = answers["11 v 10 on territory stop at 3"]["asides"]
    assert (other["figure"], other["instead"]["question"]) == ("47.85%", "11 v 10 on territory stop with 3")
    assert "stopping at 3 on the territory" in answers["11 v 10 on territory stop with 3"]["sentence"]


def test_totals_are_given_even_when_there_are_enough(shipped):
    (answer,) = asked(["60 v 25"], shipped, late=["lateFacts"])
    assert answer["lateFacts"] == [[f"Attackers for {n}%", str(risk_needed(n, 25))] for n in (80, 90, 95)]


def test_refusals(shipped):
    causes = {
        "7,3 v 5": "cannot show 7",
        "rolled 6,3,2": "with a v between",
        "need 80": "as in need 80% v 25",
        "need 100% v 5": "below 100%",
        "need 0.8 v 5": "with its sign",
        "need 80% v 5 reserve 1999": "limit of 2,000",
        "10 v 5:capitol": "not a rule set",
        "10 v 5 reserve 10": "leaves none",
        "10 v 5 stop at 2 stop with 3": "twice",
        "2001 v 3": "the limit is 2,000",
        "round 0 v 2": "at least one die",
    }
    for cause, answer in zip(causes.values(), asked(causes, shipped)):
        assert cause in answer["refused"]


def test_a_site_without_these_sections_does_not_offer_them():
    for answer in asked(["10 attackers vs 5 defenders", "15 14 13", "nonesuch", "10 v 5"]):
        assert not answer.get("offers")
        assert not {"battle", "stats,", "content/risk.toml"} & set(answer["refused"].split())
