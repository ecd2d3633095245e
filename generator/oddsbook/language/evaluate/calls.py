"""Works out each call of a named rule once, without a stack that grows with the chain of calls."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from oddsbook import limits
from oddsbook.counting.distribution import Distribution, from_ways, in_lowest_terms, is_polynomial, table
from oddsbook.errors import OddsbookError
from oddsbook.language.evaluate.code import LOOPS, Code, Evaluation, Scope, charged
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Given, Rule
from oddsbook.language.syntax.walk import calls_itself, descendants

RuleCall: TypeAlias = tuple[Rule, tuple[int, ...]]

ARGUMENTS = ("arguments",)  # In a rule's scope: all of its arguments together.
LEFT_OUT = Distribution({}, 1)  # A case that rolls again, or in which a condition fails.
MAX_STACK_HEIGHT = 120  # The height of the code that may be running at once.
STEPS_PER_CALL = 120


class _Postponed(Exception):
    """The stack is tall enough. The open calls start again from the innermost, which is then the only one running."""


class Calls:
    def __init__(self, evaluation: Evaluation, compile_body: Callable[[Rule], Code]) -> None:
        self.evaluation, self.compile_body = evaluation, compile_body
        self.bodies: dict[Rule, Code] = {}
        self.known: dict[RuleCall, Distribution] = {}
        self.wanted: set[RuleCall] = set()
        self.open: dict[RuleCall, Span] = {}  # Outermost first, each with the place that made it.
        self.height = 0
        self.began = 0.0

    def expect(self, calls: Sequence[RuleCall]) -> None:
        """Counting calls as soon as they are known to be needed stops a runaway rule early."""
        self.wanted.update(calls)
        limits.CALLS.check(len(self.wanted))

    def result(self, call: RuleCall, span: Span) -> Distribution:
        if (known := self.known.get(call)) is not None:
            return known
        if call in self.open:
            raise span.error("circle", call=_written(call))
        evaluation, outermost = self.evaluation, not self.open
        if outermost:
            self.began = evaluation.budget.spent
        self.open[call] = span
        work = self._work_out_all if outermost else self._work_out_innermost
        if calls_itself(call[0]):
            limits.RECURSION.check(evaluation.budget.spent - self.began)
            evaluation.budget.once(evaluation.outer_loops, work)
        else:
            work()
        return self.known[call]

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

    def _work_out_innermost(self) -> None:
        rule, arguments = call = next(reversed(self.open))
        if rule not in self.bodies:
            self.bodies[rule] = self.compile_body(rule)
        body, outer_height = self.bodies[rule], self.height
        self.height += body.height + 3
        if outer_height and self.height > MAX_STACK_HEIGHT:
            raise _Postponed
        scope: Scope = {**dict(zip(rule.parameters, arguments)), ARGUMENTS: arguments}
        scope[LOOPS] = dict.fromkeys(scope, len(self.evaluation.budget.loops))
        try:
            roll = charged(body._replace(steps=body.steps + STEPS_PER_CALL), scope)
            self.known[call] = self.evaluation.remember(in_lowest_terms(self._of_cases_left(roll, call)))
        except OddsbookError:
            self.open.popitem()
            raise
        self.open.popitem()
        self.height = outer_height

    def _of_cases_left(self, roll: Distribution, call: RuleCall) -> Distribution:
        """Rolling again, like a condition, just leaves cases out."""
        rule = call[0]
        if is_polynomial(roll):  # Only a sum is held so, and a sum leaves nothing out.
            return roll
        if not (ways := table(roll)):
            conditional = any(isinstance(node, Given) for node in descendants(rule.body))
            raise self.open[call].error("never_holds_in" if conditional else "never_ends", call=_written(call))
        return from_ways(ways)


def _written(call: RuleCall) -> str:
    return f"{call[0].name}({', '.join(map(str, call[1]))})"
