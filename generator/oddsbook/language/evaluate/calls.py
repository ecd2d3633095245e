"""Works out each call of a named rule once, without a stack that grows with the chain of calls.

A call that leads back to one still open stays unsolved until the first call of its circle is finished, as in
Tarjan's search for strongly connected components.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from oddsbook import limits
from oddsbook.budget import charge
from oddsbook.counting.distribution import Distribution, certain, from_ways, in_lowest_terms, is_polynomial, table
from oddsbook.counting.hands import Hand
from oddsbook.errors import OddsbookError
from oddsbook.language.evaluate.circles import Endless, Pending, Row, followed, has_pending, solve, substituted
from oddsbook.language.evaluate.code import LOOPS, Code, Evaluation, Memo, Scope
from oddsbook.language.evaluate.walks import Walks
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Rule
from oddsbook.language.syntax.walk import calls_itself, is_arithmetic

RuleCall: TypeAlias = tuple[Rule, tuple[Any, ...]]

LEFT_OUT = Distribution({}, 1)  # A case in which a condition fails.
MAX_STACK_HEIGHT = 120  # Of the code that may be running at once.
STEPS_PER_CALL = 120


class _Postponed(Exception):
    """The stack is tall enough. The open calls start again from the innermost, which is then the only one running."""


@dataclass(slots=True)
class _Opened:
    span: Span  # Of the place that made the call.
    order: int


class _Unsolved(NamedTuple):
    row: Row
    opened: _Opened
    earliest: int  # The order of the first open call that it leads back to.


class Calls:
    def __init__(self, evaluation: Evaluation, compile_body: Callable[[Rule], Code]) -> None:
        self.evaluation = evaluation
        self.bodies = Memo(compile_body)
        self.is_recursive = Memo(calls_itself)
        self.known: dict[RuleCall, Distribution] = {}
        self.wanted: set[RuleCall] = set()
        self.open: dict[RuleCall, _Opened] = {}  # Outermost first.
        self.unsolved: dict[RuleCall, _Unsolved] = {}  # In the order that they were finished.
        self.endless: dict[RuleCall, Endless] = {}
        self.followed: dict[RuleCall, Distribution] = {}
        self.walks: dict[Rule, Walks] = {}
        self.has_circles = False
        self.orders = count()
        self.height = 0
        self.began = 0.0

    def expect(self, calls: Sequence[RuleCall]) -> None:
        """Counting calls as soon as they are known to be needed stops a runaway rule early."""
        self.wanted.update(calls)
        limits.CALLS.check(len(self.wanted))

    def result(self, call: RuleCall, span: Span, may_be_pending: bool = False) -> Distribution:
        """It may be pending where it is its caller's whole result, or is only added to."""
        if (known := self.known.get(call)) is not None:
            return known
        is_in_a_circle = (self.unsolved and call in self.unsolved) or (self.endless and call in self.endless)
        if not is_in_a_circle and call not in self.open:
            self._work_out(call, span)
            if (known := self.known.get(call)) is not None:
                return known
        if may_be_pending:
            self.has_circles = True
            return Distribution({Pending(call): 1}, 1)
        if call not in self.endless:
            raise span.error("never_ends" if is_arithmetic(call[0]) else "circle", call=_written(call))
        if call not in self.followed:
            evaluation = self.evaluation
            ways, least = evaluation.budget.once(
                evaluation.outer_loops, lambda: followed(call, self.endless, evaluation.depth, span)
            )
            evaluation.has_cut |= evaluation.depth.given is None
            evaluation.cut_rules[call[0]] = min(least, evaluation.cut_rules.get(call[0], least))
            self.followed[call] = evaluation.remember(in_lowest_terms(from_ways(ways)))
        return self.followed[call]

    def is_pending(self, roll: Distribution) -> bool:
        return self.has_circles and not is_polynomial(roll) and has_pending(table(roll))

    def settled(self, roll: Distribution, span: Span) -> Distribution:
        """The roll with nothing pending, which is refused if it waits on a circle that is still open."""
        waiting = [outcome for outcome in table(roll) if type(outcome) is Pending]
        return from_ways(substituted(table(roll), {each: table(self.result(each.call, span)) for each in waiting}))

    def _work_out(self, call: RuleCall, span: Span) -> None:
        budget, outermost = self.evaluation.budget, not self.open
        self.open[call] = _Opened(span, next(self.orders))
        if outermost:
            self.began, work = budget.spent, self._work_out_all
        else:
            work = self._work_out_innermost
        if self.is_recursive[call[0]]:
            if not outermost:
                limits.RECURSION.check(budget.spent - self.began)
            budget.once(self.evaluation.outer_loops, work)
        else:
            work()

    def _work_out_all(self) -> None:
        try:
            while self.open:
                self.height = 0
                try:
                    self._work_out_innermost()
                except _Postponed:
                    continue
        finally:
            self.open.clear()
            self.unsolved.clear()

    def _work_out_innermost(self) -> None:
        rule, arguments = call = next(reversed(self.open))
        body, outer_height = self.bodies[rule], self.height
        self.height += body.height + 3
        if outer_height and self.height > MAX_STACK_HEIGHT:
            raise _Postponed
        scope: Scope = dict(zip(rule.heading.parameters, arguments))
        scope[LOOPS] = {} if body.rolls_no_dice else dict.fromkeys(scope, len(self.evaluation.budget.loops))
        try:
            charge(body.steps + STEPS_PER_CALL)
            if body.rolls_no_dice:
                self.known[call] = certain(body.run(scope))
            else:
                self._finish(call, body.run(scope))
        except OddsbookError:
            self._take_circle(self.open.popitem()[1].order)
            raise
        self.open.popitem()
        self.height = outer_height

    def _finish(self, call: RuleCall, roll: Distribution) -> None:
        """A condition just leaves cases out, so only the proportions of the ways matter."""
        opened = self.open[call]
        if not self.is_pending(roll):
            if not is_polynomial(roll) and not table(roll):
                raise opened.span.error("never_holds_in", call=_written(call))
            self._know(call, roll if is_polynomial(roll) else from_ways(table(roll)))
            return
        row = self._with_what_is_solved(table(roll))
        waits_on = [outcome.call for outcome in row if type(outcome) is Pending]
        orders = [self.open[each].order for each in (call, *waits_on) if each in self.open]
        earliest = min(orders + [self.unsolved[each].earliest for each in waits_on if each in self.unsolved])
        self.unsolved[call] = _Unsolved(row, opened, earliest)
        if earliest == opened.order:
            self._solve(self._take_circle(earliest), earliest)

    def _with_what_is_solved(self, row: Row) -> Row:
        """A part that was remembered may still name a call that has since been solved."""
        rows: dict[Pending, Row] = {}
        for outcome in row:
            if type(outcome) is Pending and outcome.call in self.known:
                rows[outcome] = table(self.known[outcome.call])
            elif type(outcome) is Pending and not outcome.added and outcome.call in self.endless:
                rows[outcome] = self.endless[outcome.call].row
        return substituted(row, rows) if rows else row

    def _take_circle(self, first: int) -> dict[RuleCall, _Unsolved]:
        circle = []
        while self.unsolved and self.unsolved[next(reversed(self.unsolved))].opened.order >= first:
            circle.append(self.unsolved.popitem())
        return dict(reversed(circle))

    def _solve(self, circle: dict[RuleCall, _Unsolved], number: int) -> None:
        rows = {call: each.row for call, each in circle.items()}
        solve(rows, lambda call: circle[call].opened.span.error("never_ends", call=_written(call)))
        is_endless = any(map(has_pending, rows.values()))
        for call, row in rows.items():
            if is_endless:
                self.endless[call] = Endless(row, number)
                self.evaluation.remember(from_ways(row))
            else:
                self._know(call, from_ways(row))

    def _know(self, call: RuleCall, roll: Distribution) -> None:
        self.known[call] = self.evaluation.remember(in_lowest_terms(roll))


def written(value: Any) -> str:
    """A value as a reader would write it. A pool is its faces, lowest first."""
    if isinstance(value, Hand):
        faces = ["+".join([*([str(number)] if number or not marks else []), *marks]) for number, marks in value]
        return " ".join(reversed(faces)) or "nothing"
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    return f'"{value}"' if isinstance(value, str) else str(value)


def _written(call: RuleCall) -> str:
    return f"{call[0].name}({', '.join(map(written, call[1]))})"
