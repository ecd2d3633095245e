"""The figures that differ between two versions of a page, whatever was also retitled, reworded or reordered."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from oddsbook.publish.changes.grids import Grid, Label, Row, name_of, numbered
from oddsbook.publish.changes.moves import Kind, Move, MovedTable, Page

Item = TypeVar("Item")

# The digits in a word such as 2d6 are not one, but a change to them is still reported, with the whole line.
FIGURE = re.compile(r"(?<![\w.])(1 in [0-9][0-9,.]*(?<![,.])|never\b|[<>−+-]?[0-9]+(?:[,.][0-9]+)*(?!\w)%?)")
DIGITS = re.compile(r"[<>−+-]?[\w.,]*[0-9⁰¹²³⁴-⁹][\w%]*")
NO_ROW = Row((), (), ())
CONTEXT = 45  # Characters each side of a figure in a sentence.
MOST_REWORDED = 50  # Lines. Finding the most similar is quadratic.


def paired(
    old: Sequence[Item], new: Sequence[Item], *keys: Callable[[Item], Hashable]
) -> tuple[list[tuple[Item, Item]], list[Item], list[Item]]:
    """The pairs that agree on the first key, then on the next and so on; and what is left of the old and the new."""
    pairs = []
    for key in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, item in enumerate(old):
            waiting[key(item)].append(place)
        matches = {place: same.popleft() for place, item in enumerate(new) if (same := waiting[key(item)])}
        pairs += [(old[before], new[after]) for after, before in matches.items()]
        taken = set(matches.values())
        old = [item for place, item in enumerate(old) if place not in taken]
        new = [item for place, item in enumerate(new) if place not in matches]
    return pairs, list(old), list(new)


def moved_tables(page: Page, old: Sequence[Grid], new: Sequence[Grid], names: Mapping[str, str]) -> list[MovedTable]:
    """A chart or a CSV is compared only if its table did not move, since it would say the same again."""
    found: list[MovedTable] = []
    # A calculator's answer has a title too, but only a whole table has a CSV.
    tabulated = {grid.title for grid in (*old, *new) if grid.kind == Kind.CSV and grid.title}
    for kind in Kind:
        said = tabulated & {table.title for table in found} if kind in (Kind.CHART, Kind.CSV) else set()
        of_kind = ([grid for grid in grids if grid.kind == kind] for grids in (old, new))
        by_title = defaultdict(list)
        for before, after in _matched(*of_kind):
            if after.title not in said:
                by_title[after.title].append((before, after))
        for title, pairs in by_title.items():
            if table := _moved(page, kind, title, pairs, names.get(title, "") if kind == Kind.TABLE else ""):
                found.append(table)
    return found


def _matched(old: Sequence[Grid], new: Sequence[Grid]) -> Iterator[tuple[Grid, Grid]]:
    """Those that differ. One that has no partner is matched with an empty one."""
    _, old, new = paired(old, new, lambda grid: (grid.title, str(grid.source)))
    pairs, old, new = paired(old, new, lambda grid: (grid.title, grid.read), lambda grid: str(grid.rows))
    yield from pairs
    for after in new:  # Retitled, and changed too.
        shared = [len(_places(before) & _places(after)) for before in old]
        yield old.pop(shared.index(max(shared))) if any(shared) else _empty(after), after
    yield from ((before, _empty(before)) for before in old)


def _places(grid: Grid) -> set[Hashable]:
    return {(name, column.text) for name, row in grid.rows.items() for column in row.columns}


def _empty(grid: Grid) -> Grid:
    return Grid(grid.kind, grid.title, (), tuple)


def _moved(page: Page, kind: Kind, title: str, pairs: Sequence[tuple[Grid, Grid]], template: str) -> MovedTable | None:
    moves: list[Move] = []
    new_rows: list[str] = []
    gone_rows: list[str] = []
    for before, after in pairs:
        gone = {name: row for name, row in before.rows.items() if name not in after.rows}
        for name, row in (after.rows | gone).items():
            old, new = before.rows.get(name, NO_ROW), after.rows.get(name, NO_ROW)
            moves += _moves_in_row(row.labels, old, new, template)
            if kind == Kind.TABLE and NO_ROW in (old, new):
                (new_rows if old is NO_ROW else gone_rows).append(name_of(row.labels))
    moves.sort(key=lambda move: move.rank, reverse=True)
    return MovedTable(page, kind, title, moves, new_rows, gone_rows) if moves else None


def _moves_in_row(labels: Sequence[Label], old: Row, new: Row, template: str) -> list[Move]:
    """`template` names a cell, as in "{row} v {column}"."""
    figures = zip(new.columns, old.shown, new.shown) if old.columns == new.columns else _by_column(old, new)
    moved = [(column, was, now) for column, was, now in figures if was != now]
    if template:
        row = ", ".join(label.text for label in labels)
        return [Move(template.format(row=row, column=column.text), was, now) for column, was, now in moved]
    row = name_of(labels)
    return [Move(", ".join(filter(None, (row, _column_name(column)))), was, now) for column, was, now in moved]


def _by_column(old: Row, new: Row) -> Iterator[tuple[Label, str, str]]:
    was, now = (
        dict(zip(numbered(column.text for column in row.columns), zip(row.columns, row.shown))) for row in (old, new)
    )
    for name, (column, _) in (was | now).items():
        yield column, was[name][1] if name in was else "", now[name][1] if name in now else ""


@lru_cache(maxsize=1024)
def _column_name(column: Label) -> str:
    return name_of([column])


def moves_in_text(old: Sequence[str], new: Sequence[str]) -> list[Move]:
    """A line whose numbers are the same has not moved, however it was reworded."""
    counts = [Counter(map(_wording, lines)) for lines in (old, new)]

    def first_key(line: str) -> Hashable:
        """Lines that are worded alike are paired in order, unless one has come or gone among them."""
        wording = _wording(line)
        return wording if counts[0][wording] == counts[1][wording] else line

    pairs, old, new = paired(old, new, first_key, _wording)
    _, old, new = paired(old, new, lambda line: tuple(DIGITS.findall(line)))
    moves = [move for before, after in pairs for move in _moves_in_line(before, after)]
    for after in new:
        similar = get_close_matches(after, old, n=1) if len(old) <= MOST_REWORDED else []
        if similar:
            old.remove(similar[0])
        if similar and _has_the_same_words_with_digits(similar[0], after):
            moves += _moves_in_line(similar[0], after)
        elif DIGITS.search("".join([*similar, after])):
            moves.append(Move("A sentence", "".join(similar), after))
    moves += [Move("A sentence", before, "") for before in old if DIGITS.search(before)]
    return sorted(moves, key=lambda move: move.rank, reverse=True)


def _wording(line: str) -> tuple[str, ...]:
    return tuple(FIGURE.split(line)[::2])


def _has_the_same_words_with_digits(before: str, after: str) -> bool:
    """And as many figures, so that those can be compared one by one."""
    old, new = (FIGURE.split(line) for line in (before, after))
    return len(old) == len(new) and DIGITS.findall(" ".join(old[::2])) == DIGITS.findall(" ".join(new[::2]))


def _moves_in_line(before: str, after: str) -> Iterator[Move]:
    old, new = FIGURE.split(before), FIGURE.split(after)
    for place in range(1, len(new), 2):
        if old[place] != new[place]:
            ahead, behind = "".join(new[:place]), "".join(new[place + 1 :])
            ahead = ahead if len(ahead) <= CONTEXT else ahead[-CONTEXT:].partition(" ")[2]
            behind = behind if len(behind) <= CONTEXT else behind[:CONTEXT].rpartition(" ")[0]
            yield Move(f"“{ahead}…{behind}”", old[place], new[place])
