"""Estimates the work of an expression before it starts, so that too big a job is refused at once.

It mirrors `evaluate`, with sizes in place of distributions.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple, TypeAlias

from oddsbook import limits
from oddsbook.dice import size as sizes
from oddsbook.dice.evaluate import WIDEST_KEPT_DIE
from oddsbook.dice.pool_size import PoolSize
from oddsbook.dice.size import Rolls, Size, bounded
from oddsbook.dice.steps import (
    STEPS_PER_BYTE_MULTIPLIED,
    STEPS_PER_TALLY,
    face_by_face_steps,
    keep_steps,
    power_steps,
    product_steps,
)
from oddsbook.dice.syntax import (
    COMPARISONS,
    Call,
    Chain,
    Dice,
    Explode,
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
from oddsbook.errors import quoted

Bound: TypeAlias = Mapping[Name | Query, Size]

STEPS_PER_NODE = 100


class Cost(NamedTuple):
    size: Size
    steps: float


def estimate(node: Node, text: str, depth: int) -> Cost:
    """Bound the result and the work, or refuse."""
    estimator = _Estimator(text, depth)
    size = estimator.size(node, {})
    return Cost(size, estimator.steps)


class _Estimator:
    def __init__(self, text: str, depth: int) -> None:
        self.text = text
        self.depth = depth
        self.steps = 0.0
        self.repeats = 1  # How often the enclosing `let`s have the current part worked out.
        self.free_names = FreeNames()

    def charge(self, steps: float) -> None:
        self.steps += steps * self.repeats
        self.within(limits.WORK, self.steps)

    def within(self, limit: limits.Limit, amount: float) -> None:
        if amount > limit.most:
            limit.check(amount, quoted(self.text))

    def checked(self, size: Size) -> Size:
        self.within(limits.DIGITS, len(str(max(-size.low, size.high))))
        self.within(limits.OUTCOMES, size.outcomes)
        self.within(limits.MEMORY, size.bytes / 1e6)
        return size

    def size(self, node: Node, bound: Bound) -> Size:
        repeats = self.repeats
        if bound and not self.free_names.of(node):
            self.repeats = 1
        size = self.checked(self.unchecked(node, bound))
        self.charge(STEPS_PER_NODE + size.outcomes * 5 + size.bytes / 15)
        self.repeats = repeats
        return size

    def unchecked(self, node: Node, bound: Bound) -> Size:
        match node:
            case int():
                return sizes.constant(node)
            case Dice():
                return self.dice(node, bound)
            case Chain():
                result = self.size(node.first, bound)
                for sign, operand in node.rest:
                    result = self.operate(result, sign, self.size(operand, bound))
                return result
            case Name() | Query():
                return bound[node]
            case Group():
                return self.group(node, bound)
            case Call():
                return self.call(node, bound)
            case If():
                test = self.size(node.test, bound)
                taken = [node.then] * bool(test.low or test.high) + [node.otherwise] * (test.low <= 0 <= test.high)
                branches = [self.size(branch, bound) for branch in taken]
                bits = test.bits + sum(branch.bits for branch in branches)
                if test.outcomes > 1:
                    self.charge(
                        sum(each.outcomes * product_steps(each.bits, bits - each.bits) for each in branches) / 3
                    )
                return sizes.either(branches, bits)
            case Let():
                value = self.size(node.value, bound)
                return self.body(node.body, bound, {Name(node.name): value}, value.outcomes, value.bits)
            case LetPool():
                return self.pool(node, bound)

    def call(self, node: Call, bound: Bound) -> Size:
        arguments = [self.size(argument, bound) for argument in node.arguments]
        first = arguments[0]
        if node.function == "negate":
            return sizes.negated(first)
        if node.function == "abs":
            return bounded(0, max(-first.low, first.high), 1, first.outcomes, first.bits)
        return self.extreme(arguments, node.function == "max")

    def extreme(self, rolls: Sequence[Size], highest: bool) -> Size:
        result = self.checked(sizes.extreme(rolls, highest))
        each = 5 + product_steps(result.bits / 2, result.bits / len(rolls))
        self.charge(sizes.either(rolls, 0).outcomes * len(rolls) * each)
        return result

    def operate(self, a: Size, sign: str, b: Size) -> Size:
        result = self.checked(sizes.operated(a, sign, b))
        pairs = a.outcomes * b.outcomes
        if sign in "+-" and result.span <= pairs:
            shorter = min(a, b, key=lambda size: size.span)
            by_rows = shorter.span * (1 + shorter.bits / 64) / 200 if shorter.span < 7 else 1
            self.charge(result.bytes * min(by_rows, STEPS_PER_BYTE_MULTIPLIED))
        elif sign in COMPARISONS or sign in ("and", "or"):
            self.charge(2 * min(a.outcomes, b.outcomes) * (5 + product_steps(a.bits, b.bits)))
        else:
            self.charge(pairs * product_steps(a.bits, b.bits))
        return result

    def die(self, term: Dice) -> Rolls:
        stages = sizes.stages(term.die, self.depth)
        rolls = next(stages)
        for modifier, stage in zip(term.die.modifiers, stages):
            before, rolls = rolls.one, stage
            size, rounds = self.checked(rolls.total), 4
            if isinstance(modifier, Explode) or rolls.most > 1:
                rounds += (rolls.most - 1 or self.depth) * (rolls.going_on + 3) // 2
            self.charge(rounds * size.outcomes * product_steps(size.bits, before.bits))
        return rolls

    def counts(self, term: Dice, bound: Bound) -> tuple[Size, int, range]:
        """How many dice may be rolled, the most that may be, and the ranks then kept."""
        count = sizes.constant(term.count) if isinstance(term.count, int) else self.size(term.count, bound)
        most = max(count.high, 0)
        self.within(limits.DICE, most)
        return count, most, kept_ranks(term.keeps, most) or range(0)

    def dice(self, term: Dice, bound: Bound) -> Size:
        count, most, kept = self.counts(term, bound)
        repeats, self.repeats = self.repeats, self.repeats * count.outcomes
        rolls = self.die(term)
        die = score = rolls.total
        if term.successes:
            score = _successes(term, rolls.most, die.bits)
        result = sizes.summed(score, len(kept))._replace(bits=die.bits * most + count.bits)
        if count.low != count.high:
            result = sizes.either([result, sizes.constant(0), score], result.bits)
            result = result._replace(outcomes=min(result.span, result.outcomes * count.outcomes))
            self.charge(result.outcomes * product_steps(result.bits, result.bits / 4) * (count.outcomes > 1))
        self.checked(result)
        if len(kept) == most:
            self.charge(power_steps(score, most, result))
        elif term.successes or (kept.start and kept.stop < most) or (len(kept) > 1 and die.span > WIDEST_KEPT_DIE):
            self.charge(face_by_face_steps([(die, most)], kept, result.outcomes, 1))
        else:
            self.charge(keep_steps(term, die, len(kept), result))
        self.repeats = repeats
        return result

    def members(self, group: Group, bound: Bound) -> tuple[list[tuple[Size, int]], Size, range]:
        """Each kind of member with its number, the size of any one member, and the ranks kept."""
        kinds = [(self.size(member, bound), times) for member, times in Counter(group.members).items()]
        any_member = sizes.either([die for die, _ in kinds], sum(die.bits * times for die, times in kinds))
        return kinds, any_member, kept_ranks(group.keeps, len(group.members)) or range(0)

    def group(self, group: Group, bound: Bound) -> Size:
        kinds, member, kept = self.members(group, bound)
        if len(kept) == len(group.members):
            result = sizes.constant(0)
            for die, times in kinds:
                score = _successes(group, 1, die.bits) if group.successes else die
                alike = self.checked(sizes.summed(score, times))
                self.charge(power_steps(score, times, alike))
                result = self.operate(result, "+", alike)
            return result
        if len(kept) == 1 and not group.successes and (kept.start == 0 or kept.stop == len(group.members)):
            return self.extreme([die._replace(bits=die.bits * times) for die, times in kinds], kept.start == 0)
        score = _successes(group, 1, 0) if group.successes else member
        result = sizes.summed(score, len(kept))._replace(bits=member.bits)
        self.charge(face_by_face_steps(kinds, kept, result.outcomes, 1))
        return result

    def pool(self, node: LetPool, bound: Bound) -> Size:
        pool, repeats = node.pool, self.repeats
        if isinstance(pool, Group):
            kinds, die, kept = self.members(pool, bound)
            answers, variants, bits = PoolSize(Rolls(die, die, 1, 0)), 1, die.bits
        else:
            count, most, kept = self.counts(pool, bound)
            rolls = self.die(pool)
            answers, die, variants = PoolSize(rolls, pool.die), rolls.total, count.outcomes
            kinds, bits = [(die, most)], die.bits * most + count.bits
        queries = node.queries
        states = answers.joint(queries, len(kept))
        self.within(limits.OUTCOMES, states)
        self.repeats *= variants
        if isinstance(pool, Group) or node.compares_dice:
            self.charge(face_by_face_steps(kinds, kept, states, len(queries)))
        else:
            each = STEPS_PER_TALLY + len(queries) + product_steps(bits, die.bits)
            # The table grows with each die, in as many directions as there are totals.
            totals = sum(query.function in ("sum", "count") for query in queries)
            self.charge(len(kept) * states * answers.joint(queries, 1) * each / (1 + min(totals, 3)))
        self.repeats = repeats
        values: Bound = {query: answers.answer(query, len(kept)) for query in queries}
        cases = min(states * variants, prod(value.outcomes for value in values.values()))
        return self.body(node.body, bound, values, cases, bits)

    def body(self, body: Node, bound: Bound, values: Bound, cases: int, bits: float) -> Size:
        """The size of a `let`'s body, which is worked out once for each case."""
        repeats, self.repeats = self.repeats, self.repeats * cases
        single = {name: size._replace(outcomes=1, bits=0) for name, size in values.items()}
        one = self.size(body, {**bound, **single})
        self.charge(STEPS_PER_NODE + one.outcomes * product_steps(bits, one.bits))
        self.within(limits.MEMORY, cases * (one.bytes + one.outcomes * 60) / 1e6)
        self.repeats = repeats
        return bounded(one.low, one.high, one.step, one.outcomes * cases, bits + one.bits)


def _successes(term: Dice | Group, rolls: int, bits: float) -> Size:
    low = -rolls if term.successes and term.successes.failure else 0
    return Size(low, rolls, 1, rolls - low + 1, bits)
