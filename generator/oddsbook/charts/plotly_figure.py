"""A roll or a battle outside the site: as a plotly figure in the house style, a file of one, or a notebook's table."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oddsbook.charts import data as charts
from oddsbook.counting.distribution import Distribution
from oddsbook.display import dice
from oddsbook.display.numbers import decimal, percent, whole
from oddsbook.display.risk import ending_rows
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.risk.battle import Battle
from oddsbook.sources import bundled, visible_files

if TYPE_CHECKING:
    from plotly.graph_objects import Figure  # type: ignore[import-untyped]

MOST_ROWS = 60
TOOLS = ["zoom2d", "pan2d", "resetScale2d", "toImage"]  # Listed, to leave out the one that uploads to a cloud service.
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<body style="max-width: 60rem; margin: auto; padding: 1rem; background: {paper}; color: {ink}">
<h1 style="font: 600 1.4rem {serif}; overflow-wrap: anywhere">{title}</h1>
{chart}
</body>
</html>
"""


def roll_figure(odds: Distribution, title: str = "") -> "Figure":
    return figure(charts.curves({"Chance": odds}), title)


def battle_figure(fight: Battle, title: str = "") -> "Figure":
    return figure(charts.survivors(fight), title)


def figure(chart: Mapping[str, Any], title: str = "", templates: Sequence[Path] = ()) -> "Figure":
    """A grid, or a chart of bars or lines."""
    from plotly.graph_objects import Figure

    theme, style = _house_style(templates)
    drawn = Figure([], {**style["layout"], "template": "none", "paper_bgcolor": theme["paper"]})
    drawn.update_layout(
        title={
            "text": _literal(title),
            "x": 0.02,
            "font": {"family": theme["serif"], "size": 18, "color": theme["ink"]},
        },
        margin={"t": 100 if title else 70, "r": 10, "l": 10, "b": 10},
        xaxis={"title": {"text": _literal(chart["xTitle"]) + _left_out(chart)}, "automargin": True},
        yaxis={"title": {"text": _literal(chart["yTitle"])}, "automargin": True},
    )
    (_draw_grid if chart["kind"] == "grid" else _draw_series)(drawn, chart, theme, style)
    return drawn


def _draw_grid(drawn: "Figure", chart: Mapping[str, Any], theme: Mapping[str, Any], style: Mapping[str, Any]) -> None:
    heatmap = style["traces"]["heatmap"]
    (_, middle), (_, high) = heatmap["colorscale"][-2:]
    drawn.add_heatmap(
        **{axis: list(map(_literal, labels)) for axis, labels in chart["labels"].items()},
        z=chart["z"],
        customdata=chart["text"],
        colorscale=[[0, middle], [1, high]],
        colorbar={**heatmap["colorbar"], "ticksuffix": chart["unit"]},
        hovertemplate=f"{_literal(chart['yTitle'])} %{{y}}, {_literal(chart['xTitle'])} %{{x}}: <b>%{{customdata}}</b>"
        "<extra></extra>",
    )
    drawn.update_layout(hovermode="closest", xaxis_type="category", yaxis_type="category")


def _draw_series(drawn: "Figure", chart: Mapping[str, Any], theme: Mapping[str, Any], style: Mapping[str, Any]) -> None:
    """A trace holds the first view, and buttons switch to the others."""
    x = [_literal(each) if isinstance(each, str) else each for each in chart["x"]]
    views, colours = chart["views"], theme["series"]
    traces = []
    for place, series in enumerate(views[0]["series"]):
        colour, dash = colours[place % len(colours)], "dot" if place >= len(colours) else "solid"
        line = {**style["traces"]["scatter"]["line"], "color": colour, "dash": dash}
        shape = (
            {"type": "scatter", "mode": "lines", "line": line, "connectgaps": True}
            if chart["kind"] == "lines"
            else {"type": "bar"}
        )
        trace = {"name": _literal(series["name"]), "x": x, "y": series["y"], "customdata": series["text"]}
        traces.append({**trace, **shape, "marker": {"color": colour}, "hovertemplate": "<b>%{customdata}</b>"})
    buttons = [
        {
            "label": view["name"],
            "method": "restyle",
            "args": [{"y": [s["y"] for s in view["series"]], "customdata": [s["text"] for s in view["series"]]}],
        }
        for view in views
    ]
    drawn.add_traces(traces)
    drawn.update_layout(
        showlegend=len(traces) > 1,
        legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
        yaxis_ticksuffix=chart["unit"],
        updatemenus=[
            {"type": "buttons", "direction": "right", "buttons": buttons, "visible": len(buttons) > 1}
            | {"x": 0, "xanchor": "left", "y": 1.02, "yanchor": "bottom", "bordercolor": theme["edge"]}
        ],
    )
    if isinstance(chart["x"][0], str):
        drawn.update_xaxes(type="category")
    elif chart["x"][-1] - chart["x"][0] <= charts.SHORT_AXIS:
        drawn.update_xaxes(dtick=1, tickangle=0)  # plotly would put ticks between whole numbers.


def standalone_page(chart: charts.Spec, title: str, templates: Sequence[Path] = ()) -> str:
    """It holds plotly itself, so it needs no other file and no network."""
    config = {"modeBarButtons": [TOOLS], "displaylogo": False, "showSendToCloud": False, "responsive": True}
    drawn = figure(chart, "", templates)
    html = drawn.to_html(
        config, include_plotlyjs=True, full_html=False, div_id="chart", default_height="min(75vh, 34rem)"
    )
    theme = {name: escape(str(value)) for name, value in _house_style(templates)[0].items()}
    return PAGE.format_map({**theme, "title": escape(title), "chart": html})


def roll_table(odds: Distribution) -> str:
    totals = row_totals([odds], MOST_ROWS)
    rows = ([whole(total), *map(percent, dice.chances(odds, total))] for total in totals)
    return html_table(
        f"{decimal(odds.mean)} on average. {skipped_note(totals, [odds])}", ["Total", *charts.VIEWS], rows
    )


def battle_table(fight: Battle) -> str:
    ends = ending_rows(fight)
    skipped = f"Showing {len(ends)} of {len(fight.endings):,} ends." if len(ends) < len(fight.endings) else ""
    rows = ([end.text, percent(end.chance), percent(end.or_better)] for end in ends)
    return html_table(f"{percent(fight.win)} to conquer. {skipped}", ["End", "Chance", "This or better"], rows)


def html_table(caption: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"

    head, body = row(header, "th"), "".join(row(cells, "td") for cells in rows)
    return (
        f"<table>\n<caption>{escape(caption.strip())}</caption>\n<thead>{head}</thead>\n<tbody>{body}</tbody>\n</table>"
    )


def _house_style(templates: Sequence[Path]) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
    """The light theme, and plotly's settings in its colours."""
    from oddsbook.charts.house_style import read_house_style

    style = read_house_style(visible_files(*templates, bundled("templates"))["house-style.json"])
    return style.light, style.for_paper()


def _left_out(chart: Mapping[str, Any]) -> str:
    notes = [f"{low} to {high} not drawn: 0.1% or less" for low, high in chart.get("tails", [])]
    if chart.get("thinned"):
        notes.append("Only some totals are drawn")
    return "".join(f"<br><sub>{note}</sub>" for note in notes)


def _literal(text: str) -> str:
    """plotly reads some HTML in labels."""
    return escape(text, quote=False).replace("%{", "&#37;{")
