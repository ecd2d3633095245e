"""A table of values, and a small view of it for each reader: the page, the CSV and the report of what changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from oddsbook.display.spreadsheet import Field, Row
from oddsbook.words import headed

PHONE_CHARACTERS = 40
PHONE_COLUMNS = 5
OFF_TARGET = {"above": "above target", "below": "below target"}  # The notes on such cells.


class Cell(NamedTuple):
    text: str
    value: Field | None = ""  # For the CSV, in place of the text. None leaves the field empty.
    shade: int = 0  # From -9 to 9.
    bar: int = 0  # From 0 to 100.
    note: str = ""
    path: str = ""


@dataclass(frozen=True)
class HtmlView:
    note: str = ""
    footnote: str = ""
    continues: bool = False  # The chart above it already carries its title.
    sets: str = ""  # As JSON, what its cells set a calculator's controls to.

    def block(self, table: "Table") -> dict[str, object]:
        """What blocks/table.html.j2 is given. A site may have its own copy of that template, so no name is removed."""
        widths = [max(len(cell.text) for cell in column) + 3 for column in zip(*table.rows)]
        return {
            "kind": table.kind,
            "title": table.title,
            "header": table.header,
            "rows": table.rows,
            "labels": table.labels,
            "across": table.across,
            "note": self.note,
            "footnote": self.footnote,
            "continues": self.continues,
            "sets": self.sets,
            "marks": {note: side for side, note in OFF_TARGET.items()},  # The class of a cell with one of these notes.
            # A guess, which only chooses the roomier style. The browser measures what really fits.
            "fits_a_phone": len(widths) <= PHONE_COLUMNS and sum(widths) <= PHONE_CHARACTERS,
            "has_wide_bars": len(widths) <= PHONE_COLUMNS and any(cell.bar for row in table.rows for cell in row),
        }


@dataclass(frozen=True)
class CsvView:
    name: str | None = None  # Of the file, beside the page. The default comes from the title.
    label_note: str = ""  # The heading of a column for the notes on the rows' names.
    instead: Iterable[Row] | None = None  # For a file that holds more than the table shows.

    def rows(self, table: "Table") -> Iterator[Row]:
        if self.instead is not None:
            yield from self.instead
            return
        labels = table.labels
        header = [*table.header[:labels]]
        if self.label_note:
            header.append(self.label_note)
        yield header + [f"{table.across}: {name}" if table.across else name for name in table.header[labels:]]
        for row in table.rows:
            fields = [_field(cell) for cell in row]
            if self.label_note:
                fields.insert(labels, row[0].note)
            yield fields


@dataclass(frozen=True)
class ChangeView:
    cell_name: str = ""  # Such as "{row} v {column}", for the report of what moved.


@dataclass(frozen=True)
class Table:
    kind: ClassVar = "table"

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1  # How many columns name the row.
    across: str = ""  # What the other columns run through.
    misses: Sequence[str] = ()  # A line for each figure that is outside its target.

    html: HtmlView = HtmlView()
    csv: CsvView = CsvView()
    changes: ChangeView = ChangeView()

    def name_of(self, row: Sequence[Cell], column: int) -> str:
        labels = zip(self.header, (cell.text for cell in row[: self.labels]))
        return headed([*labels, (self.across, self.header[column])])


def _field(cell: Cell) -> Field:
    if cell.value is None:
        return ""
    return cell.text if cell.value == "" else cell.value
