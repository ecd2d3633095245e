"""Names, records, sweeps and choices, at the terminal and in the API."""

import json
from fractions import Fraction

import pytest

import oddsbook
from oddsbook.cli.main import main

MOVE = 'let r = 2d6 in if r >= 10 then "hit" else if r >= 7 then "mixed" else "miss"'
ENDS = "let p = pool(3d6) in (high: highest(p), low: lowest(p))"
CURVE = "d6 >= t for t in 4..6"
GRID = "d20 + b >= t for b in 0..1 for t in 10..20 by 10"


@pytest.fixture
def dice(capsys):
    def run(*arguments):
        assert not main(["dice", *arguments])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (MOVE, ["16.67% for hit, 41.67% for mixed and 41.67% for miss.", "mixed 41.67%"]),
        (ENDS, ["4.96 on average for high", "high \\ low 1 2 3 4 5 6", "6 13.89% 11.11% 8.33% 5.56% 2.78% 0.46%"]),
        (CURVE, ["50.00% at t = 4, and 16.67% at t = 6.", "5 33.33%"]),
        (GRID, ["b \\ t 10 20", "1 60.00% 10.00%"]),
        ("need 90% (n)d6cs>=5 >= 2 for n in 1..30", ["11 is the first n to reach 90%, with 92.49%."]),
        ("def f(n) = (n)d6\nA: f(n) for n in 1..2\n(n)d8 for n in 2..3", ["1 3.50 –", "2 7.00 9.00"]),
        ("let r = d6 in best(r, d6)", ["What to do with r: keep on 4 to 6, roll again on 1 to 3."]),
        ("best(d12, 2d6, 7)", ["What to do: 2d6 or 7 (equal).", "d12 6.50"]),
        ("best(d8, n) for n in 4..5", ["n = 4 d8", "n = 5 n"]),
    ],
)
def test_tables(dice, text, lines):
    printed = " ".join(dice(text).split())
    assert [line for line in lines if line not in printed] == []


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('if d4 == 1 then "=a" else "b"', ["result,ways,exactly", "'=a,1,0.25", "b,3,0.75"]),
        ("let r = d2 in (a: r, b: -r)", ["a,b,ways,exactly", "1,-1,1,0.5", "2,-2,1,0.5"]),
        ("(n)d6 for n in 1..2", ["n,mean", "1,3.5", "2,7"]),
        (GRID, ["b,t,chance", "0,10,0.55", "0,20,0.05", "1,10,0.6", "1,20,0.1"]),
    ],
)
def test_csv(dice, text, rows):
    assert dice(text, "--format", "csv").splitlines() == rows
    assert (oddsbook.sweep if " for " in text else oddsbook.distribution)(text).csv().splitlines() == rows


def test_json(dice):
    def answer(text):
        return json.loads(dice(text, "--format", "json"))

    assert answer(MOVE)["outcomes"] == {"hit": "1/6", "mixed": "5/12", "miss": "5/12"}
    assert (answer(ENDS)["results"]["low"]["mean"], answer(ENDS)["joint"]["6,1"]) == ("49/24", "5/36")
    assert [(each["at"], each["mean"]) for each in answer("d(n) for n in 4..4")["rolls"]] == [({"n": 4}, "5/2")]
    assert answer("need 50% d6 <= n for n in 1..6")["at"] == {"n": 3}
    assert answer("best(3, d6)")["choices"] == [
        {"when": "", "best": ["d6"], "options": [{"option": "d6", "mean": "7/2"}, {"option": "3", "mean": "3"}]}
    ]


def test_the_api_gives_each_kind_its_odds_and_its_picture():
    move, ends = oddsbook.distribution(MOVE), oddsbook.distribution(ENDS)
    assert (move.exactly("hit"), ends.exactly(6, 1), ends.fields["high"].mean) == (
        Fraction(1, 6),
        Fraction(5, 36),
        Fraction(119, 24),
    )
    assert [(at["t"], odds.mean * 6) for at, odds in oddsbook.sweep(CURVE).rolls] == [(4, 3), (5, 2), (6, 1)]
    assert [name for name, _ in oddsbook.distributions(f"A: {CURVE}")] == ["A, t = 4", "A, t = 5", "A, t = 6"]
    assert [each.best for each in oddsbook.choices("let r = d6 in best(r, d6)")] == [("roll again",), ("keep",)]
    every = (move, ends, oddsbook.sweep(CURVE), oddsbook.sweep(GRID))
    bars, heat, curve, grid = (each.figure().data[0] for each in every)
    assert (bars.type, bars.x, bars.y[0]) == ("bar", ("hit", "mixed", "miss"), 16.67)
    assert (heat.type, heat.z[5][0]) == ("heatmap", 13.89)
    assert (curve.type, curve.x, curve.y) == ("scatter", (4, 5, 6), (50, 33.33, 16.67))
    assert (grid.x, grid.y, grid.z[1]) == (("10", "20"), ("0", "1"), [60, 10])
    assert all("<table>" in each._repr_html_() for each in every)
    with pytest.raises(oddsbook.OddsbookError, match="3 rolls"):
        oddsbook.distribution(CURVE)
