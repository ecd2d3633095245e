"""Compiles terms, and pools as values: joined, repeated, kept, filtered and parted."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from typing import TYPE_CHECKING, Any

from oddsbook import limits
from oddsbook.budget import charge
from oddsbook.counting import hands
from oddsbook.counting.combine import accumulated, mixed, relabelled
from oddsbook.counting.distribution import Distribution, from_ways, table
from oddsbook.counting.hands import Hand
from oddsbook.counting.parts import Rolled
from oddsbook.counting.pools import merged
from oddsbook.errors import quoted
from oddsbook.language.evaluate.arithmetic import within_digits
from oddsbook.language.evaluate.code import Code, Scope, cases_of, composed, together
from oddsbook.language.evaluate.operands import Case, Operands, Unrolled, hands_of, unrolled
from oddsbook.language.evaluate.terms import KnownTerm
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import Call, Keep, Kept, Pool, Term, Where
from oddsbook.language.syntax.walk import inner_rolls, kept_ranks, plain_value, rolls_dice, term_numbers
from oddsbook.language.wording import message
from oddsbook.limits import TooLarge

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Compiler


def term_code(compiler: "Compiler", term: Term) -> Code:
    operands = Operands(compiler, [term]) if term_numbers(term) or inner_rolls(term) else None

    def run(scope: Scope) -> Distribution:
        try:
            if not operands:
                return within_digits(KnownTerm(term, plain_value, tuple, compiler.evaluation).total())
            if operands.has_one_case:
                return within_digits(operands.cases(scope)[0][0].term(term).total())
            return within_digits(from_ways(operands.mixed(scope, lambda case: table(case.term(term).total()))))
        except TooLarge as error:
            error.fix = error.fix or message("smaller_term", term=quoted(term.span.typed, 40))
            raise

    return composed(run, operands.parts if operands else ())


def pool_code(compiler: "Compiler", pool: Pool) -> Code:
    """Gives a Hand if all its dice have been rolled, and otherwise an Unrolled."""
    if len(pool) == 1 and not isinstance(pool[0], Term):
        return compiler.code(pool[0])
    operands, is_rolled = Operands(compiler, pool), not any(map(rolls_dice, pool))
    known: dict[tuple[Any, ...], Hand | Unrolled] = {}

    def joined(values: tuple[Any, ...], scope: Scope) -> Hand | Unrolled:
        """Equal operands give the same object, so that a rule which is given it again knows it."""
        if operands.rolls or (found := known.get(values)) is None:
            charge(150)
            found = reduce(hands.joined, values) if is_rolled else Case(operands, values, scope, {}).pool(pool)
            known[values] = found
        return found

    if operands.has_one_case and not operands.rolls:
        values_in = together(operands.values)
        return composed(lambda scope: joined(values_in(scope), scope), operands.parts, True)

    def run(scope: Scope) -> Distribution:
        return from_ways(relabelled(dict(cases_of(operands.values, scope)), lambda values: joined(values, scope)))

    return composed(run, operands.parts)


def repeat_pool_code(compiler: "Compiler", node: Call) -> Code:
    count, pool = parts = compiler.parts(node.arguments)

    def copies(number: int, scope: Scope) -> Mapping[Any, int]:
        if number < 0:
            raise node.span.error("negative_count")
        limits.DICE.check(number)
        ways: Mapping[Any, int] = table(pool.rolled(scope)) if number else {Hand(): 1}
        if len(ways) == 1:
            placed = unrolled(next(iter(ways))).placed
            charge(20 * number * len(placed))
            return {Unrolled([*placed] * number or placed): 1}
        return accumulated([mixed((n, hands_of(each)) for each, n in ways.items())] * number, hands.joined, 10)

    return composed(
        lambda scope: from_ways(mixed((n, copies(k, scope)) for (k,), n in cases_of([count], scope))), parts
    )


def kept_code(compiler: "Compiler", node: Kept) -> Code:
    parts = compiler.evaluation.shared([pool_code(compiler, node.pool), compiler.code(node.keep.number)])

    def kept(pool: Hand | Unrolled, number: int) -> Mapping[Any, int]:
        if number < 0:
            raise node.span.error("negative_keep")
        if isinstance(pool, Unrolled):
            first, *others = merged(pool.parts(None))
            if isinstance(first, Rolled) and not others:
                ranks = _ranks(node.keep, number, first.size)
                return {Unrolled([(Rolled(first.kinds, first.kept[ranks.start : ranks.stop]), node.span)]): 1}
        return relabelled(hands_of(pool), lambda hand: _kept(hand, _ranks(node.keep, number, len(hand)), node.span))

    return _changing(node, parts, lambda _, values: kept(*values))


def _ranks(keep: Keep, number: int, size: int) -> range:
    """A pool's size may vary, so keeping more than it has keeps all."""
    return kept_ranks([keep._replace(number=min(number, size))], size) or range(0)


def _kept(hand: Hand, ranks: range, span: Span) -> Hand:
    for edge in (ranks.start, ranks.stop):
        is_a_tie = 0 < edge < len(hand) and hand[edge - 1][0] == hand[edge][0]
        if is_a_tie and len({die for die in hand if die[0] == hand[edge][0]}) > 1:
            raise span.error("tied_symbols")
    return Hand(hand[ranks.start : ranks.stop])


def where_code(compiler: "Compiler", node: Where) -> Code:
    pool, test = pool_code(compiler, node.pool), compiler.code(node.test)

    def passing(scope: Scope, values: tuple[Any, ...]) -> Mapping[Any, int]:
        passes = for_each_face(compiler, node.names, test, scope, node.span)

        def filtered(hand: Hand) -> Hand:
            charge(10 + 4 * len(hand))
            shown = hand.counting(())
            return Hand([die for die in hand if passes(die[0], shown[die[0]][0])])

        return relabelled(hands_of(values[0]), filtered)

    code = _changing(node, [pool], passing)
    return composed(code.run, [code, test], code.rolls_no_dice, node.names)


def _changing(node: Kept | Where, parts: Sequence[Code], change: Callable[[Scope, Any], Mapping[Any, int]]) -> Code:
    def run(scope: Scope) -> Distribution:
        return from_ways(mixed((n, change(scope, values)) for values, n in cases_of(parts, scope)))

    if rolls_dice(node) or not all(part.rolls_no_dice for part in parts):
        return composed(run, parts)
    return composed(lambda scope: next(iter(change(scope, [part.run(scope) for part in parts]))), parts, True)


def for_each_face(
    compiler: "Compiler", names: Sequence[str], code: Code, scope: Scope, span: Span
) -> Callable[..., Any]:
    """The code as a function of these names. It must not roll."""
    inner, run = compiler.evaluation.inner_scope(scope, names), compiler.evaluation.function(code, names)
    steps, rolls_no_dice = code.steps + 10, code.rolls_no_dice

    @cache
    def value(*shown: Any) -> Any:
        charge(steps)
        if rolls_no_dice:
            return run(inner, *shown)
        if len(ways := table(run(inner, *shown))) > 1:
            raise span.error("dice_over_faces")
        return next(iter(ways))

    return value
