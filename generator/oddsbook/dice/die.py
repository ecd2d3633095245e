"""One die, with its rerolls, explosion and clamps worked out in the order written."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from operator import add
from typing import TypeAlias

from oddsbook.dice.combine import Outcome, lowest_terms, paired, relabelled, weighted_sum
from oddsbook.dice.syntax import Clamp, Condition, Die, Explode, Modifier, Reroll

Ways: TypeAlias = Mapping[int, int]


def face_ways(die: Die, depth: int) -> Ways:
    """Ways by the die's total, its extra rolls included."""
    return scored_ways(die, depth, int, add) if die.modifiers else _plain(die)


def scored_ways(
    die: Die, depth: int, score: Callable[[int], Outcome], merge: Callable[[Outcome, Outcome], Outcome]
) -> Mapping[Outcome, int]:
    """Ways by the die's score. Extra dice that an explosion adds are scored one by one, and merged."""
    roll = _plain(die)
    for place, modifier in enumerate(die.modifiers):
        if isinstance(modifier, Explode) and modifier.style != "!!":
            return _exploded(roll, modifier, die.modifiers[place + 1 :], depth, score, merge)
        roll = _changed(roll, modifier, depth)
    scores = relabelled(roll, score)
    return lowest_terms(scores) if die.varies else scores


def chance_of_depth(die: Die, depth: int) -> Fraction | None:
    """The chance that one roll of the die explodes `depth` times; None if the depth never stops it."""
    explosion = die.explosion
    if explosion is None or (explosion.style == "xo" and depth):
        return None
    roll = face_ways(die._replace(modifiers=die.modifiers[: die.modifiers.index(explosion)]), depth)
    exploding, _ = _split_by_explosion(roll, explosion)
    return Fraction(sum(exploding.values()), sum(roll.values())) ** depth


def _plain(die: Die) -> Ways:
    return dict.fromkeys(die.faces, 1) if isinstance(die.faces, range) else Counter(die.faces)


def _changed(roll: Ways, modifier: Modifier, depth: int) -> Ways:
    if isinstance(modifier, Explode):
        return _exploded(roll, modifier, (), depth, int, add)
    changed = _adjusted(roll, modifier, roll)
    return lowest_terms(changed) if isinstance(modifier, Reroll) else changed


def _adjusted(shown: Ways, modifier: Reroll | Clamp, fresh: Ways) -> Ways:
    """Clamp or reroll the faces shown, which may be only some of those on the `fresh` die."""
    if isinstance(modifier, Clamp):
        limit = max if modifier.kind == "min" else min
        return relabelled(shown, lambda face: limit(face, modifier.bound))
    matching, clear = _split(fresh, modifier.condition)
    if not matching:
        raise modifier.span.error(f'"{modifier.span.typed}" matches no face.', ("", "no reroll"))
    if modifier.until_clear and not clear:
        raise modifier.span.error("every face is rerolled, so the roll never ends. Leave a face that stands.")
    again = clear if modifier.until_clear else fresh
    rerolled, standing = _split(shown, modifier.condition)
    return weighted_sum([(sum(again.values()), standing), (sum(rerolled.values()), again)])


def _exploded(
    roll: Ways,
    explosion: Explode,
    later: Sequence[Modifier],
    depth: int,
    score: Callable[[int], Outcome],
    merge: Callable[[Outcome, Outcome], Outcome],
) -> Mapping[Outcome, int]:
    """Build the chain of rolls from its end: the last stands, and each before it stops or goes on."""
    goes, stops = _split_by_explosion(roll, explosion)
    for modifier in later:
        assert not isinstance(modifier, Explode)  # The parser allows one explosion.
        goes, stops, roll = (_adjusted(part, modifier, roll) for part in (goes, stops, roll))

    def scored(penalty: int) -> list[Mapping[Outcome, int]]:
        return [relabelled(part, lambda face: score(face - penalty)) for part in (goes, stops, roll)]

    first = scored(0)
    extra = scored(1) if explosion.style == "!p" else first
    *earlier, (_, _, chain) = [first, *[extra] * explosion.times(depth)]
    for going, stopping, _ in reversed(earlier):
        unrolled, onward = sum(chain.values()), paired(going, chain, merge)
        for outcome, n in stopping.items():
            onward[outcome] = onward.get(outcome, 0) + n * unrolled
        chain = onward
    return lowest_terms(chain)


def _split_by_explosion(roll: Ways, explosion: Explode) -> tuple[Ways, Ways]:
    goes, stops = _split(roll, explosion.condition or Condition("==", max(roll)))
    if not goes:
        assert explosion.condition
        comparison, number = explosion.condition
        span, offer = explosion.span, (str(explosion.style), "explode on the highest face")
        if not re.match(r" ?(?!and|or|then|else|in)[a-z]", span.text[span.end :].lower()):  # No modifier follows.
            offer = (f"{offer[0]} {comparison} {number}", f"{offer[1]}, then compare the total")
        raise span.error(f'"{span.typed}" matches no face.', offer)
    if not stops and explosion.style != "xo":
        raise explosion.span.error("every face explodes, so the roll never ends. Leave a face that stops.")
    return goes, stops


def _split(roll: Ways, condition: Condition) -> tuple[Ways, Ways]:
    matching = {face: n for face, n in roll.items() if condition.matches(face)}
    return matching, {face: n for face, n in roll.items() if face not in matching}
