"""Calls. One that is given dice for a number or a sequence runs once for each roll, and mixes the results."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import Any, TypeAlias

from oddsbook import limits
from oddsbook.anydice import tree, views
from oddsbook.anydice.errors import message, refusal
from oddsbook.anydice.library import LIBRARY, BuiltIn, as_sequence
from oddsbook.anydice.machine import Code, Machine
from oddsbook.anydice.rolls import BYTES_PER_ROLL, Rolls, sorted_rolls
from oddsbook.anydice.scope import assigned, nodes
from oddsbook.anydice.values import EMPTY, Dice, Value, as_dice, bytes_in, charge_for_key, mixture, summed
from oddsbook.budget import ForecastLoop, charge, foresee
from oddsbook.counting.distribution import ordered
from oddsbook.errors import OddsbookError, nearest

Cases: TypeAlias = Sequence[tuple[Value, int]]  # The values that one parameter takes, each with its ways.
Results: TypeAlias = dict[Value, int]  # The ways of each.
Compile: TypeAlias = Callable[[tree.Expression], Code]

TYPES = {"n": int, "s": tuple, "d": Dice}
BATCH = 256  # Runs are charged this many at a time.
STEPS_PER_RUN = 5
STEPS_PER_CALL = 30
STEPS_TO_REMEMBER = 130


def function_named(name: str, machine: Machine, compile_value: Compile) -> Callable[[list[Value]], Value]:
    if name in machine.definitions:
        return Function(machine.definitions[name], machine, compile_value).call
    if name in LIBRARY:
        return _built_in(name, LIBRARY[name], machine)
    near = nearest(name, [*machine.definitions, *LIBRARY])
    raise refusal("no_function", name=name, hint=message("did_you_mean" if near else "define_it", name=near))


def _convert(arguments: list[Value], kinds: str, machine: Machine) -> list[int]:
    """Give each argument the kind of its parameter, and return the places of the dice that must be rolled for it."""
    rolled = []
    for place, kind in enumerate(kinds):
        if kind == "?" or type(value := arguments[place]) is TYPES[kind]:
            continue
        if isinstance(value, Dice):
            rolled.append(place)
        elif kind == "n":
            arguments[place] = summed(value)
        elif kind == "s":
            arguments[place] = as_sequence(value)
        else:
            arguments[place] = machine.recall(("as dice", value), as_dice, value)
    return rolled


def _cases(dice: Any, kind: str, machine: Machine, seen: Sequence[tuple[views.Look, Value]] | None = None) -> Cases:
    if dice is EMPTY:
        return []
    if kind == "n":
        return list(ordered(dice.summed).items())
    ways, reach = views.narrowed(dice, seen)
    key = ("rolls", dice.count, reach, *ways.items())
    rolls: Rolls | None = machine.remembered.get(key)
    if rolls is None:
        rolls = sorted_rolls(ways, dice.count, machine.settings.highest_first, reach)
        machine.remember(key, rolls, len(rolls) * (BYTES_PER_ROLL + 8 * dice.count))
    return rolls


def _built_in(name: str, built_in: BuiltIn, machine: Machine) -> Callable[[list[Value]], Value]:
    kinds, run = built_in

    def call(arguments: list[Value]) -> Value:
        rolled = _convert(arguments, kinds, machine)
        for argument in arguments:
            if type(argument) is Dice:
                return machine.recall((name, *arguments), with_dice, arguments, rolled)
        return run(machine.settings, *arguments)

    def with_dice(arguments: list[Value], rolled: list[int]) -> Value:
        return over_rolls(arguments, rolled[0]) if rolled else run(machine.settings, *arguments)

    def over_rolls(arguments: list[Value], place: int) -> Value:
        """No built-in function has two parameters that are rolled."""
        results: Results = {}
        with ForecastLoop(_cases(arguments[place], kinds[place], machine), message("fewer_rolls")) as each:
            for arguments[place], ways in each:
                charge(STEPS_PER_CALL)
                result = run(machine.settings, *arguments)
                results[result] = results.get(result, 0) + ways
        return mixture(results)

    return call


class Function:
    """One of the program's own, as it stands among the functions that are defined now."""

    def __init__(self, definition: tree.Definition, machine: Machine, compile_value: Compile) -> None:
        name, self.parameters, self.kinds, body = definition
        self.definition, self.machine, self.compile_value = definition, machine, compile_value
        self.body = machine.bodies[name]
        self.assigned = assigned(body)
        self.own = sorted(self.assigned | set(self.parameters))
        self.outer = sorted(machine.scopes.outer_variables(name))
        # AnyDice does not clear a function's variables between rolls, so these may pass from one run to the next.
        self.carried = sorted(self.assigned.intersection(self.outer))
        callees = machine.scopes.reachable(name)
        self.is_recursive = name in callees
        self.remembers_runs = bool(callees) and not self.carried
        self.steps = STEPS_PER_RUN + 2 * len(nodes(body))
        # If a parameter is named twice, the first one counts.
        self.places = [self.parameters.index(each) for each in dict.fromkeys(self.parameters)]
        self.looks: dict[int, list[tuple[views.Look, Code]] | None] = {}
        for variable in (*self.own, *self.outer):
            machine.variables.setdefault(variable, None)

    def call(self, arguments: list[Value]) -> Value:
        machine = self.machine
        depth, most = machine.depth + 1, machine.settings.function_depth
        if depth > most:
            machine.deepest = depth
            machine.notes[message("cut_off", depth=most)] = None
            return EMPTY
        rolled = _convert(arguments, self.kinds, machine)
        return self.recall(arguments, rolled)

    def recall(self, arguments: list[Value], rolled: list[int]) -> Value:
        """A result holds at any depth that leaves room for the calls it made, or if it was cut off, at its own."""
        machine, variables = self.machine, self.machine.variables
        depth, most = machine.depth + 1, machine.settings.function_depth
        key = (self, *arguments, *map(variables.get, self.outer))
        size = charge_for_key(key)
        entry = machine.remembered.get(key)
        if entry is None or depth + entry[1] > most:
            entry = machine.remembered.get((key, depth))
        if entry is None:
            outer_deepest, machine.deepest = machine.deepest, depth
            value = self.work_out(arguments, rolled)
            entry = value, machine.deepest - depth
            machine.remember(key if machine.deepest <= most else (key, depth), entry, size + bytes_in(value))
            machine.deepest = outer_deepest
        if depth + entry[1] > machine.deepest:
            machine.deepest = depth + entry[1]
        return entry[0]

    def work_out(self, arguments: list[Value], rolled: list[int]) -> Value:
        machine, variables = self.machine, self.machine.variables
        charge(STEPS_TO_REMEMBER + self.steps)
        saved = {name: variables[name] for name in self.own}
        for place in self.places:
            variables[self.parameters[place]] = arguments[place]
        if rolled:
            value: Value | None = mixture(self.over_rolls(arguments, rolled))
            for name in self.carried:
                if saved[name] not in (None, variables[name]):
                    machine.notes[message("carried", name=self.definition.name, variable=name)] = None
        else:
            machine.depth += 1
            limits.CALL_DEPTH.check(machine.depth, "the program")
            value = self.run_recursively() if self.is_recursive else self.body()
            machine.depth -= 1
        variables.update(saved)
        return EMPTY if value is None else value

    def run_recursively(self) -> Value | None:
        """Its first runs do the work that later ones remember, so they are no guide to the cost of the rest."""
        machine, budget, began = self.machine, self.machine.budget, self.machine.recursion_began
        if began is None:
            machine.recursion_began = budget.spent
        else:
            limits.RECURSION.check(budget.spent - began, "the program")
        value = budget.once(0, self.body)
        machine.recursion_began = began
        return value

    def over_rolls(self, arguments: list[Value], rolled: list[int]) -> Results:
        """The ways of each result. The first parameter changes fastest, as in AnyDice."""
        cases = [_cases(arguments[at], self.kinds[at], self.machine, self.seen(at, rolled)) for at in rolled]
        foresee(prod(map(len, cases)) * STEPS_PER_RUN)
        batches = [cases[0][start : start + BATCH] for start in range(0, len(cases[0]), BATCH)]
        by_memory = self.remembers_runs and all(self.kinds[place] == "n" for place in rolled)
        run_batch = self.recall_each if by_memory else self.run_each
        results: Results = {}
        work = ((others, batch) for others in product(*reversed(cases[1:])) for batch in batches)
        with ForecastLoop(range(prod(map(len, cases[1:])) * len(batches)), message("fewer_rolls")) as each:
            for _, (others, batch) in zip(each, work):
                weight = 1
                for place, (value, ways) in zip(reversed(rolled), others):
                    arguments[place] = value
                    weight *= ways
                run_batch(arguments, rolled[0], batch, weight, results)
        return results

    def recall_each(self, arguments: list[Value], place: int, cases: Cases, weight: int, results: Results) -> None:
        charge(len(cases) * 3 * STEPS_PER_RUN)
        for arguments[place], ways in cases:
            result = summed(self.recall(arguments, []))
            results[result] = results.get(result, 0) + ways * weight

    def run_each(self, arguments: list[Value], place: int, cases: Cases, weight: int, results: Results) -> None:
        machine, variables, body = self.machine, self.machine.variables, self.body
        charge(STEPS_PER_CALL + len(cases) * self.steps)
        others = {self.parameters[each]: arguments[each] for each in self.places if each != place}
        variables.update(others)
        name = self.parameters[place] if place in self.places else ""
        is_changed = not self.assigned.isdisjoint(others)
        machine.depth += 1
        limits.CALL_DEPTH.check(machine.depth, "the program")
        for variables[name], ways in cases:
            if is_changed:
                variables.update(others)
            if (result := body()) is not None:
                if type(result) is tuple:
                    result = summed(result)
                results[result] = results.get(result, 0) + ways * weight
        machine.depth -= 1

    def seen(self, place: int, rolled: Iterable[int]) -> list[tuple[views.Look, Value]] | None:
        """Each look at a sequence, with the value of its other side, if those are the same for every roll."""
        if self.kinds[place] != "s" or self.carried:
            return None
        if place not in self.looks:
            looks = views.looks_at(self.parameters[place], self.definition, self.machine.scopes)
            self.looks[place] = None if looks is None else [(each, self.compile_value(each.other)) for each in looks]
        varying = self.assigned | {self.parameters[each] for each in rolled}
        if (compiled := self.looks[place]) is None or not all(views.is_fixed(a.other, varying) for a, _ in compiled):
            return None
        try:
            return [(look, other()) for look, other in compiled]
        except OddsbookError:  # It is a fault only if a run gets as far as that look.
            return None
