"""Finds the spellings that another tool or a rulebook reads differently, and spells out that other meaning."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oddsbook.language.syntax.modifiers import counting
from oddsbook.language.syntax.scanner import Scanner, lowered
from oddsbook.language.syntax.source import Source, Span
from oddsbook.language.syntax.tree import Chain, Define, Die, Group, Node, Term
from oddsbook.language.syntax.walk import descendants, has_dice, number_kept

CRITICALS = r"(d20(?:k[hl]?1?)?)(?: ?c[sf](?:[<>]?=? ?[0-9]+)(?:f[<>]?=?[0-9]+)?)+"
DICE_IN_A_LABEL = r" ?\[ ?([-+]?) ?([0-9]*d[0-9]+(?: ?[-+] ?[0-9d]+)*)(?: [a-z ]*)?\]"
NAME_OR_BRACKET = r"([<>=]=?) ?(?:(\()|(?![dw][0-9%])([a-z_][a-z0-9_]*)(?![a-z0-9_(]))"
TENS_AND_UNITS: dict[Node | None, str] = {66: "10*d6+d6", 666: "100*d6+10*d6+d6"}
COMPARISONS = (">=", "<=", ">", "<", "==")


class Doubt(NamedTuple):
    key: str  # Of its message.
    typed: str  # The text that is read differently.
    notation: str  # The whole expression, with the other meaning.


class Respelling(NamedTuple):
    key: str
    span: Span
    spelling: str


def doubts(tree: Node, text: str) -> list[Doubt]:
    """In the order of the text."""
    found: list[Respelling | None] = []
    for node in _nodes(tree):
        if isinstance(node, Term):
            found += (_tens_and_units(node), _criticals(node), _explosion_or_total(node))
        elif isinstance(node, Chain):
            found += (_counted_in_roll20(node), _repeated(node), _added_by_and(node))
    found += _dice_in_labels(text) if "[" in text else ()
    return [
        Doubt(key, span.typed.strip(), text[: span.start] + spelling + text[span.end :])
        for key, span, spelling in sorted(filter(None, found), key=lambda each: (each.span.start, each.span.end))
    ]


def without_criticals(text: str) -> str:
    """In Roll20, cs and cf on a d20 only colour the result."""
    return re.sub(CRITICALS, r"\1", text, flags=re.ASCII | re.IGNORECASE)


def _nodes(tree: Node) -> Iterator[Node]:
    for node in descendants(tree):
        yield node
        for rule in node.rules if isinstance(node, Define) else ():
            yield from _nodes(rule.body)


def _after(span: Span) -> str:
    return lowered(span.source.text[span.end :])


def _dice_in_labels(text: str) -> Iterator[Respelling]:
    for found in re.finditer(DICE_IN_A_LABEL, lowered(text)):
        dice = f"({found[2]})" if found[1] == "-" and not found[2].isalnum() else found[2]
        yield Respelling("note_label", Span(Source(text), *found.span()), (found[1] or "+") + dice)


def _tens_and_units(term: Term) -> Respelling | None:
    die, span = term.source, term.span
    digits = isinstance(die, Die) and not die.modifiers and TENS_AND_UNITS.get(die.sides)
    if not digits or not (found := re.fullmatch(r"(.*?) ?[dw] ?666?(.*)", lowered(span.typed))):
        return None
    if term.count != 1 or found[2]:
        return Respelling("note_digits", span, f"repeat({found[1] or 1}, {digits}){found[2]}")
    return Respelling("note_digits", span, digits if span.typed == span.source.text else f"({digits})")


def _criticals(term: Term) -> Respelling | None:
    if not term.successes or not isinstance(term.source, Die) or term.source.sides != 20:
        return None
    span = term.span
    if number_kept(term) == 1 or re.match(r" ?[-+] ?[0-9]+(?![0-9]| ?[dw])", _after(span)):
        return Respelling("note_criticals", span, span.typed[: lowered(span.typed).rindex("cs")].strip())
    return None


def _explosion_or_total(term: Term) -> Respelling | None:
    explosion = term.source.explosion if isinstance(term.source, Die) else None
    if not explosion or explosion.condition or not (found := re.match(NAME_OR_BRACKET, _after(explosion.span))):
        return None
    source, start, _ = term.span
    opened = explosion.span.end + found.end()
    end = Scanner(source).after_brackets(opened - 1) if found[2] else opened
    number = found[3] or source.text[opened : end - 1]
    condition = {">": f">={number}+1", "<": f"<={number}-1"}.get(found[1], found[1] + number)
    spelling = f"{source.text[start : explosion.span.end]}({condition})"
    return Respelling("note_explosion", Span(source, start, end), spelling)


def _counted_in_roll20(chain: Chain) -> Respelling | None:
    term, (sign, number) = chain.first, chain.rest[0]
    if not isinstance(term, Term) or term.successes or term.span.start != chain.span.start:
        return None
    if sign not in COMPARISONS or not isinstance(number, int) or not (counted := _counted_dice(term)):
        return None
    included = counting(sign if sign.endswith("=") else f"{sign}=", number)  # Roll20's > and < include the number.
    return Respelling("note_counted", chain.span, f"{counted}cs{included}")


def _counted_dice(term: Term) -> str:
    """What Roll20 would test one by one, if anything."""
    source = term.source
    if isinstance(source, Group) and len(source.members) == 1:
        return _each_die(source.members[0])
    touches_an_explosion = isinstance(source, Die) and source.explosion and not _after(term.span).startswith(" ")
    return term.span.typed if _keeps_several(term) and (isinstance(source, Group) or touches_an_explosion) else ""


def _keeps_several(term: Term) -> bool:
    return number_kept(term) not in (0, 1)


def _each_die(member: Node) -> str:
    """In a group of one roll: {3d20+5} adds 5 to each die."""
    term = member.first if isinstance(member, Chain) else member
    if not isinstance(term, Term) or term.successes or not _keeps_several(term):
        return ""
    if not isinstance(member, Chain):
        return term.span.typed
    if term.keeps or not isinstance(term.count, int) or not all(isinstance(each, int) for _, each in member.rest):
        return ""
    return f"repeat({term.count}, {member.span.typed.lstrip('0123456789 ')})"


def _repeated(chain: Chain) -> Respelling | None:
    times, (sign, roll), span = chain.first, chain.rest[0], chain.span
    if not isinstance(times, int) or sign != "*" or not has_dice(roll):
        return None
    if not (found := re.match(r"[0-9]+ ?x ?", lowered(span.typed))):
        return None
    start, text = span.start + found.end(), span.source.text
    if isinstance(roll, Term) and roll.span.start == start:
        bonus = re.match(r"(?: ?[-+] ?[0-9]+(?![0-9]| ?[*/dwx]))+", _after(roll.span))
        end = roll.span.end + (bonus.end() if bonus else 0)
        return Respelling("note_repeat", span.between(span.start, end), f"repeat({times}, {text[start:end]})")
    if text[start] != "(":
        return None
    end = Scanner(span.source).after_brackets(start)
    return Respelling("note_repeat", span.between(span.start, end), f"repeat({times}, {text[start + 1 : end]}")


def _added_by_and(chain: Chain) -> Respelling | None:
    if chain.rest[0][0] != "and" or not all(map(_is_plain_sum, [chain.first, *(each for _, each in chain.rest)])):
        return None
    return Respelling("note_and", chain.span, re.sub(r"\band\b", "+", lowered(chain.span.typed), flags=re.ASCII))


def _is_plain_sum(node: Node) -> bool:
    if isinstance(node, Chain):
        return all(sign == "+" for sign, _ in node.rest) and _is_plain_sum(node.first)
    return isinstance(node, Term) and isinstance(node.source, Die) and not node.source.faces and not node.successes
