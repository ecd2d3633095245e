"""A parameter's value keeps its meaning wherever it stands, and a fragment of notation still joins on."""

import pytest

from oddsbook.content.games.parameters import filled, labelled
from oddsbook.language.syntax.rulebook import Rulebook, definitions_in

RULES = Rulebook(definitions_in("def twice(n) = 2 * n", "", 1))
FILLED = [
    ("${x}d4", "4d6", "(4d6)d4"),
    ("${x}dF", "d4", "(d4)dF"),
    ("${x}d4", "twice(2)", "(twice(2))d4"),
    ("${x}d4", "3", "3d4"),
    ("2 * $x", "d4 + 1", "2 * (d4 + 1)"),
    ("2 * $x", "twice(1) + 1", "2 * (twice(1) + 1)"),
    ("4d6kh$x", "d3", "4d6kh(d3)"),
    ("2d$x", "twice(3)", "2d(twice(3))"),
    ("5d6cs>=$x", "d6", "5d6cs>=(d6)"),
    ("count(5d6, >= $x)", "d6", "count(5d6, >= (d6))"),
    ("$x>=5", "d6!", "(d6!)>=5"),
    ("$x >= 5", "4d6kh3", "4d6kh3 >= 5"),
    ("$x!!", "d8", "d8!!"),
    ("3$x", "d8", "3d8"),
    ("${x}dl1", "4d6", "4d6dl1"),
    ("pool($x, d8)", "2d6", "pool(2d6, d8)"),
    ("2d6$x", "ro1", "2d6ro1"),
    ("4d6$x", "d1", "4d6d1"),
    ("4dF$x", "+1d4", "4dF+1d4"),
    ("d$x", "{1, 1, 2}", "d{1, 1, 2}"),
    ("d$x", "F", "dF"),
]


@pytest.mark.parametrize(("template", "value", "text"), FILLED)
def test_filled(template, value, text):
    assert filled(template, {"x": labelled("", value, RULES)}) == text
