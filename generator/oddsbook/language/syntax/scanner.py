"""A position in an expression, and the forgiving of case, spaces and pasted signs."""

import re

from oddsbook import limits
from oddsbook.errors import quoted
from oddsbook.language.syntax.source import NotationError, Source, Span
from oddsbook.language.wording import message

PASTED = {
    **dict.fromkeys("−–—‐‑‒﹣－", "-"),
    "×": "*",
    "÷": "/",
    "＋": "+",
    "≥": ">=",
    "≤": "<=",
    "≠": " != ",
    "\u200b": "",
    "\ufeff": "",
}
# With those of the Latin, Greek and Cyrillic alphabets, so that their words are quoted whole.
TWO_LETTERS = "[a-zÀ-ɏͰ-ӿ]{2}"
WORD = re.compile(r" ?([a-z_][a-z0-9_]*)")
SIGNED = re.compile(r" ?([-+]? ?[0-9]+)")
_PLAIN = str.maketrans(PASTED)
_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")


def tidied(typed: str) -> str:
    return " ".join((typed if typed.isascii() else typed.translate(_PLAIN)).split())


def lowered(text: str) -> str:
    """Only A to Z, so that every character keeps its place."""
    return text.lower() if text.isascii() else text.translate(_LOWER)


def source_of_lines(typed: str, file: str, first_line: int) -> Source:
    """Text whose refusals give a line number."""
    text, lines = "", []
    for number, line in enumerate(map(tidied, typed.split("\n")), first_line):
        if line:
            text += " " if text else ""
            lines.append((len(text), number))
            text += line
    return Source(text, file, tuple(lines))


class Scanner:
    def __init__(self, source: Source) -> None:
        limits.LENGTH.check(len(source.text), "the expression")
        self.source, self.text, self.lowered = source, source.text, lowered(source.text)
        self.at = 0

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.lowered, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.lowered, self.at):
            self.at = found.end()
        return found

    def take_sign(self, sign: str) -> bool:
        start = self.next_start()
        if found := self.lowered.startswith(sign, start):
            self.at = start + len(sign)
        return found

    def next_word(self) -> str:
        return found[1] if (found := WORD.match(self.lowered, self.at)) else ""

    def take_word(self, word: str) -> bool:
        return self.next_word() == word and self.take_sign(word)

    def require(self, sign: str) -> None:
        if not (self.take_word(sign) if sign.isalpha() else self.take_sign(sign)):
            raise self.expected("want_sign", sign=sign)

    def next_start(self) -> int:
        return self.at + self.lowered.startswith(" ", self.at)

    def after_brackets(self, opening: int) -> int:
        """The place after the bracket that closes this one."""
        depth = 0
        for place in range(opening, len(self.text)):
            depth += (self.text[place] == "(") - (self.text[place] == ")")
            if not depth:
                return place + 1
        return len(self.text)

    def since(self, start: int) -> Span:
        return Span(self.source, start, self.at)

    def span_of(self, found: re.Match[str]) -> Span:
        return Span(self.source, found.start(), found.end())

    def number(self, digits: str) -> int:
        digits = digits.replace(" ", "")
        if len(digits) > limits.DIGITS.most:
            limits.DIGITS.check(len(digits.lstrip("+-")), quoted(self.text))
        return int(digits)

    def is_within_a_word(self, place: int) -> bool:
        return bool(re.fullmatch(TWO_LETTERS, self.lowered[place - 1 : place + 1]))

    def expected(self, wanted: str, **values: object) -> NotationError:
        """Quotes from the start of a word, even if its first letters could be read."""
        start = self.next_start()
        while start and self.is_within_a_word(start):
            start -= 1
        rest, wanted = self.text[start:], message(wanted, **values)
        unread = Span(self.source, start, start + len(rest.partition(" ")[0]))
        if not rest:
            return unread.error("ends_early", wanted=wanted)
        character = start - unread.context()[0].start + 1
        return unread.error("unreadable", text=quoted(unread.typed, 40), character=character, wanted=wanted)
