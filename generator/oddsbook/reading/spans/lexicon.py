"""Finds the phrases of words.toml, and an owner's own, among tokens."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from oddsbook.reading.spans.tokens import Token, spelled, tokens_of, with_offsets
from oddsbook.reading.wording import data

SLOT = r"(\{[a-z]+\})"
NUMBER_STEPS = {"number": "#", "face": "#s", "or_more": "#+"}


class Vocabulary(NamedTuple):
    """The words that a content folder adds."""

    damage_types: tuple[str, ...] = ()
    means: tuple[tuple[str, str], ...] = ()  # A {slot} in the words stands for a number.


class Step(NamedTuple):
    choices: Mapping[str, list[list[str]]]  # Each is a row of words, filed under its first.
    is_optional: bool


class Phrase(NamedTuple):
    role: str
    steps: list[Step]
    value: str


class Match(NamedTuple):
    role: str
    value: str
    numbers: tuple[str, ...]
    end: int  # The index of the token after it.


class Lexicon:
    def __init__(self, own: Vocabulary) -> None:
        lists = data("words")["lists"]
        self.lists: dict[str, list[str]] = {**lists, "damage_type": [*lists["damage_type"], *own.damage_types]}
        # The longest first, so that "mit vorteil" is found before "mit".
        self.own = [(_own_pattern(words), words, meaning) for words, meaning in sorted(own.means, key=_by_length)]
        self.by_first_word: dict[str, list[Phrase]] = {}
        steps = lru_cache(maxsize=None)(self._step)
        for role, phrases in data("words")["roles"].items():
            for text, value in phrases.items():
                phrase = Phrase(role, [steps(step) for step in text.split()], value)
                for word in _first_words(phrase.steps):
                    self.by_first_word.setdefault(word, []).append(phrase)

    def _step(self, text: str) -> Step:
        is_optional = len(text) > 1 and text.endswith("?")
        choices: dict[str, list[list[str]]] = {}
        for choice in (text[:-1] if is_optional else text).split("|"):
            for each in self.lists[choice[1:-1]] if re.fullmatch(r"<\w+>", choice) else [choice]:
                words = [each] if each.startswith("#") else [token.word for token in tokens_of(each)]
                choices.setdefault(words[0], []).append(words)
        return Step(choices, is_optional)

    @cached_property
    def words(self) -> list[str]:
        """Those that a mistyped word may have meant."""
        return sorted(word for word in self.by_first_word if word.isalpha())

    def matches(self, tokens: Sequence[Token], start: int) -> list[Match]:
        """The phrases that start at a token, the longest first."""
        found = [
            Match(phrase.role, _filled(phrase.value, numbers), numbers, end)
            for key in _keys(tokens[start])
            for phrase in self.by_first_word.get(key, ())
            for end, numbers in _ends(phrase.steps, tokens, start)
        ]
        return sorted(found, key=lambda match: -match.end)

    def translated(self, tokens: Sequence[Token]) -> list[Token]:
        """With the owner's words and number words as what they stand for. Those tokens keep the words' place."""
        text, placed = spelled(tokens), list(with_offsets(tokens))
        index_after = {at + len(token.text): index + 1 for index, (token, at) in enumerate(placed)}
        found: list[Token] = []
        index = 0
        while index < len(tokens):
            first, at = placed[index]
            meaning, index = self._own_meaning(text, at, index_after) or ("", index + 1)
            for position, token in enumerate(tokens_of(meaning) if meaning else [first]):
                is_spaced = token.is_spaced if position else first.is_spaced
                placed_token = token._replace(start=first.start, end=tokens[index - 1].end, line=first.line)
                found.append(_as_number(placed_token._replace(is_spaced=is_spaced)))
        return found

    def _own_meaning(self, text: str, at: int, index_after: Mapping[int, int]) -> tuple[str, int] | None:
        for pattern, words, meaning in self.own:
            if (found := pattern.match(text, at)) and found.end() in index_after:
                for slot, number in zip(re.findall(SLOT, words), found.groups()):
                    meaning = meaning.replace(slot, number)
                return meaning or ".", index_after[found.end()]  # A word that means nothing is filler, as a stop is.
        return None


@lru_cache(maxsize=4)
def lexicon_of(own: Vocabulary) -> Lexicon:
    return Lexicon(own)


def _by_length(pair: tuple[str, str]) -> int:
    return -len(pair[0])


def _own_pattern(words: str) -> re.Pattern[str]:
    pieces = ["([0-9]+)" if index % 2 else re.escape(piece) for index, piece in enumerate(re.split(SLOT, words))]
    return re.compile("".join(pieces) + r"(?!\()", re.IGNORECASE)


def _as_number(token: Token) -> Token:
    if not (number := data("words")["numbers"].get(token.word)):
        return token
    return token._replace(kind="number" if number.isdigit() else "face", word=number)


def _first_words(steps: Sequence[Step]) -> set[str]:
    return {*steps[0].choices, *(_first_words(steps[1:]) if steps[0].is_optional else ())}


def _keys(token: Token) -> list[str]:
    """What a step may call it. A number with a comma or a point fills no step."""
    is_whole = token.kind in NUMBER_STEPS and not re.search("[.,]", token.word)
    return [token.word, NUMBER_STEPS[token.kind]] if is_whole else [token.word]


def _ends(steps: Sequence[Step], tokens: Sequence[Token], at: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each way that the steps fit: where they end, and the numbers that they took."""
    if not steps:
        yield at, ()
        return
    for key in _keys(tokens[at]) if at < len(tokens) else ():
        taken = (tokens[at].word.rstrip("'’s+"),) if key.startswith("#") else ()
        for _, *rest in steps[0].choices.get(key, ()):
            after = at + 1 + len(rest)
            if [token.word for token in tokens[at + 1 : after]] == rest:
                yield from ((end, taken + numbers) for end, numbers in _ends(steps[1:], tokens, after))
    if steps[0].is_optional:
        yield from _ends(steps[1:], tokens, at)


def _filled(value: str, numbers: Sequence[str]) -> str:
    return re.sub(r"\$([1-9])", lambda slot: numbers[int(slot[1]) - 1], value)
