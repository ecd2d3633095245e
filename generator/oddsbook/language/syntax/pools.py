"""Reads pools, and the questions that are put to them."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from oddsbook.language.syntax import any_of
from oddsbook.language.syntax.scanner import WORD
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Binding, If, Invoke, Kept, Name, Node, Pool, PoolOf, Query, Term, Where
from oddsbook.language.syntax.walk import has_dice, listed_faces
from oddsbook.language.wording import FUNCTIONS

if TYPE_CHECKING:
    from oddsbook.language.syntax.parser import Parser

COMPARISON = re.compile(r" ?(>=|<=|==|!=|>|<|=)")
LONE_WORD = re.compile(r" ?([a-z_][a-z0-9_]*) ?(?=[,)]|$)")


def may_be_a_pool(node: Node) -> bool:
    """Whether it is one in the end is for the resolver to say."""
    if isinstance(node, Term):
        return not node.successes
    return isinstance(node, Name | PoolOf | Kept | Where | Invoke | If | Binding)


def members(node: Node, span: Span) -> Pool:
    if not may_be_a_pool(node):
        raise span.error("not_a_term", (f"repeat(1, {span.typed})", "as_one_die"))
    return node.pool if isinstance(node, PoolOf) else (node,)


def pool(parser: "Parser") -> Pool:
    start = parser.next_start()
    return members(parser.expression(), parser.since(start))


def several(parser: "Parser") -> list[Pool]:
    pools = [pool(parser)]
    while parser.take_sign(","):
        pools.append(pool(parser))
    return pools


def for_each_face(parser: "Parser", names: Sequence[str]) -> Node:
    """A value that is worked out for each face, knowing these names."""
    start = parser.next_start()
    value = parser.within({**parser.names, **dict.fromkeys(names)}, parser.expression)
    if has_dice(value):
        raise parser.since(start).error("dice_over_faces")
    return value


def query(parser: "Parser", function: str, start: int) -> Query:
    """After the opening bracket. functions.toml says what each question takes."""
    pools: list[Pool] = []
    numbers: list[Node] = []
    comparison = symbol = ""
    for place, kind in enumerate(FUNCTIONS[function]["takes"]):
        if place and not parser.take_sign(","):
            if kind != "number or 1":
                raise parser.expected("want_argument", example=FUNCTIONS[function]["example"])
            numbers.append(1)
        elif kind == "pool":
            pools.append(pool(parser))
        elif kind == "condition" and (symbol := _symbol(parser, pools[0])):
            continue
        else:
            if kind == "condition":
                comparison = "==" if not (sign := parser.take(COMPARISON)) or sign[1] == "=" else sign[1]
            numbers.append(any_of.after_sign(parser, comparison) or parser.expression())
    parser.close(")")
    return Query(function, tuple(pools), tuple(numbers), comparison, symbol, parser.since(start))


def _symbol(parser: "Parser", counted: Pool) -> str:
    """The symbol that is counted, if one comes next. A word with a value is one only if the dice show it."""
    if not (found := parser.peek(LONE_WORD)):
        return ""
    word = found[1]
    is_shown = any(word in entry.symbols for term in terms_in(parser, counted) for entry in listed_faces(term))
    if not is_shown and (word in parser.names or parser.named_roll(word) or re.match("[dw][0-9]", word)):
        return ""
    parser.take(WORD)
    return word


def terms_in(parser: "Parser", pool: Pool) -> tuple[Term, ...]:
    """The terms that are written in a pool, or in the pools that it names."""
    named = [term for member in pool if isinstance(member, Name) for term in parser.names[member.name] or ()]
    return tuple(dict.fromkeys([*[member for member in pool if isinstance(member, Term)], *named]))
