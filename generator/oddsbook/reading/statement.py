"""Reads one statement of typed text as labelled rolls, each with its notes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from oddsbook import limits
from oddsbook.anydice import translator as anydice
from oddsbook.errors import OddsbookError
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import NotationError, Offer, Source
from oddsbook.language.wording import message
from oddsbook.reading.lines import Labelled, joined, labelled_rolls
from oddsbook.reading.notes import Doubt, doubts
from oddsbook.reading.offers import as_typed, check_dice, offers_for
from oddsbook.reading.phrases import Phrasebook, Vocabulary, phrasebook

MOST_NOTES = 10


class Note(NamedTuple):
    text: str  # It ends with the other spelling.
    roll: Roll | None  # That spelling, if it is one roll.


class TypedRoll(NamedTuple):
    label: str  # Empty if it was given none.
    typed: str
    roll: Roll  # Its text is the plain notation.
    notes: tuple[Note, ...] = ()

    @property
    def name(self) -> str:
        return self.label or self.roll.text


def extent(notation: str) -> tuple[int, int]:
    outcomes = Roll(notation).distribution.outcomes
    return outcomes[0], outcomes[-1]


class StatementReader:
    def __init__(self, depth: int | None, rules: Rulebook, vocabulary: Callable[[], Vocabulary]) -> None:
        self.depth, self.rules, self.vocabulary = depth, rules, vocabulary

    @cached_property
    def book(self) -> Phrasebook:
        return phrasebook(self.vocabulary())

    def roll(self, notation: str) -> Roll:
        roll = Roll(notation, self.depth, self.rules)
        check_dice(roll)
        return roll

    def plain(self, text: str) -> TypedRoll | None:
        """The text as notation, if it is that already."""
        try:
            return self.noted(text, self.roll(text))
        except NotationError:
            return None

    def noted(self, typed: str, roll: Roll, *more: Doubt) -> TypedRoll:
        return TypedRoll("", typed, roll, tuple(self.notes(*more, *doubts(roll.tree, tidied(roll.text)))))

    def notes(self, *found: Doubt) -> Iterator[Note]:
        for key, typed, notation in found[:MOST_NOTES]:
            with suppress(OddsbookError):  # No note is better than one whose spelling is refused.
                other = self.totalled(notation, True)
                yield Note(message(key, typed=typed, notation=other.text), other)

    def rolls(self, text: str) -> list[TypedRoll]:
        """A refusal's offers are whole statements, though not yet ones that are sure to be read."""
        if not text.startswith(("/", "!", ".")) and (plain := self.plain(text)):
            return [plain]
        line = self.book.rephrased(text, self.book.line)
        pieces = labelled_rolls(line.text) or [Labelled("", text)]
        limits.SEVERAL.check(len(pieces), "the text")
        rolls = [self.piece(pieces, place, text) for place in range(len(pieces))]
        for phrase in (phrase for phrase in line.used if "note" in phrase):
            others = labelled_rolls(self.book.rephrased(text, self.book.line, phrase).text)
            for place, (piece, other) in enumerate(zip(pieces, others)):
                if other.text != piece.text:
                    doubt = Doubt(phrase["note"], "", self.book.rephrased(other.text, self.book.roll).text)
                    rolls[place] = rolls[place]._replace(notes=(*rolls[place].notes, *self.notes(doubt)))
        return rolls

    def piece(self, pieces: list[Labelled], place: int, statement: str) -> TypedRoll:
        label, text = pieces[place]
        try:
            return self.one_roll(text)._replace(
                label=label, typed=statement if len(pieces) == 1 and not label else text
            )
        except NotationError as error:
            if error.span.source.lines:  # The fault is in a named rule.
                raise
            offers = [
                Offer(joined([*pieces[:place], Labelled(label, offer.text), *pieces[place + 1 :]]), offer.meaning)
                for offer in offers_for(error, self.book)
            ]
            shown = as_typed(error, statement, self.book)
            raise NotationError(shown.span, shown.cause, offers, shown.key) from None

    def one_roll(self, text: str) -> TypedRoll:
        if plain := self.plain(text):
            return plain
        if anydice.is_expression(text):
            source = Source(tidied(anydice.without_comments(text)))
            return TypedRoll("", text, self.roll(anydice.Translator(source, extent).lone_expression()))
        rephrased = self.book.rephrased(text, self.book.roll)
        others = [
            Doubt(phrase["note"], "", self.book.rephrased(text, self.book.roll, phrase).text)
            for phrase in rephrased.used
            if "note" in phrase
        ]
        is_in_words = any("total" in phrase for phrase in rephrased.used) and not set(text) & set("<>=")
        return self.noted(text, self.totalled(rephrased.text or text, is_in_words), *others)

    def totalled(self, notation: str, compares_totals: bool) -> Roll:
        """Words such as "at least" are about the total, so they gain the brackets that say so."""
        while True:
            try:
                return self.roll(notation)
            except NotationError as error:
                is_in_doubt = error.key == "count_or_total" and len(error.offers) > 1
                if not compares_totals or not is_in_doubt or error.span.source.lines:
                    raise
                notation = error.offers[1].text
