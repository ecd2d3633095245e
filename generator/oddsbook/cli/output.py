"""Results on standard output: a table for people, or JSON or CSV for programs."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence

from oddsbook.display.spreadsheet import Row, csv_text
from oddsbook.ratio import Exact

BAR_WIDTH = 24
EIGHTHS = " ▏▎▍▌▋▊▉"


def print_answer(answer: str, *details: str) -> None:
    bold = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"
    _print(f"\033[1m{answer}\033[0m" if bold else answer)
    for line in filter(None, details):
        _print(line)


def print_table(
    header: Sequence[str], rows: Sequence[Sequence[str]], bars: Sequence[Exact], labelled: bool = False
) -> None:
    """Numbers go to the right and labels to the left. The longest bar fills its column."""
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    lengths = [(bar.numerator << 64) // bar.denominator for bar in bars]
    longest = max(lengths, default=0) or 1
    print()
    for row, bar in zip([header, *rows], ["", *(_bar(length * BAR_WIDTH * 8 // longest) for length in lengths)]):
        cells = [cell.rjust(width) for cell, width in zip(row, widths)]
        cells[0] = row[0].ljust(widths[0]) if labelled else cells[0]
        _print("  ".join([*cells, bar]).rstrip())


def print_json(answer: Mapping[str, object]) -> None:
    import json

    print(json.dumps(answer, indent=2))


def print_csv(rows: Iterable[Row]) -> None:
    sys.stdout.write(csv_text(rows))


def _bar(eighths: int) -> str:
    if "utf" not in (sys.stdout.encoding or "").lower():
        return "#" * (eighths // 8)
    return "█" * (eighths // 8) + EIGHTHS[eighths % 8]


def _print(line: str) -> None:
    print(line.replace("−", "-"))  # What is copied from a terminal should paste as a number.
