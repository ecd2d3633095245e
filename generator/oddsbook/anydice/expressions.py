"""Turns each expression into a function. Plain numbers and sequences take a short way, since most work is theirs."""

from functools import partial
from itertools import repeat
from typing import Any

from oddsbook import limits
from oddsbook.anydice import tree
from oddsbook.anydice.calls import function_named
from oddsbook.anydice.errors import placed, refusal
from oddsbook.anydice.machine import Code, Machine
from oddsbook.anydice.operators import ARITHMETIC, COMPARISONS
from oddsbook.anydice.values import EMPTY, LARGEST, SHORT, Dice, Numbers, Value, kind_in_words, summed
from oddsbook.budget import charge
from oddsbook.counting.distribution import ordered
from oddsbook.errors import OddsbookError

SMALLEST = -LARGEST


def compile_value(node: tree.Expression, machine: Machine) -> Code:
    match node:
        case tree.Number(value):
            return lambda: value
        case tree.Variable():
            return _variable(node, machine)
        case tree.Unary("d", operand, at):
            return _binary(tree.Binary("d", tree.Number(1), operand, at), machine)
        case tree.Unary("-", tree.Number(value)):
            return lambda: -value
        case tree.Unary():
            return _unary(node, machine)
        case tree.Binary():
            return _binary(node, machine)
        case tree.Listing():
            return _listing(node, machine)
        case tree.Call():
            return _call(node, machine)


def _variable(node: tree.Variable, machine: Machine) -> Code:
    name, variables = node.name, machine.variables
    variables.setdefault(name, None)

    def read() -> Any:
        if (value := variables[name]) is None:
            raise refusal("no_variable", node.at, name=name)
        return value

    return read


def _unary(node: tree.Unary, machine: Machine) -> Code:
    sign, operand, at = node.sign, compile_value(node.operand, machine), node.at

    def length() -> Value:
        value = operand()
        return len(value) if type(value) is tuple else machine.operate(sign, None, value, at)

    return length if sign == "#" else lambda: machine.operate(sign, None, operand(), at)


def _key(node: tree.Expression, machine: Machine) -> str:
    """Where a variable or a number can be read among the variables, which is quicker than calling its function."""
    if isinstance(node, tree.Number):
        machine.variables[str(node.value)] = node.value
        return str(node.value)
    return node.name if isinstance(node, tree.Variable) else ""


def _binary(node: tree.Binary, machine: Machine) -> Code:
    sign, variables = node.sign, machine.variables
    left, right = compile_value(node.left, machine), compile_value(node.right, machine)
    left_key, right_key = _key(node.left, machine), _key(node.right, machine)
    calculate: Any = ARITHMETIC.get(sign)
    holds: Any = COMPARISONS.get(sign)

    def in_general(a: Value | None, b: Value | None) -> Value:
        """A variable with no value is read again, for its refusal."""
        return machine.operate(sign, left() if a is None else a, right() if b is None else b, node.at)

    def arithmetic() -> Any:
        a = variables[left_key] if left_key else left()
        b = variables[right_key] if right_key else right()
        if type(a) is tuple and len(a) <= SHORT:
            a = sum(a)
        if type(b) is tuple and len(b) <= SHORT:
            b = sum(b)
        if type(a) is int and type(b) is int and SMALLEST <= (value := calculate(a, b)) <= LARGEST:
            return value
        return in_general(a, b)

    def comparison() -> Any:
        a = variables[left_key] if left_key else left()
        b = variables[right_key] if right_key else right()
        if type(a) is int:
            if type(b) is int:
                return 1 if holds(a, b) else 0
            if type(b) is tuple and len(b) <= SHORT:
                return b.count(a) if sign == "=" else sum(map(holds, repeat(a), b))
        elif type(a) is tuple and type(b) is int and len(a) <= SHORT:
            return a.count(b) if sign == "=" else sum(map(holds, a, repeat(b)))
        return in_general(a, b)

    def position() -> Any:
        a = variables[left_key] if left_key else left()
        b = variables[right_key] if right_key else right()
        if type(b) is tuple:
            if type(a) is int:
                return b[a - 1] if 0 < a <= len(b) else 0
            if type(a) is tuple and len(a) <= SHORT:
                total = 0
                for place in a:
                    total += b[place - 1] if 0 < place <= len(b) else 0
                if SMALLEST <= total <= LARGEST:
                    return total
        return in_general(a, b)

    if sign in ("d", "^"):
        return lambda: in_general(left(), right())
    return position if sign == "@" else comparison if holds else arithmetic


def _listing(node: tree.Listing, machine: Machine) -> Code:
    elements = [_element(element, machine) for element in node.elements]
    if len(node.elements) == 1 and node.elements[0].last:
        joined = elements[0]
    else:
        joined = _joined(elements, node.elements[0].at if elements else 0)
    if any(isinstance(part, tree.Variable | tree.Call) for part in tree.walk(node)):
        return joined
    constant: Value | None = None

    def once() -> Value:
        nonlocal constant
        if constant is None:
            constant = joined()
        return constant

    # A position inside it would depend on the setting of the order.
    return joined if any(isinstance(part, tree.Binary) and part.sign == "@" for part in tree.walk(node)) else once


def _joined(elements: list[Code], at: int) -> Code:
    if len(elements) > SHORT:  # Each element copies those before it.
        half = len(elements) // 2
        elements = [_joined(elements[:half], at), _joined(elements[half:], at)]

    def joined() -> Numbers:
        numbers: Numbers = ()
        for element in elements:
            value = element()
            numbers += (value,) if type(value) is int else value if type(value) is tuple else _numbers_in(value)
            if len(numbers) > SHORT:
                _charge_for(len(numbers), at)
        return numbers

    return joined


def _charge_for(length: int, at: int) -> None:
    try:
        limits.SEQUENCE.check(length)
        charge(length / 16)
    except OddsbookError as error:
        raise placed(error, at) from None


def _numbers_in(value: Value) -> Numbers:
    """Dice give each of their totals once."""
    if isinstance(value, Dice):
        return () if value is EMPTY else tuple(ordered(value.summed))
    return value if isinstance(value, tuple) else (value,)


def _element(node: tree.Element, machine: Machine) -> Code:
    first = compile_value(node.first, machine)
    if node.last is None and node.copies is None:
        return first
    last, copies = (part and compile_value(part, machine) for part in (node.last, node.copies))

    def number(value: Value) -> int:
        if type(value) is int:
            return value
        if isinstance(total := summed(value), Dice):
            raise refusal("range_not_number", node.at, kind=kind_in_words(value))
        return total

    def spelt_out() -> Numbers:
        numbers = range(number(first()), number(last()) + 1) if last else _numbers_in(first())
        times = number(copies()) if copies else 1
        if (size := len(numbers) * times if times > 1 else len(numbers)) > SHORT:
            _charge_for(size, node.at)
        return tuple(numbers) * times if numbers else ()

    return spelt_out


def _call(node: tree.Call, machine: Machine) -> Code:
    name, functions = node.name, machine.functions
    arguments = [compile_value(argument, machine) for argument in node.arguments]

    def call() -> Value:
        values = []
        for argument in arguments:
            values.append(argument())
        try:
            if (function := functions.get(name)) is None:
                function = functions[name] = function_named(name, machine, partial(compile_value, machine=machine))
            return function(values)
        except OddsbookError as error:
            raise placed(error, node.at) from None

    return call
