"""Which totals get a row in a table, and what the table says of those that do not."""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd

from oddsbook.counting.distribution import Distribution
from oddsbook.display.dice import outcomes_that_matter
from oddsbook.display.numbers import whole


def possible_totals(rolls: Sequence[Distribution]) -> list[int]:
    return sorted({outcome for odds in rolls for outcome in odds.outcomes})


def row_totals(rolls: Sequence[Distribution], most: int) -> list[int]:
    return with_lone_gaps(outcomes_that_matter(rolls, most), rolls)


def with_lone_gaps(shown: list[int], rolls: Sequence[Distribution]) -> list[int]:
    """Adds each impossible total that alone parts two rows: 1d6! never makes 6, but a player may still need 6."""
    possible = possible_totals(rolls)
    if gcd(*(high - low for low, high in pairwise(possible))) > 1:
        return shown  # Nobody looks for odd totals of 2*d6.
    lone = {low + 1 for low, high in pairwise(shown) if high - low == 2}
    return sorted(lone.difference(possible).union(shown))


def skipped_note(shown: Sequence[int], rolls: Sequence[Distribution]) -> str:
    """Empty if every possible total has its row."""
    rows, possible = sorted(shown), possible_totals(rolls)
    skipped = sorted(set(possible).difference(rows))
    if not skipped:
        return ""
    span = f"This table skips rows: it shows {whole(rows[0])} to {whole(rows[-1])}"
    full_range = f"{whole(possible[0])} to {whole(possible[-1])}"
    first_inside = next((total for total in skipped if rows[0] < total < rows[-1]), None)
    if first_inside is None:
        return f"{span}, out of {full_range}."
    last_unbroken = max(row for row in rows if row < first_inside)
    # The first step may be short, to reach a round number.
    stepped = rows if last_unbroken == rows[0] else [row for row in rows if row > last_unbroken]
    steps = {high - low for low, high in pairwise(stepped)}
    how = f"in steps of {whole(steps.pop())}" if len(steps) == 1 else "with gaps"
    after = "" if last_unbroken == rows[0] else f" after {whole(last_unbroken)}"
    return f"{span}, {how}{after}, out of {full_range}."
