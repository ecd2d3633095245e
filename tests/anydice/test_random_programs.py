"""Seeded programs with functions, loops and settings, against a plain enumeration and in both engines."""

import re
from fractions import Fraction
from random import Random

import pytest

from oddsbook.anydice.program import run
from tests.anydice.twin import in_browser, in_python
from tests.enumeration.anydice_programs import random_program


@pytest.fixture(scope="module")
def programs():
    return [random_program(Random(seed)) for seed in range(300)]


def chances(odds):
    return {outcome: Fraction(n, odds.total) for outcome, n in odds.ways.items()} if odds else {}


def test_against_a_list_of_every_roll(programs):
    listed = [(text, outputs) for text, outputs in programs if outputs]
    assert len(listed) > 200
    for text, outputs in listed:
        assert [chances(output.distribution) for output in run(text).outputs] == outputs, text


def test_the_engines_agree(programs):
    texts = [text for text, outputs in programs if outputs]
    for text, twin in zip(texts, in_browser(texts), strict=True):
        assert twin == in_python(text), text


def test_the_engines_refuse_damaged_programs_alike(programs):
    random, texts = Random(0), []
    for text in [text for text, outputs in programs if outputs]:
        tokens = re.findall(r"\w+\s*|\W", text)
        tokens[random.randrange(len(tokens))] = random.choice(
            ["", "", "X", "d", "#", "!", "{", "]", '"', "\\", "^2", "é"]
        )
        texts.append("".join(tokens))
    twins = in_browser(texts)
    assert sum("refusal" in twin for twin in twins) > 100
    for text, twin in zip(texts, twins, strict=True):
        assert twin == in_python(text), text
