"""What each sign does to numbers, sequences and dice."""

import operator
from collections.abc import Callable
from itertools import repeat
from math import log10
from typing import Any

from oddsbook import limits
from oddsbook.anydice.errors import refusal
from oddsbook.anydice.ranks import total_of_ranks
from oddsbook.anydice.values import (
    EMPTY,
    LARGEST,
    SHORT,
    Dice,
    Numbers,
    Value,
    as_dice,
    checked,
    die_of,
    mixture,
    summed,
)
from oddsbook.budget import ForecastLoop, charge
from oddsbook.counting import combine
from oddsbook.counting.distribution import (
    Distribution,
    Lattice,
    certain,
    extent,
    is_polynomial,
    polynomial,
    size,
    table,
)


def quotient(a: int, b: int) -> int:
    """Towards zero. Dividing by zero gives zero."""
    return 0 if not b else a // b if (a < 0) == (b < 0) else -(-a // b)


def power(base: int, exponent: int) -> int:
    if abs(base) > 1:
        limits.DIGITS.check(int(exponent * log10(abs(base))), "a result")
        return checked(base**exponent) if exponent >= 0 else 0
    if base == 0 and exponent < 0:
        raise refusal("zero_to_negative")
    return int(base ** abs(exponent))


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "^": power,
    "&": lambda a, b: 1 if a and b else 0,
    "|": lambda a, b: 1 if a or b else 0,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


def binary(sign: str, left: Value, right: Value, highest_first: bool) -> Value:
    if sign == "d":
        return rolled(summed(left), right)
    if sign == "@":
        return at_positions(left, right, highest_first)
    return compared(sign, left, right) if sign in COMPARISONS else calculated(sign, summed(left), summed(right))


def unary(sign: str, value: Value) -> Value:
    if sign == "#":
        return value.count if isinstance(value, Dice) else len(value if isinstance(value, tuple) else str(abs(value)))
    if sign == "+" or value is EMPTY:
        return value
    value = summed(value)
    change: Callable[[int], int] = operator.neg if sign == "-" else lambda number: int(not number)
    return Dice(combine.apply(value.summed, change)) if isinstance(value, Dice) else change(value)


def calculated(sign: str, left: int | Dice, right: int | Dice) -> Value:
    if isinstance(left, int) and isinstance(right, int):
        return checked(ARITHMETIC[sign](left, right))
    if left is EMPTY or right is EMPTY:
        if sign not in "+-|" or left is right:
            return EMPTY
        left, right = (0 if left is EMPTY else left), (0 if right is EMPTY else right)
    if isinstance(left, int) and sign in "+*":
        left, right = right, left
    if isinstance(left, Dice) and isinstance(right, int) and (sign in "+-" or (sign == "*" and right > 0)):
        return _stretched(left, right, 0) if sign == "*" else _stretched(left, 1, ARITHMETIC[sign](0, right))
    first, second = as_dice(left), as_dice(right)
    if sign == "-":
        sign, second = "+", as_dice(unary("-", right))
    if sign == "+":
        return _within_digits(combine.add(first.summed, second.summed), first.largest + second.largest)
    roll = combine.pairwise(first.summed, second.summed, ARITHMETIC[sign])
    return _within_digits(roll, first.largest * second.largest)


def _stretched(dice: Dice, factor: int, shift: int) -> Dice:
    """A sum that is held as a polynomial stays one."""
    roll = dice.summed
    if is_polynomial(roll):
        low, _, step, _ = extent(roll)
        roll = Distribution(
            Lattice(low * factor + shift, (step or 1) * factor, polynomial(roll, low, step or 1)), roll.total
        )
    else:
        charge(2 * size(roll))
        roll = Distribution({total * factor + shift: n for total, n in table(roll).items()}, roll.total)
    return _within_digits(roll, dice.largest * factor + abs(shift))


def _within_digits(roll: Distribution, bound: int) -> Dice:
    dice = Dice(roll)
    if bound > LARGEST:
        checked(dice.largest)
    return dice


def compared(sign: str, left: Value, right: Value) -> Value:
    holds = COMPARISONS[sign]
    if isinstance(left, Dice) or isinstance(right, Dice):
        if left is EMPTY or right is EMPTY:
            return EMPTY
        return Dice(combine.compare(as_dice(left).summed, as_dice(right).summed, holds))
    if isinstance(left, tuple):
        charge(len(left) / 2)
        return int(holds(left, right)) if isinstance(right, tuple) else sum(map(holds, left, repeat(right)))
    if isinstance(right, tuple):
        charge(len(right) / 2)
        return sum(map(holds, repeat(left), right))
    return int(holds(left, right))


def rolled(count: int | Dice, faces: Value) -> Dice:
    die = _one_die(faces)
    if die is EMPTY or count is EMPTY:
        return EMPTY
    if isinstance(count, int):
        return _pool(count, die.summed)
    totals: dict[Value, int] = {}
    with ForecastLoop(list(table(count.summed).items())) as each:
        for number, ways in each:
            totals[Dice(_pool(number, die.summed).summed)] = ways
    return mixture(totals)


def _one_die(faces: Value) -> Dice:
    if not isinstance(faces, int):
        return faces if isinstance(faces, Dice) else die_of(faces)
    limits.SIDES.check(abs(faces), "a die")
    return die_of(tuple(range(1, faces + 1) if faces > 0 else range(faces, 0)) or (0,))


def _pool(count: int, die: Distribution) -> Dice:
    limits.DICE.check(abs(count), "a roll")
    if not count:
        return Dice(certain(0))
    dice = Dice(die if count > 0 else combine.apply(die, operator.neg), abs(count))
    checked(dice.largest)
    return dice


def at_positions(positions: Value, value: Value, highest_first: bool) -> Value:
    if isinstance(positions, Dice):
        raise refusal("position_is_die")
    places = positions if isinstance(positions, tuple) else (positions,)
    if len(places) > SHORT:
        charge(2 * len(places))
    if isinstance(value, Dice):
        return total_of_ranks(value, [place - 1 if highest_first else value.count - place for place in places])
    numbers = value if isinstance(value, tuple) else _digits(value)[:: 1 if highest_first else -1]
    return checked(sum([numbers[place - 1] for place in places if 0 < place <= len(numbers)]))


def _digits(number: int) -> Numbers:
    return tuple([int(digit) if number > 0 else -int(digit) for digit in str(abs(number))])
