"""Reads pools, and the questions that are put to them."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from oddsbook.errors import nearest
from oddsbook.language.syntax import any_of
from oddsbook.language.syntax.scanner import WORD
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Entry, Name, Node, Pool, Query, Term
from oddsbook.language.syntax.walk import listed_faces
from oddsbook.language.wording import FUNCTIONS, message

if TYPE_CHECKING:
    from oddsbook.language.syntax.parser import Parser

POOL = re.compile(r" ?pool ?\(")
COMPARISON = re.compile(r" ?(>=|<=|==|!=|>|<|=)")
LONE_WORD = re.compile(r" ?([a-z_][a-z0-9_]*) ?(?=[,)]|$)")


def starts_here(parser: "Parser") -> bool:
    return bool(parser.peek(POOL)) and not parser.rule("pool")


def is_next(parser: "Parser") -> bool:
    """Whether a pool(…) or the name of a pool comes next."""
    return starts_here(parser) or bool((word := parser.peek(LONE_WORD)) and parser.names.get(word[1]))


def pool(parser: "Parser") -> Pool:
    """A pool(…), the name of a pool, or one term."""
    if starts_here(parser):
        parser.take(POOL)
        members = parser.nested(lambda: several(parser))
        parser.require(")")
        return tuple(member for each in members for member in each)
    if is_next(parser):
        name = parser.next_word()
        parser.take(WORD)
        return (Name(name),)
    start = parser.next_start()
    return of_term(parser.expression(), parser.since(start))


def several(parser: "Parser") -> list[Pool]:
    pools = [pool(parser)]
    while parser.take_sign(","):
        pools.append(pool(parser))
    return pools


def of_term(node: Node, span: Span) -> Pool:
    if isinstance(node, Name):
        raise span.error("number_as_pool")
    if not isinstance(node, Term) or node.successes:
        raise span.error("not_a_term", (f"repeat(1, {span.typed})", "as_one_die"))
    return (node,)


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
    if not symbol:
        check_numbered(parser, pools, parser.since(start))
    return Query(function, tuple(pools), tuple(numbers), comparison, symbol, parser.since(start))


def check_numbered(parser: "Parser", pools: Sequence[Pool], span: Span) -> None:
    for each in pools:
        terms = list(_terms(parser, each))
        if all(has_only_symbols(term) for term in terms):
            raise span.error("only_symbols", symbol=listed_faces(terms[0])[-1].symbols[0])


def has_only_symbols(term: Term) -> bool:
    faces = listed_faces(term)
    return bool(faces) and all(entry.first is None for entry in faces)


def _symbol(parser: "Parser", counted: Pool) -> str:
    """The symbol that is counted, if it is one that comes next."""
    if not (word := parser.peek(LONE_WORD)):
        return ""
    entries: list[Entry] = [entry for term in _terms(parser, counted) for entry in listed_faces(term)]
    symbols = sorted({symbol for entry in entries for symbol in entry.symbols})
    start = parser.next_start()
    if word[1] not in symbols and (word[1] in parser.names or re.match("[dw][0-9]", word[1])):
        return ""
    parser.take(WORD)
    if word[1] in symbols:
        return word[1]
    if close := nearest(word[1], symbols):
        raise parser.since(start).error("unknown_symbol", hint=message("did_you_mean", name=close))
    hint = message("symbols_are", names=", ".join(symbols)) if symbols else message("no_symbols")
    raise parser.since(start).error("unknown_symbol", hint=hint)


def _terms(parser: "Parser", members: Pool) -> Iterator[Term]:
    for member in members:
        if isinstance(member, Term):
            yield member
        else:
            yield from (term for term in parser.names[member.name] or () if isinstance(term, Term))


def flattened(parser: "Parser", members: Pool) -> Pool:
    """Every term behind a pool, as its name should remember them."""
    return tuple(dict.fromkeys(_terms(parser, members)))
