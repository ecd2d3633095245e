"""What each operator does, to plain numbers and to rolls."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from math import lcm, log10
from typing import Any, NamedTuple, TypeAlias, TypeVar

from oddsbook import limits
from oddsbook.budget import ForecastLoop, charge
from oddsbook.counting import combine
from oddsbook.counting.distribution import Distribution, certain, extent, from_ways, is_polynomial, size, table
from oddsbook.counting.pools import added_tuples
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import AnyOf, Condition, Value

Scope = TypeVar("Scope")
Record: TypeAlias = tuple[Any, ...]  # Its fields' values, in the order of their names.

TOO_LONG = 10**limits.DIGITS.most
COMPARISONS: dict[str, Callable[[int, int], int]] = {
    ">=": lambda a, b: 1 if a >= b else 0,
    "<=": lambda a, b: 1 if a <= b else 0,
    ">": lambda a, b: 1 if a > b else 0,
    "<": lambda a, b: 1 if a < b else 0,
    "==": lambda a, b: 1 if a == b else 0,
    "!=": lambda a, b: 1 if a != b else 0,
}


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError
    if abs(base) > 1:
        limits.DIGITS.check(int(exponent * log10(abs(base))))
    return int(base**exponent)


def _by_field(merge: Callable[[int, int], int]) -> Callable[[Record, Record], Record]:
    def merged(first: Record, second: Record) -> Record:
        fields = tuple(map(merge, first, second))
        check_digits(min(fields), max(fields))
        return fields

    return merged


# These take or give names and records.
VALUE_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "is": COMPARISONS["=="],
    "is not": COMPARISONS["!="],
    "record+": _by_field(operator.add),
    "record-": _by_field(operator.sub),
}
OPERATORS: dict[str, Callable[[int, int], int]] = {
    **COMPARISONS,
    "^": _power,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "floor/": operator.floordiv,
    "ceil/": lambda a, b: -(-a // b),
    "mod": operator.mod,
    "and": lambda a, b: 1 if a and b else 0,
    "or": lambda a, b: 1 if a or b else 0,
}
PLAIN_FUNCTIONS: dict[str, Callable[..., int]] = {
    "min": min,
    "max": max,
    "worst": min,
    "best": max,
    "abs": abs,
    "negate": operator.neg,
}


def face_test(condition: Condition, value: Value) -> Callable[[int], int]:
    """Gives 1 for a number that meets the condition, and otherwise 0."""
    comparison, wanted = condition
    if isinstance(wanted, AnyOf):
        return lambda face: int(any(low <= face <= high for low, high in wanted.ranges) == (comparison == "=="))
    holds, number = COMPARISONS[comparison], value(wanted)
    return lambda face: holds(face, number)


def negated(value: Any) -> Any:
    return tuple([-field for field in value]) if isinstance(value, tuple) else -value


def check_digits(low: int, high: int) -> None:
    if low <= -TOO_LONG or high >= TOO_LONG:
        limits.DIGITS.check(len(str(max(-low, high))))


def within_digits(roll: Distribution) -> Distribution:
    low, high = extent(roll)[:2] if is_polynomial(roll) else (min(table(roll)), max(table(roll)))
    check_digits(low, high)
    return roll


def added_records(dice: Sequence[tuple[Distribution, int]]) -> Distribution:
    """The sum of some rolls of records, each made a number of times."""
    ways = added_tuples([(table(roll), n) for roll, n in dice], len(next(iter(table(dice[0][0])))))
    check_digits(min(map(min, ways)), max(map(max, ways)))
    return from_ways(ways)


def _fault(error: ArithmeticError, span: Span) -> Exception:
    return span.error("zero_divisor" if isinstance(error, ZeroDivisionError) else "negative_exponent")


def operate(left: Distribution, sign: str, right: Distribution, span: Span) -> Distribution:
    if sign.startswith("record") and size(left) * size(right) > combine.FEW_PAIRS:
        return added_records([(left, 1), (right if sign == "record+" else combine.apply(right, negated), 1)])
    if sign in VALUE_OPERATORS:
        return combine.pairwise(left, right, VALUE_OPERATORS[sign])
    if sign in COMPARISONS:
        return combine.compare(left, right, COMPARISONS[sign])
    if sign == "-" and size(left) * size(right) <= combine.FEW_PAIRS:
        return combine.pairwise(left, right, operator.sub)
    if sign in ("+", "-"):
        return combine.add(left, right if sign == "+" else combine.apply(right, operator.neg))
    if sign in ("and", "or"):
        left, right = combine.apply(left, bool), combine.apply(right, bool)
    try:
        return combine.pairwise(left, right, OPERATORS[sign])
    except ArithmeticError as error:
        raise _fault(error, span) from None


class Fractions(NamedTuple):
    """A roll that floor or ceil has yet to round: its outcomes are whole numbers over one denominator."""

    numerators: Distribution
    denominator: int = 1

    def over(self, denominator: int) -> Distribution:
        scale = denominator // self.denominator
        return self.numerators if scale == 1 else combine.apply(self.numerators, lambda n: n * scale)


def operate_exactly(left: Fractions, sign: str, right: Fractions, span: Span) -> Fractions:
    if sign in ("+", "-"):
        common = lcm(left.denominator, right.denominator)
        return Fractions(operate(left.over(common), sign, right.over(common), span), common)
    if sign == "exact/":
        if not (common := lcm(*table(right.numerators))):
            raise span.error("zero_divisor")
        scale = common * right.denominator
        right = Fractions(combine.apply(right.numerators, lambda n: scale // n), common)
    return Fractions(operate(left.numerators, "*", right.numerators, span), left.denominator * right.denominator)


def call(function: str, arguments: list[Fractions], span: Span) -> Fractions:
    """Any composed-in function of values. Only those inside floor or ceil have a denominator."""
    first, denominator = arguments[0]
    if function in ("min", "max"):
        common = lcm(*[each.denominator for each in arguments])
        return Fractions(combine.extreme([(each.over(common), 1) for each in arguments], function == "max"), common)
    if function in ("floor", "ceil"):
        return Fractions(operate(first, f"{function}/", certain(denominator), span))
    if function == "mod":
        return Fractions(operate(first, "mod", arguments[1].numerators, span))
    return Fractions(combine.apply(first, abs if function == "abs" else operator.neg), denominator)


def function_of(function: str, rolls: Sequence[Distribution], span: Span) -> Distribution:
    if function == "record_sum":
        return added_records([(roll, 1) for roll in rolls])
    if function == "sum":
        with ForecastLoop(rolls) as each:
            return within_digits(reduce(combine.add, each))
    if function in ("best", "worst"):
        return _by_mean(rolls, operator.gt if function == "best" else operator.lt)
    return call(function, [Fractions(roll) for roll in rolls], span).numerators


def _by_mean(rolls: Sequence[Distribution], beats: Callable[[int, int], bool]) -> Distribution:
    """The first that no other beats. Comparing Fractions would take most of the time of a choice."""
    charge(len(rolls) * (20 + size(rolls[0]) + rolls[0].total.bit_length() / 100))
    chosen = rolls[0]
    best_top, best_bottom = chosen.mean.as_integer_ratio()
    for roll in rolls:
        top, bottom = roll.mean.as_integer_ratio()
        if beats(top * best_bottom, best_top * bottom):
            chosen, best_top, best_bottom = roll, top, bottom
    return chosen


def pair_template(sign: str, span: Span) -> tuple[str, Sequence[object]] | None:
    """What `plain_chain` does to two operands, as the template and values of a Form."""

    def divide_by_zero() -> None:
        raise span.error("zero_divisor")

    if sign in COMPARISONS:
        return f"(1 if {{0}} {sign} {{1}} else 0)", ()
    if sign in ("+", "-", "*"):
        return f"(n if {{2}} < (n := {{0}} {sign} {{1}}) < {{3}} else {{4}}(n, n))", (-TOO_LONG, TOO_LONG, check_digits)
    if sign in ("/", "floor/", "mod"):
        return f"({{0}} {'%' if sign == 'mod' else '//'} ({{1}} or {{2}}()))", (divide_by_zero,)
    if sign in ("and", "or", *VALUE_OPERATORS):
        return "{2}({0}, {1})", (VALUE_OPERATORS.get(sign) or OPERATORS[sign],)
    return None


def plain_chain(operands: Sequence[Callable[[Scope], int]], signs: Sequence[str], span: Span) -> Callable[[Scope], int]:
    """The operators applied to plain numbers, which is most of the work in the body of a let."""
    if signs[0] in VALUE_OPERATORS:
        steps = [(VALUE_OPERATORS[sign], operand) for sign, operand in zip(signs, operands[1:])]
        return lambda scope: reduce(lambda so_far, step: step[0](so_far, step[1](scope)), steps, operands[0](scope))
    first, rest = operands[0], [(OPERATORS[sign], operand) for sign, operand in zip(signs, operands[1:])]
    if signs[0] in COMPARISONS:
        ((holds, second),) = rest
        return lambda scope: holds(first(scope), second(scope))
    if len(rest) == 1 and signs[0] in ("+", "-", "*"):
        ((join, second),) = rest

        def pair(scope: Scope) -> int:
            result: int = join(first(scope), second(scope))
            if not -TOO_LONG < result < TOO_LONG:
                check_digits(result, result)
            return result

        return pair

    def run(scope: Scope) -> int:
        result: int = first(scope)
        try:
            for apply, operand in rest:
                result = apply(result, operand(scope))
                if not -TOO_LONG < result < TOO_LONG:
                    check_digits(result, result)
        except ArithmeticError as error:
            raise _fault(error, span) from None
        return result

    return run
