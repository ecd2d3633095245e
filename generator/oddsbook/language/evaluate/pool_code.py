"""Compiles terms, pools and the questions put to them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from oddsbook.budget import ForecastLoop, charge, spread
from oddsbook.counting import pools, questions
from oddsbook.counting.combine import Mixture, Outcome
from oddsbook.counting.distribution import Distribution, from_ways, table
from oddsbook.counting.face_by_face import Asked
from oddsbook.counting.parts import Part, Symbols
from oddsbook.errors import quoted
from oddsbook.language.evaluate.arithmetic import face_test, within_digits
from oddsbook.language.evaluate.code import Code, Scope, cases_of, composed
from oddsbook.language.evaluate.pool_questions import Plan, counted_symbols, planned
from oddsbook.language.evaluate.terms import KnownTerm
from oddsbook.language.syntax.pools import has_only_symbols
from oddsbook.language.syntax.source import NotationError
from oddsbook.language.syntax.tree import (
    AnyOf,
    Condition,
    LetPool,
    Name,
    Node,
    OverFaces,
    Pool,
    Query,
    Question,
    Term,
    Value,
)
from oddsbook.language.syntax.walk import inner_rolls, listed_faces, plain_value, term_numbers
from oddsbook.language.wording import message
from oddsbook.limits import TooLarge

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Compiler


class _Operands:
    """The code of everything that some terms and questions need before their dice are rolled."""

    def __init__(self, compiler: "Compiler", members: Sequence[Term | Name], numbers: Sequence[Node] = ()) -> None:
        self.evaluation = compiler.evaluation
        terms = [member for member in members if isinstance(member, Term)]
        self.numbers = [number for term in terms for number in term_numbers(term)] + [
            n for n in numbers if not isinstance(n, AnyOf)
        ]
        rolls = [roll for term in terms for roll in dict.fromkeys(inner_rolls(term))]
        hands = [member for member in members if isinstance(member, Name)]
        self.parts = self.evaluation.shared([compiler.code(node) for node in (*self.numbers, *rolls, *hands)])
        self.rolls = {id(roll): code for roll, code in zip(rolls, self.parts[len(self.numbers) :])}

    def mixed(
        self, scope: Scope, work: Callable[[Value, Callable[[Term], KnownTerm]], Mapping[Outcome, int]]
    ) -> Mapping[Outcome, int]:
        """Do the work for each value that the numbers can take."""
        cases = self.cases(scope)
        if len(cases) == 1 and cases[0][2] == 1:
            return work(*cases[0][:2])
        mixture = Mixture[Outcome]()
        with ForecastLoop(spread(cases)) as each:
            for value, known, weight in each:
                charge(100)
                ways = work(value, known)
                mixture.add(weight, ways, sum(ways.values()))
        return self.evaluation.mixed(mixture)[0]

    def cases(self, scope: Scope) -> list[tuple[Value, Callable[[Term], KnownTerm], int]]:
        rolled: dict[int, Sequence[Distribution]] = {}

        def rolls(term: Term) -> Sequence[Distribution]:
            if id(term) not in rolled:
                rolled[id(term)] = [self.rolls[id(roll)].rolled(scope) for roll in dict.fromkeys(inner_rolls(term))]
            return rolled[id(term)]

        def known(value: Value, term: Term) -> KnownTerm:
            return KnownTerm(term, value, partial(rolls, term), self.evaluation)

        values = [(partial(self._value, each), n) for each, n in cases_of(self.parts[: len(self.numbers)], scope)]
        return [(value, partial(known, value), n) for value, n in values]

    def _value(self, values: Sequence[int], number: Node) -> int:
        if isinstance(number, int):
            return number
        return next(value for each, value in zip(self.numbers, values) if each is number)


def term_code(compiler: "Compiler", term: Term) -> Code:
    if has_only_symbols(term):
        raise term.span.error("only_symbols", symbol=listed_faces(term)[-1].symbols[0])
    operands = _Operands(compiler, [term]) if term_numbers(term) or inner_rolls(term) else None

    def run(scope: Scope) -> Distribution:
        try:
            if not operands:
                return within_digits(KnownTerm(term, plain_value, tuple, compiler.evaluation).total())
            if all(part.rolls_no_dice for part in operands.parts[: len(operands.numbers)]):
                ((_, known, _),) = operands.cases(scope)
                return within_digits(known(term).total())
            return within_digits(from_ways(operands.mixed(scope, lambda _, known: table(known(term).total()))))
        except TooLarge as error:
            error.fix = error.fix or message("smaller_term", term=quoted(term.span.typed, 40))
            raise

    return composed(run, operands.parts if operands else ())


def question_code(compiler: "Compiler", question: Question) -> Code:
    """A question that was not asked in advance: of terms, or of hands that have been listed."""
    plan = Plan(list(question.pools), [(question, tuple(range(len(question.pools))))], 0)
    ask = _asking(compiler, plan)
    members = [member for pool in question.pools for member in pool]
    if ask.rolls_no_dice and all(isinstance(member, Name) for member in members):
        return ask._replace(run=lambda scope: next(iter(ask.run(scope)))[0])
    return ask._replace(
        run=lambda scope: within_digits(from_ways({answer: n for (answer,), n in ask.run(scope).items()})),
        rolls_no_dice=False,
    )


def let_pool_code(compiler: "Compiler", node: LetPool, last: bool) -> Code:
    if not (plan := planned(node)):
        return _listing(compiler, node, last)
    slots: dict[Hashable, int] = {}
    answered = {id(each): slots.setdefault((each, places), id(each)) for each, places in plan.questions}
    unique = [(each, places) for each, places in plan.questions if answered[id(each)] == id(each)]
    ask, names = _asking(compiler, plan._replace(questions=unique)), list(slots.values())
    _, body = compiler.evaluation.shared(
        [ask._replace(rolls_no_dice=True), compiler.knowing(answered).code(plan.body, last)], names
    )
    listing = cache(lambda: _listing(compiler, node, last))

    def run(scope: Scope) -> Distribution:
        try:
            cases = sorted(ask.run(scope).items())
        except NotationError:
            return listing().rolled(scope)  # The question at fault may be one that the body never comes to.
        return compiler.evaluation.over_cases(cases, names, body, scope, message("smaller_pool"))

    return composed(run, [ask, body], binds=names)


def _listing(compiler: "Compiler", node: LetPool, last: bool) -> Code:
    operands, symbols = _Operands(compiler, node.pool), counted_symbols(node.body)
    *_, body = compiler.evaluation.shared([*operands.parts, compiler.code(node.body, last)], [node.name])

    def run(scope: Scope) -> Distribution:
        hands = _as_pool(
            lambda: operands.mixed(
                scope, lambda _, known: pools.hands(_parts(node.pool, known, scope, symbols), symbols)
            )
        )
        cases = [((hand,), n) for hand, n in sorted(hands.items())]
        return compiler.evaluation.over_cases(cases, [node.name], body, scope, message("smaller_pool"))

    return composed(run, [*operands.parts, body], binds=[node.name])


def _asking(compiler: "Compiler", plan: Plan) -> Code:
    """Its code gives the ways by each question's answer. It has `rolls_no_dice` if its numbers are all plain."""
    asked = [question for question, _ in plan.questions]
    numbers = [number for each in asked if isinstance(each, Query) for number in each.numbers]
    operands = _Operands(compiler, [member for pool in plan.pools for member in pool], numbers)
    values = {id(each): compiler.code(each.value) for each in asked if isinstance(each, OverFaces)}
    symbols = tuple(sorted({each.symbol for each in asked if isinstance(each, Query) and each.symbol}))

    def run(scope: Scope) -> Mapping[pools.Answers, int]:
        def work(value: Value, known: Callable[[Term], KnownTerm]) -> Mapping[pools.Answers, int]:
            made = [
                _query(each, places, value, symbols)
                if isinstance(each, Query)
                else Asked(_over_faces(compiler, each, values[id(each)], scope), places)
                for each, places in plan.questions
            ]
            return pools.answers([_parts(pool, known, scope, symbols) for pool in plan.pools], made, symbols)

        return _as_pool(lambda: operands.mixed(scope, work))

    inner = [
        code._replace(needs=code.needs.difference(each.names))
        for each in asked
        if isinstance(each, OverFaces) and (code := values[id(each)])
    ]
    code = composed(run, [*operands.parts, *inner])
    return code._replace(
        rolls_no_dice=all(part.rolls_no_dice for part in operands.parts), steps=code.steps + 60, height=code.height + 5
    )


