"""Holds a table's cells to their targets: a mark on each that is outside, and a line that names it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from oddsbook.content.games.targets import Target
from oddsbook.display.numbers import decimal
from oddsbook.pages.table import OFF_TARGET, Cell, Table
from oddsbook.words import listed


def held_to_targets(table: Table, targets: Sequence[Sequence[Target | None]]) -> Table:
    """`targets` has a row for each of the table's, less the cells that name it."""
    rows, misses = [], []
    for row, wanted in zip(table.rows, targets):
        cells = list(row)
        for column, target in enumerate(wanted, table.labels):
            value = row[column].value
            if target and isinstance(value, Fraction) and (side := target.side(value)):
                cells[column] = row[column]._replace(note=OFF_TARGET[side])
                figure = _figure(row[column], value, target)
                misses.append(f"{table.name_of(row, column)}: {figure} is {side} the target, {target.words}")
        rows.append(cells)
    said = listed(list(dict.fromkeys(target.words for row in targets for target in row if target)))
    verdict = "▲ marks a figure above it, and ▼ one below." if misses else "Every figure is within it."
    note = f"{table.html.note} Target: {said}. {verdict}".strip()
    return replace(table, rows=rows, misses=misses, html=replace(table.html, note=note))


def _figure(cell: Cell, value: Fraction, target: Target) -> str:
    """With more decimals, where two would round it into the target."""
    scale = 100 if target.is_chance else 1
    for places in count(2):
        shown = decimal(value * scale, places)
        if target.side(Fraction(shown.replace("−", "-")) / scale) or places == 20:
            break
    return cell.text if places == 2 else shown + "%" * target.is_chance
