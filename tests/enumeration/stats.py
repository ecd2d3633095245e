"""Ability scores, by listing every set of scores."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod

from tests.enumeration.odds import every_roll, gathered, mapped


def characters(score, rolls):
    """The odds of each best six, highest first."""
    return gathered(
        (scores[:6], _orders(scores) * prod(score[each] for each in scores))
        for scores in combinations_with_replacement(sorted(score, reverse=True), rolls)
    )


def chance(minimums, score, rolls=6, tries=1, in_order=False):
    if in_order:
        rolled = every_roll([score] * 6, most=5_000)
    else:
        rolled, minimums = characters(score, rolls), sorted(minimums, reverse=True)
    once = sum(p for scores, p in rolled.items() if all(have >= need for have, need in zip(scores, minimums)))
    return sum(once * (1 - once) ** failed for failed in range(tries))


def standing(total, score, rolls=6, tries=1):
    """The shares of characters that total less, the same and more, keeping the highest total of the tries."""
    best = totals = mapped(characters(score, rolls), sum)
    for _ in range(tries - 1):
        best = mapped(every_roll([best, totals]), max)
    sides = mapped(best, lambda rolled: (rolled > total) - (rolled < total))
    return tuple(sides.get(side, 0) for side in (-1, 0, 1))


def kept_sets(score, rolls, passes):
    """The odds of each best six, in the order rolled if there are only six, given that they pass."""
    rolled = every_roll([score] * 6, most=5_000) if rolls == 6 else characters(score, rolls)
    kept = {scores: p for scores, p in rolled.items() if passes(scores)}
    total = sum(kept.values())
    return {scores: p / total for scores, p in kept.items()}


def _orders(scores):
    return factorial(len(scores)) // prod(map(factorial, Counter(scores).values()))
