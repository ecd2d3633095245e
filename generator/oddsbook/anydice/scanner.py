"""Cuts a program into tokens. A change of case ends a word, so `Nd4` is a variable, a sign and a number."""

import re
from typing import NamedTuple

from oddsbook.anydice.errors import refusal
from oddsbook.errors import quoted

TOKEN = re.compile(
    r"""(?P<skipped>[\s\u200b\ufeff]+|\\[^\\]*\\)
    |(?P<string>"[^"]*"|["“][^"”]*["”])
    |(?P<number>[0-9]+)
    |(?P<word>[a-z][a-z_]*|(?:Output|Function|Loop|Result|Set|If|Else)(?![a-z]))
    |(?P<variable>[A-Z_]+)
    |(?P<sign>\.\.|[<>!=]=|[-+*/^@#!&|<>=(){}\[\],:?−–×÷≤≥≠])""",
    re.VERBOSE,
)
SAME_SIGNS = {"==": "=", "−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
NAMES_A_VARIABLE = re.compile(r"[A-Z_]\s*:|[Ll]oop|[Ff]unction")
WORDS_IN_CAPITALS = re.compile(
    r'"[^"]*"|(?<![a-z_])(d|output|named|highest|lowest|middle|count|absolute|explode|of|and|in)(?![a-z_])', re.I
)


class Token(NamedTuple):
    kind: str  # A group of TOKEN, or "end".
    text: str
    at: int
    end: int


def tokens(text: str) -> list[Token]:
    if not NAMES_A_VARIABLE.search(text):  # Then capitals can only be a way of typing, as in OUTPUT 3D6.
        text = WORDS_IN_CAPITALS.sub(lambda found: found[0].lower() if found[1] else found[0], text)
    found, at = [], 0
    while at < len(text):
        if not (match := TOKEN.match(text, at)):
            key = "open_comment" if text[at] == "\\" else "open_string" if text[at] in '"“' else "stray_character"
            raise refusal(key, at, character=quoted(text[at]))
        kind, typed = match.lastgroup or "", match[0]
        if kind != "skipped":
            spelling = typed.lower() if kind == "word" else SAME_SIGNS.get(typed, typed)
            found.append(Token("sign" if typed == "d" else kind, spelling, at, match.end()))
        at = match.end()
    end = found[-1].end if found else 0
    return [*found, Token("end", "", end, end)]
