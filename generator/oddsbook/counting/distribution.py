"""An exact distribution: whole numbers of ways, over one total."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, count
from math import gcd, inf, isqrt
from types import MappingProxyType
from typing import Any, NamedTuple

from flint import fmpz_poly

from oddsbook.budget import charge
from oddsbook.counting.intervals import Interval, hull
from oddsbook.errors import OddsbookError
from oddsbook.ratio import Chance, estimated

TABLE_ENTRY_BITS = 800  # What a dict spends on an entry, beside its digits.


class Lattice(NamedTuple):
    """Evenly spaced outcomes: the coefficient of x**i counts the ways to roll `low + i * step`."""

    low: int
    step: int
    polynomial: fmpz_poly


class Extent(NamedTuple):
    """Where the outcomes lie. `step` is 0 for a single outcome, and `size` may count gaps."""

    low: int
    high: int
    step: int
    size: int


class Distribution:
    """The exact odds of a roll. Immutable.

    It is held as a table of ways or as a polynomial, whichever made it, and converts on demand:
    sums stay inside FLINT, and far-apart outcomes never become a long polynomial.
    While a roll is worked out, a table's outcomes may also be names, records or pools, which are only ever mixed.
    """

    def __init__(self, source: Mapping[Any, int] | Lattice, total: int, cut: Interval | None = None) -> None:
        """If an endless roll was cut off, `cut` bounds the outcomes of the cases that were, both here and in truth."""
        self._source = source
        self._ways: Mapping[int, int] | None = None
        self._total = total
        self.cut = cut

    @property
    def total(self) -> int:
        """The number of equally likely ways that the roll can go."""
        return self._total

    @property
    def ways(self) -> Mapping[int, int]:
        """The number of ways to roll each possible outcome, lowest outcome first."""
        if self._ways is None:
            if isinstance(self._source, Lattice):
                low, step, polynomial = self._source
                counts = zip(count(low, step), map(int, iter(polynomial)))
                self._ways = MappingProxyType({outcome: n for outcome, n in counts if n})
            else:
                self._ways = MappingProxyType(dict(sorted(self._source.items())))
        return self._ways

    @cached_property
    def outcomes(self) -> tuple[int, ...]:
        """Every possible outcome, lowest first."""
        return tuple(self.ways)

    def ways_at_most(self, outcome: int) -> int:
        return self._running_ways[bisect_right(self.outcomes, outcome)]

    def ways_at_least(self, outcome: int) -> int:
        return self._total - self._running_ways[bisect_left(self.outcomes, outcome)]

    def exactly(self, outcome: int) -> Fraction:
        return marked(Fraction(self.ways.get(outcome, 0), self._total), self, outcome, outcome)

    def at_least(self, outcome: int) -> Fraction:
        return marked(Fraction(self.ways_at_least(outcome), self._total), self, outcome, inf)

    def at_most(self, outcome: int) -> Fraction:
        return marked(Fraction(self.ways_at_most(outcome), self._total), self, -inf, outcome)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(outcome * n for outcome, n in self.ways.items()), self._total)

    @cached_property
    def variance(self) -> Fraction:
        squares = sum(outcome * outcome * n for outcome, n in self.ways.items())
        return Fraction(squares, self._total) - self.mean**2

    @property
    def standard_deviation(self) -> Decimal:
        """The square root of the variance, cut off after twelve decimals."""
        return Decimal(f"{isqrt(int(self.variance * 10**24))}e-12")

    @property
    def median(self) -> int:
        """The 50th percentile: the lower of the two middle outcomes when the halves are equal."""
        return self.percentile(50)

    @property
    def modes(self) -> tuple[int, ...]:
        """The likeliest outcomes."""
        most = max(self.ways.values())
        return tuple(outcome for outcome, n in self.ways.items() if n == most)

    def percentile(self, percent: int | Fraction) -> int:
        """The lowest outcome that at least `percent` of all rolls do not exceed."""
        if not 0 <= percent <= 100:
            raise OddsbookError(f"there is no percentile {percent}. Give one from 0 to 100.")
        needed = -(-Fraction(percent) * self._total // 100)
        return self.outcomes[bisect_left(self._running_ways, needed, lo=1) - 1]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Distribution)
            and self.outcomes == other.outcomes
            and all(n * other.total == other.ways[outcome] * self._total for outcome, n in self.ways.items())
        )

    def __hash__(self) -> int:
        return hash(self.outcomes)

    def __repr__(self) -> str:
        return f"<Distribution from {self.outcomes[0]} to {self.outcomes[-1]}>"

    @cached_property
    def _running_ways(self) -> list[int]:
        return list(accumulate(self.ways.values(), initial=0))


def marked(chance: Chance, roll: Distribution, low: float, high: float) -> Chance:
    """The chance of an outcome from `low` to `high`, as an estimate if the roll's cut may have moved it."""
    return estimated(chance, roll.cut is not None and roll.cut.straddles(Interval(low, high)))


