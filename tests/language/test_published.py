"""Well-known figures from games, each reached through the notation."""

from fractions import Fraction

import pytest

from oddsbook import distribution
from oddsbook.display.numbers import decimal

BLADES = "let p = pool(4d6) in (highest(p) >= 4) + (highest(p) == 6) + (count(p, 6) >= 2)"
IRONSWORN = "let action = min(d6 + 1, 10) in (action > d10) + (action > d10)"


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("2d20kh1", "13.825"),
        ("2d20kl1", "7.175"),
        ("3d20kh1", "15.4875"),
        ("2d6ro<=2", "25/3"),
        ("4d6kh3", "15869/1296"),
    ],
)
def test_means(text, mean):
    assert distribution(text).mean == Fraction(mean)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        pytest.param("let r = 2d6+2 in (r >= 7) + (r >= 10)", [6, 15, 15], id="Powered by the Apocalypse"),
        pytest.param(BLADES, [81, 544, 500, 171], id="Blades in the Dark"),
        pytest.param(IRONSWORN, [271, 238, 91], id="Ironsworn"),
    ],
)
def test_degrees_of_success(text, ways):
    assert list(distribution(text).ways.values()) == ways


@pytest.mark.parametrize(
    ("text", "percent"),
    [
        ("d20 == d20", "5.0"),
        ("3d6 == 3d6", "9.28"),
        ("3d6+1d20 >= 25", "32.52"),
        ("2d10cs>=6f1 >= 1", "65.0"),
        ("2d6 >= 9", "27.8"),
        ("2d6 >= 9 or 2d6 >= 9", "47.8"),
    ],
)
def test_chances(text, percent):
    assert decimal(100 * distribution(text).exactly(1), len(percent.partition(".")[2])) == percent


def test_fate():
    assert [decimal(100 * distribution("4dF").at_least(n), 1) for n in range(5)] == [
        "61.7",
        "38.3",
        "18.5",
        "6.2",
        "1.2",
    ]


def test_savage_worlds():
    chances = [100 * distribution(f"{{d{sides}!!, d6!!}}kh1").at_least(4) for sides in (4, 6, 8, 10, 12)]
    assert chances == [*map(Fraction, ["62.5", "75", "81.25", "85", "87.5"])]
