"""Turns a tree into its exact distribution."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import add, floordiv, mul, neg, sub
from typing import TypeAlias

from oddsbook.dice import combine, pools
from oddsbook.dice.combine import Outcome
from oddsbook.dice.die import face_ways, scored_ways
from oddsbook.dice.distribution import Distribution, certain, extent, from_ways
from oddsbook.dice.keep import keep_sum
from oddsbook.dice.syntax import (
    COMPARISONS,
    Call,
    Chain,
    Dice,
    Die,
    FreeNames,
    Group,
    If,
    Let,
    LetPool,
    Name,
    Node,
    Query,
    kept_ranks,
)
from oddsbook.errors import OddsbookError, quoted

Bound: TypeAlias = Mapping[Name | Query, int]

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": floordiv,
    "ceil/": lambda a, b: -(-a // b),
    "and": lambda a, b: int(bool(a and b)),
    "or": lambda a, b: int(bool(a or b)),
}
WIDEST_KEPT_DIE = 100_000  # Faces spread wider than this are too sparse to keep as a polynomial.


def evaluate(node: Node, text: str, depth: int) -> Distribution:
    """Ways are out of the product of the dice's sides, or in lowest terms if the dice rolled can vary."""
    evaluation = _Evaluation(text, depth)
    roll = evaluation.compute(node, {})
    return from_ways(combine.lowest_terms(roll.ways)) if evaluation.needs_reducing(node) else roll


