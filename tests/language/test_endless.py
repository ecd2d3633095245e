"""Rolls with no last outcome: how deep they go, and that the bounds on what is cut off are never too narrow."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from oddsbook import OddsbookError, distribution, risk_battle, stats_chance
from oddsbook.budget import Budget
from oddsbook.counting import explosion
from oddsbook.counting.intervals import Interval
from oddsbook.display.dice import summary
from oddsbook.display.numbers import percent
from oddsbook.language.evaluate import die, reach
from oddsbook.language.evaluate.evaluation import evaluate
from oddsbook.language.roll import Roll
from tests.enumeration import expressions, programs


@pytest.mark.parametrize(("text", "depth"), [("d6!", 10), ("d20!", 10), ("d4!", 13), ("d10!>=2", 174)])
def test_the_depth_that_a_die_needs(text, depth):
    assert distribution(text) == distribution(text, depth=depth)


def test_a_given_depth_keeps_its_meaning():
    assert percent(distribution("d6!", depth=10).at_least(67)) == "0%"
    assert summary(distribution("d6!", depth=10))["Range"] == "1 to 66"
    assert summary(distribution("d6!"))["Range"] == "1 or more"


@pytest.mark.parametrize("text", ["d4!>=2", "d6!p>=3", "d6!<=2cs>=2", "d{0, 1, 3}!<=1"])
def test_a_long_chain_is_the_same_roll_by_roll(text):
    closed_form = distribution(text, depth=40)
    with patch.object(explosion, "LONG_CHAIN", 1000):
        assert distribution(text, depth=40) == closed_form


@pytest.mark.parametrize("writer", [expressions.expression, programs.program])
def test_going_deeper_changes_only_outcomes_within_the_cut(writer):
    checked = 0
    for seed in range(1500):
        text = str(writer(Random(seed), 1))
        if "!" not in text.replace("!=", "") or "given" in text or "best" in text or "worst" in text:
            continue
        with suppress(OddsbookError), patch.object(die, "LEAST_DEPTH", 1), patch.object(reach, "LEAST_DEPTH", 1):
            with Budget() as budget:
                shallow = evaluate(Roll(text).resolved, die.Depth(None, 1), budget).odds
            deep = Roll(text, 2).distribution
            moved = [n for n in {*shallow.outcomes, *deep.outcomes} if shallow.exactly(n) != deep.exactly(n)]
            assert all(shallow.cut.overlaps(Interval(n, n)) for n in moved), text
            checked += bool(moved)
    assert checked > 10


def test_a_score_beyond_the_cut_is_rare_and_not_impossible():
    assert percent(stats_chance([70], score="d6!", tries=3)) == "<0.01%"
    assert percent(stats_chance([1], score="d6!")) == "100%"


def test_a_name_that_cannot_happen_is_not_blamed_on_the_cut():
    sure, unsure = (distribution(f"savage_roll(6, {bonus}, {target}, 1)") for bonus, target in ((3, 4), (0, 99)))
    assert (percent(sure.exactly("failure")), percent(unsure.exactly("success"))) == ("0%", "<0.01%")


def test_a_battle_is_never_called_hopeless_for_the_cut():
    hopeless, cut = (
        risk_battle(1, 1, changes={"attacker_dice": [die], "defender_bonus": [70]}) for die in ("d6", "d6!")
    )
    assert (percent(hopeless.win), percent(cut.win)) == ("0%", "<0.01%")
