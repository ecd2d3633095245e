"""Reads a call: of a named rule, of a built-in function, or over a range or a pool's faces."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from oddsbook.errors import nearest
from oddsbook.language.syntax import pools, terms
from oddsbook.language.syntax.rounding import rounded
from oddsbook.language.syntax.tree import Call, Invoke, Node, OverFaces, OverRange, Rule
from oddsbook.language.syntax.walk import has_dice
from oddsbook.language.wording import FUNCTIONS, message
from oddsbook.words import counted

if TYPE_CHECKING:
    from oddsbook.language.syntax.parser import Parser

BRACKET_OR_FOR = re.compile(r"[(){}]|\[[^\[\]]*\]|\bfor ([a-z_][a-z0-9_]*(?: ?, ?[a-z_][a-z0-9_]*)*) in\b")


def call(parser: "Parser", name: str, start: int) -> Node:
    """After the opening bracket."""
    if (rule := parser.rule(name)) or name not in FUNCTIONS:
        arguments = () if parser.take_sign(")") else parser.arguments(")")
        invoke = Invoke(rule or forward_reference(parser.early_calls or (), name), arguments, parser.since(start))
        check_call(parser, invoke)
        return invoke
    function = FUNCTIONS[name]
    if function.get("over") and (names := _loop_names(parser)):
        return _over(parser, name, names, start)
    if name in ("repeat", "draw"):
        return terms.repeat_or_draw(parser, name, start)
    if "takes" in function:
        return pools.query(parser, name, start)
    if name == "pool":
        pools.several(parser)
        parser.require(")")
        raise (span := parser.since(start)).error("pool_as_number", (f"sum({span.typed})", "its_total"))
    arguments = parser.arguments(")")
    span = parser.since(start)
    if len(arguments) != function["values"] and not (function.get("over") and len(arguments) > 2):
        wanted = "two or more values" if function.get("over") else counted(function["values"], "value")
        raise span.error("wrong_arguments", name=name, wanted=wanted, example=function["example"], given=len(arguments))
    return rounded(arguments[0], name, span) if name in ("floor", "ceil") else Call(name, arguments, span)


def forward_reference(early_calls: Sequence[Invoke], name: str) -> Rule:
    """The rule of this name that has been called but not yet defined, or else a new one."""
    return next((each.rule for each in early_calls if each.rule.name == name), Rule(name))


def check_call(parser: "Parser", invoke: Invoke) -> None:
    rule, span = invoke.rule, invoke.span
    if parser.rule(rule.name) is rule:
        if len(invoke.arguments) != len(rule.parameters):
            wanted, example = counted(len(rule.parameters), "value"), f"{rule.name}({', '.join(rule.parameters)})"
            raise span.error(
                "wrong_arguments", name=rule.name, wanted=wanted, example=example, given=len(invoke.arguments)
            )
    elif parser.early_calls is not None:
        parser.early_calls.append(invoke)
    else:
        close = nearest(rule.name, [*parser.rules, *parser.outer_rules, *FUNCTIONS])
        hint = message("did_you_mean", name=close) if close else message("rule_hint", name=rule.name)
        hint = message("times_hint", name=rule.name) if rule.name in parser.names else hint
        raise span.between(span.start, span.start + len(rule.name)).error("unknown_rule", hint=hint)


def _loop_names(parser: "Parser") -> list[str]:
    """The names after this call's own `for`, which its value uses before they are read."""
    depth = 0
    for found in BRACKET_OR_FOR.finditer(parser.lowered, parser.at):
        if found[1] and not depth:
            return found[1].replace(" ", "").split(",")
        depth += (found[0] in "({") - (found[0] in ")}")
        if depth < 0:
            break
    return []


def _over(parser: "Parser", function: str, ahead: Sequence[str], start: int) -> OverRange | OverFaces:
    value_start = parser.next_start()
    value = parser.within({**parser.names, **dict.fromkeys(ahead)}, parser.expression)
    value_span = parser.since(value_start)
    parser.close("for")
    names = parser.new_names()
    parser.require("in")
    if len(names) == 1:
        if pools.is_next(parser):
            raise parser.since(start).error("names_for_pools")
        first = parser.expression()
        if not parser.take(terms.TO):
            raise parser.expected("want_range")
        last = parser.expression()
        parser.close(")")
        return OverRange(function, value, names[0], first, last, parser.since(start))
    over = tuple(pools.several(parser))
    parser.close(")")
    span = parser.since(start)
    if len(names) != len(over) + 1:
        raise span.error("names_for_pools")
    if function in ("best", "worst"):
        raise span.error("choice_over_faces", name=function)
    if has_dice(value):
        raise value_span.error("dice_over_faces")
    pools.check_numbered(parser, over, span)
    return OverFaces(function, value, names, over, span)
