"""Reads names and records, and what may follow any value: a field, a keep, a `where` or a power."""

import re
from typing import TYPE_CHECKING

from oddsbook.language.syntax import modifiers, pools
from oddsbook.language.syntax.any_of import END
from oddsbook.language.syntax.tree import Chain, Field, Keep, Kept, Label, Let, Name, Node, Record, Term, Where

if TYPE_CHECKING:
    from oddsbook.language.syntax.parser import Parser

QUOTED = re.compile(r' ?["“„]([^"“”]*)["”“]')
FIELD_NAME = re.compile(r" ?([a-z_][a-z0-9_]*) ?:")
FIELD = re.compile(r"\.([a-z_][a-z0-9_]*)")
KEEP = re.compile(r" ?([kd])([hl])(?![a-z_])")
WHERE = re.compile(r" where(?![a-z0-9_])")
SUFFIX = re.compile(rf" ?\^|{FIELD.pattern}|{KEEP.pattern}|{WHERE.pattern}")
FACE_AND_COUNT = ("face", "n")
SEVERAL_NAMES = {
    sign: re.compile(rf"{QUOTED.pattern}(?: ?,{QUOTED.pattern})*(?:,? {word}{QUOTED.pattern})+{END}")
    for sign, word in (("==", "or"), ("!=", "(?:or|and)"))
}
BETWEEN_NAMES = re.compile(r" ?,? ?(?:or|and)?")


def label(parser: "Parser", found: re.Match[str], start: int) -> Label:
    if not (text := parser.text[found.start(1) : found.end(1)].strip()):
        raise parser.since(start).error("empty_name")
    return Label(text, parser.since(start))


def any_name(parser: "Parser", subject: Node, sign: str, start: int) -> Node | None:
    """`x == "hit" or "mixed"` rolls x once, and compares it with each."""
    if sign not in SEVERAL_NAMES or not (several := parser.peek(SEVERAL_NAMES[sign])):
        return None
    labels = []
    while parser.at < several.end():
        parser.take(BETWEEN_NAMES)
        begins, found = parser.next_start(), parser.take(QUOTED)
        assert found
        labels.append(label(parser, found, begins))
    span, joiner = parser.since(start), "or" if sign == "==" else "and"
    name = subject if isinstance(subject, Name) else Name("the result", span)
    first, *others = (Chain(name, ((sign, each),), span) for each in labels)
    test = Chain(first, tuple((joiner, each) for each in others), span)
    return test if name is subject else Let(name.name, subject, test)


def record(parser: "Parser", start: int) -> Record:
    """After the opening bracket."""
    fields: dict[str, Node] = {}
    while not fields or parser.take_sign(","):
        if not (found := parser.take(FIELD_NAME)):
            raise parser.expected("want_field")
        if found[1] in fields:
            raise parser.span_of(found).error("name_twice")
        fields[found[1]] = parser.expression()
    parser.close(")")
    return Record(tuple(fields.items()), parser.since(start))


def with_suffixes(parser: "Parser", node: Node, start: int) -> Node:
    if not parser.peek(SUFFIX):
        return node
    before = parser.since(start)
    if parser.take_sign("^"):
        return Chain(node, (("^", parser.nested(parser.operand)),), parser.since(start))
    if found := parser.take(FIELD):
        node = Field(node, found[1], parser.since(start))
    elif pools.may_be_a_pool(node) and not isinstance(node, Term) and (found := parser.take(KEEP)):
        number = modifiers.amount(parser)
        keep = Keep(found[1] == "d", found[2] == "h", 1 if number is None else number)
        node = Kept(pools.members(node, before), keep, parser.since(start))
    elif parser.take(WHERE):
        pool = pools.members(node, before)
        test = parser.nested(lambda: pools.for_each_face(parser, FACE_AND_COUNT))
        return Where(pool, test, FACE_AND_COUNT, parser.since(start))
    else:
        return node
    return parser.nested(lambda: with_suffixes(parser, node, start))
