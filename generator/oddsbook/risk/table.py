"""Every battle up to a size, in one backward pass."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from oddsbook import limits
from oddsbook.budget import Budget, charge
from oddsbook.ratio import Ratio, estimated
from oddsbook.risk.rules import Rules
from oddsbook.risk.transitions import transitions_of

Payoff: TypeAlias = Callable[[int, int], int]  # From the attackers and defenders left at the end.
PYTHON_INT_SLOWDOWN = 4  # Python's own integers, digit for digit.


def conquest(_attackers: int, defenders: int) -> int:
    return int(defenders == 0)


class BattleTable:
    """The mean payoff of each battle from 1 v 1 up to `attackers` v `defenders`.

    A value is held over the scale to the power of the armies in the battle, so no cell needs a gcd. They are
    Python's own integers: most cells are read, and fetching one from FLINT costs more than working it out.
    """

    def __init__(self, rules: Rules, attackers: int, defenders: int, payoff: Payoff = conquest) -> None:
        self.attackers, self.defenders = attackers, defenders
        self._is_cut = rules.is_cut(attackers, defenders)
        with Budget("the table"):
            transitions, middle = transitions_of(rules, attackers, defenders), (attackers + defenders) / 2
            limits.FRACTION.check((attackers + defenders) * transitions.digits_per_army)
            transitions.check_memory(attackers * defenders, middle)
            charge(attackers * defenders * transitions.steps_per_position(middle * PYTHON_INT_SLOWDOWN))
        self._totals = totals = [transitions.scale**armies for armies in range(attackers + defenders + 1)]
        self._rows = rows = [[payoff(0, d) * totals[d] for d in range(defenders + 1)]]
        for a in range(1, attackers + 1):
            row = [payoff(a, 0) * totals[a]]
            rows.append(row)
            for d in range(1, defenders + 1):
                if d <= transitions.defence_dice:  # More defenders than that roll the same dice.
                    onward = [(rows[a - lost], killed, weight) for lost, killed, weight in transitions.at(a, d)]
                value = 0 if onward else payoff(a, d) * totals[a + d]
                for values, killed, weight in onward:
                    value += values[d - killed] * weight
                row.append(value)

    def at(self, attackers: int, defenders: int) -> Ratio:
        return estimated(Ratio(self._rows[attackers][defenders], self._totals[attackers + defenders]), self._is_cut)

    def attackers_needed(self, defenders: int, target: Fraction) -> int | None:
        """The fewest attackers that reach the target; None if the table is too small to hold them."""
        wanted, out_of = target.as_integer_ratio()
        column = enumerate(zip(self._rows, self._totals[defenders:]))
        return next((a for a, (row, total) in column if a and row[defenders] * out_of >= total * wanted), None)
