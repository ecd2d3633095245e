"""The language's cases, in cases/*.toml. Both engines run each, and must agree on everything about it.

Each table maps a source text to what is expected of it:
  figure   its large figure
  mean     its exact mean, as a fraction
  same     another text with the same odds
  reading  its reading in words
  odds     the ways of its names or records, in order
  choices  what it says to choose, a case to a line
  at       the values of its sweep, or those that meet its need
  refusal  words that its refusal holds
"""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from oddsbook.language.roll import Roll
from tests.twin.dice import assert_equal_in_both

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
HOLDS = {
    "figure": lambda text, found, wanted: found.get("figure") == wanted,
    "mean": lambda text, found, wanted: Roll(text).distribution.mean == Fraction(wanted),
    "same": lambda text, found, wanted: Roll(text).distribution == Roll(wanted).distribution,
    "odds": lambda text, found, wanted: [[outcome, int(n, 16)] for outcome, n in found["ways"]] == wanted,
    "choices": lambda text, found, wanted: [f"{c[0]}: {' or '.join(c[1])}" for c in found["choices"]] == wanted,
    "at": lambda text, found, wanted: [list(at.values()) for at in found["at"]] == wanted,
    "reading": lambda text, found, wanted: found.get("reading") == wanted,
    "refusal": lambda text, found, wanted: wanted in found.get("refusal", ""),
}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_cases(file):
    tables = tomllib.loads(file.read_text("utf-8"))
    cases = [(kind, text, wanted) for kind, table in tables.items() for text, wanted in table.items()]
    results = assert_equal_in_both([(text, None) for _, text, _ in cases])
    wrong = [
        f"{text}: wanted the {kind} {wanted}, and got {found.get('refusal') or found.get(kind, found.get('figure'))}"
        for (kind, text, wanted), found in zip(cases, results)
        if ("refusal" in found and kind != "refusal") or not HOLDS[kind](text, found, wanted)
    ]
    assert not wrong, "\n".join(wrong)
