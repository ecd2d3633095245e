"""The CSV files in a content folder, as spreadsheet programs save them: a header, and then rows with names."""

import csv
import io
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from oddsbook.content.fields import text
from oddsbook.errors import OddsbookError, quoted, suggestion
from oddsbook.sources import legible, named_text

SPREADSHEETS = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
SEPARATORS = ",;\t|"
TOTALS = ("total", "totals", "grandtotal")  # A last row of this name adds up the others.
SAVE_AS_CSV = "Save each of its sheets as CSV, in UTF-8"


class Row(NamedTuple):
    number: int  # As the spreadsheet program counts them.
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Spreadsheet:
    file: Path
    header: Row
    rows: Mapping[str, Row]  # By name.

    def column(self, heading: str) -> int:
        found = [place for place, each in enumerate(self.header.cells) if each and _plain(each) == _plain(heading)]
        if len(found) == 1:
            return found[0]
        place = f"{self.file}, row {self.header.number}"
        if found:
            raise OddsbookError(f"in {place}, {len(found)} columns are headed {quoted(heading)}. Rename all but one.")
        headings = [each.lower() for each in self.header.cells if each]
        raise OddsbookError(f"in {place}, no column is headed {quoted(heading)}. {suggestion(heading, headings)}")

    def place(self, name: str, column: int) -> str:
        return f"{self.file}, row {self.rows[name].number} ({name}), column {quoted(self.header.cells[column])}"


class Spreadsheets:
    """Those of one content folder. No other file can be named, so a build knows everything that it depends on."""

    def __init__(self, folder: Path, files: Collection[Path]) -> None:
        self._folder, self._files = folder, files
        self.unused = set(files)

    def read(self, name: str, page: Path, headings: Collection[str]) -> Spreadsheet:
        """`headings` are those that the page asks for, which tell the header from any title above it."""
        file = self._find(name, page)
        self.unused.discard(file)
        return read_spreadsheet(file, headings)

    def _find(self, name: str, page: Path) -> Path:
        """Beside the page, or else from the top of the folder."""
        if name.lower().endswith(WORKBOOKS):
            raise OddsbookError(f"{quoted(name)} is a workbook. {SAVE_AS_CSV}, and name that file.")
        known = {_spelled(file): file for file in self._files}
        for spellings in (known, {path.casefold(): file for path, file in known.items()}):
            for start in (page.parent, self._folder):
                wanted = _spelled(start / name.replace("\\", "/").lstrip("/"))
                if file := spellings.get(wanted) or spellings.get(wanted.casefold()):
                    return file
        names = [file.relative_to(self._folder).as_posix() for file in self._files]
        hint = suggestion(name, names) if names else f"Put it in {self._folder}."
        raise OddsbookError(f"there is no {quoted(name)} beside this page, or at the top of the content. {hint}")


def names_a_spreadsheet(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower().endswith((*SPREADSHEETS, *WORKBOOKS))


def read_spreadsheet(file: Path, headings: Collection[str]) -> Spreadsheet:
    written, wanted = named_text(file), set(map(_plain, headings))

    def likeness_to_a_header(row: Row) -> tuple[int, int]:
        return len(wanted.intersection(map(_plain, row.cells))), sum(map(bool, row.cells))

    readings = [_records(written, separator) for separator in SEPARATORS]
    rows, fault = max(readings, key=lambda reading: max(map(likeness_to_a_header, reading[0]), default=(0, 0)))
    if fault:
        raise OddsbookError(f"in {file}, {fault}")
    header = max(rows, key=likeness_to_a_header, default=Row(0, ()))
    below = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if below and _plain(next(filter(None, below[-1].cells))) in TOTALS:
        below.pop()
    if not below:
        raise OddsbookError(f"{file} has no rows under a header. Put the headings first, and then a row for each name.")
    return Spreadsheet(file, header, _by_name(file, header, below))


def _records(written: str, separator: str) -> tuple[list[Row], str]:
    """The rows that are not blank, and what stopped the reading if anything did."""
    rows, number = [], 0
    try:
        reader = csv.reader(io.StringIO(written), delimiter=separator, skipinitialspace=True, strict=True)
        for number, record in enumerate(reader, 1):
            if any(cells := tuple(map(text, record))):
                rows.append(Row(number, cells))
    except csv.Error as error:
        return rows, f"row {number + 1} cannot be read ({error}). Close its quotes, or save the sheet as CSV again."
    return rows, ""


def _by_name(file: Path, header: Row, rows: Sequence[Row]) -> dict[str, Row]:
    """A sheet may start with empty columns, so the names are in the first that holds anything."""
    names = min(next(place for place, cell in enumerate(row.cells) if cell) for row in (header, *rows))
    found: dict[str, Row] = {}
    for row in rows:
        place, name = f"{file}, row {row.number}", row.cell(names)
        if any(row.cells[len(header.cells) :]):
            raise OddsbookError(
                f"in {place}, there are more cells than headings, so they may be under the wrong ones. "
                "Put quotes round a cell that holds a comma or a semicolon, or add a heading."
            )
        if not name:
            raise OddsbookError(f"in {place}, the first column is empty. Give the row a name, or remove it.")
        # An address does not tell names apart by their capitals or spaces.
        if (first := found.setdefault("".join(name.casefold().split()), row)) is not row:
            raise OddsbookError(
                f"in {place}, {quoted(name)} is also the name of row {first.number}. "
                "Rename one, or move the column of names to the front."
            )
    return {row.cell(names): row for row in found.values()}


def _plain(heading: str) -> str:
    return "".join(heading.casefold().replace("_", " ").replace("-", " ").split())


def _spelled(file: Path) -> str:
    return legible(os.path.normpath(file))
