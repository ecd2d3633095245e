"""The chance that rolled scores meet a set of minimums."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb, prod

from flint import arb, ctx, fmpq

from oddsbook.budget import Budget, charge, product_steps
from oddsbook.counting.distribution import Distribution
from oddsbook.errors import OddsbookError
from oddsbook.ratio import Estimate, Ratio, estimated
from oddsbook.stats.method import SCORES, Method


def check_minimums(minimums: Sequence[int]) -> None:
    if len(minimums) > SCORES:
        raise OddsbookError(f"there are {len(minimums)} minimums, but a character has six scores. Give six at most.")


def chance(minimums: Sequence[int], method: Method) -> Fraction:
    """The chance that at least one of the method's tries meets every minimum."""
    check_minimums(minimums)
    score = method.distribution
    with Budget("the chance to qualify"):
        charge(len(minimums) * (100 + _power_steps(score.total.bit_length() * method.rolls)))
        if method.kept_sets:
            once = method.kept_sets.chance(minimums, method.in_order)
        elif method.in_order:
            once = Fraction(prod(map(score.ways_at_least, minimums)), score.total ** len(minimums))
        else:
            once = Fraction(_arranged_ways(minimums, score, method.rolls), score.total**method.rolls)
        is_estimate = any(isinstance(score.at_least(minimum), Estimate) for minimum in minimums)
        return chance_in_tries(estimated(once, is_estimate), method.tries)


def chance_in_tries(once: Fraction, tries: int) -> Fraction:
    if tries == 1:
        return once
    charge(_power_steps(once.denominator.bit_length() * tries))
    some = 1 - (1 - once) ** tries
    return estimated(some, isinstance(once, Estimate))


def chances_by_tries(once: Fraction, tries: Iterable[int]) -> dict[int, Ratio]:
    """Each power is built on the one before, which is far cheaper than `chance_in_tries` for each."""
    chances, all_miss, total, bits = {}, 1, 1, once.denominator.bit_length()
    for before, n in pairwise([0, *sorted(tries)]):
        charge(_power_steps(bits * (n - before)) + 4 * product_steps(bits * n, bits * (n - before)))
        all_miss *= (once.denominator - once.numerator) ** (n - before)
        total *= once.denominator ** (n - before)
        chances[n] = Ratio(total - all_miss, total)
    return chances


def _power_steps(bits: int) -> float:
    """The work of a fraction whose parts are powers this long, by Karatsuba's method."""
    return 50 + float(bits**1.585) / 2_500


def _arranged_ways(minimums: Sequence[int], score: Distribution, rolls: int) -> int:
    """Ways for the highest score to meet the highest minimum, the next the next, and so on.

    This is Bolshev's recursion for order statistics. A failing roll has a first minimum that it misses:
    exactly the scores before it pass, and every other score falls short of that minimum.
    """
    short = [score.ways_at_most(minimum - 1) for minimum in sorted(minimums, reverse=True)]
    total = score.total
    passing = [1]  # passing[n]: the ways for n scores to meet the n highest minimums.
    for rolled in [*range(1, len(short)), rolls]:
        ways = total**rolled
        for passed, ways_short in enumerate(short[: len(passing)]):
            ways -= comb(rolled, passed) * passing[passed] * ways_short ** (rolled - passed)
        passing.append(ways)
    return passing[-1]


def tries_needed(once: Fraction, target: Fraction) -> int | None:
    """The fewest tries that reach a target chance below 1; None if the chance of one try is 0.

    Six 18s need 10**13 tries, too many for an exact power, so logarithms are bracketed in ball arithmetic
    until only one whole number fits.
    """
    if not once:
        return None
    if once >= target:
        return 1
    for tries in range(2, target.denominator.bit_length() + 1):  # Only these can hit the target exactly.
        if (1 - once).denominator ** tries > target.denominator:
            break
        if chance_in_tries(once, tries) == target:
            return tries
    precision = 64
    while True:
        with ctx.workprec(precision):
            tries_ball = _log_of_missing(target) / _log_of_missing(once)
            if (needed := tries_ball.ceil().unique_fmpz()) is not None:
                return int(needed)
        precision *= 2


def _log_of_missing(chance: Fraction) -> arb:
    return arb(-fmpq(chance.numerator, chance.denominator)).log1p()
