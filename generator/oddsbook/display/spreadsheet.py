"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from oddsbook.display.numbers import digits, significant
from oddsbook.ratio import Exact

PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")

Field = str | Exact
Row = Sequence[Field]


def csv_text(rows: Iterable[Row]) -> str:
    """Whole numbers are written in full, and other values to 12 significant digits."""
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(_field, row) for row in rows)
    return buffer.getvalue()


def _field(value: Field) -> str:
    if isinstance(value, int):
        return digits(value)
    if not isinstance(value, str):
        return significant(value)
    text = value.replace("−", "-")
    runs_as_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not PLAIN_NUMBER.fullmatch(text)
    return f"'{text}" if runs_as_formula else text
