"""`/` rounds down at once, so floor and ceil reach into their argument and put its divisions off."""

from dataclasses import replace

from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Call, Chain, If, Let, LetPool, Node
from oddsbook.language.syntax.walk import children

ARITHMETIC = ("+", "-", "*", "/")
KEEP_FRACTIONS = ("negate", "abs", "min", "max")


def rounded(node: Node, function: str, span: Span) -> Node:
    """The node's exact value, rounded once by floor or ceil."""
    if isinstance(node, Let | LetPool):
        return replace(node, body=rounded(node.body, function, span))
    if isinstance(node, If):
        rows = tuple((test, rounded(result, function, span)) for test, result in node.rows)
        return If(rows, rounded(node.otherwise, function, span))
    divisions = _divisions(node)
    if divisions == 1 and isinstance(node, Chain) and node.rest[-1][0] == "/":
        last = (f"{function}/", node.rest[-1][1])
        return replace(node, rest=(*node.rest[:-1], last))
    return Call(function, (_exact(node),), span) if divisions else node


def _passes_fractions(node: Node) -> bool:
    if isinstance(node, Chain):
        return all(sign in ARITHMETIC for sign, _ in node.rest)
    return isinstance(node, Call) and node.function in KEEP_FRACTIONS


def _divisions(node: Node) -> int:
    if not _passes_fractions(node):
        return 0
    own = sum(sign == "/" for sign, _ in node.rest) if isinstance(node, Chain) else 0
    return own + sum(map(_divisions, children(node)))


def _exact(node: Node) -> Node:
    if isinstance(node, Chain) and _passes_fractions(node):
        rest = tuple(("exact/" if sign == "/" else sign, _exact(operand)) for sign, operand in node.rest)
        return Chain(_exact(node.first), rest, node.span)
    if isinstance(node, Call) and _passes_fractions(node):
        return replace(node, arguments=tuple(map(_exact, node.arguments)))
    return node
