"""Reads whatever is typed or pasted, for the command line and the browser alike.

text ──tokens──▶ statements ──claims──▶ spans with roles ──assembly──▶ questions ──parse──▶ rolls
"""

from collections.abc import Callable
from contextlib import suppress

from oddsbook import limits
from oddsbook.budget import Budget
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language import wording
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook, definitions_in
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import NotationError, Source, Span
from oddsbook.reading.programs import is_program, program_rolls
from oddsbook.reading.refusals import OfferCheck, TypedError
from oddsbook.reading.spans.lexicon import Lexicon, Vocabulary, lexicon_of
from oddsbook.reading.spans.statements import Statement, statements
from oddsbook.reading.spans.tokens import spelled, tokens_of
from oddsbook.reading.statement_reader import StatementReader
from oddsbook.reading.typed_rolls import Roller, TypedRoll, TypedRules
from oddsbook.reading.wording import message


def read_rolls(
    typed: str,
    depth: int | None = None,
    rules: Rulebook = NO_RULES,
    vocabulary: Callable[[], Vocabulary] = Vocabulary,
) -> list[TypedRoll]:
    """One roll or more, in the order of the text. A sweep's first roll stands for it."""
    if is_program(typed):
        return program_rolls(typed, rules)
    limits.PASTED.check(len(typed), "the text")
    roller = Roller(depth, rules)
    with Budget(quoted(tidied(typed))):
        if "\n" not in typed.strip():
            with suppress(NotationError):  # Plain notation does not wait for the words to load.
                return [roller.typed_roll(typed.strip())]
        return _read_statements(typed, roller, lexicon_of(vocabulary()))


def read_one_roll(typed: str, depth: int | None, rules: Rulebook, vocabulary: Callable[[], Vocabulary]) -> Roll:
    """Of an attack or a save, the roll that leads."""
    read = read_rolls(typed, depth, rules, vocabulary)
    rolls = [each.roll for first in read for each in first.swept() if not each.is_aside]
    if len(rolls) > 1:
        raise OddsbookError(message("several_rolls", text=quoted(tidied(typed)), count=len(rolls)))
    return rolls[0]


def _read_statements(typed: str, outer: Roller, lexicon: Lexicon) -> list[TypedRoll]:
    found = statements(tokens_of(typed), lexicon)
    defs = [each for each in found if each.is_definition]
    definitions = [rule for each in defs for rule in definitions_in(spelled(each.tokens), "", each.tokens[0].line)]
    roller = outer._replace(rules=TypedRules(definitions, outer.rules)) if defs else outer
    rolls: list[TypedRoll] = []
    for statement in sorted(found, key=lambda each: not each.is_definition):
        try:
            rolls += _read_statement(typed, statement, roller, lexicon)
        except TypedError as error:
            raise _with_readable_offers(error, statement, typed, roller, lexicon) from None
        limits.SEVERAL.check(len(rolls), "the text")
    if not rolls:
        raise OddsbookError(message("only_rules") if defs else wording.message("empty"))
    return rolls


def _read_statement(typed: str, statement: Statement, roller: Roller, lexicon: Lexicon) -> list[TypedRoll]:
    reader = StatementReader(typed, statement, roller, lexicon)
    if not statement.is_definition:
        return reader.rolls()
    reader.check_rules()
    return []


def _with_readable_offers(
    error: TypedError, statement: Statement, typed: str, roller: Roller, lexicon: Lexicon
) -> TypedError:
    def read(text: str) -> None:
        for each in statements(tokens_of(text), lexicon):
            _read_statement(text, each, roller, lexicon)

    lines = ((0, statement.tokens[0].line),) if "\n" in typed.strip() else ()
    span = Span(Source(error.span.source.text, "", lines), error.span.start, error.span.end)
    checked = TypedError(span, error.cause, OfferCheck(read).readable(error.offers), error.key)
    checked.place, checked.replaces, checked.unused = error.place, error.replaces, error.unused
    return checked
