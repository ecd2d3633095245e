"""Decides which of a named pool's questions can be asked in advance, as its dice are placed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from oddsbook.language.syntax.tree import (
    Call,
    Deck,
    Die,
    LetPool,
    Name,
    Node,
    OverFaces,
    OverRange,
    Pool,
    Query,
    Question,
    Term,
)
from oddsbook.language.syntax.walk import children, descendants, free_names, may_roll, names_bound


class Plan(NamedTuple):
    """Pools that are rolled together, the questions put to them, and the body that uses the answers."""

    pools: list[Pool]
    questions: list[tuple[Question, tuple[int, ...]]]  # Each with the places of its pools.
    body: Node


class _Use(NamedTuple):
    node: Node  # A question, or a pool that takes in a named one.
    hidden: frozenset[str]  # Names bound between the pool and this use.
    repeats: bool  # Whether a term here is rolled afresh, or is unknown to a choice.


def planned(node: LetPool) -> Plan | None:
    """None if a question depends on something that is not known until after the roll."""
    lets = [node]
    while not (plan := _plan(lets)):
        # Perhaps it is set against the next pool, which can then be rolled with it.
        names, inner = {let.name for let in lets}, lets[-1].body
        if not isinstance(inner, LetPool) or names & {inner.name}.union(*map(free_names, inner.pool)):
            return None
        lets.append(inner)
    return plan


def counted_symbols(*nodes: Node) -> tuple[str, ...]:
    found = {each.symbol for node in nodes for each in descendants(node) if isinstance(each, Query) and each.symbol}
    return tuple(sorted(found))


def _plan(lets: Sequence[LetPool]) -> Plan | None:
    names = [let.name for let in lets]
    plan = Plan([let.pool for let in lets], [], lets[-1].body)
    for question, hidden, repeats in _uses(plan.body, set(names), frozenset(), False):
        if not isinstance(question, Query | OverFaces):
            return None
        unknown = hidden.union(names)
        if _taken_by_values(question) & unknown:
            return None
        if isinstance(question, Query) and any(map(may_roll, question.numbers)):
            return None
        places = []
        for pool in question.pools:
            if len(pool) == 1 and isinstance(pool[0], Name) and pool[0].name in set(names) - hidden:
                places.append(names.index(pool[0].name))
            elif any(free_names(member) & unknown or (repeats and isinstance(member, Term)) for member in pool):
                return None
            else:
                places.append(len(plan.pools))
                plan.pools.append(pool)
        plan.questions.append((question, tuple(places)))
    return plan


def _taken_by_values(question: Question) -> set[str]:
    if isinstance(question, OverFaces):
        return free_names(question.value) - set(question.names)
    return set().union(*map(free_names, question.numbers))


def _uses(node: Node, names: set[str], hidden: frozenset[str], repeats: bool) -> Iterator[_Use]:
    pools = node.pools if isinstance(node, Query | OverFaces) else (node.pool,) if isinstance(node, LetPool) else ()
    if any(isinstance(member, Name) and member.name in names - hidden for pool in pools for member in pool):
        yield _Use(node, hidden, repeats)
        return
    repeats = (
        repeats
        or isinstance(node, OverRange | OverFaces)
        or (isinstance(node, Term) and not isinstance(node.source, Die | Deck))
        or (isinstance(node, Call) and node.function in ("best", "worst"))
    )
    inner = children(node)
    for place, child in enumerate(inner, 1):
        yield from _uses(child, names, hidden.union(names_bound(node)) if place == len(inner) else hidden, repeats)
