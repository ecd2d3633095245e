"""One roll while it is being assembled: its parts so far, and the words that bear on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from oddsbook.reading.assembly.doubts import Misfit
from oddsbook.reading.spans.claims import OPERANDS, Claim, Dice, dice_of

SIDE_ENDS = ("comparison", "and", "or")


class Part(NamedTuple):
    role: str
    value: str
    is_spaced: bool = False


def part_of(claim: Claim) -> Part:
    return Part(claim.role, claim.value, claim.tokens[0].is_spaced)


def test_parts(sign: str, number: str) -> list[Part]:
    return [Part("comparison", sign, True), Part("number", number, True)]


@dataclass(eq=False)
class Draft:
    label: str = ""
    parts: list[Part] = field(default_factory=list)
    marks: dict[str, Claim] = field(default_factory=dict)  # Words about the whole roll, by role.
    advantages: list[tuple[Claim, int]] = field(default_factory=list)  # Each with the number of parts before it.
    asked: list[Part] = field(default_factory=list)  # A test that came before the dice.
    is_aside: bool = False

    @property
    def is_complete(self) -> bool:
        return bool(self.parts) and self.parts[-1].role in (*OPERANDS, "close")

    @property
    def has_dice(self) -> bool:
        return any(part.role in ("dice", "notation") for part in self.parts)

    @property
    def has_test(self) -> bool:
        return any(part.role == "comparison" for part in self.parts)

    @property
    def total(self) -> list[Part]:
        """The parts before any test."""
        ends = [index for index, part in enumerate(self.parts) if part.role in SIDE_ENDS]
        return self.parts[: min(ends, default=len(self.parts))]

    @property
    def dice(self) -> list[Dice]:
        return [dice_of(part.value) for part in self.total if part.role == "dice"]

    @property
    def has_d20(self) -> bool:
        return any(dice.is_one_d20 for dice in self.dice)

    @property
    def is_bonus(self) -> bool:
        """Whether it starts with a signed number, as what is added to an unwritten d20 does."""
        signs = [part.value for part in self.parts[:1]]
        return signs in (["+"], ["-"]) and [part.role for part in self.parts[1:2]] == ["number"] and not self.has_d20

    def is_marked(self, *roles: str) -> bool:
        return any(role in self.marks for role in roles)

    def mark(self, claim: Claim) -> None:
        """A second DC, say, would leave the first unread."""
        if claim.role in self.marks and (claim.value or claim.numbers or claim.role == "half"):
            raise Misfit(claim.tokens)
        self.marks[claim.role] = claim

    def dice_before(self, end: int) -> list[int]:
        """The places of the dice in the last sum that has any."""
        found: list[int] = []
        for index in reversed(range(end)):
            if self.parts[index].role in SIDE_ENDS and found and self.has_test:
                break
            if self.parts[index].role == "dice":
                found.insert(0, index)
        return found

    def respell(self, index: int, value: str) -> None:
        self.parts[index] = self.parts[index]._replace(value=value)

    def wrap(self, claim: Claim, before: str, after: str) -> None:
        """Puts the whole total inside some notation."""
        if not self.is_complete or self.has_test:
            raise Misfit(claim.tokens)
        first, *rest = without_needless_brackets(self.parts)
        self.parts = [Part("open", before), first._replace(is_spaced=False), *rest, Part("close", after)]


def notation_of(parts: Sequence[Part]) -> str:
    return "".join(" " * part.is_spaced + part.value for part in without_needless_brackets(parts)).lstrip()


def without_needless_brackets(parts: Sequence[Part]) -> list[Part]:
    """Stat blocks and macros put them around sums that are only added."""
    kept: list[Part] = []
    opened: list[int] = []
    for index, part in enumerate(parts):
        start = opened.pop() if part.role == "close" and opened else None
        if start is not None and part.value == ")" and _is_only_added(kept, start, parts[index + 1 :]):
            kept[start : start + 2] = [kept[start + 1]._replace(is_spaced=kept[start].is_spaced)]
            continue
        opened += [len(kept)] * (part.role == "open")
        kept.append(part)
    return kept


def _is_only_added(parts: Sequence[Part], opening: int, following: Sequence[Part]) -> bool:
    inner = parts[opening + 1 :]
    is_sum = bool(inner) and all(part.role in ("dice", "number") or part.value in ("+", "-") for part in inner)
    is_added = not opening or parts[opening - 1].value in ("+", "(")
    # Around a lone term they say that a test is of its total.
    ends_there = (
        not following or following[0].value in ("+", "-", ")") or (opening > 0 and following[0].role == "comparison")
    )
    is_everything = bool(inner) and not opening and not following
    return parts[opening].value == "(" and (is_everything or (is_sum and is_added and ends_there))
