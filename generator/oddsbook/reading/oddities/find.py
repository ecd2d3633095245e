"""Finds notation that parses, but that is seldom meant as it reads, and spells out what it may mean."""

import re
from collections.abc import Callable, Iterator

from oddsbook.language.syntax.scanner import lowered
from oddsbook.language.syntax.source import Source
from oddsbook.language.syntax.tree import Call, Chain, Define, Given, Name, Node, Query, Repeat, Term
from oddsbook.language.syntax.walk import descendants, free_names, has_dice, may_roll
from oddsbook.reading.oddities import other_rollers
from oddsbook.reading.oddities.oddity import COMPARISONS, Oddity


def oddities(tree: Node, source: Source) -> list[Oddity]:
    """In the order of the text."""
    found: list[Oddity | None] = list(other_rollers.dice_in_labels(source))
    for node in _nodes(tree):
        checks: tuple[Callable[..., Oddity | None], ...] = ()
        if isinstance(node, Term):
            checks = (*other_rollers.OF_TERMS, _repeated_number)
        elif isinstance(node, Chain):
            checks = (*other_rollers.OF_CHAINS, _joined_rolls, _constant_as_test, _unsigned_dice)
        elif isinstance(node, Query):
            checks = (_rolled_rank,)
        elif isinstance(node, Call):
            checks = (_choice_of_the_same,)
        elif isinstance(node, Given):
            checks = (_condition_apart,)
        found += (check(node) for check in checks)
    return sorted(filter(None, found), key=lambda each: (each.span.start, each.span.end))


def _nodes(tree: Node) -> Iterator[Node]:
    for node in descendants(tree):
        yield node
        for rule in node.rules if isinstance(node, Define) else ():
            yield from _nodes(rule.body)


def _operands(chain: Chain) -> list[Node]:
    return [chain.first, *(operand for _, operand in chain.rest)]


def _is_sum_of_dice(node: Node) -> bool:
    if isinstance(node, Chain):
        return all(sign in "+-" for sign, _ in node.rest) and _is_sum_of_dice(node.first)
    return (
        isinstance(node, Term) and not node.successes and bool(re.match(r"[0-9 ]*[dw][0-9%]", lowered(node.span.typed)))
    )


def _joined_rolls(chain: Chain) -> Oddity | None:
    """1d8 or 1d10, and 2d6 and 1d4."""
    word = chain.rest[0][0]
    if word not in ("and", "or") or not all(map(_is_sum_of_dice, _operands(chain))):
        return None
    rolls = [roll.strip() for roll in re.split(rf"\b{word}\b", chain.span.typed, flags=re.IGNORECASE)]
    joined = (" + ".join(rolls), "to_add") if word == "and" else (f"max({', '.join(rolls)})", "the_higher")
    apart = [(", ".join(rolls), "side_by_side")] if chain.span.typed == chain.span.source.text else []
    return Oddity(f"odd_{word}", chain.span, [joined, *apart] if word == "and" else [*apart, joined])


def _constant_as_test(chain: Chain) -> Oddity | None:
    """2d6 <= 3 or 12."""
    (word, last), first = chain.rest[-1], chain.first
    is_test = isinstance(first, Chain) and first.rest[0][0] in COMPARISONS
    if word not in ("and", "or") or not isinstance(last, int) or last in (0, 1) or not is_test:
        return None
    found = re.fullmatch(r"(.+?) ?([<>=!]=?.*) (?:and|or) (-?[0-9]+)", chain.span.typed, re.IGNORECASE)
    spellings = [(f"let r = {found[1]} in r {found[2]} or r == {found[3]}", "one_roll_for_both")] if found else []
    return Oddity("odd_constant", chain.span, spellings)


def _unsigned_dice(chain: Chain) -> Oddity | None:
    """Dice side by side are added, but not so plainly after a name or a bonus: n d8, and d20+5 1d8."""
    text = chain.span.source.text
    for before, (sign, term) in zip(_operands(chain), chain.rest):
        if sign != "+" or not isinstance(term, Term) or not re.search(r"\w $", text[: term.span.start]):
            continue
        space = term.span.between(term.span.start - 1, term.span.start)
        if isinstance(before, Name):
            span = space.between(space.start - len(before.name), space.end)
            return Oddity("odd_name", span, [(f"({before.name})", "that_many_dice"), (f"{before.name} + ", "to_add")])
        if isinstance(before, int):
            return Oddity("odd_beside", space, [(", ", "side_by_side"), (" + ", "to_add")])
    return None


def _rolled_rank(query: Query) -> Oddity | None:
    """highest(d20, d20)."""
    if query.function not in ("highest", "lowest") or not query.numbers or not _is_sum_of_dice(query.numbers[0]):
        return None
    pool, _, number = query.span.typed.partition("(")[2][:-1].rpartition(",")
    function, meaning = ("max", "the_higher") if query.function == "highest" else ("min", "the_lower")
    as_written = f"(let rank = {number.strip()} in {query.function}({pool}, rank))"
    return Oddity("odd_rank", query.span, [(f"{function}({pool},{number})", meaning), (as_written, "as_written")])


def _choice_of_the_same(call: Call) -> Oddity | None:
    """best(d20, d20)."""
    first, *others = call.arguments
    if call.function not in ("best", "worst") or not has_dice(first) or any(other != first for other in others):
        return None
    function, meaning = ("max", "the_higher") if call.function == "best" else ("min", "the_lower")
    return Oddity("odd_choice", call.span, [(function + call.span.typed[len(call.function) :], meaning)])


def _condition_apart(given: Given) -> Oddity | None:
    """2d6 given 2d6 >= 7."""
    value, test = given.value, given.test
    if not isinstance(value, Term | Chain) or not has_dice(value) or not has_dice(test) or free_names(test):
        return None
    span, roll = given.span.between(value.span.start, given.span.end), value.span.typed
    condition = given.span.typed[len("given") :].strip()
    shared = [(f"let r = {roll} in r given {condition.replace(roll, 'r')}", "one_roll_for_both")] * (roll in condition)
    return Oddity("odd_condition", span, [*shared, (roll, "this_roll")])


def _repeated_number(term: Term) -> Oddity | None:
    """repeat(2, x)kh1, where x was rolled once."""
    if not isinstance(term.source, Repeat) or not term.keeps or may_roll(term.source.roll):
        return None
    if not isinstance(name := term.source.roll, Name):
        return None
    text = term.span.source.text
    bound = list(
        re.finditer(rf"[(,] ?({name.name}) ?[,)][^=]*=|let {name.name} ?= ?(.+?) in ", lowered(text[: term.span.start]))
    )
    if not bound:
        return None
    if bound[-1][1]:
        span = term.span.between(bound[-1].start(1), term.span.end)
        return Oddity("odd_same", span, [(f"roll {span.typed}", "rolled_afresh")])
    afresh = re.sub(rf", ?{name.name} ?\)", f", {bound[-1][2]})", lowered(term.span.typed))
    return Oddity("odd_same", term.span, [(afresh, "rolled_afresh"), (name.name, "this_roll")])
