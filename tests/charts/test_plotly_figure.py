"""Charts and tables outside the site: plotly figures, notebooks and --plot."""

import json
import subprocess
import sys

import pytest
from plotly.graph_objects import Figure

from oddsbook import distribution, risk_battle
from oddsbook.sources import bundled

STYLE = json.loads((bundled("templates") / "house-style.json").read_text("utf-8"))["light"]


def test_a_roll_s_figure():
    figure = distribution("2d4").figure("<b>")
    assert isinstance(figure, Figure)
    (bars,) = figure.data
    assert bars.x == (2, 3, 4, 5, 6, 7, 8)
    assert bars.y == (6.25, 12.5, 18.75, 25, 18.75, 12.5, 6.25)
    assert bars.customdata[0] == "6.25%"
    assert figure.layout.updatemenus[0].buttons[1].args[0]["y"] == [[100, 93.75, 81.25, 62.5, 37.5, 18.75, 6.25]]
    assert (bars.marker.color, figure.layout.yaxis.gridcolor) == (STYLE["series"][0], STYLE["rule"])
    assert figure.layout.title.text == "&lt;b&gt;"


def test_a_battle_s_figure():
    figure = risk_battle(1, 1).figure()
    assert {bars.name: bars.customdata for bars in figure.data} == {
        "Attacker conquers": ("41.67%",),
        "Defender holds": ("58.33%",),
    }


def test_a_notebook_shows_tables():
    assert "<td>7</td><td>16.67%</td><td>58.33%</td><td>58.33%</td>" in distribution("2d6")._repr_html_()
    assert "<td>Held, 1 defender left</td><td>58.33%</td>" in risk_battle(1, 1)._repr_html_()
    assert "skips rows" in (long := distribution("100d100")._repr_html_())
    assert long.count("<tr>") < 70


@pytest.mark.parametrize(
    ("question", "shown"),
    [(["dice", "2d6, d12"], "16.67%"), (["risk", "battle", 1, 1, "--format", "json"], "41.67% to conquer</h1>")],
)
def test_plot_writes_a_page_that_stands_alone(ask, tmp_path, question, shown):
    assert ask(*question, "--plot", "chart.html") == (0, ask(*question)[1], "Wrote chart.html.\n")
    page = (tmp_path / "chart.html").read_text("utf-8")
    assert shown in page
    assert "Plotly.newPlot" in page
    assert "<script src" not in page.partition("plotly.js v")[0]


@pytest.mark.parametrize(("file", "expected"), [("a.png", "such as a.html"), ("no/a.html", "there is no folder no")])
def test_plot_refuses_before_it_prints(ask, file, expected):
    status, out, said = ask("dice", "d6", "--plot", file)
    assert (status, out) == (2, "")
    assert expected in said


def test_a_question_imports_neither_plotly_nor_markdown():
    code = "import sys, oddsbook; oddsbook.distribution('2d6')._repr_html_(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"plotly", "markdown", "yaml"}.intersection(loaded)
