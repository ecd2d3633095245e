"""Rewrites a question about some of a pool's dice as one about the whole pool, which need not be listed."""

from dataclasses import replace

from oddsbook.language.syntax.tree import AnyOf, Chain, If, Kept, Name, Node, OverFaces, Query, Where


def without_listing(query: Query) -> Node:
    match query.pools:
        case ((Where() as where,),) if not query.symbol:
            return _of_faces_that_pass(query, where)
        case ((Kept() as kept,),) if query.function == "sum":
            return _total_kept(query, kept)
    return query


def _of_faces_that_pass(query: Query, where: Where) -> Node:
    face, n = (Name(name, where.span) for name in where.names)

    def operation(left: Node, sign: str, right: Node) -> Node:
        return Chain(left, ((sign, right),), query.span)

    if query.function in ("size", "largest_set"):
        value: Node = n
    elif query.function == "sum":
        value = operation(face, "*", n)
    elif query.function == "count" and isinstance(query.numbers[0], int | AnyOf | Name):
        value = operation(operation(face, query.comparison, query.numbers[0]), "*", n)
    else:
        return query
    function = "max" if query.function == "largest_set" else "sum"
    return OverFaces(function, If(((where.test, value),), 0), where.names, (where.pool,), (), query.span)


def _total_kept(query: Query, kept: Kept) -> Node:
    drops, highest, number = kept.keep
    at_that_end = replace(query, function="highest" if highest else "lowest", pools=(kept.pool,), numbers=(number,))
    if not drops:
        return at_that_end
    if not all(isinstance(member, Name) for member in kept.pool):
        return query
    return Chain(replace(query, pools=(kept.pool,)), (("-", at_that_end),), query.span)
