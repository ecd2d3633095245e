"""The joint odds of several questions about one pool, without listing its rolls in order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import comb, prod
from operator import add
from typing import NamedTuple, TypeAlias

from oddsbook.dice.combine import paired
from oddsbook.dice.distribution import Distribution
from oddsbook.dice.syntax import Query

Answers: TypeAlias = tuple[int, ...]  # One for each tally, or empty while no die has been seen.
Kind: TypeAlias = tuple[Distribution, int]  # A die, and how many of it.
Left: TypeAlias = tuple[int, ...]  # For each kind, the dice not yet given a face.


class Tally(NamedTuple):
    """A question that can be answered a set of equal dice at a time."""

    of_set: Callable[[int, int], int]  # From the face and the number of dice that show it.
    merge: Callable[[int, int], int]


def total_of(score: Callable[[int], int]) -> Tally:
    return Tally(lambda face, dice: score(face) * dice, add)


def tally(query: Query) -> Tally:
    if query.condition:
        return total_of(query.condition.matches)
    if query.function == "sum":
        return total_of(int)
    if query.function == "largest_set":
        return Tally(lambda _, dice: dice, max)
    return Tally(lambda face, _: face, max if query.function == "highest" else min)


class Tallies:
    """Several tallies, answered together."""

    def __init__(self, tallies: Sequence[Tally]) -> None:
        self._tallies = tallies
        self._merges = [each.merge for each in tallies]

    def of_set(self, face: int, dice: int = 1) -> Answers:
        return tuple([each.of_set(face, dice) for each in self._tallies]) if dice else ()

    def merge(self, first: Answers, second: Answers) -> Answers:
        if first and second:
            return tuple([merge(a, b) for merge, a, b in zip(self._merges, first, second)])
        return first or second


class EveryDie(Tallies):
    """Answers with the dice themselves, highest first."""

    def __init__(self) -> None:
        super().__init__(())

    def of_set(self, face: int, dice: int = 1) -> Answers:
        return (face,) * dice

    def merge(self, first: Answers, second: Answers) -> Answers:
        return first + second


def die_by_die(die: Mapping[Answers, int], count: int, tallies: Tallies) -> Mapping[Answers, int]:
    """Add one die at a time. This serves when all dice are kept and none is compared with another."""
    ways: Mapping[Answers, int] = {(): 1}
    for _ in range(count):
        ways = paired(ways, die, tallies.merge)
    return ways


def face_by_face(kinds: Sequence[Kind], kept: range, tallies: Tallies) -> Mapping[Answers, int]:
    """Go down the faces, choosing how many dice show each. The dice placed so far give the ranks."""

    @cache
    def at_most(left: Left, face: int) -> int:
        return prod([die.ways_at_most(face) ** n for (die, _), n in zip(kinds, left)])

    count = sum(number for _, number in kinds)
    finished: dict[Answers, int] = defaultdict(int)
    waiting: dict[Left, dict[Answers, int]] = {tuple(number for _, number in kinds): {(): 1}}
    for face in faces_downward(kinds):
        onward: dict[Left, dict[Answers, int]] = defaultdict(lambda: defaultdict(int))
        for left, so_far in waiting.items():
            placed = count - sum(left)
            # The rolls that fill the last kept rank all answer alike, so they are counted by subtraction.
            moves, filling = [], at_most(left, face)
            for remaining, weight in placements(kinds, left, face, most=kept.stop - placed - 1):
                moves.append((onward[remaining], count - sum(remaining), weight))
                filling -= weight * at_most(remaining, face - 1)
            if filling:
                moves.append((finished, kept.stop, filling))
            for target, now_placed, weight in moves:
                here = tallies.of_set(face, len(range(max(placed, kept.start), now_placed)))
                for answers, ways in so_far.items():
                    target[tallies.merge(answers, here)] += ways * weight
        waiting = onward
        at_most.cache_clear()
    return finished


def faces_downward(kinds: Sequence[Kind]) -> list[int]:
    return sorted({face for die, _ in kinds for face in die.ways}, reverse=True)


def placements(kinds: Sequence[Kind], left: Left, face: int, most: int | None = None) -> Iterator[tuple[Left, int]]:
    """Each way for up to `most` of the dice left to show `face` and the rest less: those still left, and its ways."""
    choices: list[tuple[Left, int, int]] = [((), 1, sum(left) if most is None else most)]
    for (die, _), dice in zip(kinds, left):
        ways = die.ways.get(face, 0)
        fewest, highest = dice if face == die.outcomes[0] else 0, dice if ways else 0
        choices = [
            ((*others, dice - n), weight * comb(dice, n) * ways**n, room - n)
            for others, weight, room in choices
            for n in range(fewest, min(highest, room) + 1)
        ]
    return ((remaining, weight) for remaining, weight, _ in choices)
