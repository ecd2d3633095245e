"""icepool."""

import sys
from fractions import Fraction
from functools import cache

from icepool import Die, MultisetEvaluator, Order, Reroll, UnsupportedOrder, d, highest  # noqa: F401

from tests.benchmarks.contenders.questions import MINIMUMS

sys.setrecursionlimit(100_000)  # `1024 @ d(6)` recurses once for each die.


def doubling(die, count):
    """A sum by repeated doubling, where `@` adds one die at a time."""
    if count == 1:
        return die
    half = doubling(die, count // 2)
    return half + half + die if count % 2 else half + half


class Unmet(MultisetEvaluator):
    """The state is the minimums still to be met. A roll is dropped as soon as it must fail."""

    def initial_state(self, order, outcomes, size, *, minimums):
        if order != Order.Descending:
            raise UnsupportedOrder
        return minimums

    def next_state(self, unmet, _order, score, count):
        return Reroll if count < len(unmet) and unmet[count] >= score else unmet[count:]

    def final_outcome(self, unmet, *_, minimums):
        return True


def chances():
    pool, evaluator = (3 @ d(6)).pool(6), Unmet()
    total = pool.denominator()
    return [Fraction(evaluator.evaluate(pool, minimums=minimums).denominator(), total) for minimums in MINIMUMS]


class Placed(MultisetEvaluator):
    """Each die shows how many minimums its score meets. At most n of the dice may meet n or fewer."""

    def initial_state(self, order, *_):
        if order != Order.Ascending:
            raise UnsupportedOrder
        return 0

    def next_state(self, placed, _order, met, count):
        return Reroll if placed + count > met else placed + count


def chances_by_level():
    """Scores that meet the same minimums are merged first, which leaves at most seven faces."""
    score, evaluator, found = 3 @ d(6), Placed(), []
    for minimums in MINIMUMS:
        levels = Die([sum(face >= minimum for minimum in minimums) for face in score], score.quantities())
        found.append(Fraction(evaluator.evaluate(levels.pool(6)).denominator(), levels.denominator() ** 6))
    return found


@cache
def _attacker_wins(attack_dice, defence_dice):
    pairs = min(attack_dice, defence_dice)
    attack, defence = (d(6).pool(dice).highest(pairs) for dice in (attack_dice, defence_dice))
    return attack.sort_pair(">", defence).size().simplify()


@cache
def _after_round(attackers, defenders):
    if not attackers or not defenders:
        return attackers, defenders
    pairs = min(attackers, defenders, 2)
    wins = _attacker_wins(min(attackers, 3), min(defenders, 2))
    return Die({(attackers - pairs + won, defenders - won): n for won, n in wins.items()})


def end_states(armies, rounds):
    """A number of rounds that is just enough is far quicker than `repeat="inf"`, which solves a linear system."""
    return Die([(armies, armies)]).map(_after_round, star=True, repeat=rounds)


def plain(answer):
    return answer
