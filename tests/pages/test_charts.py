"""Which totals a chart draws, in Python and in its twin, and the house style."""

import json
from fractions import Fraction

import pytest

from oddsbook import distribution
from oddsbook.charts.data import curves
from oddsbook.display.numbers import percent
from tests.node import run_node

ROLLS = [
    ["7"],
    ["3d6"],
    ["1d6!"],
    ["0 - 1d6!", "1d4"],
    ["10 * 1d6", "20 * 1d2"],
    ["1d{1,2,5000}"],
    ["1d1000"],
    ["2 * 1d1000 - 1001"],
    ["200d6"],
    ["1d4", "30d100", "3d6 + 900"],
]


def chart(*rolls):
    return curves({roll: distribution(roll) for roll in rolls})


@pytest.mark.parametrize("rolls", ROLLS, ids=" v ".join)
def test_every_series_has_a_true_height_and_readout_at_every_total(rolls):
    spec = chart(*rolls)
    for view, question in zip(spec["views"], ("exactly", "at_least", "at_most"), strict=True):
        for roll, series in zip(rolls, view["series"], strict=True):
            chances = list(map(getattr(distribution(roll), question), spec["x"]))
            assert series["text"] == list(map(percent, chances))
            assert series["y"] == pytest.approx([float(100 * chance) for chance in chances], rel=1e-3)


def test_the_browser_draws_the_same_chart():
    asked = [
        [[roll, odds.outcomes, list(map(str, odds.ways.values())), str(odds.total)] for roll, odds in named]
        for named in (zip(rolls, map(distribution, rolls)) for rolls in ROLLS)
    ]
    drawn = run_node(f"""
        import {{ curves }} from "./engine/charts/data.js";
        const read = ([name, outcomes, ways, total]) =>
          [name, {{ outcomes, ways: ways.map(BigInt), total: BigInt(total) }}];
        const draw = (rolls) => curves(rolls.length > 1 ? "lines" : "bars", "Total", rolls.map(read));
        console.log(JSON.stringify({json.dumps(asked)}.map(draw)));
    """)
    for rolls, twin in zip(ROLLS, drawn, strict=True):
        spec = chart(*rolls)
        for series in (series for view in spec["views"] for series in view["series"]):
            series["y"] = pytest.approx(series["y"], rel=1e-3, abs=1e-5)
        assert twin == spec, rolls


@pytest.mark.parametrize(
    ("roll", "totals", "tails"),
    [
        ("5d4", range(5, 21), []),  # Thin tails, but a short axis.
        ("6d6", range(6, 37), []),  # Thin tails, but short ones.
        ("1d100", range(1, 101), []),
        ("1d6!", range(1, 24), [["25", "66"]]),
        ("0 - 1d6!", range(-23, 0), [["−66", "−25"]]),
        ("10 * 1d6", range(10, 61, 10), []),
    ],
)
def test_only_a_long_thin_tail_is_left_out(roll, totals, tails):
    spec = chart(roll)
    assert (spec["x"], spec["tails"], spec["thinned"]) == (list(totals), tails, False)


def test_what_is_left_out_is_as_unlikely_as_the_caption_says():
    odds, spec = distribution("200d6"), chart("200d6")
    (_, below), (above, _) = spec["tails"]
    assert max(odds.at_most(int(below)), odds.at_least(int(above))) <= Fraction(1, 1000)
    assert min(odds.at_most(int(below) + 1), odds.at_least(int(above) - 1)) > Fraction(1, 1000)


def test_a_narrow_roll_is_not_lost_beside_a_wide_one():
    spec = chart("1d4", "30d100")
    assert spec["thinned"] and spec["x"][:4] == [1, 2, 3, 4] and len(spec["x"]) < 300


def test_totals_too_large_for_a_float_are_labels():
    assert chart("1000000 * 1000000 * 100000 + 1d2")["x"] == ["100000000000000001", "100000000000000002"]


def test_a_broken_house_style_is_named(project):
    project.write("../templates/house-style.json", '{"light": {}, "dark": {}}')
    assert "house-style.json: plotly: Field required. Correct the file" in project.problems()
