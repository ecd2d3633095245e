"""Reads whatever is typed or pasted, for the command line and the browser alike.

text ──lines──▶ statements ──phrases──▶ notation ──parse──▶ rolls, with labels and notes
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from oddsbook import limits
from oddsbook.anydice import translator as anydice
from oddsbook.budget import Budget
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import NO_RULES, Definition, Rulebook, definitions_in
from oddsbook.language.syntax.scanner import lowered, source_of_lines, tidied
from oddsbook.language.syntax.source import NotationError, Offer, Source, Span
from oddsbook.language.syntax.tree import Rule
from oddsbook.language.wording import message
from oddsbook.reading.lines import Labelled, Statement, joined, statements
from oddsbook.reading.offers import OfferCheck, is_prose, rolls_within
from oddsbook.reading.phrases import Vocabulary
from oddsbook.reading.statement import Note, StatementReader, TypedRoll, extent


class TypedError(NotationError):
    """A refusal that knows its place in the text as it was typed."""

    place: tuple[int, int]  # Of the fault.
    replaces: tuple[int, int]  # What each offer stands in for.


def read_rolls(
    typed: str,
    depth: int | None = None,
    rules: Rulebook = NO_RULES,
    vocabulary: Callable[[], Vocabulary] = Vocabulary,
    joins_lines: bool = False,
) -> list[TypedRoll]:
    """One roll or more. With `joins_lines`, lines that make one expression are that, and not a roll each."""
    limits.PASTED.check(len(typed), "the text")
    reader = StatementReader(depth, rules, vocabulary)
    with Budget(quoted(tidied(typed))):
        is_one_line = "\n" not in typed.strip()
        may_be_one = is_one_line or (joins_lines and len(tidied(typed)) <= limits.LENGTH.most)
        if whole := may_be_one and reader.plain(typed.strip()):
            return [whole if is_one_line else _noted_as_lines(whole, reader)]
        return _anydice_outputs(typed, reader) if anydice.is_program(typed) else _lines(typed, reader)


def _noted_as_lines(whole: TypedRoll, reader: StatementReader) -> TypedRoll:
    with suppress(OddsbookError):
        if len(apart := _lines(whole.typed, reader)) > 1:
            return whole._replace(notes=(*whole.notes, Note(message("note_lines", notation=_notation(apart)), None)))
    return whole


def read_one_roll(typed: str, depth: int | None, rules: Rulebook, vocabulary: Callable[[], Vocabulary]) -> Roll:
    rolls = read_rolls(typed, depth, rules, vocabulary, joins_lines=True)
    if len(rolls) > 1:
        raise OddsbookError(message("several_rolls", text=quoted(tidied(typed)), count=len(rolls)))
    return rolls[0].roll


def _notation(rolls: Sequence[TypedRoll]) -> str:
    return joined([Labelled(each.label, each.roll.text) for each in rolls])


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


def _lines(typed: str, outer: StatementReader) -> list[TypedRoll]:
    found = statements(typed)
    defs = [each for each in found if each.is_definition]
    reader = StatementReader(outer.depth, _rules(defs, outer.rules) if defs else outer.rules, outer.vocabulary)
    rolls: list[TypedRoll] = []
    for each in sorted(found, key=lambda each: not each.is_definition):
        try:
            if each.is_definition:
                _read_definition(reader.rules, each.text)
            else:
                rolls += _labelled_by_comment(reader.rolls(each.text), each.comment)
        except NotationError as error:
            if error.span.source.file:
                raise
            raise _placed(_with_readable_offers(error, each, reader), each, typed) from None
        limits.SEVERAL.check(len(rolls), "the text")
    if not rolls:
        raise OddsbookError(message("only_rules" if defs else "empty"))
    return rolls


def _rules(defs: Sequence[Statement], outer: Rulebook) -> Rulebook:
    return TypedRules(
        [each for statement in defs for each in definitions_in(statement.text, "", statement.line)], outer
    )


def _read_definition(rules: Rulebook, text: str) -> str:
    own = TypedRules(definitions_in(text, "", 1), rules)
    for name in own.definitions:
        _ = own[name].body
    return text


def _labelled_by_comment(rolls: list[TypedRoll], comment: str) -> list[TypedRoll]:
    return [rolls[0]._replace(label=rolls[0].label or comment)] if len(rolls) == 1 else rolls


def _with_readable_offers(error: NotationError, statement: Statement, reader: StatementReader) -> NotationError:
    read = (
        partial(_read_definition, reader.rules)
        if statement.is_definition
        else lambda text: _notation(reader.rolls(text))
    )
    check, for_a_word = OfferCheck(read), is_prose(error)
    offers = check.readable(list(error.offers), for_a_word)
    if not offers and for_a_word:
        offers = check.readable(rolls_within(statement.text, reader.book), for_a_word)
    elif not offers and check.dead_end:
        return check.dead_end  # Whichever was meant, this is the fault to mend first.
    return NotationError(error.span, error.cause, offers, error.key)


def _placed(error: NotationError, statement: Statement, typed: str) -> TypedError:
    text, (_, start, end) = error.span.source.text, error.span
    source = Source(text, "", ((0, statement.line),) if "\n" in typed.strip() else ())
    placed = TypedError(Span(source, start, end), error.cause, error.offers, error.key)
    placed.replaces = statement.start, statement.end
    placed.place = _place(error.span, typed, *placed.replaces)
    return placed


def _place(span: Span, typed: str, start: int, end: int) -> tuple[int, int]:
    """Where the span was typed, between `start` and `end`. It is all of that if phrases have rewritten the span."""
    if not (fault := lowered(span.typed).strip()):
        return (end, end) if span.start == len(span.source.text) else (start, end)
    earlier = lowered(span.source.text[: span.start]).count(fault)
    places = [start + found.start() for found in re.finditer(re.escape(fault), lowered(typed[start:end]))]
    if not places:
        return start, end
    first = places[min(earlier, len(places) - 1)]
    return first, first + len(fault)


def _anydice_outputs(typed: str, reader: StatementReader) -> list[TypedRoll]:
    code = anydice.without_comments(typed)
    source = source_of_lines(code, "", 1) if "\n" in typed.strip() else Source(tidied(code))
    try:
        outputs = anydice.Translator(source, extent).program()
        limits.SEVERAL.check(len(outputs), "the text")
        rolls = [TypedRoll(label, span.typed, reader.roll(notation)) for label, notation, span in outputs]
    except NotationError as error:
        raise _placed_in_program(error, source, typed, reader) from None
    if not rolls:
        raise OddsbookError(message("empty"))
    return rolls


def _placed_in_program(error: NotationError, source: Source, typed: str, reader: StatementReader) -> TypedError:
    """A fault may be in the program, or in the notation that an output became."""
    context, line = error.span.context()
    lines = typed.split("\n")
    start = sum(len(each) + 1 for each in lines[: max(line - 1, 0)])
    replaces = (start, start + len(lines[line - 1])) if line else (0, len(typed))
    offers = list(error.offers) if error.span.source == source else []
    if (
        error.key == "unreadable"
        and not line
        and (plain := re.fullmatch(r'output (.*?)(?: named ".*")?', lowered(context.typed)))
    ):
        offers.append(Offer(plain[1], message("as_notation")))

    def read(text: str) -> str:
        rolls = _anydice_outputs(text, reader) if anydice.is_program(text) else reader.rolls(text)
        return text if line else _notation(rolls)

    placed = TypedError(error.span, error.cause, OfferCheck(read).readable(offers, True), error.key)
    placed.replaces = replaces
    placed.place = _place(Span(Source(error.span.typed), 0, len(error.span.typed)), typed, *replaces)
    return placed
