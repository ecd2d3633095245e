"""Warns of notation that is seldom meant as it reads. In content it keeps its meaning, so that stored sites open."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass

from oddsbook.content.games.odds import Odds
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import Source
from oddsbook.reading.oddities.find import oddities

KEPT = "It is worked out as written."


def warn_of_rules(rulebook: Rulebook, problems: Problems) -> None:
    for name, definition in rulebook.definitions.items():
        for oddity in oddities(rulebook[name].body, definition.source):
            if not oddity.is_note:
                problems.warnings.append(f"{oddity.error()}\n{KEPT}")


def warn_of_rolls(place: object, content: object, problems: Problems) -> None:
    """One warning for each kind, since a grid repeats its notation many times."""
    found = (oddity for roll in _rolls_in(content) for oddity in oddities(roll.tree, Source(tidied(roll.text))))
    for oddity in {oddity.key: oddity for oddity in found if not oddity.is_note}.values():
        problems.warn(place, f"{oddity.error()}\n{KEPT}")


def _rolls_in(content: object) -> Iterator[Roll]:
    if isinstance(content, Roll):
        yield content
    elif isinstance(content, Odds):
        with suppress(OddsbookError):  # That is reported when its page is made.
            yield from filter(None, [content.roll(question, content.defaults) for question in content.questions])
    elif isinstance(content, tuple | list):
        for each in content:
            yield from _rolls_in(each)
    elif isinstance(content, Mapping):
        yield from _rolls_in([] if isinstance(content, Rulebook) else list(content.values()))
    elif is_dataclass(content):
        yield from _rolls_in(vars(content))
