"""Gives a JavaScript module's own variables short names, which takes a quarter off the engine's script.

A name gets one short name throughout its module, so scopes need not be followed. It is enough to tell variables from
properties, and to leave alone any name that the module never declares. So a module must not use a global that it also
shadows somewhere.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_letters

from oddsbook.pages.assets.javascript import ENDS_A_VALUE, tokens

NAME = re.compile(r"[A-Za-z_$][\w$]*")
DECLARES = {"const", "let", "var", "function", "class"}
BEFORE_A_BLOCK = {"", ")", ">", ";", "{", "}", "catch", "do", "else", "finally", "try"}
BEFORE_A_CONDITION = {"for", "if", "switch", "while"}
BEFORE_A_PATTERN = {"(", "[", "{", ",", ":", "."}
AFTER_A_PATTERN = {")", "]", "}", ",", "="}
SHORT_KEYWORDS = {"as", "do", "if", "in", "of"}


@dataclass
class _Bracket:
    kind: str  # "block", "object", "class", or else its opening sign.
    after: str  # The token before it.
    in_value: bool = False  # Past the key of an object's or a class's member.
    in_default: bool = False  # Past an "=", where names are used and not declared.
    in_case: bool = False  # Between "case" and its colon.
    colon_ends_case: bool = False  # Of the latest colon.
    in_heading: bool = False  # Between "class" and its brace.
    names: set[str] = field(default_factory=set)  # What it declares, if it proves to be a pattern or parameters.


class _Variables:
    """Finds where a module's variables stand, and which of them it declares."""

    def __init__(self, pieces: list[str]) -> None:
        self.declared: set[str] = set()
        self.places: list[int] = []
        self.shorthand: set[int] = set()  # Places where the name is a property's too.
        self.open = [_Bracket("block", "")]
        places = [place for place, piece in enumerate(pieces) if not piece.isspace()]
        padded = ["", "", *(pieces[place] for place in places), "", ""]
        for i, place in enumerate(places):
            earlier, before, token, after, later = padded[i : i + 5]
            if not NAME.fullmatch(token):
                self._sign(before, token, after + later)
            elif before != "." or earlier == ".":
                if self.open[-1].kind == "class" and "\n" in pieces[place - 1] and ENDS_A_VALUE.search(before):
                    self.open[-1].in_value = False
                self._name(place, before, token, after)

    def _name(self, place: int, before: str, name: str, after: str) -> None:
        inner = self.open[-1]
        if inner.kind in ("object", "class") and not inner.in_value:
            if inner.kind == "class" or after not in AFTER_A_PATTERN:
                return
            self.shorthand.add(place)
        self.places.append(place)
        inner.in_case |= name in ("case", "default")
        inner.in_heading |= name == "class"
        if before in DECLARES and name != "extends":
            self.declared.add(name)
        elif before in BEFORE_A_PATTERN and after in AFTER_A_PATTERN and not inner.in_default:
            inner.names.add(name)

    def _sign(self, before: str, sign: str, ahead: str) -> None:
        if sign[0] in ")]}":
            self._close(ahead)
        inner = self.open[-1]
        if sign == "{":
            is_block = before in BEFORE_A_BLOCK or (before == ":" and inner.colon_ends_case)
            self.open.append(_Bracket("class" if inner.in_heading else "block" if is_block else "object", before))
            inner.in_heading = False
        elif sign in ("(", "[") or sign.endswith("${"):
            self.open.append(_Bracket(sign, before))
        elif sign in (",", ";"):
            inner.in_value = inner.in_default = False
        elif sign in (":", "=", "."):
            inner.in_value = True
            inner.in_default |= sign == "="
        if sign == ":":
            inner.colon_ends_case, inner.in_case = inner.in_case, False

    def _close(self, ahead: str) -> None:
        closed = self.open.pop()
        if closed.kind == "(":
            if ahead == "=>" or (ahead.startswith("{") and closed.after not in BEFORE_A_CONDITION):
                self.declared |= closed.names
        elif closed.after in DECLARES:
            self.declared |= closed.names
        elif closed.kind in ("[", "object") and closed.after in BEFORE_A_PATTERN and not self.open[-1].in_default:
            self.open[-1].names |= closed.names


def with_short_names(module: str) -> str:
    """`module` has no comments."""
    pieces = tokens(module)
    found = _Variables(pieces)
    taken = {*pieces, *SHORT_KEYWORDS}
    every_name = ("".join(letters) for length in count(1) for letters in product(ascii_letters, repeat=length))
    fresh = (name for name in every_name if name not in taken)
    # What renaming saves: most of the name at each use, but nothing where a property keeps it.
    saved: Counter[str] = Counter()
    for place in found.places:
        saved[pieces[place]] += -3 if place in found.shorthand else len(pieces[place]) - 2
    short = {name: next(fresh) for name, gain in saved.most_common() if gain > 0 and name in found.declared}
    for place in found.places:
        if new := short.get(pieces[place]):
            pieces[place] = f"{pieces[place]}: {new}" if place in found.shorthand else new
    return "".join(pieces)
