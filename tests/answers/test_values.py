"""What the workbench is told about names, records, sweeps and choices, against Python's own figures and words."""

from oddsbook.charts.sheets import chart_of
from oddsbook.display import values
from oddsbook.display.sheets import sheets_of
from oddsbook.display.spreadsheet import csv_text
from oddsbook.language.sweeps import rolls_of
from tests.twin.box import LATE, answers, replies

TEXTS = [
    'let r = 2d6 in if r >= 10 then "hit" else if r >= 7 then "mixed" else "miss"',
    "let p = pool(3d6) in (high: highest(p), low: -lowest(p))",
    'let r = d4 in (result: if r > 1 then "yes" else "no", die: r)',
    "(n)d6cs>=5 >= 2 for n in 1..10",
    "100 * d(s) - 400 for s in {12, 4, 8}",
    "d20 + b >= t for b in 0..2 for t in 10..20 by 5",
    "a * d(b) + c for a in 1..2 for b in a..3 for c in 0..1",
    'if d6 > n then "over" else "under" for n in 1..3',
    "need 90% (n)d6cs>=5 >= 2 for n in 1..30",
]


def test_figures_tables_charts_and_csv_are_pythons(small_site):
    files = replies(small_site, "csv", [{"typed": text} for text in TEXTS])
    for text, answer, file in zip(TEXTS, answers(small_site, TEXTS, LATE), files, strict=True):
        roll = rolls_of(text)[0]
        assert (answer["figure"], answer["sentence"]) == values.headline(roll)
        for sheet, grid in zip(sheets_of({"": roll}), answer["lateTables"]):
            assert (grid["header"], grid["rows"]) == values.table_of(sheet)[1:3]
        assert _drawn(answer["chart"]) == _drawn(chart_of({"": roll}))
        assert file["text"] == csv_text(values.csv_rows(roll))


def _drawn(chart):
    texts = chart.get("text") or [each["text"] for each in chart["views"][0]["series"]]
    return chart["kind"], chart["xTitle"], chart["yTitle"], chart.get("labels") or chart["x"], texts


def test_sweeps_of_one_name_share_a_chart(small_site):
    [answer] = answers(small_site, ["def f(n) = (n)d6\nSix: f(n) for n in 1..2\n(n)d8 for n in 2..3\nFlat: 2d4"], LATE)
    assert answer["lateTables"][0]["rows"] == [["1", "3.50", "–"], ["2", "7.00", "9.00"], ["3", "–", "13.50"]]
    assert [each["name"] for each in answer["chart"]["views"][0]["series"]] == ["Six", "(n)d8"]
    assert [each["figure"] for each in answer["asides"]] == ["9.00", "5.00"]


def test_what_to_do(small_site):
    holds = "let p = pool(2d3) in best(sum(held) + (size(rest))d3 for held, rest in splits(p))"
    again, options, held = answers(small_site, ["let r = d6 in best(r, d6)", "best(d12, 2d6, 7)", holds], LATE)
    assert again["notes"][0] == "What to do with r: keep on 4 to 6, roll again on 1 to 3."
    assert options["notes"][0] == "What to do: 2d6 or 7 (equal)."
    assert options["lateTables"][0]["rows"] == [["2d6", "7.00"], ["7", "7.00"], ["d12", "6.50"]]
    assert held["lateTables"][0]["rows"] == values.advice(rolls_of(holds)[0])[1].rows
