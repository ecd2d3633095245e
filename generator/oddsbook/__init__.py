"""Exact tabletop odds. The names here are the whole public API; every submodule is internal."""

from oddsbook.api import (
    choices,
    distribution,
    distributions,
    risk_battle,
    risk_needed,
    risk_rolled,
    risk_round,
    stats_chance,
    stats_rating,
    sweep,
)
from oddsbook.charts.results import Distribution, Joint, Names, Sweep
from oddsbook.errors import OddsbookError

__version__ = "1.0.0"
__all__ = [
    "Distribution",
    "Joint",
    "Names",
    "OddsbookError",
    "Sweep",
    "choices",
    "distribution",
    "distributions",
    "risk_battle",
    "risk_needed",
    "risk_rolled",
    "risk_round",
    "stats_chance",
    "stats_rating",
    "sweep",
]
