"""Says which tables a tweak moved, and the largest move in each."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from oddsbook.publish.cache import Record

NUMBER = re.compile(r"[−-]?[0-9][0-9,]*(?:\.[0-9]+)?")


def moved(pairs: Iterable[tuple[Record, Record]]) -> list[str]:
    """A line for each table whose figures, as a reader sees them, differ between an old record and a new."""
    moves: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for before, after in pairs:
        for table, cells in after.figures.items():
            old = before.figures.get(table, {})
            moves[table] += [(cell, old[cell], shown) for cell, shown in cells.items() if old.get(cell, shown) != shown]
    lines = []
    for table, changed in moves.items():
        if changed:
            subject, title = table.split("\n")
            cell, old_text, new_text = max(changed, key=lambda move: abs(_size(move[2]) - _size(move[1])))
            lines.append(f"{subject}, {cell}: {old_text} → {new_text}" + f"  ({title})" * bool(title))
    return lines


def _size(shown: str) -> Decimal:
    found = NUMBER.search(shown)
    return Decimal(found[0].replace("−", "-").replace(",", "")) if found else Decimal()