def _as_pool(work: Callable[[], Mapping[Outcome, int]]) -> Mapping[Outcome, int]:
    try:
        return work()
    except TooLarge as error:
        error.fix = error.fix or message("smaller_pool")
        raise


def _parts(pool: Pool, known: Callable[[Term], KnownTerm], scope: Scope, symbols: Symbols) -> list[Part]:
    return [scope[member.name] if isinstance(member, Name) else known(member).part(symbols) for member in pool]


def _query(query: Query, places: tuple[int, ...], value: Value, symbols: Symbols) -> Asked:
    if query.symbol:
        return Asked(questions.total_of(lambda _: 1), places, 1 + symbols.index(query.symbol))
    if query.comparison:
        return Asked(questions.total_of(face_test(Condition(query.comparison, query.numbers[0]), value)), places)
    numbers = [value(number) for number in query.numbers]
    if numbers and numbers[0] < 0:
        raise query.span.error("negative_rank")
    return Asked(questions.QUESTIONS[query.function](*numbers), places)


def _over_faces(compiler: "Compiler", node: OverFaces, code: Code, scope: Scope) -> questions.Question:
    inner = compiler.evaluation.inner_scope(scope, node.names)

    def value(*shown: int) -> int:
        charge(code.steps + 10)
        inner.update(zip(node.names, shown))
        if code.rolls_no_dice:
            return int(code.run(inner))
        if len(ways := table(code.run(inner))) > 1:
            raise node.span.error("dice_over_faces")
        return next(iter(ways))

    return questions.over_faces(node.function, value)
