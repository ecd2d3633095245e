"""The public functions."""

from fractions import Fraction

import pytest

import oddsbook
from oddsbook import OddsbookError, distribution, risk_battle, risk_rolled, risk_round, stats_chance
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


def test_the_public_names_exist():
    assert all(hasattr(oddsbook, name) for name in oddsbook.__all__)


def test_stats_options():
    assert stats_chance([]) == 1
    assert stats_chance([19]) == 0
    assert stats_chance([6], score="d6", rolls=7, tries=2) == 1 - Fraction(5, 6) ** 14


def test_battle_options():
    assert percent(risk_battle(10, 10, on_territory=True).win) == "47.99%"
    assert percent(risk_battle(20, 5, 3, 4).win) == "91.91%"
    assert risk_battle(3, 2, stop_at=3).ends == {(3, 2): 1}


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
        (lambda: risk_round(3, 2, rules="capitol"), 'Did you mean "capital"'),
        (lambda: risk_rolled([7], [1]), "cannot show 7"),
        (lambda: risk_rolled([6], []), "no dice"),
    ],
)
def test_bad_input(question, cause):
    with pytest.raises(OddsbookError, match=cause):
        question()
