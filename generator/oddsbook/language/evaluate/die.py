"""One die, with its rerolls, explosion and clamps worked out in the order written."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from operator import add, itemgetter
from typing import TypeAlias

from oddsbook import limits
from oddsbook.budget import Paced, charge
from oddsbook.counting.combine import Outcome, lowest_terms, paired, relabelled, weighted_sum
from oddsbook.language.evaluate.arithmetic import COMPARISONS
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Clamp, Condition, Deck, Die, Explode, Reroll, Value

Face: TypeAlias = tuple[int, tuple[str, ...]]  # Its number and its symbols.
Faces: TypeAlias = Mapping[Face, int]

number_of: Callable[[Face], int] = itemgetter(0)


def bare_faces(source: Die | Deck, value: Value, span: Span) -> Faces:
    """The weight of each face, or the copies of each card."""
    if isinstance(source, Die) and source.sides is not None:
        return {(number, ()): 1 for number in range(1, sides_of(source, value, span) + 1)}
    faces: dict[Face, int] = {}
    for entry in source.faces:
        first = 0 if entry.first is None else value(entry.first)
        numbers = range(first, (first if entry.last is None else value(entry.last)) + 1)
        if (weight := value(entry.weight)) < 0:
            raise span.error("negative_weight")
        limits.SIDES.check(len(faces) + len(numbers))
        charge(5 + 3 * len(numbers))
        for number in numbers if weight else ():
            faces[number, entry.symbols] = faces.get((number, entry.symbols), 0) + weight
    if not faces and isinstance(source, Die):
        raise span.error("no_faces")
    return faces


def sides_of(die: Die, value: Value, span: Span) -> int:
    assert die.sides is not None
    if (sides := value(die.sides)) < 1:
        raise span.error("no_sides")
    limits.SIDES.check(sides)
    charge(20 + sides)
    return sides


class RolledDie:
    """A die whose numbers are known."""

    def __init__(self, die: Die, value: Value, span: Span, depth: int) -> None:
        self.die, self.value, self.span, self.depth = die, value, span, depth

    def totals(self) -> Mapping[int, int]:
        """Ways by the die's total, its extra rolls included."""
        if self.die.sides is not None and not self.die.modifiers:
            return dict.fromkeys(range(1, sides_of(self.die, self.value, self.span) + 1), 1)
        return self.scores(number_of, add)

    def faces(self) -> Faces:
        """Ways by the face that stands, for a die that adds no dice."""
        return self._after(len(self.die.modifiers))

    def scores(
        self, score: Callable[[Face], Outcome], merge: Callable[[Outcome, Outcome], Outcome]
    ) -> Mapping[Outcome, int]:
        """Ways by the die's score. Extra dice that an explosion adds are scored one by one, and merged."""
        modifiers = self.die.modifiers
        if self.die.adds_dice and (explosion := self.die.explosion):
            place = modifiers.index(explosion)
            later = [each for each in modifiers[place + 1 :] if not isinstance(each, Explode)]
            return self._exploded(self._after(place), explosion, later, score, merge)
        scores = relabelled(self.faces(), score)
        return lowest_terms(scores) if self.die.varies else scores

    def chance_of_depth(self) -> Fraction | None:
        """The chance that one roll of the die explodes as often as it may; None if the depth never stops it."""
        explosion = self.die.explosion
        if explosion is None or (explosion.style == "xo" and self.depth):
            return None
        roll = self._after(self.die.modifiers.index(explosion))
        exploding, _ = self._split_by_explosion(roll, explosion)
        return Fraction(sum(exploding.values()), sum(roll.values())) ** self.depth

    def _after(self, modifiers: int) -> Faces:
        """The die after its first few modifiers, none of which adds dice."""
        roll = bare_faces(self.die, self.value, self.span)
        for modifier in self.die.modifiers[:modifiers]:
            if isinstance(modifier, Explode):
                roll = {(total, ()): n for total, n in self._exploded(roll, modifier, (), number_of, add).items()}
            else:
                roll = self._adjusted(roll, modifier, roll)
                roll = lowest_terms(roll) if isinstance(modifier, Reroll) else roll
        return roll

    def _adjusted(self, shown: Faces, modifier: Reroll | Clamp, fresh: Faces) -> Faces:
        """Clamp or reroll the faces shown, which may be only some of those on the `fresh` die."""
        if isinstance(modifier, Clamp):
            limit, bound = max if modifier.side == "min" else min, self.value(modifier.bound)
            return relabelled(shown, lambda face: (limit(face[0], bound), face[1]))
        matching, clear = self._split(fresh, modifier.condition)
        if not matching and isinstance(modifier.condition.number, int) and self._is_written_out():
            raise modifier.span.error("matches_no_face", ("", "no_reroll"))
        if modifier.until_clear and not clear:
            raise modifier.span.error("rerolls_for_ever")
        again = clear if modifier.until_clear else fresh
        rerolled, standing = self._split(shown, modifier.condition)
        return weighted_sum([(sum(again.values()), standing), (sum(rerolled.values()), again)])

    def _exploded(
        self,
        roll: Faces,
        explosion: Explode,
        later: Sequence[Reroll | Clamp],
        score: Callable[[Face], Outcome],
        merge: Callable[[Outcome, Outcome], Outcome],
    ) -> Mapping[Outcome, int]:
        """Build the chain of rolls from its end: the last stands, and each before it stops or goes on."""
        parts = [*self._split_by_explosion(roll, explosion), roll]
        for modifier in later:
            parts = [self._adjusted(part, modifier, parts[-1]) for part in parts]
        first = extra = [relabelled(part, score) for part in parts]
        if explosion.style == "!p":
            extra = [relabelled(part, lambda face: score((face[0] - 1, face[1]))) for part in parts]
        times = min(self.depth, 1) if explosion.style == "xo" else self.depth
        *earlier, (_, _, chain) = [first, *[extra] * times]
        with Paced(earlier[::-1]) as rolls:
            for going, stopping, _ in rolls:
                unrolled, chain = sum(chain.values()), paired(going, chain, merge, 0 if merge is add else 8)
                for outcome, n in stopping.items():
                    chain[outcome] = chain.get(outcome, 0) + n * unrolled
        return lowest_terms(chain)

    def _split_by_explosion(self, roll: Faces, explosion: Explode) -> tuple[Faces, Faces]:
        condition, span = explosion.condition or Condition("==", max(roll)[0]), explosion.span
        goes, stops = self._split(roll, condition)
        if not goes and isinstance(condition.number, int) and self._is_written_out():
            offer = (f"{explosion.style} {condition.comparison} {condition.number}", "to_explode_then_compare")
            if re.match(r" ?(?!and|or|then|else|in|given|for)[a-z]", span.source.text[span.end :].lower()):
                offer = (explosion.style, "to_explode_highest")  # Another modifier follows.
            raise span.error("matches_no_face", offer)
        if not stops and explosion.style != "xo":
            raise span.error("explodes_for_ever")
        return goes, stops

    def _is_written_out(self) -> bool:
        """A condition that matches nothing is then a mistake. With names, it may match in another case."""
        numbers = [self.die.sides, *(n for entry in self.die.faces for n in (entry.first, entry.last, entry.weight))]
        return all(number is None or isinstance(number, int) for number in numbers)

    def _split(self, roll: Faces, condition: Condition) -> tuple[Faces, Faces]:
        charge(4 * len(roll))
        holds, number = COMPARISONS[condition.comparison], self.value(condition.number)
        matching = {face: n for face, n in roll.items() if holds(face[0], number)}
        return matching, {face: n for face, n in roll.items() if face not in matching}
