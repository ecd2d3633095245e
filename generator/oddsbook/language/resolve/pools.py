"""Resolves pools, and whatever takes one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from oddsbook.errors import nearest
from oddsbook.language.resolve import terms
from oddsbook.language.resolve.kinds import NUMBER, Context, Kind, Resolved, joined, not_a_number, zero
from oddsbook.language.resolve.shortcuts import without_listing
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import (
    Chain,
    If,
    Invoke,
    Kept,
    Let,
    LetPool,
    Name,
    Node,
    OverFaces,
    OverSplits,
    Pool,
    PoolOf,
    Query,
    Question,
    Term,
    Where,
)
from oddsbook.language.wording import message

if TYPE_CHECKING:
    from oddsbook.language.resolve.resolver import Resolver

ANY_POOL = Kind("pool", ("",), is_open=True)  # Its symbols are not known yet.


def members(pool: Node) -> Pool:
    return pool.pool if isinstance(pool, PoolOf) else (pool,)


def as_pool(resolver: "Resolver", written: Node, outer: Context) -> Resolved:
    """Where a pool belongs, a term stands for its dice."""
    node, context = terms.spelled_out(resolver, written, outer)
    if isinstance(node, If):
        return resolver.conditional(node, context, as_pool=True)
    if isinstance(node, Let | LetPool):
        return resolver.let(node, context, as_pool=True)
    if isinstance(node, Term) and not node.successes:
        found = terms.resolved(resolver, node, context)
        if isinstance(found.node, Term):
            return Resolved(PoolOf((found.node,), node.span), terms.kind_of_dice(found.node))
    else:
        found = resolver.value(node, context)
    if found.kind.sort in ("pool", "unknown"):
        return found if found.kind.sort == "pool" else Resolved(found.node, ANY_POOL)
    span = outer.span_of(written)
    if found.kind.sort != "number":
        raise span.error("not_a_pool", kind=found.kind.described)
    if isinstance(node, Name):
        raise span.error("number_as_pool")
    key = "rule_as_pool" if isinstance(node, Invoke) else "not_a_term"
    raise span.error(key, *[] if span == outer.place else [(f"repeat(1, {span.typed})", "as_one_die")])


def _pool(resolver: "Resolver", pool: Pool, context: Context) -> tuple[Pool, Kind]:
    parts = [as_pool(resolver, member, context) for member in pool]
    kind = parts[0].kind
    for part in parts[1:]:
        kind = joined(kind, part.kind, context.place)
    return tuple([member for part in parts for member in members(part.node)]), kind


def resolved(resolver: "Resolver", node: Question | PoolOf | Kept | Where | OverSplits, context: Context) -> Resolved:
    if isinstance(node, Query):
        return _query(resolver, node, context)
    if isinstance(node, OverFaces):
        return _over_faces(resolver, node, context)
    pool, kind = _pool(resolver, node.pool, context)
    if isinstance(node, PoolOf):
        return Resolved(PoolOf(pool, node.span), kind)
    if isinstance(node, Kept):
        return Resolved(
            Kept(pool, node.keep._replace(number=resolver.number(node.keep.number, context)), node.span), kind
        )
    if isinstance(node, Where):
        names, inner = context.binding(node.names, [NUMBER, NUMBER])
        return Resolved(Where(pool, resolver.number(node.test, inner), names, node.span), kind)
    is_named = len(pool) == 1 and isinstance(pool[0], Name)
    # The dice are rolled before they are parted. No one can type this name for them.
    (rolled, *parts), inner = context.binding(["the roll", *node.names], [kind] * 3)
    value = resolver.number(node.value, inner)
    over = OverSplits(node.function, value, tuple(parts), pool if is_named else (Name(rolled, node.span),), node.span)
    return Resolved(over if is_named else LetPool(rolled, pool, over), NUMBER)


def _query(resolver: "Resolver", node: Query, context: Context) -> Resolved:
    pools, kinds = zip(*[_pool(resolver, pool, context) for pool in node.pools])
    if node.comparison == "==" and (word := _lone_word(node.numbers[0])) and word in kinds[0].names:
        node = replace(node, numbers=(), comparison="", symbol=word)
    if node.symbol:
        _check_symbol(node, kinds[0])
    elif node.function != "size":
        _check_numbered(kinds, node.span)
    numbers = tuple([resolver.number(number, context) for number in node.numbers])
    return Resolved(without_listing(replace(node, pools=pools, numbers=numbers)), NUMBER)


def _lone_word(node: Node) -> str:
    if isinstance(node, Invoke) and node.rule.heading.is_bare:
        return node.rule.name
    return node.name if isinstance(node, Name) else ""


def _check_symbol(node: Query, pool: Kind) -> None:
    """A rule may count a symbol that only some of the pools given to it have."""
    if node.symbol in pool.names or "" in pool.names:
        return
    if close := nearest(node.symbol, pool.names):
        hint = message("did_you_mean", name=close)
    elif pool.is_open and pool.names:
        return
    else:
        hint = message("symbols_are", names=", ".join(sorted(pool.names))) if pool.names else message("no_symbols")
    start = node.span.start + node.span.typed.lower().rindex(node.symbol)
    raise node.span.between(start, start + len(node.symbol)).error("unknown_symbol", hint=hint)


def _check_numbered(pools: tuple[Kind, ...], span: Span) -> None:
    for kind in pools:
        if not kind.is_numbered:
            raise span.error("only_symbols", symbol=kind.names[-1])


def _over_faces(resolver: "Resolver", node: OverFaces, context: Context) -> Resolved:
    pools, kinds = zip(*[_pool(resolver, pool, context) for pool in node.pools])
    _check_numbered(kinds, node.span)
    counts = [NUMBER] * (1 + len(pools))
    if node.function == "fold":
        start, kind = resolver.value(node.numbers[0], context)
        if kind.sort == "pool":
            raise not_a_number(kind, context.span_of(node.numbers[0]))
        names, inner = context.binding(node.names, [*counts, kind.as_parameter()])
        value, result = resolver.value(node.value, inner)
        kind = joined(kind, result, context.span_of(node.value))
        return Resolved(OverFaces("fold", value, names, pools, (start,), node.span), kind)
    (*shown, so_far), inner = context.binding([*node.names, "the sum"], [*counts, NUMBER])
    value, kind = resolver.summand(node.function, node.value, inner)
    if not kind.fields:
        return Resolved(OverFaces(node.function, value, tuple(shown), pools, (), node.span), NUMBER)
    added = Chain(Name(so_far, node.span), (("record+", value),), node.span)
    return Resolved(OverFaces("fold", added, (*shown, so_far), pools, (zero(kind, node.span),), node.span), kind)
