"""Resolves a term: its numbers, and the die, deck, pool or record that it repeats."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from oddsbook.language.resolve.kinds import (
    NUMBER,
    UNKNOWN,
    Closure,
    Context,
    Kind,
    Resolved,
    check_addable,
    not_a_number,
    zero,
)
from oddsbook.language.syntax.tree import (
    Call,
    Clamp,
    Condition,
    Deck,
    DeckOf,
    Die,
    Entry,
    Given,
    Group,
    Invoke,
    Modifier,
    Name,
    Node,
    PoolOf,
    Repeat,
    Successes,
    Term,
)
from oddsbook.language.syntax.walk import calls_itself, final, listed_faces, rolls_dice, term_numbers

if TYPE_CHECKING:
    from oddsbook.language.resolve.resolver import Resolver


def spelled_out(resolver: "Resolver", node: Node, context: Context) -> tuple[Node, Context]:
    """What a roll by name stands for, so that its dice can be seen."""
    while True:
        if isinstance(node, Name) and isinstance(roll := context.names[node.name], Closure):
            resolver.expand(node.span)
            node, context = roll.node, context._replace(names=roll.names)
        elif isinstance(node, Invoke) and node.rule.heading.is_bare and _can_be_written_out(node):
            resolver.expand(node.span)
            context, node = context._replace(names={}, place=node.span), node.rule.body
        else:
            return node, context


def _can_be_written_out(call: Invoke) -> bool:
    return not calls_itself(call.rule) and not isinstance(final(call.rule.body), Given)


def as_value(resolver: "Resolver", term: Term, context: Context) -> Resolved:
    found = resolved(resolver, term, context)
    if (
        isinstance(found.node, Term)
        and (faces := listed_faces(found.node))
        and not kind_of_dice(found.node).is_numbered
    ):
        raise term.span.error("only_symbols", symbol=faces[-1].symbols[0])
    return found


def kind_of_dice(term: Term) -> Kind:
    faces = listed_faces(term)
    symbols = dict.fromkeys(symbol for entry in faces for symbol in entry.symbols)
    return Kind("pool", tuple(symbols), is_numbered=not faces or any(entry.first is not None for entry in faces))


def resolved(resolver: "Resolver", term: Term, context: Context) -> Resolved:
    """A term, unless it repeats a pool or a record."""
    if isinstance(term.source, Die | Deck) and not term_numbers(term):
        return Resolved(replace(term), NUMBER)  # A copy, since each mention of a named roll is a roll of its own.
    context = context._replace(place=term.span)
    term = _with_numbers(term, lambda number: resolver.number(number, context))
    source = term.source
    if isinstance(source, DeckOf):
        return Resolved(replace(term, source=_deck(resolver, source.roll, context)), NUMBER)
    if isinstance(source, Group):
        members = tuple([resolver.number(member, context) for member in source.members])
        return Resolved(replace(term, source=Group(members)), NUMBER)
    return _repeated(resolver, term, source.roll, context) if isinstance(source, Repeat) else Resolved(term, NUMBER)


def _deck(resolver: "Resolver", roll: Node, context: Context) -> Deck:
    written, inner = spelled_out(resolver, roll, context)
    if isinstance(written, Name) and inner.names[written.name][1] == UNKNOWN:
        return Deck((Entry(1),))  # A rule is being checked with no arguments.
    term = resolved(resolver, written, inner).node if isinstance(written, Term) else None
    if not isinstance(term, Term) or not _is_one_die(term) or not isinstance(die := term.source, Die) or die.modifiers:
        raise context.span_of(roll).error("not_a_deck")
    return Deck(die.faces or (Entry(1, die.sides),))


def _is_one_die(term: Term) -> bool:
    return term.count == 1 and isinstance(term.source, Die) and not term.keeps and not term.successes


def _repeated(resolver: "Resolver", term: Term, roll: Node, context: Context) -> Resolved:
    written, inner = spelled_out(resolver, roll, context)
    if isinstance(written, Term) and not written.successes:
        dice, kind = resolved(resolver, written, inner)
        if isinstance(dice, Term) and (symbols := kind_of_dice(dice)).names:
            is_plain = isinstance(dice.source, Die) and not dice.source.adds_dice
            if _is_one_die(dice) and is_plain and not any(map(rolls_dice, term_numbers(written))):
                return Resolved(replace(term, source=dice.source), NUMBER)
            if not symbols.is_numbered:
                dice, kind = PoolOf((dice,), dice.span), symbols
    else:
        dice, kind = resolver.value(roll, context)
    if kind.sort in ("number", "unknown"):
        return Resolved(replace(term, source=Repeat(dice)), NUMBER if term.keeps or term.successes else kind)
    if kind.sort == "name" or term.keeps or term.successes:
        raise not_a_number(kind, context.span_of(roll))
    if kind.sort == "pool":
        return Resolved(Call("repeat_pool", (term.count, dice), term.span), kind)
    check_addable(kind, term.span)
    return Resolved(Call("repeat_record", (term.count, dice, zero(kind, term.span)), term.span), kind)


def _with_numbers(term: Term, change: Callable[[Node], Node]) -> Term:
    def maybe(number: Node | None) -> Node | None:
        return None if number is None else change(number)

    def condition(old: Condition) -> Condition:
        return Condition(old.comparison, change(old.number))

    def modifier(old: Modifier) -> Modifier:
        if isinstance(old, Clamp):
            return Clamp(old.side, change(old.bound))
        return replace(old, condition=condition(old.condition)) if old.condition else old

    count, source, successes = change(term.count), term.source, term.successes
    faces = tuple([Entry(maybe(e.first), maybe(e.last), e.symbols, change(e.weight)) for e in listed_faces(term)])
    if isinstance(source, Die):
        source = Die(maybe(source.sides), faces, tuple(map(modifier, source.modifiers)))
    elif isinstance(source, Deck):
        source = Deck(faces)
    keeps = tuple([keep._replace(number=change(keep.number)) for keep in term.keeps])
    if successes:
        successes = Successes(condition(successes.success), successes.failure and condition(successes.failure))
    return Term(count, source, keeps, successes, term.span)
