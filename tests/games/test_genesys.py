"""Genesys, against known figures and plain enumeration."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import call, mean, odds, tally


def test_known_figures():
    assert mean("genesys_roll(2, 1, 0, 2, 0, 0).successes >= 1") == Fraction("7997/12288")
    assert mean("let r = genesys_roll(2, 1, 0, 2, 0, 0) in r.successes >= 1 and r.advantage >= 1") == Fraction(
        "1757/8192"
    )


GENESYS = [
    "- s s ss a a sa aa",
    "- s s ss ss a sa sa sa aa aa s",
    "- - s sa aa a",
    "- f ff t t t tt ft",
    "- f f ff ff t t ft ft tt tt f",
    "- - f f t t",
]


@pytest.mark.parametrize("counts", [(1, 1, 1, 1, 0, 0), (0, 1, 0, 0, 1, 2), (0, 0, 0, 3, 0, 0)])
def test_genesys(counts):
    dice = [die.split() for die, count in zip(GENESYS, counts) for _ in range(count)]
    rolls = ["".join(faces) for faces in product(*dice)]
    expected = tally((r.count("s") - r.count("f"), r.count("a") - r.count("t")) for r in rolls)
    assert odds(call("genesys_roll", *counts)) == expected
