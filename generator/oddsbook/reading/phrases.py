"""Rewrites what people type and paste as notation, by the patterns in phrases.toml and the content's own words."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from oddsbook import limits
from oddsbook.language.syntax.scanner import lowered, tidied
from oddsbook.language.syntax.source import Source, Span
from oddsbook.language.wording import data

Phrase: TypeAlias = Mapping[str, Any]

MOST_PASSES = 12
PART = r"<([a-z][a-z0-9_]*)>"
GROUP = r"\$([1-9])"
SLOT = r"(\{[a-z]+\})"
WORD_CHARACTER = r"\wÀ-ɏͰ-ӿ"


class Vocabulary(NamedTuple):
    """The words that a content folder adds."""

    damage_types: tuple[str, ...] = ()
    means: tuple[tuple[str, str], ...] = ()  # A {slot} in the words stands for a number.


class Rephrased(NamedTuple):
    text: str
    used: tuple[Phrase, ...]


class Phrasebook:
    def __init__(self, own: Vocabulary) -> None:
        built_in = data("phrases", Path(__file__).parent)
        self.lists = {**built_in["lists"], "damage_types": [*built_in["lists"]["damage_types"], *own.damage_types]}
        self.parts = {name: f"(?:{_any_of(words)})" for name, words in self.lists.items()} | built_in["parts"]
        self.line: list[Phrase] = [*_substitutions(own.means), *built_in["line"]]
        self.roll: list[Phrase] = [*_substitutions(built_in["means"].items()), *built_in["roll"]]
        self._patterns: dict[str, re.Pattern[str]] = {}

    @cached_property
    def words(self) -> list[str]:
        """Those that a mistyped word may have meant."""
        return sorted({word for each in self.lists.values() for phrase in each for word in phrase.split()})

    @cached_property
    def known(self) -> set[str]:
        """Every word of every phrase."""
        patterns = [*self.parts.values(), *(phrase["find"] for phrase in (*self.line, *self.roll))]
        return set(re.findall(r"[a-z]+", re.sub(PART, " ", " ".join(patterns))))

    def pattern(self, find: str) -> re.Pattern[str]:
        if find not in self._patterns:
            self._patterns[find] = re.compile(self._expanded(find), re.ASCII | re.IGNORECASE)
        return self._patterns[find]

    def _expanded(self, find: str) -> str:
        return re.sub(PART, lambda part: self._expanded(self.parts[part[1]]), find)

    def rephrased(self, text: str, phrases: Sequence[Phrase], other: Phrase | None = None) -> Rephrased:
        """The text after these phrases. The phrase `other` writes its other spelling."""
        names = re.findall(r"\b(?:let|def) ([a-z_][a-z0-9_]*)", lowered(text))
        used: list[Phrase] = []
        for passes in range(MOST_PASSES):
            before = text
            for phrase in (phrase for phrase in phrases if not (passes and "once" in phrase)):
                for _ in range(limits.SEVERAL.most if "again" in phrase else 1):
                    if (written := self._applied(phrase, "other" if phrase is other else "write", text, names)) == text:
                        break
                    text = tidied(written)
                    limits.LENGTH.check(len(text), "the expression")
                    used += [] if phrase in used else [phrase]
            if text == before:
                break
        return Rephrased(text, tuple(used))

    def _applied(self, phrase: Phrase, key: str, text: str, names: Collection[str]) -> str:
        def replacement(found: re.Match[str]) -> str:
            if any(word in names for word in re.findall(r"[a-z_][a-z0-9_]*", lowered(found[0]))):
                return found[0]  # A word that the text has defined is a name, and no phrase.
            if "refuse" in phrase and not (phrase.get("average") and _is_average(found[2], found[3])):
                offers = [(_filled(spelling, found), meaning) for spelling, meaning in phrase["offers"]]
                raise Span(Source(text), *found.span()).error(phrase["refuse"], *offers)
            return _filled(phrase[key], found)

        return self.pattern(phrase["find"]).sub(replacement, text)


@lru_cache(maxsize=4)
def phrasebook(own: Vocabulary) -> Phrasebook:
    return Phrasebook(own)


def _filled(template: str, found: re.Match[str]) -> str:
    return re.sub(GROUP, lambda group: found[int(group[1])] or "", template)


def _literal(words: str) -> str:
    """A pattern for these very words. Neither language is asked to ignore the case of letters beyond A to Z."""
    return "".join(map(_character, words))


def _character(character: str) -> str:
    if character.isascii():
        return character if character.isalnum() or character == " " else f"\\x{ord(character):02x}"
    cases = character.lower() + character.upper()
    return f"[{cases}]" if len(cases) == 2 and cases[0] != cases[1] else character


def _any_of(phrases: Sequence[str]) -> str:
    return "|".join(map(_literal, sorted(phrases, key=len, reverse=True)))


def _substitutions(means: Collection[tuple[str, str]]) -> list[Phrase]:
    """The longest first, so that "mit vorteil" is found before "mit"."""
    phrases: list[Phrase] = []
    for words, meaning in sorted(means, key=lambda pair: -len(pair[0])):
        pieces = re.split(SLOT, words)
        find = "".join(r"(\d+)" if place % 2 else _literal(piece) for place, piece in enumerate(pieces))
        for group, slot in enumerate(pieces[1::2], 2):
            meaning = meaning.replace(slot, f"${group}")
        whole = f"(^|[^{WORD_CHARACTER}]){find}(?![(:{WORD_CHARACTER}])"
        phrases.append({"find": whole, "write": f"$1{meaning}", "once": True})
    return phrases


def _is_average(printed: str, dice: str) -> bool:
    """Stat blocks round the average down. Only sums of plain dice and numbers are printed so."""
    doubled = 0
    for part in re.findall(r"[-+]?[^-+]+", lowered(dice).replace(" ", "")):
        if not (found := re.fullmatch(r"([-+]?)(?:([0-9]{0,6})d)?([0-9]{1,6})", part)):
            return False
        sign, count, number = found.groups()
        size = 2 * int(number) if count is None else int(count or 1) * (int(number) + 1)
        doubled += -size if sign == "-" else size
    return float(printed) in (doubled // 2, doubled / 2)
