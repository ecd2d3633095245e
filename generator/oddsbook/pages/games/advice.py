"""What a roll's `best` or `worst` says to do, in the words of a block's `advice`."""

from fractions import Fraction
from typing import NamedTuple

from oddsbook.content.games.odds import Odds, Question
from oddsbook.display.numbers import decimal, percent
from oddsbook.language.roll import Roll
from oddsbook.language.wording import words

MOST_OPTIONS = 4


class Option(NamedTuple):
    label: str
    shown: str
    worth: Fraction


def options_of(odds: Odds, question: Question, roll: Roll) -> list[Option]:
    """The best few, best first. None, if there is no choice or something must be rolled before it."""
    if not question.advice or len(roll.choices) != 1 or (choice := roll.choices[0]).when:
        return []
    shown = percent if choice.is_chance else decimal
    return [
        Option(question.advice.replace("$choice", _picked(text)), shown(worth), worth)
        for text, worth in choice.options
        if worth != odds.illegal
    ][:MOST_OPTIONS]


def _picked(option: str) -> str:
    """The dice of "hold 5 6", or the number of "k = 3"."""
    return option.removeprefix(words("hold", dice="")).rpartition(words("pick", name="", value=""))[2]
