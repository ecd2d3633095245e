"""Interval arithmetic on whole numbers. An end may be infinite."""

from math import inf
from typing import NamedTuple


class Interval(NamedTuple):
    low: float
    high: float

    def overlaps(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high

    def straddles(self, other: "Interval") -> bool:
        """Whether it has numbers both inside the other and outside it."""
        return self.overlaps(other) and (self.low < other.low or self.high > other.high)


EVERYTHING = Interval(-inf, inf)
ZERO, ONE = Interval(0, 0), Interval(1, 1)


def hull(*intervals: Interval) -> Interval:
    return Interval(min(each.low for each in intervals), max(each.high for each in intervals))


def plus(a: Interval, b: Interval) -> Interval:
    return Interval(a.low + b.low, a.high + b.high)


def negated(a: Interval) -> Interval:
    return Interval(-a.high, -a.low)


def times(a: Interval, b: Interval) -> Interval:
    products = [x * y if x and y else 0 for x in a for y in b]
    return Interval(min(products), max(products))


def divided(a: Interval, b: Interval) -> Interval:
    """Wide enough for a quotient that is rounded either way."""
    if b.low <= 0 or b.high == inf:
        return hull(a, ZERO) if b.low >= 0 else hull(a, negated(a), ZERO)
    low = a.low if a.low == -inf else min(a.low // divisor for divisor in b)
    return Interval(low, a.high if a.high == inf else max(-(-a.high // divisor) for divisor in b))


def highest(*intervals: Interval) -> Interval:
    return Interval(max(each.low for each in intervals), max(each.high for each in intervals))


def lowest(*intervals: Interval) -> Interval:
    return Interval(min(each.low for each in intervals), min(each.high for each in intervals))


def truth(a: Interval) -> Interval:
    return Interval(int(not a.overlaps(ZERO)), int(a != ZERO))
