"""One battle, or a route of them, followed forward to every way that it can end."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from flint import fmpz, fmpz_poly

from oddsbook import limits
from oddsbook.budget import Budget, charge
from oddsbook.errors import OddsbookError
from oddsbook.ratio import Ratio, estimated
from oddsbook.risk.round import check_armies
from oddsbook.risk.route import Territory, check_route, check_stops, transitions_along
from oddsbook.risk.rules import Rules
from oddsbook.risk.transitions import Transitions

POLYNOMIAL_SPEEDUP = 2  # Than one position at a time.


class Survivors(NamedTuple):
    attackers: int  # That can roll.
    defenders: int


class Ending(NamedTuple):
    """Where the whole attack ends, and the survivors there. It is called off if both sides have some."""

    territory: int  # From 1.
    attackers: int  # That can roll.
    defenders: int


@dataclass(frozen=True)
class Stage:
    """The fight for one territory. Ways are out of the route's total, and add up to the chance of arriving."""

    defenders: int
    ways: Mapping[Survivors, int]
    total: int
    is_cut: bool = False  # Whether an endless die was cut off, here or on the way.

    @property
    def conquest(self) -> Fraction:
        won = sum(n for left, n in self.ways.items() if not left.defenders)
        return estimated(Fraction(won, self.total), self.is_cut)


@dataclass(frozen=True)
class Battle:
    """An attack on one territory, or on several in a row."""

    attackers: int  # That can roll.
    stages: tuple[Stage, ...]

    @property
    def win(self) -> Fraction:
        """The chance of conquering every territory."""
        return self.stages[-1].conquest

    @property
    def conquests(self) -> tuple[Fraction, ...]:
        """The chance of getting as far as each territory and taking it."""
        return tuple(stage.conquest for stage in self.stages)

    @cached_property
    def ends(self) -> Mapping[Survivors, Fraction]:
        """The chance of each pair of survivors in the last territory, best for the attacker first."""
        last = self.stages[-1]
        return {left: estimated(Fraction(n, last.total), last.is_cut) for left, n in last.ways.items()}

    @property
    def total(self) -> int:
        return self.stages[0].total

    @property
    def is_cut(self) -> bool:
        return self.stages[-1].is_cut

    def chance(self, ways: int) -> Ratio:
        """Of some of its endings."""
        return estimated(Ratio(ways, self.total), self.is_cut)

    @cached_property
    def endings(self) -> Mapping[Ending, int]:
        """The ways, out of `total`, for the whole attack to end, best for the attacker first."""
        return {
            Ending(territory, *left): n
            for territory, stage in reversed(list(enumerate(self.stages, 1)))
            for left, n in stage.ways.items()
            if left.defenders or territory == len(self.stages)
        }

    @property
    def likeliest(self) -> Ending:
        return max(self.endings, key=self.endings.__getitem__)

    @property
    def attackers_left(self) -> Fraction:
        """The mean number that could still roll at the end, so not those left to hold a territory on the way."""
        return Fraction(sum(end.attackers * n for end, n in self.endings.items()), self.total)

    @property
    def attackers_left_if_won(self) -> Fraction | None:
        """The same mean, over the conquests of the whole route. None if there are none."""
        won = {end.attackers: n for end, n in self.endings.items() if not end.defenders}
        return Fraction(sum(left * n for left, n in won.items()), sum(won.values())) if won else None

    @property
    def attacker_losses(self) -> Fraction:
        """The mean number of attackers killed; those left to hold a territory are not losses."""
        alive = sum((end.attackers + end.territory - 1) * n for end, n in self.endings.items())
        return self.attackers - Fraction(alive, self.total)

    @property
    def defender_losses(self) -> Fraction:
        """The mean number of defenders killed."""
        killed = sum((stage.defenders - left.defenders) * n for stage in self.stages for left, n in stage.ways.items())
        return Fraction(killed, self.total)


def battle(attackers: int, route: Sequence[int], rules: Rules, stop_at: int = 0) -> Battle:
    """An attack under one set of rules."""
    return attack(attackers, [Territory(defenders, rules) for defenders in route], stop_at)


