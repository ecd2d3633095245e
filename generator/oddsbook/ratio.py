"""An exact value that has not been reduced, for tables too large to pay for a gcd in every cell."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias


class Ratio(NamedTuple):
    numerator: int
    denominator: int  # Above zero.


Exact: TypeAlias = Ratio | Fraction | int


def difference(first: Exact, second: Exact) -> Ratio:
    if first.denominator == second.denominator:
        return Ratio(first.numerator - second.numerator, first.denominator)
    return Ratio(
        first.numerator * second.denominator - second.numerator * first.denominator,
        first.denominator * second.denominator,
    )
