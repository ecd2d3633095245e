"""Random expressions against enumeration, and random text against crashes."""

from math import gcd
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from oddsbook import OddsbookError, budget, limits
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.tree import Die, Term
from tests.enumeration import expressions
from tests.enumeration.dice import Illegal
from tests.enumeration.odds import TooManyRolls, odds_of

SEEDS = st.integers(0, 2**32)
DEPTHS = st.integers(0, 2)
SHAPES = {
    "term": lambda random: expressions.pool(random, 0),
    "group or rolled count": lambda random: expressions.pool(random, 1),
    "named pool": lambda random: expressions.let_pool(random, random.randint(1, 2)),
    "anything": lambda random: expressions.expression(random, random.randint(1, 2)),
}
PIECES = [
    *"0123456dw%f+-*/()<>=!{},[] xkl−×²٣",
    *["2d6", "d4", "3dF", "kh", "kl1", "dl", "ro", "rr", "xo", "!!", "!p", "cs", ">=", "<=", "min", "max", "-L"],
    *["let a = ", "let p = pool(", " in ", "if ", " then ", " else ", " and ", " or ", "a", "p", "9" * 19],
    *[
        "repeat(2,",
        "draw(1,{",
        "def f(a) = ",
        "f(",
        " given ",
        " for a in ",
        "..",
        ":",
        "hit",
        "best(",
        "wins(p,",
        "😀",
    ],
    *["abs(", "ceil(", "floor(", "sum(p)", "highest(p)", "count(p,", "largest_set(p)", "/roll ", "1000"],
]
QUICK = 200_000  # Steps of work, past which a text is refused here.


def check_against_enumeration(tree, depth):
    try:
        expected = tree.odds({}, depth)
    except Illegal:
        with pytest.raises(OddsbookError):
            _ = Roll(str(tree), depth).distribution
        return
    roll = Roll(str(tree), depth)
    assert odds_of(roll.distribution) == expected, tree
    assert roll.reading
    if isinstance(roll.tree, Term) and isinstance(roll.tree.source, Die) and roll.tree.source.varies:
        assert gcd(*roll.distribution.ways.values()) == 1, tree


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=200)
@given(SEEDS, DEPTHS)
def test_odds_match_enumeration(shape, seed, depth):
    try:
        check_against_enumeration(SHAPES[shape](Random(seed)), depth)
    except TooManyRolls:
        reject()


def check_answered_or_refused(text):
    try:
        roll = Roll(text, depth=2)
        assert roll.reading
        with patch.object(limits, "WORK", limits.WORK._replace(most=QUICK)), patch.object(budget, "FIRST_FORECAST", 0):
            assert sum(roll.distribution.ways.values()) == roll.distribution.total
            assert all(0 <= chance <= 1 for chance in roll.depth_chances.values())
    except OddsbookError as error:
        assert str(error)


@settings(max_examples=400)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_answered_or_refused(text):
    check_answered_or_refused(text)


@settings(max_examples=400)
@given(SEEDS, st.sampled_from(["", *PIECES]), st.integers(0, 3))
def test_a_mistyped_expression_is_answered_or_refused(seed, piece, erased):
    random = Random(seed)
    text = str(expressions.expression(random, 1))
    place = random.randint(0, len(text))
    check_answered_or_refused(text[:place] + piece + text[place + erased :])
