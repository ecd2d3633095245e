"""Everything that can be said of a roll, from Python and from the browser's twin, in one form."""

import dataclasses
import json
import re
from math import inf
from pathlib import Path
from unittest.mock import patch

from oddsbook import OddsbookError, limits
from oddsbook.display.numbers import decimal, percent
from oddsbook.language.evaluate import arithmetic
from oddsbook.language.results import Joint, Names
from oddsbook.language.sweeps import rolls_of
from oddsbook.language.syntax.rulebook import NO_RULES, Definition, Rulebook
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Condition, Define, Entry, Rule
from oddsbook.pages.assets.language import language_data
from tests.node import run_node

SCRIPT = Path(__file__).with_suffix(".mjs").read_text("utf-8")
DIGITS = limits.IN_BROWSER[limits.DIGITS]


def plain(part):
    """A tree as JSON, under the twin's names."""
    if isinstance(part, Span):
        return [part.start, part.end]
    if isinstance(part, Rule):
        return part.name
    if dataclasses.is_dataclass(part):
        names = [field.name for field in dataclasses.fields(part)]
    elif not (names := getattr(part, "_fields", None)):
        return [plain(each) for each in part] if isinstance(part, tuple) else part
    fields = {re.sub("_(.)", lambda found: found[1].upper(), name): plain(getattr(part, name)) for name in names}
    if isinstance(part, Define):
        fields["rules"] = [[str(rule.heading), plain(rule.body)] for rule in part.rules]
    return fields if isinstance(part, Condition | Entry) else {"kind": type(part).__name__, **fields}


def fraction(value):
    return f"{value.numerator}/{value.denominator}"


def odds(result):
    if isinstance(result, Joint):
        return {"fields": {name: odds(each) for name, each in result.fields.items()}, "ways": ways(result)}
    if isinstance(result, Names):
        return {"ways": ways(result), "cut": sorted(result.cut)}
    return {"ways": ways(result), "cut": result.cut and [None if abs(end) == inf else end for end in result.cut]}


def ways(result):
    return [[plain(outcome), f"{n:x}"] for outcome, n in result.ways.items()]


def choice(each):
    return [each.when, list(each.best), [[text, fraction(mean)] for text, mean in each.options], each.is_chance]


def in_python(text, depth, rulebook):
    """Of a sweep's last roll."""
    found = {}
    try:
        roll = (rolls := rolls_of(text, depth, rulebook))[-1]
        found |= {"tree": plain(roll.tree), "reading": (roll.sweep or roll).reading, "isTest": roll.is_test}
        found["at"] = [dict(each.at) for each in rolls]
        found |= odds(roll.result)
        if roll.kind.sort == "number":
            found["figure"] = percent(roll.chance) if roll.is_test else decimal(roll.distribution.mean)
        found["choices"] = list(map(choice, roll.choices))
        found["given"] = None if roll.given is None else fraction(roll.given)
        found["depthChances"] = {term: fraction(chance) for term, chance in roll.depth_chances.items()}
    except OddsbookError as error:
        # The two count their steps differently, so only the limit is compared.
        found["refusal"] = error.limit.unit if isinstance(error, limits.TooLarge) else str(error)
    return found


def assert_equal_in_both(rolls, rulebook=NO_RULES):
    """`rolls` are pairs of a text and a depth. Gives what was found of each."""
    language = language_data(rulebook)
    rulebook = Rulebook([Definition(**each) for each in language["definitions"]])
    theirs = run_node(f"const input = {json.dumps({'language': language, 'rolls': rolls})};\n{SCRIPT}")
    with (
        patch.object(limits, "DIGITS", limits.DIGITS._replace(most=DIGITS)),
        patch.object(arithmetic, "TOO_LONG", 10**DIGITS),
    ):
        ours = [in_python(text, depth, rulebook) for text, depth in rolls]
    differences = [
        f"{roll}: {key} is {str(python.get(key))[:300]} in Python, but {str(twin.get(key))[:300]}"
        for roll, python, twin in zip(rolls, ours, theirs, strict=True)
        for key in python | twin
        if python.get(key) != twin.get(key)
    ]
    assert not differences, "\n".join([f"{len(differences)} differences", *differences[:8]])
    return ours
