"""Tells AnyDice's programs and expressions from our notation. The interpreter loads only when one is found."""

import re

from oddsbook.errors import OddsbookError
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.source import NotationError, Source, Span
from oddsbook.reading.typed_rolls import Note, TypedRoll
from oddsbook.reading.wording import message

OUTPUT = r"(?:[Oo]utput|OUTPUT(?![A-Z]))(?![a-z_]| ?:)"  # With a colon it is a label.
OPENS_A_LINE = re.compile(
    rf'(?:^|[\n\\])[^\S\n]*(?:{OUTPUT}|[Ll]oop [A-Z_]+ over|[Ff]unction ?:(?! ?[0-9]*d[0-9{{])|[Ss]et ["“])'
)
OPENS_THE_TEXT = re.compile(rf"\s*(?:[A-Z_]+\s*:|if\b|\\|loop|function|set\b)[\s\S]*?[^a-z]{OUTPUT}")
NAMES_ITS_OWN = re.compile(r"(?:^|\s)(?:def|let) output\b", re.IGNORECASE)
MAY_CALL_A_RULE = re.compile(r"\s*output\s*(?:[-+*/(<>=,]|$)", re.IGNORECASE)
BUILT_IN = r"\[ ?(?:highest|lowest|middle|count|absolute|explode|maximum|sort|reverse) |\[[^\[]* contains "
EXPRESSION = re.compile(rf"{BUILT_IN}|[0-9}}] ?@ ?\(?[0-9]* ?d|\\.*\\", re.IGNORECASE)


def is_program(typed: str) -> bool:
    return bool(OPENS_A_LINE.search(typed) or OPENS_THE_TEXT.match(typed)) and not NAMES_ITS_OWN.search(typed)


def program_rolls(typed: str, rules: Rulebook) -> list[TypedRoll]:
    if MAY_CALL_A_RULE.match(typed) and "output" in rules:
        raise OddsbookError(message("rule_or_program"))
    return _rolls(typed)


def expression_roll(text: str) -> TypedRoll | None:
    """None unless the text is an expression that only AnyDice would write."""
    joins_tests = re.search("[&|]", text) and re.search("[<>=]", text)
    if not (joins_tests or EXPRESSION.search(text)):
        return None
    from oddsbook.anydice.errors import ProgramError

    try:
        found = _rolls(text)[0]
    except ProgramError as error:
        start = min(error.at or 0, len(text) - 1)
        raise NotationError(Span(Source(text), start, start + 1), error.cause, [], "anydice") from None
    found.roll.text = text  # Its comment may be all that marks it as AnyDice's.
    return found


def _rolls(text: str) -> list[TypedRoll]:
    from oddsbook.anydice.roll import output_rolls

    rolls, notes = output_rolls(text)
    first, *others = [TypedRoll(roll.label, roll.text, roll) for roll in rolls]
    return [first._replace(notes=tuple(Note(note, None) for note in notes)), *others]
