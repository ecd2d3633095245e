"""Compiles `let p = pool(…)`. Its questions are asked face by face where they can be, and otherwise of each roll."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from oddsbook.counting import listing
from oddsbook.counting.distribution import Distribution
from oddsbook.counting.hands import Hand
from oddsbook.language.evaluate.code import Code, Scope, composed, lookup
from oddsbook.language.evaluate.late_questions import LateQuestions
from oddsbook.language.evaluate.operands import Operands, blaming_the_pool
from oddsbook.language.evaluate.planning import Placed, Plan, planned
from oddsbook.language.evaluate.questions import Asking, counted_symbols
from oddsbook.language.syntax.source import NotationError
from oddsbook.language.syntax.tree import Kept, Let, LetPool, PoolOf, Where
from oddsbook.language.syntax.walk import descendants, free_names
from oddsbook.language.wording import message

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Answering, Compiler

FEW_HANDS = 500  # Listing this many is quicker than asking late questions one by one.


def let_pool_code(compiler: "Compiler", node: LetPool, last: bool) -> Code:
    if not (plan := planned(node)):
        return _listing(compiler, node, last)
    if plan.late and isinstance(inner := node.body, Let) and node.name not in free_names(inner.value):
        # With that value known first, a question that waited for it can be asked in advance.
        return compiler.code(replace(inner, body=replace(node, body=inner.body)), last)
    listed = cache(lambda: _listing(compiler, node, last))
    if plan.late:
        slots, early = answer_slots(plan.early)
        late = LateQuestions(compiler.knowing(slots), plan._replace(early=early), last)

        def run_late(scope: Scope) -> Distribution:
            found = late.run(scope) if late.count_hands(scope) > FEW_HANDS else None
            return found or listed().rolled(scope)

        return late.code._replace(run=run_late)
    asking, names, knowing = in_advance(compiler, plan)
    _, body = compiler.evaluation.shared(
        [asking.code._replace(rolls_no_dice=True), knowing.code(plan.body, last)], names
    )

    def run(scope: Scope) -> Distribution:
        try:
            cases = sorted(asking.ways(scope).items())
        except NotationError:
            return listed().rolled(scope)  # The question at fault may be one that the body never comes to.
        return compiler.evaluation.over_cases(cases, names, body, scope, partial(message, "smaller_pool"))

    return composed(run, [asking.code, body], binds=names)


def answer_slots(placed: Sequence[Placed]) -> tuple[dict[int, "Answering"], list[Placed]]:
    """The code that fetches each question's answer from the scope, and the questions that differ."""
    first: dict[Placed, Placed] = {}
    slots: dict[int, Answering] = {
        id(each[0]): partial(_fetching, id(first.setdefault(each, each)[0])) for each in placed
    }
    return slots, list(first)


def _fetching(slot: int, _: "Compiler") -> Code:
    return lookup(slot)


def in_advance(compiler: "Compiler", plan: Plan) -> tuple[Asking, list[Hashable], "Compiler"]:
    """The plan's questions, the names of their answers in a scope, and a compiler that finds them there."""
    slots, early = answer_slots(plan.early)
    asking = Asking(compiler, plan.pools, early, counted_symbols([node for node, _ in early]))
    return asking, [id(node) for node, _ in early], compiler.knowing(slots)


def hands_code(compiler: "Compiler", node: LetPool) -> Code:
    """Its code gives the ways by each sorted roll. Symbols that the body cannot count are left off the dice."""
    operands, inside = Operands(compiler, node.pool), list(descendants(node.body))
    is_passed_on = any(isinstance(each, PoolOf | Kept | Where) for each in inside)
    symbols = None if is_passed_on else counted_symbols(inside)

    def run(scope: Scope) -> Mapping[Hand, int]:
        with blaming_the_pool():
            return operands.mixed(scope, lambda case: listing.hands(case.pool(node.pool).parts(symbols), symbols))

    return composed(run, operands.parts)


def _listing(compiler: "Compiler", node: LetPool, last: bool) -> Code:
    hands = hands_code(compiler, node)
    _, body = compiler.evaluation.shared(
        [hands._replace(rolls_no_dice=True), compiler.code(node.body, last)], [node.name]
    )

    def run(scope: Scope) -> Distribution:
        cases = [((hand,), n) for hand, n in sorted(hands.run(scope).items())]
        return compiler.evaluation.over_cases(cases, [node.name], body, scope, partial(message, "smaller_pool"))

    return composed(run, [hands, body], binds=[node.name])
