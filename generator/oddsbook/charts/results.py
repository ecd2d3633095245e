"""What the API gives back: odds that can draw themselves. The charts are loaded only when one is asked for."""

from collections.abc import Mapping
from copy import copy
from typing import TYPE_CHECKING

from oddsbook.counting import distribution
from oddsbook.language import results
from oddsbook.language.roll import Roll
from oddsbook.risk import battle

if TYPE_CHECKING:
    from plotly.graph_objects import Figure  # type: ignore[import-untyped]


class Distribution(distribution.Distribution):
    """The exact odds of a roll. Immutable; get one from `oddsbook.distribution`."""

    @classmethod
    def of(cls, odds: distribution.Distribution) -> "Distribution":
        return cls(odds._source, odds.total, odds.cut)

    def figure(self, title: str = "") -> "Figure":
        """A plotly chart of each total's chance, in percent, with buttons for at least and at most."""
        from oddsbook.charts.plotly_figure import roll_figure

        return roll_figure(self, title)

    def _repr_html_(self) -> str:
        from oddsbook.charts.plotly_figure import roll_table

        return roll_table(self)

    def csv(self) -> str:
        from oddsbook.display.dice import csv_rows
        from oddsbook.display.spreadsheet import csv_text

        return csv_text(csv_rows(self))


class _Drawn:
    _roll: Roll

    def figure(self, title: str = "") -> "Figure":
        """A plotly chart: bars for names, a heatmap for two fields, a curve for a sweep, or a grid for two."""
        from oddsbook.charts.plotly_figure import figure
        from oddsbook.charts.sheets import chart_of

        return figure(chart_of({"": self._roll}), title)

    def csv(self) -> str:
        from oddsbook.display.spreadsheet import csv_text
        from oddsbook.display.values import csv_rows

        return csv_text(csv_rows(self._roll))

    def _repr_html_(self) -> str:
        from oddsbook.charts.plotly_figure import html_table, roll_table
        from oddsbook.display.sheets import sheets_of
        from oddsbook.display.values import numeric_fields, table_of

        tables = [html_table(*table_of(sheet)[:3]) for sheet in sheets_of({"": self._roll})]
        return "".join(
            tables or [f"<p>{name}</p>{roll_table(odds)}" for name, odds in numeric_fields(self._roll).items()]
        )


class Names(results.Names, _Drawn):
    """The exact odds of a roll that gives a name. Get one from `oddsbook.distribution`."""


class Joint(results.Joint, _Drawn):
    """The exact odds of a roll that gives a record. Get one from `oddsbook.distribution`."""


def drawable(roll: Roll) -> Distribution | Names | Joint:
    found: Names | Joint
    if isinstance(result := roll.result, results.Names):
        found = Names(result.ways, result.total, result.cut)
    elif isinstance(result, results.Joint):
        fields = {
            name: field if isinstance(field, results.Names) else Distribution.of(field)
            for name, field in result.fields.items()
        }
        found = Joint(fields, result.ways, result.total)
    else:
        return Distribution.of(result)
    found._roll = copy(roll)
    found._roll.sweep = None  # It is drawn alone.
    return found


class Sweep(_Drawn):
    """A roll at each value of its parameters. Get one from `oddsbook.sweep`."""

    def __init__(self, first: Roll) -> None:
        self._roll = first
        rolls = first.sweep.rolls if first.sweep and not first.sweep.need else [first]
        self.rolls: list[tuple[Mapping[str, int], Distribution | Names | Joint]] = [
            (each.at, drawable(each)) for each in rolls
        ]


class Battle(battle.Battle):
    """An attack on one territory, or on several in a row. Get one from `oddsbook.risk_battle`."""

    @classmethod
    def of(cls, fight: battle.Battle) -> "Battle":
        return cls(fight.attackers, fight.stages)

    def figure(self, title: str = "") -> "Figure":
        """A plotly chart of the chance, in percent, that each side wins with each number of armies left."""
        from oddsbook.charts.plotly_figure import battle_figure

        return battle_figure(self, title)

    def _repr_html_(self) -> str:
        from oddsbook.charts.plotly_figure import battle_table

        return battle_table(self)
