"""A parsed program. `at` is where a node starts in the text, or where its sign stands."""

from typing import NamedTuple, TypeAlias


class Number(NamedTuple):
    value: int


class Variable(NamedTuple):
    name: str
    at: int


class Unary(NamedTuple):
    sign: str
    operand: "Expression"
    at: int


class Binary(NamedTuple):
    sign: str
    left: "Expression"
    right: "Expression"
    at: int


class Element(NamedTuple):
    """Part of a sequence: `first..last:copies`."""

    first: "Expression"
    last: "Expression | None"
    copies: "Expression | None"
    at: int


class Listing(NamedTuple):
    elements: tuple[Element, ...]


class Call(NamedTuple):
    name: str  # Its words, with "?" for each argument: "highest ? of ?".
    arguments: tuple["Expression", ...]
    at: int


class Assignment(NamedTuple):
    name: str
    value: "Expression"


class If(NamedTuple):
    branches: tuple[tuple["Expression", "Block", int], ...]  # Each test, its block and its place.
    otherwise: "Block"


class Loop(NamedTuple):
    name: str
    values: "Expression"
    body: "Block"
    at: int


class Result(NamedTuple):
    value: "Expression"


class Definition(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    kinds: str  # A letter for each parameter: n, s, d, or ? for any.
    body: "Block"


class Print(NamedTuple):
    """An `output` statement."""

    value: "Expression"
    name: str | None
    typed: str  # Its expression, on one line.
    at: int


class Setting(NamedTuple):
    name: str
    value: "Expression | str"
    at: int


Expression: TypeAlias = Number | Variable | Unary | Binary | Listing | Call
Statement: TypeAlias = Assignment | If | Loop | Result | Definition | Print | Setting
Block: TypeAlias = tuple[Statement, ...]


def operands(node: Expression) -> tuple[Expression, ...]:
    match node:
        case Unary():
            return (node.operand,)
        case Binary():
            return node.left, node.right
        case Call():
            return node.arguments
        case Listing():
            return tuple(part for each in node.elements for part in (each.first, each.last, each.copies) if part)
    return ()


def walk(node: Expression) -> list[Expression]:
    """The expression and all its parts."""
    found = [node]
    for each in found:
        found += operands(each)
    return found
