"""What the extension learns of a page, and what it leaves to whoever is reading the page."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown.extensions.footnotes import FootnoteExtension

BACK_ARROW = "&#8617;&#65038;"  # The second keeps it from being an emoji.

# A def, or a line that was meant as one: "deff f(n) =", "f(n) =" or "let x =".
LIKE_A_RULE = re.compile(
    r"^[ \t]*(?:def\b|(?:\w+[ \t]+)?\w+[ \t]*(?:\([^()\n]*\)[ \t]*)?=)", re.IGNORECASE | re.MULTILINE
)


class Fence(NamedTuple):
    text: str
    line: int
    info: str  # What follows the opening ```.
    is_nested: bool

    @property
    def defines_rules(self) -> bool:
        return self.info.lower() == "define" and bool(LIKE_A_RULE.search(self.text))


@dataclass(kw_only=True)
class Page:
    text: str = ""
    fences: list[Fence] = field(default_factory=list)
    footnotes: FootnoteExtension = field(default_factory=lambda: FootnoteExtension(BACKLINK_TEXT=BACK_ARROW))

    def line_of(self, written: str, after: int = 0) -> int:
        """Python-Markdown keeps no line numbers, so this looks for the text, in the lines past `after`."""
        wanted, lines = "".join(written.partition("\n")[0].split()), enumerate(self.text.split("\n"), 1)
        return next((number for number, line in lines if number > after and wanted in "".join(line.split())), after + 1)

    def add_fence(self, opening: str, info: str, text: str, is_nested: bool) -> Fence:
        end_of_last = next((last.line + last.text.count("\n") + 1 for last in self.fences[-1:]), 0)
        self.fences.append(Fence(text, self.line_of(opening, end_of_last), info, is_nested))
        return self.fences[-1]

    def figure(self, source: str) -> str:
        """Text to stand in the figure's place."""
        return ""

    def stand_in(self, fence: Fence) -> str:
        """Text to stand in the fence's place, or none if it is shown as code."""
        return ""

    def warn(self, written: str, message: str) -> None:
        """Warn of the line that has this text."""

    def finish(self, root: Element) -> None:
        """Change the finished tree."""
