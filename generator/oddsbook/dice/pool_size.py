"""Upper bounds on the answers that a named pool can give."""

from collections.abc import Sequence
from math import prod

from oddsbook.dice import size as sizes
from oddsbook.dice.combine import multisets
from oddsbook.dice.size import Rolls, Size
from oddsbook.dice.syntax import Condition, Die, Explode, Query


class PoolSize:
    def __init__(self, rolls: Rolls, die: Die | None = None) -> None:
        self.rolls = rolls
        self.faces = rolls.one
        self.explodes = _showing_when_exploded(die) if die else None
        if die and die.explosion and die.explosion.style == "!p":
            self.faces = sizes.either([rolls.one, sizes.operated(rolls.one, "-", sizes.constant(1))], 0)

    def answer(self, query: Query, dice: int) -> Size:
        """For a pool that keeps up to this many dice."""
        if query.function == "sum":
            return sizes.either([sizes.summed(self.rolls.total, dice), self.rolls.total, sizes.constant(0)], 0)
        if query.function in ("highest", "lowest"):
            return sizes.either([self.faces, sizes.constant(0)], 0)
        most = dice * (self.rolls.most if query.condition and self._may_go_on(query.condition) else 1)
        return Size(0, most, 1, most + 1, 0)

    def joint(self, queries: Sequence[Query], dice: int) -> int:
        """How many different sets of answers there can be."""
        conditions = [query.condition for query in queries if query.condition]
        counts = prod(self.answer(query, dice).outcomes for query in queries if query.condition)
        others = prod(self.answer(query, dice).outcomes for query in queries if not query.condition)
        # Counts cannot tell apart faces that meet the same conditions.
        classes = len({tuple(each.matches(face) for each in conditions) for face in self._edges(conditions)})
        counts = min(counts, self._hands(dice, classes))
        return min(counts * others, self._hands(dice, self.faces.outcomes))

    def _hands(self, dice: int, faces: int) -> int:
        """Each die ends on one of the faces, after any rolls that went on."""
        going_on = min(faces, self.rolls.going_on * (1 if self.explodes else 2))  # !p shows each face two ways.
        return multisets(dice, faces) * multisets(dice * (self.rolls.most - 1), going_on + 1)

    def _may_go_on(self, condition: Condition) -> bool:
        if not (explodes := self.explodes):
            return True
        return any(condition.matches(face) and explodes.matches(face) for face in self._edges([condition, explodes]))

    def _edges(self, conditions: Sequence[Condition]) -> set[int]:
        """A face from each stretch in which none of the conditions changes."""
        low, high = self.faces.low, self.faces.high
        return {low, *(face for _, n in conditions for face in (n, n + 1) if low <= face <= high)}


def _showing_when_exploded(die: Die) -> Condition | None:
    """None where other modifiers, or a penalty, make it hard to tell."""
    match die.modifiers:
        case (Explode("!" | "xo", condition),):
            return condition or Condition("==", die.faces[-1])
    return None
