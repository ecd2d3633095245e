"""The fewest attackers that take a route with a given chance."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from math import ceil, isqrt
from operator import add, mul
from typing import NamedTuple

from flint import fmpz, fmpz_poly

from oddsbook import limits
from oddsbook.budget import Budget
from oddsbook.errors import OddsbookError, quoted
from oddsbook.ratio import Ratio, estimated
from oddsbook.risk.battle import charge_for_attack
from oddsbook.risk.route import Territory, check_route, check_stops, transitions_along
from oddsbook.risk.transitions import Transitions

MARGIN = 3  # In standard deviations.


class Needed(NamedTuple):
    attackers: int  # That can roll, with any reserve.
    win: Ratio


def read_target(text: str) -> Fraction:
    """A chance from a percentage, such as "80" or "99.5%"."""
    found = re.fullmatch(r"([0-9]{0,9}[.,]?[0-9]{1,9}) ?(%?)", text.strip())
    percent = Fraction(found[1].replace(",", ".")) if found else Fraction()
    if not found or not 0 < percent < 100:
        raise OddsbookError(f"{quoted(text, 40)} is not a target. Give a chance above 0% and below 100%, such as 80%.")
    if percent < 1 and not found[2]:
        raise OddsbookError(f"{quoted(text)} could be a share or a percentage. Write it with its sign, as in 80%.")
    return percent / 100


def attackers_needed(target: Fraction, route: Sequence[Territory], stop_at: int = 0, reserve: int = 0) -> Needed:
    """Every number is tried, because under some rules one more army lowers the chance."""
    check_route(route)
    check_stops(stop_at, reserve)
    stop_at, allowed = max(0, stop_at - reserve), limits.ARMIES.most - reserve
    with Budget("finding the attackers needed"):
        transitions = transitions_along(route, limits.ARMIES.most)
        most, tried = _likely_enough(route, transitions) + stop_at, 0
        while tried < allowed:
            tried, most = min(most, allowed), 2 * most
            for attackers, (ways, total) in enumerate(_route_wins(tried, route, transitions, stop_at), reserve):
                if ways * target.denominator >= total * target.numerator:
                    is_cut = any(rules.is_cut(attackers - reserve, defenders) for defenders, rules in route)
                    return Needed(attackers, estimated(Ratio(int(ways), int(total)), is_cut))
    raise OddsbookError(
        f"that chance needs more armies on a side; the limit is {limits.ARMIES.most:,}. "
        "Lower the target, or attack fewer defenders."
    )


def _likely_enough(route: Sequence[Territory], transitions: Sequence[Transitions]) -> int:
    """The attackers' mean losses, and a few standard deviations. It only sizes the first search."""
    rates = [(each.defenders, here.attackers_lost_per_kill()) for each, here in zip(route, transitions)]
    mean = sum(defenders * rate for defenders, rate in rates)
    variance = sum(defenders * rate * (1 + rate) for defenders, rate in rates)
    return ceil(mean) + MARGIN * (isqrt(ceil(variance)) + 1) + len(route)


def _route_wins(
    most: int, route: Sequence[Territory], transitions: Sequence[Transitions], stop_at: int
) -> Iterator[tuple[fmpz, fmpz]]:
    """The ways to take the route and their total, with no attackers, then one, and so on up to `most`."""
    scale, defenders = fmpz(transitions[0].scale), sum(each.defenders for each in route)
    charge_for_attack(most, route, transitions)
    transitions[0].check_memory(most + defenders, most + defenders)
    powers = list(accumulate([scale] * (most + defenders), mul, initial=fmpz(1)))
    after_conquest = [fmpz(), *powers[1 : most + 1]]
    for territory, here in zip(reversed(route), reversed(transitions)):
        wins = _territory_wins(territory.defenders, here, after_conquest, stop_at)
        after_conquest = [fmpz(), *(ways * scale for ways in wins[:-1])]  # One army stays to hold the territory.
    return zip(wins, powers[defenders:])


def _territory_wins(
    defenders: int, transitions: Transitions, after_conquest: Sequence[fmpz], stop_at: int
) -> list[fmpz]:
    """The winning ways of each number of attackers, from those of each number that survives the conquest.

    This is a battle run backward. Positions with the same number of armies in all form a polynomial in the number
    of defenders, so that where both sides roll full dice a round is one multiplication.
    """
    most, most_lost = len(after_conquest) - 1, transitions.defence_dice
    fewest_at_full_dice = max(transitions.attack_dice, stop_at + 1)
    full_dice = {lost: fmpz_poly(weights[::-1]) for lost, weights in transitions.full_dice().items()}
    earlier = deque([fmpz_poly()] * most_lost, maxlen=most_lost)  # With one army fewer, then two, and so on.

    def position_wins(attackers: int, left: int) -> fmpz:
        if left > defenders or not 0 <= attackers <= most:
            return fmpz()
        if not left:
            return after_conquest[attackers]
        possible = transitions.at(attackers, left) if attackers > stop_at else []
        return sum((earlier[lost + killed - 1][left - killed] * weight for lost, killed, weight in possible), fmpz())

    wins = []
    for armies in range(most + defenders + 1):
        products = [earlier[lost - 1] * weights for lost, weights in full_dice.items()]
        positions = reduce(add, products) if products else fmpz_poly()
        edges = (
            range(transitions.defence_dice if full_dice else defenders + 1),
            range(armies - fewest_at_full_dice + 1, min(armies, defenders) + 1),
            range(armies - most - most_lost, armies - most),  # These two are past the table, and are cleared.
            range(defenders + 1, defenders + most_lost + 1),
        )
        for left in {left for edge in edges for left in edge if left >= 0}:
            positions[left] = position_wins(armies - left, left)
        earlier.appendleft(positions)
        if armies >= defenders:
            wins.append(positions[defenders])
    return wins
