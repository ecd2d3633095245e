"""Compiles the questions that are put to pools."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import TYPE_CHECKING, Any

from oddsbook.counting import listing, pools, questions
from oddsbook.counting.distribution import Distribution, from_ways
from oddsbook.counting.face_by_face import Asked
from oddsbook.counting.hands import Hand
from oddsbook.counting.parts import Symbols
from oddsbook.language.evaluate.arithmetic import check_digits, face_test, within_digits
from oddsbook.language.evaluate.code import Code, Memo, Scope, composed, lookup, memoised, plain, together
from oddsbook.language.evaluate.inlining import Form
from oddsbook.language.evaluate.operands import Case, Operands, blaming_the_pool
from oddsbook.language.evaluate.planning import Placed
from oddsbook.language.evaluate.pool_values import for_each_face, pool_code
from oddsbook.language.syntax.tree import AnyOf, Condition, Node, OverFaces, Pool, Query, Question, Value
from oddsbook.language.syntax.walk import rolls_dice

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Compiler


def counted_symbols(nodes: Iterable[Node]) -> Symbols:
    return tuple(sorted({each.symbol for each in nodes if isinstance(each, Query) and each.symbol}))


class Asker:
    """One question, which is made ready to put to pools once its numbers are known."""

    def __init__(self, compiler: "Compiler", node: Question, places: tuple[int, ...], symbols: Symbols) -> None:
        self.compiler, self.node, self.places, self.symbols = compiler, node, places, symbols
        self.numbers = [number for number in node.numbers if not isinstance(number, int | AnyOf)]
        self.value = compiler.code(node.value if isinstance(node, OverFaces) else 0)
        # What its value for each face takes from outside.
        self.inner = composed(self.value.run, [self.value], True, node.names if isinstance(node, OverFaces) else ())

    def asked(self, value: Value, scope: Scope) -> Asked:
        node = self.node
        if isinstance(node, OverFaces):
            each = for_each_face(self.compiler, node.names, self.value, scope, node.span)
            if node.function == "fold":
                return Asked(questions.fold(value(node.numbers[0]), each), self.places)
            return Asked(questions.over_faces(node.function, each), self.places)
        if node.symbol:
            return Asked(questions.size(), self.places, 1 + self.symbols.index(node.symbol))
        if node.comparison:
            return Asked(questions.total_of(face_test(Condition(node.comparison, node.numbers[0]), value)), self.places)
        numbers = [value(number) for number in node.numbers]
        if numbers and numbers[0] < 0:
            raise node.span.error("negative_rank")
        return Asked(questions.QUESTIONS[node.function](*numbers), self.places)

    def given(self, values: Sequence[Any], scope: Scope) -> Asked:
        """`values` are those of its `numbers`. No question has more than one."""
        return self.asked(lambda number: number if isinstance(number, int) else values[0], scope)


class Asking:
    """Some pools, and the questions that are put to them together."""

    def __init__(
        self, compiler: "Compiler", rolled: Sequence[Pool], placed: Sequence[Placed], symbols: Symbols
    ) -> None:
        self.pools, self.symbols = rolled, symbols
        self.askers = [Asker(compiler, node, places, symbols) for node, places in placed]
        numbers = [number for asker in self.askers for number in asker.numbers]
        self.operands = Operands(compiler, [member for pool in rolled for member in pool], numbers)
        code = composed(self.ways, [*self.operands.parts, *[asker.inner for asker in self.askers]])
        self.code = code._replace(steps=code.steps + 60, height=code.height + 5)

    def ways(self, scope: Scope, more: Sequence[Asked] = ()) -> Mapping[pools.Answers, int]:
        """By the answer to each question, and then to each of these."""

        def work(case: Case) -> Mapping[pools.Answers, int]:
            asked = [*[asker.asked(case.value, scope) for asker in self.askers], *more]
            return pools.answers([case.pool(pool).parts(self.symbols) for pool in self.pools], asked, self.symbols)

        with blaming_the_pool():
            return self.operands.mixed(scope, work)

    def count_hands(self, scope: Scope) -> int:
        cases = self.operands.cases(scope)
        return sum(prod(listing.count_hands(case.pool(pool).parts(())) for pool in self.pools) for case, _ in cases)


def question_code(compiler: "Compiler", node: Question) -> Code:
    """A question that was not asked in advance: of dice that are rolled for it, or of hands that have been listed."""
    places, symbols = tuple(range(len(node.pools))), counted_symbols([node])
    if not any(rolls_dice(each) for pool in (*node.pools, node.numbers) for each in pool) and (
        code := _of_hands(compiler, Asker(compiler, node, places, symbols))
    ):
        return code
    asking = Asking(compiler, node.pools, [(node, places)], symbols)

    def run(scope: Scope) -> Distribution:
        answers = from_ways({answer: n for (answer,), n in asking.ways(scope).items()})
        return answers if node.function == "fold" else within_digits(answers)

    return asking.code._replace(run=run)


def _of_hands(compiler: "Compiler", asker: Asker) -> Code | None:
    node = asker.node
    parts = [*[pool_code(compiler, pool) for pool in node.pools], *map(compiler.code, asker.numbers)]
    if not all(part.rolls_no_dice for part in parts):
        return None
    first = parts[0].run
    if node.function == "size":
        return plain(lambda scope: len(first(scope)), Form("len({0})", parts))
    count = len(node.pools)

    def answer(hands: Sequence[Hand], asked: Asked) -> Any:
        if isinstance(found := pools.of_hands(hands, asked, asker.symbols), int):
            check_digits(found, found)
        return found

    if isinstance(node, Query):
        by_numbers = Memo(lambda numbers: asker.given(numbers, {}))
        return memoised(lambda values: answer(values[:count], by_numbers[values[count:]]), parts)
    values_in = together([*parts, *map(lookup, asker.inner.needs)])
    known: dict[tuple[Any, ...], Any] = {}

    def run(scope: Scope) -> Any:
        values = values_in(scope)
        if (found := known.get(values)) is None:
            found = known[values] = answer(values[:count], asker.given(values[count:], scope))
        return found

    return composed(run, [*parts, asker.inner], True)
