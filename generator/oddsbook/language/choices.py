"""What to do at the first `best` or `worst` that a roll comes to, for each case of what was rolled before it."""

import re
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from oddsbook.counting.distribution import table
from oddsbook.counting.hands import splits
from oddsbook.language.evaluate.calls import Calls, written
from oddsbook.language.evaluate.code import LOOPS, Code, Scope, cases_of
from oddsbook.language.evaluate.compiler import Compiler
from oddsbook.language.evaluate.invoking import with_pools_rolled
from oddsbook.language.evaluate.named_pools import hands_code, in_advance
from oddsbook.language.evaluate.options import each_value, whole_numbers
from oddsbook.language.evaluate.planning import planned
from oddsbook.language.in_words import is_test
from oddsbook.language.syntax.tree import Call, Given, If, Invoke, Let, LetPool, Name, Node, OverRange, OverSplits
from oddsbook.language.syntax.walk import calls_itself, children, descendants, names_bound, rolls_dice, rules_reached
from oddsbook.language.wording import words
from oddsbook.words import listed

MOST_CASES = 3_000
DEEPEST = 100


class Option(NamedTuple):
    text: str
    mean: Fraction


class Choice(NamedTuple):
    when: str  # What was rolled. Empty if it makes no difference.
    best: tuple[str, ...]  # More than one if they are exactly as good.
    options: tuple[Option, ...]  # Best first. Empty if several cases were merged, as their means differ.
    is_chance: bool  # Whether each mean is the chance of a test.
    rolled: tuple[tuple[str, str], ...] = ()  # The names and values in `when`.


class _Rolled(NamedTuple):
    name: str
    value: Any
    roll: Node | None


Seen: TypeAlias = tuple[_Rolled, ...]


class _TooMany(Exception):
    """No reader would go through that many cases."""


def _is_choice(node: Node) -> bool:
    return isinstance(node, Call | OverRange | OverSplits) and node.function in ("best", "worst")


def has_choice(node: Node) -> bool:
    bodies = [node, *[rule.body for rule in rules_reached(node)]]
    return any(_is_choice(each) for body in bodies for each in descendants(body))


def choices(node: Node, calls: Calls) -> list[Choice]:
    """`calls` are those that worked the node out, so that each option's worth is already known."""
    try:
        found = list(_Search().first_choices(Compiler(calls.evaluation, calls), node, {LOOPS: {}}, (), 0))
    except _TooMany:
        return []
    return _merged([(tuple((each.name, each.value) for each in seen), choice) for seen, choice in found])


class _Search:
    def __init__(self) -> None:
        self.cases = 0
        self.visited: set[Hashable] = set()
        self.known: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Any) -> Any:
        if key not in self.known:
            self.known[key] = make()
        return self.known[key]

    def code(self, compiler: Compiler, node: Node) -> Code:
        code: Code = self.once((id(node), "code"), lambda: compiler.code(node))
        return code

    def leads_to_one(self, node: Node) -> bool:
        return bool(self.once((id(node), "chooses"), lambda: has_choice(node)))

    def first_choices(
        self, compiler: Compiler, node: Node, scope: Scope, seen: Seen, depth: int
    ) -> Iterator[tuple[Seen, Choice]]:
        if not self.leads_to_one(node):
            return
        if depth > DEEPEST:
            raise _TooMany
        if isinstance(node, Call | OverRange | OverSplits) and _is_choice(node):
            yield from self.at_choice(compiler, node, scope, seen)
            return
        for inner, part, values, rolled in self.onward(compiler, node, scope):
            self.cases += bool(rolled)
            if self.cases > MOST_CASES:
                raise _TooMany
            yield from self.first_choices(inner, part, values, seen + rolled, depth + 1)

    def onward(self, compiler: Compiler, node: Node, scope: Scope) -> Iterator[tuple[Compiler, Node, Scope, Seen]]:
        """The parts that come next, each with its scope and with what was rolled on the way."""
        parts = children(node)
        earlier = parts[:-1] if names_bound(node) else parts
        if isinstance(node, If | Given):
            for test, then in [*node.rows, (1, node.otherwise)] if isinstance(node, If) else [(node.test, node.value)]:
                if self.leads_to_one(test):
                    yield compiler, test, scope, ()
                    return
                outcomes = table(self.code(compiler, test).rolled(scope))
                if any(outcomes):
                    yield compiler, then, scope, ()
                if all(outcomes):
                    return
        elif (first := next(filter(self.leads_to_one, earlier), None)) is not None:
            yield compiler, first, scope, ()
        elif isinstance(node, Let):
            cases = [values for values, _ in cases_of([self.code(compiler, node.value)], scope)]
            yield from _each(compiler, node.body, scope, [node.name], [node.name], [node.value], cases)
        elif isinstance(node, LetPool):
            yield from self.after_pool(compiler, node, scope)
        elif isinstance(node, Invoke):
            given = cases_of([self.code(compiler, each) for each in node.arguments], scope)
            cases = sorted({rolled for values, _ in given for rolled, _ in with_pools_rolled(values)})
            cases = [
                values for values in cases if (node.rule, values) not in self.visited or not calls_itself(node.rule)
            ]
            self.visited.update((node.rule, values) for values in cases)
            names = node.rule.parameters
            yield from _each(compiler, node.rule.body, {LOOPS: {}}, names, names, node.arguments, cases)

    def after_pool(
        self, compiler: Compiler, node: LetPool, scope: Scope
    ) -> Iterator[tuple[Compiler, Node, Scope, Seen]]:
        if (plan := self.once((id(node), "plan"), lambda: planned(node))) and not plan.late:
            asking, slots, knowing = self.once((id(node), "asking"), lambda: in_advance(compiler, plan))
            asked = [asker.node for asker in asking.askers]
            typed = [each.span.typed for each in asked]
            return _each(knowing, plan.body, scope, slots, typed, asked, sorted(asking.ways(scope)))
        hands = sorted(hands_code(compiler, node).run(scope))
        return _each(compiler, node.body, scope, [node.name], [node.name], [None], [(hand,) for hand in hands])

    def at_choice(
        self, compiler: Compiler, node: Call | OverRange | OverSplits, scope: Scope, seen: Seen
    ) -> Iterator[tuple[Seen, Choice]]:
        if isinstance(node, Call):
            texts = [_spelled(option, typed, seen) for option, typed in zip(node.arguments, _typed_arguments(node))]
            means = [self.code(compiler, option).rolled(scope).mean for option in node.arguments]
        else:
            if isinstance(node, OverSplits):
                cases: Sequence[Sequence[Any]] = splits(self.code(compiler, node.pool[0]).run(scope))
                texts = [words("hold", dice=written(held)) for held, _ in cases]
            else:
                ends = cases_of([self.code(compiler, node.first), self.code(compiler, node.last)], scope)
                cases = whole_numbers(*ends[0][0]) if len(ends) == 1 else []
                texts = [words("pick", name=node.name.rstrip("'"), value=number) for (number,) in cases]
            value = self.code(compiler, node.value)
            found = each_value(compiler, value, names_bound(node), cases, scope)
            means = [Fraction(each) if value.rolls_no_dice else each.mean for each in found]
        if options := sorted(map(Option, texts, means), key=lambda each: each.mean, reverse=node.function == "best"):
            best = tuple(dict.fromkeys(each.text for each in options if each.mean == options[0].mean))
            yield seen, Choice("", best, tuple(options), self.once((id(node), "test"), lambda: is_test(node)))


