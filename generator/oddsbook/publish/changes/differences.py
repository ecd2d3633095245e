"""The figures that differ between two versions of a page, whatever was also retitled, reworded or reordered."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar

from oddsbook.publish.changes.grids import Figure, Grid, name_of
from oddsbook.publish.changes.moves import Kind, Move, MovedTable, Page

Item = TypeVar("Item")

# The digits in a word such as 2d6 are not one, but a change to them is still reported, with the whole line.
FIGURE = re.compile(r"(?<![\w.])(1 in [0-9][0-9,.]*(?<![,.])|never\b|[<>−+-]?[0-9]+(?:[,.][0-9]+)*(?!\w)%?)")
DIGITS = re.compile(r"[<>−+-]?[\w.,]*[0-9⁰¹²³⁴-⁹][\w%]*")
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
    for kind in Kind:
        repeats = {table.title for table in found if table.kind != Kind.TEXT} if kind in (Kind.CHART, Kind.CSV) else ()
        of_kind = ([grid for grid in grids if grid.kind == kind] for grids in (old, new))
        by_title = defaultdict(list)
        for before, after in _matched(*of_kind):
            if after.title not in repeats or not after.title:
                by_title[after.title].append((before, after))
        for title, pairs in by_title.items():
            if table := _moved(page, kind, title, pairs, names.get(title, "") if kind == Kind.TABLE else ""):
                found.append(table)
    return found


def _matched(old: Sequence[Grid], new: Sequence[Grid]) -> Iterator[tuple[Grid, Grid]]:
    """Those that differ. One that has no partner is matched with an empty one."""
    _, old, new = paired(old, new, lambda grid: (grid.title, str(grid.source)))
    pairs, old, new = paired(
        old,
        new,
        lambda grid: (grid.title, grid.read, tuple(grid.figures)),
        lambda grid: (grid.title, grid.read),
        lambda grid: tuple((key, figure.shown) for key, figure in grid.figures.items()),
    )
    yield from pairs
    for after in new:  # Retitled, and changed too.
        shared = [len(before.figures.keys() & after.figures.keys()) for before in old]
        yield old.pop(shared.index(max(shared))) if any(shared) else _empty(after), after
    yield from ((before, _empty(before)) for before in old)


def _empty(grid: Grid) -> Grid:
    return Grid(grid.kind, grid.title, (), tuple)


def _moved(page: Page, kind: Kind, title: str, pairs: Sequence[tuple[Grid, Grid]], cell_name: str) -> MovedTable | None:
    moves, new_rows, gone_rows = [], [], []
    for before, after in pairs:
        old, new = before.figures, after.figures
        for key, figure in (new | {key: figure for key, figure in old.items() if key not in new}).items():
            was, now = (each[key].shown if key in each else "" for each in (old, new))
            if was != now:
                moves.append(Move(_cell_name(figure, cell_name), was, now))
        if kind == Kind.TABLE:
            new_rows += _rows_only_in(after, before)
            gone_rows += _rows_only_in(before, after)
    moves.sort(key=lambda move: (move.rank, bool(move.before and move.after)), reverse=True)
    return MovedTable(page, kind, title, moves, new_rows, gone_rows) if moves else None


def _rows_only_in(grid: Grid, other: Grid) -> list[str]:
    theirs = {row for row, _, _ in other.figures}
    return list(
        {row: name_of(figure.row) for (row, _, _), figure in grid.figures.items() if row not in theirs}.values()
    )


def _cell_name(figure: Figure, template: str) -> str:
    if template:
        return template.format(row=", ".join(label.text for label in figure.row), column=figure.column.text)
    return name_of([*figure.row, figure.column])


def moves_in_text(old: Sequence[str], new: Sequence[str]) -> list[Move]:
    """A line whose numbers are the same has not moved, however it was reworded."""
    _, old, new = paired(old, new, lambda line: line) if sorted(old) != sorted(new) else ([], old, new)
    pairs, old, new = paired(old, new, lambda line: tuple(FIGURE.split(line)[::2]))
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
