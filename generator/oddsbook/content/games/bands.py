"""A band: the outcomes that a page counts together, such as "7..9", some names, or ranges of a record's fields."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeAlias

from oddsbook.content.fields import WHOLE, text, whole_number
from oddsbook.content.games.parameters import TO
from oddsbook.counting.distribution import Distribution
from oddsbook.counting.intervals import Interval
from oddsbook.errors import OddsbookError, lookup, quoted
from oddsbook.language.resolve.kinds import Kind
from oddsbook.language.results import Names, Result
from oddsbook.ratio import Estimate, estimated

STRETCH = re.compile(rf"({WHOLE})?{TO}({WHOLE})?")
NAME = re.compile(r"(?!to)(?<!t)[^\W\d]|to[^\W\d]", re.IGNORECASE)  # Any letter but those of 1 to 3.
AS_PRINTED = re.compile(r"([0-9]+) ?(?:(\+)|[-−–] ?([0-9]+)?)")  # In rulebooks: 10+, 7–9 and 6−.


class Stretch(NamedTuple):
    low: int | None
    high: int | None


class OfField(NamedTuple):
    field: str
    band: "Band"


# Stretches that go upwards and never overlap, or names, or a band for each of some fields, all of which must hold.
Band: TypeAlias = tuple[Stretch | str | OfField, ...]


def band(value: object) -> Band:
    """7, "..6", [2, 3, 12] or "2..3, 12"; "hit" or ["hit", "mixed"]; or { hits = "1..", threat = 0 }."""
    if isinstance(value, dict) and value:
        return tuple(OfField(text(field).lower(), band(each)) for field, each in value.items())
    items = [text(item) for item in (value if isinstance(value, list) else [value])] or [""]
    if all(map(NAME.search, items)):
        return tuple(dict.fromkeys(items))
    stretches = [_stretch(part.strip()) for item in items for part in item.split(",")]
    joined: list[Stretch] = []
    for low, high in sorted(stretches, key=lambda each: (each.low is not None, each.low or 0)):
        end = joined[-1].high if joined else None
        if not joined or (low is not None and end is not None and low > end):
            joined.append(Stretch(low, high))
        else:
            joined[-1] = Stretch(joined[-1].low, None if end is None or high is None else max(end, high))
    return tuple(joined)


def fitted(written: Band, kind: Kind) -> Band:
    """Checked against what the roll gives, with each name spelled as the roll spells it."""
    if kind.sort == "record":
        if not (parts := [each for each in written if isinstance(each, OfField)]):
            raise OddsbookError(
                f'the roll gives a record, so a band names a field. Write {{ {kind.fields[0][0]} = "1.." }}.'
            )
        return tuple(OfField(name, fitted(each, lookup(name, dict(kind.fields), "field"))) for name, each in parts)
    if isinstance(written[0], OfField):
        raise OddsbookError(f"the band names the field {quoted(written[0].field)}, but this is {kind.described}.")
    names = [each for each in written if isinstance(each, str)]
    if kind.sort != "name":
        return tuple(map(_stretch, names)) or written
    if not names:
        raise OddsbookError(
            f"the roll gives a name, so a band is one or a list of them, such as {quoted(kind.names[0])}."
        )
    spellings = {name.lower(): name for name in kind.names}
    return tuple(
        dict.fromkeys(name if name in kind.names else lookup(name.lower(), spellings, "name") for name in names)
    )


def chance_within(odds: Result, wanted: Band) -> Fraction:
    if isinstance(odds, Distribution):
        return _chance_of_numbers(odds, [each for each in wanted if isinstance(each, Stretch)])
    if isinstance(odds, Names):
        return odds.exactly(*[each for each in wanted if isinstance(each, str)])
    parts = [each for each in wanted if isinstance(each, OfField)]
    tests = [(list(odds.fields).index(field), each) for field, each in parts]
    ways = sum(n for values, n in odds.ways.items() if all(_holds(each, values[place]) for place, each in tests))
    is_cut = any(isinstance(chance_within(odds.fields[field], each), Estimate) for field, each in parts)
    return estimated(Fraction(ways, odds.total), is_cut)


def _holds(wanted: Band, value: int | str) -> bool:
    if isinstance(value, str):
        return value in wanted
    stretches = (each for each in wanted if isinstance(each, Stretch))
    return any((low is None or low <= value) and (high is None or value <= high) for low, high in stretches)


def _chance_of_numbers(odds: Distribution, stretches: Sequence[Stretch]) -> Fraction:
    chance = Fraction(0)
    for low, high in stretches:
        chance += (1 if high is None else odds.at_most(high)) - (0 if low is None else odds.at_most(low - 1))
    ends = [Interval(-inf if low is None else low, inf if high is None else high) for low, high in stretches]
    return estimated(chance, odds.cut is not None and any(map(odds.cut.straddles, ends)))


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
