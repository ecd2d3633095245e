"""What the API gives back: odds that can draw themselves. The charts are loaded only when one is asked for."""

from typing import TYPE_CHECKING

from oddsbook.counting import distribution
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
