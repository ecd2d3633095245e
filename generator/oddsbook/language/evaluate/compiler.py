"""Turns each node of a resolved tree into code."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, TypeAlias

from oddsbook import limits
from oddsbook.counting import combine
from oddsbook.counting.distribution import Distribution, certain, from_ways, table
from oddsbook.language.evaluate import arithmetic, invoking, options, pool_values
from oddsbook.language.evaluate.arithmetic import (
    COMPARISONS,
    VALUE_OPERATORS,
    Fractions,
    face_test,
    operate,
    plain_chain,
    within_digits,
)
from oddsbook.language.evaluate.calls import LEFT_OUT, Calls
from oddsbook.language.evaluate.code import (
    Code,
    Evaluation,
    Scope,
    cases_of,
    composed,
    constant,
    lookup,
    plain,
    together,
)
from oddsbook.language.evaluate.inlining import Form, tuple_template
from oddsbook.language.evaluate.named_pools import let_pool_code
from oddsbook.language.evaluate.questions import question_code
from oddsbook.language.evaluate.walks import Walks
from oddsbook.language.syntax import tree
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import AnyOf, Call, Chain, Condition, Invoke, Let, Node, Rule
from oddsbook.language.syntax.walk import descendants, plain_value
from oddsbook.language.wording import message

Answering: TypeAlias = Callable[["Compiler"], Code]


class Compiler:
    def __init__(
        self,
        evaluation: Evaluation,
        calls: Calls | None = None,
        rule: Rule | None = None,
        answered: Mapping[int, Answering] | None = None,
        is_one_step: bool = False,
    ) -> None:
        """`rule` is the one whose body this is. `answered` compiles each question that a named pool takes on."""
        self.evaluation, self.rule, self.answered, self.is_one_step = evaluation, rule, answered or {}, is_one_step
        self.calls = calls or Calls(evaluation, self._body)

    def knowing(self, answered: Mapping[int, Answering]) -> "Compiler":
        return Compiler(self.evaluation, self.calls, self.rule, {**self.answered, **answered})

    def _body(self, rule: Rule) -> Code:
        self.evaluation.varies = True
        return Compiler(self.evaluation, self.calls, rule).code(rule.body, last=True)

    def walks_of(self, rule: Rule) -> Walks:
        if rule not in self.calls.walks:
            self.evaluation.varies = True
            step = Compiler(self.evaluation, self.calls, rule, is_one_step=True).code(rule.body)
            self.calls.walks[rule] = Walks(rule, self.evaluation, step)
        return self.calls.walks[rule]

    def code(self, node: Node, last: bool = False) -> Code:
        """`last` is whether the node's result is the whole result of its rule, or is only added to."""
        match node:
            case int():
                return constant(node)
            case tree.Term():
                return pool_values.term_code(self, node)
            case Chain():
                return (last and invoking.looping_sum_code(self, node)) or self._chain(node)
            case tree.Name():
                return lookup(node.name)
            case tree.Query() | tree.OverFaces():
                answering = self.answered.get(id(node))
                return answering(self) if answering else question_code(self, node)
            case Call():
                return self._call(node)
            case tree.If():
                return self._conditional([*node.rows, (1, node.otherwise)], last)
            case tree.Given():
                return self._conditional([(node.test, node.value)], last)
            case Let():
                return self._let(node, last)
            case tree.LetPool():
                return let_pool_code(self, node, last)
            case Invoke():
                return invoking.invoke_code(self, node, last)
            case tree.OverRange() | tree.OverSplits():
                self.evaluation.has_choice |= node.function in ("best", "worst")
                return options.for_code(self, node)
            case tree.PoolOf():
                return pool_values.pool_code(self, node.pool)
            case tree.Kept():
                return pool_values.kept_code(self, node)
            case tree.Where():
                return pool_values.where_code(self, node)
            case tree.Label():
                return constant(node.text)
            case tree.Record():
                return self._record(node)
            case tree.Field():
                return self._changed(node.record, itemgetter(node.place))
        raise AssertionError(f"{node} is not in a resolved tree, or is compiled with its comparison.")

    def parts(self, nodes: Sequence[Node], binds: Sequence[str] = ()) -> Sequence[Code]:
        return self.evaluation.shared([self.code(node) for node in nodes], binds)

    def _record(self, node: tree.Record) -> Code:
        parts = self.parts([value for _, value in node.fields])
        if not all(part.rolls_no_dice for part in parts):
            return composed(lambda scope: from_ways(dict(cases_of(parts, scope))), parts)
        return plain(together(parts), Form(tuple_template(len(parts)), parts))

    def _repeat_record(self, node: Call) -> Code:
        count, record, zero = parts = self.parts(node.arguments)

        def total(number: int, scope: Scope) -> Distribution:
            if number < 0:
                raise node.span.error("negative_count")
            limits.DICE.check(number)
            return arithmetic.added_records([(record.rolled(scope), number)]) if number else zero.rolled(scope)

        return composed(lambda scope: self.mix([(n, total(k, scope)) for (k,), n in cases_of([count], scope)]), parts)

    def _changed(self, value: Node, change: Callable[[Any], Any]) -> Code:
        part = self.code(value)
        if part.rolls_no_dice:
            run = part.run
            return plain(lambda scope: change(run(scope)), Form("{1}({0})", [part], [change]))
        return composed(lambda scope: combine.apply(part.run(scope), change), [part])

    def _chain(self, node: Chain) -> Code:
        if isinstance(numbers := node.rest[0][1], AnyOf):
            return self._changed(node.first, face_test(Condition(node.rest[0][0], numbers), plain_value))
        parts = self.parts([node.first, *[operand for _, operand in node.rest]])
        signs, span = [sign for sign, _ in node.rest], node.span
        # A rule on the right is not called once the left has decided, so `n == 0 or f(n - 1)` comes to an end.
        lazy = [
            sign in ("and", "or") and any(isinstance(each, Invoke) for each in descendants(operand))
            for sign, operand in node.rest
        ]
        if all(part.rolls_no_dice for part in parts) and not any(lazy):
            return _plain_chain(parts, signs, span)
        first, *others = [part.rolled for part in parts]

        def run(scope: Scope) -> Distribution:
            result = first(scope)
            for sign, operand, may_skip in zip(signs, others, lazy):
                decided = may_skip and all(bool(outcome) == (sign == "or") for outcome in table(result))
                result = operate(result, sign, certain(0) if decided else operand(scope), span)
                result = result if sign in COMPARISONS or sign in VALUE_OPERATORS else within_digits(result)
            return result

        return composed(run, parts)

    def _call(self, node: Call) -> Code:
        function, span = node.function, node.span
        self.evaluation.has_choice |= function in ("best", "worst")
        if function == "repeat_pool":
            return pool_values.repeat_pool_code(self, node)
        if function == "repeat_record":
            return self._repeat_record(node)
        if function in ("floor", "ceil"):
            exact = self._exact(node.arguments[0])
            return composed(
                lambda scope: within_digits(arithmetic.call(function, [exact.run(scope)], span)[0]), [exact]
            )
        parts = self.parts(node.arguments)
        if not all(part.rolls_no_dice for part in parts):
            rolls = [part.rolled for part in parts]
            return composed(
                lambda scope: arithmetic.function_of(function, [roll(scope) for roll in rolls], span), parts
            )
        if function == "mod":
            return _plain_chain(parts, ["mod"], span)
        apply, runs = arithmetic.PLAIN_FUNCTIONS[function], [part.run for part in parts]
        form = Form(f"{{{len(parts)}}}{tuple_template(len(parts))}", parts, [apply])
        if len(runs) == 2:
            first, second = runs
            return plain(lambda scope: apply(first(scope), second(scope)), form)
        return plain(lambda scope: apply(*[run(scope) for run in runs]), form)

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
                rest = self.mix([branch for branch in branches if branch[0]])
            return rest

        if rolls_no_dice:
            choices = "".join([f"{{{place + 1}}} if {{{place}}} else " for place in range(0, len(parts) - 2, 2)])
            return plain(with_plain_tests, Form(f"({choices}{{{len(parts) - 1}}})", parts))
        return composed(with_plain_tests if all(test.rolls_no_dice for test in tests) else with_rolled_tests, parts)

    def mix(self, branches: Sequence[tuple[int, Distribution]]) -> Distribution:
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
        fix = partial(message, "smaller_let", name=name.rstrip("'"))

        run_value, run_body, is_plain = value.run, body.run, body.rolls_no_dice

        def with_plain_value(scope: Scope) -> Any:
            inner = scope.copy() if is_plain else evaluation.inner_scope(scope, [name])
            inner[name] = run_value(scope)
            return run_body(inner)

        def with_rolled_value(scope: Scope) -> Distribution:
            return evaluation.over_cases(cases_of([value], scope), [name], body, scope, fix)

        if value.rolls_no_dice and is_plain:
            return composed(with_plain_value, parts, True, [name], Form("({name} := {0}, {1})[1]", parts, name=name))
        return composed(with_plain_value if value.rolls_no_dice else with_rolled_value, parts, binds=[name])


def _plain_chain(parts: Sequence[Code], signs: Sequence[str], span: Span) -> Code:
    pair = arithmetic.pair_template(signs[0], span) if len(signs) == 1 else None
    form = Form(pair[0], parts, pair[1]) if pair else None
    return composed(plain_chain([part.run for part in parts], signs, span), parts, True, form=form)
