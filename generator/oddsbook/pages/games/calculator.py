"""An ```odds block as a calculator: its controls, its answer at the defaults, and what the browser needs for any other.

engine/answers/games/calculator.js gives the same answer for any values, and describes the fields.
"""

import re

from oddsbook.budget import Budget
from oddsbook.content.games.odds import Measure, Odds, Question
from oddsbook.content.games.parameters import pieces_of
from oddsbook.display.numbers import decimal, percent, whole
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll
from oddsbook.pages.assets.data import as_json
from oddsbook.pages.blocks import Calculator
from oddsbook.pages.games.advice import options_of
from oddsbook.pages.games.form import control_spec, form_parts
from oddsbook.pages.games.tables import odds_blocks
from oddsbook.words import listed

MOST_IN_A_SENTENCE = 3  # Parameters.
ONE_DICE = re.compile(r"(?<!\S)1 dice\b")
PLUS_NOTHING = re.compile(r"(?<=[0-9])\+0\b")
IMPOSSIBLE = "Those choices cannot go together. Change one of them."


def calculator_block(odds: Odds, opens_the_page: bool, description: str) -> Calculator:
    blocks = odds_blocks(odds, under_its_title=not opens_the_page)
    try:
        with Budget():
            answer = _answer_at_defaults(odds)
    except OddsbookError as error:
        raise OddsbookError(f"the calculator {quoted(odds.title)}, at its defaults: {error}") from error
    notes = [note for note in (odds.note, description) if note]
    return Calculator(
        odds.name, odds.title, notes, form_parts(odds), answer, as_json(calculator_spec(odds)), opens_the_page, blocks
    )


def calculator_spec(odds: Odds) -> dict[str, object]:
    return {
        "name": odds.name,
        "depth": odds.depth,
        "controls": {name: control_spec(parameter) for name, parameter in odds.parameters.items()},
        **({"cells": odds.cells} if odds.cells else {}),
        "groups": [group._asdict() for group in odds.layout.groups],
        "each": {name: each._asdict() for name, each in odds.layout.each.items()},
        "questions": [
            {
                "label": each.label,
                "roll": pieces_of(each.template),
                "where": pieces_of(each.where),
                "measures": [measure._asdict() for measure in each.measures],
                "advice": each.advice,
                **({"opens": pieces_of(each.opens)} if each.opens else {}),
            }
            for each in odds.questions
        ],
        "figure": {"question": odds.figure[0], "measure": odds.figure[1]._asdict()},
        "sentence": pieces_of(_sentence(odds)),
        "otherwise": odds.otherwise or IMPOSSIBLE,
        "best": odds.best,
        "illegal": odds.illegal,
        "outcome": odds.questions_heading if len(odds.questions) == 1 else None,
        "comparesCurves": odds.distribution,
    }


def _sentence(odds: Odds) -> str:
    """With none written, it says what the figure is and what it is for."""
    if odds.sentence:
        return odds.sentence
    question, measure = odds.questions[odds.figure[0]], odds.figure[1]
    subject = [] if odds.best else [question.label]
    if measure.band or measure.field:
        subject.append(measure.label)
    named = ", ".join(filter(None, subject))
    what = named or (odds.title if odds.title[-1:].isalnum() and not odds.best else f"The {measure.statistic}")
    if not measure.is_chance and not re.search(f"average|{measure.statistic}", what.lower()):
        what += f": the {measure.statistic}"
    in_lists = {name for group in odds.layout.groups if group.most > 1 for name in group.names}
    shown = {name: each for name, each in odds.parameters.items() if not each.folded and each.control.kind != "switch"}
    slots = [
        f"{each.in_a_sentence.replace('$', '$$')} ${{{name}}}" for name, each in shown.items() if name not in in_lists
    ]
    what = what.replace("$", "$$")
    return f"{what}, with {listed(slots)}." if 0 < len(slots) <= MOST_IN_A_SENTENCE else what


def _answer_at_defaults(odds: Odds) -> dict[str, object]:
    defaults = odds.defaults
    rolls = [odds.roll(question, defaults) for question in odds.questions]
    leading = odds.best_of(rolls) if odds.best else odds.figure[0]
    assert leading is not None
    roll = rolls[leading]
    assert roll
    options = [options_of(odds, question, each) if each else [] for question, each in zip(odds.questions, rolls)]
    advice = [each[0].label if each else "" for each in options]
    best = odds.questions[leading].label if odds.best else ""
    sentence = odds.in_words(_sentence(odds), defaults)
    return {
        "figure": _shown(roll, odds.figure[1]),
        "advice": advice[leading] or best,
        "best": best,
        "options": [
            {"label": label, "shown": shown, "is_best": worth == options[leading][0].worth}
            for label, shown, worth in options[leading]
        ],
        "sentence": PLUS_NOTHING.sub("", ONE_DICE.sub("1 die", sentence)),
        "figures": [
            {"label": question.label, "advice": said, "shown": [_shown(each, measure) for measure in question.measures]}
            for question, each, said in zip(odds.questions, rolls, advice)
            if each
        ],
        "measures": [measure.label for measure in odds.questions[0].measures],
        "has_chart": not odds.best and any(_varies(*pair) for pair in zip(odds.questions, rolls)),
    }


def _varies(question: Question, roll: Roll | None) -> bool:
    if not roll or any(measure.is_chance for measure in question.measures):
        return False
    return roll.kind.sort == "record" or len(roll.distribution.outcomes) > 2


def _shown(roll: Roll, measure: Measure) -> str:
    if measure.statistic == "median":
        return whole(int(measure.of(roll)))
    return (percent if measure.is_chance else decimal)(measure.of(roll))
