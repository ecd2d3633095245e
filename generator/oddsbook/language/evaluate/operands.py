"""What terms and pools need before their dice are rolled: their numbers, their inner rolls, and other pools."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

from oddsbook.budget import ForecastLoop, charge, spread
from oddsbook.counting import listing
from oddsbook.counting.combine import Mixture, Outcome
from oddsbook.counting.distribution import Distribution
from oddsbook.counting.hands import Hand
from oddsbook.counting.parts import Part, Rolled, Symbols
from oddsbook.language.evaluate.code import Scope, cases_of
from oddsbook.language.evaluate.terms import KnownTerm
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import AnyOf, Node, Pool, Term
from oddsbook.language.syntax.walk import inner_rolls, term_numbers
from oddsbook.language.wording import message
from oddsbook.limits import TooLarge

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Compiler

_serials = count()


class Unrolled:
    """A pool whose dice have no faces yet. Whatever takes it rolls it afresh, or asks its questions face by face."""

    def __init__(self, placed: Sequence[tuple[Part, Span | None]]) -> None:
        self.placed, self.serial = placed, next(_serials)  # Each part, with the place that kept some of its dice.

    def __lt__(self, other: object) -> bool:
        return isinstance(other, Unrolled) and self.serial < other.serial

    def __gt__(self, other: object) -> bool:
        return not self < other

    def parts(self, symbols: Symbols | None) -> list[Part]:
        """Refuses to keep one of two equal numbers, where that would choose between these symbols."""
        for part, span in self.placed:
            if span and symbols != () and isinstance(part, Rolled) and not part.keeps_all:
                faces = {listing.marked(face, symbols) for kind in part.kinds for face in kind.faces}
                if len(faces) > len(dict(faces)):
                    raise span.error("tied_symbols")
        return [part for part, _ in self.placed]

    @cached_property
    def hands(self) -> Mapping[Hand, int]:
        with blaming_the_pool():
            return listing.hands(self.parts(None))


def unrolled(pool: Hand | Unrolled) -> Unrolled:
    return pool if isinstance(pool, Unrolled) else Unrolled([(pool, None)])


def hands_of(pool: Hand | Unrolled) -> Mapping[Hand, int]:
    return pool.hands if isinstance(pool, Unrolled) else {pool: 1}


@contextmanager
def blaming_the_pool() -> Iterator[None]:
    try:
        yield
    except TooLarge as error:
        error.fix = error.fix or message("smaller_pool")
        raise


class Operands:
    """The code of everything that the members of some pools need, and of some more numbers."""

    def __init__(self, compiler: "Compiler", members: Sequence[Node], numbers: Sequence[Node] = ()) -> None:
        self.evaluation = compiler.evaluation
        nodes = [node for each in members for node in (term_numbers(each) if isinstance(each, Term) else [each])]
        nodes += [number for number in numbers if not isinstance(number, int | AnyOf)]
        rolls = [roll for each in members if isinstance(each, Term) for roll in dict.fromkeys(inner_rolls(each))]
        self.parts = self.evaluation.shared([compiler.code(node) for node in (*nodes, *rolls)])
        self.values = self.parts[: len(nodes)]
        self.places = {id(node): place for place, node in enumerate(nodes)}
        self.rolls = {id(roll): code for roll, code in zip(rolls, self.parts[len(nodes) :])}
        self.has_one_case = all(part.rolls_no_dice for part in self.values)

    def cases(self, scope: Scope) -> list[tuple["Case", int]]:
        rolled: dict[int, Sequence[Distribution]] = {}
        return [(Case(self, values, scope, rolled), n) for values, n in cases_of(self.values, scope)]

    def mixed(self, scope: Scope, work: Callable[["Case"], Mapping[Outcome, int]]) -> Mapping[Outcome, int]:
        """Do the work for each case."""
        cases = self.cases(scope)
        if len(cases) == 1 and cases[0][1] == 1:
            return work(cases[0][0])
        mixture = Mixture[Outcome]()
        with ForecastLoop(spread(cases)) as each:
            for case, weight in each:
                charge(100)
                ways = work(case)
                mixture.add(weight, ways, sum(ways.values()))
        return self.evaluation.mixed(mixture)[0]


class Case:
    """One value for each of the operands."""

    def __init__(
        self, operands: Operands, values: Sequence[Any], scope: Scope, rolled: dict[int, Sequence[Distribution]]
    ) -> None:
        self.operands, self.values, self.scope, self.rolled = operands, values, scope, rolled

    def value(self, node: Node) -> Any:
        return node if isinstance(node, int) else self.values[self.operands.places[id(node)]]

    def term(self, term: Term) -> KnownTerm:
        def rolls() -> Sequence[Distribution]:
            if id(term) not in self.rolled:
                codes = [self.operands.rolls[id(roll)] for roll in dict.fromkeys(inner_rolls(term))]
                self.rolled[id(term)] = [code.rolled(self.scope) for code in codes]
            return self.rolled[id(term)]

        return KnownTerm(term, self.value, rolls, self.operands.evaluation)

    def pool(self, members: Pool) -> Unrolled:
        placed: list[tuple[Part, Span | None]] = []
        for each in members:
            placed += (
                [(self.term(each).part(), each.span)] if isinstance(each, Term) else unrolled(self.value(each)).placed
            )
        return Unrolled(placed)
