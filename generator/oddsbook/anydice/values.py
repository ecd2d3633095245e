"""AnyDice's three kinds of value: a number, a sequence and dice."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import TypeAlias

from oddsbook import limits
from oddsbook.anydice.errors import message
from oddsbook.budget import charge
from oddsbook.counting import combine
from oddsbook.counting.distribution import Distribution, certain, extent, from_ways, in_lowest_terms, megabytes, table

LARGEST: int = 10**limits.DIGITS.most - 1
SHORT = 50  # Work on a sequence no longer than this is covered by the charge for its statement.
WORTH_REDUCING = 20_000  # In bits. For longer counts, looking for a common factor costs more than it saves.


class Dice:
    """Some like dice, rolled afresh at each use. They compare by identity, which makes them quick keys."""

    def __init__(self, die: Distribution, count: int = 1) -> None:
        self.die, self.count = die, count
        if (digits := die.total.bit_length() * count * limits.DIGITS_PER_BIT) > limits.FRACTION.most:
            raise limits.TooLarge(limits.FRACTION, digits, "keeping its odds exact", message("fewer_rounds"))

    @cached_property
    def summed(self) -> Distribution:
        return combine.repeat(self.die, self.count)

    @cached_property
    def largest(self) -> int:
        """No total is further from zero."""
        low, high, _, _ = extent(self.die)
        return max(-low, high) * self.count


Numbers: TypeAlias = tuple[int, ...]
Value: TypeAlias = int | Numbers | Dice

EMPTY = Dice(Distribution({}, 0), 0)  # The die with no faces, which a call with no result gives.


def checked(number: int) -> int:
    if abs(number) > LARGEST:
        raise limits.TooLarge(limits.DIGITS, len(str(abs(number))), "a result")
    return number


def summed(value: Value) -> int | Dice:
    """A sequence counts as its sum wherever a number is wanted."""
    if isinstance(value, tuple):
        if len(value) > SHORT:
            charge(len(value) / 8)
        return checked(sum(value))
    return value


def as_dice(value: Value) -> Dice:
    value = summed(value)
    return value if isinstance(value, Dice) else Dice(certain(value))


def die_of(faces: Numbers) -> Dice:
    charge(30 + 3 * len(faces))
    return Dice(from_ways(combine.lowest_terms(Counter(faces)))) if faces else EMPTY


def mixture(results: Mapping[Value, int]) -> Dice:
    """A choice between results by their weights. The empty die drops out, and the rest share its chance."""
    numbers: dict[int, int] = {}
    branches: list[tuple[int, Mapping[int, int], int]] = []
    for result, weight in results.items():
        value = summed(result)
        if isinstance(value, int):
            numbers[value] = numbers.get(value, 0) + weight
        elif value is not EMPTY:
            branches.append((weight, table(value.summed), value.summed.total))
    if numbers:
        branches.append((1, numbers, 1))
    if not branches:
        return EMPTY
    mixed = from_ways(combine.over_one_total(branches)[0])
    return Dice(in_lowest_terms(mixed) if mixed.total.bit_length() < WORTH_REDUCING else mixed)


def charge_for_key(key: tuple[object, ...]) -> int:
    """Looking it up goes through every sequence in it. Gives their size in bytes."""
    numbers = 0
    for part in key:
        if type(part) is tuple:
            numbers += len(part)
    if numbers > SHORT:
        charge(numbers / 8)
    return 8 * numbers


def bytes_in(value: Value) -> float:
    """Roughly. Dice may come to hold their sum too."""
    if isinstance(value, Dice):
        return 1e6 * megabytes(value.die) * value.count
    return 8 * len(value) if isinstance(value, tuple) else 0


def kind_in_words(value: Value) -> str:
    return message("a_die" if isinstance(value, Dice) else "a_sequence" if isinstance(value, tuple) else "a_number")


def in_a_name(value: Value) -> str:
    """What [X] becomes in an output's name."""
    if not isinstance(value, Dice):
        return "{?}" if isinstance(value, tuple) else str(value)
    if value is EMPTY:
        return "d{}"
    ways = table(value.die)
    charge(len(ways))
    low, high = min(ways), max(ways)
    is_fair = high - low + 1 == len(ways) and len(set(ways.values())) == 1
    faces = "{?}" if not is_fair else str(high) if low == 1 else f"{{{low}..{high}}}"
    return f"{value.count if value.count > 1 else ''}d{faces}"
