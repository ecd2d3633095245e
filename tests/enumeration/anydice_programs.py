"""Random AnyDice programs, and their odds by AnyDice's manual: every roll is listed, and nothing is remembered.

A program is written as text and as a Python function together, so no parser is shared with the package either.
"""

import operator
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod, trunc
from typing import NamedTuple

ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: trunc(Fraction(a, b)) if b else 0,
    "&": lambda a, b: int(bool(a and b)),
    "|": lambda a, b: int(bool(a or b)),
}
TESTS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
MOST_CASES = 4_000


class TooSlow(Exception):
    pass


class Pool(NamedTuple):
    count: int
    faces: dict  # The chance of each. The empty die has none.


class Part(NamedTuple):
    text: str
    run: object  # A function of the World and the variables.


class World:
    def __init__(self):
        self.highest_first, self.depth_left, self.cases = True, 10, 0
        self.functions, self.outputs = {}, []

    def spend(self, cases):
        self.cases += cases
        if self.cases > MOST_CASES:
            raise TooSlow

    def rolls(self, pool):
        self.spend(len(pool.faces) ** pool.count)
        found = Counter()
        for roll in product(pool.faces, repeat=pool.count):
            found[tuple(sorted(roll, reverse=self.highest_first))] += prod(pool.faces[face] for face in roll)
        return [(list(roll), chance) for roll, chance in found.items()]

    def totals(self, value):
        if isinstance(value, Pool):
            return die((sum(roll), chance) for roll, chance in self.rolls(value)).faces
        return {sum(value) if isinstance(value, list) else value: Fraction(1)}

    def cases_for(self, kind, value):
        if isinstance(value, Pool):
            return self.rolls(value) if kind == "s" else self.totals(value).items() if kind == "n" else [(value, 1)]
        if kind == "d":
            return [(Pool(1, self.totals(value)), 1)]
        if kind == "n":
            return self.totals(value).items()
        return [([value] if kind == "s" and isinstance(value, int) else value, 1)]

    def call(self, kinds, function, values):
        cases = [self.cases_for(kind, value) for kind, value in zip(kinds, values)]
        self.spend(prod(map(len, cases)))
        results = [(function(*[v for v, _ in case]), prod(c for _, c in case)) for case in product(*cases)]
        if not any(isinstance(value, Pool) and kind in "ns" for kind, value in zip(kinds, values)):
            return results[0][0]
        return die((total, chance * own) for result, chance in results for total, own in self.totals(result).items())

    def operate(self, sign, a, b):
        if isinstance(a, Pool) or isinstance(b, Pool):
            a, b = self.totals(a), self.totals(b)
            if sign in "+-|" and (a or b):
                a, b = a or {0: 1}, b or {0: 1}
            self.spend(len(a) * len(b))
            return die((int((ARITHMETIC | TESTS)[sign](x, y)), a[x] * b[y]) for x in a for y in b)
        if sign in ARITHMETIC:
            return ARITHMETIC[sign](*self.totals(a), *self.totals(b))
        if isinstance(a, list) == isinstance(b, list):
            return int(TESTS[sign](a, b))
        return sum(TESTS[sign](x, y) for x in listed(a) for y in listed(b))

    def at(self, places, value):
        return self.call("s", lambda roll: sum(roll[p - 1] for p in listed(places) if 0 < p <= len(roll)), [value])


def die(chances):
    faces = Counter()
    for face, chance in chances:
        faces[face] += chance
    return Pool(1, {face: Fraction(chance) / faces.total() for face, chance in faces.items()})


def listed(value):
    return value if isinstance(value, list) else [value]


def built_in(template, kinds, function, *parts):
    text = "[" + template.format(*[f"({part.text})" for part in parts]) + "]"
    return Part(text, lambda w, v: w.call(kinds, function, [part.run(w, v) for part in parts]))


