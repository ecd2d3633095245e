"""An ```odds block as a calculator: its controls, its answer at the defaults, and what the browser needs for any other.

engine/calculator.js gives the same answer for any values, and describes the fields.
"""

import re
from itertools import groupby
from operator import itemgetter
from urllib.parse import quote

from oddsbook.budget import Budget
from oddsbook.content.games.odds import Measure, Odds, Parameter, Question
from oddsbook.content.games.parameters import pieces_of
from oddsbook.display.numbers import decimal, percent
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll
from oddsbook.pages.assets.data import as_json
from oddsbook.pages.blocks import Calculator
from oddsbook.pages.games.tables import odds_blocks
from oddsbook.words import listed

MOST_IN_A_SENTENCE = 3  # Parameters.
ONE_DICE = re.compile(r"(?<!\S)1 dice\b")
HALF_A_PHONE, A_PHONE = 13, 36  # Characters.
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
        odds.name, odds.title, notes, _fields(odds), answer, as_json(calculator_spec(odds)), opens_the_page, blocks
    )


def _control(parameter: Parameter) -> dict[str, object]:
    control = parameter.control
    start = parameter.in_address(parameter.default)
    spec: dict[str, object] = {
        "heading": parameter.heading,
        "kind": control.kind,
        "start": start,
        "folded": parameter.folded,
    }
    if control.range:
        least, most = control.bounds
        return {**spec, "least": least, "most": most, "signed": control.range.signed}
    return {**spec, "choices": control.choices}


def _fields(odds: Odds) -> list[dict[str, object]]:
    """Narrow controls stand two to a row. One that is left without a neighbour takes the whole row."""
    fields = [_field(name, parameter) for name, parameter in odds.parameters.items()]
    for folded in (False, True):
        for wide, group in groupby((each for each in fields if each["folded"] == folded), itemgetter("wide")):
            run = list(group)
            run[-1]["wide"] = wide or len(run) % 2 == 1
    return fields


def _field(name: str, parameter: Parameter) -> dict[str, object]:
    control = parameter.control
    labels = [choice.label for choice in control.choices]
    lengths = [len(label) + 2 for label in labels]
    width = {"buttons": sum(lengths), "list": max(lengths, default=0)}.get(control.kind, 0)
    return {
        **_control(parameter),
        "name": name,
        "labels": labels,
        "step": abs(control.range.values.step) if control.range else 1,
        "stacked": control.kind == "buttons" and width > A_PHONE,
        "wide": width > HALF_A_PHONE or len(parameter.heading) > 2 * HALF_A_PHONE,
    }


def calculator_spec(odds: Odds) -> dict[str, object]:
    return {
        "name": odds.name,
        "depth": odds.depth,
        "controls": {name: _control(parameter) for name, parameter in odds.parameters.items()},
        **({"cells": odds.cells} if odds.cells else {}),
        "questions": [
            {
                "label": each.label,
                "roll": pieces_of(each.template),
                "where": pieces_of(each.where),
                "measures": [measure._asdict() for measure in each.measures],
            }
            for each in odds.questions
        ],
        "figure": {"question": odds.figure[0], "measure": odds.figure[1]._asdict()},
        "sentence": _sentence(odds),
        "otherwise": odds.otherwise or IMPOSSIBLE,
        "best": odds.best,
        "outcome": odds.questions_heading if len(odds.questions) == 1 else None,
        "comparesCurves": odds.distribution,
    }


def _sentence(odds: Odds) -> tuple[str, ...]:
    """Text and the names of parameters by turns. With none written, it says what the figure is and what it is for."""
    if odds.sentence:
        return pieces_of(odds.sentence)
    question, measure = odds.questions[odds.figure[0]], odds.figure[1]
    subject = [] if odds.best else [question.label]
    if measure.band:
        subject.append(measure.label)
    named = ", ".join(filter(None, subject))
    what = named or (odds.title if odds.title[-1:].isalnum() and not odds.best else f"The {measure.statistic}")
    if not measure.is_chance and not re.search(f"average|{measure.statistic}", what.lower()):
        what += f": the {measure.statistic}"
    shown = {name: each for name, each in odds.parameters.items() if not each.folded and each.control.kind != "switch"}
    slots = [f"{each.in_a_sentence} \0{name}\0" for name, each in shown.items()]
    return tuple((f"{what}, with {listed(slots)}." if 0 < len(slots) <= MOST_IN_A_SENTENCE else what).split("\0"))


def _answer_at_defaults(odds: Odds) -> dict[str, object]:
    defaults = odds.with_cells(odds.defaults)
    rolls = [odds.roll(question, defaults) for question in odds.questions]
    leading = odds.best_of(rolls) if odds.best else odds.figure[0]
    assert leading is not None
    roll = rolls[leading]
    assert roll
    depth = "" if odds.depth is None else f"&depth={odds.depth}"
    sentence = "".join(defaults[piece].label if i % 2 else piece for i, piece in enumerate(_sentence(odds)))
    return {
        "figure": _shown(roll, odds.figure[1]),
        "advice": odds.questions[leading].label if odds.best else "",
        "sentence": ONE_DICE.sub("1 die", sentence),
        "figures": [
            {"label": question.label, "shown": [_shown(each, measure) for measure in question.measures]}
            for question, each in zip(odds.questions, rolls)
            if each
        ],
        "measures": [measure.label for measure in odds.questions[0].measures],
        "has_chart": not odds.best and any(_varies(*pair) for pair in zip(odds.questions, rolls)),
        "path": f"lookup.html#q={quote(roll.text, safe='')}{depth}",
    }


def _varies(question: Question, roll: Roll | None) -> bool:
    return bool(roll and len(roll.distribution.outcomes) > 2) and not any(m.is_chance for m in question.measures)


def _shown(roll: Roll, measure: Measure) -> str:
    return (percent if measure.is_chance else decimal)(measure.of(roll))
