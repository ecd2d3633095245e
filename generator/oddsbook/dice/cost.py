"""Estimates the work of an expression before it starts, so that too big a job is refused at once.

It mirrors `evaluate`, with sizes in place of distributions. A step is about a tenth of a microsecond.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple, TypeAlias

from oddsbook import limits
from oddsbook.dice import size as sizes
from oddsbook.dice.combine import multisets
from oddsbook.dice.evaluate import WIDEST_KEPT_DIE
from oddsbook.dice.keep import CLOSED_FORM_REACH
from oddsbook.dice.size import Size, bounded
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
STEPS_PER_TALLY = 8
STEPS_PER_BYTE_MULTIPLIED = 0.5


class Cost(NamedTuple):
    size: Size
    steps: float


def estimate(node: Node, text: str, depth: int) -> Cost:
    """Bound the result and the work, or refuse."""
    estimator = _Estimator(text, depth)
    size = estimator.size(node, {})
    return Cost(size, estimator.steps)


def product_steps(first_bits: float, second_bits: float) -> float:
    """The steps to multiply two whole numbers and add the product to a table."""
    return 2 + (first_bits + second_bits) / 1_000 + first_bits * second_bits / 60_000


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
                return sizes.either(branches, test.bits + sum(branch.bits for branch in branches))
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
        return self.extreme(arguments)

    def extreme(self, rolls: Sequence[Size]) -> Size:
        result = self.checked(sizes.either(rolls, sum(roll.bits for roll in rolls)))
        self.charge(result.outcomes * len(rolls) * (5 + product_steps(result.bits / 2, result.bits / len(rolls))))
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

    def die(self, term: Dice) -> Size:
        size = sizes.bare_die(term.die)
        for modifier in term.die.modifiers:
            before, size = size, self.checked(sizes.modified(size, modifier, self.depth))
            rounds = 4
            if isinstance(modifier, Explode):
                rounds += modifier.times(self.depth) * (sizes.matching(before, modifier.condition) + 3) // 2
            self.charge(rounds * size.outcomes * product_steps(size.bits, before.bits))
        return size

    def counts(self, term: Dice, bound: Bound) -> tuple[Size, int, range]:
        """How many dice may be rolled, the most that may be, and the ranks then kept."""
        count = sizes.constant(term.count) if isinstance(term.count, int) else self.size(term.count, bound)
        most = max(count.high, 0)
        self.within(limits.DICE, most)
        return count, most, kept_ranks(term.keeps, most) or range(0)

    def rolls_per_die(self, term: Dice) -> int:
        return self.depth + 1 if term.die.adds_dice else 1

    def dice(self, term: Dice, bound: Bound) -> Size:
        count, most, kept = self.counts(term, bound)
        repeats, self.repeats = self.repeats, self.repeats * count.outcomes
        die = score = self.die(term)
        if term.successes:
            score = _successes(term, self.rolls_per_die(term), die.bits)
        result = sizes.summed(score, len(kept))._replace(bits=die.bits * most + count.bits)
        if count.low != count.high:
            result = sizes.either([result, sizes.constant(0), score], result.bits)
            result = result._replace(outcomes=min(result.span, result.outcomes * count.outcomes))
            self.charge(result.outcomes * product_steps(result.bits, result.bits / 4) * (count.outcomes > 1))
        self.checked(result)
        if len(kept) == most:
            self.charge(_power_steps(score, most, result))
        elif term.successes or (kept.start and kept.stop < most) or (len(kept) > 1 and die.span > WIDEST_KEPT_DIE):
            self.face_by_face([(die, most)], kept, result.outcomes, 1)
        else:
            self.charge(_keep_steps(term, die, len(kept), result))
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
                result = self.operate(result, "+", self.checked(sizes.summed(score, times)))
            return result
        if len(kept) == 1 and not group.successes and (kept.start == 0 or kept.stop == len(group.members)):
            return self.extreme([die._replace(bits=die.bits * times) for die, times in kinds])
        score = _successes(group, 1, 0) if group.successes else member
        result = sizes.summed(score, len(kept))._replace(bits=member.bits)
        self.face_by_face(kinds, kept, result.outcomes, 1)
        return result

    def face_by_face(self, kinds: Sequence[tuple[Size, int]], kept: range, states: int, tallies: int) -> None:
        faces = sizes.either([die for die, _ in kinds], 0).outcomes
        moves = prod((n + 1) * min(n + 2, 2 * kept.stop + 2) // 2 for _, n in kinds)
        bits = sum(die.bits * n for die, n in kinds)
        each = STEPS_PER_TALLY + tallies + product_steps(bits / 2, bits / 4)
        # On average a move finds only a small share of the final states filled.
        self.charge(faces * min(moves, 10**30) * (40 + 5 * len(kinds) + states * each / 6))

    def pool(self, node: LetPool, bound: Bound) -> Size:
        pool, repeats = node.pool, self.repeats
        if isinstance(pool, Group):
            kinds, die, kept = self.members(pool, bound)
            rolls, variants, bits = 1, 1, die.bits
        else:
            count, most, kept = self.counts(pool, bound)
            die, rolls, variants = self.die(pool), self.rolls_per_die(pool), count.outcomes
            kinds, bits = [(die, most)], die.bits * most + count.bits
        answers: Bound = {query: _answer(query, die, len(kept), rolls) for query in node.queries}
        states = min(prod(answer.outcomes for answer in answers.values()), multisets(len(kept), die.outcomes))
        self.within(limits.OUTCOMES, states)
        self.repeats *= variants
        if isinstance(pool, Group) or node.compares_dice:
            self.face_by_face(kinds, kept, states, len(answers))
        else:
            scores = min(die.outcomes, prod(_answer(query, die, 1, rolls).outcomes for query in node.queries))
            each = STEPS_PER_TALLY + len(answers) + product_steps(bits, die.bits)
            self.charge(len(kept) * states * scores * each / 2)
        self.repeats = repeats
        return self.body(node.body, bound, answers, states * variants, bits)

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


def _answer(query: Query, die: Size, kept: int, rolls: int) -> Size:
    if query.function == "sum":
        return sizes.either([sizes.summed(die, kept), sizes.constant(0)], 0)
    if query.function in ("highest", "lowest"):
        return sizes.either([die, sizes.constant(0)], 0)
    return Size(0, kept * rolls, 1, kept * rolls + 1, 0)


def _power_steps(die: Size, count: int, result: Size) -> float:
    if count <= 1:
        return 0
    if (die.span - 1) * count >= multisets(count, die.outcomes):
        return count * result.outcomes * die.outcomes * product_steps(result.bits, die.bits) / 2
    # FLINT raises a short polynomial by a recurrence, and a long one by repeated squaring.
    words = die.span * (1 + die.bits // 64)
    return result.bytes * (words / 250 if words < 1.5 * count + 150 else STEPS_PER_BYTE_MULTIPLIED)


def _keep_steps(term: Dice, die: Size, keep: int, result: Size) -> float:
    steps = die.outcomes * (keep + 3) * product_steps(result.bits, result.bits / 8)
    if keep <= 1:
        return steps
    if isinstance(term.die.faces, range) and not term.die.modifiers and keep < CLOSED_FORM_REACH * die.span:
        return steps + die.span * keep**2 * product_steps(result.bits, keep / 2)
    return steps + die.outcomes * die.span * keep * (result.bits / 8 + 16) * STEPS_PER_BYTE_MULTIPLIED
