"""Rounds exact values for people, half away from zero, in whole-number arithmetic."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from flint import fmpq, fmpz

from oddsbook.ratio import NEARLY_ALL, TINY, Estimate, Exact, Ratio, rounded
from oddsbook.ratio import percent as percent

SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SHORT_FRACTION = 10**9
LONG_QUOTIENT = 500  # In bits. Past this, FLINT's division repays handing the numbers over.


def digits(number: int) -> str:
    """Python's own `str` refuses a number of more than 4,300 digits."""
    return str(number) if number.bit_length() < 256 else str(fmpz(number))


def fraction(value: Exact) -> str:
    """ "n/d" or "n", in lowest terms."""
    return str(fmpq(value.numerator, value.denominator))


def short_fraction(value: Fraction) -> str:
    """The fraction if it is short enough to read, and otherwise nothing."""
    if isinstance(value, Estimate) and percent(value) in (TINY, NEARLY_ALL):
        return ""
    return fraction(value) if 1 < value.denominator < SHORT_FRACTION else ""


def whole(number: int) -> str:
    return str(number).replace("-", "−")


def decimal(value: Exact | Decimal, places: int = 2) -> str:
    if isinstance(value, Decimal):
        value = Fraction(value)
    units = rounded(abs(value.numerator) * 10**places, value.denominator)
    integer, rest = divmod(units, 10**places)
    return f"{'−' if value.numerator < 0 and units else ''}{integer}.{rest:0{places}}"


def signed(text: str) -> str:
    return text if text.startswith("−") or not text.strip("0.") else f"+{text}"


def one_in(chance: Exact) -> str:
    """ "1 in 216", for a chance above zero."""
    ways, total = chance.numerator, chance.denominator
    if total < 10 * ways:
        return f"1 in {decimal(Ratio(total, ways), 1).removesuffix('.0')}"
    if total.bit_length() - ways.bit_length() > LONG_QUOTIENT:
        return f"1 in {large(int(fmpz(total + (ways >> 1)) // fmpz(ways)))}"
    return f"1 in {large(rounded(total, ways))}"


def large(number: int) -> str:
    if number < 10**15:
        return f"{number:,}"
    mantissa, exponent = _leading_digits(number, 1, 2)
    return f"{mantissa // 10}.{mantissa % 10} × 10{str(exponent).translate(SUPERSCRIPT)}"


def rarity(chance: Exact, shown: str) -> str:
    """What a percentage at either end of the scale hides, and otherwise nothing."""
    if isinstance(chance, Estimate):
        return ""
    if shown == NEARLY_ALL:
        return f"all but {one_in(Ratio(chance.denominator - chance.numerator, chance.denominator))}"
    return one_in(chance) if shown == TINY else ""


def described(chance: Fraction) -> str:
    """A percentage with whatever helps it: "0.46% (1 in 216)", "62.50% (5/8)"."""
    shown = percent(chance)
    if isinstance(chance, Estimate) and shown in (TINY, NEARLY_ALL):
        return shown
    rare = rarity(chance, shown) or (one_in(chance) if 0 < chance < Fraction(1, 10) else "")
    extras = [extra for extra in (rare, "" if rare and chance.numerator == 1 else short_fraction(chance)) if extra]
    return f"{shown} ({'; '.join(extras)})" if extras else shown


def significant(value: Exact, figures: int = 12) -> str:
    """A decimal for a spreadsheet. It is 0 or 1 only when the value is exactly that."""
    ways, total = abs(value.numerator), value.denominator
    sign = "-" if value.numerator < 0 else ""
    if ways == 0:
        return "0"
    mantissa, exponent = _leading_digits(ways, total, figures)
    if exponent == 0 and ways < total:
        return f"{sign}0.{'9' * figures}"
    text = str(mantissa).rstrip("0")
    if exponent < -6 or exponent >= figures:
        return f"{sign}{text[0]}{'.' * (len(text) > 1)}{text[1:]}e{exponent}"
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{text}"
    integer, rest = text[: exponent + 1].ljust(exponent + 1, "0"), text[exponent + 1 :]
    return f"{sign}{integer}.{rest}" if rest else f"{sign}{integer}"


def _leading_digits(ways: int, total: int, figures: int) -> tuple[int, int]:
    """The first digits of a positive ratio, rounded, and the power of ten of the very first."""
    # The bit lengths give a power of ten that is right or a little low, so one long division is enough.
    shift = figures - (ways.bit_length() - total.bit_length() - 2) * 301_029_995_664 // 10**12
    leading = ways * _ten_to(shift) // total if shift >= 0 else ways // (total * _ten_to(-shift))
    length = len(str(leading))
    mantissa, exponent = rounded(leading, _ten_to(length - figures)), length - 1 - shift
    return (mantissa, exponent) if mantissa < _ten_to(figures) else (mantissa // 10, exponent + 1)


@lru_cache(maxsize=1024)
def _ten_to(power: int) -> int:
    return int(10**power)
