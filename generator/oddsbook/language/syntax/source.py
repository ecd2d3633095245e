"""The text of an expression, stretches of it, and refusals that point at them."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.wording import message


class Source(NamedTuple):
    text: str  # On one line, with single spaces.
    file: str = ""  # For a rule from a define block.
    lines: tuple[tuple[int, int], ...] = ()  # Where each of its lines starts in the text, and that line's number.


class Offer(NamedTuple):
    text: str
    meaning: str


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def typed(self) -> str:
        return self.source.text[self.start : self.end]

    def between(self, start: int, end: int) -> "Span":
        return Span(self.source, start, end)

    def context(self) -> tuple["Span", int]:
        """What a message quotes: the whole expression, or this stretch's lines of a file and the first one's number."""
        text, _, lines = self.source
        if not lines:
            return self.between(0, len(text)), 0
        starts = [start for start, _ in lines]
        first, after = (bisect_right(starts, place) for place in (self.start, max(self.start, self.end - 1)))
        end = starts[after] - 1 if after < len(starts) else len(text)
        return self.between(starts[first - 1], max(end, self.end)), lines[first - 1][1]

    def error(self, key: str, /, *offers: tuple[str, str], **values: object) -> "NotationError":
        """A refusal. Each offer is a replacement for this stretch, and the key of what that would mean."""
        text, (context, _) = self.source.text, self.context()
        before, after = text[context.start : self.start], text[self.end : context.end]
        values = {"typed": self.typed, **values}
        rewritten = [Offer(before + new + after, message(meaning, **values)) for new, meaning in offers]
        return NotationError(self, message(key, **values), rewritten, key)


class NotationError(OddsbookError):
    def __init__(self, span: Span, cause: str, offers: Sequence[Offer], key: str) -> None:
        super().__init__(span, cause, offers, key)
        self.span, self.cause, self.offers, self.key = span, cause, offers, key

    def __str__(self) -> str:
        context, line = self.span.context()
        place = ", ".join(filter(None, [self.span.source.file, f"line {line}"])) + ": " if line else ""
        width = max((len(offer.text) for offer in self.offers), default=0)
        offers = "".join(f"\n  {text:<{width}}   {meaning}" for text, meaning in self.offers)
        return f"{place}in {quoted(context.typed)}, {self.cause}{' Write:' if offers else ''}{offers}"
