"""What keeps a text from having one meaning: a span that fits nowhere, or one that fits in several ways."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from oddsbook.reading.spans.tokens import Token


class Misfit(Exception):
    def __init__(self, tokens: Sequence[Token], key: str = "misplaced") -> None:
        self.tokens, self.key = tokens, key


class Doubt(NamedTuple):
    key: str  # Of its message.
    tokens: Sequence[Token]
    meanings: tuple[str, ...]  # The key of each. There are none if the first sense is plain, and the second only noted.


class Doubts:
    """A text is assembled once with the first meaning of each doubt, and then again for each other meaning."""

    def __init__(self, picks: Mapping[int, int]) -> None:
        self.picks = picks  # By the order in which the doubts are met.
        self.met: list[Doubt] = []

    def choose(self, key: str, tokens: Sequence[Token], *meanings: str) -> str:
        self.met.append(Doubt(key, tokens, meanings))
        return meanings[self.picks.get(len(self.met) - 1, 0)]

    def is_stretched(self, key: str, tokens: Sequence[Token]) -> bool:
        """Whether to take the second sense of words that have one plain sense."""
        self.met.append(Doubt(key, tokens, ()))
        return len(self.met) - 1 in self.picks
