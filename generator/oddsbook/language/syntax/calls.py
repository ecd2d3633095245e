"""Reads a call: of a named rule, of a built-in function, or over a range or a pool's faces."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from oddsbook.errors import nearest
from oddsbook.language.syntax import pools, terms
from oddsbook.language.syntax.rounding import rounded
from oddsbook.language.syntax.tree import (
    Call,
    Heading,
    Invoke,
    Node,
    OverFaces,
    OverRange,
    OverSplits,
    Pool,
    PoolOf,
    Rule,
)
from oddsbook.language.syntax.walk import has_dice
from oddsbook.language.wording import FUNCTIONS, message
from oddsbook.words import counted

if TYPE_CHECKING:
    from oddsbook.language.syntax.parser import Parser

BRACKET_OR_FOR = re.compile(
    r"[(){}]|[\"“„][^\"“”]*[\"”“]|\[[^\[\]]*\]|\bfor ([a-z_][a-z0-9_]*(?: ?, ?[a-z_][a-z0-9_]*)*) in\b"
)
SPLITS = re.compile(r" ?splits ?\(")


def call(parser: "Parser", name: str, start: int) -> Node:
    """After the opening bracket."""
    rule = None if name in FUNCTIONS and parser.named_roll(name) else parser.rule(name)
    if rule or name not in FUNCTIONS:
        arguments = () if parser.take_sign(")") else parser.arguments(")")
        invoke = Invoke(rule or forward_reference(parser.early_calls or (), name), arguments, parser.since(start))
        check_call(parser, invoke)
        return invoke
    function = FUNCTIONS[name]
    if name == "fold":
        return _fold(parser, start)
    if name == "splits":
        raise parser.since(start).error("splits_alone")
    if function.get("over") and (names := loop_names(parser)):
        return _over(parser, name, names, start)
    if name in ("repeat", "draw"):
        return terms.repeat_or_draw(parser, name, start)
    if "takes" in function:
        return pools.query(parser, name, start)
    if name == "pool":
        members = [member for pool in pools.several(parser) for member in pool]
        parser.require(")")
        return PoolOf(tuple(members), parser.since(start))
    arguments = parser.arguments(")")
    span = parser.since(start)
    if len(arguments) != function["values"] and not (function.get("over") and len(arguments) > 2):
        wanted = "two or more values" if function.get("over") else counted(function["values"], "value")
        raise span.error("wrong_arguments", name=name, wanted=wanted, example=function["example"], given=len(arguments))
    return rounded(arguments[0], name, span) if name in ("floor", "ceil") else Call(name, arguments, span)


def forward_reference(early_calls: Sequence[Invoke], name: str) -> Rule:
    """The rule of this name that has been called but not yet defined, or else a new one."""
    return next((each.rule for each in early_calls if each.rule.name == name), Rule(Heading(name)))


def check_call(parser: "Parser", invoke: Invoke) -> None:
    rule, span = invoke.rule, invoke.span
    if parser.rule(rule.name) is rule:
        if len(invoke.arguments) != len(rule.parameters):
            wanted, example = counted(len(rule.parameters), "value"), rule.heading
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


def loop_names(parser: "Parser") -> list[str]:
    """The names after the next `for` outside brackets, which its value uses before they are read."""
    depth = 0
    for found in BRACKET_OR_FOR.finditer(parser.lowered, parser.at):
        if found[1] and not depth:
            return found[1].replace(" ", "").split(",")
        depth += (found[0] in "({") - (found[0] in ")}")
        if depth < 0:
            break
    return []


def _over(parser: "Parser", function: str, ahead: Sequence[str], start: int) -> Node:
    value_start = parser.next_start()
    value = parser.within({**parser.names, **dict.fromkeys(ahead)}, parser.expression)
    value_span = parser.since(value_start)
    names = _after_for(parser)
    if not parser.rule("splits") and parser.take(SPLITS):
        pool = pools.pool(parser)
        parser.require(")")
        parser.close(")")
        if len(names) != 2:
            raise parser.since(start).error("names_for_splits")
        return OverSplits(function, value, names, pool, parser.since(start))
    if len(names) == 1:
        first = parser.expression()
        if not parser.take(terms.TO):
            raise parser.expected("want_range")
        last = parser.expression()
        parser.close(")")
        return OverRange(function, value, names[0], first, last, parser.since(start))
    over = _pools_for(parser, names, start)
    if function in ("best", "worst"):
        raise parser.since(start).error("choice_over_faces", name=function)
    if has_dice(value):
        raise value_span.error("dice_over_faces")
    return OverFaces(function, value, names, over, (), parser.since(start))


def _fold(parser: "Parser", start: int) -> OverFaces:
    carried = parser.new_name()
    parser.require("=")
    first = parser.expression()
    parser.require(",")
    value = pools.for_each_face(parser, [*loop_names(parser), carried])
    names = _after_for(parser)
    over = _pools_for(parser, names, start)
    if carried in names:
        raise parser.since(start).error("name_twice")
    return OverFaces("fold", value, (*names, carried), over, (first,), parser.since(start))


def _after_for(parser: "Parser") -> tuple[str, ...]:
    parser.close("for")
    names = parser.new_names()
    parser.require("in")
    return names


def _pools_for(parser: "Parser", names: Sequence[str], start: int) -> tuple[Pool, ...]:
    over = tuple(pools.several(parser))
    parser.close(")")
    if len(names) != len(over) + 1:
        raise parser.since(start).error("names_for_pools")
    return over
