"""Every battle up to a size, in one backward pass."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from flint import fmpz_poly

from oddsbook.ratio import Ratio
from oddsbook.risk.moves import moves
from oddsbook.risk.rules import Rules

Payoff: TypeAlias = Callable[[int, int], int]  # From the attackers and defenders left at the end.


def conquest(_attackers: int, defenders: int) -> int:
    return int(defenders == 0)


class BattleTable:
    """The mean payoff of each battle from 1 v 1 up to `attackers` v `defenders`.

    Battles with the same number of armies in all form a polynomial in the number of attackers, over the
    scale to the power of that number. Where both sides roll full dice, a round is one multiplication.
    """

    def __init__(self, rules: Rules, attackers: int, defenders: int, payoff: Payoff = conquest) -> None:
        self.attackers, self.defenders = attackers, defenders
        steps = moves(rules, attackers, defenders)
        steps.check_size(attackers, defenders, "the table")
        steps.check_memory(attackers * defenders, (attackers + defenders) / 2, "the table")
        full_dice = {lost: fmpz_poly(weights) for lost, weights in steps.full_dice().items()}
        self._totals = [steps.scale**armies for armies in range(attackers + defenders + 1)]
        self._values: list[fmpz_poly] = []
        for armies, total in enumerate(self._totals):
            fewest, most = max(0, armies - defenders), min(armies, attackers)
            first = max(fewest, steps.attack_dice) if full_dice else most + 1
            last = min(most, armies - steps.defence_dice)
            values = fmpz_poly()
            if first <= last:
                rounds = [self._values[armies - lost].mul_low(w, most + 1) for lost, w in full_dice.items()]
                values = sum(rounds[1:], rounds[0])
            for stale in range(max(0, fewest - steps.defence_dice), fewest):
                values[stale] = 0  # Past the table's last defender.
            for a in (*range(fewest, min(first, most + 1)), *range(max(first, last + 1), most + 1)):
                possible = steps.at(a, armies - a) if 0 < a < armies else []
                onward = [self._values[armies - lost - killed][a - lost] * w for lost, killed, w in possible]
                values[a] = sum(onward) if possible else payoff(a, armies - a) * total
            self._values.append(values)

    def at(self, attackers: int, defenders: int) -> Ratio:
        armies = attackers + defenders
        return Ratio(int(self._values[armies][attackers]), self._totals[armies])

    def attackers_needed(self, defenders: int, target: Fraction) -> int | None:
        """The fewest attackers that reach the target; None if the table is too small to hold them."""
        return next((a for a in range(1, self.attackers + 1) if self.at(a, defenders).reaches(target)), None)