class _Evaluation:
    def __init__(self, text: str, depth: int) -> None:
        self.text = text
        self.depth = depth
        self.varies = False
        self.free_names = FreeNames()
        self.constant_parts: dict[int, Distribution] = {}

    def needs_reducing(self, node: Node) -> bool:
        # A power of a die in lowest terms is itself in lowest terms (Gauss's lemma).
        plain_power = isinstance(node, Dice) and isinstance(node.count, int) and not node.keeps
        return self.varies and not plain_power

    def roll(self, node: Node, bound: Bound) -> Distribution:
        if not bound or self.free_names.of(node):
            return self.compute(node, bound)
        if id(node) not in self.constant_parts:
            self.constant_parts[id(node)] = self.compute(node, {})
        return self.constant_parts[id(node)]

    def compute(self, node: Node, bound: Bound) -> Distribution:
        match node:
            case int():
                return certain(node)
            case Dice():
                if isinstance(node.count, int) and node.count >= 0:
                    return self.dice(node, node.count)
                return self.mix([(n, self.dice(node, count)) for count, n in self.counts(node, bound).items()])
            case Chain():
                result = self.roll(node.first, bound)
                for sign, operand in node.rest:
                    result = self.operate(result, sign, self.roll(operand, bound))
                return result
            case Name() | Query():
                return certain(bound[node])
            case Group():
                return self.group(node, bound)
            case Call("min" | "max" as function, arguments):
                return combine.extreme([(self.roll(each, bound), 1) for each in arguments], function == "max")
            case Call(function, arguments):
                return combine.apply(self.roll(arguments[0], bound), abs if function == "abs" else neg)
            case If(test, then, otherwise):
                taken = combine.relabelled(self.roll(test, bound).ways, bool)
                return self.mix([(n, self.roll(then if true else otherwise, bound)) for true, n in taken.items()])
            case Let(name, value, body):
                values = self.roll(value, bound).ways
                return self.mix([(n, self.roll(body, {**bound, Name(name): v})) for v, n in values.items()])
            case LetPool(_, _, queries, body):
                joint = self.pool(node, bound)
                return self.mix([(n, self.roll(body, {**bound, **dict(zip(queries, v))})) for v, n in joint.items()])

    def operate(self, left: Distribution, sign: str, right: Distribution) -> Distribution:
        if sign.endswith("/") and 0 in right.ways:
            raise OddsbookError(f"in {quoted(self.text)}, a divisor can be zero. Rule that out with max or if.")
        if left.total == right.total == 1:  # Plain numbers, as in most of a `let`'s body.
            merge = COMPARISONS.get(sign) or ARITHMETIC[sign]
            return certain(int(merge(left.outcomes[0], right.outcomes[0])))
        if sign in "+-":
            return combine.add(left, right if sign == "+" else combine.apply(right, neg))
        if sign in COMPARISONS:
            return combine.compare(left, right, COMPARISONS[sign])
        if sign in ("and", "or"):
            left, right = combine.apply(left, bool), combine.apply(right, bool)
        return combine.pairwise(left, right, ARITHMETIC[sign])

    def dice(self, term: Dice, count: int) -> Distribution:
        kept = _kept(term, count)
        if term.successes and len(kept) == count:
            self.note(term.die)
            scores = scored_ways(term.die, self.depth, term.successes.score, add)
            return combine.repeat(from_ways(scores), count)
        die = self.die(term.die)
        if len(kept) == count:
            return combine.repeat(die, count)
        low, high, step, _ = extent(die)
        if kept and not term.successes and (kept.start == 0 or kept.stop == count):
            if len(kept) == 1:
                return combine.extreme([(die, count)], kept.start == 0)
            if high - low <= WIDEST_KEPT_DIE * step:
                return keep_sum(die, count, len(kept), kept.start == 0)
        return _kept_total([(die, count)], kept, term)

    def group(self, group: Group, bound: Bound) -> Distribution:
        kinds, count = self.members(group, bound), len(group.members)
        kept = _kept(group, count)
        if len(kept) == count:
            score = group.successes.score if group.successes else int
            return reduce(combine.add, [combine.repeat(combine.apply(die, score), n) for die, n in kinds])
        if len(kept) == 1 and not group.successes and (kept.start == 0 or kept.stop == count):
            return combine.extreme(kinds, kept.start == 0)
        return _kept_total(kinds, kept, group)

    def pool(self, node: LetPool, bound: Bound) -> Mapping[pools.Answers, int]:
        """Ways by the answers to the pool's queries. Every answer about no dice is 0."""
        pool, tallies = node.pool, pools.Tallies([pools.tally(query) for query in node.queries])
        if isinstance(pool, Group):
            joint = pools.face_by_face(self.members(pool, bound), _kept(pool, len(pool.members)), tallies)
        else:
            counts = self.counts(pool, bound).items()
            joint = self.mixed([(n, self.dice_pool(node, pool, count, tallies)) for count, n in counts])
        return combine.relabelled(joint, lambda answers: answers or (0,) * len(node.queries))

    def dice_pool(self, node: LetPool, pool: Dice, count: int, tallies: pools.Tallies) -> Mapping[pools.Answers, int]:
        if not node.compares_dice:
            self.note(pool.die)
            return pools.die_by_die(scored_ways(pool.die, self.depth, tallies.of_set, tallies.merge), count, tallies)
        if pool.die.adds_dice:
            raise pool.span.error("largest_set cannot follow dice that explode into more dice. Use !! or none.")
        return pools.face_by_face([(self.die(pool.die), count)], _kept(pool, count), tallies)

    def counts(self, term: Dice, bound: Bound) -> Mapping[int, int]:
        counts = self.roll(term.count, bound).ways
        if min(counts) < 0:
            raise term.span.error("the number of dice can be negative. Keep it at 0 or more with max(0, …).")
        return counts

    def members(self, group: Group, bound: Bound) -> list[pools.Kind]:
        return [(self.roll(member, bound), times) for member, times in Counter(group.members).items()]

    def die(self, die: Die) -> Distribution:
        self.note(die)
        return from_ways(face_ways(die, self.depth))

    def note(self, die: Die) -> None:
        self.varies |= die.varies

    def mix(self, branches: Sequence[tuple[int, Distribution]]) -> Distribution:
        if len(branches) == 1 and branches[0][0] == 1:
            return branches[0][1]
        return from_ways(self.mixed([(weight, roll.ways) for weight, roll in branches]))

    def mixed(self, branches: Sequence[tuple[int, Mapping[Outcome, int]]]) -> Mapping[Outcome, int]:
        self.varies |= len({sum(ways.values()) for _, ways in branches}) > 1
        return combine.mixed(branches)


def _kept(term: Dice | Group, count: int) -> range:
    if (kept := kept_ranks(term.keeps, count)) is None:
        raise term.span.error(
            f'"{term.span.typed}" keeps or drops more than the {count} rolled. Roll more, or keep fewer.'
        )
    return kept


def _kept_total(kinds: Sequence[pools.Kind], kept: range, term: Dice | Group) -> Distribution:
    tallies = pools.Tallies([pools.total_of(term.successes.score if term.successes else int)])
    return from_ways(combine.relabelled(pools.face_by_face(kinds, kept, tallies), sum))
