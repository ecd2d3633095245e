"""The rule language's forms, as trees that write their own notation and list every roll."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, permutations
from math import ceil, floor, perm

from tests.enumeration.dice import Illegal, Number
from tests.enumeration.odds import MOST_ROLLS, TooManyRolls, every_roll, fair, followed, gathered, mapped, sure

AGAIN, FAILED = "again", "failed"  # In place of an outcome, for a case that does not count.


def _longest_run(dice):
    faces = sorted(set(dice))
    return max((len(list(run)) for _, run in groupby(enumerate(faces), lambda pair: pair[1] - pair[0])), default=0)


# Each takes the dice, highest first, and then its other arguments.
QUESTIONS = {
    "sum": sum,
    "size": len,
    "highest": lambda dice, n=1: sum(dice[:n]),
    "lowest": lambda dice, n=1: sum(dice[::-1][:n]),
    "nth": lambda dice, n: dice[n - 1] if 1 <= n <= len(dice) else 0,
    "largest_set": lambda dice: max(Counter(dice).values(), default=0),
    "sets": lambda dice, n: sum(times >= n for times in Counter(dice).values()),
    "straight": _longest_run,
    "wins": lambda dice, others: sum(ours > theirs for ours, theirs in zip(dice, others)),
}


@dataclass(frozen=True, order=True)
class Marked:
    """A face with symbols. A plain face is just its number."""

    number: int
    symbols: tuple


def numbers_of(dice):
    return sorted((die.number if isinstance(die, Marked) else die for die in dice), reverse=True)


def _unordered(dice):
    return tuple(sorted(dice, key=repr))


def _counts(count, names, depth):
    counts = count.odds(names, depth)
    if min(counts) < 0:
        raise Illegal
    return counts


def _written(count):
    return str(count) if isinstance(count, Number) and count.value >= 0 else f"({count})"


@dataclass(frozen=True)
class FaceList:
    entries: tuple  # Each is a range of numbers, or None for no number; then its symbols, and its weight.

    def __str__(self):
        def entry(numbers, symbols, weight):
            ends = [] if numbers is None else [f"{numbers[0]}..{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])]
            return "+".join([*ends, *symbols]) + (f": {weight}" if weight != 1 else "")

        return "{" + ", ".join(entry(*each) for each in self.entries) + "}"

    @property
    def faces(self):
        return [
            Marked(number, symbols) if symbols else number
            for numbers, symbols, weight in self.entries
            for number in numbers or [0]
            for _ in range(weight)
        ]


@dataclass(frozen=True)
class ListedDice:
    count: object
    faces: FaceList

    def __str__(self):
        return f"{_written(self.count)}d{self.faces}"

    def rolls(self, names, depth):
        return followed(_counts(self.count, names, depth), lambda n: every_roll([fair(self.faces.faces)] * n))


@dataclass(frozen=True)
class Draw:
    count: object
    faces: FaceList

    def __str__(self):
        return f"draw({self.count}, {self.faces})"

    def rolls(self, names, depth):
        deck = self.faces.faces

        def dealt(n):
            if n > len(deck):
                raise Illegal
            if perm(len(deck), n) > MOST_ROLLS:
                raise TooManyRolls
            return fair([_unordered(hand) for hand in permutations(deck, n)])

        return followed(_counts(self.count, names, depth), dealt)


@dataclass(frozen=True)
class Repeat:
    count: object
    roll: object

    def __str__(self):
        return f"repeat({self.count}, {self.roll})"

    def rolls(self, names, depth):
        counts = _counts(self.count, names, depth)
        roll = self.roll.odds(names, depth) if max(counts) else {}
        return followed(counts, lambda n: every_roll([roll] * n))


@dataclass(frozen=True)
class Variable:
    """A term with a number from anywhere: `make` gives the term for each value, and `pattern` its notation."""

    pattern: str
    number: object
    make: object

    def __str__(self):
        return self.pattern.format(self.number)

    def odds(self, names, depth):
        return followed(self.number.odds(names, depth), lambda n: self.make(n).odds(names, depth))


@dataclass(frozen=True)
class Mixed:
    terms: tuple

    def __str__(self):
        return f"pool({', '.join(map(str, self.terms))})"

    def rolls(self, names, depth):
        return mapped(every_roll([term.rolls(names, depth) for term in self.terms]), lambda r: _unordered(sum(r, ())))


@dataclass(frozen=True)
class PoolName:
    name: str

    def __str__(self):
        return self.name

    def rolls(self, names, depth):
        return sure(names[self.name])


@dataclass(frozen=True)
class Ask:
    function: str  # A key of QUESTIONS.
    pools: tuple
    numbers: tuple = ()

    def __str__(self):
        return f"{self.function}({', '.join(map(str, (*self.pools, *self.numbers)))})"

    def odds(self, names, depth):
        numbers = [_counts(number, names, depth) for number in self.numbers]
        pools = [mapped(pool.rolls(names, depth), lambda dice: tuple(numbers_of(dice))) for pool in self.pools]
        return mapped(every_roll(pools + numbers), lambda given: QUESTIONS[self.function](*given))


@dataclass(frozen=True)
class Count:
    pool: object
    wanted: object  # A symbol, or a number that a die must reach.

    def __str__(self):
        return f"count({self.pool}, {'' if isinstance(self.wanted, str) else '>='}{self.wanted})"

    def odds(self, names, depth):
        rolls = self.pool.rolls(names, depth)
        if isinstance(self.wanted, str):
            return mapped(rolls, lambda dice: sum(getattr(die, "symbols", ()).count(self.wanted) for die in dice))
        both = every_roll([rolls, self.wanted.odds(names, depth)])
        return mapped(both, lambda pair: sum(number >= pair[1] for number in numbers_of(pair[0])))


def _combined(function, rolls):
    if not rolls:
        return sure(0)
    if function in ("best", "worst"):
        means = [sum(outcome * chance for outcome, chance in roll.items()) for roll in rolls]
        return rolls[means.index(max(means) if function == "best" else min(means))]
    return mapped(every_roll(rolls), {"sum": sum, "max": max, "min": min}[function])


@dataclass(frozen=True)
class ForFaces:
    function: str
    value: object
    names: tuple
    pools: tuple

    def __str__(self):
        return f"{self.function}({self.value} for {', '.join(self.names)} in {', '.join(map(str, self.pools))})"

    def odds(self, names, depth):
        def of(rolled):
            hands = [numbers_of(dice) for dice in rolled]
            shown = [(face, *(hand.count(face) for hand in hands)) for face in set().union(*hands)]
            return _combined(self.function, [self.value.odds(names | dict(zip(self.names, s)), depth) for s in shown])

        return followed(every_roll([mapped(pool.rolls(names, depth), _unordered) for pool in self.pools]), of)


@dataclass(frozen=True)
class ForRange:
    function: str
    value: object
    name: str
    first: object
    last: object

    def __str__(self):
        return f"{self.function}({self.value} for {self.name} in ({self.first})..({self.last}))"

    def odds(self, names, depth):
        def between(ends):
            rolls = [self.value.odds(names | {self.name: n}, depth) for n in range(ends[0], ends[1] + 1)]
            return _combined(self.function, rolls)

        return followed(every_roll([self.first.odds(names, depth), self.last.odds(names, depth)]), between)


@dataclass(frozen=True)
class Choice:
    function: str
    options: tuple

    def __str__(self):
        return f"{self.function}({', '.join(map(str, self.options))})"

    def odds(self, names, depth):
        return _combined(self.function, [option.odds(names, depth) for option in self.options])


EXACTLY = {
    "({}) / ({}) * ({})": lambda a, b, c: Fraction(a, b) * c,
    "({}) / 2 + ({}) / 3 - ({})": lambda a, b, c: Fraction(a, 2) + Fraction(b, 3) - c,
    "max(({}) / 3, ({})) / (({}) / 2)": lambda a, b, c: max(Fraction(a, 3), b) / Fraction(c, 2),
    "-abs(({}) / 4) * ({}) + ({})": lambda a, b, c: -abs(Fraction(a, 4)) * b + c,
}


@dataclass(frozen=True)
class Rounded:
    function: str
    pattern: str  # A key of EXACTLY.
    parts: tuple  # With no division of their own.

    def __str__(self):
        return f"{self.function}({self.pattern.format(*self.parts)})"

    def odds(self, names, depth):
        rounding = floor if self.function == "floor" else ceil
        rolls = every_roll([part.odds(names, depth) for part in self.parts])
        try:
            return mapped(rolls, lambda values: rounding(EXACTLY[self.pattern](*values)))
        except ZeroDivisionError:
            raise Illegal from None


@dataclass(frozen=True)
class Given:
    value: object
    test: object

    def __str__(self):
        return f"({self.value}) given {self.test}"

    def odds(self, names, depth):
        holds = mapped(self.test.odds(names, depth), bool)
        return followed(holds, lambda true: self.value.odds(names, depth) if true else sure(FAILED))


def of_cases_left(odds):
    """The odds without the cases that fail or roll again, and the chance of the others."""
    left = {outcome: chance for outcome, chance in odds.items() if outcome not in (AGAIN, FAILED)}
    if not left:
        raise Illegal
    return gathered((outcome, chance / sum(left.values())) for outcome, chance in left.items()), sum(left.values())


@dataclass(frozen=True)
class Define:
    name: str
    parameters: tuple
    rule: object
    body: object

    def __str__(self):
        return f"def {self.name}({', '.join(self.parameters)}) = {self.rule} in {self.body}"

    def odds(self, names, depth):
        return self.body.odds(names | {("rule", self.name): (self, {})}, depth)


@dataclass(frozen=True)
class Invoke:
    """A call with its caller's own arguments must be the caller's whole result."""

    name: str
    arguments: tuple

    def __str__(self):
        return f"{self.name}({', '.join(map(str, self.arguments))})"

    def odds(self, names, depth):
        define, known = names["rule", self.name]
        rules = {key: rule for key, rule in names.items() if key[0] == "rule"}

        def called(values):
            if names.get(("call",)) == (self.name, values):
                return sure(AGAIN)
            if values not in known:
                inner = rules | dict(zip(define.parameters, values)) | {("call",): (self.name, values)}
                known[values] = of_cases_left(define.rule.odds(inner, depth))[0]
            return known[values]

        return followed(every_roll([argument.odds(names, depth) for argument in self.arguments]), called)
