"""An exact value that has not been reduced, for tables too large to pay for a gcd in every cell."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias, TypeVar

TINY, NEARLY_ALL = "<0.01%", ">99.99%"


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


def estimated(chance: Chance, is_cut: bool = True) -> Chance:
    if not is_cut:
        return chance
    return _EstimatedRatio(*chance) if isinstance(chance, Ratio) else _EstimatedFraction(chance)


def difference(first: Exact, second: Exact) -> Ratio:
    if first.denominator == second.denominator:
        return Ratio(first.numerator - second.numerator, first.denominator)
    return Ratio(
        first.numerator * second.denominator - second.numerator * first.denominator,
        first.denominator * second.denominator,
    )


def percent(chance: Exact) -> str:
    """Two decimals. 0% and 100% appear only when exactly true."""
    ways, total = chance.numerator, chance.denominator
    if (ways == 0 or ways == total) and not isinstance(chance, Estimate):
        return "100%" if ways else "0%"
    hundredths = rounded(ways * 10_000, total)
    if 0 < hundredths < 10_000:
        return f"{hundredths // 100}.{hundredths % 100:02}%"
    return NEARLY_ALL if hundredths else TINY


def rounded(numerator: int, denominator: int) -> int:
    """To the nearest whole number, with a half going up."""
    return (numerator + (denominator >> 1)) // denominator
