"""Bounds the outcomes that cutting off an endless roll may have changed, by interval arithmetic on the tree.

`d6!` is cut off at 66, so its chance of 67 or more is not truly 0, while its chance of exactly 6 is.
The bounds may be too wide, which shows an impossible result as "<0.01%", but are never too narrow.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import NamedTuple, TypeAlias

from oddsbook.budget import charge
from oddsbook.counting import intervals
from oddsbook.counting.faces import Faces
from oddsbook.counting.intervals import EVERYTHING, ONE, ZERO, Interval, hull, negated, plus, times, truth
from oddsbook.language.evaluate.arithmetic import COMPARISONS
from oddsbook.language.evaluate.code import Evaluation
from oddsbook.language.evaluate.die import LEAST_DEPTH, RolledDie
from oddsbook.language.syntax import tree
from oddsbook.language.syntax.source import NotationError
from oddsbook.language.syntax.tree import Node
from oddsbook.language.syntax.walk import calls_itself, children, inner_rolls, listed_faces, names_bound

PASSES_BEFORE_WIDENING = 3
COUNT = Interval(0, inf)


class Reach(NamedTuple):
    every: Interval  # In the true game.
    cut: Interval | None = None  # In the cases that were cut off.
    fields: tuple["Reach", ...] = ()  # Of a record, where they are known.


class Dice(NamedTuple):
    """A pool: how many dice it has, and what each may show."""

    size: Reach
    face: Reach


Names: TypeAlias = Mapping[str, Reach | Dice]


def reach_of(node: Node, evaluation: Evaluation) -> Reach:
    """A rule that calls itself is gone over again, until its bounds stop growing."""
    bounds = _Bounds(evaluation)
    while True:
        bounds.passes, bounds.grew, bounds.visited = bounds.passes + 1, False, set()
        reach = bounds.of(node, {})
        if not bounds.grew:
            return reach


def _lifted(function: Callable[..., Interval], *parts: Reach) -> Reach:
    """A case is cut off if any one of the parts is."""
    every = [part.every for part in parts]
    cuts = [function(*every[:i], part.cut, *every[i + 1 :]) for i, part in enumerate(parts) if part.cut]
    return Reach(function(*every), hull(*cuts) if cuts else None)


def _either(*parts: Reach) -> Reach:
    cuts = [part.cut for part in parts if part.cut]
    fields = tuple(_either(*each) for each in zip(*[part.fields for part in parts]))
    return Reach(hull(*[part.every for part in parts]), hull(*cuts) if cuts else None, fields)


def _anywhere(every: Interval, *parts: Reach) -> Reach:
    return Reach(every, every if any(part.cut for part in parts) else None)


def _record(fields: Sequence[Reach]) -> Reach:
    return _anywhere(EVERYTHING, *fields)._replace(fields=tuple(fields))


def _all_cut(reach: Reach) -> Reach:
    return Reach(reach.every, reach.every, tuple(map(_all_cut, reach.fields)))


def _operation(left: Reach, sign: str, right: Reach) -> Reach:
    if sign.startswith("record") and left.fields and right.fields:
        return _record([_operation(a, sign[-1], b) for a, b in zip(left.fields, right.fields)])
    return _lifted(partial(_operated, sign), left, right)


def _operated(sign: str, a: Interval, b: Interval) -> Interval:
    sign = {"is": "==", "is not": "!="}.get(sign, sign)
    if sign in COMPARISONS:
        gap = plus(a, negated(b))
        orders = [order for order, may in ((-1, gap.low < 0), (0, gap.overlaps(ZERO)), (1, gap.high > 0)) if may]
        results = [COMPARISONS[sign](order, 0) for order in orders]
        return Interval(min(results), max(results))
    if sign == "^" and a.low >= 0:
        return Interval(min(a.low, 1), inf)
    if sign in ("and", "or"):
        return (intervals.lowest if sign == "and" else intervals.highest)(truth(a), truth(b))
    if sign in ("+", "-"):
        return plus(a, b if sign == "+" else negated(b))
    return times(a, b) if sign == "*" else intervals.divided(a, b) if sign.endswith("/") else EVERYTHING


FUNCTIONS: dict[str, Callable[..., Interval]] = {
    "min": intervals.lowest,
    "max": intervals.highest,
    "negate": negated,
    "abs": lambda a: intervals.highest(a, negated(a), ZERO),
    "mod": lambda _, b: Interval(min(b.low + 1, 0), max(b.high - 1, 0)),
    "floor": hull,
    "ceil": hull,
    "best": hull,
    "worst": hull,
}


class _Bounds:
    def __init__(self, evaluation: Evaluation) -> None:
        self.depth, self.cut_rules, self.passes, self.grew = evaluation.depth, evaluation.cut_rules, 0, False
        self.calls: dict[object, Reach] = {}
        self.visited: set[object] = set()
        self.open: dict[tree.Rule, Sequence[Reach]] = {}  # The arguments of each rule's innermost call.
        self.name_ranks = evaluation.name_ranks

    def of(self, node: Node, names: Names) -> Reach:
        charge(40)
        match node:
            case int():
                return Reach(Interval(node, node))
            case tree.AnyOf():
                return Reach(hull(*[Interval(*each) for each in node.ranges]))
            case tree.Name() if isinstance(known := names[node.name], Reach):
                return known
            case tree.Term():
                return self._total(node, names)
            case tree.Chain():
                reach = self.of(node.first, names)
                for sign, operand in node.rest:
                    reach = _operation(reach, sign, self.of(operand, names))
                return reach
            case tree.Label():
                rank = self.name_ranks.setdefault(node.text, len(self.name_ranks))
                return Reach(Interval(rank, rank))
            case tree.Record():
                return _record([self.of(value, names) for _, value in node.fields])
            case tree.Field():
                record = self.of(node.record, names)
                return record.fields[node.place] if record.fields else _anywhere(EVERYTHING, record)
            case tree.Call("repeat_record", (count, roll, _)) if fields := self.of(roll, names).fields:
                number = self.of(count, names)
                return _record([_anywhere(times(number.every, field.every), number, field) for field in fields])
            case tree.Call() if node.function in FUNCTIONS:
                return _lifted(FUNCTIONS[node.function], *[self.of(each, names) for each in node.arguments])
            case tree.Let():
                return self.of(node.body, {**names, node.name: self.of(node.value, names)})
            case tree.LetPool():
                return self.of(node.body, {**names, node.name: self._pool(node.pool, names)})
            case tree.If():
                return self._conditional([*node.rows, (1, node.otherwise)], names)
            case tree.Given():
                return self._conditional([(node.test, node.value)], names)
            case tree.Query():
                return self._query(node, names)
            case tree.Invoke():
                return self._invoke(node.rule, [self.of(each, names) for each in node.arguments])
            case tree.Name():
                return _anywhere(EVERYTHING, *self._pool((node,), names))
        inner = {**names, **dict.fromkeys(names_bound(node), Reach(EVERYTHING))}
        parts = children(node)
        return _anywhere(EVERYTHING, *[self.of(each, names) for each in parts[:-1]], self.of(parts[-1], inner))

    def _conditional(self, rows: Sequence[tuple[Node, Node]], names: Names) -> Reach:
        results, after_a_cut = [], False
        for test, then in rows:
            holds = _lifted(truth, self.of(test, names))
            if holds.every.high:
                result = self.of(then, names)
                is_cut = after_a_cut or (holds.cut and holds.cut.high)
                results.append(_all_cut(result) if is_cut else result)
            if holds.every.low:
                break
            after_a_cut |= bool(holds.cut and not holds.cut.low)
        return _either(*results) if results else Reach(ZERO)

    def _invoke(self, rule: tree.Rule, arguments: Sequence[Reach]) -> Reach:
        recursive, outer = calls_itself(rule), self.open
        if rule in outer:  # An argument that changes on the way round may come to anything.
            arguments = [new if new == old else _anywhere(EVERYTHING, new) for new, old in zip(arguments, outer[rule])]
        if (call := (rule, *arguments)) not in self.visited:
            self.visited.add(call)
            before = self.calls.setdefault(call, Reach(ZERO))
            self.open = {**outer, rule: arguments}
            after = self.of(rule.body, dict(zip(rule.parameters, arguments)))
            self.open = outer
            if (least := self.cut_rules.get(rule)) is not None:
                after = _either(after, Reach(after.every, Interval(least if after.every.low >= 0 else -inf, inf)))
            if recursive and (after := _either(before, after)) != before:
                self.grew = True
                if self.passes > PASSES_BEFORE_WIDENING:
                    after = Reach(_widened(before.every, after.every), after.cut and _widened(before.cut, after.cut))
            self.calls[call] = after
        return self.calls[call]

    def _query(self, node: tree.Query, names: Names) -> Reach:
        (size, face), *others = [self._pool(pool, names) for pool in node.pools]
        numbers = [self.of(number, names) for number in node.numbers]
        if node.function in ("sum", "highest", "lowest"):
            every = times(intervals.lowest(size.every, *[each.every for each in numbers]), face.every)
        elif node.function == "nth":
            every = hull(face.every, ZERO)
        else:
            least = min(size.every.low, 1) if node.function in ("largest_set", "straight") else 0
            every = Interval(least, inf if node.symbol else size.every.high)
        return _anywhere(every, size, face, *numbers, *[part for pool in others for part in pool])

    def _pool(self, pool: tree.Pool, names: Names) -> Dice:
        size, faces = Reach(ZERO), []
        for member in pool:
            part = self._member(member, names)
            size = _lifted(plus, size, part.size)
            faces.append(part.face)
        return Dice(size, _either(*faces))

    def _member(self, member: Node, names: Names) -> Dice:
        if isinstance(member, tree.Term):
            return self._dice(member, names)
        found = names[member.name] if isinstance(member, tree.Name) else self.of(member, names)
        return found if isinstance(found, Dice) else Dice(_anywhere(COUNT, found), _anywhere(EVERYTHING, found))

    def _dice(self, term: tree.Term, names: Names) -> Dice:
        size = self._kept(term, names)
        if isinstance(term.source, tree.Die) and term.source.adds_dice:
            face, total = self._face(term, names), self._die(term, names)
            return Dice(_anywhere(Interval(size.every.low, inf), size, total), _anywhere(face.every, total))
        return Dice(size, self._die(term, names))

    def _kept(self, term: tree.Term, names: Names) -> Reach:
        size = self.of(term.count, names)
        for keep in term.keeps:
            number = self.of(keep.number, names)
            size = _lifted(partial(_operated, "-"), size, number) if keep.drops else number
        return _anywhere(intervals.highest(size.every, ZERO), size, self.of(term.count, names))

    def _total(self, term: tree.Term, names: Names) -> Reach:
        size, die = self._kept(term, names), self._die(term, names)
        if term.successes:
            tests = [self.of(each.number, names) for each in term.successes if each]
            score = Interval(-1 if term.successes.failure else 0, 1)
            adds_dice = isinstance(term.source, tree.Die) and term.source.adds_dice
            return _anywhere(times(COUNT if adds_dice else size.every, score), size, die, *tests)
        every = times(size.every, die.every)
        if size.cut or not die.cut or not all(keep.highest != keep.drops for keep in term.keeps):
            return _anywhere(every, size, die)
        # The die that was cut off is kept, or else one that is higher still.
        others = times(intervals.highest(plus(size.every, negated(ONE)), ZERO), die.every)
        cut = plus(Interval(die.cut.low, die.every.high) if term.keeps else die.cut, others)
        return Reach(every, cut if size.every.low else hull(cut, ZERO))

    def _face(self, term: tree.Term, names: Names) -> Reach:
        """Whatever one roll of one of its dice may show."""
        source = term.source
        if not isinstance(source, tree.Die | tree.Deck):
            return _either(*[self.of(roll, names) for roll in inner_rolls(term)])
        ends = [end for entry in listed_faces(term) for end in (entry.first or 0, entry.last) if end is not None]
        if isinstance(source, tree.Die) and source.sides is not None:
            ends = [1, source.sides]
        modifiers = source.modifiers if isinstance(source, tree.Die) else ()
        ends += [each.bound for each in modifiers if isinstance(each, tree.Clamp)]
        every = hull(*[self.of(end, names).every for end in ends])
        if any(isinstance(each, tree.Explode) and each.style == "!p" for each in modifiers):
            every = Interval(every.low - 1, every.high)
        return _anywhere(every, *[self.of(number, names) for number in children(term)])

    def _die(self, term: tree.Term, names: Names) -> Reach:
        """The total of one of its dice."""
        face, die = self._face(term, names), term.source
        if not isinstance(die, tree.Die) or not die.explosion:
            return face
        if die.explosion.style == "xo":
            return _anywhere(times(Interval(1, 2), face.every), face)
        first, going, rolls = face.every, face.every, LEAST_DEPTH + 1
        numbers = {number: self.of(number, names).every for number in children(term)}
        if all(each.low == each.high for number, each in numbers.items() if number is not term.count):
            with suppress(NotationError):  # Such a die is one that was never rolled.
                value = partial(_only_value, numbers)
                explosion = RolledDie(die, value, term.span, self.depth).explosion()
                if not explosion.going:
                    return face
                first = _extent({**explosion.going, **explosion.stopping})
                going, rolls = _extent(explosion.added(explosion.going)), explosion.depth + 1
        more = times(COUNT, face.every)
        every = plus(first, more)
        total = Reach(every, every if face.cut else plus(times(Interval(rolls, rolls), going), more))
        for later in () if die.adds_dice else die.modifiers[die.modifiers.index(die.explosion) + 1 :]:
            if isinstance(later, tree.Clamp):
                total = _lifted(FUNCTIONS["max" if later.side == "min" else "min"], total, self.of(later.bound, names))
            else:
                total = _all_cut(total)
        return total


def _only_value(numbers: Mapping[Node, Interval], number: Node) -> int:
    return number if isinstance(number, int) else int(numbers[number].low)


def _extent(faces: Faces) -> Interval:
    return Interval(min(faces)[0], max(faces)[0])


def _widened(before: Interval | None, after: Interval) -> Interval:
    before = before or after
    return Interval(-inf if after.low < before.low else after.low, inf if after.high > before.high else after.high)
