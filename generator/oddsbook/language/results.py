"""The odds of a roll that gives a name or a record."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf
from operator import itemgetter
from typing import Any, TypeAlias

from oddsbook.counting.combine import relabelled
from oddsbook.counting.distribution import Distribution, table
from oddsbook.counting.intervals import Interval
from oddsbook.language.resolve.kinds import Kind
from oddsbook.ratio import Estimate, estimated


class Names:
    """The exact odds of a roll that gives a name."""

    def __init__(self, ways: Mapping[str, int], total: int, cut: frozenset[str] = frozenset()) -> None:
        """If an endless roll was cut off, `cut` has the names that those cases may give."""
        self.ways, self.total, self.cut = ways, total, cut

    @property
    def outcomes(self) -> tuple[str, ...]:
        """In the order written. One that was written but cannot happen is there too."""
        return tuple(self.ways)

    def exactly(self, *names: str) -> Fraction:
        """The chance of a name, or of any of several."""
        chance = Fraction(sum(self.ways.get(name, 0) for name in set(names)), self.total)
        return estimated(chance, bool(self.cut.intersection(names) and self.cut.difference(names)))

    def __repr__(self) -> str:
        return f"<Names: {', '.join(self.ways)}>"


class Joint:
    """The exact odds of a roll that gives a record: of each field, and of their values together."""

    def __init__(
        self, fields: Mapping[str, Distribution | Names], ways: Mapping[tuple[Any, ...], int], total: int
    ) -> None:
        self.fields, self.ways, self.total = fields, ways, total

    def exactly(self, *values: int | str) -> Fraction:
        """The chance of these values, one for each field in the order written."""
        chance = Fraction(self.ways.get(values, 0), self.total)
        alone = [
            field.exactly(str(value)) if isinstance(field, Names) else field.exactly(int(value))
            for field, value in zip(self.fields.values(), values)
        ]
        return estimated(chance, any(isinstance(each, Estimate) for each in alone))

    def __repr__(self) -> str:
        return f"<Joint of {', '.join(self.fields)}>"


Result: TypeAlias = Distribution | Names | Joint


def result_of(
    odds: Distribution, kind: Kind, field_cuts: Sequence[Interval | None], ranks: Mapping[str, int]
) -> Result:
    if kind.sort != "record":
        return _one_value(odds, kind, ranks)
    places = [kind.stored_fields.index(name) for name, _ in kind.fields]
    fields = {}
    for (name, each), place in zip(kind.fields, places):
        ways = relabelled(table(odds), itemgetter(place))
        fields[name] = _one_value(
            Distribution(ways, odds.total, field_cuts[place] if field_cuts else odds.cut), each, ranks
        )
    orders = [{outcome: rank for rank, outcome in enumerate(field.outcomes)} for field in fields.values()]
    rows = [(tuple([record[place] for place in places]), n) for record, n in table(odds).items()]
    rows.sort(key=lambda row: [order[value] for order, value in zip(orders, row[0])])
    return Joint(fields, dict(rows), odds.total)


def _one_value(odds: Distribution, kind: Kind, ranks: Mapping[str, int]) -> Distribution | Names:
    if kind.sort != "name":
        return odds
    cut = [name for name in kind.names if odds.cut and odds.cut.low <= ranks.get(name, inf) <= odds.cut.high]
    return Names(dict.fromkeys(kind.names, 0) | dict(sorted(table(odds).items())), odds.total, frozenset(cut))
