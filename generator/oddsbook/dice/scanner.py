"""A position in an expression, and the forgiving of case, spaces and pasted signs."""

import re

from oddsbook import limits
from oddsbook.dice.syntax import Span
from oddsbook.errors import OddsbookError, quoted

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
_PLAIN = str.maketrans(PASTED)
_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")


class Scanner:
    def __init__(self, typed: str) -> None:
        self.text = " ".join(typed.translate(_PLAIN).split())
        limits.LENGTH.check(len(self.text), "the expression")
        self.lowered = self.text.translate(_LOWER)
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

    def next_start(self) -> int:
        return self.at + self.lowered.startswith(" ", self.at)

    def since(self, start: int) -> Span:
        return Span(self.text, start, self.at)

    def number(self, digits: str) -> int:
        digits = digits.replace(" ", "")
        if len(digits) > limits.DIGITS.most:
            limits.DIGITS.check(len(digits.lstrip("+-")), quoted(self.text))
        return int(digits)

    def expected(self, wanted: str) -> OddsbookError:
        start = self.next_start()
        rest = self.text[start:]
        place = f"cannot read {quoted(rest, 20)} at character {start + 1}" if rest else "the text ends early"
        return self.since(start).error(f"{place}. Expected {wanted}.")
