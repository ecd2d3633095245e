"""Odds as a plain mapping from outcome to Fraction."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

MOST_ROLLS = 4_000


class TooManyRolls(Exception):
    """Listing them would make a test slow."""


def gathered(pairs):
    odds = defaultdict(Fraction)
    for outcome, chance in pairs:
        odds[outcome] += chance
    return dict(odds)


def sure(outcome):
    return {outcome: Fraction(1)}


def fair(faces):
    return gathered((face, Fraction(1, len(faces))) for face in faces)


def mapped(odds, change):
    return gathered((change(outcome), chance) for outcome, chance in odds.items())


def followed(odds, step):
    """Roll, and then make the roll that `step` gives for the outcome."""
    return gathered((last, p * q) for first, p in odds.items() for last, q in step(first).items())


def every_roll(rolls, most=MOST_ROLLS):
    """The odds of each tuple of outcomes, in the order rolled."""
    if prod(map(len, rolls)) > most:
        raise TooManyRolls
    return {
        tuple(outcome for outcome, _ in picks): prod((chance for _, chance in picks), start=Fraction(1))
        for picks in product(*(roll.items() for roll in rolls))
    }


def odds_of(distribution):
    """One of the package's distributions, in the same form."""
    return {outcome: Fraction(ways, distribution.total) for outcome, ways in distribution.ways.items()}
