"""Pig and Threes, against known figures and plain enumeration."""

from fractions import Fraction
from functools import cache
from itertools import combinations

from tests.games.rules import D6, mean, odds, sorted_rolls, tally, then


def test_known_figures():
    assert round(mean("pig_turn(0)"), 6) == Fraction("8.141795")
    assert round(mean("threes_score(5)"), 6) == Fraction("6.253979")


def test_pig_holds_at_twenty():
    @cache
    def turn(points):
        return {points: 1} if points >= 20 else then(tally(D6), lambda die: {0: 1} if die == 1 else turn(points + die))

    assert odds("pig_turn(0)") == odds("pig_hold_at(0, 20)") == turn(0)
    assert [mean(f"pig_roll({points})") - points for points in (19, 20, 21)] == [Fraction(1, 6), 0, Fraction(-1, 6)]


def test_threes_against_every_way_to_keep():
    @cache
    def score(dice):
        def kept(some):
            return sum(die for die in some if die != 3) + score(dice - len(some))

        return sum(
            chance * min(kept(some) for size in range(dice) for some in combinations(roll, size + 1))
            for roll, chance in sorted_rolls(dice).items()
            if roll
        )

    assert [mean(f"threes_score({dice})") for dice in range(5)] == [score(dice) for dice in range(5)]
    assert mean("threes_keep(2, {5, 0, 1, 2})") == 1 + score(2)
    assert mean("threes_best({5, 3, 1, 2})") == min(score(3), 1 + score(2), 3 + score(1), 8)
