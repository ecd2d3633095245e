"""Figures by row and column, from each form in which a site publishes them."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from itertools import chain, repeat
from typing import Any, NamedTuple, TypeVar

from oddsbook.publish.changes.moves import Kind
from oddsbook.words import headed

Name = TypeVar("Name")

TAG = re.compile(r"<[^>]*>")
ROW = re.compile(r"<tr\b.*?</tr>", re.DOTALL)
CELL = re.compile(r"<t([hd])\b[^>]*>(.*?)(?:<small>.*?</small>)?</t\1>", re.DOTALL)
FACT = re.compile(r"<dt>(.*?)</dt>\s*<dd>(.*?)</dd>", re.DOTALL)
ACROSS = re.compile(r"Columns: ([^<]*)</caption>")


class Label(NamedTuple):
    text: str
    heading: str = ""


class Row(NamedTuple):
    labels: Sequence[Label]
    columns: Sequence[Label]
    shown: Sequence[str]  # A figure for each column.


@dataclass(frozen=True)
class Grid:
    """Its rows are read only if they are needed: most grids are the same in both builds."""

    kind: Kind
    title: str
    source: Any
    read: Callable[[Any], Iterable[Row]]

    @cached_property
    def rows(self) -> dict[tuple[tuple[str, ...], int], Row]:
        """By their labels, whatever those are headed."""
        rows = list(self.read(self.source))
        return dict(zip(numbered(tuple(label.text for label in row.labels) for row in rows), rows))


def numbered(names: Iterable[Name]) -> Iterator[tuple[Name, int]]:
    """Each with how many times it has come before, which tells namesakes apart."""
    seen: Counter[Name] = Counter()
    for name in names:
        yield name, seen[name]
        seen[name] += 1


def text_of(html: str) -> str:
    return " ".join(unescape(TAG.sub("", html)).split())


def name_of(labels: Iterable[Label]) -> str:
    return headed((label.heading, label.text) for label in labels if label.text)


def lone_figure(names: Iterable[str], shown: object) -> Row:
    return Row([*map(Label, names)], [Label("")], [str(shown)])


def named(pairs: Iterable[tuple[str, object]]) -> Iterator[Row]:
    return (lone_figure([name], shown) for name, shown in pairs)


def in_facts(html: str) -> Iterator[Row]:
    return named((text_of(name), text_of(value)) for name, value in FACT.findall(html))


def in_table(html: str) -> Iterator[Row]:
    head, _, body = html.rpartition("</thead>")
    header = [text_of(cell) for _, cell in CELL.findall(head)]
    across = text_of(found[1]) if (found := ACROSS.search(head)) else ""
    columns = [Label(name, across) for name in header]
    for row in ROW.findall(body):
        cells = CELL.findall(row)
        names = [text_of(cell) for tag, cell in cells if tag == "h"]
        shown = [text_of(cell) for tag, cell in cells if tag == "d"]
        labels = [Label(*pair) for pair in zip(names, chain(header, repeat("")))]
        yield Row(labels, columns[len(names) :] or [Label("")] * len(shown), shown)


def in_csv(text: str) -> Iterator[Row]:
    """A row is named by as many of its first fields as it takes to tell it from the others."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # A count is written in full, however long.
    header, *rows = list(csv.reader(io.StringIO(text))) or [[]]
    enough = (width for width in range(1, len(header)) if len({tuple(row[:width]) for row in rows}) == len(rows))
    width = next(enough, 1)
    columns = [*map(Label, header[width:])]
    return (Row([*map(Label, row[:width], header)], columns, row[width:]) for row in rows)


def in_chart(text: str) -> Iterator[Row]:
    """Its readouts. charts/data.py has the fields."""
    spec = json.loads(text) if text else {}
    heatmap = spec.get("text", [])
    columns = [Label(str(x), spec["xTitle"]) for x in (range(1, len(heatmap[0]) + 1) if heatmap else spec.get("x", ()))]
    for y, row in enumerate(heatmap, 1):
        yield Row([Label(str(y), spec["yTitle"])], columns, row)
    for view in spec.get("views", ()):
        yield from (Row([Label(each["name"]), Label(view["name"])], columns, each["text"]) for each in view["series"])
