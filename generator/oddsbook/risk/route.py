"""The territories that an attack goes through, each with its own rules."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from oddsbook import limits
from oddsbook.errors import OddsbookError
from oddsbook.risk.round import check_armies
from oddsbook.risk.rules import Rules
from oddsbook.risk.transitions import Transitions, transitions_of


class Territory(NamedTuple):
    defenders: int
    rules: Rules


def check_route(route: Sequence[Territory]) -> None:
    if not route:
        raise OddsbookError("there is no territory to attack. Give the number of its defenders.")
    limits.TERRITORIES.check(len(route), "the route")
    check_armies(1, min(each.defenders for each in route))
    limits.ARMIES.check(sum(each.defenders for each in route), "the battle")


def check_stops(stop_at: int, reserve: int) -> None:
    if stop_at < 0:
        raise OddsbookError(f"stop-at is {stop_at}, but cannot be negative. Use 0 to fight to the last army.")
    if reserve < 0:
        raise OddsbookError(f"the reserve is {reserve}, but cannot be negative. Use 0 to let every army roll.")


def can_roll(attackers: int, on_territory: bool) -> int:
    """The armies that can roll, from a number that may also count the one that must stay behind."""
    if on_territory and attackers < 2:
        raise OddsbookError(f"with {attackers} on the territory, no army can attack. One stays, so give 2 or more.")
    return attackers - on_territory


def stopping_point(stop_at: int, stop_with: int | None, on_territory: bool) -> int:
    """The stop in armies that can roll. `stop_at` is that already, and `stop_with` counts as the attackers do."""
    if stop_with is None:
        return stop_at
    if stop_at:
        raise OddsbookError("stop-at and stop-with both say when to stop. Give one of them.")
    if stop_with < 0:
        raise OddsbookError(f"stop-with is {stop_with}, but cannot be negative. Use 0 to fight to the last army.")
    return max(0, stop_with - on_territory)


def transitions_along(route: Sequence[Territory], attackers: int) -> list[Transitions]:
    """The transitions in each territory, all over one scale."""
    largest = {rules: defenders for defenders, rules in sorted(route, key=lambda each: each.defenders)}
    own = {rules: transitions_of(rules, attackers, defenders) for rules, defenders in largest.items()}
    scale = lcm(*(each.scale for each in own.values()))
    shared = {rules: each.rescaled(scale) for rules, each in own.items()}
    return [shared[each.rules] for each in route]
