"""Follows a rule forwards when each call only goes on to another, as the rounds of a battle do.

Worked backwards, every call has a table of outcomes over a total of its own, and bringing those over one total is
most of the work. Forwards, each call has one number, the ways to reach it, and all share one total.
"""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from math import lcm, prod
from typing import Any, TypeAlias

from flint import fmpz

from oddsbook import limits
from oddsbook.budget import charge, check_size, foresee, product_steps
from oddsbook.counting.combine import lowest_terms
from oddsbook.counting.distribution import Distribution, from_ways, table
from oddsbook.language.evaluate.circles import Pending, Row
from oddsbook.language.evaluate.code import LOOPS, Code, Evaluation, Scope
from oddsbook.language.evaluate.operands import Unrolled
from oddsbook.language.syntax.tree import If, Invoke, Let, Node, Rule
from oddsbook.language.syntax.walk import calls_itself, is_arithmetic, rules_reached

Cases: TypeAlias = Sequence[tuple[tuple[Any, ...], int]]  # The arguments of calls, with their ways.
Rows: TypeAlias = dict[Pending, Row]

FEWEST_WAYS_ON = 16  # With fewer, working backwards costs little, and its results serve other questions too.


def only_goes_on(rule: Rule) -> bool:
    """Whether it calls itself, and only ever as its whole result."""

    def is_clear(*nodes: Node) -> bool:
        return all(rule not in rules_reached(node) for node in nodes)

    def goes_on(node: Node) -> bool:
        match node:
            case If():
                return all(is_clear(test) and goes_on(then) for test, then in (*node.rows, (1, node.otherwise)))
            case Let():
                return is_clear(node.value) and goes_on(node.body)
            case Invoke() if node.rule is rule:
                return is_clear(*node.arguments)
        return is_clear(node)

    return calls_itself(rule) and not is_arithmetic(rule) and goes_on(rule.body)


class Walks:
    """Of one rule. `step` is its body, with each call of itself left pending as that call's arguments."""

    def __init__(self, rule: Rule, evaluation: Evaluation, step: Code) -> None:
        self.rule, self.evaluation, self.step = rule, evaluation, step
        self.known: dict[tuple[Any, ...], Distribution] = {}
        self.visited: set[Pending] = set()
        self.suits = True

    def result(self, cases: Cases) -> Distribution | None:
        """Nothing if working backwards suits it better: its calls are few, go round a circle, or are shared."""
        key = tuple(cases)
        if key not in self.known and self.suits:
            starts = {Pending(values): n for values, n in cases}
            found = self.evaluation.budget.once(self.evaluation.outer_loops, lambda: self._walked(starts))
            if found:
                self.known[key] = self.evaluation.remember(from_ways(found))
        return self.known.get(key)

    def _walked(self, starts: Row) -> Row | None:
        if not (rows := self._rows(starts)):
            self.suits = False
            return None
        looping = {call for call, row in rows.items() if call in row}
        rows = {call: {onward: n for onward, n in row.items() if onward != call} for call, row in rows.items()}
        try:
            last_first = list(TopologicalSorter({call: _calls_in(row) for call, row in rows.items()}).static_order())
        except CycleError:
            self.suits = False
            return None
        self.visited.update(rows)
        return _spread(starts, rows, last_first, looping)

    def _rows(self, starts: Row) -> Rows | None:
        rows: Rows = {}
        waiting, is_wide, budget = dict.fromkeys(starts), len(starts) >= FEWEST_WAYS_ON, self.evaluation.budget
        began = budget.spent
        while waiting:
            call, _ = waiting.popitem()
            if call in self.visited or Unrolled in map(type, call.call):
                return None
            limits.CALLS.check(len(rows) + len(waiting))
            limits.RECURSION.check(budget.spent - began)
            charge(self.step.steps)
            scope: Scope = dict(zip(self.rule.parameters, call.call))
            loops = dict.fromkeys(scope, len(budget.loops))
            row = rows[call] = lowest_terms(table(self.step.rolled({**scope, LOOPS: loops})))
            onward = _calls_in(row)
            is_wide = is_wide or len(onward) >= FEWEST_WAYS_ON
            if not is_wide or row.keys() <= {call}:
                return None
            charge(3 * len(row))
            waiting.update({each: None for each in onward if each not in rows})
        return rows


def _calls_in(row: Row) -> list[Pending]:
    return [outcome for outcome in row if type(outcome) is Pending]


def _spread(starts: Row, rows: Rows, last_first: Sequence[Pending], looping: set[Pending]) -> Row:
    """The total is a multiple of the totals along any path, so every division is exact."""
    totals = {call: sum(row.values()) for call, row in rows.items()}
    plain_steps: dict[Pending, int] = {}  # The most that can follow, of those calls that never repeat themselves.
    for call in last_first:
        plain_steps[call] = (call not in looping) + max(map(plain_steps.__getitem__, _calls_in(rows[call])), default=0)
    plain_total = lcm(*{total for call, total in totals.items() if call not in looping})
    longest = max(plain_steps.values())
    bits = plain_total.bit_length() * longest + sum(totals[call].bit_length() for call in looping)
    check_size(len(rows), bits)
    steps = sum(len(rows[call]) * product_steps(bits, total.bit_length()) for call, total in totals.items()) / 4
    foresee(steps)
    charge(steps)
    common = fmpz(plain_total) ** longest * prod(totals[call] for call in looping)
    reached: dict[Any, Any] = defaultdict(int, {call: common * n for call, n in starts.items()})
    for call in reversed(last_first):
        share = reached.pop(call) // totals[call]
        for outcome, n in rows[call].items():
            reached[outcome] += share * n
    return {outcome: int(n) for outcome, n in reached.items()}
