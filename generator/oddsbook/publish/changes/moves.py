"""What differs between two builds, and its summary for the terminal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from oddsbook.words import counted, listed

ONE_NUMBER = re.compile(r"[<>]?([−+-]?[0-9][0-9,]*(?:\.[0-9]+)?)(?:%| \([0-9]+\))?")  # Or armies, as "26 (27)".
MOST_NAMED = 3  # Rows, in one line.


class Kind(IntEnum):
    """Where figures stand on a page, in the order that a report gives them."""

    HEADLINE = 0
    TABLE = 1
    TEXT = 2
    CHART = 3
    CSV = 4
    RULES = 5  # What a calculator or the box works from. It stands for every answer that they can give.


class Page(NamedTuple):
    path: str
    title: str


class Move(NamedTuple):
    cell: str
    before: str  # Empty, if the figure is new.
    after: str  # Empty, if it is gone.

    @property
    def is_chance(self) -> bool:
        return self.before.endswith("%") and self.after.endswith("%")

    @property
    def ends(self) -> tuple[Decimal, Decimal] | None:
        """The figures as shown, so that a reader's own subtraction agrees. None unless each is one number."""
        before, after = _number(self.before), _number(self.after)
        return None if before is None or after is None else (before, after)

    @property
    def rank(self) -> tuple[bool, Decimal]:
        """Chances have one scale, so they come before averages and counts. Then words, and what is new or gone."""
        if ends := self.ends:
            return self.is_chance, abs(ends[1] - ends[0])
        return False, Decimal(-1 if self.before and self.after else -2)


@dataclass(frozen=True)
class MovedTable:
    page: Page
    kind: Kind
    title: str
    moves: Sequence[Move]  # Largest first.
    new_rows: Sequence[str] = ()
    gone_rows: Sequence[str] = ()

    @property
    def caption(self) -> str:
        place = {Kind.TEXT: "in the text", Kind.CHART: "in the chart", Kind.CSV: "in the CSV"}.get(self.kind, "")
        if self.kind == Kind.RULES and self.page.path:
            place = "in the calculator"
        return ", ".join(filter(None, [self.title, place]))

    @property
    def rank(self) -> tuple[int, bool, Decimal]:
        """A printable sheet mostly repeats other pages, so it comes last."""
        prominence = Kind.RULES if self.page.path.endswith("/sheet.html") else max(self.kind, Kind.TABLE)
        return -prominence, *self.moves[0].rank


@dataclass(frozen=True)
class Change:
    """All that moved for one subject, such as a rule set, which may have several pages."""

    name: str
    page: Page
    tables: Sequence[MovedTable]  # Largest first.

    @property
    def headline(self) -> MovedTable | None:
        return next((table for table in self.tables if table.kind == Kind.HEADLINE and table.page == self.page), None)


@dataclass(frozen=True)
class Comparison:
    baseline: str  # As a sentence names it.
    changes: Sequence[Change] = ()  # Largest first.
    rules: Sequence[MovedTable] = ()
    new_pages: Sequence[Page] = ()
    gone_pages: Sequence[Page] = ()

    @property
    def tables(self) -> list[MovedTable]:
        return [table for change in self.changes for table in change.tables]

    @property
    def extent(self) -> str:
        """Such as "12 figures and 1 rule". Nothing, if nothing differs."""
        counts = {
            "figure": sum(len(table.moves) for table in self.tables),
            "rule": sum(len(table.moves) for table in self.rules),
            "page": len(self.new_pages) + len(self.gone_pages),
        }
        return listed([counted(number, what) for what, number in counts.items() if number])


def summary(found: Comparison, most: int) -> tuple[list[str], int]:
    """The lines for at most so many tables, and how many tables are left out.

    Every subject gets its headline, then its largest move, and so on. The rules take a turn as one more subject.
    """
    subjects = [
        [(change.name, table) for table in sorted(change.tables, key=lambda table: table is not change.headline)]
        for change in found.changes
    ]
    subjects.append([(table.page.title, table) for table in found.rules])
    places = sorted((turn, subject) for subject, tables in enumerate(subjects) for turn in range(len(tables)))
    chosen = sorted((subject, turn) for turn, subject in places[:most])
    lines = [line for subject, turn in chosen for line in _lines(*subjects[subject][turn])]
    for what, pages in (("new", found.new_pages), ("removed", found.gone_pages)):
        if pages:
            lines.append(f"{counted(len(pages), f'{what} page')}: {_some([page.path for page in pages])}")
    return lines, len(places) - len(chosen)


def _lines(name: str, table: MovedTable) -> list[str]:
    rows = {"new": table.new_rows, "removed": table.gone_rows}
    said = [f"{counted(len(names), f'{what} row')}: {_some(names)}" for what, names in rows.items() if names]
    move = table.moves[0]
    if (move.before and move.after) or not said:
        said.insert(0, f"{move.cell}: {move.before or 'new'} → {move.after or 'gone'}")
    caption = table.caption and f"  ({table.caption})"
    return [f"{name}{', ' * bool(name)}{each}{caption}" for each in said]


def _some(names: Sequence[str]) -> str:
    return "; ".join(names[:MOST_NAMED]) + ("; …" if len(names) > MOST_NAMED else "")


@lru_cache(maxsize=20_000)  # There are only so many percentages.
def _number(shown: str) -> Decimal | None:
    found = ONE_NUMBER.fullmatch(shown)
    return Decimal(found[1].replace("−", "-").replace(",", "")) if found else None
