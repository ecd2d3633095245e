"""Reads AnyDice's programs and expressions."""

import re

from oddsbook import limits
from oddsbook.anydice import translator
from oddsbook.errors import OddsbookError
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.scanner import source_of_lines, tidied
from oddsbook.language.syntax.source import NotationError, Source
from oddsbook.language.wording import message
from oddsbook.reading.refusals import TypedError
from oddsbook.reading.typed_rolls import Roller, TypedRoll

is_program = translator.is_program


def expression_notation(text: str) -> str:
    """Empty unless the text is an expression that only AnyDice would write."""
    if not translator.is_expression(text):
        return ""
    return translator.Translator(Source(tidied(translator.without_comments(text))), _extent).lone_expression()


def program_rolls(typed: str, roller: Roller) -> list[TypedRoll]:
    code = translator.without_comments(typed)
    source = source_of_lines(code, "", 1) if "\n" in typed.strip() else Source(tidied(code))
    try:
        outputs = translator.Translator(source, _extent).program()
        limits.SEVERAL.check(len(outputs), "the text")
        rolls = [TypedRoll(label, span.typed, roller.roll(notation)) for label, notation, span in outputs]
    except NotationError as error:
        placed = TypedError(error.span, error.cause, [], error.key)
        found = re.search(re.escape(error.span.typed), typed)
        placed.place = placed.replaces = found.span() if found else (0, len(typed))
        raise placed from None
    if not rolls:
        raise OddsbookError(message("empty"))
    return rolls


def _extent(notation: str) -> tuple[int, int]:
    outcomes = Roll(notation).distribution.outcomes
    return outcomes[0], outcomes[-1]
