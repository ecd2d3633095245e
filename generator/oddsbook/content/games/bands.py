"""A band: the outcomes that a game gives one name, such as "7..9" for a weak hit."""

import re
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeAlias

from oddsbook.content.fields import WHOLE, text, whole_number
from oddsbook.content.games.parameters import TO
from oddsbook.counting.distribution import Distribution
from oddsbook.counting.intervals import Interval
from oddsbook.errors import OddsbookError, quoted
from oddsbook.ratio import estimated

STRETCH = re.compile(rf"({WHOLE})?{TO}({WHOLE})?")
AS_PRINTED = re.compile(r"([0-9]+) ?(?:(\+)|[-−–] ?([0-9]+)?)")  # In rulebooks: 10+, 7–9 and 6−.


class Stretch(NamedTuple):
    low: int | None
    high: int | None


Band: TypeAlias = tuple[Stretch, ...]  # Lowest first, and none overlaps another.


def band(value: object) -> Band:
    """Outcomes and ranges, which may be open at either end: 7, "..6", [2, 3, 12] or "2..3, 12"."""
    items = [text(item) for item in (value if isinstance(value, list) else [value])] or [""]
    stretches = [_stretch(part.strip()) for item in items for part in item.split(",")]
    joined: list[Stretch] = []
    for low, high in sorted(stretches, key=lambda each: (each.low is not None, each.low or 0)):
        end = joined[-1].high if joined else None
        if not joined or (low is not None and end is not None and low > end):
            joined.append(Stretch(low, high))
        else:
            joined[-1] = Stretch(joined[-1].low, None if end is None or high is None else max(end, high))
    return tuple(joined)


def chance_within(odds: Distribution, stretches: Band) -> Fraction:
    chance = Fraction(0)
    for low, high in stretches:
        chance += (1 if high is None else odds.at_most(high)) - (0 if low is None else odds.at_most(low - 1))
    ends = [Interval(-inf if low is None else low, inf if high is None else high) for low, high in stretches]
    return estimated(chance) if odds.cut and any(map(odds.cut.straddles, ends)) else chance


def _stretch(written: str) -> Stretch:
    if printed := AS_PRINTED.fullmatch(written):
        first, plus, last = printed.groups("")
        written = f"{first}..{last}" if plus or last else f"..{first}"
    if not (found := STRETCH.fullmatch(written.lower())):
        if not re.fullmatch(WHOLE, written):
            raise OddsbookError(f'{quoted(written)} is not a band. Write 3, "7..9", "..6", "10.." or [2, 3, 12].')
        return Stretch(whole_number(written), whole_number(written))
    low, high = (whole_number(end) if end else None for end in found.groups())
    if low is not None and high is not None and low > high:
        raise OddsbookError(f'the band {quoted(found[0])} runs backwards. Write "{high}..{low}".')
    return Stretch(low, high)
