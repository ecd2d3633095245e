"""Reads one statement as rolls, and points any refusal at what was typed."""

from collections.abc import Sequence

from oddsbook import limits
from oddsbook.language.syntax.parser import parse
from oddsbook.language.syntax.rulebook import definitions_in
from oddsbook.language.syntax.source import NotationError, Offer, Source
from oddsbook.language.syntax.sweep import parse_sweep
from oddsbook.reading.assembly.questions import Question
from oddsbook.reading.label_notes import label_note
from oddsbook.reading.meanings import Reading, comment_offers, joined
from oddsbook.reading.oddities.find import oddities
from oddsbook.reading.oddities.other_rollers import without_criticals
from oddsbook.reading.programs import expression_roll
from oddsbook.reading.refusals import TypedError, located, quoted_places, refusal, runs_of_words
from oddsbook.reading.spans.claims import claims_of
from oddsbook.reading.spans.lexicon import Lexicon
from oddsbook.reading.spans.pieces import claims_in, pieces_of
from oddsbook.reading.spans.statements import Statement
from oddsbook.reading.spans.tokens import Token, place_of, spelled
from oddsbook.reading.typed_rolls import Note, Roller, TypedRoll, TypedRules
from oddsbook.reading.wording import message

ABOUT_WORDS = ("unreadable", "unknown_name", "needs_brackets", "ends_early")  # What the parser says of prose.


