"""The same tree, ways, reading and refusal in Python and in the browser."""

import re
from pathlib import Path
from random import Random

import pytest

from oddsbook.content.defines import rulebook_of
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook, definitions_in
from oddsbook.publish.options import Options, Watcher
from oddsbook.publish.update import planned
from oddsbook.sources import bundled
from tests.enumeration import expressions, programs, value_programs
from tests.language.test_random_expressions import PIECES
from tests.language.test_refusals import AMBIGUOUS
from tests.twin.dice import assert_equal_in_both

DOCS = Path(__file__).parents[2] / "docs"
WRITERS = {
    "notation": lambda seed: expressions.expression(Random(seed), seed % 3),
    "language": lambda seed: programs.program(Random(seed), 1 + seed % 2),
    "values": lambda seed: value_programs.program(Random(seed)),
}


def at_full_depth(texts):
    return [(text, None) for text in dict.fromkeys(texts)]


@pytest.mark.parametrize("writer", WRITERS)
def test_seeded_expressions(writer):
    found = assert_equal_in_both([(str(WRITERS[writer](seed)), seed % 3) for seed in range(600)])
    assert sum("ways" in each for each in found) > 350


@pytest.mark.parametrize("writer", WRITERS)
def test_mistyped_expressions(writer):
    def mistyped(seed):
        random, text = Random(-seed), str(WRITERS[writer](seed * 6))
        place = random.randint(0, len(text))
        piece = random.choice(["", *PIECES]).replace("1000", "10")
        # An emoji in a name is read, and the two count its length differently.
        return (
            text[:place]
            + (piece if writer != "values" or piece.isascii() else "")
            + text[place + random.randint(0, 3) :]
        )

    found = assert_equal_in_both([(mistyped(seed), 1) for seed in range(600)])
    assert len({each.get("refusal", "").partition('", ')[2][:12] for each in found}) > 15


def test_the_cases_of_the_other_tests():
    assert_equal_in_both(at_full_depth(AMBIGUOUS))


def test_sums_and_keeps_of_many_dice():
    """The browser adds these by a recurrence, where Python multiplies polynomials."""
    sums = ["100d6+50d8+20d20", "100d6-50d8+3-20d20", "300d{1,1,2,5}+2-200d6", "7-(100d6)+100d4", "40d{2,4,8}+50d{0,2}"]
    found = assert_equal_in_both(
        at_full_depth(
            [
                *sums,
                "30d20kl15",
                "9d10!!kh5",
                "40d{1,1,2,3,5,8}kh20",
                "7d{3}kh2",
                "9d{0,1,500}kh4",
                "60d{0,1,7}+60d3",
                "20d6!",
            ]
        )
    )
    assert all("ways" in each for each in found)


def test_long_fractions():
    fight = "def f(a, b) = if a <= 0 or b <= 0 then a > 0 else f(a - (b)d6cs<=2, b - (a)d6cs<=3) in f(7, 9)"
    assert len(assert_equal_in_both(at_full_depth([fight]))[0]["ways"][0][1]) > 100


def test_the_rolls_in_the_manual():
    texts = re.findall(r"`([^`\n]*[dw][0-9%F{(][^`\n]*)`", (DOCS / "notation.md").read_text("utf-8"))
    assert len(assert_equal_in_both(at_full_depth(texts))) > 80


def test_the_rolls_in_the_content(monkeypatch):
    """Every roll that planning reads: those with pages, those in prose, and the corners of each table."""
    content, read, create = bundled("content"), [], Roll.__init__

    def noting(roll, *arguments, **options):
        create(roll, *arguments, **options)
        read.append((roll.text, roll.depth))

    with monkeypatch.context() as patch:
        patch.setattr(Roll, "__init__", noting)
        planned(Options(content), Watcher())
    # Every turn of Farkle goes through the same thousand calls, so one stands for all.
    rolls = {"a turn" if "farkle_roll_on(" in text else text: (text, depth) for text, depth in read}
    assert len(assert_equal_in_both(list(rolls.values()), rulebook_of(content))) > 800


def test_rules_from_a_define_block():
    block = "# Doubles.\ndef twice(x) =\n  x + x\ndef broken(x) =\n  twice(x)\n  + 2d6kh(x)\ndef typo() =\n  twise(1)"
    rulebook = Rulebook(definitions_in(block, "rules.md", 5))
    found = assert_equal_in_both(at_full_depth(["twice(d6)", "broken(d3)", "typo()", "twice", "twic(1)"]), rulebook)
    assert found[1]["refusal"].startswith('rules.md, line 10: in "+ 2d6kh(x)"')
