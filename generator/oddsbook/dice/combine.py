"""Arithmetic on independent rolls. A sum is a product of polynomials, and many dice are a power."""

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import accumulate
from math import comb, gcd, lcm
from typing import TypeVar

from oddsbook.dice.distribution import Distribution, Lattice, certain, extent, from_ways, polynomial

Outcome = TypeVar("Outcome", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)

COUNTLESS = 10**30
FEW_PAIRS = 200  # Adding this many pairs of outcomes one by one is quicker than going to a polynomial and back.


def multisets(dice: int, faces: int) -> int:
    """How many rolls differ when order is ignored, capped so that asking is always cheap."""
    fewer = min(dice, faces - 1)
    return COUNTLESS if fewer > 60 else min(comb(dice + faces - 1, fewer), COUNTLESS)


def relabelled(ways: Mapping[Outcome, int], change: Callable[[Outcome], Result]) -> dict[Result, int]:
    changed: dict[Result, int] = defaultdict(int)
    for outcome, n in ways.items():
        changed[change(outcome)] += n
    return changed


def paired(
    first: Mapping[Outcome, int], second: Mapping[Outcome, int], merge: Callable[[Outcome, Outcome], Outcome]
) -> dict[Outcome, int]:
    """Merge every outcome of one roll with every outcome of another."""
    merged: dict[Outcome, int] = defaultdict(int)
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            merged[merge(a, b)] += ways_a * ways_b
    return merged


def weighted_sum(parts: Iterable[tuple[int, Mapping[Outcome, int]]]) -> dict[Outcome, int]:
    summed: dict[Outcome, int] = defaultdict(int)
    for weight, ways in parts:
        if weight:
            for outcome, n in ways.items():
                summed[outcome] += weight * n
    return summed


def mixed(branches: Sequence[tuple[int, Mapping[Outcome, int]]]) -> dict[Outcome, int]:
    """Choose a branch by its weight, then roll it."""
    totals = [sum(ways.values()) for _, ways in branches]
    common = lcm(*set(totals))
    return weighted_sum((weight * (common // total), ways) for (weight, ways), total in zip(branches, totals))


def lowest_terms(ways: Mapping[Outcome, int]) -> Mapping[Outcome, int]:
    divisor = gcd(*ways.values())
    return ways if divisor == 1 else {outcome: n // divisor for outcome, n in ways.items()}


def apply(roll: Distribution, change: Callable[[int], int]) -> Distribution:
    return Distribution(relabelled(roll.ways, change), roll.total)


def pairwise(first: Distribution, second: Distribution, merge: Callable[[int, int], int]) -> Distribution:
    return Distribution(paired(first.ways, second.ways, merge), first.total * second.total)


def add(first: Distribution, second: Distribution) -> Distribution:
    a, b = extent(first), extent(second)
    step, pairs = gcd(a.step, b.step) or 1, a.size * b.size
    if pairs <= max(FEW_PAIRS, (a.high - a.low + b.high - b.low) // step):
        return pairwise(first, second, operator.add)  # Too small or too sparse for a polynomial to pay.
    product = polynomial(first, a.low, step) * polynomial(second, b.low, step)
    return Distribution(Lattice(a.low + b.low, step, product), first.total * second.total)


def repeat(die: Distribution, count: int) -> Distribution:
    """The sum of `count` such dice."""
    if count <= 1:
        return die if count else certain(0)
    low, high, step, size = extent(die)
    step, rolls = step or 1, multisets(count, size)
    if rolls * count > FEW_PAIRS and (high - low) * count // step < rolls:
        power = polynomial(die, low, step) ** count
        return Distribution(Lattice(low * count, step, power), die.total**count)
    ways = die.ways
    for _ in range(count - 1):
        ways = paired(ways, die.ways, operator.add)
    return from_ways(ways)


def compare(first: Distribution, second: Distribution, holds: Callable[[int, int], bool]) -> Distribution:
    """1 where the comparison holds and 0 where it does not, in one pass over the outcomes."""
    if len(first.ways) > len(second.ways):
        return compare(second, first, lambda b, a: holds(a, b))
    total = first.total * second.total
    over = sum(n * second.ways_at_most(outcome - 1) for outcome, n in first.ways.items())
    level = sum(n * second.ways.get(outcome, 0) for outcome, n in first.ways.items())
    true = over * holds(1, 0) + level * holds(0, 0) + (total - over - level) * holds(0, 1)
    return Distribution({value: n for value, n in ((0, total - true), (1, true)) if n}, total)


def extreme(rolls: Sequence[tuple[Distribution, int]], highest: bool) -> Distribution:
    """The highest or lowest of several rolls, each made a given number of times."""
    outcomes = sorted(set().union(*[roll.ways for roll, _ in rolls]), reverse=not highest)
    within = [1] * len(outcomes)  # Ways for no roll to go past each outcome.
    for roll, times in rolls:
        ways = roll.ways
        running = accumulate([ways.get(outcome, 0) for outcome in outcomes])
        within = [others * own**times for others, own in zip(within, running)]
    steps = zip(outcomes, map(operator.sub, within, [0, *within]))
    return Distribution({outcome: n for outcome, n in steps if n}, within[-1])
