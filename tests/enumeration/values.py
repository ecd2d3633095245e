"""Pools, names, records and rolls as values, as trees that write their own notation and list every roll."""

from dataclasses import dataclass
from functools import reduce
from itertools import compress, product

from tests.enumeration.dice import Illegal
from tests.enumeration.language import numbers_of
from tests.enumeration.odds import every_roll, followed, mapped


def _only(odds):
    (value,) = odds
    return value


def _hands(pool, names, depth):
    return mapped(pool.rolls(names, depth), lambda dice: tuple(numbers_of(dice)))


@dataclass(frozen=True)
class Where:
    pool: object
    test: object

    def __str__(self):
        return f"({self.pool} where {self.test})"

    def rolls(self, names, depth):
        def passing(dice):
            return tuple(d for d in dice if _only(self.test.odds(names | {"face": d, "n": dice.count(d)}, depth)))

        return mapped(_hands(self.pool, names, depth), passing)


@dataclass(frozen=True)
class Keeping:
    pool: object
    word: str
    number: object

    def __str__(self):
        return f"pool({self.pool}) {self.word}({self.number})"

    def rolls(self, names, depth):
        def kept(pair):
            dice, number = sorted(pair[0], reverse=self.word[1] == "h"), pair[1]
            if number < 0:
                raise Illegal
            return tuple(sorted(dice[:number] if self.word[0] == "k" else dice[number:]))

        return mapped(every_roll([_hands(self.pool, names, depth), self.number.odds(names, depth)]), kept)


@dataclass(frozen=True)
class EitherPool:
    test: object
    then: object
    otherwise: object

    def __str__(self):
        return f"(if {self.test} then {self.then} else {self.otherwise})"

    def rolls(self, names, depth):
        holds = mapped(self.test.odds(names, depth), bool)
        return followed(holds, lambda true: (self.then if true else self.otherwise).rolls(names, depth))


@dataclass(frozen=True)
class Copies:
    count: int
    pool: object

    def __str__(self):
        return f"repeat({self.count}, pool({self.pool}))"

    def rolls(self, names, depth):
        each = [_hands(self.pool, names, depth) for _ in range(self.count)]
        return mapped(every_roll(each), lambda hands: tuple(sorted(sum(hands, ()))))


@dataclass(frozen=True)
class Splits:
    """Options that tie may differ in their odds, so a choice is compared by its mean."""

    function: str
    value: object
    pool: object

    def __str__(self):
        return f"{self.function}({self.value} for held, rest in splits({self.pool}))"

    def odds(self, names, depth):
        def of(dice):
            picks = product((0, 1), repeat=len(dice))
            parts = {(tuple(compress(dice, pick)), tuple(d for d, p in zip(dice, pick) if not p)) for pick in picks}
            rolls = [self.value.odds(names | {"held": held, "rest": rest}, depth) for held, rest in parts]
            if self.function in ("best", "worst"):
                pick = max if self.function == "best" else min
                return pick(rolls, key=lambda roll: sum(outcome * chance for outcome, chance in roll.items()))
            join = {"max": max, "min": min, "sum": sum}[self.function]
            return reduce(lambda a, b: mapped(every_roll([a, b]), join), rolls)

        return followed(_hands(self.pool, names, depth), of)


@dataclass(frozen=True)
class Fold:
    start: object
    following: object
    pool: object

    def __str__(self):
        return f"fold(s = {self.start}, {self.following} for face, n in {self.pool})"

    def odds(self, names, depth):
        def folded(pair):
            dice, carried = pair
            for face in sorted(set(dice), reverse=True):
                shown = {"s": carried, "face": face, "n": dice.count(face)}
                carried = _only(self.following.odds(names | shown, depth))
            return carried

        return mapped(every_roll([_hands(self.pool, names, depth), self.start.odds(names, depth)]), folded)


@dataclass(frozen=True)
class Pair:
    """A record, whose outcomes are tuples."""

    a: object
    b: object

    def __str__(self):
        return f"(b: {self.b}, a: {self.a})"

    def odds(self, names, depth):
        return every_roll([self.a.odds(names, depth), self.b.odds(names, depth)])


@dataclass(frozen=True)
class RepeatedPair:
    count: int
    pair: object
    less: object

    def __str__(self):
        return f"(repeat({self.count}, {self.pair}) - {self.less})"

    def odds(self, names, depth):
        rolls = [self.less.odds(names, depth), *[self.pair.odds(names, depth) for _ in range(self.count)]]
        return mapped(every_roll(rolls), lambda all_: tuple(sum(rest) - first for first, *rest in zip(*all_)))


@dataclass(frozen=True)
class FieldOf:
    pair: object
    name: str

    def __str__(self):
        return f"({self.pair}).{self.name}"

    def odds(self, names, depth):
        return mapped(self.pair.odds(names, depth), lambda pair: pair["ab".index(self.name)])


@dataclass(frozen=True)
class SameName:
    first: object
    second: object

    def __str__(self):
        return "({} == {})".format(*[f'(if {test} then "yes" else "no")' for test in (self.first, self.second)])

    def odds(self, names, depth):
        both = every_roll([self.first.odds(names, depth), self.second.odds(names, depth)])
        return mapped(both, lambda pair: int(bool(pair[0]) == bool(pair[1])))


@dataclass(frozen=True)
class RollName:
    def __str__(self):
        return "r"

    def odds(self, names, depth):
        return names["r"]()


@dataclass(frozen=True)
class WithRule:
    """A rule of a pool `p`, a number `a` and a roll `r`, and one call of it."""

    body: object
    pool: object
    number: object
    roll: object
    gives_a_pool: bool

    def __str__(self):
        body = f"pool({self.body})" if self.gives_a_pool else self.body
        return f"(def rule(pool p, a, roll r) = {body} in rule({self.pool}, {self.number}, {self.roll}))"

    def odds(self, names, depth):
        def called(pair):
            inner = {"p": pair[0], "a": pair[1], "r": lambda: self.roll.odds(names, depth)}
            return (self.body.rolls if self.gives_a_pool else self.body.odds)(inner, depth)

        return followed(every_roll([_hands(self.pool, names, depth), self.number.odds(names, depth)]), called)

    rolls = odds


def loop_by_matrix(steps, ends):
    """The chance of each end from state 0, by Gauss–Jordan elimination. A state's row holds its chances."""
    size = len(steps)
    matrix = [[(i == j) - steps[i][j] for j in range(size)] + ends[i] for i in range(size)]
    for i in range(size):
        matrix[i] = [each / matrix[i][i] for each in matrix[i]]
        for j in set(range(size)) - {i}:
            matrix[j] = [a - matrix[j][i] * b for a, b in zip(matrix[j], matrix[i])]
    return matrix[0][size:]
