"""The figures of names, records and sweeps, laid out once for their tables and their charts."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddsbook.counting.distribution import Distribution
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.language.results import Joint, Names
from oddsbook.language.roll import Roll
from oddsbook.language.sweeps import values_in_words

MOST_ON_A_SIDE = 40

Key = int | str


class Figure(NamedTuple):
    name: str
    value: Fraction
    is_chance: bool


class Sheet(NamedTuple):
    kind: str  # How it is drawn: bars, lines or grid.
    title: str
    row_title: str
    rows: Sequence[Key]
    column_title: str  # Only a grid has one.
    columns: Sequence[Key]
    cells: Mapping[tuple[Key, Key], Fraction]  # By row and column. One that is missing was not asked for.
    is_chance: bool
    note: str = ""


def figures_of(roll: Roll) -> list[Figure]:
    """A test's chance, a number's mean, each name's chance, or those of each field."""
    if isinstance(result := roll.result, Joint):
        return [each for name, field in result.fields.items() for each in _figures(field, name)]
    return [Figure("Chance", roll.chance, True)] if roll.is_test else _figures(result, "")


def _figures(odds: Distribution | Names, field: str) -> list[Figure]:
    if isinstance(odds, Names):
        return [Figure(f"{field}: {name}" if field else name, odds.exactly(name), True) for name in odds.outcomes]
    return [Figure(field or "Mean", odds.mean, False)]


def sheets_of(rolls: Mapping[str, Roll]) -> list[Sheet]:
    """The rolls are by name, and any roll of a sweep stands for it. Those with like axes share a sheet."""
    alike: dict[object, list[tuple[str, Sheet]]] = {}
    for given, roll in rolls.items():
        name = roll.sweep.roll if roll.sweep and given == roll.sweep.text else given
        for sheet in _swept(roll.sweep.rolls) if roll.sweep else _unswept(roll):
            key = (sheet.kind, sheet.row_title, sheet.is_chance) if sheet.kind != "grid" else (name, sheet.title)
            alike.setdefault(key, []).append((name, sheet))
    return [_side_by_side(each, len(rolls) > 1) for each in alike.values()]


def _unswept(roll: Roll) -> Iterator[Sheet]:
    result = roll.result
    if isinstance(result, Joint) and len(result.fields) == 2:
        yield _joint(result)
    for title, odds in result.fields.items() if isinstance(result, Joint) else [("Result", result)]:
        if isinstance(odds, Names):
            cells: dict[tuple[Key, Key], Fraction] = {(name, "Chance"): odds.exactly(name) for name in odds.outcomes}
            yield Sheet("bars", "", title, odds.outcomes, "", ["Chance"], cells, True)


def _joint(joint: Joint) -> Sheet:
    (first, (rows, skips_rows)), (second, (columns, skips_columns)) = (
        (name, _side(field)) for name, field in joint.fields.items()
    )
    cells = {(row, column): joint.exactly(row, column) for row in rows for column in columns}
    note = "Not every value is shown. The CSV has them all." * (skips_rows or skips_columns)
    return Sheet("grid", f"Chance of each {first} and {second}", first, rows, second, columns, cells, True, note)


def _side(field: Distribution | Names) -> tuple[Sequence[Key], bool]:
    """The values to show, and whether any is left out."""
    if isinstance(field, Names):
        return field.outcomes, False
    totals = row_totals([field], MOST_ON_A_SIDE)
    return totals, bool(skipped_note(totals, [field]))


def _swept(rolls: Sequence[Roll]) -> Iterator[Sheet]:
    """One parameter makes curves. With more, each figure has a grid, whose columns are the last."""
    *earlier, last = rolls[0].at
    found: dict[tuple[str, bool], dict[tuple[Key, Key], Fraction]] = {}
    for roll in rolls:
        *before, value = roll.at.values()
        row = before[0] if len(before) == 1 else values_in_words(dict(zip(earlier, before)))
        for name, figure, is_chance in figures_of(roll):
            cells = found.setdefault((name if earlier else "", is_chance), {})
            cells[(row, value) if earlier else (value, name)] = figure
    for (name, is_chance), cells in found.items():
        rows, columns = (_in_order([key[side] for key in cells]) for side in (0, 1))
        if earlier:
            title = f"{name} for each {', '.join(earlier)} and {last}"
            yield Sheet("grid", title, ", ".join(earlier), rows, last, columns, cells, is_chance)
        else:
            yield Sheet("lines", "", last, rows, "", columns, cells, is_chance)


def _in_order(keys: Sequence[Key]) -> list[Key]:
    """Numbers ascend, and names stay as they were written."""
    return sorted(set(keys)) if isinstance(keys[0], int) else list(dict.fromkeys(keys))


def _side_by_side(sheets: Sequence[tuple[str, Sheet]], says_whose: bool) -> Sheet:
    name, first = sheets[0]
    if first.kind == "grid" or not says_whose:
        return first._replace(title=f"{name}: {first.title}") if says_whose else first
    cells: dict[tuple[Key, Key], Fraction] = {
        (row, name if len(sheet.columns) == 1 else f"{name}: {column}"): figure
        for name, sheet in sheets
        for (row, column), figure in sheet.cells.items()
    }
    rows, columns = (_in_order([key[side] for key in cells]) for side in (0, 1))
    return first._replace(title="Chance" if first.is_chance else "Mean", rows=rows, columns=columns, cells=cells)
