"""The same rolls, labels, notes and refusal for typed text in Python and in the browser."""

import json
from pathlib import Path
from random import Random

from oddsbook import OddsbookError, limits
from oddsbook.language.syntax.rulebook import Rulebook, definitions_in
from oddsbook.pages.assets.language import language_data
from oddsbook.reading.pasted import read_rolls
from oddsbook.reading.spans.lexicon import Vocabulary
from tests.enumeration import anydice
from tests.node import run_node
from tests.reading.jumble import jumble
from tests.reading.texts import BLOCKS
from tests.reading.variations import TEXTS, changed, with_line_break, with_unknown_word

SCRIPT = Path(__file__).with_name("twin.mjs").read_text("utf-8")
RULES = Rulebook(definitions_in("def bonus() = 1\ndef swing(n) = d20 + n + bonus()", "rules.md", 1))
OWN = Vocabulary(("warp",), (("mit vorteil", "with advantage"), ("über", "over"), ("{n} boons (+)", "+ {n}d6kh1")))


def in_python(text):
    try:
        return [
            [label, typed, roll.text, [note.text for note in notes], is_aside, unused]
            for label, typed, roll, notes, is_aside, unused in read_rolls(text, None, RULES, lambda: OWN)
        ]
    except OddsbookError as error:
        places = {name: getattr(error, name, None) for name in ("place", "replaces", "unused")}
        return {"refusal": error.limit.unit if isinstance(error, limits.TooLarge) else str(error), **places}


def assert_equal_in_both(texts):
    theirs = run_node(f"const input = {json.dumps({'language': language_data(RULES, OWN), 'texts': texts})};\n{SCRIPT}")
    pairs = zip(texts, json.loads(json.dumps([in_python(text) for text in texts])), theirs, strict=True)
    differences = [f"{text!r}: {ours} in Python, but {twin}" for text, ours, twin in pairs if ours != twin]
    assert not differences, "\n".join([f"{len(differences)} differences", *differences[:8]])


def test_every_text():
    own = ["W20+2 mit Vorteil ÜBER 12", "9 (2d6) warp damage", "d20 2 boons (+)", "def bonus() = 9\nswing(1)\nswnig(2)"]
    assert_equal_in_both([*TEXTS, *own, ", ".join(["d6"] * 101), "d6\n" * 7000])


def test_the_variations_that_the_properties_try():
    varied = [each for text in TEXTS for each, _ in changed(text, 2) + with_unknown_word(text, 1)]
    dressed = [each for text in TEXTS for each in (f"Mine: {text}", text.upper())]
    assert_equal_in_both([*varied, *dressed, *(each for text in BLOCKS for each in with_line_break(text))])


def test_seeded_jumbles_of_phrases():
    assert_equal_in_both([jumble(Random(seed)) for seed in range(10_000, 10_700)])


def test_seeded_anydice():
    assert_equal_in_both([f"output {anydice.expression(Random(seed), 1 + seed % 2).text}" for seed in range(200)])
