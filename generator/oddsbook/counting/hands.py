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


def splits(hand: Hand) -> list[tuple[Hand, Hand]]:
    """Each different way to part it in two, starting with all of it in the first part."""
    alike = [tuple(dice) for _, dice in groupby(hand)]
    limits.OUTCOMES.check(count := prod(len(dice) + 1 for dice in alike))
    charge(count * (6 + len(hand)))
    parts: list[tuple[Face, ...]] = [()]
    for dice in alike:
        takings = [dice[left_out:] for left_out in range(len(dice) + 1)]
        parts = [part + taken for part in parts for taken in takings]
    held = list(map(Hand, parts))
    return list(zip(held, reversed(held)))
