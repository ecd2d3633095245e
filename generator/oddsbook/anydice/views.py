"""How much of a sequence a function looks at. Rolls that it cannot tell apart need only one run between them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from oddsbook.anydice import tree
from oddsbook.anydice.library import as_sequence
from oddsbook.anydice.operators import COMPARISONS
from oddsbook.anydice.scope import Names, Scopes, assigned, nodes
from oddsbook.anydice.values import Dice, Value
from oddsbook.budget import charge
from oddsbook.counting.distribution import table

COUNTING_CALLS = ("count ? in ?", "? contains ?")


class Look(NamedTuple):
    """One use of the sequence: at positions, in a count of faces, or against a number."""

    how: str  # "@", "count", or the sign of a comparison.
    other: tree.Expression
    is_on_left: bool


def looks_at(name: str, definition: tree.Definition, scopes: Scopes) -> list[Look] | None:
    """Every use of a parameter, or None if one of them may see all of it."""
    if name in assigned(definition.body):
        return None
    looks, uses = [], 0
    for node in nodes(definition.body):
        parts = tree.operands(node)
        own = [isinstance(part, tree.Variable) and part.name == name for part in parts]
        if isinstance(node, tree.Variable):
            uses += node.name == name
        elif isinstance(node, tree.Call) and node.name in scopes.definitions:
            if name in scopes.outer_variables(node.name):
                return None
            for place in (place for place, is_own in enumerate(own) if is_own):
                if (inner := _looks_of_helper(scopes.definitions[node.name], place, scopes)) is None:
                    return None
                looks += inner
                uses += len(inner) - 1
        elif isinstance(node, tree.Unary) and node.sign == "#":
            uses -= own[0]
        elif sum(own) == 1 and (how := _how(node, own[0])):
            looks.append(Look(how, parts[own[0]], own[0]))
    return looks if len(looks) == uses else None


def _looks_of_helper(helper: tree.Definition, place: int, scopes: Scopes) -> list[Look] | None:
    """Those of a function that the sequence is passed on to, if they mean the same in its caller."""
    if helper.kinds[place] not in "s?" or scopes.reachable(helper.name):
        return None
    looks = looks_at(helper.parameters[place], helper, scopes)
    own = assigned(helper.body) | set(helper.parameters)
    return looks if looks is not None and all(is_fixed(look.other, own) for look in looks) else None


def _how(node: tree.Expression, is_on_left: bool) -> str:
    if isinstance(node, tree.Binary):
        return node.sign if node.sign in COMPARISONS or (node.sign == "@" and not is_on_left) else ""
    if isinstance(node, tree.Call) and node.name in COUNTING_CALLS:
        return "count" if node.name == "count ? in ?" else "=" if is_on_left else ""
    return ""


def is_fixed(value: tree.Expression, varying: Names) -> bool:
    """Whether it is the same in every run of one call."""
    return not any(
        isinstance(node, tree.Call) or (isinstance(node, tree.Variable) and node.name in varying)
        for node in tree.walk(value)
    )


def narrowed(dice: Dice, seen: Sequence[tuple[Look, Value]] | None) -> tuple[Mapping[int, int], int]:
    """The faces worth telling apart, and how many dice matter. `seen` has each look, with its other side's value."""
    ways, reach = table(dice.die), dice.count
    if seen is not None and not any(isinstance(other, Dice) for _, other in seen):
        positions = [other for look, other in seen if look.how == "@" and not isinstance(other, Dice)]
        tests = [_test(look, other) for look, other in seen if look.how != "@"]
        if not tests:
            reach = max([place for each in positions for place in as_sequence(each) if 0 < place <= reach], default=1)
        elif not positions and all(tests):
            ways = _with_like_faces_merged(ways, [test for test in tests if test])
    return ways, reach


def _test(look: Look, other: Value) -> Callable[[int], int] | None:
    """What one die adds to the look's answer, unless that depends on the other dice."""
    if look.how == "count" and not isinstance(other, Dice):
        charge(len(as_sequence(other)))
        return as_sequence(other).count
    if not isinstance(other, int):
        return None
    holds = COMPARISONS[look.how]
    return lambda face: holds(face, other) if look.is_on_left else holds(other, face)


def _with_like_faces_merged(ways: Mapping[int, int], tests: Sequence[Callable[[int], int]]) -> dict[int, int]:
    charge(3 * len(ways) * len(tests))
    first_with: dict[tuple[int, ...], int] = {}
    merged: dict[int, int] = {}
    for face in sorted(ways):
        like = first_with.setdefault(tuple([test(face) for test in tests]), face)
        merged[like] = merged.get(like, 0) + ways[face]
    return merged
