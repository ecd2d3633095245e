"""Pools, names, records, rolls and loops as values, against plain enumeration."""

from fractions import Fraction
from random import Random

import pytest

from oddsbook import OddsbookError
from oddsbook.language.evaluate import named_pools
from oddsbook.language.roll import Roll
from tests.enumeration import programs, value_programs
from tests.enumeration.dice import Illegal
from tests.enumeration.language import of_cases_left
from tests.enumeration.odds import TooManyRolls, odds_of
from tests.enumeration.values import loop_by_matrix


def agrees(tree):
    """False if it is too large to list, or has no answer."""
    try:
        expected, _ = of_cases_left(tree.odds({}, 1))
    except (TooManyRolls, Illegal):
        return False
    try:
        assert odds_of(Roll(str(tree), 1).distribution) == expected, str(tree)
    except OddsbookError as error:
        raise AssertionError(f"{tree}: {error}") from error
    return True


@pytest.mark.parametrize("few_hands", [0, named_pools.FEW_HANDS], ids=["asked late", "listed"])
def test_values_match_enumeration(few_hands, monkeypatch):
    monkeypatch.setattr(named_pools, "FEW_HANDS", few_hands)
    assert sum(agrees(value_programs.program(Random(few_hands + seed))) for seed in range(300)) > 200


def test_late_questions_match_enumeration(monkeypatch):
    monkeypatch.setattr(named_pools, "FEW_HANDS", 0)
    assert sum(agrees(programs.Writer(Random(seed)).two_pools(1)) for seed in range(80)) > 40


def random_loop(random, added):
    """A rule that goes from state to state, and for each state the chances of its steps and of its two ends."""
    size = random.randint(1, 6)
    rows = [
        [random.randint(0, 2) for _ in range(size)] + [random.randint(1, 3), random.randint(0, 3)] for _ in range(size)
    ]
    dice = ["d{" + ", ".join(f"{to}: {weight}" for to, weight in enumerate(row)) + "}" for row in rows]
    step = "".join(f"if x == {state} then {die} else " for state, die in enumerate(dice)) + "0"
    text = f"def f(x) = if x >= {size} then {'0' if added else f'x - {size}'} else {added}f({step}) in f(0)"
    chances = [[Fraction(weight, sum(row)) for weight in row] for row in rows]
    return text, [row[:size] for row in chances], [row[size:] for row in chances]


@pytest.mark.parametrize("seed", range(25))
def test_a_circle_is_solved_exactly(seed):
    text, steps, ends = random_loop(Random(seed), "")
    assert Roll(text).distribution.mean == loop_by_matrix(steps, ends)[1]


@pytest.mark.parametrize("seed", range(10))
def test_how_long_a_circle_takes(seed):
    text, steps, ends = random_loop(Random(seed), "1 + ")
    (turns,) = loop_by_matrix(steps, [[Fraction(1)] for _ in steps])
    odds = Roll(text).distribution
    assert 0 <= turns - odds.mean < Fraction(1, 10**6)
    assert odds.exactly(1) == sum(ends[0])


@pytest.mark.parametrize("depth", [0, 1, 4])
def test_a_given_depth_stops_a_loop_as_it_does_a_die(depth):
    loop = "def ace() = let r = d6 in r + (if r == 6 then ace() else 0) in ace()"
    assert Roll(loop, depth).distribution == Roll("d6!", depth).distribution
