"""Reads a whole statement, which may end in a sweep.

statement = ["need" percent] body ("for" name "in" (number ".." number ["by" number] | "{" number, … "}"))*
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from oddsbook.language.syntax import calls, terms
from oddsbook.language.syntax.parser import CHAT_COMMAND, Parser
from oddsbook.language.syntax.source import Source, Span
from oddsbook.language.syntax.tree import Node, Rule

NEED = re.compile(r"need ([0-9]{1,9}(?:\.[0-9]{1,9})?) ?% ?")
FOR = re.compile(r" ?for (?=[a-z_])")


class Number(NamedTuple):
    node: Node
    span: Span


class Values(NamedTuple):
    """A range has its first, its last and perhaps its step."""

    name: str
    numbers: tuple[Number, ...]
    is_range: bool
    span: Span


class Swept(NamedTuple):
    body: Node
    span: Span  # Of the body.
    values: tuple[Values, ...]
    need: tuple[Fraction, Span] | None


def is_a_need(text: str) -> bool:
    """Whether it asks for the value that reaches a chance, which may still be a parameter."""
    return bool(re.match(r"\s*need [^ ]+ ?%", text, re.IGNORECASE))


def parse_sweep(source: Source, rules: Mapping[str, Rule]) -> Swept | None:
    """None if the text has no `for` outside its brackets."""
    parser = Parser(source, rules)
    parser.take(CHAT_COMMAND)
    if not (names := _swept_names(parser)):
        return None
    need = None
    if found := parser.take(NEED):
        need = Fraction(found[1]) / 100, parser.span_of(found).between(found.start(1), found.end(1))
    start = parser.at
    body = parser.rule_body(tuple(names), parser.body)
    span, swept = parser.since(start), list[Values]()
    while parser.take(FOR):
        swept.append(_values(parser))
        parser.names[swept[-1].name] = None
    if parser.at < len(parser.text) or len(swept) != len(names):
        raise parser.expected("want_operator")
    if len(set(names)) < len(names):
        raise parser.since(span.end).error("name_twice")
    return Swept(body, span, tuple(swept), need)


def _swept_names(parser: Parser) -> list[str]:
    names, depth = [], 0
    for found in calls.BRACKET_OR_FOR.finditer(parser.lowered):
        depth += (found[0] in "({") - (found[0] in ")}")
        if found[1] and not depth:
            names.append(found[1])
    return names


def _values(parser: Parser) -> Values:
    def number() -> Number:
        start = parser.next_start()
        return Number(parser.arithmetic(), parser.since(start))

    name = parser.new_name()
    parser.require("in")
    start = parser.next_start()
    if parser.take_sign("{"):
        numbers = [number()]
        while parser.take_sign(","):
            numbers.append(number())
        parser.require("}")
        return Values(name, tuple(numbers), False, parser.since(start))
    numbers = [number()]
    if not parser.take(terms.TO) and not parser.take_word("to"):
        raise parser.expected("want_sweep")
    numbers.append(number())
    if parser.take_word("by"):
        numbers.append(number())
    return Values(name, tuple(numbers), True, parser.since(start))
