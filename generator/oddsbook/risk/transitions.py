"""Every round that a rule set allows, in whole numbers.

A chance is held as a weight over `scale` to the power of the armies lost. All paths between two positions
lose the same number of armies, so they share one denominator and a battle never needs a gcd.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import log2, prod
from typing import NamedTuple

from flint import fmpz

from oddsbook import limits
from oddsbook.risk.round import every_round
from oddsbook.risk.rules import Rules


class Transition(NamedTuple):
    attacker_loses: int
    defender_loses: int
    weight: int


class Transitions(NamedTuple):
    scale: int
    attack_dice: int  # The most that a side rolls.
    defence_dice: int
    by_dice: dict[tuple[int, int], list[Transition]]  # Empty where the rules end the attack.

    def at(self, attackers: int, defenders: int) -> list[Transition]:
        return self.by_dice[min(attackers, self.attack_dice), min(defenders, self.defence_dice)]

    def full_dice(self) -> dict[int, list[int]]:
        """With both sides at full dice: for each total loss, the weights by the attacker's share of it."""
        weights: dict[int, list[int]] = {}
        for attacker, defender, weight in self.by_dice[self.attack_dice, self.defence_dice]:
            weights.setdefault(attacker + defender, [0] * (attacker + defender + 1))[attacker] = weight
        return weights

    def rescaled(self, scale: int) -> "Transitions":
        """The same chances over a multiple of this scale."""
        times = scale // self.scale
        by_dice = {
            dice: [Transition(lost, killed, weight * times ** (lost + killed)) for lost, killed, weight in each]
            for dice, each in self.by_dice.items()
        }
        return self._replace(scale=scale, by_dice=by_dice)

    @property
    def digits_per_army(self) -> float:
        return self.scale.bit_length() * limits.DIGITS_PER_BIT

    def attackers_lost_per_kill(self) -> Fraction:
        """The attackers lost for each defender, with both sides at full dice. It only sizes a job."""
        full = self.by_dice[self.attack_dice, self.defence_dice]
        chances = [(each, Fraction(each.weight, self.scale ** (each[0] + each[1]))) for each in full]
        killed = sum(each.defender_loses * chance for each, chance in chances)
        return Fraction(sum(each.attacker_loses * chance for each, chance in chances), killed or 1)

    def steps_per_position(self, armies: float) -> float:
        """The work of one round from one position, whose weight is over the scale to the power of `armies`."""
        bits, outcomes = self.scale.bit_length(), len(self.by_dice[self.attack_dice, self.defence_dice]) or 1
        return outcomes * (2 + armies * bits / 5_000 * (1 + bits * outcomes // 128))

    def check_memory(self, numbers: int, armies: float) -> None:
        """Refuse to hold this many weights, each over the scale to the power of `armies`."""
        limits.MEMORY.check(numbers * armies * log2(self.scale) / 8e6)


def transitions_of(rules: Rules, attackers: int, defenders: int) -> Transitions:
    """The transitions of battles up to this size."""
    return _transitions(rules, rules.attacker.rolls(attackers), rules.defender.rolls(defenders))


@lru_cache(maxsize=128)
def _transitions(rules: Rules, attack_dice: int, defence_dice: int) -> Transitions:
    every = every_round(rules, attack_dice, defence_dice)
    rounds = {dice: odds if rules.may_attack(*dice) else {} for dice, odds in every.items()}
    scale = _least_scale({(chance.denominator, sum(lost)) for odds in rounds.values() for lost, chance in odds.items()})
    by_dice = {
        dice: [Transition(*lost, int(chance * scale ** sum(lost))) for lost, chance in odds.items()]
        for dice, odds in rounds.items()
    }
    return Transitions(scale, attack_dice, defence_dice, by_dice)


def _least_scale(denominators: set[tuple[int, int]]) -> int:
    """A small number whose power of each number of armies lost is a multiple of that denominator."""
    powers: dict[int, int] = defaultdict(int)
    for denominator, lost in denominators:
        for factor, power in fmpz(denominator).factor_smooth():
            powers[int(factor)] = max(powers[int(factor)], -(-power // lost))
    return prod(factor**power for factor, power in powers.items())
