"""One die, with its rerolls, explosion and clamps worked out in the order written."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from operator import add
from typing import NamedTuple

from oddsbook import limits
from oddsbook.budget import charge
from oddsbook.counting.combine import Outcome, lowest_terms, relabelled, weighted_sum
from oddsbook.counting.explosion import Explosion
from oddsbook.counting.faces import Face, Faces, number_of
from oddsbook.language.evaluate.arithmetic import face_test
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Clamp, Condition, Deck, Die, Explode, Reroll, Value

LEAST_DEPTH = 10
NEGLIGIBLE = 10**8


class Depth(NamedTuple):
    """How far an endless roll is followed."""

    given: int | None = None
    negligible: int = NEGLIGIBLE  # With no depth given, what is cut off has under one chance in this many.

    def of_die(self, going: int, total: int, span: Span) -> int:
        """For a die that goes on in so many of its ways."""
        if self.given is not None:
            return self.given
        cut, every = going ** (LEAST_DEPTH + 1) * self.negligible, total ** (LEAST_DEPTH + 1)
        for depth in range(LEAST_DEPTH, limits.DEPTH.most + 1):
            if cut < every:
                return depth
            cut, every = cut * going, every * total
        raise span.error("needs_a_depth", most=f"{limits.DEPTH.most:,}")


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

    def __init__(self, die: Die, value: Value, span: Span, depth: Depth) -> None:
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
        if self.die.adds_dice:
            return self.explosion().scores(score, merge)
        scores = relabelled(self.faces(), score)
        return lowest_terms(scores) if self.die.varies else scores

    def explosion(self) -> Explosion:
        """For a die that explodes. If it adds dice, each of them has had the later rerolls and clamps."""
        modifiers, explode = self.die.modifiers, self.die.explosion
        assert explode
        place = modifiers.index(explode)
        roll = self._after(place)
        parts = [*self._split_by_explosion(roll, explode), roll]
        if explode.style == "xo":
            depth = int(self.depth.given != 0)
        else:
            depth = self.depth.of_die(sum(parts[0].values()), sum(roll.values()), self.span)
        for later in modifiers[place + 1 :] if self.die.adds_dice else ():
            assert not isinstance(later, Explode)
            parts = [self._adjusted(part, later, parts[-1]) for part in parts]
        return Explosion(parts[0], parts[1], depth, int(explode.style == "!p"))

    def chance_of_depth(self) -> Fraction | None:
        """The chance that one roll of the die explodes as often as it may; None if the depth never stops it."""
        if self.die.explosion is None or (self.die.explosion.style == "xo" and self.depth.given != 0):
            return None
        going, stopping, depth, _ = self.explosion()
        return Fraction(sum(going.values()), sum(going.values()) + sum(stopping.values())) ** depth

    def _after(self, modifiers: int) -> Faces:
        """The die after its first few modifiers, none of which adds dice."""
        roll = bare_faces(self.die, self.value, self.span)
        for modifier in self.die.modifiers[:modifiers]:
            if isinstance(modifier, Explode):
                roll = {(total, ()): n for total, n in self.explosion().scores(number_of, add).items()}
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
        holds = face_test(condition, self.value)
        matching = {face: n for face, n in roll.items() if holds(face[0])}
        return matching, {face: n for face, n in roll.items() if face not in matching}