class Writer:
    """Numbers, sequences and dice are kept in variables of their own, so that every program is well typed."""

    def __init__(self, random):
        self.random, self.signatures = random, []

    def variable(self, names):
        name = self.random.choice(names)
        return Part(name, lambda w, v: v[name])

    def operation(self, a, b, signs=(*ARITHMETIC, *TESTS)):
        sign = self.random.choice(signs)
        return Part(f"({a.text} {sign} {b.text})", lambda w, v: w.operate(sign, a.run(w, v), b.run(w, v)))

    def position(self, value, size):
        places = self.random.choice([self.number, self.sequence])(size)
        return Part(f"({places.text}@{value.text})", lambda w, v: w.at(places.run(w, v), value.run(w, v)))

    def counted(self, among, size):
        if self.random.random() < 0.3:
            return built_in("{} contains {}", "sn", lambda s, n: int(n in s), among, self.number(size))
        both = self.random.sample([among, self.sequence(size)], 2)
        return built_in("count {} in {}", "ss", lambda a, b: sum(x == y for x in a for y in b), *both)

    def number(self, size):
        choice = self.random.randrange(9 if size > 0 else 3)
        if choice < 2:
            value = self.random.randint(-1, 4)
            return Part(f"({value})", lambda w, v: value)
        if choice == 2:
            return self.variable("MN")
        if choice == 3:
            return self.operation(self.number(size - 1), self.number(size - 1))
        own = self.variable("ST") if self.random.random() < 0.8 else self.sequence(size - 1)
        if choice == 4:
            return Part(f"(#{own.text})", lambda w, v: len(own.run(w, v)))
        if choice == 5:
            return self.operation(*self.random.sample([own, self.random.choice([self.number, self.sequence])(0)], 2))
        return self.counted(own, size - 1) if choice == 6 else self.position(own, size - 1)

    def sequence(self, size):
        choice = self.random.randrange(6 if size > 0 else 3)
        if choice < 2:
            numbers = [self.random.randint(0, 4) for _ in range(self.random.randrange(4))]
            return Part("{" + ", ".join(map(str, numbers)) + "}", lambda w, v: numbers)
        if choice == 2:
            return self.variable("ST")
        inner, number = self.sequence(size - 1), self.number(0)
        if choice == 3:
            return Part(f"{{{inner.text}:2, {number.text}}}", lambda w, v: [*inner.run(w, v) * 2, number.run(w, v)])
        if choice == 4:
            return built_in("reverse {}", "s", lambda numbers: numbers[::-1], inner)
        return Part(f"[sort {inner.text}]", lambda w, v: sorted(inner.run(w, v), reverse=w.highest_first))

    def pool(self):
        count = self.random.randint(1, 4)
        faces = self.random.choice([[1, 2], [1, 2, 3], [1, 2, 3, 4], [0, 0, 1, 3], [-1, 2, 2]])
        return Part(f"({count}d{{{str(faces)[1:-1]}}})", lambda w, v: Pool(count, die((f, 1) for f in faces).faces))

    def dice(self, size):
        choice = self.random.randrange(10 if size > 0 else 3)
        if choice < 3:
            return self.pool() if choice else self.variable("D")
        own = self.dice(size - 1)
        if choice == 3:
            return self.operation(*self.random.sample([own, self.value(size - 1)], 2))
        if choice == 4:
            return self.position(own, 0)
        if choice == 5:
            return self.counted(own, 0)
        if choice == 6:
            word, pick = self.random.choice([("highest", max), ("lowest", min)])
            return built_in(word + " of {} and {}", "nn", pick, own, self.value(size - 1))
        if choice == 7:
            return built_in("absolute {}", "n", abs, own)
        word, pools = self.random.choice(["highest", "lowest"]), [own, self.pool()][: choice - 7]

        def kept(number, *rolls):
            return sum(sorted([face for roll in rolls for face in roll], reverse=word == "highest")[: max(number, 0)])

        template = word + " {} of " + " and ".join(["{}"] * len(pools))
        return built_in(template, "n" + "s" * len(pools), kept, self.number(0), *pools)

    def value(self, size):
        if self.signatures and size > 0 and self.random.random() < 0.4:
            return self.call()
        return self.random.choice([self.number, self.number, self.sequence, self.dice])(size)

    def call(self):
        name, parameters = self.random.choice(self.signatures)
        plain = {"n": self.number, "s": self.sequence, "d": self.dice}
        parts = [self.pool() if self.random.random() < 0.6 else plain[kind](0) for _, kind in parameters]

        def run(world, variables):
            values = [part.run(world, variables) for part in parts]
            if not world.depth_left:
                return Pool(1, {})

            def once(*given):
                world.depth_left -= 1
                result = world.functions[name](world, variables | dict(zip([each for each, _ in parameters], given)))
                world.depth_left += 1
                return Pool(1, {}) if result is None else result

            return world.call([kind for _, kind in parameters], once, values)

        return Part(f"[{name} {' with '.join(part.text for part in parts)}]", run)

    def assignment(self, name, value):
        return Part(f"{name}: {value.text}", lambda w, v: v.update({name: value.run(w, v)}))

    def result(self):
        value = self.value(2)
        return Part(f"result: {value.text}", value.run)

    def statement(self, settable):
        choice = self.random.randrange(3)
        if choice == 0:
            test, result = self.number(2), self.result()
            return Part(
                f"if {test.text} {{ {result.text} }}", lambda w, v: result.run(w, v) if test.run(w, v) else None
            )
        name = self.random.choice(settable)
        step = self.assignment(name, self.number(2) if name in "MN" else self.sequence(1))
        if choice == 1:
            return step
        values = self.sequence(0)

        def loop(world, variables):
            for number in values.run(world, variables):
                variables["N"] = number
                step.run(world, variables)

        return Part(f"loop N over {values.text} {{ {step.text} }}", loop)

    def function(self, name):
        """It sets N first, and otherwise only its parameters, so nothing passes from one roll to the next."""
        parameters = self.random.sample([("S", "s"), ("T", "s"), ("M", "n"), ("D", "d")], self.random.randint(1, 2))
        self.signatures.append((name, parameters))
        settable = ["N", "N", *[each for each, kind in parameters if kind != "d"]]
        first = self.assignment("N", self.variable("M"))
        steps = [first, *[self.statement(settable) for _ in range(self.random.randrange(3))]]
        steps += [self.result()] if self.random.random() < 0.9 else []

        def body(world, variables):
            return next((result for step in steps if (result := step.run(world, variables)) is not None), None)

        signature = " with ".join(f"{each}:{kind}" for each, kind in parameters)
        text = f"function: {name} {signature} {{\n  " + "\n  ".join(step.text for step in steps) + "\n}"
        return Part(text, lambda w, v: w.functions.update({name: body}))

    def output(self):
        value = self.call() if self.random.random() < 0.7 else self.dice(2)

        def run(world, variables):
            shown = value.run(world, variables)
            world.outputs.append(die((n, 1) for n in shown).faces if isinstance(shown, list) else world.totals(shown))

        return Part(f"output {value.text}", run)

    def settings(self):
        order, depth = self.random.choice(["highest", "highest", "lowest"]), self.random.randint(1, 3)
        text = f'set "position order" to "{order} first"\nset "maximum function depth" to {depth}'
        return Part(text, lambda w, v: vars(w).update(highest_first=order == "highest", depth_left=depth))


def random_program(random):
    """Its text, and the chances in each output. Those are None if listing them would take too long."""
    writer, world = Writer(random), World()
    variables = {"M": 2, "N": 3, "S": [3, 1], "T": [2], "D": Pool(2, die([(1, 1), (2, 1)]).faces)}
    parts = [writer.function("first"), writer.function("second"), writer.settings(), again := writer.output()]
    parts += [writer.assignment("M", writer.number(1)), again, writer.settings(), again, writer.output()]
    text = "M: 2 N: 3 S: {3, 1} T: {2} D: 2d2\n" + "\n".join(part.text for part in parts)
    try:
        for part in parts:
            part.run(world, variables)
    except TooSlow:
        return text, None
    return text, world.outputs
