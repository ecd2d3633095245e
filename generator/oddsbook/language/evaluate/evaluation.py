"""Works out a resolved expression from start to finish."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddsbook.budget import Budget
from oddsbook.counting.distribution import Distribution, from_ways, in_lowest_terms, table, with_cut
from oddsbook.counting.intervals import Interval
from oddsbook.language.evaluate.calls import Calls
from oddsbook.language.evaluate.code import LOOPS, Evaluation, Scope
from oddsbook.language.evaluate.compiler import Compiler
from oddsbook.language.evaluate.die import NEGLIGIBLE, Depth, RolledDie
from oddsbook.language.evaluate.everyday import everyday_total
from oddsbook.language.evaluate.reach import reach_of
from oddsbook.language.syntax.tree import Given, Let, Node
from oddsbook.language.syntax.walk import final, is_everyday

RARE_CONDITION = 100  # One that holds less often than once in this many would magnify what is cut off.


class Evaluated(NamedTuple):
    odds: Distribution  # Its outcomes are of the expression's kind.
    given: Fraction | None  # The chance of the condition, if there is one.
    exploding: Sequence[RolledDie]
    field_cuts: Sequence[Interval | None]  # For a record, where each field's own is known.
    name_ranks: Mapping[str, int]
    calls: Calls | None


def evaluate(node: Node, depth: Depth, budget: Budget, calls: Calls | None = None) -> Evaluated:
    """Ways are out of the product of the dice's sides, or in lowest terms if the dice rolled can vary.

    Several expressions of one depth may share their `calls`, from `shared_calls`.
    """
    if not calls and is_everyday(node):
        return Evaluated(everyday_total(node), None, (), (), {}, None)
    calls = calls or shared_calls(depth, budget)
    evaluation = calls.evaluation
    calls.wanted.clear()
    evaluation.exploding.clear()
    scope: Scope = {LOOPS: {}}
    body = node
    while isinstance(body, Let) and isinstance(body.value, int):  # The rolls of a sweep differ only in these.
        scope[body.name], body = body.value, body.body
    if not evaluation.last_compiled or evaluation.last_compiled[0] is not body:
        evaluation.last_compiled = body, Compiler(evaluation, calls).code(body)
    roll, given = evaluation.last_compiled[1].rolled(scope), None
    if isinstance(last := final(node), Given):
        held = sum((ways := table(roll)).values())
        if evaluation.has_cut and depth.negligible == NEGLIGIBLE and held * RARE_CONDITION < roll.total:
            return evaluate(node, Depth(None, NEGLIGIBLE * (roll.total // held if held else NEGLIGIBLE**3)), budget)
        if not held:
            raise last.span.error("never_holds")
        given, roll = Fraction(held, roll.total), from_ways(ways)
    roll = in_lowest_terms(roll) if evaluation.varies else roll
    exploding = list(evaluation.exploding.values())
    if not evaluation.has_cut:
        return Evaluated(roll, given, exploding, (), {}, calls)
    reach = reach_of(node, evaluation)
    field_cuts = [field.cut for field in reach.fields]
    return Evaluated(with_cut(roll, reach.cut), given, exploding, field_cuts, evaluation.name_ranks, calls)


def shared_calls(depth: Depth, budget: Budget) -> Calls:
    return Compiler(Evaluation(depth, budget)).calls