def true_range(roll: Distribution) -> Interval:
    """With whatever its cut may have left out."""
    own = Interval(roll.outcomes[0], roll.outcomes[-1])
    return hull(own, roll.cut) if roll.cut else own


def cut_may_reorder(first: Distribution, second: Distribution) -> bool:
    """Whether which of the two is higher can depend on a case that was cut off."""
    return any(a.cut and a.cut.overlaps(true_range(b)) for a, b in ((first, second), (second, first)))


def from_ways(ways: Mapping[Any, int]) -> Distribution:
    """A distribution from ways that are all above zero."""
    return Distribution(ways, sum(ways.values()))


def with_cut(roll: Distribution, cut: Interval | None) -> Distribution:
    return Distribution(roll._source, roll.total, cut) if cut else roll


def table(roll: Distribution) -> Mapping[Any, int]:
    """The ways in any order, which spares a sort."""
    source = roll._source
    if not isinstance(source, Lattice):
        return source
    if roll._ways is None:
        charge(len(source.polynomial) * (5 + roll.total.bit_length() / 120))
    return roll.ways


def ordered(roll: Distribution) -> Mapping[int, int]:
    """The ways from the lowest outcome up, so that the browser meets the same case first."""
    charge(len(table(roll)))
    return roll.ways


def size(roll: Distribution) -> int:
    """How many counts it holds, which may include gaps."""
    source = roll._source
    return len(source.polynomial if isinstance(source, Lattice) else source)


def megabytes(roll: Distribution) -> float:
    return size(roll) * (roll.total.bit_length() + (64 if is_polynomial(roll) else TABLE_ENTRY_BITS)) / 8e6


def is_polynomial(roll: Distribution) -> bool:
    return isinstance(roll._source, Lattice)


def in_lowest_terms(roll: Distribution) -> Distribution:
    source, bits = roll._source, roll.total.bit_length()
    charge(size(roll) + bits * bits / 20_000)
    divisor = int(source.polynomial.content()) if isinstance(source, Lattice) else gcd(*source.values())
    if divisor == 1:
        return roll
    return Distribution({outcome: n // divisor for outcome, n in table(roll).items()}, roll.total // divisor)


@lru_cache(maxsize=1024)  # A `let` asks for the same few numbers once for each of its cases.
def certain(outcome: Any) -> Distribution:
    return Distribution({outcome: 1}, 1)


def extent(roll: Distribution) -> Extent:
    source = roll._source
    if isinstance(source, Lattice):
        length = len(source.polynomial)
        step = source.step if length > 1 else 0
        return Extent(source.low, source.low + step * (length - 1), step, length)
    low = min(source)
    return Extent(low, max(source), gcd(*[outcome - low for outcome in source]), len(source))


def polynomial(roll: Distribution, low: int, step: int) -> fmpz_poly:
    """The ways as coefficients, from the lowest outcome `low`, for a `step` that divides the roll's own."""
    source = roll._source
    if isinstance(source, Lattice):
        return source.polynomial.inflate(source.step // step) if source.step > step else source.polynomial
    return fmpz_poly([source.get(outcome, 0) for outcome in range(low, max(source) + 1, step)])
