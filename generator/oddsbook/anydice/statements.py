"""Turns each statement into a function."""

import re

from oddsbook import limits
from oddsbook.anydice import tree
from oddsbook.anydice.errors import message, placed, refusal
from oddsbook.anydice.expressions import compile_value
from oddsbook.anydice.machine import Code, Machine, Step
from oddsbook.anydice.operators import COMPARISONS
from oddsbook.anydice.outputs import Output
from oddsbook.anydice.scope import has_loop, nodes
from oddsbook.anydice.settings import changed
from oddsbook.anydice.values import EMPTY, SHORT, Numbers, Value, as_dice, die_of, in_a_name, kind_in_words
from oddsbook.budget import ForecastLoop, charge
from oddsbook.counting.distribution import megabytes, table
from oddsbook.errors import OddsbookError

VARIABLE_IN_NAME = re.compile(r"\[([A-Z_]+)\]")


def compile_block(block: tree.Block, machine: Machine) -> Step:
    steps = [_statement(statement, machine) for statement in block]

    def run() -> Value | None:
        for step in steps:
            if (result := step()) is not None:
                return result
        return None

    return steps[0] if len(steps) == 1 else run


def _statement(node: tree.Statement, machine: Machine) -> Step:
    match node:
        case tree.Result():
            return compile_value(node.value, machine)
        case tree.Assignment():
            return _assignment(node, machine)
        case tree.If():
            return _conditional(node, machine)
        case tree.Loop():
            return _loop(node, machine)
        case tree.Definition():
            definition, body = node, compile_block(node.body, machine)
            return lambda: machine.define(definition, body)
        case tree.Print():
            return _output(node, machine)
        case tree.Setting():
            return _setting(node, machine)


def _assignment(node: tree.Assignment, machine: Machine) -> Step:
    name, value, variables = node.name, compile_value(node.value, machine), machine.variables

    def assign() -> None:
        variables[name] = value()

    return assign


def _conditional(node: tree.If, machine: Machine) -> Step:
    branches = [(compile_value(test, machine), compile_block(block, machine), at) for test, block, at in node.branches]
    otherwise = compile_block(node.otherwise, machine) if node.otherwise else None

    def choose() -> Value | None:
        for test, block, at in branches:
            value = test()
            if type(value) is not int:
                raise refusal("test_not_number", at, kind=kind_in_words(value))
            if value:
                return block()
        return otherwise() if otherwise else None

    return choose


def _loop(node: tree.Loop, machine: Machine) -> Step:
    name, variables, budget = node.name, machine.variables, machine.budget
    values, body = compile_value(node.values, machine), compile_block(node.body, machine)
    steps = 2 + 2 * len(nodes(node.body))
    is_outer = has_loop(node.body)

    def loop() -> Value | None:
        numbers = values()
        if type(numbers) is not tuple:
            raise refusal("loop_not_sequence", node.at, kind=kind_in_words(numbers))
        if is_outer or len(numbers) > SHORT or budget.spent > budget.next_forecast:
            return paced_loop(numbers)
        budget.spent += steps * len(numbers)
        for variables[name] in numbers:
            if (result := body()) is not None:
                return result
        return None

    def paced_loop(numbers: Numbers) -> Value | None:
        try:
            with ForecastLoop(numbers, message("shorter_loop")) as each:
                for variables[name] in each:
                    charge(steps)
                    if (result := body()) is not None:
                        return result
        except OddsbookError as error:
            raise placed(error, node.at) from None
        return None

    return loop


def _output(node: tree.Print, machine: Machine) -> Step:
    value = compile_value(node.value, machine)
    asks = isinstance(node.value, tree.Binary | tree.Unary) and node.value.sign in (*COMPARISONS, "&", "|", "!")

    def shown(found: re.Match[str]) -> str:
        return in_a_name(compile_value(tree.Variable(found[1], node.at), machine)())

    def output() -> None:
        try:
            limits.OUTPUTS.check(len(machine.outputs) + 1, "the program")
            charge(10 * len(node.name or ""))
            result = value()
            dice = die_of(result) if isinstance(result, tuple) else as_dice(result)
            odds = None if dice is EMPTY else dice.summed
            machine.budget.keep(megabytes(odds) if odds else 0, lambda: None)
        except OddsbookError as error:
            raise placed(error, node.at) from None
        is_test = asks and odds is not None and table(odds).keys() <= {0, 1}
        machine.outputs.append(Output(VARIABLE_IN_NAME.sub(shown, node.name or ""), node.typed, is_test, odds))

    return output


def _setting(node: tree.Setting, machine: Machine) -> Step:
    value: Code | str = node.value if isinstance(node.value, str) else compile_value(node.value, machine)

    def change() -> None:
        try:
            machine.change(changed(machine.settings, node.name, value if isinstance(value, str) else value()))
        except OddsbookError as error:
            raise placed(error, node.at) from None

    return change
