"""icepool."""

import sys
from fractions import Fraction
from functools import cache
from itertools import combinations

import icepool
from icepool import Deck, Die, MultisetEvaluator, Order, Reroll, UnsupportedOrder, Vector, d, highest, standard_pool  # noqa: F401

from tests.benchmarks.contenders.questions import MINIMUMS

sys.setrecursionlimit(100_000)  # `1024 @ d(6)` recurses once for each die.


def practise():
    """The same small rolls as a new worker of ours makes, from engine/warm-up.js."""
    return [
        2 @ d(3) + 1 >= 4,
        d(5).highest(3, 2) + d(7),
        2 @ d(5).reroll([1], depth=1),
        d(3).explode(depth=10),
        d(7).highest(2) - 2 >= 3,
        7 @ d(5),
        d(3).pool(3).largest_count(),
        Deck({0: 3, 1: 2, 2: 2}).deal(2).sum(),
        standard_pool([3, 3, 5]).highest(2).sum(),
    ]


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


class Sets(MultisetEvaluator):
    def next_state(self, state, _order, _face, count):
        return (state or 0) + (count >= 2)


class Wins(MultisetEvaluator):
    def initial_state(self, order, *_):
        if order != Order.Descending:
            raise UnsupportedOrder
        return 0, 0

    def next_state(self, state, _order, _face, ours, theirs):
        lead, won = state
        return lead + ours - theirs, won + max(0, min(lead, theirs))

    def final_outcome(self, state, *_):
        return state[1]


class Uncancelled(MultisetEvaluator):
    def next_state(self, state, _order, face, ours, theirs):
        return max(state or 0, face * (ours > theirs))


def mixed_pool():
    return standard_pool({4: 3, 6: 3, 8: 2, 10: 2, 12: 2})


@cache
def _hits(dice, needs):
    return dice @ (d(6) <= needs)


@cache
def fight(a, b):
    if a <= 0 or b <= 0:
        return Die([int(a > 0)])
    rounds = [(x, y, m * n) for x, m in _hits(b, 2).items() for y, n in _hits(a, 3).items() if x or y]
    return Die([fight(max(a - x, 0), max(b - y, 0)) for x, y, _ in rounds], [n for _, _, n in rounds]).simplify()


def fight_as_a_chain(a, b):
    def after_a_round(a, b):
        if not a or not b:
            return a, b
        return icepool.map(lambda x, y: (max(a - x, 0), max(b - y, 0)), _hits(b, 2), _hits(a, 3))

    return Die([(a, b)]).map(after_a_round, star=True, repeat="inf").map(lambda a, _: int(a > 0), star=True)


@cache
def _holds(dice):
    return {held for size in range(len(dice) + 1) for held in combinations(dice, size)}


@cache
def _fresh(dice):
    return d(6).pool(dice).expand()


@cache
def yahtzee_hold(held, rolls):
    return _fresh(5 - len(held)).map(lambda new: _yahtzee(tuple(sorted(held + new)), rolls), star=False).simplify()


@cache
def _yahtzee(dice, rolls):
    if not rolls:
        return int(dice[0] == dice[-1])
    return max((yahtzee_hold(held, rolls - 1) for held in _holds(dice)), key=_mean)


_mean = cache(Die.mean)


@cache
def _blow():
    return (d(6) >= 4) * d(4)


@cache
def duel(a, b):
    def after(ours, theirs):
        return 1 if ours >= b else 0 if theirs >= a else duel(a - theirs, b - ours) if ours or theirs else Reroll

    return icepool.map(after, _blow(), _blow()).simplify()


def duel_as_a_chain(a, b):
    def after_a_round(a, b):
        if not a or not b:
            return a, b
        return icepool.map(lambda x, y: (a, 0) if x >= b else (max(a - y, 0), b - x), _blow(), _blow())

    return Die([(a, b)]).map(after_a_round, star=True, repeat="inf").map(lambda a, _: int(a > 0), star=True)


def exploding(dice):
    return d(6).explode_to_pool(dice, depth=10)


def successes_die_by_die(most, targets):
    """Each pool is the one before it and one more die."""
    dice = [Die([int(face >= target) for face in range(1, 11)]) for target in targets]
    pools, found = dice, []
    for _ in range(most):
        found += [pool >= 3 for pool in pools]
        pools = [pool + die for pool, die in zip(pools, dice)]
    return found


def ruin(start, goal):
    step = Die({1: 4, -1: 6})
    return Die([start]).map(lambda x: x if x in (0, goal) else x + step, repeat="inf") == goal


@cache
def raises(dice):
    def without(group):
        rest = list(dice)
        for die in group:
            rest.remove(die)
        return tuple(rest)

    return max((1 + raises(without(group)) for group in _holds(dice) if sum(group) >= 10), default=0)


class OverTheirBest(MultisetEvaluator):
    """Each side counts its dice until the other's highest has been passed."""

    def initial_state(self, order, *_):
        if order != Order.Descending:
            raise UnsupportedOrder
        return 0, 0

    def next_state(self, state, _order, _face, ours, theirs):
        a, b = state
        return a + ours * (not b), b + theirs * (not a)

    def final_outcome(self, state, *_):
        return int(state[0] > state[1])


class Spending(MultisetEvaluator):
    def initial_state(self, order, *_):
        if order != Order.Descending:
            raise UnsupportedOrder
        return 6, 0

    def next_state(self, state, _order, face, count):
        (points, hits), cost = state, max(5 - face, 0)
        raised = min(count, points // cost) if cost else count
        return points - raised * cost, hits + raised

    def final_outcome(self, state, *_):
        return state[1]


GOOD = Die([Vector(face) for face in [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]])
BAD = Die([Vector(face) for face in [(0, 0), (1, 0), (2, 0), (0, 1), (0, 1), (0, 1), (0, 2), (1, 1)]])


@icepool.multiset_function
def ends(pool):
    return pool.highest(1).sum(), pool.lowest(1).sum()


class Ends(MultisetEvaluator):
    def next_state(self, state, _order, face, count):
        return (max(*state, face), min(*state, face)) if count and state else (face, face) if count else state


def plain(answer):
    return answer
