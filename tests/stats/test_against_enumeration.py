"""Thresholds, ranks and modifiers, on scores with few enough outcomes to list."""

from fractions import Fraction
from random import Random

import pytest

from oddsbook import OddsbookError
from oddsbook.stats.method import Method
from oddsbook.stats.ranks import kept_score, rank_distributions, total_modifier
from oddsbook.stats.rating import standing
from oddsbook.stats.thresholds import chance, chances_by_tries, tries_needed
from tests.enumeration import stats
from tests.enumeration.odds import fair, followed, mapped, odds_of

SCORES = {"d3": fair([1, 2, 3]), "2d2": fair([2, 3, 3, 4]), "d{-1,2,2,5}": fair([-1, 2, 2, 5]), "3": fair([3])}


def random_minimums(count):
    random = Random(count)
    return [[random.randint(-1, 5) for _ in range(random.randint(0, 6))] for _ in range(count)]


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize(("rolls", "tries"), [(6, 1), (7, 3), (12, 1)])
def test_arranged(score, rolls, tries):
    for minimums in random_minimums(40):
        assert chance(minimums, Method(score, rolls, tries)) == stats.chance(minimums, SCORES[score], rolls, tries)


@pytest.mark.parametrize("score", SCORES)
def test_in_order(score):
    for minimums in [[2, 3, 1, 2, 2, 3], *random_minimums(5)]:
        assert chance(minimums, Method(score, 6, 2, True)) == stats.chance(minimums, SCORES[score], 6, 2, True)


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("rolls", [6, 7, 12])
def test_ranks_and_modifiers(score, rolls):
    method, characters = Method(score, rolls), stats.characters(SCORES[score], rolls)
    ranks = [mapped(characters, lambda scores, rank=rank: scores[rank]) for rank in range(6)]
    assert [odds_of(rank) for rank in rank_distributions(method)] == ranks
    assert odds_of(kept_score(method)) == followed(characters, fair)
    modifiers = mapped(characters, lambda scores: sum((each - 3) // 2 for each in scores))
    assert odds_of(total_modifier(method, "(score - 3) / 2")) == modifiers


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize(("rolls", "tries"), [(6, 1), (7, 3), (12, 1)])
def test_standing(score, rolls, tries):
    for total in (-7, 6, 13, 18, 19, 31):
        assert standing(total, Method(score, rolls, tries)) == stats.standing(total, SCORES[score], rolls, tries)


def test_a_modifier_cannot_roll_dice():
    with pytest.raises(OddsbookError, match="rolls dice"):
        total_modifier(Method(), "score + d4")


@pytest.mark.parametrize("once", [Fraction(1), Fraction(1, 2), Fraction(9, 10), Fraction(1, 10), Fraction(5, 216)])
@pytest.mark.parametrize("percent", [1, 19, 50, 75, 90, 99])
def test_tries_needed(once, percent):
    target = Fraction(percent, 100)
    assert tries_needed(once, target) == next(n for n in range(1, 999) if 1 - (1 - once) ** n >= target)


def test_each_number_of_tries():
    once, tries = stats.chance([3, 3], SCORES["d3"]), [9, 1, 2, 5]
    found = {n: Fraction(*ratio) for n, ratio in chances_by_tries(once, tries).items()}
    assert found == {n: stats.chance([3, 3], SCORES["d3"], tries=n) for n in tries}


def test_tries_needed_at_the_extremes():
    assert tries_needed(Fraction(0), Fraction(1, 2)) is None
    # n tries at 1 in N reach a half at about (N − ½) ln 2.
    ln_2 = Fraction("0.693147180559945309417232121458")
    assert tries_needed(Fraction(1, 216**6), Fraction(1, 2)) == int((216**6 - Fraction(1, 2)) * ln_2) + 1
    assert tries_needed(Fraction(1, 2), Fraction(3, 4) + Fraction(1, 10**60)) == 3
