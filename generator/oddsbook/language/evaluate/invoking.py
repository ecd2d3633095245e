"""Compiles a call of a rule, and a sum that may go round a loop."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from oddsbook import limits
from oddsbook.budget import ForecastLoop, charge, spread
from oddsbook.counting import combine
from oddsbook.counting.distribution import Distribution, from_ways, table
from oddsbook.language.evaluate.arithmetic import negated, operate, within_digits
from oddsbook.language.evaluate.circles import Pending, plus
from oddsbook.language.evaluate.code import Code, Scope, cases_of, composed, memoised, together
from oddsbook.language.evaluate.operands import Unrolled
from oddsbook.language.evaluate.walks import only_goes_on
from oddsbook.language.syntax.tree import Chain, Invoke, Node, Rule
from oddsbook.language.syntax.walk import is_arithmetic, rolls_dice, rules_reached
from oddsbook.language.wording import message

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Compiler

ADDING = ("+", "-", "record+", "record-")


def leads_back(node: Node, rule: Rule | None) -> bool:
    return rule in rules_reached(node)


def with_pools_rolled(values: Sequence[Any]) -> list[tuple[tuple[Any, ...], int]]:
    """Each way that some arguments can be once their pools have faces."""
    tables = [value.hands if isinstance(value, Unrolled) else {value: 1} for value in values]
    limits.OUTCOMES.check(count := prod(map(len, tables)))
    charge(count * (4 + 2 * len(values)))
    return list(zip(product(*tables), map(prod, product(*[each.values() for each in tables]))))


def invoke_code(compiler: "Compiler", node: Invoke, last: bool) -> Code:
    parts, calls, rule, span = compiler.parts(node.arguments), compiler.calls, node.rule, node.span
    may_be_pending, arguments = last and leads_back(node, compiler.rule), together(parts)
    fix = partial(message, "smaller_call", name=rule.name)
    with_pools: dict[tuple[Any, ...], Distribution] = {}

    def mixed(cases: Sequence[tuple[tuple[Any, ...], int]]) -> Distribution:
        if Unrolled in [type(value) for values, _ in cases for value in values]:
            with ForecastLoop(spread(cases), fix) as each:
                return compiler.mix([(n, called(values)) for values, n in each])
        wanted = [((rule, values), n) for values, n in cases]
        if all(call in calls.known for call, _ in wanted):
            return compiler.mix([(n, calls.known[call]) for call, n in wanted])
        calls.expect([call for call, _ in wanted])
        with ForecastLoop(spread(wanted), fix) as waiting:
            return compiler.mix([(n, calls.result(call, span, may_be_pending)) for call, n in waiting])

    def called(values: tuple[Any, ...]) -> Distribution:
        if (known := with_pools.get(values)) is not None:
            return known
        if Unrolled not in map(type, values):
            calls.expect([(rule, values)])
            return calls.result((rule, values), span, may_be_pending)
        evaluation = compiler.evaluation
        found = evaluation.budget.once(evaluation.outer_loops, lambda: mixed(with_pools_rolled(values)))
        with_pools[values] = evaluation.remember(found)
        return found

    def plain(values: tuple[Any, ...]) -> Any:
        call = (rule, values)
        if (known := calls.known.get(call)) is None:
            calls.expect([call])
            known = calls.result(call, span)
        (value,) = table(known)
        return value

    def walked(scope: Scope) -> Distribution:
        cases = cases_of(parts, scope)
        found = compiler.walks_of(rule).result(cases)
        return mixed(cases) if found is None else found

    if compiler.is_one_step and rule is compiler.rule:
        return composed(lambda scope: from_ways({Pending(values): n for values, n in cases_of(parts, scope)}), parts)
    if rule is not compiler.rule and only_goes_on(rule):
        return composed(walked, parts)
    if not all(part.rolls_no_dice for part in parts):
        return composed(lambda scope: mixed(cases_of(parts, scope)), parts)
    if is_arithmetic(rule) and not any(map(rolls_dice, node.arguments)):
        return memoised(plain, parts)
    return composed(lambda scope: called(arguments(scope)), parts)


def looping_sum_code(compiler: "Compiler", node: Chain) -> Code | None:
    """For a sum that is its rule's whole result, and adds a call that may lead back to that rule."""
    operands = [("+", node.first), *node.rest]
    loops = [sign.endswith("+") and leads_back(operand, compiler.rule) for sign, operand in operands]
    if node.rest[0][0] not in ADDING or not any(loops) or not compiler.rule or is_arithmetic(compiler.rule):
        return None
    parts = compiler.evaluation.shared([compiler.code(operand, last) for (_, operand), last in zip(operands, loops)])
    calls, (first, *others) = compiler.calls, [part.rolled for part in parts]

    def run(scope: Scope) -> Distribution:
        result = first(scope)
        for (sign, _), operand in zip(node.rest, others):
            other = operand(scope)
            if calls.is_pending(result) and calls.is_pending(other):
                result, other = calls.settled(result, node.span), calls.settled(other, node.span)
            if calls.is_pending(result) or calls.is_pending(other):
                result = combine.pairwise(result, combine.apply(other, negated) if sign.endswith("-") else other, plus)
            else:
                result = operate(result, sign, other, node.span)
                result = result if sign.startswith("record") else within_digits(result)
        return result

    return composed(run, parts)
