"""A tree made ready to run: each node becomes a function of the names in scope.

A part that rolls no dice gives a plain number. A part that rolls dice is remembered by the names that it uses, so
that a `let` around it does not repeat its work.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from oddsbook import limits
from oddsbook.budget import Budget, Fix, ForecastLoop, charge, spread
from oddsbook.counting.combine import Mixture, Outcome
from oddsbook.counting.distribution import Distribution, certain, from_ways, megabytes, ordered, table
from oddsbook.language.evaluate.die import Depth, RolledDie
from oddsbook.language.evaluate.inlining import Form, inlined, tuple_template
from oddsbook.language.syntax.tree import Node, Rule

Scope: TypeAlias = dict[Hashable, Any]  # Values by name, and answers to a pool's questions by number.
Needs: TypeAlias = frozenset[Hashable]

NOTHING: Needs = frozenset()
LOOPS = ("loops",)  # In a scope, for each name: how many loops were open where it was bound.
STEPS_PER_NODE = 2
STEPS_PER_ROLL = 25


class Code(NamedTuple):
    run: Callable[[Scope], Any]  # Gives a Distribution, or a plain value if it `rolls_no_dice`.
    needs: Needs = NOTHING
    rolls_no_dice: bool = False
    steps: float = STEPS_PER_NODE  # To run its own nodes once, apart from the work on distributions.
    height: int = 1
    form: Form | None = None

    @property
    def rolled(self) -> Callable[[Scope], Distribution]:
        run = self.run
        return (lambda scope: certain(run(scope))) if self.rolls_no_dice else run


@lru_cache(maxsize=1024)
def constant(number: int | str) -> Code:
    return Code(lambda _: number, rolls_no_dice=True, form=Form("{0}", values=[number]))


def lookup(name: Hashable) -> Code:
    return Code(itemgetter(name), frozenset([name]), rolls_no_dice=True, form=Form("", name=name))


def composed(
    run: Callable[[Scope], Any],
    parts: Sequence[Code],
    rolls_no_dice: bool = False,
    binds: Iterable[Hashable] = (),
    form: Form | None = None,
) -> Code:
    """Code that runs its parts. It gives some names to the last of them."""
    needs, steps, height = NOTHING, float(STEPS_PER_NODE if rolls_no_dice else STEPS_PER_ROLL), 0
    for place, part in enumerate(parts, 1):
        if part.needs:
            needs |= part.needs.difference(binds) if place == len(parts) else part.needs
        steps, height = steps + part.steps, max(height, part.height)
    return Code(run, needs, rolls_no_dice, steps, height + 1, form)


def plain(run: Callable[[Scope], Any], form: Form) -> Code:
    """Code that rolls no dice, and can be inlined."""
    return composed(run, form.parts, True, form=form)


class Memo(dict[Any, Any]):
    """Works out each value when it is first looked up."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self.work = work

    def __missing__(self, key: Any) -> Any:
        self[key] = value = self.work(key)
        return value


def memoised(work: Callable[[tuple[Any, ...]], Any], parts: Sequence[Code]) -> Code:
    """Does the work once for each set of values that these parts give. They roll no dice."""
    if len(parts) == 1:
        known, key, template = Memo(lambda value: work((value,))), parts[0].run, "{1}[{0}]"
    else:
        known, key, template = Memo(work), together(parts), f"{{{len(parts)}}}[{tuple_template(len(parts))}]"
    return plain(lambda scope: known[key(scope)], Form(template, parts, [known]))


def together(parts: Sequence[Code]) -> Callable[[Scope], tuple[Any, ...]]:
    """The values of parts that roll no dice. Most calls have one or two, which need no loop."""
    runs = [part.run for part in parts]
    if len(runs) == 1:
        (only,) = runs
        return lambda scope: (only(scope),)
    if len(runs) == 2:
        first, second = runs
        return lambda scope: (first(scope), second(scope))
    return lambda scope: tuple([run(scope) for run in runs])


