"""The chart of names, a record or a sweep."""

from collections.abc import Mapping
from typing import cast

from oddsbook import limits
from oddsbook.charts.data import Spec, curves, plot, series
from oddsbook.display.sheets import Sheet, sheets_of
from oddsbook.display.values import label, numeric_fields
from oddsbook.language.roll import Roll


def chart_of(rolls: Mapping[str, Roll]) -> Spec:
    """Of the first sheet. A record with no grid has a curve for each field."""
    sheets = sheets_of(rolls)
    return sheet_chart(sheets[0]) if sheets else curves(next(filter(None, map(numeric_fields, rolls.values()))))


def sheet_chart(sheet: Sheet) -> Spec:
    cells, is_chance = sheet.cells, sheet.is_chance
    if sheet.kind != "grid":
        columns = sheet.columns[: limits.COMPARED.most]
        lines = [series(label(at), [cells.get((row, at)) for row in sheet.rows], is_chance) for at in columns]
        for line, at in zip(lines, columns):  # Nothing is drawn where a roll was not swept.
            line["y"] = [y if (row, at) in cells else None for row, y in zip(sheet.rows, cast(list[float], line["y"]))]
        return plot(sheet.kind, sheet.row_title, "Chance" if is_chance else "Mean", sheet.rows, {"": lines}, is_chance)
    rows = [series("", [cells.get((row, at)) for at in sheet.columns], is_chance) for row in sheet.rows]
    return {
        "kind": "grid",
        "xTitle": sheet.column_title,
        "yTitle": sheet.row_title,
        "unit": "%" if is_chance else "",
        "labels": {"x": list(map(label, sheet.columns)), "y": list(map(label, sheet.rows))},
        "z": [row["y"] for row in rows],
        "text": [row["text"] for row in rows],
    }
