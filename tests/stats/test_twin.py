"""The box's answers about ability scores, against the enumeration."""

from fractions import Fraction
from itertools import count, product

import pytest

from oddsbook import stats_chance
from oddsbook.content.load import stats_content
from oddsbook.display.numbers import decimal, large, percent
from oddsbook.stats.thresholds import tries_needed
from tests.enumeration import stats
from tests.stats.test_against_enumeration import SCORES, random_minimums
from tests.twin.questions import asked, exact


@pytest.fixture(scope="module")
def shipped():
    return stats_content(None)


def spaced(numbers):
    return " ".join(map(str, numbers))


def test_minimums():
    ways = [(6, 1, False), (7, 3, False), (12, 1, False), (6, 2, True)]
    cases = list(product(filter(None, random_minimums(6)), SCORES, ways))
    questions = [
        f"stats {spaced(minimums)} score {score} {rolls} rolls {tries} tries{' in order' * in_order}"
        for minimums, score, (rolls, tries, in_order) in cases
    ]
    for (minimums, score, (rolls, tries, in_order)), answer in zip(cases, asked(questions, late=["lateFacts"])):
        assert exact(answer) == stats.chance(minimums, SCORES[score], rolls, tries, in_order)
        characters = stats.characters(SCORES[score], rolls)
        means = [decimal(sum(scores[rank] * p for scores, p in characters.items())) for rank in range(6)]
        assert answer["lateFacts"][0][1] == ", ".join(means)


def test_tries_needed():
    chances = {
        f"stats {least} score d{sides} in order": Fraction(sides - least + 1, sides)
        for least, sides in [(1, 2), (2, 2), (2, 10), (10, 10), (98, 100)]
    }
    for once, answer in zip(chances.values(), asked(chances)):
        fewest = [next(n for n in count(1) if 1 - (1 - once) ** n >= Fraction(t, 100)) for t in (50, 90, 99)]
        assert [tries for _, tries in answer["facts"]] == list(map(str, fewest))
    (six_18s,) = asked(["stats 18 18 18 18 18 18"])
    assert six_18s["facts"][0][1] == large(tries_needed(Fraction(1, 216**6), Fraction(1, 2)))


def test_standing():
    cases = list(product([[1] * 6, [3, 2, 2, 2, 2, 2], [5, 4, 3, 3, 2, 1]], SCORES, [(6, 1), (7, 3), (12, 1)]))
    questions = [
        f"rate {spaced(each)} score {score} rolls {rolls} tries {tries}" for each, score, (rolls, tries) in cases
    ]
    for (scores, score, method), answer in zip(cases, asked(questions, late=["lateTables"])):
        ((_, *shares),) = answer["lateTables"][0]["rows"]
        expected = stats.standing(sum(scores), SCORES[score], *method)
        assert (exact(answer), shares) == (expected[0], list(map(percent, expected)))


def test_rating_under_the_shipped_methods(shipped):
    (answer,) = asked(["rate 16 14 13 12 10 8"], stats=shipped, late=["lateTables"])
    standings = shipped.rating([16, 14, 13, 12, 10, 8]).standings
    assert answer["figure"] == "43.77%"
    assert answer["lateTables"][0]["rows"] == [
        [shipped.methods[name].about.title, *map(percent, each)] for name, each in standings.items()
    ]
    facts = ["+3, +2, +1, +1, 0, −1", "+6", "cannot buy 16", "27 of 25 points", "18 of 15 points"]
    assert [value for _, value in answer["facts"]] == ["73", "5.63%", "50.60%", *facts]


def test_an_array_is_rated_by_4d6_unless_another_method_is_chosen(shipped):
    array = [17, 16, 15, 14, 12, 10]
    usual, chosen = asked([f"rate {spaced(array)}", f"rate {spaced(array)} 3d6"], stats=shipped)
    assert (usual["figure"], "4d6, drop the lowest" in usual["sentence"]) == ("92.77%", True)
    assert exact(chosen) == shipped.rating(array).standings["3d6"].less


def test_any_roll_is_a_score(shipped):
    expected = {
        "stats 15 14 6 + 2d6": stats_chance([15, 14], score="2d6+6"),
        "stats 15 14 max(3d6, 3d6) 7 rolls": stats_chance([15, 14], score="max(3d6, 3d6)", rolls=7),
        "stats 15 14 let r = d20 in max(r, 8)": stats_chance([15, 14], score="max(d20, 8)"),
        'oddsbook stats 15 14 --score "4d6ro1kh3" --rolls 8 --tries 2': stats_chance(
            [15, 14], score="4d6ro1kh3", rolls=8, tries=2
        ),
        "stats 15 14 7 rolls 3 tries": stats_chance([15, 14], rolls=7, tries=3),
        "stats 3 tries 15 14": stats_chance([15, 14], tries=3),
        "stats 18 best-of-twelve-characters any order": stats_chance([18], tries=12),
    }
    assert [exact(answer) for answer in asked(expected, stats=shipped)] == list(expected.values())


def test_an_answer_in_order_names_the_abilities(shipped):
    (answer,) = asked(["stats 18 best-of-six-each"], stats=shipped)
    assert answer["sentence"].startswith("to meet Str 18 in order.")


def test_six_numbers_may_be_an_array_or_minimums(shipped):
    (answer,) = asked(["16 14 13 12 10 8"], stats=shipped)
    assert [each["instead"]["question"] for each in answer["readings"]] == [
        "rate 16 14 13 12 10 8",
        "stats 16 14 13 12 10 8",
    ]


def test_scores_in_a_players_words(shipped):
    alike, plain, unsure = asked(
        ["stats two 16s or better and a 14", "stats 16 16 14", "odds of at least one 18 when rolling stats"],
        stats=shipped,
    )
    assert exact(alike) == exact(plain)
    assert [each["figure"] for each in unsure["readings"]] == ["9.34%", "2.75%"]


def test_refusals(shipped):
    causes = {
        "rate 16 14": "all six",
        "stats 15 5 rolls": "six scores",
        "stats 15 1001 rolls": "the limit is 1,000",
        "stats 15 quickly": "not a method",
        "stats 15 1d20 > 3": "not a comparison",
        "stats 15 twice over: 3d6": "one roll",
        "stats 15 3d6 4d6kh3": "one roll",
        "stats 15 3 d6": "how many dice",
    }
    answers = asked(causes, stats=shipped)
    for cause, answer in zip(causes.values(), answers):
        assert cause in answer["refused"]
    assert answers[-1]["offers"] == ["stats 15 3 1d6", "stats 15 3d6"]
