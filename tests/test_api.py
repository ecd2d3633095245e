"""The public functions."""

from fractions import Fraction

import pytest

from oddsbook import (
    OddsbookError,
    distribution,
    risk_battle,
    risk_needed,
    risk_rolled,
    risk_round,
    stats_chance,
    stats_rating,
)
from oddsbook.display.numbers import percent


def test_every_answer_is_a_fraction():
    answers = [
        distribution("4d6kh3").at_least(15),
        stats_chance([18], in_order=True),
        risk_battle(2, 1).win,
        risk_battle(2, 1).ends[2, 0],
        risk_round(3, 2)[0, 2],
    ]
    assert [str(answer) for answer in answers] == ["25/108", "1/216", "1955/2592", "125/216", "1445/3888"]
    assert {type(answer) for answer in answers} == {Fraction}


def test_stats_options():
    assert stats_chance([]) == 1
    assert stats_chance([19]) == 0
    assert stats_chance([6], score="d6", rolls=7, tries=2) == 1 - Fraction(5, 6) ** 14


def test_battle_options():
    assert percent(risk_battle(10, 10, on_territory=True).win) == "47.99%"
    assert percent(risk_battle(20, 5, 3, 4).win) == "91.91%"
    assert risk_battle(3, 2, stop_at=3).ends == {(3, 2): 1}


def test_stopping_and_keeping_back():
    assert percent(risk_battle(10, 5, stop_at=5).win) == "62.87%"
    assert percent(risk_battle(10, 5, reserve=5).win) == "50.62%"
    assert percent(risk_battle(11, 10, on_territory=True, stop_at=3).win) == "38.61%"
    assert percent(risk_battle(11, 10, on_territory=True, stop_with=3).win) == "47.85%"


def test_a_territory_with_its_own_rules():
    assert percent(risk_battle(20, 5, "3:capital", 4).win) == "84.58%"
    assert percent(risk_battle(15, 4, "4:Classic", rules="capital").win) == "79.88%"


def test_attackers_needed():
    assert [risk_needed(80, 25), risk_needed("80%", 25, rules="capital")] == [29, 54]
    assert risk_needed(80.0, 25, on_territory=True, reserve=2) == 32


def test_rating():
    assert "4d6-drop-lowest" in stats_rating([16, 14, 13, 12, 10, 8]).standings
    assert stats_rating([2] * 6, score="d2", tries=2).standings == {
        "d2": (Fraction(63, 64) ** 2, Fraction(127, 4096), 0)
    }


def test_rolled():
    assert risk_rolled([1, 6, 2, 4, 6], [5, 6, 5]) == (2, 1)
    assert risk_rolled([6], [6], rules="Attacker-Wins-Ties") == (0, 1)


def test_rules_from_a_content_folder(tmp_path):
    (tmp_path / "risk.toml").write_text('[rules.coins]\nattacker_dice = ["d2"]\ndefender_dice = ["d2"]\n')
    assert risk_battle(1, 1, rules="coins", content=tmp_path).win == Fraction(1, 4)


def test_changing_an_answer_does_not_change_the_next():
    risk_round(1, 1).clear()
    assert sum(risk_round(1, 1).values()) == 1


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (lambda: distribution("3d"), '"3d"'),
        (lambda: stats_chance([3] * 7), "six at most"),
        (lambda: risk_battle(3), "no territory"),
        (lambda: risk_battle(0, 1), "at least one"),
        (lambda: risk_battle(3, 2, 0), "at least one"),
        (lambda: risk_battle(1, 1, on_territory=True), "One stays"),
        (lambda: risk_battle(3, 2, stop_at=-1), "negative"),
        (lambda: risk_battle(3, 2, reserve=-1), "negative"),
        (lambda: risk_battle(3, 2, reserve=3), "leaves none"),
        (lambda: risk_battle(3, 2, stop_at=1, stop_with=1), "one of them"),
        (lambda: risk_battle(3, "2:capitol"), 'Did you mean "capital"'),
        (lambda: risk_needed(100, 5), "below 100%"),
        (lambda: risk_needed(0.8, 5), "with its sign"),
        (lambda: risk_needed(80, 5, reserve=1999), "the limit is 2,000"),
        (lambda: stats_rating([15, 14]), "all six"),
        (lambda: risk_round(3, 2, rules="capitol"), 'Did you mean "capital"'),
        (lambda: risk_rolled([7], [1]), "cannot show 7"),
        (lambda: risk_rolled([6], []), "no dice"),
    ],
)
def test_bad_input(question, cause):
    with pytest.raises(OddsbookError, match=cause):
        question()
