"""Rounding, which is the only place where an exact value loses anything."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsbook.display import numbers
from oddsbook.ratio import Ratio

FRACTIONS = st.builds(Fraction, st.integers(-(10**30), 10**30), st.integers(1, 10**30))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1/3", "33.33%"),
        ("2/3", "66.67%"),
        ("1/32", "3.13%"),
        ("0.00005", "0.01%"),
        ("0.0000499", "<0.01%"),
        ("0.9999499", "99.99%"),
        ("0.99995", ">99.99%"),
        ("1e-5000", "<0.01%"),
    ],
)
def test_percent(chance, shown):
    assert numbers.percent(Fraction(chance)) == shown


@pytest.mark.parametrize(
    ("value", "shown"), [("1.005", "1.01"), ("-1.005", "−1.01"), ("-0.004", "0.00"), ("9.995", "10.00"), ("7", "7.00")]
)
def test_halves_round_away_from_zero(value, shown):
    assert numbers.decimal(Fraction(value)) == numbers.decimal(Decimal(value)) == shown


@given(FRACTIONS, st.integers(1, 6))
def test_decimal_is_the_nearest(value, places):
    shown = Fraction(numbers.decimal(value, places).replace("−", "-"))
    assert abs(shown - value) <= Fraction(1, 2 * 10**places)


@given(FRACTIONS, st.integers(-40, 40))
def test_significant_agrees_with_the_decimal_module(value, power):
    value *= Fraction(10) ** power
    expected = Context(prec=12, rounding=ROUND_HALF_UP).divide(value.numerator, value.denominator)
    if abs(expected) == 1 and abs(value) < 1:
        expected *= Decimal("0.999999999999")
    assert Decimal(numbers.significant(value)) == expected


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("0", "0"),
        ("1", "1"),
        ("1200", "1200"),
        ("-1/8", "-0.125"),
        ("2/3", "0.666666666667"),
        ("0.99999999999999", "0.999999999999"),
        ("1.5e-5000", "1.5e-5000"),
    ],
)
def test_significant(value, shown):
    assert numbers.significant(Fraction(value)) == shown


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("1/2", "1 in 2"), ("2/5", "1 in 2.5"), ("2/2469", "1 in 1,235"), ("1/996000000000000000", "1 in 1.0 × 10¹⁸")],
)
def test_one_in(chance, shown):
    assert numbers.one_in(Fraction(chance)) == shown


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("5/8", "62.50% (5/8)"),
        ("1/216", "0.46% (1 in 216)"),
        ("5/108", "4.63% (1 in 22; 5/108)"),
        ("46655/46656", ">99.99% (all but 1 in 46,656; 46655/46656)"),
    ],
)
def test_described(chance, shown):
    assert numbers.described(Fraction(chance)) == shown


def test_exact_forms_are_in_lowest_terms_and_of_any_length():
    assert [numbers.fraction(Ratio(n, 6)) for n in (0, -4, 12)] == ["0", "-2/3", "2"]
    assert numbers.digits(10**5000) == "1" + "0" * 5000
    assert numbers.fraction(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


def test_signs():
    assert [numbers.signed(text) for text in ("1.50", "0.00", numbers.whole(-2))] == ["+1.50", "0.00", "−2"]
