"""What a designer expects of a table's figures, as in expect = "30%..80%"."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from oddsbook.content.fields import text
from oddsbook.errors import OddsbookError, lookup, quoted

END = r"(?:([-+]?[0-9]{1,18}(?:[.,][0-9]{1,18})?) ?(%?))?"
TARGET = re.compile(rf"{END} ?(?:\.\.\.?|…|to|(?<=[0-9% ])-(?= ?[0-9])) ?{END}")


class Target(NamedTuple):
    """Both ends are within it."""

    low: Fraction | None
    high: Fraction | None
    is_chance: bool
    words: str

    def side(self, value: Fraction) -> str:
        """Where the value lies, if that is outside."""
        if self.low is not None and value < self.low:
            return "below"
        return "above" if self.high is not None and value > self.high else ""


class Figure(NamedTuple):
    """One of the things that a table shows for each case."""

    roll: str
    label: str  # Of its band or statistic.
    statistic: str


Targets: TypeAlias = Mapping[tuple[int, int], Target]  # By the place of the roll, and of the measure.


def target(value: object) -> Target:
    found = TARGET.fullmatch(re.sub("[−–—]", "-", text(value).lower()))
    if not found or not (found[1] or found[3]):
        raise OddsbookError(
            f'{quoted(text(value))} is not a target. Write a range such as "30%..80%", "50%.." or, for means, "2..3.5".'
        )
    is_chance = bool(found[2] or found[4])
    ends = [end and end.replace(",", ".") for end in (found[1], found[3])]
    low, high = (Fraction(end) / (100 if is_chance else 1) if end else None for end in ends)
    first, last = (end and end.replace("-", "−") + "%" * is_chance for end in ends)
    if low is not None and high is not None and low > high:
        raise OddsbookError(f'the target {quoted(text(value))} runs backwards. Write "{last}..{first}".')
    if is_chance and not all(0 <= end <= 1 for end in (low, high) if end is not None):
        raise OddsbookError(f"the target {quoted(text(value))} is no chance. Keep it from 0% to 100%.")
    words = f"{first} to {last}" if first and last else f"at least {first}" if first else f"at most {last}"
    return Target(low, high, is_chance, words)


def targets_of(expected: Mapping[str, Target], figures: Mapping[tuple[int, int], Figure]) -> Targets:
    """A target with a label is for that roll, band or statistic. One that would guard nothing is refused."""
    labels = {label: label for figure in figures.values() for label in (figure.roll, figure.label) if label}
    targets: dict[tuple[int, int], Target] = {}
    for written, wanted in expected.items():
        label = written and lookup(written, labels, "roll, band or statistic to expect")
        named = {place: each for place, each in figures.items() if not label or label in (each.roll, each.label)}
        statistic = _statistic(wanted, [each.statistic for each in named.values()])
        targets |= {place: wanted for place, each in named.items() if each.statistic == statistic}
    return targets


def _statistic(wanted: Target, shown: Sequence[str]) -> str:
    """Percentages are for the chances. Other numbers are for the means, or else the first statistic shown."""
    fitting = [each for each in shown if (each == "chance") == wanted.is_chance]
    if fitting:
        return "mean" if "mean" in fitting else fitting[0]
    if wanted.is_chance:
        raise OddsbookError(f'expect is in percent, but that figure is a {shown[0]}. Write a range such as "2..3.5".')
    raise OddsbookError('expect has no % sign, but that figure is a chance. Write a range such as "30%..80%".')