def _each(
    compiler: Compiler,
    body: Node,
    scope: Scope,
    keys: Sequence[Hashable],
    names: Sequence[str],
    rolls: Sequence[Node | None],
    cases: Sequence[Sequence[Any]],
) -> Iterator[tuple[Compiler, Node, Scope, Seen]]:
    """The body for each case of some values. Those that never differ were not rolled."""
    varying = [place for place in range(len(keys)) if any(case[place] != cases[0][place] for case in cases)]
    for case in cases:
        seen = tuple(_Rolled(names[place].rstrip("'"), case[place], rolls[place]) for place in varying)
        yield compiler, body, scope | dict(zip(keys, case)), seen


def _spelled(option: Node, typed: str, seen: Seen) -> str:
    """An option as typed, unless it plainly keeps the last roll or makes it again."""
    if seen and (option == seen[-1].roll if not isinstance(option, Name) else option.name.rstrip("'") == seen[-1].name):
        return words("roll_again" if rolls_dice(option) else "keep")
    return typed


def _typed_arguments(call: Call) -> list[str]:
    text = call.span.typed.partition("(")[2][:-1]
    starts, depth = [0], 0
    for found in re.finditer(r'"[^"]*"|[][(){},]', text):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if found[0] == "," and not depth:
            starts.append(found.end())
    return [text[start : end - 1].strip() for start, end in zip(starts, [*starts[1:], len(text) + 1])]


Case: TypeAlias = tuple[tuple[tuple[str, Any], ...], Choice]


def _merged(cases: list[Case]) -> list[Choice]:
    """Leaves out each roll that makes no difference, and then joins neighbouring values of the last one left."""
    for name in dict.fromkeys(name for seen, _ in cases for name, _ in seen):
        without = [(tuple(each for each in seen if each[0] != name), choice) for seen, choice in cases]
        if len({(seen, choice.best) for seen, choice in without}) == len({seen for seen, _ in without}):
            cases = without
    distinct: dict[Hashable, Case] = {}
    for seen, choice in cases:
        _, first = distinct.setdefault((seen, choice.best), (seen, choice))
        if first.options != choice.options:
            distinct[seen, choice.best] = (seen, choice._replace(options=()))
    return [_of_run(list(run)) for _, run in groupby(distinct.values(), _neighbourhood)]


def _neighbourhood(case: Case) -> Hashable:
    seen, choice = case
    return (seen[:-1], seen[-1][0], choice.best) if seen and isinstance(seen[-1][1], int) else (seen, choice.best)


def _of_run(run: Sequence[Case]) -> Choice:
    seen, choice = run[0]
    values = [written(value) for _, value in seen]
    if len(run) > 1:
        values[-1] = words("range", first=values[-1], last=written(run[-1][0][-1][1]))
    rolled = tuple((name, value) for (name, _), value in zip(seen, values))
    when = listed([words("rolled_as", name=name, value=value) for name, value in rolled])
    return choice._replace(when=when, rolled=rolled, options=choice.options if len(run) == 1 else ())
