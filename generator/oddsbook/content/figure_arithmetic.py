"""Sums, differences, products and ratios of figures, such as {{ mean("d8+1") - mean("d6") }}. They are exact."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from oddsbook import limits
from oddsbook.errors import OddsbookError, quoted
from oddsbook.ratio import Estimate, estimated

SIGNS: dict[type[ast.operator], str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


class Quantity(Protocol):
    @property
    def is_chance(self) -> bool:
        """Whether it is shown as a percentage."""

    def value(self) -> Fraction: ...


@dataclass(frozen=True)
class Constant:
    number: Fraction
    is_chance = False

    def value(self) -> Fraction:
        return self.number


@dataclass(frozen=True)
class Arithmetic:
    left: Quantity
    sign: str
    right: Quantity
    source: str

    @property
    def is_chance(self) -> bool:
        """Chances that are added, multiplied together or scaled down stay a percentage. Their ratio is a number."""
        left, right = self.left, self.right
        if self.sign == "/":
            return left.is_chance and isinstance(right, Constant)
        could_be = [each.is_chance or (isinstance(each, Constant) and abs(each.number) <= 1) for each in (left, right)]
        return (left.is_chance or right.is_chance) and all(could_be)

    def value(self) -> Fraction:
        left, right = self.left.value(), self.right.value()
        if self.sign == "/" and not right:
            raise OddsbookError(f"the figure {quoted(self.source)} divides by zero. Change what it divides by.")
        result = OPERATIONS[self.sign](left, right)
        return estimated(result, isinstance(left, Estimate) or isinstance(right, Estimate))


def combined(left: Quantity, sign: str, right: Quantity, source: str) -> Quantity:
    result = Arithmetic(left, sign, right, source)
    return Constant(result.value()) if isinstance(left, Constant) and isinstance(right, Constant) else result


def constant(written: str) -> Constant:
    """From its digits, because 0.1 as a float is not a tenth."""
    if not written.replace(".", "").isdecimal():
        raise OddsbookError(f"{quoted(written, 40)} is not a plain number. Write one such as 2 or 0.5.")
    limits.DIGITS.check(len(written), quoted(written, 40))
    return Constant(Fraction(written))
