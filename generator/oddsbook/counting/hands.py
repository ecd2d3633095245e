"""Dice that have been rolled, as a value: joined, kept, and parted in two."""

from itertools import groupby
from math import prod

from oddsbook import limits
from oddsbook.budget import charge
from oddsbook.counting.faces import Face


class Hand(tuple[Face, ...]):
    """Highest first."""

    __slots__ = ()

    @property
    def size(self) -> int:
        return len(self)

    def counting(self, symbols: tuple[str, ...]) -> dict[int, tuple[int, ...]]:
        """For each number that shows: on how many dice, and then how many of each symbol those dice have."""
        rows: dict[int, list[int]] = {}
        for number, marks in self:
            row = rows.get(number) or rows.setdefault(number, [0] * (1 + len(symbols)))
            row[0] += 1
            for place, symbol in enumerate(symbols, 1):
                row[place] += marks.count(symbol)
        return {number: tuple(row) for number, row in rows.items()}


def joined(first: Hand, second: Hand) -> Hand:
    return Hand(sorted(first + second, reverse=True))


class _Below(dict[Hand, Hand]):
    """For some high dice: the hand that they make with any lower ones. Equal hands are one object, to save memory."""

    def __init__(self, top: tuple[Face, ...]) -> None:
        self.top = top

    def __missing__(self, lower: Hand) -> Hand:
        self[lower] = hand = Hand(self.top + lower)
        return hand


class Splitter(dict[tuple[Face, ...], list[Hand]]):
    """Each different part of a hand, starting with all of it. What each leaves is as far from the other end.

    Hands that end in the same dice share the parts of those.
    """

    def __init__(self) -> None:
        self.below: dict[tuple[Face, ...], _Below] = {}
        self[()] = [Hand()]

    def __missing__(self, dice: tuple[Face, ...]) -> list[Hand]:
        if 1 << len(dice) > limits.OUTCOMES.most:
            limits.OUTCOMES.check(prod(len(list(alike)) + 1 for _, alike in groupby(dice)))
        highest = dice.count(dice[0])
        lower = self[dice[highest:]]
        parts: list[Hand] = []
        charge(len(lower) * highest * (6 + len(dice)))
        for taken in range(highest, 0, -1):
            if (below := self.below.get(top := dice[:taken])) is None:
                below = self.below[top] = _Below(top)
            parts += map(below.__getitem__, lower)
        self[dice] = parts = parts + lower
        return parts


def splits(hand: Hand) -> list[tuple[Hand, Hand]]:
    """Each different way to part it in two, starting with all of it in the first part."""
    parts = Splitter()[hand]
    return list(zip(parts, reversed(parts)))
