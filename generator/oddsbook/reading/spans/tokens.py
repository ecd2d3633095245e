"""Cuts typed text into tokens, each of which knows where it was typed."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from oddsbook.language.syntax.scanner import lowered, tidied
from oddsbook.reading.wording import data

Place: TypeAlias = tuple[int, int]

PASSED_OVER = "\0"
OPENERS, CLOSERS = ("(", "{", "["), (")", "}", "]")
INLINE = {"inline_open": "(", "inline_close": ")"}


class Token(NamedTuple):
    kind: str  # One of those in tokens.toml.
    text: str  # As typed, with pasted signs in their plain form.
    word: str  # The same in lower case.
    start: int
    end: int
    is_spaced: bool  # Whether a space or a line break comes before it.
    line: int


@cache
def _patterns() -> tuple[list[re.Pattern[str]], re.Pattern[str]]:
    kinds = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in data("tokens")["kinds"].items())
    markup = [re.compile(pattern, re.ASCII) for pattern in data("tokens")["markup"]]
    return markup, re.compile(rf"(?![\s\0])(?:{kinds})", re.ASCII)


def tokens_of(typed: str) -> list[Token]:
    markup, any_token = _patterns()
    plain = lowered(typed if typed.isascii() else "".join(map(_plain, typed)))
    for pattern in markup:
        plain = pattern.sub(lambda found: _masked(found[1]) + found[2] + _masked(found[3]), plain)
    tokens: list[Token] = []
    end, line = 0, 1
    for found in any_token.finditer(plain):
        kind, gap = str(found.lastgroup), plain[end : found.start()]
        text = INLINE.get(kind) or tidied(typed[found.start() : found.end()])
        line += typed.count("\n", tokens[-1].start if tokens else 0, found.start())
        tokens.append(Token(kind, text, text.lower(), *found.span(), bool(gap.strip(PASSED_OVER)), line))
        end = found.end()
    return tokens


def _plain(character: str) -> str:
    """One character for one, so that each keeps its place."""
    if character.isspace():
        return character if character == "\n" else " "
    plain = tidied(character) or PASSED_OVER
    return plain if len(plain) == 1 else character


def _masked(markup: str) -> str:
    return re.sub(r"\S", PASSED_OVER, markup)


def spelled(tokens: Sequence[Token]) -> str:
    """On one line, with single spaces."""
    return "".join(" " * token.is_spaced + token.text for token in tokens).lstrip()


def place_of(tokens: Sequence[Token]) -> Place:
    return tokens[0].start, tokens[-1].end


def with_offsets(tokens: Sequence[Token]) -> Iterator[tuple[Token, int]]:
    """Each token, and where it starts in their spelling."""
    offset = 0
    for index, token in enumerate(tokens):
        offset += index > 0 and token.is_spaced
        yield token, offset
        offset += len(token.text)


def typed_place(tokens: Sequence[Token], start: int, end: int) -> Place:
    """Where a stretch of their spelling was typed."""
    touched = [(token, at) for token, at in with_offsets(tokens) if at < end and at + len(token.text) > start]
    if not touched:
        return tokens[-1].end, tokens[-1].end
    (first, first_at), (last, last_at) = touched[0], touched[-1]
    beyond = last_at + len(last.text) - end
    return first.start + max(0, start - first_at), last.end - max(0, beyond)


def depths(tokens: Sequence[Token]) -> list[int]:
    """How many brackets hold each token. A bracket lies outside itself."""
    found, depth = [], 0
    for token in tokens:
        depth = max(0, depth - (token.word in CLOSERS))
        found.append(depth)
        depth += token.word in OPENERS
    return found


def after_brackets(tokens: Sequence[Token], opening: int) -> int | None:
    """The index after the bracket that closes this one."""
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index].word in OPENERS) - (tokens[index].word in CLOSERS)
        if not depth:
            return index + 1
    return None
