"""A pattern that is left uncompiled could not have matched."""

import json
from random import Random

from oddsbook.dice.notation.phrases import Vocabulary, phrasebook
from tests.dice.pasted import NOTED, READ, REFUSED
from tests.node import run_node

SCRIPT = """
    import { LazyPattern } from "./engine/dice/notation/lazy-pattern.js";
    const found = { missed: [], matched: 0, skipped: 0 };
    for (const source of sources) {
      const [plain, lazy] = [new RegExp(source, "i"), new LazyPattern(source)];
      for (const text of texts) {
        lazy.compiled = undefined;
        lazy.for(text.toLowerCase());
        if (!plain.test(text)) found.skipped += !lazy.compiled;
        else if (lazy.compiled) found.matched++;
        else found.missed.push([source, text]);
      }
    }
    console.log(JSON.stringify(found));
"""
ATOMS = ["a", "ab", "b a", "B", ",", "1", ".", r"\d", r"\(", r"\|", r"\x61", "[]", "[^a]", r"[a|)\]]"]
QUANTIFIERS = ["", "", "", "?", "*", "+", "+?", "{2}", "{0,2}", "{1,2}"]


def assert_none_is_missed(sources, texts):
    found = run_node(f"const [sources, texts] = {json.dumps([sources, texts])};{SCRIPT}")
    assert found["missed"] == []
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
    assert_none_is_missed([random_pattern(dice, 2) for _ in range(400)], texts)


def test_every_phrase():
    book = phrasebook(Vocabulary())
    sources = [book.pattern(phrase["find"]).pattern for phrase in (*book.line, *book.roll)]
    assert_none_is_missed(sources, [*READ, *NOTED, *REFUSED])