class StatementReader:
    def __init__(self, typed: str, statement: Statement, roller: Roller, lexicon: Lexicon) -> None:
        self.typed, self.statement, self.roller, self.lexicon = typed, statement, roller, lexicon
        self.tokens = statement.tokens
        self.has_rules = isinstance(roller.rules, TypedRules)  # Then a strange word is more likely a mistyped name.
        self.parse_errors: list[tuple[Sequence[Token], NotationError]] = []  # For each piece that is not notation.
        self.of_anydice: dict[str, TypedRoll | None] = {}  # By the text of such a piece.

    def check_rules(self) -> None:
        rules = TypedRules(definitions_in(spelled(self.tokens), "", 1), self.roller.rules)
        try:
            for name, definition in rules.definitions.items():
                for oddity in oddities(rules[name].body, definition.source):
                    if not oddity.is_note:
                        raise oddity.error()
        except NotationError as error:
            raise self.placed(error, error.offers, self.tokens) from None

    def rolls(self) -> list[TypedRoll]:
        limits.LENGTH.check(len(spelled(self.tokens)), "the expression")
        comment = self.statement.comment
        if comment and (doubt := comment_offers(self.tokens, comment)):
            key, offers = doubt
            raise refusal([*self.tokens, comment], place_of([comment]), message(key), offers, key)
        claims = self.statement.frame or claims_in(self.tokens, self.lexicon, self.notation_of, self.has_rules)
        reading = Reading(self.typed, self.tokens, claims, bool(self.statement.frame))
        try:
            (questions, left_over), notes = reading.meaning(self.lexicon)
        except TypedError as error:
            raise self.parser_error(error) or error from None
        limits.SEVERAL.check(len(questions), "the text")
        rolls = [self.roll(questions, index) for index in range(len(questions))]
        for index, text, notation in notes:
            rolls[index] = rolls[index]._replace(notes=(*rolls[index].notes, *self.roller.notes(text, notation)))
        main = next(index for index, each in enumerate(rolls) if not each.is_aside)
        is_one_total = sum(not each.is_aside for each in rolls) == 1 and not rolls[main].roll.is_test
        if is_one_total and (obeyed := label_note(self.tokens, rolls[main].roll.text, self.lexicon)):
            rolls[main] = rolls[main]._replace(notes=(*rolls[main].notes, *self.roller.notes(*obeyed)))
        if unused := runs_of_words(left_over, self.tokens):
            note = Note(message("unused", words=quoted_places(self.typed, unused)), None)
            rolls[main] = rolls[main]._replace(notes=(*rolls[main].notes, note), unused=tuple(unused))
        if comment and len(rolls) == 1 and not rolls[0].label:
            rolls[0] = rolls[0]._replace(label=comment.text.lstrip("#/ "))
        return rolls

    def notation_of(self, piece: Sequence[Token]) -> str:
        text = spelled(piece)
        try:
            _ = parse_sweep(Source(text), self.roller.rules) or parse(Source(text), self.roller.rules)
        except NotationError as error:
            if error.span.source.file:
                raise
            may_be_of_total = error.key == "count_or_total" and " " in error.span.typed
            if error.key not in ABOUT_WORDS and not may_be_of_total and not _has_prose(piece, self.lexicon):
                return text  # It is refused in its turn, with the other rolls in its offers.
            self.parse_errors.append((piece, error))
            try:
                self.of_anydice[text] = expression_roll(text)
            except NotationError as of_anydice:
                raise self.placed(of_anydice, [], piece) from None
            return text if self.of_anydice[text] else ""
        return "" if text.startswith(("/", "!", ".")) or piece[0].kind == "inline_open" else text

    def roll(self, questions: Sequence[Question], index: int) -> TypedRoll:
        label, notation, is_aside = questions[index]
        bodies = [body for _, body, _ in pieces_of(self.tokens)]
        body = bodies[index] if len(bodies) == len(questions) and not self.statement.frame else self.tokens
        try:
            roll = self.of_anydice.get(notation) or self.roller.typed_roll(notation)
        except NotationError as error:
            offers = [Offer(joined(_with(questions, index, text)), meaning) for text, meaning in _offers_of(error)]
            raise self.placed(error, offers, body) from None
        return roll._replace(label=label, typed=spelled(body), is_aside=is_aside)

    def parser_error(self, refused: TypedError) -> NotationError | None:
        """Of notation with a fault, the parser knows best what is wrong."""
        if refused.key not in ("unknown_words", "misplaced", "no_dice"):
            return None
        for piece, error in self.parse_errors:
            start, end = place_of(piece)
            is_notation = error.key not in ABOUT_WORDS or self.has_rules or not _has_prose(piece, self.lexicon)
            if start <= refused.place[0] < end and is_notation:
                before = spelled([token for token in self.tokens if token.end <= start])
                after = spelled([token for token in self.tokens if token.start >= end])
                offers = [Offer(f"{before} {text}{after}".strip(), meaning) for text, meaning in _offers_of(error)]
                return self.placed(error, offers or refused.offers, piece)
        return None

    def placed(self, error: NotationError, offers: Sequence[Offer], within: Sequence[Token]) -> NotationError:
        if error.span.source.file:
            return error  # The fault is in one of the content's rules.
        place = located(error.span, within or self.tokens)
        cause = error.cause if place else error.cause.replace(f'"{error.span.typed.strip()}"', "it")
        return refusal(self.tokens, place or place_of(self.tokens), cause, offers, error.key)


def _with(questions: Sequence[Question], index: int, notation: str) -> list[Question]:
    return [*questions[:index], Question(questions[index].label, notation), *questions[index + 1 :]]


def _offers_of(error: NotationError) -> list[Offer]:
    text = error.span.source.text
    is_about_criticals = error.key in ("strict_condition", "unreadable") and without_criticals(text) != text
    return [*error.offers, *([Offer(without_criticals(text), message("without_criticals"))] * is_about_criticals)]


def _has_prose(piece: Sequence[Token], lexicon: Lexicon) -> bool:
    """A word that is no part of a call, and touches no dice."""
    claims = claims_of(piece, lexicon)
    return any(
        claim.role != "notation" and token.kind == "word" and token.word not in ("and", "or", "given", "where")
        for before, claim in zip([None, *claims], claims)
        for token in claim.tokens
        if token.is_spaced or not before or before.role != "dice"
    )
