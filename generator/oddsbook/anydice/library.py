"""AnyDice's built-in functions. Each takes the settings, and then its arguments."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from oddsbook.anydice.operators import compared
from oddsbook.anydice.ranks import total_of_ranks
from oddsbook.anydice.settings import Settings
from oddsbook.anydice.values import EMPTY, SHORT, Dice, Numbers, Value, as_dice, checked, summed
from oddsbook.budget import ForecastLoop, charge, check_size, product_steps
from oddsbook.counting import combine
from oddsbook.counting.distribution import Distribution, extent, table
from oddsbook.counting.pools import kept_total


class BuiltIn(NamedTuple):
    kinds: str  # As for a function of the program's own. With ?, it counts dice whole, and does not list their rolls.
    run: Callable[..., Value]


def absolute(_: Settings, value: Value) -> Value:
    value = summed(value)
    return abs(value) if isinstance(value, int) else value if value is EMPTY else Dice(combine.apply(value.summed, abs))


def count(_: Settings, wanted: Numbers, among: Value) -> Value:
    if isinstance(among, int):
        among = (among,)
    if isinstance(among, tuple):
        if len(wanted) > SHORT or len(among) > SHORT:
            charge(len(wanted) * (1 + len(among) / 4))
        return sum(map(among.count, wanted))
    if among is EMPTY:
        return EMPTY
    charge(len(wanted))
    return Dice(combine.repeat(combine.apply(among.die, Counter(wanted).__getitem__), among.count))


def contains(settings: Settings, among: Value, wanted: int) -> Value:
    return compared(">", count(settings, (wanted,), among), 0)


def explode(settings: Settings, dice: Dice) -> Value:
    """The highest total is rolled again and added, as many times as the depth allows."""
    if dice is EMPTY:
        return EMPTY
    ways, total, depth = table(dice.summed), dice.summed.total, settings.explode_depth
    top, bits = max(ways), total.bit_length() * (depth + 1)
    checked(dice.largest * (depth + 1))
    check_size(len(ways) * (depth + 1), bits)
    exploded: dict[int, int] = {}
    with ForecastLoop(range(depth + 1)) as each:
        for before in each:
            charge(len(ways) * product_steps(bits, 64) + product_steps(bits, bits))
            weight = ways[top] ** before * total ** (depth - before)
            for face, n in ways.items():
                if face != top or before == depth:
                    exploded[face + before * top] = exploded.get(face + before * top, 0) + n * weight
    return Dice(Distribution(exploded, total ** (depth + 1)))


def highest(_: Settings, number: int, dice: Dice) -> Value:
    return total_of_ranks(dice, range(min(number, dice.count)))


def lowest(_: Settings, number: int, dice: Dice) -> Value:
    return total_of_ranks(dice, range(max(dice.count - number, 0), dice.count))


def middle(settings: Settings, number: int, dice: Dice) -> Value:
    """Where the dice left out cannot be split evenly, the odd one is the last."""
    number = min(number, dice.count)
    skipped = (dice.count - number + (not settings.highest_first)) // 2
    return total_of_ranks(dice, range(skipped, skipped + number))


def of_two(is_highest: bool) -> BuiltIn:
    pick = max if is_highest else min

    def run(_: Settings, first: Value, second: Value) -> Value:
        if not isinstance(first, Dice) and not isinstance(second, Dice):
            return pick(first, second) if type(first) is type(second) is int else run(_, summed(first), summed(second))
        if first is EMPTY or second is EMPTY:
            return EMPTY
        return Dice(combine.extreme([(as_dice(first).summed, 1), (as_dice(second).summed, 1)], is_highest))

    return BuiltIn("??", run)


def of_pools(is_highest: bool, pools: int) -> BuiltIn:
    """The highest or lowest few of several sequences or pools, taken together."""

    def run(_: Settings, number: int, *values: Value) -> Value:
        numbers = [n for value in values if not isinstance(value, Dice) for n in as_sequence(value)]
        rolled = [value for value in values if isinstance(value, Dice)]
        charge(3 * len(numbers))
        numbers = sorted(numbers, reverse=is_highest)[: max(number, 0)]
        if not rolled:
            return checked(sum(numbers))
        if EMPTY in rolled:
            return EMPTY
        dice = [*rolled, *map(as_dice, numbers)]
        checked(sum(each.largest for each in dice))
        size = sum(each.count for each in dice)
        kept = min(max(number, 0), size)
        ranks = range(kept) if is_highest else range(size - kept, size)
        return Dice(kept_total([(each.die, each.count) for each in dice], ranks)) if kept else as_dice(0)

    return BuiltIn("n" + "?" * pools, run)


def as_sequence(value: int | Numbers) -> Numbers:
    return value if isinstance(value, tuple) else (value,)


def maximum(_: Settings, dice: Dice) -> Value:
    return 0 if dice is EMPTY else extent(dice.die).high * dice.count


def reverse(_: Settings, numbers: Numbers) -> Value:
    charge(len(numbers) / 8)
    return numbers[::-1]


def sort(settings: Settings, numbers: Numbers) -> Value:
    if len(numbers) > SHORT:
        charge(len(numbers))
    return tuple(sorted(numbers, reverse=settings.highest_first))


LIBRARY = {
    "absolute ?": BuiltIn("?", absolute),
    "? contains ?": BuiltIn("?n", contains),
    "count ? in ?": BuiltIn("s?", count),
    "explode ?": BuiltIn("d", explode),
    "highest ? of ?": BuiltIn("nd", highest),
    "lowest ? of ?": BuiltIn("nd", lowest),
    "middle ? of ?": BuiltIn("nd", middle),
    "highest of ? and ?": of_two(True),
    "lowest of ? and ?": of_two(False),
    "highest ? of ? and ?": of_pools(True, 2),
    "lowest ? of ? and ?": of_pools(False, 2),
    "highest ? of ? and ? and ?": of_pools(True, 3),
    "lowest ? of ? and ? and ?": of_pools(False, 3),
    "maximum of ?": BuiltIn("d", maximum),
    "reverse ?": BuiltIn("s", reverse),
    "sort ?": BuiltIn("s", sort),
}
