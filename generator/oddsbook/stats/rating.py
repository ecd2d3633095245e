"""What six scores are worth, and where they stand among rolled characters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from oddsbook.budget import Budget
from oddsbook.errors import OddsbookError
from oddsbook.stats.method import SCORES, Method
from oddsbook.stats.ranks import total_score
from oddsbook.stats.thresholds import chance_in_tries
from oddsbook.words import counted


class Standing(NamedTuple):
    """The shares of rolled characters whose scores total less, the same and more."""

    less: Fraction
    same: Fraction
    more: Fraction


@dataclass(frozen=True)
class Rating:
    total: int
    modifiers: tuple[int, ...]  # Empty if the content has no formula for them.
    costs: Mapping[str, int | None]  # By point buy. None if it does not sell one of the scores.
    standings: Mapping[str, Standing]  # By method.


def check_array(scores: Sequence[int]) -> None:
    if len(scores) != SCORES:
        raise OddsbookError(f"that is {counted(len(scores), 'score')}. Give all six, as in 16 14 13 12 10 8.")


def standing(total: int, method: Method) -> Standing:
    """Of several tries, the character with the highest total is the one kept."""
    with Budget("rating the scores"):
        totals = total_score(method)
        as_high, higher = (chance_in_tries(totals.at_least(least), method.tries) for least in (total, total + 1))
    return Standing(1 - as_high, as_high - higher, higher)


def cost(scores: Sequence[int], costs: Mapping[int, int]) -> int | None:
    return sum(costs[score] for score in scores) if all(score in costs for score in scores) else None
