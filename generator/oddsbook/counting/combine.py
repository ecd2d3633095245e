"""Arithmetic on independent rolls. A sum is a product of polynomials, and many dice are a power."""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from math import comb, gcd, lcm, log2
from typing import Any, Generic, TypeVar

from flint import fmpz

from oddsbook.budget import charge, check_size, foresee, product_steps
from oddsbook.counting.distribution import (
    TABLE_ENTRY_BITS,
    Distribution,
    Lattice,
    certain,
    extent,
    polynomial,
    size,
    table,
)

Outcome = TypeVar("Outcome", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)

COUNTLESS = 10**30
FEW_PAIRS = 400  # Adding this many pairs of outcomes one by one is quicker than going to a polynomial and back.
FEW_TRIALS = 40  # So is the binomial formula, for this many dice with two outcomes.
STEPS_PER_BYTE_MULTIPLIED = 0.5
LONG_BITS = 2_000  # From here on, FLINT's whole numbers repay the conversion.


def multisets(dice: int, faces: int) -> int:
    """How many rolls differ when order is ignored, capped so that asking is always cheap."""
    fewer = min(dice, faces - 1)
    return COUNTLESS if fewer > 60 else min(comb(dice + faces - 1, fewer), COUNTLESS)


def bits_of(ways: Mapping[Outcome, int]) -> int:
    return max(ways.values()).bit_length() if ways else 0


def relabelled(ways: Mapping[Outcome, int], change: Callable[[Outcome], Result]) -> dict[Result, int]:
    charge(3 * len(ways))
    changed: dict[Result, int] = {}
    for outcome, n in ways.items():
        new = change(outcome)
        changed[new] = changed.get(new, 0) + n
    return changed


def paired(
    first: Mapping[Outcome, int],
    second: Mapping[Outcome, int],
    merge: Callable[[Outcome, Outcome], Outcome],
    steps_to_merge: float = 0,
) -> dict[Outcome, int]:
    """Merge every outcome of one roll with every outcome of another."""
    first_bits, second_bits = bits_of(first), bits_of(second)
    charge(30 + len(first) * len(second) * (steps_to_merge + product_steps(first_bits, second_bits)))
    large = len(first) * len(second) > FEW_PAIRS
    merged: dict[Outcome, int] = {}
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            outcome = merge(a, b)
            merged[outcome] = merged.get(outcome, 0) + ways_a * ways_b
        if large:
            check_size(len(merged), first_bits + second_bits)
    return merged


def accumulated(
    dice: Sequence[Mapping[Outcome, int]], merge: Callable[[Outcome, Outcome], Outcome], steps_to_merge: float = 0
) -> Mapping[Outcome, int]:
    """Merge the dice one at a time."""
    ways, growth = dice[0], 0
    for left, die in zip(range(len(dice) - 2, -1, -1), dice[1:]):
        before, ways = len(ways), paired(ways, die, merge, steps_to_merge)
        steady, growth = min(growth, len(ways) - before), len(ways) - before
        bits = next(iter(ways.values())).bit_length() + left * log2(sum(die.values())) / 4
        each = len(die) * (steps_to_merge + product_steps(bits, 0))
        foresee(left * (len(ways) + steady * left / 2) * each)
    return ways


