"""Reads a term: dice, a group, a repeated roll or a draw of cards, with its list of faces."""

import re
from typing import TYPE_CHECKING

from oddsbook import limits
from oddsbook.errors import quoted
from oddsbook.language.syntax.modifiers import read_modifiers
from oddsbook.language.syntax.scanner import SIGNED, WORD
from oddsbook.language.syntax.tree import FATE_FACES, Deck, DeckOf, Die, Entry, Group, Name, Node, Repeat, Term
from oddsbook.language.syntax.walk import descendants, has_dice

if TYPE_CHECKING:
    from oddsbook.language.syntax.parser import Parser

DIE = re.compile(r" ?[dw](?: ?(?:([0-9]+)|(%)|(f)|(\{))|(\())")
TO = re.compile(r" ?(?:\.\.\.?|…)")


def dice_or(parser: "Parser", count: Node, start: int) -> Node:
    """The dice that `count` counts, or `count` itself if no die follows."""
    if not (found := parser.take(DIE)):
        return count
    if found[3] or found[4]:
        die = Die(None, FATE_FACES if found[3] else faces(parser), ())
    else:
        sides = _bracketed_sides(parser, start, found) if found[5] else parser.number(found[1] or "100")
        if isinstance(sides, int) and not 0 < sides <= limits.SIDES.most:
            limits.SIDES.check(sides, quoted(parser.text))
            raise parser.since(start).error("no_sides")
        die = Die(sides, (), ())
    return read_modifiers(parser, Term(count, die, (), None, parser.since(start)), found.start())


def after_brackets(parser: "Parser", inner: Node, start: int) -> Node:
    if (found := parser.peek(DIE)) and found[0].startswith(" ") and has_dice(inner):
        space = parser.span_of(found).between(parser.at, parser.at + 1)
        raise space.error("brackets_beside_dice", ("+", "to_add_them"), ("", "that_many_dice"))
    return dice_or(parser, inner, start)


def group(parser: "Parser", start: int) -> Term:
    members = parser.nested(lambda: parser.arguments("}"))
    term = read_modifiers(parser, Term(len(members), Group(members), (), None, parser.since(start)))
    if len(members) == 1 and (term.keeps or term.successes):
        raise term.span.error("group_of_one")
    return term


def repeat_or_draw(parser: "Parser", function: str, start: int) -> Term:
    """After the opening bracket."""
    count = parser.expression()
    parser.require(",")
    source: Deck | DeckOf | Repeat
    if function == "repeat":
        source = Repeat(parser.expression())
    else:
        source = Deck(faces(parser)) if parser.take_sign("{") else DeckOf(parser.expression())
    parser.close(")")
    return read_modifiers(parser, Term(count, source, (), None, parser.since(start)))


def _bracketed_sides(parser: "Parser", start: int, die: re.Match[str]) -> Node:
    sides = parser.bracketed()
    if has_dice(sides):
        count, inner = parser.text[start : die.start()].strip(), parser.text[die.end() : parser.at - 1].strip()
        used = {each.name for each in descendants(sides) if isinstance(each, Name)} | set(parser.names)
        name = "s" + "s" * max((len(each) for each in used if not each.strip("s")), default=0)
        after_sides = parser.at
        term = read_modifiers(parser, Term(1, Die(sides, (), ()), (), None, parser.since(start)))
        modifiers = parser.text[after_sides : parser.at]
        offers = [(f"(let {name} = {inner} in {count}d({name}){modifiers})", "to_roll_the_size")]
        if isinstance(term.source, Die) and not term.source.modifiers:
            offers.append((f"repeat({count or 1}, {inner}){modifiers}", "to_repeat_the_roll"))
        raise term.span.error("rolled_sides", *offers)
    return sides


def faces(parser: "Parser") -> tuple[Entry, ...]:
    """A list of faces, after its opening brace."""
    start, entries = parser.at - 1, [_entry(parser)]
    while parser.take_sign(","):
        entries.append(_entry(parser))
    parser.require("}")
    if all(isinstance(entry.first, int) and entry == Entry(entry.first) for entry in entries):
        return tuple(sorted(entries))
    return tuple(_with_names_as_numbers(parser, entries, start))


def _entry(parser: "Parser") -> Entry:
    start = parser.next_start()
    first = last = None
    symbols: list[str] = []
    while parser.at <= start or parser.take_sign("+"):
        word = parser.peek(WORD)
        if word and not TO.match(parser.lowered, word.end()):
            parser.take(WORD)
            symbols.append(word[1])
        elif first is not None:
            raise parser.since(start).error("two_numbers_on_a_face")
        else:
            first = _face_number(parser)
            last = _face_number(parser) if parser.take(TO) else None
    if isinstance(first, int) and isinstance(last, int) and first > last:
        raise parser.since(start).error("backward_range", low=last, high=first)
    weight = parser.nested(parser.arithmetic) if parser.take_sign(":") else 1
    return Entry(first, last, tuple(sorted(symbols)), weight)


def _face_number(parser: "Parser") -> Node:
    if found := parser.take(SIGNED):
        return parser.number(found[1])
    if parser.take_sign("("):
        return parser.bracketed()
    if named := parser.named_value():
        return named
    raise parser.expected("want_face")


def _with_names_as_numbers(parser: "Parser", entries: list[Entry], start: int) -> list[Entry]:
    """A word that names a number is that number in d{x, 0}, but a symbol in {land: land, spell: 36}."""
    symbols = {symbol for entry in entries for symbol in entry.symbols}
    named = {symbol for symbol in symbols if parser.names.get(symbol, ()) is None}
    if not named or (named != symbols and all(entry.first is None for entry in entries)):
        return entries
    if named != symbols or any(len(entry.symbols) + (entry.first is not None) > 1 for entry in entries):
        raise parser.since(start).error("name_or_symbol", name=min(named))
    span = parser.since(start)
    return [Entry(Name(entry.symbols[0], span), weight=entry.weight) if entry.symbols else entry for entry in entries]
