"""What a tweak moved: the figures, as a reader sees them, that differ between two builds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from oddsbook.publish.cache import Record

NUMBER = re.compile(r"[−-]?[0-9][0-9,]*(?:\.[0-9]+)?")


class Page(NamedTuple):
    path: str
    title: str


@dataclass(frozen=True)
class Move:
    cell: str
    before: str
    after: str

    @property
    def is_chance(self) -> bool:
        return self.before.endswith("%") and self.after.endswith("%")

    @property
    def ends(self) -> tuple[Decimal, Decimal] | None:
        """The figures as shown, so that a reader's own subtraction agrees. None if either is a word or a dash."""
        before, after = (NUMBER.search(shown) for shown in (self.before, self.after))
        return (_number(before[0]), _number(after[0])) if before and after else None

    @property
    def rank(self) -> tuple[bool, Decimal]:
        """Chances have one scale, so they come before averages and counts."""
        before, after = self.ends or (Decimal(), Decimal())
        return self.is_chance, abs(after - before)


@dataclass(frozen=True)
class MovedTable:
    page: Page
    title: str  # A page's headline has none.
    moves: Sequence[Move]  # Largest first.


@dataclass(frozen=True)
class Change:
    """All that moved for one subject, such as a rule set, which may have several pages."""

    name: str
    page: Page
    tables: Sequence[MovedTable]  # Largest first.

    @property
    def headline(self) -> MovedTable | None:
        return next((table for table in self.tables if not table.title and table.page == self.page), None)

    @property
    def count(self) -> int:
        return sum(len(table.moves) for table in self.tables)


def changes(pages: Sequence[Page], old: Mapping[str, Record], new: Mapping[str, Record]) -> list[Change]:
    """Largest first. A subject goes by the first of its pages."""
    first_pages: dict[tuple[str, str], Page] = {}
    moved: dict[tuple[str, str], list[MovedTable]] = {}
    for page in pages:
        before = old[page.path].cells if page.path in old else {}
        for table, cells in new[page.path].cells.items():
            name, _, title = table.partition("\n")
            subject = (page.path.partition("/")[0], name)
            first_pages.setdefault(subject, page)
            if moves := sorted(_moves(before.get(table, cells), cells), key=lambda move: move.rank, reverse=True):
                moved.setdefault(subject, []).append(MovedTable(page, title, moves))
    found = [
        Change(subject[1], first_pages[subject], sorted(tables, key=_rank, reverse=True))
        for subject, tables in moved.items()
    ]
    return sorted(found, key=lambda change: _rank(change.tables[0]), reverse=True)


def summary(found: Sequence[Change], most: int) -> list[str]:
    """At most so many tables, a line each: every subject's headline, then its largest move, and so on."""
    ordered = [sorted(change.tables, key=lambda table: table is not change.headline) for change in found]
    places = sorted((turn, subject) for subject, tables in enumerate(ordered) for turn in range(len(tables)))
    chosen = sorted((subject, turn) for turn, subject in places[:most])
    return [_line(found[subject].name, ordered[subject][turn]) for subject, turn in chosen]


def _line(name: str, table: MovedTable) -> str:
    move = table.moves[0]
    line = f"{name}, {move.cell}: {move.before} → {move.after}"
    return f"{line}  ({table.title})" if table.title else line


def _moves(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[Move]:
    return (Move(cell, before[cell], shown) for cell, shown in after.items() if before.get(cell, shown) != shown)


def _rank(table: MovedTable) -> tuple[bool, Decimal]:
    return table.moves[0].rank


def _number(shown: str) -> Decimal:
    return Decimal(shown.replace("−", "-").replace(",", ""))
