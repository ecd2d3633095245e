"""Compiles a `for` over a range or over the splits of a pool."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from oddsbook import limits
from oddsbook.budget import ForecastLoop, charge, spread
from oddsbook.counting import hands
from oddsbook.counting.distribution import Distribution, certain, megabytes
from oddsbook.language.evaluate import arithmetic
from oddsbook.language.evaluate.code import Code, Scope, cases_of, composed
from oddsbook.language.evaluate.inlining import inlined
from oddsbook.language.syntax.tree import OverRange, OverSplits
from oddsbook.language.wording import message

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Compiler

FEW_VALUES = 32  # Too few to fill the memory.
OF_NUMBERS: dict[str, Callable[[list[int]], int]] = {"sum": sum, "max": max, "best": max, "min": min, "worst": min}


def each_value(
    compiler: "Compiler", value: Code, names: Sequence[str], cases: Sequence[Sequence[Any]], scope: Scope
) -> list[Any]:
    """What the code gives with the names set to each case."""
    found: list[Any] = [None] * len(cases)
    run, steps, held = value.run, value.steps + 10, 0.0
    with ForecastLoop(
        spread(range(len(cases))), partial(message, "smaller_range", name=names[0].rstrip("'"))
    ) as places:
        inner = compiler.evaluation.inner_scope(scope, names)
        for place in places:
            charge(steps)
            inner.update(zip(names, cases[place]))
            found[place] = run(inner)
            if len(cases) > FEW_VALUES and not value.rolls_no_dice:
                limits.REMEMBERED.check(held := held + megabytes(found[place]))
    return found


def whole_numbers(first: int, last: int) -> list[tuple[int]]:
    limits.OUTCOMES.check(last - first + 1)
    charge(last - first if first < last else 0)
    return [(number,) for number in range(first, last + 1)]


def _combined(node: OverRange | OverSplits, value: Code, values: list[Any]) -> Any:
    if not value.rolls_no_dice:
        return arithmetic.function_of(node.function, values, node.span)
    if node.function == "record_sum":
        return reduce(arithmetic.VALUE_OPERATORS["record+"], values)
    result = OF_NUMBERS[node.function](values)
    if node.function == "sum":
        arithmetic.check_digits(result, result)
    return result


def for_code(compiler: "Compiler", node: OverRange | OverSplits) -> Code:
    return _over_range(compiler, node) if isinstance(node, OverRange) else _over_splits(compiler, node)


def _over_range(compiler: "Compiler", node: OverRange) -> Code:
    names, empty = [node.name], compiler.code(node.empty).run({})
    first, last, value = parts = compiler.parts([node.first, node.last, node.value], names)

    def between(low: int, high: int, scope: Scope) -> Any:
        if low > high:
            return empty if value.rolls_no_dice else certain(empty)
        return _combined(node, value, each_value(compiler, value, names, whole_numbers(low, high), scope))

    def run(scope: Scope) -> Distribution:
        with ForecastLoop(
            spread(cases_of([first, last], scope)), partial(message, "smaller_range", name=node.name)
        ) as each:
            found = [(n, between(low, high, scope)) for (low, high), n in each]
        return compiler.mix([(n, certain(result) if value.rolls_no_dice else result) for n, result in found])

    if first.rolls_no_dice and last.rolls_no_dice:
        return composed(
            lambda scope: between(first.run(scope), last.run(scope), scope), parts, value.rolls_no_dice, names
        )
    return composed(run, parts, binds=names)


def _over_splits(compiler: "Compiler", node: OverSplits) -> Code:
    # A value that uses both parts is never wanted twice, so it is not remembered.
    hand, value = parts = compiler.code(node.pool[0]), compiler.code(node.value)
    if not value.needs.issuperset(node.names):
        hand, value = compiler.evaluation.shared(parts, node.names)
    evaluation, splitter, run_hand, steps = compiler.evaluation, hands.Splitter(), hand.run, value.steps + 10
    (held, rest), run_value = node.names, value.run
    plain_loop = inlined(value, node.names, is_loop=True) if value.rolls_no_dice else None

    def run(scope: Scope) -> Any:
        parts = splitter[run_hand(scope)]
        if len(parts) > FEW_VALUES:
            cases = list(zip(parts, reversed(parts)))
            return _combined(node, value, each_value(compiler, value, node.names, cases, scope))
        charge(len(parts) * steps)
        if plain_loop:
            return _combined(node, value, plain_loop(scope, zip(parts, reversed(parts))))
        inner, found = evaluation.inner_scope(scope, node.names), []
        for inner[held], inner[rest] in zip(parts, reversed(parts)):
            found.append(run_value(inner))
        return _combined(node, value, found)

    return composed(run, [hand, value], value.rolls_no_dice, node.names)
