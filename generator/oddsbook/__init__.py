"""Exact tabletop odds. The names here are the whole public API; every submodule is internal."""

from oddsbook.api import (
    distribution,
    distributions,
    risk_battle,
    risk_needed,
    risk_rolled,
    risk_round,
    stats_chance,
    stats_rating,
)
from oddsbook.charts.results import Distribution
from oddsbook.errors import OddsbookError

__version__ = "1.0.0"
__all__ = [
    "Distribution",
    "OddsbookError",
    "distribution",
    "distributions",
    "risk_battle",
    "risk_needed",
    "risk_rolled",
    "risk_round",
    "stats_chance",
    "stats_rating",
]
