"""Everything that can be said of a program, from Python and from the browser's twin, in one form."""

import json
from math import gcd
from pathlib import Path

from oddsbook import OddsbookError
from oddsbook.anydice.outputs import empty_note, names_of
from oddsbook.anydice.program import run
from oddsbook.language.syntax.rulebook import NO_RULES
from oddsbook.pages.assets.language import language_data
from tests.node import run_node

SCRIPT = Path(__file__).with_suffix(".mjs").read_text("utf-8")


def lowest_terms(distribution):
    ways = distribution.ways if distribution else {}
    divisor = gcd(*ways.values())
    return [[outcome, f"{n // divisor:x}"] for outcome, n in ways.items()]


def in_python(text):
    try:
        outputs, notes = run(text)
    except OddsbookError as error:
        return {"refusal": str(error)}
    notes += [empty_note(outputs), *names_of(outputs)]
    return {"outputs": [[*output[:3], lowest_terms(output.distribution)] for output in outputs], "notes": notes}


def in_browser(programs):
    language = language_data(NO_RULES)
    return run_node(f"const input = {json.dumps({'language': language, 'programs': programs})};\n{SCRIPT}")
