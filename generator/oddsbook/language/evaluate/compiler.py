"""Turns a tree into its exact distribution."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Any, NamedTuple

from oddsbook import limits
from oddsbook.budget import Budget, ForecastLoop, charge, spread
from oddsbook.counting import combine
from oddsbook.counting.distribution import Distribution, certain, from_ways, in_lowest_terms, megabytes, table, with_cut
from oddsbook.language.evaluate import arithmetic, pool_code
from oddsbook.language.evaluate.arithmetic import COMPARISONS, Fractions, face_test, operate, plain_chain, within_digits
from oddsbook.language.evaluate.calls import ARGUMENTS, LEFT_OUT, Calls
from oddsbook.language.evaluate.code import LOOPS, Code, Evaluation, Scope, cases_of, composed, constant
from oddsbook.language.evaluate.die import NEGLIGIBLE, Depth, RolledDie
from oddsbook.language.evaluate.reach import cut_outcomes
from oddsbook.language.syntax.tree import (
    AnyOf,
    Call,
    Chain,
    Condition,
    Define,
    Given,
    If,
    Invoke,
    Let,
    LetPool,
    Name,
    Node,
    OverFaces,
    OverRange,
    Query,
    Rule,
    Term,
)
from oddsbook.language.syntax.walk import descendants, is_arithmetic, plain_value
from oddsbook.language.wording import message

RARE_CONDITION = 100  # One that holds less often than once in this many would magnify what is cut off.


class Evaluated(NamedTuple):
    distribution: Distribution
    given: Fraction | None  # The chance of the condition, if there is one.
    exploding: Sequence[RolledDie]


def evaluate(node: Node, depth: Depth, budget: Budget, calls: Calls | None = None) -> Evaluated:
    """Ways are out of the product of the dice's sides, or in lowest terms if the dice rolled can vary.

    Several expressions of one depth may share their `calls`, from `shared_calls`.
    """
    evaluation = calls.evaluation if calls else Evaluation(depth, budget)
    if calls:
        calls.wanted.clear()
        evaluation.exploding.clear()
    roll, given = Compiler(evaluation, calls).code(node).rolled({LOOPS: {}}), None
    last = node
    while isinstance(last, Let | LetPool | Define):
        last = last.body
    if isinstance(last, Given):
        held = sum((ways := table(roll)).values())
        if evaluation.has_cut and depth.negligible == NEGLIGIBLE and held * RARE_CONDITION < roll.total:
            return evaluate(node, Depth(None, NEGLIGIBLE * (roll.total // held if held else NEGLIGIBLE**3)), budget)
        if not held:
            raise last.span.error("never_holds")
        given, roll = Fraction(held, roll.total), from_ways(ways)
    roll = in_lowest_terms(roll) if evaluation.varies else roll
    return Evaluated(
        with_cut(roll, cut_outcomes(node, depth) if evaluation.has_cut else None),
        given,
        list(evaluation.exploding.values()),
    )


def shared_calls(depth: Depth, budget: Budget) -> Calls:
    return Compiler(Evaluation(depth, budget)).calls


class Compiler:
    def __init__(
        self,
        evaluation: Evaluation,
        calls: Calls | None = None,
        rule: Rule | None = None,
        answered: Mapping[int, int] | None = None,
    ) -> None:
        """`rule` is the one whose body this is. `answered` gives the place in the scope of each answer."""
        self.evaluation, self.rule, self.answered = evaluation, rule, answered or {}
        self.calls = calls or Calls(evaluation, self._body)

    def knowing(self, answered: Mapping[int, int]) -> "Compiler":
        return Compiler(self.evaluation, self.calls, self.rule, {**self.answered, **answered})

    def _body(self, rule: Rule) -> Code:
        self.evaluation.varies = True
        return Compiler(self.evaluation, self.calls, rule).code(rule.body, last=True)

    def code(self, node: Node, last: bool = False) -> Code:
        """`last` is whether the node's result is the whole result of its rule."""
        match node:
            case int():
                return constant(node)
            case AnyOf():
                raise AssertionError("A list of numbers is compiled with its comparison.")
            case Term():
                return pool_code.term_code(self, node)
            case Chain():
                return self._chain(node)
            case Name():
                return Code(itemgetter(node.name), frozenset([node.name]), rolls_no_dice=True)
            case Query() | OverFaces():
                if slot := self.answered.get(id(node)):
                    return Code(itemgetter(slot), frozenset([slot]), rolls_no_dice=True)
                return pool_code.question_code(self, node)
            case Call():
                return self._call(node)
            case If():
                return self._conditional([*node.rows, (1, node.otherwise)], last)
            case Given():
                return self._conditional([(node.test, node.value)], last)
            case Let():
                return self._let(node, last)
            case LetPool():
                return pool_code.let_pool_code(self, node, last)
            case OverRange():
                return self._over_range(node)
            case Define():
                return self.code(node.body, last)
            case Invoke():
                return self._invoke(node, last and node.rule is self.rule)

    def _parts(self, nodes: Sequence[Node]) -> Sequence[Code]:
        return self.evaluation.shared([self.code(node) for node in nodes])

    def _any_of(self, value: Node, sign: str, numbers: AnyOf) -> Code:
        part, holds = self.code(value), face_test(Condition(sign, numbers), plain_value)
        if part.rolls_no_dice:
            return composed(lambda scope: holds(part.run(scope)), [part], rolls_no_dice=True)
        return composed(lambda scope: combine.apply(part.run(scope), holds), [part])

    def _chain(self, node: Chain) -> Code:
        if isinstance(numbers := node.rest[0][1], AnyOf):
            return self._any_of(node.first, node.rest[0][0], numbers)
        parts = self._parts([node.first, *[operand for _, operand in node.rest]])
        signs, span = [sign for sign, _ in node.rest], node.span
        # A rule on the right is not called once the left has decided, so `n == 0 or f(n - 1)` comes to an end.
        lazy = [
            sign in ("and", "or") and any(isinstance(each, Invoke) for each in descendants(operand))
            for sign, operand in node.rest
        ]
        if all(part.rolls_no_dice for part in parts) and not any(lazy):
            return composed(plain_chain([part.run for part in parts], signs, span), parts, rolls_no_dice=True)
        first, *others = [part.rolled for part in parts]

        def run(scope: Scope) -> Distribution:
            result = first(scope)
            for sign, operand, may_skip in zip(signs, others, lazy):
                decided = may_skip and all(bool(outcome) == (sign == "or") for outcome in table(result))
                result = operate(result, sign, certain(0) if decided else operand(scope), span)
                result = result if sign in COMPARISONS else within_digits(result)
            return result

        return composed(run, parts)

    def _call(self, node: Call) -> Code:
        function, span = node.function, node.span
        if function in ("floor", "ceil"):
            exact = self._exact(node.arguments[0])
            return composed(
                lambda scope: within_digits(arithmetic.call(function, [exact.run(scope)], span)[0]), [exact]
            )
        parts = self._parts(node.arguments)
        if not all(part.rolls_no_dice for part in parts):
            rolls = [part.rolled for part in parts]
            return composed(
                lambda scope: arithmetic.function_of(function, [roll(scope) for roll in rolls], span), parts
            )
        if function == "mod":
            return composed(plain_chain([part.run for part in parts], ["mod"], span), parts, rolls_no_dice=True)
        plain, runs = arithmetic.PLAIN_FUNCTIONS[function], [part.run for part in parts]
        return composed(lambda scope: plain(*[run(scope) for run in runs]), parts, rolls_no_dice=True)

    def _exact(self, node: Node) -> Code:
        """Inside floor or ceil, where the code gives Fractions."""
        if isinstance(node, Chain) and node.rest[-1][0] in ("+", "-", "*", "exact/"):
            parts = [self._exact(each) for each in (node.first, *(operand for _, operand in node.rest))]

            def run(scope: Scope) -> Fractions:
                result: Fractions = parts[0].run(scope)
                for (sign, _), part in zip(node.rest, parts[1:]):
                    result = arithmetic.operate_exactly(result, sign, part.run(scope), node.span)
                return result

            return composed(run, parts)
        if isinstance(node, Call) and node.function in ("negate", "abs", "min", "max"):
            parts = [self._exact(argument) for argument in node.arguments]
            return composed(
                lambda scope: arithmetic.call(node.function, [p.run(scope) for p in parts], node.span), parts
            )
        rounded = self.code(node)
        return composed(lambda scope: Fractions(rounded.rolled(scope)), [rounded])

    def _conditional(self, rows: Sequence[tuple[Node, Node]], last: bool) -> Code:
        """The result of the first test that holds. A case in which none does is left out."""
        parts = self.evaluation.shared(
            [code for test, then in rows for code in (self.code(test), self.code(then, last))]
        )
        tests, results = parts[::2], parts[1::2]
        rolls_no_dice = all(part.rolls_no_dice for part in parts) and rows[-1][0] == 1
        pairs = [(test.run, result.run if rolls_no_dice else result.rolled) for test, result in zip(tests, results)]

        def with_plain_tests(scope: Scope) -> Any:
            for test, result in pairs:
                if test(scope):
                    return result(scope)
            return LEFT_OUT

        def with_rolled_tests(scope: Scope) -> Distribution:
            reached = []
            for test, result in zip(tests, results):
                rolled = test.rolled(scope)
                fails = table(rolled).get(0, 0)
                reached.append((rolled.total - fails, fails, result))
                if not fails:
                    break
            rest = LEFT_OUT
            for holds, fails, result in reversed(reached):
                branches = [(fails, rest), (holds, result.rolled(scope) if holds else LEFT_OUT)]
                rest = self._mix([branch for branch in branches if branch[0]])
            return rest

        return composed(
            with_plain_tests if all(test.rolls_no_dice for test in tests) else with_rolled_tests, parts, rolls_no_dice
        )

    def _mix(self, branches: Sequence[tuple[int, Distribution]]) -> Distribution:
        """Choose a branch by its weight, then roll it."""
        if len(branches) == 1 and branches[0][0] == 1:
            return branches[0][1]
        taken = [(weight, table(roll), roll.total) for weight, roll in branches]
        ways, common = combine.over_one_total(taken)
        self.evaluation.varies |= any(total != common for _, _, total in taken)
        return Distribution(ways, common * sum([weight for weight, _ in branches]))

    def _let(self, node: Let, last: bool) -> Code:
        name, evaluation = node.name, self.evaluation
        parts = value, body = evaluation.shared([self.code(node.value), self.code(node.body, last)], [name])
        fix = message("smaller_let", name=name)

        def with_plain_value(scope: Scope) -> Any:
            inner = scope.copy() if body.rolls_no_dice else evaluation.inner_scope(scope, [name])
            inner[name] = value.run(scope)
            return body.run(inner)

        def with_rolled_value(scope: Scope) -> Distribution:
            return evaluation.over_cases(cases_of([value], scope), [name], body, scope, fix)

        return composed(
            with_plain_value if value.rolls_no_dice else with_rolled_value,
            parts,
            value.rolls_no_dice and body.rolls_no_dice,
            [name],
        )

    def _over_range(self, node: OverRange) -> Code:
        name, evaluation = node.name, self.evaluation
        parts = evaluation.shared([self.code(each) for each in (node.first, node.last, node.value)], [name])
        value, fix = parts[2], message("smaller_range", name=name)

        def between(first: int, last: int, scope: Scope) -> Distribution:
            if first > last:
                return certain(0)
            limits.OUTCOMES.check(last - first + 1)
            rolls: dict[int, Distribution] = {}
            held = 0.0
            with ForecastLoop(spread(range(first, last + 1)), fix) as numbers:
                inner = evaluation.inner_scope(scope, [name])
                for number in numbers:
                    charge(value.steps + 25)
                    inner[name] = number
                    rolls[number] = value.rolled(inner)
                    limits.REMEMBERED.check(held := held + megabytes(rolls[number]))
            return arithmetic.function_of(
                node.function, [rolls[number] for number in range(first, last + 1)], node.span
            )

        def run(scope: Scope) -> Distribution:
            with ForecastLoop(spread(cases_of(parts[:2], scope)), fix) as each:
                return self._mix([(n, between(first, last, scope)) for (first, last), n in each])

        return composed(run, parts, binds=[name])

    def _invoke(self, node: Invoke, may_roll_again: bool) -> Code:
        parts, calls, rule, span = self._parts(node.arguments), self.calls, node.rule, node.span

        def with_plain_arguments(scope: Scope) -> Distribution:
            call = (rule, tuple([part.run(scope) for part in parts]))
            calls.expect([call])
            return LEFT_OUT if may_roll_again and call[1] == scope[ARGUMENTS] else calls.result(call, span)

        def with_rolled_arguments(scope: Scope) -> Distribution:
            cases = [((rule, arguments), weight) for arguments, weight in cases_of(parts, scope)]
            calls.expect([call for call, _ in cases])
            again = (rule, scope[ARGUMENTS]) if may_roll_again else None
            with ForecastLoop(spread(cases), message("smaller_call", name=rule.name)) as each:
                return self._mix([(n, LEFT_OUT if call == again else calls.result(call, span)) for call, n in each])

        is_plain = all(part.rolls_no_dice for part in parts)
        if is_plain and is_arithmetic(rule):
            return composed(lambda scope: next(iter(table(with_plain_arguments(scope)))), parts, rolls_no_dice=True)
        code = composed(with_plain_arguments if is_plain else with_rolled_arguments, parts)
        return code._replace(needs=code.needs | {ARGUMENTS}) if may_roll_again else code
