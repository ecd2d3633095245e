"""Questions whose numbers depend on other answers, such as `count(a, >=highest(b))`.

The body runs for each case of the answers so far. When it comes to a question that has not been asked, that one is
asked together with those before it, the case is split by its answer, and the body starts again for each part.
"""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from oddsbook import limits
from oddsbook.budget import ForecastLoop, charge, spread
from oddsbook.counting.combine import Mixture, relabelled
from oddsbook.counting.distribution import Distribution, from_ways, table
from oddsbook.counting.face_by_face import Asked
from oddsbook.counting.parts import Symbols
from oddsbook.language.evaluate.code import Code, Scope, cases_of, composed, lookup
from oddsbook.language.evaluate.planning import Placed, Plan
from oddsbook.language.evaluate.questions import Asker, Asking, counted_symbols
from oddsbook.language.syntax.source import NotationError
from oddsbook.language.wording import message

if TYPE_CHECKING:
    from oddsbook.language.evaluate.compiler import Compiler


class Answered(NamedTuple):
    """What is known of one group of pools in a case."""

    late: tuple[Hashable, ...]  # The late questions that have been asked, each with its numbers.
    answers: tuple[Any, ...]  # To the early questions, and then to those.
    ways: int
    total: int


class _Unasked(Exception):
    def __init__(self, slot: Hashable, key: Hashable, asked: Asked) -> None:
        self.slot, self.key, self.asked = slot, key, asked


class LateQuestions:
    def __init__(self, compiler: "Compiler", plan: Plan, last: bool) -> None:
        self.evaluation, self.groups = compiler.evaluation, list[Asking]()
        symbols = counted_symbols([node for node, _ in plan.early + plan.late])
        for places in _linked(plan):
            slot: Hashable = (id(self), len(self.groups))
            early = _within(places, plan.early)
            self.groups.append(Asking(compiler, [plan.pools[place] for place in places], early, symbols))
            late = _within(places, plan.late)
            compiler = compiler.knowing({id(each[0]): partial(_late_code, each, symbols, slot) for each in late})
        self.slots = [(id(self), group) for group in range(len(self.groups))]
        self.names = [id(asker.node) for group in self.groups for asker in group.askers]
        asking = [group.code._replace(rolls_no_dice=True) for group in self.groups]
        binds = [*self.names, *self.slots]
        *_, self.body = self.evaluation.shared([*asking, compiler.code(plan.body, last)], binds)
        self.code = composed(self.run, [*asking, self.body], binds=binds)

    def count_hands(self, scope: Scope) -> int:
        return prod(group.count_hands(scope) for group in self.groups)

    def run(self, scope: Scope) -> Distribution | None:
        """None if a question is at fault, since it may be one that the body never comes to."""
        asked: dict[Hashable, Asked] = {}
        tables: dict[Hashable, dict[tuple[Any, ...], list[Answered]]] = {}

        def parts(group: int, late: tuple[Hashable, ...], answers: tuple[Any, ...]) -> list[Answered]:
            """The cases that agree with the answers so far. With no late question yet, that is all of them."""
            if (group, late) not in tables:
                work = partial(self.groups[group].ways, scope, [asked[key] for key in late])
                ways = self.evaluation.budget.once(loops, work)
                total, rows = sum(ways.values()), tables.setdefault((group, late), {})
                for row, n in sorted(ways.items()):
                    rows.setdefault(row[:-1] if late else (), []).append(Answered(late, row, n, total))
            return tables[group, late][answers]

        mixture, loops = Mixture[Any](), len(self.evaluation.budget.loops)
        try:
            firsts = [parts(group, (), ()) for group in range(len(self.groups))]
        except NotationError:
            return None
        limits.OUTCOMES.check(prod(map(len, firsts)))
        with ForecastLoop(spread(list(product(*firsts))), partial(message, "smaller_pool")) as each:
            inner = self.evaluation.inner_scope(scope, [*self.names, *self.slots])
            for first in each:
                inner.update(zip(self.names, [answer for group in first for answer in group.answers]))
                waiting = [first]
                while waiting:
                    charge(self.body.steps + 40)
                    inner.update(zip(self.slots, case := waiting.pop()))
                    try:
                        result = self.body.rolled(inner)
                    except _Unasked as new:
                        if new.slot not in self.slots:
                            raise
                        asked[new.key], group = new.asked, self.slots.index(new.slot)
                        try:
                            split = parts(group, (*case[group].late, new.key), case[group].answers)
                        except (NotationError, _Unasked):  # Or it waits on a question about another pool.
                            return None
                        waiting += [(*case[:group], part, *case[group + 1 :]) for part in split]
                    else:
                        total = result.total * prod([group.total for group in case])
                        mixture.add(prod([group.ways for group in case]), table(result), total)
        ways, total = self.evaluation.mixed(mixture)
        return Distribution(ways, total // mixture.weight)  # The weights were chances already.


def _late_code(placed: Placed, symbols: Symbols, slot: Hashable, compiler: "Compiler") -> Code:
    asker = Asker(compiler, *placed, symbols)
    numbers, outer = compiler.parts(asker.numbers), tuple(asker.inner.needs)

    def answer(values: tuple[Any, ...], scope: Scope) -> Any:
        late, answers, _, _ = scope[slot]
        if (key := (id(asker), *values, *[scope[name] for name in outer])) not in late:
            raise _Unasked(slot, key, asker.given(values, scope))
        return answers[late.index(key) - len(late)]

    def run(scope: Scope) -> Distribution:
        return from_ways(relabelled(dict(cases_of(numbers, scope)), lambda values: answer(values, scope)))

    parts = [*numbers, asker.inner, lookup(slot)]
    if all(number.rolls_no_dice for number in numbers):
        return composed(lambda scope: answer(tuple([number.run(scope) for number in numbers]), scope), parts, True)
    return composed(run, parts)


def _linked(plan: Plan) -> list[list[int]]:
    """Pools that no question joins are independent, and are counted apart."""
    groups = [[place] for place in range(len(plan.pools))]
    for _, places in plan.early + plan.late:
        joined = sorted(place for group in groups if set(group) & set(places) for place in group)
        groups = [*[group for group in groups if not set(group) & set(places)], joined]
    return sorted(groups)


def _within(group: Sequence[int], placed: Sequence[Placed]) -> list[Placed]:
    return [(node, tuple(map(group.index, places))) for node, places in placed if places[0] in group]
