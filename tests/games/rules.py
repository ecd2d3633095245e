"""Asks the shipped content's named rules, and counts equally likely cases to compare them with."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from oddsbook.api import BUNDLED_RULES
from oddsbook.language.roll import Roll

D4, D6, D10, D12, D20 = (range(1, sides + 1) for sides in (4, 6, 10, 12, 20))


def odds(text, depth=None):
    found = Roll(text, depth, BUNDLED_RULES).result
    return {outcome: Fraction(ways, found.total) for outcome, ways in found.ways.items() if ways}


def chance(text):
    return Roll(text, rules=BUNDLED_RULES).chance


def tally(cases):
    counts = Counter(cases)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def named(ranks, *names):
    """The odds of some ranks, from 0, by their names."""
    return then(ranks, lambda rank: {names[rank]: 1})


def mean(text, depth=None):
    """For a test, this is its chance."""
    return Roll(text, depth, BUNDLED_RULES).distribution.mean


def call(rule, *arguments):
    return f"{rule}({', '.join(str(int(argument)) for argument in arguments)})"


def then(before, step):
    """The odds after `step`, which gives the odds that follow from each outcome."""
    after = Counter()
    for outcome, chance in before.items():
        for following, share in step(outcome).items():
            after[following] += chance * share
    return dict(after)


@cache
def sorted_rolls(dice, faces=D6):
    return tally(tuple(sorted(roll)) for roll in product(faces, repeat=dice))


def shape(dice):
    """The sizes of the sets of equal dice, largest first."""
    return sorted(Counter(dice).values(), reverse=True)


def chances(rolls, *tests):
    """The row of a CSV that gives each test's chance."""
    rolls = list(rolls)
    return pytest.approx([float(Fraction(sum(map(test, rolls)), len(rolls))) for test in tests], abs=1e-11)


def ways(*counts):
    """The row of a CSV whose chances are in these proportions."""
    return pytest.approx([count / sum(counts) for count in counts], abs=1e-11)


def mean_of(odds):
    return sum(outcome * chance for outcome, chance in odds.items())


def changed(odds, change):
    return then(odds, lambda outcome: {change(outcome): 1})
