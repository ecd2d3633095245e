"""Finds the questions that are put to a named pool, so that they can be answered without listing its rolls."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from oddsbook.language.syntax.tree import (
    Call,
    Deck,
    Die,
    LetPool,
    Name,
    Node,
    OverFaces,
    OverRange,
    OverSplits,
    Pool,
    Query,
    Question,
    Term,
    Where,
)
from oddsbook.language.syntax.walk import children, free_names, names_bound, rolls_dice

Placed: TypeAlias = tuple[Question, tuple[int, ...]]  # With the places of its pools.


class Plan(NamedTuple):
    """Pools that are rolled together, the questions put to them, and the body that uses the answers."""

    pools: list[Pool]
    early: list[Placed]  # Those that can be asked before the roll.
    late: list[Placed]  # Those whose numbers are known only once the body is running.
    body: Node


def planned(node: LetPool) -> Plan | None:
    """None if the dice themselves are needed, as they are to part a pool or to put it in another."""
    lets, best = [node], None
    while True:
        best = _Planner(lets).plan() or best
        if best and not best.late:
            return best
        # Perhaps it is set against the next pool, which can then be rolled with it.
        inner = lets[-1].body
        if not isinstance(inner, LetPool) or {let.name for let in lets} & set().union(*map(free_names, inner.pool)):
            return best
        lets.append(inner)


class _Planner:
    def __init__(self, lets: Sequence[LetPool]) -> None:
        self.names = [let.name for let in lets]
        self.found = Plan([let.pool for let in lets], [], [], lets[-1].body)

    def plan(self) -> Plan | None:
        return self.found if self.visit(self.found.body, frozenset(self.names), False) else None

    def visit(self, node: Node, unknown: frozenset[str], repeats: bool) -> bool:
        """`unknown` are the names bound since the roll. `repeats` is whether dice here are rolled afresh, or unseen."""
        if isinstance(node, Name):
            return node.name not in self.names
        if isinstance(node, Query | OverFaces) and any(self.place_of(pool) is not None for pool in node.pools):
            return self.question(node, unknown, repeats)
        repeats = (
            repeats
            or isinstance(node, OverRange | OverFaces | OverSplits | Where)
            or (isinstance(node, Term) and not isinstance(node.source, Die | Deck))
            or (isinstance(node, Call) and node.function in ("best", "worst", "repeat_pool", "repeat_record"))
        )
        *others, last = children(node) or (0,)
        if not all(self.visit(child, unknown, repeats) for child in others):
            return False
        return isinstance(last, int) or self.visit(last, unknown.union(names_bound(node)), repeats)

    def place_of(self, pool: Pool) -> int | None:
        name = pool[0].name if len(pool) == 1 and isinstance(pool[0], Name) else ""
        return self.names.index(name) if name in self.names else None

    def question(self, node: Question, unknown: frozenset[str], repeats: bool) -> bool:
        places = []
        for pool in node.pools:
            if (place := self.place_of(pool)) is None:
                if any(free_names(member) & unknown or (repeats and rolls_dice(member)) for member in pool):
                    return False
                place = len(self.found.pools)
                self.found.pools.append(pool)
            places.append(place)
        taken = set().union(*map(free_names, node.numbers))
        if isinstance(node, OverFaces):
            taken |= free_names(node.value) - set(node.names)
        if not taken & unknown and not any(map(rolls_dice, node.numbers)):
            self.found.early.append((node, tuple(places)))
            return True
        self.found.late.append((node, tuple(places)))
        if not all(self.visit(number, unknown, repeats) for number in node.numbers):
            return False
        late = len(self.found.late)
        # One late question cannot wait on another while the dice are being placed.
        return isinstance(node, Query) or (
            self.visit(node.value, unknown.union(node.names), True) and len(self.found.late) == late
        )
