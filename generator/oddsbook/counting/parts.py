"""The parts of a pool, and the ways in which each can show a face, going from the highest face down."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import comb, log2, prod
from operator import add
from typing import Any, NamedTuple, TypeAlias

from oddsbook.budget import charge, check_size, product_steps
from oddsbook.counting.combine import accumulated, relabelled
from oddsbook.counting.distribution import Distribution, from_ways, table
from oddsbook.counting.explosion import Explosion
from oddsbook.counting.faces import Face, Faces, number_of
from oddsbook.counting.hands import Hand

Left: TypeAlias = tuple[int, ...]  # For each kind, the dice not yet given a face.
Seen: TypeAlias = tuple[int, ...]  # How many dice show a number, and then how many of each symbol they show.
Move: TypeAlias = tuple[Any, Seen, int]  # The dice that it leaves, what it shows, and its ways.
Symbols: TypeAlias = tuple[str, ...]  # Those that are counted, in the order of `Seen`.


class Kind(NamedTuple):
    """Some like dice, or some cards dealt from one deck."""

    faces: Faces
    number: int
    dealt: bool = False

    @property
    def die(self) -> Distribution:
        return from_ways(relabelled(self.faces, number_of))

    def ways(self, number: int, weight: int) -> int:
        """For this many of them to come from faces of this weight in all."""
        return comb(weight, number) if self.dealt else int(weight**number)


def kind_of(die: Distribution, number: int) -> Kind:
    charge(3 * len(ways := table(die)))
    return Kind({(face, ()): n for face, n in ways.items()}, number)


def seen_on(face: Face, symbols: Symbols) -> Seen:
    return (1, *map(face[1].count, symbols))


class Exploding(NamedTuple):
    """Dice that add more dice, so that how many there are is not known."""

    die: Explosion
    number: int


class Rolled(NamedTuple):
    kinds: Sequence[Kind]
    kept: range  # Ranks, with 0 the highest.

    @property
    def size(self) -> int:
        return len(self.kept)

    @property
    def keeps_all(self) -> bool:
        return len(self.kept) == sum(kind.number for kind in self.kinds)


Part: TypeAlias = Rolled | Hand | Exploding


class Placing:
    """Gives faces to dice, and yields the moves from each number of dice left."""

    def __init__(self, part: Rolled, symbols: Symbols = ()) -> None:
        self.kinds, self.kept, self.keeps_all = part.kinds, part.kept, part.keeps_all
        self.symbols = symbols
        self.start: Left = tuple(kind.number for kind in part.kinds)
        self.starts: list[Move] = [(self.start, (part.size,), 1)]  # Each shows the size of the part.
        self.nothing: Seen = (0,) * (1 + len(symbols))
        self.showing = [_by_number(kind, symbols) for kind in part.kinds]
        self.faces = sorted(set().union(*self.showing))
        # The weight of each kind's faces that are lower than each number, and of those that are no higher.
        weights = [[sum(showing.get(face, {}).values()) for face in self.faces] for showing in self.showing]
        self.below = [dict(zip(self.faces, accumulate(each, initial=0))) for each in weights]
        self.up_to = [dict(zip(self.faces, accumulate(each))) for each in weights]
        self.bits = sum(kind.number * log2(sum(each) or 1) for kind, each in zip(part.kinds, weights))
        self.steps_each = 3 + len(part.kinds) + 2 * product_steps(self.bits / 2, 64)
        charge(100 + 10 * len(self.faces) * len(part.kinds))
        self._face: int | None = None
        self._likeness: object = None
        self._moves: dict[Left, list[Move]] = {}
        self._rests: dict[Left, int] = {}

    def count_moves(self, left: Left, face: int) -> int:
        return len(self.moves(left, face))

    def moves(self, left: Left, face: int) -> list[Move]:
        if face != self._face:
            self._turn_to(face)
        if left not in self._moves:
            moves = self._new_moves(left, face)
            self._moves[left] = [(self._joined(a, face), seen, n) for a, seen, n in moves] if self._joins else moves
        return self._moves[left]

    def _turn_to(self, face: int) -> None:
        """Most faces of a fair die are alike, and so have the same moves."""
        likeness: object = face
        if self.keeps_all and self.kinds and face in self.below[0]:
            each = zip(self.kinds, self.showing, self.below)
            ahead = [
                (showing.get(face), below[face] if kind.dealt else below[face] > 0) for kind, showing, below in each
            ]
            likeness = (ahead, [face <= differs for differs, _, _ in self._joins])
        if likeness != self._likeness:
            self._moves, self._rests = {}, {}
        self._face, self._likeness = face, likeness

    def _new_moves(self, left: Left, face: int) -> list[Move]:
        if not any(left) or face not in self.below[0]:
            return [(left, self.nothing, 1)]
        if self.keeps_all:
            return self._placements(left, face, sum(left))
        # The rolls that fill the last kept rank all answer alike, so they are counted by subtraction.
        placed = sum(self.start) - sum(left)
        filling = self._ways(left, [weights[face] for weights in self.up_to])
        moves = []
        for after, seen, ways in self._placements(left, face, self.kept.stop - placed - 1):
            moves.append((after, self._kept(placed, placed + seen[0], face), ways))
            filling -= ways * self._rest(after, face)
        return [*moves, ((0,) * len(left), self._kept(placed, self.kept.stop, face), filling)] if filling else moves

    def _placements(self, left: Left, face: int, most: int) -> list[Move]:
        """Each way for up to `most` of the dice left to show this face, and for the others to show less."""
        moves: list[Move] = [(left, self.nothing, 1)] if most >= 0 else []
        for place, dice in enumerate(left):
            if not dice or face not in self.showing[place]:
                continue
            dealt, rest = self.kinds[place].dealt, self.up_to[place][face]
            for one, weight in self.showing[place][face].items():
                rest -= weight
                check_size(count := len(moves) * (min(dice, most) + 1), 0)
                charge(count * self.steps_each)
                before, moves = moves, []
                for so_far, seen, ways in before:
                    head, waiting, tail = so_far[:place], so_far[place], so_far[place + 1 :]
                    picks = _picks(dealt, waiting, weight, rest, most - seen[0])
                    if self.symbols:
                        moves += [((*head, waiting - n, *tail), _plus(seen, n, one), ways * w) for n, w in picks]
                    else:
                        moves += [((*head, waiting - n, *tail), (seen[0] + n,), ways * w) for n, w in picks]
        return moves

    def _kept(self, before: int, after: int, face: int) -> Seen:
        """Where dice are kept, a number has the same symbols on all of them."""
        kept = max(0, after - max(before, self.kept.start))
        if not self.symbols:
            return (kept,)
        one = next(seen for showing in self.showing for seen in showing.get(face, ()))
        return tuple([kept * each for each in one])

    def _ways(self, left: Left, weights: Sequence[int]) -> int:
        charge(len(left) * (6 + product_steps(self.bits / 2, self.bits / 2)))
        return prod([kind.ways(n, weight) for kind, n, weight in zip(self.kinds, left, weights)])

    def _rest(self, left: Left, face: int) -> int:
        """The ways for the dice left to show less than this face."""
        if left not in (known := self._rests):
            known[left] = self._ways(left, [weights[face] for weights in self.below])
        return known[left]

    def _joined(self, left: Left, face: int) -> Left:
        """A d8 that shows less than 7 is a d6, so kinds are joined as they come to be the same."""
        joined = left
        for alike_up_to, kept, gone in self._joins:
            if face <= alike_up_to and joined[gone]:
                changed = list(joined)
                changed[kept], changed[gone] = joined[kept] + joined[gone], 0
                joined = tuple(changed)
        return joined

    @cached_property
    def _joins(self) -> list[tuple[int, int, int]]:
        """For two kinds of dice that start alike: the first number at which they differ, and their places."""
        joins = []
        dice = [place for place, kind in enumerate(self.kinds) if not kind.dealt]
        charge(len(dice) ** 2 * len(self.faces))
        for kept, gone in ((a, b) for b in reversed(dice) for a in dice if a < b):
            first, second = self.showing[kept], self.showing[gone]
            differs = next((face for face in self.faces if first.get(face) != second.get(face)), self.faces[-1] + 1)
            if self.below[kept].get(differs, 1):
                joins.append((differs, kept, gone))
        return joins


class Replay:
    """A hand, with the one move that it has."""

    def __init__(self, hand: Hand, symbols: Symbols) -> None:
        self.seen = hand.counting(symbols)
        self.nothing: Seen = (0,) * (1 + len(symbols))
        self.faces = list(self.seen)
        self.starts: list[Move] = [((), (hand.size,), 1)]
        self.bits = 0.0

    def count_moves(self, left: Left, face: int) -> int:
        return 1

    def moves(self, left: Left, face: int) -> list[Move]:
        return [(left, self.seen.get(face, self.nothing), 1)]


def placing(part: Part, symbols: Symbols) -> Placing | Replay:
    if not isinstance(part, Exploding):
        return Replay(part, symbols) if isinstance(part, Hand) else Placing(part, symbols)
    kinds, shapes = part.die.shapes()
    starts = accumulated([{(0,) * len(kinds): 1}, *[shapes] * part.number], together, 8)
    most = [max(column) for column in zip(*starts)]
    dice = Placing(Rolled(list(map(Kind, kinds, most)), range(sum(most))), symbols)
    dice.starts = [(left, (sum(left),), ways) for left, ways in starts.items()]
    return dice


def together(first: Seen, second: Seen) -> Seen:
    return tuple(map(add, first, second))


def _by_number(kind: Kind, symbols: Symbols) -> dict[int, dict[Seen, int]]:
    """For each number, the weight of its faces by what they show. Symbols that nobody counts fall away."""
    found: dict[int, dict[Seen, int]] = {}
    for face, weight in kind.faces.items():
        faces, seen = found.setdefault(face[0], {}), seen_on(face, symbols)
        faces[seen] = faces.get(seen, 0) + weight
    return found


def _plus(seen: Seen, dice: int, each: Seen) -> Seen:
    return tuple([count + dice * one for count, one in zip(seen, each)])


def _picks(dealt: bool, left: int, weight: int, rest: int, most: int) -> list[tuple[int, int]]:
    """How many of those left can show a face of this weight, with its ways. The faces after it weigh `rest`."""
    if dealt:
        return [(n, comb(weight, n)) for n in range(max(0, left - rest), min(left, weight, most) + 1)]
    if not rest:
        return [(left, weight**left)] if left <= most else []
    picks, ways = [], 1
    for n in range(min(left, most) + 1):
        picks.append((n, ways))
        ways = ways * (left - n) * weight // (n + 1)
    return picks
