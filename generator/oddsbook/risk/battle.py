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
from oddsbook.errors import OddsbookError
from oddsbook.risk.moves import Moves, moves
from oddsbook.risk.round import check_armies
from oddsbook.risk.rules import Rules


class Survivors(NamedTuple):
    attackers: int  # That can roll.
    defenders: int


@dataclass(frozen=True)
class Stage:
    """The fight for one territory. Ways are out of the route's total, and add up to the chance of arriving."""

    defenders: int
    ways: Mapping[Survivors, int]
    total: int

    @property
    def conquest(self) -> Fraction:
        return Fraction(sum(n for left, n in self.ways.items() if not left.defenders), self.total)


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
        return {left: Fraction(n, last.total) for left, n in last.ways.items()}

    @property
    def attacker_losses(self) -> Fraction:
        """The mean number of attackers killed; those left to hold a territory are not losses."""
        total = self.stages[0].total
        alive = sum(
            (left.attackers + held) * n
            for held, stage in enumerate(self.stages)
            for left, n in stage.ways.items()
            if left.defenders or stage is self.stages[-1]
        )
        return self.attackers - Fraction(alive, total)

    @property
    def defender_losses(self) -> Fraction:
        """The mean number of defenders killed."""
        killed = sum((stage.defenders - left.defenders) * n for stage in self.stages for left, n in stage.ways.items())
        return Fraction(killed, self.stages[0].total)


def can_roll(attackers: int, on_territory: bool) -> int:
    """The armies that can roll, from a number that may also count the one that must stay behind."""
    if on_territory and attackers < 2:
        raise OddsbookError(f"with {attackers} on the territory, no army can attack. One stays, so give 2 or more.")
    return attackers - on_territory


def battle(attackers: int, route: Sequence[int], rules: Rules, stop_at: int = 0) -> Battle:
    """Attack each territory in turn. All survivors move in, and one stays in each conquered territory."""
    if not route:
        raise OddsbookError("there is no territory to attack. Give the number of its defenders.")
    if stop_at < 0:
        raise OddsbookError(f"stop-at is {stop_at}, but cannot be negative. Use 0 to fight to the last army.")
    limits.TERRITORIES.check(len(route), "the route")
    check_armies(attackers, min(route))
    limits.ARMIES.check(sum(route), "the battle")
    steps = moves(rules, attackers, max(route))
    steps.check_size(attackers, sum(route), "the battle")
    steps.check_memory(attackers * len(route) + sum(route), attackers + sum(route), "the battle")

    # Between territories, a weight is over the scale to the power of the armies that have left the fight.
    scale, ahead = fmpz(steps.scale), sum(route)
    powers = list(accumulate([scale] * (attackers + ahead), mul, initial=fmpz(1)))
    total = int(powers[-1])
    arriving, stages = {attackers: fmpz(1)}, []
    for defenders in route:
        ends = _fight(arriving, defenders, steps, stop_at)
        ahead -= defenders
        best_first = sorted(ends, key=lambda left: (left.defenders, -left.attackers))
        stages.append(
            Stage(defenders, {left: int(ends[left] * powers[sum(left) + ahead]) for left in best_first}, total)
        )
        arriving = {left.attackers - 1: weight * scale for left, weight in ends.items() if not left.defenders}
    return Battle(attackers, tuple(stages))


def _fight(arriving: Mapping[int, fmpz], defenders: int, steps: Moves, stop_at: int) -> dict[Survivors, fmpz]:
    """Push the weight of each position down to the ends.

    Positions with the same number of armies in all form a polynomial in the number of defenders. Where both
    sides roll full dice, a round is one multiplication; only the few positions at its edges go one by one.
    """
    ends: dict[Survivors, fmpz] = {}
    positions: dict[int, fmpz_poly] = defaultdict(fmpz_poly)
    for attackers, weight in arriving.items():
        positions[attackers + defenders][defenders] = weight
    full_dice = {lost: fmpz_poly(weights) for lost, weights in steps.full_dice().items()}
    for armies in range(max(positions, default=0), 0, -1):
        if not (weights := positions.pop(armies, None)):
            continue
        length = len(weights)
        first = min(steps.defence_dice, length) if full_dice else length
        beyond = max(first, min(length, armies - max(steps.attack_dice, stop_at + 1) + 1))
        for left in (*range(first), *range(beyond, length)):
            if not (weight := weights[left]):
                continue
            weights[left] = 0
            attackers = armies - left
            possible = steps.at(attackers, left) if left and attackers > stop_at else []
            if not possible:
                ends[Survivors(attackers, left)] = weight
            for attacker_loses, defender_loses, move_weight in possible:
                positions[armies - attacker_loses - defender_loses][left - defender_loses] += weight * move_weight
        for lost, round_weights in full_dice.items():
            onward = weights.right_shift(lost) * round_weights
            positions[armies - lost] = onward + positions[armies - lost] if armies - lost in positions else onward
    return ends
