"""A pattern that is left uncompiled could not have matched."""

import json
from random import Random

from oddsbook.language.wording import data
from oddsbook.reading.phrases import Vocabulary, phrasebook
from tests.node import run_node
from tests.reading.pasted import NOTED, READ, REFUSED

SCRIPT = """
    import { Phrasebook } from "./engine/reading/phrases.js";
    const book = new Phrasebook(phrases, { damage_types: [], means: [] });
    const found = { missed: [], matched: 0, skipped: 0 };
    for (const [find, source] of patterns) {
      const plain = new RegExp(source, "i");
      for (const text of texts) {
        const isSkipped = book.pattern(find, text).source === "[]";
        if (!plain.test(text)) found.skipped += isSkipped;
        else if (isSkipped) found.missed.push([find, text]);
        else found.matched++;
      }
    }
    const forked = Object.values(phrases.parts).filter((part) => book.needs(part).length > 1);
    console.log(JSON.stringify({ ...found, forked }));
"""
BOOK = phrasebook(Vocabulary())
ATOMS = ["a", "ab", "b a", "B", ",", "1", ".", r"\d", r"\(", r"\|", r"\x61", "[^a]", r"[a|)\]]"]
QUANTIFIERS = ["", "", "", "?", "*", "+", "+?", "{2}", "{0,2}", "{1,2}"]


def assert_none_is_missed(patterns, texts):
    """Each pattern is given as the browser takes it, and written out in full."""
    found = run_node(f"const [phrases, patterns, texts] = {json.dumps([data('phrases'), patterns, texts])};{SCRIPT}")
    assert found["missed"] == []
    assert found["forked"] == []  # Such a part would split the pattern that it is put into.
    assert found["matched"] > 200 and found["skipped"] > 200


def random_pattern(dice, depth):
    def piece():
        if not depth or dice.random() < 0.6:
            return dice.choice(ATOMS) + dice.choice(QUANTIFIERS)
        opening = dice.choice(["(", "(?:", "(?=", "(?!"])
        return f"{opening}{random_pattern(dice, depth - 1)}){dice.choice(QUANTIFIERS)}"

    return "|".join("".join(piece() for _ in range(dice.randint(1, 3))) for _ in range(dice.randint(1, 2)))


def test_seeded_patterns():
    dice = Random(1)
    texts = ["".join(dice.choices("aAb 1,(|", k=dice.randint(0, 6))) for _ in range(60)]
    assert_none_is_missed([[random_pattern(dice, 2)] * 2 for _ in range(400)], texts)


def test_every_phrase():
    patterns = [(phrase["find"], BOOK.pattern(phrase["find"]).pattern) for phrase in (*BOOK.line, *BOOK.roll)]
    assert_none_is_missed(patterns, [*READ, *NOTED, *REFUSED])
