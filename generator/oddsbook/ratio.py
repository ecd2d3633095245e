"""An exact value that has not been reduced, for tables too large to pay for a gcd in every cell."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias, TypeVar


class Ratio(NamedTuple):
    numerator: int
    denominator: int  # Above zero.


Exact: TypeAlias = Ratio | Fraction | int
Chance = TypeVar("Chance", Ratio, Fraction)


class Estimate:
    """Marks a chance that the cutting off of an endless roll may have moved, so that its 0 does not mean "never"."""


class _EstimatedRatio(Ratio, Estimate):
    pass


class _EstimatedFraction(Fraction, Estimate):
    pass


def estimated(chance: Chance) -> Chance:
    return _EstimatedRatio(*chance) if isinstance(chance, Ratio) else _EstimatedFraction(chance)


def difference(first: Exact, second: Exact) -> Ratio:
    if first.denominator == second.denominator:
        return Ratio(first.numerator - second.numerator, first.denominator)
    return Ratio(
        first.numerator * second.denominator - second.numerator * first.denominator,
        first.denominator * second.denominator,
    )