class Evaluation:
    """What one expression's code shares while it runs."""

    def __init__(self, depth: Depth, budget: Budget) -> None:
        self.depth, self.budget = depth, budget
        self.outer_loops = len(budget.loops)
        self.varies = False  # Whether the dice that are rolled can vary from case to case.
        self.has_choice = False
        self.has_cut = False  # Whether an endless roll has been cut off, with no depth given.
        self.cut_rules: dict[Rule, float] = {}  # For a rule whose loop was cut off: the least it had added by then.
        self.name_ranks: dict[str, int] = {}  # What stands for each name, in the bounds on what was cut off.
        self.exploding: dict[Hashable, RolledDie] = {}
        self.megabytes = 0.0
        self.last_compiled: tuple[Node, Code] | None = None
        self.functions: dict[Hashable, Callable[..., Any]] = {}

    def function(self, code: Code, names: Sequence[Hashable]) -> Callable[..., Any]:
        """The code as a function of a scope, and then of a value for each name."""
        if (key := (code.run, *names)) not in self.functions:
            self.functions[key] = inlined(code, names)
        return self.functions[key]

    def remember(self, roll: Distribution) -> Distribution:
        self.megabytes += megabytes(roll)
        limits.REMEMBERED.check(self.megabytes)
        return roll

    def shared(self, parts: Sequence[Code], binds: Sequence[Hashable] = ()) -> Sequence[Code]:
        """The parts of one node, with those remembered that use fewer names than it does."""
        needs = NOTHING.union(*[part.needs for part in parts])
        if not needs and not binds:
            return parts
        wider = [needs] * (len(parts) - 1) + [needs.union(binds)]
        return [self._remembered(p) if not p.rolls_no_dice and p.needs < all_ else p for p, all_ in zip(parts, wider)]

    def _remembered(self, code: Code) -> Code:
        names = tuple(code.needs)
        known: dict[tuple[Hashable, ...], Distribution] = {}

        def remembered(scope: Scope) -> Distribution:
            key = tuple([scope[name] for name in names])
            if key not in known:
                loops = max([self.outer_loops, *[scope[LOOPS].get(name, 0) for name in names]])
                known[key] = self.remember(self.budget.once(loops, lambda: charged(code, scope)))
            return known[key]

        return Code(remembered, code.needs, False, 4 * STEPS_PER_NODE, code.height + 2)

    def inner_scope(self, scope: Scope, names: Iterable[Hashable]) -> Scope:
        """A scope for a loop, now open, to give these names their values in."""
        return {**scope, LOOPS: {**scope[LOOPS], **dict.fromkeys(names, len(self.budget.loops))}}

    def mixed(self, mixture: Mixture[Outcome]) -> tuple[dict[Outcome, int], int]:
        self.varies |= len(mixture.by_total) > 1
        return mixture.result()

    def over_cases(
        self,
        cases: Sequence[tuple[Sequence[Any], int]],
        names: Sequence[Hashable],
        body: Code,
        scope: Scope,
        fix: Fix,
    ) -> Distribution:
        """Run the body with the names set to each case's values, and mix the results by the cases' ways."""
        run, steps = body.run, body.steps + 3 + len(names)
        mixture = Mixture[int]()
        tally: dict[int, int] = {}
        with ForecastLoop(spread(cases), fix) as each:
            inner = self.inner_scope(scope, names)
            for values, weight in each:
                charge(steps)
                inner.update(zip(names, values))
                result = run(inner)
                if body.rolls_no_dice:
                    tally[result] = tally.get(result, 0) + weight
                else:
                    mixture.add(weight, table(result), result.total)
        return from_ways(tally) if body.rolls_no_dice else Distribution(*self.mixed(mixture))


def charged(code: Code, scope: Scope) -> Distribution:
    charge(code.steps)
    return code.rolled(scope)


def cases_of(parts: Sequence[Code], scope: Scope) -> list[tuple[tuple[Any, ...], int]]:
    """Every combination of the parts' values, with its ways."""
    if all(part.rolls_no_dice for part in parts):
        return [(tuple([part.run(scope) for part in parts]), 1)]
    tables = [{part.run(scope): 1} if part.rolls_no_dice else ordered(part.run(scope)) for part in parts]
    limits.OUTCOMES.check(count := prod(map(len, tables)))
    charge(count * (4 + 2 * len(parts)))
    return list(zip(product(*tables), map(prod, product(*[each.values() for each in tables]))))
