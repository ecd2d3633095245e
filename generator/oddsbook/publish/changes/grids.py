"""Figures by row and column, from each form in which a site publishes them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from typing import Any, NamedTuple, TypeAlias

from oddsbook.publish.changes.moves import Kind
from oddsbook.words import headed

TAG = re.compile(r"<[^>]*>")
ROW = re.compile(r"<tr\b.*?</tr>", re.DOTALL)
CELL = re.compile(r"<t([hd])\b[^>]*>(.*?)(?:<small>.*?</small>)?</t\1>", re.DOTALL)
FACT = re.compile(r"<dt>(.*?)</dt>\s*<dd>(.*?)</dd>", re.DOTALL)
ACROSS = re.compile(r"Columns: ([^<]*)</caption>")


class Label(NamedTuple):
    text: str
    heading: str = ""


class Figure(NamedTuple):
    row: tuple[Label, ...]
    column: Label
    shown: str


Key: TypeAlias = tuple[tuple[str, ...], str, int]  # The row, the column, and how many before it have the same names.


@dataclass(frozen=True)
class Grid:
    """Its figures are read only if they are needed: most grids are the same in both builds."""

    kind: Kind
    title: str
    source: Any
    read: Callable[[Any], Iterable[Figure]]

    @cached_property
    def figures(self) -> dict[Key, Figure]:
        found: dict[Key, Figure] = {}
        for figure in self.read(self.source):
            row, repeat = tuple([label.text for label in figure.row]), 0
            while (row, figure.column.text, repeat) in found:
                repeat += 1
            found[row, figure.column.text, repeat] = figure
        return found


def text_of(html: str) -> str:
    return " ".join(unescape(TAG.sub("", html)).split())


def named(pairs: Iterable[tuple[str, object]]) -> Iterator[Figure]:
    return (Figure((Label(name),), Label(""), str(shown)) for name, shown in pairs)


def in_facts(html: str) -> Iterator[Figure]:
    return named((text_of(name), text_of(value)) for name, value in FACT.findall(html))


def in_table(html: str) -> Iterator[Figure]:
    head, _, body = html.rpartition("</thead>")
    header = [text_of(cell) for _, cell in CELL.findall(head)]
    across = text_of(found[1]) if (found := ACROSS.search(head)) else ""
    for row in ROW.findall(body):
        cells = CELL.findall(row)
        headed = list(zip(header or [""] * len(cells), cells))
        labels = tuple(Label(text_of(cell), heading) for heading, (tag, cell) in headed if tag == "h")
        yield from (Figure(labels, Label(name, across), text_of(cell)) for name, (tag, cell) in headed if tag == "d")


def in_csv(text: str) -> Iterator[Figure]:
    """A row is named by as many of its first fields as it takes to tell it from the others."""
    header, *rows = list(csv.reader(io.StringIO(text))) or [[]]
    width = next((n for n in range(1, len(header) - 1) if len({tuple(row[:n]) for row in rows}) == len(rows)), None)
    width = width or len(header) - 1
    for row in rows:
        labels = tuple(map(Label, row[:width], header))
        yield from (Figure(labels, Label(name), field) for name, field in zip(header[width:], row[width:]))


def in_chart(text: str) -> Iterator[Figure]:
    """Its readouts. charts/data.py has the fields."""
    spec = json.loads(text) if text else {}
    for y, row in enumerate(spec.get("text", ()), 1):
        labels = (Label(str(y), spec["yTitle"]),)
        yield from (Figure(labels, Label(str(x), spec["xTitle"]), shown) for x, shown in enumerate(row, 1))
    for view in spec.get("views", ()):
        for series in view["series"]:
            for x, shown in zip(spec["x"], series["text"]):
                yield Figure((Label(view["name"]), Label(str(x), spec["xTitle"])), Label(series["name"]), shown)


def name_of(labels: Sequence[Label]) -> str:
    return headed((label.heading, label.text) for label in labels if label.text)