def attack(attackers: int, route: Sequence[Territory], stop_at: int = 0, reserve: int = 0) -> Battle:
    """Attack each territory in turn. All survivors move in, and one stays in each conquered territory.

    The reserve never rolls. It is among the attackers, the `stop_at` and the survivors.
    """
    check_route(route)
    check_stops(stop_at, reserve)
    check_armies(attackers, route[0].defenders)
    if reserve >= attackers:
        raise OddsbookError(
            f"a reserve of {reserve} leaves none of the {attackers} attackers to roll. Keep fewer back."
        )
    rolling, ahead = attackers - reserve, sum(each.defenders for each in route)
    with Budget("the battle"):
        transitions = transitions_along(route, rolling)
        transitions[0].check_memory(rolling * len(route) + ahead, rolling + ahead)
        charge_for_attack(rolling, route, transitions)

    # Between territories, a weight is over the scale to the power of the armies that have left the fight.
    scale = fmpz(transitions[0].scale)
    powers = list(accumulate([scale] * (rolling + ahead), mul, initial=fmpz(1)))
    total = int(powers[-1])
    arriving, stages = {rolling: fmpz(1)}, []
    is_cut = False
    for (defenders, rules), here in zip(route, transitions):
        is_cut = is_cut or rules.is_cut(rolling, defenders)
        ends = _fight(arriving, defenders, here, max(0, stop_at - reserve))
        ahead -= defenders
        ways = {
            Survivors(left.attackers + reserve, left.defenders): int(ends[left] * powers[sum(left) + ahead])
            for left in sorted(ends, key=lambda left: (left.defenders, -left.attackers))
        }
        stages.append(Stage(defenders, ways, total, is_cut))
        arriving = {left.attackers - 1: weight * scale for left, weight in ends.items() if not left.defenders}
    return Battle(attackers, tuple(stages))


def charge_for_attack(attackers: int, route: Sequence[Territory], transitions: Sequence[Transitions]) -> None:
    armies = attackers + sum(each.defenders for each in route)
    limits.FRACTION.check(armies * transitions[0].digits_per_army)
    for (defenders, _), here in zip(route, transitions):
        passes = len(here.full_dice()) or 1
        charge(attackers * defenders * passes * here.steps_per_position(armies / 2) / POLYNOMIAL_SPEEDUP)


def _fight(
    arriving: Mapping[int, fmpz], defenders: int, transitions: Transitions, stop_at: int
) -> dict[Survivors, fmpz]:
    """Push the weight of each position down to the ends.

    Positions with the same number of armies in all form a polynomial in the number of defenders. Where both
    sides roll full dice, a round is one multiplication; only the few positions at its edges go one by one.
    """
    ends: dict[Survivors, fmpz] = {}
    positions: dict[int, fmpz_poly] = defaultdict(fmpz_poly)
    for attackers, weight in arriving.items():
        positions[attackers + defenders][defenders] = weight
    full_dice = {lost: fmpz_poly(weights) for lost, weights in transitions.full_dice().items()}
    for armies in range(max(positions, default=0), 0, -1):
        if not (weights := positions.pop(armies, None)):
            continue
        length = len(weights)
        first = min(transitions.defence_dice, length) if full_dice else length
        beyond = max(first, min(length, armies - max(transitions.attack_dice, stop_at + 1) + 1))
        for left in (*range(first), *range(beyond, length)):
            if not (weight := weights[left]):
                continue
            weights[left] = 0
            attackers = armies - left
            possible = transitions.at(attackers, left) if left and attackers > stop_at else []
            if not possible:
                ends[Survivors(attackers, left)] = weight
            for attacker_loses, defender_loses, transition_weight in possible:
                positions[armies - attacker_loses - defender_loses][left - defender_loses] += weight * transition_weight
        for lost, round_weights in full_dice.items():
            onward = weights.right_shift(lost) * round_weights
            positions[armies - lost] = onward + positions[armies - lost] if armies - lost in positions else onward
    return ends
