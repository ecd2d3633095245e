"""A stretch of notation that may not mean what it says, with the spellings of what it may mean."""

from typing import NamedTuple

from oddsbook.language.syntax.source import NotationError, Offer, Span
from oddsbook.reading.wording import message

COMPARISONS = (">=", "<=", ">", "<", "==", "!=")


class Oddity(NamedTuple):
    key: str  # Of its message. One that starts with "note" has a plain sense, and only notes the other.
    span: Span
    spellings: list[tuple[str, str]]  # Each replaces the span, and has the key of its meaning.

    @property
    def is_note(self) -> bool:
        return self.key.startswith("note")

    @property
    def cause(self) -> str:
        return message(self.key, typed=self.span.typed.strip())

    @property
    def offers(self) -> list[Offer]:
        text, (context, _) = self.span.source.text, self.span.context()
        before, after = text[context.start : self.span.start], text[self.span.end : context.end]
        return [Offer(before + spelling + after, meaning and message(meaning)) for spelling, meaning in self.spellings]

    def error(self) -> NotationError:
        return NotationError(self.span, self.cause, self.offers, self.key)
