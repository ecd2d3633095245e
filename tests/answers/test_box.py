"""The box gives the Python engines' fractions, and never answers another question."""

import random
from dataclasses import replace
from fractions import Fraction

from oddsbook import OddsbookError, distribution, risk_battle
from oddsbook.content.load import risk_content, stats_content
from oddsbook.stats.method import Method
from oddsbook.stats.thresholds import chance
from tests.twin.box import answers, assert_figures

TERMS = [
    *("d20", "3d6", "2D8", "3 d6", "d%", "2W6", "7d7", "40d3", "0d6", "1d8[fire]", "4dF", "dF"),
    *("4d6dl1", "4d6d1", "4d6k3", "4D6 KH3", "4d6-L", "2d20kh", "2d20-H", "5d10dh2", "4d6rr1kh3"),
    *("1d6!", "2d8!8", "d10 !!", "2d6ro<=2", "3d8ro1", "3d8rr<=1", "5d10cs>=8", "6d6cs6"),
]


def dice_sum(dice):
    items = dice.sample(TERMS, dice.randint(1, 3)) + [str(dice.randint(0, 9))] * dice.randint(0, 1)
    signs = ["+", " + ", "-", " − ", "–", "+-", "\u00a0+ "]
    return items[0] + "".join(dice.choice(signs) + item for item in items[1:])


def test_dice(site):
    dice, expected = random.Random(1), {}
    while len(expected) < 200:
        left = dice_sum(dice)
        right = dice_sum(dice) if dice.random() < 0.2 else str(distribution(left).percentile(dice.randint(0, 100)))
        sign = dice.choice([">=", ">=", "<=", ">", "<", "==", "=", "!=", "≥"])
        question = f"{dice.choice(['', ' ', '/roll '])}({left}) {sign} {right}"
        expected[question] = distribution(question).exactly(1)
    assert_figures(site, expected)


def test_scrambled_dice_are_answered_as_the_command_line_would(site):
    dice = random.Random(2)
    slips = [*"    +-126!=()*xrl", "", "", ">=", "!=", " d1", "kh", "f1"]
    questions = []
    for _ in range(600):
        text = dice_sum(dice) + dice.choice(["", ">=4", " >= 4", " != 3"])
        place = dice.randrange(1, len(text) + 1)
        questions.append(text[:place] + dice.choice(slips) + text[place + dice.randint(0, 1) :])
    answered = 0
    for question, answer in zip(questions, answers(site, questions), strict=True):
        try:
            mean = distribution(question).mean
        except OddsbookError:
            assert "refused" in answer, question
        else:
            assert Fraction(answer["exact"]) == mean, question
            answered += 1
    assert answered > 100


def test_ability_scores(site):
    dice, expected = random.Random(3), {}
    methods = list(stats_content(None).methods.values())
    while len(expected) < 120:
        minimums = [dice.randint(3, 19) for _ in range(dice.randint(1, 6))]
        named, tries = dice.choice(methods), dice.randint(1, 12)
        in_order = dice.choice([order for order in (False, True) if named.allows(order)])
        words = [
            dice.choice([named.about.name, named.about.title.upper(), f"--method {named.about.name}"]),
            dice.choice([f"{tries} tries", f"--tries {tries}"]),
            "in order" if in_order else "arranged",
        ]
        question = f"Stats {dice.choice([' ', ', ', '/']).join(map(str, minimums))} {' '.join(dice.sample(words, 3))}"
        expected[question] = chance(minimums, replace(named.method, tries=tries, in_order=in_order))
    expected |= {
        f"stats 15 14 {score}": chance([15, 14], Method(score)) for score in ("3d6!", "4d6dl1", "2d6-6", "3d8")
    }
    expected["stats 3 tries 15 14"] = chance([15, 14], Method(tries=3))
    assert_figures(site, expected)


def test_risk(site):
    dice, expected = random.Random(4), {}
    rule_sets = list(risk_content(None).rule_sets.values())
    while len(expected) < 120:
        attackers, route = dice.randint(2, 40), [dice.randint(1, 12) for _ in range(dice.choice([1, 1, 2, 4]))]
        about, stop_at, on_territory = dice.choice(rule_sets).about, dice.choice([0, 0, 1, 3]), dice.random() < 0.3
        words = [dice.choice([about.name, about.title]), f"stop at {stop_at}", "on territory" * on_territory]
        versus, comma = dice.choice(["v", " v ", " VS ", " against "]), dice.choice([",", ", ", " "])
        armies = f"{attackers}{versus}{comma.join(map(str, route))}"
        battle = risk_battle(attackers, *route, rules=about.name, stop_at=stop_at, on_territory=on_territory)
        expected[f"{armies} {' '.join(dice.sample(words, 3))}"] = battle.win
    expected["500 v 500"] = risk_battle(500, 500).win
    assert_figures(site, expected)
