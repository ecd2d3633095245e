"""Makes a roll of typed notation, and refuses at once whatever would be refused later or is seldom meant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from oddsbook.errors import OddsbookError
from oddsbook.language.evaluate.die import Depth, RolledDie
from oddsbook.language.roll import Roll
from oddsbook.language.sweeps import rolls_of, values_in_words
from oddsbook.language.syntax.rulebook import Definition, Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import Source
from oddsbook.language.syntax.tree import Die, Rule, Term
from oddsbook.language.syntax.walk import descendants, kept_ranks, plain_value, term_numbers
from oddsbook.reading.oddities.find import oddities

MOST_NOTES = 10


class Note(NamedTuple):
    text: str  # It ends with the other spelling.
    roll: Roll | None  # That spelling.


class TypedRoll(NamedTuple):
    label: str  # Empty if it was given none.
    typed: str
    roll: Roll  # Its text is the plain notation.
    notes: tuple[Note, ...] = ()
    is_aside: bool = False  # It is listed beside the answer, as a roll to hit is beside its damage.
    unused: tuple[tuple[int, int], ...] = ()  # The places of the prose that was left over.

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [self.label, values_in_words(self.roll.at)])) or self.roll.text

    def swept(self) -> "list[TypedRoll]":
        """Itself, or every roll of the sweep that it begins."""
        if not (sweep := self.roll.sweep) or sweep.need:
            return [self]
        return [self, *[TypedRoll(self.label, self.typed, roll) for roll in sweep.rolls[1:]]]


class TypedRules(Rulebook):
    """The defs in a text. They hide the content's rules from that text, but not from each other."""

    def __init__(self, definitions: Sequence[Definition], outer: Rulebook) -> None:
        super().__init__(definitions)
        self.outer = outer
        _ = self.definitions  # A name defined twice is refused first, as in the twin.

    def __getitem__(self, name: str) -> Rule:
        return super().__getitem__(name) if name in self.definitions else self.outer[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self.definitions, *self.outer]))


class Roller(NamedTuple):
    depth: int | None
    rules: Rulebook

    def roll(self, notation: str) -> Roll:
        """Some faults, such as rerolling a face that is not there, show only in working the roll out. Find them now."""
        roll = rolls_of(notation, self.depth, self.rules)[0]
        if any(isinstance(node, Term) and _is_faulty(node) for node in descendants(roll.tree)):
            _ = roll.result
        return roll

    def typed_roll(self, notation: str) -> TypedRoll:
        roll = self.roll(notation)
        found = oddities(roll.tree, Source(tidied(notation)))
        for oddity in found:
            if not oddity.is_note:
                raise oddity.error()
        notes = [note for each in found[:MOST_NOTES] for note in self.notes(each.cause, each.offers[0].text)]
        return TypedRoll("", notation, roll, tuple(notes))

    def notes(self, text: str, notation: str) -> list[Note]:
        with suppress(OddsbookError):  # No note is better than one whose spelling is refused.
            return [Note(f"{text} {notation}", self.roll(notation))]
        return []


def _is_faulty(term: Term) -> bool:
    if any(number is not term.count for number in term_numbers(term)):
        return False
    try:
        if isinstance(term.source, Die) and term.source.varies:
            RolledDie(term.source, plain_value, term.span, Depth(1)).totals()
    except OddsbookError:
        return True
    return isinstance(term.count, int) and kept_ranks(term.keeps, term.count) is None
