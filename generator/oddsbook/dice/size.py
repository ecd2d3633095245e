"""Upper bounds on a roll's size, by interval arithmetic, known before any of it is computed."""

from collections.abc import Iterator, Sequence
from math import gcd, log2
from typing import NamedTuple

from oddsbook.dice.combine import COUNTLESS, multisets
from oddsbook.dice.syntax import COMPARISONS, Clamp, Condition, Die, Explode, Reroll


class Size(NamedTuple):
    low: int
    high: int
    step: int  # Every outcome is `low` plus a multiple of this; 0 for a constant.
    outcomes: int
    bits: float  # Of the total number of ways.

    @property
    def span(self) -> int:
        """The length of its polynomial."""
        return (self.high - self.low) // (self.step or 1) + 1

    @property
    def bytes(self) -> float:
        return self.outcomes * (self.bits / 8 + 8)


def bounded(low: int, high: int, step: int, outcomes: int, bits: float) -> Size:
    return Size(low, high, step, min(outcomes, (high - low) // (step or 1) + 1, COUNTLESS), bits)


def constant(value: int) -> Size:
    return Size(value, value, 0, 1, 0)


def negated(size: Size) -> Size:
    return size._replace(low=-size.high, high=-size.low)


def either(sizes: Sequence[Size], bits: float) -> Size:
    """The size of a roll whose outcome is always one of theirs."""
    low = min(size.low for size in sizes)
    step = gcd(*(size.step for size in sizes), *(size.low - low for size in sizes))
    return bounded(low, max(size.high for size in sizes), step, sum(size.outcomes for size in sizes), bits)


def extreme(sizes: Sequence[Size], highest: bool) -> Size:
    pick, one = max if highest else min, either(sizes, sum(size.bits for size in sizes))
    return bounded(
        pick(size.low for size in sizes), pick(size.high for size in sizes), one.step, one.outcomes, one.bits
    )


def summed(die: Size, count: int) -> Size:
    return bounded(die.low * count, die.high * count, die.step, multisets(count, die.outcomes), die.bits * count)


def operated(a: Size, sign: str, b: Size) -> Size:
    pairs, bits = a.outcomes * b.outcomes, a.bits + b.bits
    if sign in "+-":
        b = b if sign == "+" else negated(b)
        return bounded(a.low + b.low, a.high + b.high, gcd(a.step, b.step), pairs, bits)
    if sign == "*":
        corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        step = gcd(a.step * b.low, b.step * a.low, a.step * b.step)
        return bounded(min(corners), max(corners), step, pairs, bits)
    if sign.endswith("/"):
        divisors = [y for y in (b.low, b.high, -1, 1) if y and b.low <= y <= b.high] or [1]
        corners = [x // y if sign == "/" else -(-x // y) for x in (a.low, a.high) for y in divisors]
        return bounded(min(corners), max(corners), 1, pairs, bits)
    if sign in COMPARISONS and a.low == a.high and b.low == b.high:
        return constant(int(COMPARISONS[sign](a.low, b.low)))._replace(bits=bits)
    return bounded(0, 1, 1, pairs, bits)


def bare_die(die: Die) -> Size:
    faces = die.faces
    if isinstance(faces, range):
        return Size(1, len(faces), 1, len(faces), log2(len(faces)))
    return Size(faces[0], faces[-1], gcd(*(face - faces[0] for face in faces)), len(set(faces)), log2(len(faces)))


def modified(size: Size, modifier: Reroll | Explode | Clamp, depth: int) -> Size:
    if isinstance(modifier, Reroll):
        return size if modifier.until_clear else size._replace(bits=size.bits * 2)
    if isinstance(modifier, Clamp):
        limit = max if modifier.kind == "min" else min
        low, high = limit(size.low, modifier.bound), limit(size.high, modifier.bound)
        return bounded(low, high, gcd(size.step, modifier.bound - size.low), size.outcomes, size.bits)
    return exploded(size, modifier, matching(size, modifier.condition), depth)


def exploded(roll: Size, explosion: Explode, going_on: int, depth: int) -> Size:
    """The total of a chain of rolls, in which all but the last show one of `going_on` faces."""
    extra, penalty = explosion.times(depth), explosion.style == "!p"
    return bounded(
        roll.low + min(0, roll.low - penalty) * extra,
        roll.high + max(0, roll.high) * extra,
        gcd(roll.step, roll.low, penalty),
        roll.outcomes * multisets(extra, going_on + 1),
        roll.bits * (extra + 1),
    )


class Rolls(NamedTuple):
    """The rolls that one die puts on the table."""

    one: Size
    total: Size
    most: int
    going_on: int  # At most how many faces a roll can show and be followed by another.


def stages(die: Die, depth: int) -> Iterator[Rolls]:
    """The bare die, and then the die after each modifier."""
    size, explosion, going_on = bare_die(die), None, 0
    yield Rolls(size, size, 1, 0)
    for modifier in die.modifiers:
        if isinstance(modifier, Explode):
            going_on = matching(size, modifier.condition)
        if isinstance(modifier, Explode) and die.adds_dice:
            explosion = modifier  # Later modifiers change each roll, not the total.
        elif explosion and isinstance(modifier, Reroll):
            size, going_on = size._replace(bits=size.bits * 2), size.outcomes
        else:
            size = modified(size, modifier, depth)
        if explosion:
            yield Rolls(size, exploded(size, explosion, going_on, depth), explosion.times(depth) + 1, going_on)
        else:
            yield Rolls(size, size, 1, going_on)


def matching(size: Size, condition: Condition | None) -> int:
    """At most how many faces explode."""
    if condition is None or condition.comparison == "==":
        return 1
    reach = size.high - condition.number if condition.comparison == ">=" else condition.number - size.low
    return max(1, min(size.outcomes, reach // (size.step or 1) + 1))
