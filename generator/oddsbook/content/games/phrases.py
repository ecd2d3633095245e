"""What players type to find a page, with slots for the numbers that fill in its calculator."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from oddsbook.content.fields import Text, TomlTable
from oddsbook.content.games.odds import Odds
from oddsbook.content.games.parameters import Choice, names_in, refuse_cells
from oddsbook.errors import OddsbookError, quoted, suggestion


class PhraseEntry(TomlTable):
    text: Text
    set: dict[str, Any] = {}


class Phrase(NamedTuple):
    text: str
    calculator: str  # Its name. A page with none has only phrases with no slots.
    settings: tuple[tuple[str, Choice], ...]
    chooses: bool = True  # A term only sets a control, once other words have said which game is meant.


def read_phrase(entry: PhraseEntry, calculators: Sequence[Odds]) -> Phrase:
    """It fills in the page's first calculator that has every parameter that it names."""
    refuse_cells(entry.text)
    names = [*names_in(entry.text), *entry.set]
    for odds in calculators:
        if set(names) <= set(odds.parameters):
            found = [(name, odds.parameters[name].control.find(to, odds.rulebook)) for name, to in entry.set.items()]
            return Phrase(entry.text, odds.name, tuple(found))
    if not names:
        return Phrase(entry.text, "", ())
    known = [name for odds in calculators for name in odds.parameters]
    for name in names:
        if name not in known:
            raise OddsbookError(
                f"in {quoted(entry.text)}, no calculator on this page has {quoted(name)}. {suggestion(name, known)}"
            )
    raise OddsbookError(f"{quoted(entry.text)} fills in two calculators at once. Split it into two phrases.")


def read_pool(names: Sequence[str], blocks: Sequence[Odds]) -> tuple[str, ...]:
    """Steppers that make up one pool, such as a die of each colour."""
    steppers = [name for odds in blocks for name, each in odds.parameters.items() if each.control.kind == "stepper"]
    for name in names:
        if name not in steppers:
            raise OddsbookError(f"no calculator on this page has a number {quoted(name)}. {suggestion(name, steppers)}")
    return tuple(names)