def carried(
    start: Mapping[Outcome, int],
    die: Mapping[Outcome, int],
    count: int,
    merge: Callable[[Outcome, Outcome], Outcome],
    steps_to_merge: float,
) -> Mapping[Outcome, int]:
    """Merge `count` like dice into a roll. Outcomes recur, so where each one leads is worked out only once."""
    leads: dict[Outcome, Iterable[tuple[Outcome, int]]] = {}
    ways, growth = start, 0
    for left in reversed(range(count)):
        new = [outcome for outcome in ways if outcome not in leads]
        each = len(die) * product_steps(bits := bits_of(ways), bits_of(die))
        charge(30 + len(new) * len(die) * steps_to_merge + len(ways) * each)
        check_size(len(ways) + len(leads) * len(die) // 8, bits)
        leads |= {outcome: relabelled(die, partial(merge, outcome)).items() for outcome in new}
        merged: dict[Outcome, int] = {}
        for outcome, n in ways.items():
            for following, weight in leads[outcome]:
                merged[following] = merged.get(following, 0) + n * weight
        steady, growth, ways = min(growth, len(merged) - len(ways)), len(merged) - len(ways), merged
        foresee(left * (len(ways) + steady * left / 2) * each)
    return ways


def weighted_sum(parts: Iterable[tuple[int, Mapping[Outcome, int]]]) -> dict[Outcome, int]:
    summed: dict[Outcome, int] = {}
    for weight, ways in parts:
        if weight:
            charge(len(ways) * product_steps(weight.bit_length(), bits_of(ways)))
            for outcome, n in ways.items():
                summed[outcome] = summed.get(outcome, 0) + weight * n
    return summed


class Mixture(Generic[Outcome]):
    """A choice between branches by their weights, and then the branch's own roll."""

    def __init__(self) -> None:
        self.by_total: dict[int, dict[Outcome, int]] = {}
        self.weight = 0
        self.counts = 0

    def add(self, weight: int, ways: Mapping[Outcome, int], total: int) -> None:
        """The ways may add up to less than the total, where some cases are left out."""
        bits = total.bit_length()
        charge(8 + len(ways) * product_steps(weight.bit_length(), bits))
        summed = self.by_total.setdefault(total, {})
        before = len(summed)
        for outcome, n in ways.items():
            summed[outcome] = summed.get(outcome, 0) + weight * n
        self.weight += weight
        self.counts += len(summed) - before
        if self.counts > FEW_PAIRS:
            check_size(len(summed), bits)
            check_size(1, self.counts * (bits + weight.bit_length() + TABLE_ENTRY_BITS))

    def result(self) -> tuple[dict[Outcome, int], int]:
        """The ways and their total."""
        if len(self.by_total) == 1:
            ((total, ways),) = self.by_total.items()
            return ways, total * self.weight
        ways, common = over_one_total([(1, ways, total) for total, ways in self.by_total.items()])
        return ways, common * self.weight


def over_one_total(branches: Sequence[tuple[int, Mapping[Outcome, int], int]]) -> tuple[dict[Outcome, int], int]:
    """Add each branch's ways times its weight, over the least common multiple of the branches' totals."""
    _, tables, every = zip(*branches)
    totals = sorted(set(every), reverse=True)
    bits, counts = totals[0].bit_length(), sum(map(len, tables))
    is_large = counts > FEW_PAIRS * len(branches)
    charge(5 * len(branches) + (2 * len(totals) + counts) * product_steps(bits, min(bits / 2, 300)))
    common: Any = fmpz(totals[0]) if bits > LONG_BITS else totals[0]
    for total in totals[1:]:
        if common % total:  # Taken largest first, most totals divide what has been found.
            common = common.lcm(total) if bits > LONG_BITS else lcm(common, total)
    summed: dict[Outcome, Any] = {}
    for weight, ways, total in branches:
        scale = common // total * weight
        for outcome, n in ways.items():
            summed[outcome] = scale * n + summed.get(outcome, 0)
        if is_large:
            check_size(len(summed), common.bit_length())
    return {outcome: int(n) for outcome, n in summed.items()} if bits > LONG_BITS else summed, int(common)


def mixed(branches: Iterable[tuple[int, Mapping[Outcome, int]]]) -> dict[Outcome, int]:
    """Choose a branch by its weight, then roll it."""
    return over_one_total([(weight, ways, sum(ways.values())) for weight, ways in branches])[0]


def lowest_terms(ways: Mapping[Outcome, int]) -> Mapping[Outcome, int]:
    divisor = gcd(*ways.values())
    return ways if divisor == 1 else {outcome: n // divisor for outcome, n in ways.items()}


def apply(roll: Distribution, change: Callable[[int], int]) -> Distribution:
    return Distribution(relabelled(table(roll), change), roll.total)


def pairwise(first: Distribution, second: Distribution, merge: Callable[[int, int], int]) -> Distribution:
    return Distribution(paired(table(first), table(second), merge), first.total * second.total)


def add(first: Distribution, second: Distribution) -> Distribution:
    if size(first) * size(second) <= FEW_PAIRS:
        return pairwise(first, second, operator.add)
    a, b = extent(first), extent(second)
    step, pairs = gcd(a.step, b.step) or 1, a.size * b.size
    lengths = ((a.high - a.low) // step + 1, (b.high - b.low) // step + 1)
    if pairs < sum(lengths) - 1:
        return pairwise(first, second, operator.add)  # Too sparse for a polynomial to pay.
    total = first.total * second.total
    check_size(sum(lengths) - 1, total.bit_length())
    # FLINT multiplies by a very short polynomial row by row.
    shortest, bits = min(zip(lengths, (first.total.bit_length(), second.total.bit_length())))
    per_byte = min(shortest * (1 + bits / 64) / 200 if shortest < 7 else 1, STEPS_PER_BYTE_MULTIPLIED)
    charge(sum(lengths) * (2 + (total.bit_length() / 8 + 8) * per_byte))
    product = polynomial(first, a.low, step) * polynomial(second, b.low, step)
    return Distribution(Lattice(a.low + b.low, step, product), total)


def repeat(die: Distribution, count: int) -> Distribution:
    """The sum of `count` such dice."""
    if count <= 1:
        return die if count else certain(0)
    if count <= 3 and size(die) ** count <= FEW_PAIRS:
        return pairwise(repeat(die, count - 1), die, operator.add)
    if size(die) == 2 and count <= FEW_TRIALS:
        (miss, misses), (hit, hits) = table(die).items()
        charge(count * (10 + product_steps(bits := die.total.bit_length() * count / 2, bits)))
        ways = {
            miss * (count - k) + hit * k: comb(count, k) * misses ** (count - k) * hits**k for k in range(count + 1)
        }
        return Distribution(ways, die.total**count)
    low, high, step, faces = extent(die)
    step, rolls = step or 1, multisets(count, faces)
    length, bits = (high - low) * count // step + 1, log2(die.total) * count
    if rolls * count > FEW_PAIRS and length <= rolls:
        check_size(length, bits)
        # FLINT raises a short polynomial by a recurrence, and a long one by repeated squaring.
        words = ((high - low) // step + 1) * (1 + die.total.bit_length() // 64)
        charge(length * (bits / 8 + 8) * (words / 250 if words < 1.5 * count + 150 else STEPS_PER_BYTE_MULTIPLIED))
        return Distribution(Lattice(low * count, step, polynomial(die, low, step) ** count), die.total**count)
    return Distribution(accumulated([table(die)] * count, operator.add), die.total**count)


def compare(first: Distribution, second: Distribution, holds: Callable[[int, int], int]) -> Distribution:
    """1 where the comparison holds and 0 where it does not, in one pass over the outcomes."""
    ours, theirs = table(first), table(second)
    if len(ours) > len(theirs):
        return compare(second, first, lambda b, a: holds(a, b))
    total = first.total * second.total
    charge(20 + len(theirs) + 2 * len(ours) * (5 + product_steps(first.total.bit_length(), second.total.bit_length())))
    if len(ours) == 1:
        ((number, weight),) = ours.items()
        true = weight * sum([n for outcome, n in theirs.items() if holds(number, outcome)])
    else:
        over = sum(n * second.ways_at_most(outcome - 1) for outcome, n in ours.items())
        level = sum(n * theirs.get(outcome, 0) for outcome, n in ours.items())
        true = over * holds(1, 0) + level * holds(0, 0) + (total - over - level) * holds(0, 1)
    return Distribution({0: total - true, 1: true} if 0 < true < total else {int(true > 0): total}, total)


def extreme(rolls: Sequence[tuple[Distribution, int]], highest: bool) -> Distribution:
    """The highest or lowest of several rolls, each made a given number of times."""
    tables = [table(roll) for roll, _ in rolls]
    outcomes = sorted(set().union(*tables), reverse=not highest)
    bits = sum([log2(roll.total) * times for roll, times in rolls])
    check_size(len(outcomes), bits)
    charge(len(outcomes) * len(rolls) * (5 + product_steps(bits / 2, bits / 2 / len(rolls))))
    within = [1] * len(outcomes)  # Ways for no roll to go past each outcome.
    for ways, (_, times) in zip(tables, rolls):
        running = accumulate([ways.get(outcome, 0) for outcome in outcomes])
        within = [others * own**times for others, own in zip(within, running)]
    steps = zip(outcomes, map(operator.sub, within, [0, *within]))
    return Distribution({outcome: n for outcome, n in steps if n}, within[-1])
