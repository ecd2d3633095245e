"""Random expressions in which pools, names, records and rolls are values, small enough to enumerate."""

from tests.enumeration import values
from tests.enumeration.dice import Dice, Die, Formula, Let, Name, Number, Pool
from tests.enumeration.language import Ask, Count, Mixed, PoolName
from tests.enumeration.programs import PLAIN, Writer, plain_dice


class ValueWriter(Writer):
    def knowing(self, **names):
        return ValueWriter(self.random, self.scope | names)

    def expression(self, levels):
        if levels <= 0:
            return values.RollName() if "r" in self.scope and self.random.random() < 0.4 else self.leaf()
        forms = [self.formula, self.let, self.let_pool, self.question, self.for_faces, self.dependent, self.splits]
        return self.random.choice([*forms, self.fold, self.field, self.same_name, self.with_rule])(levels)

    def members(self, levels):
        return tuple(self.pool_value(levels) for _ in range(self.random.choice([1, 1, 2]))), frozenset()

    def pool(self, levels):
        return self.pool_value(levels - 1 if self.named(frozenset) else levels), frozenset()

    def pool_value(self, levels):
        if levels <= 0 or self.random.random() < 0.2:
            if (names := self.named(frozenset)) and self.random.random() < 0.7:
                return PoolName(self.random.choice(names))
            if self.random.random() < 0.15:
                return Pool(Dice(Number(1), Die((1, 2, 3), ((self.random.choice(["!", "!p"]), None),))))
            return Pool(plain_dice(self.small(dice=False), self.random.randint(2, 3)))
        inner = self.pool_value(levels - 1)
        return self.random.choice(
            [
                values.Where(inner, self.of_a_face()),
                values.Keeping(inner, self.random.choice(["kh", "kl", "dh", "dl"]), self.small()),
                values.EitherPool(self.leaf(), inner, self.pool_value(0)),
                values.Copies(self.random.randint(1, 2), inner),
                Mixed((inner, self.pool_value(0))),
                self.with_rule(levels, gives_a_pool=True),
            ]
        )

    def of_a_face(self, *more):
        first = self.random.choice([Name("face"), Name("n"), *more])
        return Formula(self.random.choice(PLAIN[:5]), (first, self.knowing(face="", n="").leaf(dice=False)))

    def dependent(self, levels):
        def asking(inner, _):
            pool = PoolName(self.random.choice(inner.named(frozenset)))
            return Formula("({}) + ({})", (Count(pool, inner.expression(1)), Count(pool, Ask("highest", (pool,)))))

        return self.let_pool(1, asking)

    def splits(self, levels):
        inner = self.knowing(held=frozenset(), rest=frozenset())
        value = Formula("({}) - ({})", (inner.question(0), Ask("size", (PoolName("rest"),))))
        return values.Splits(self.random.choice(["max", "min", "sum"]), value, self.pool_value(levels - 1))

    def fold(self, levels):
        if self.random.random() < 0.5:
            return values.Fold(self.leaf(), Formula("({}) - ({})", (self.of_a_face(), Name("s"))), self.pool_value(1))
        a, b = (values.FieldOf(Name("s"), name) for name in "ab")
        following = values.Pair(Formula("({}) + ({})", (b, self.of_a_face())), self.of_a_face(a))
        return values.FieldOf(values.Fold(self.pair(1), following, self.pool_value(levels - 1)), "a")

    def pair(self, levels):
        return values.Pair(self.expression(levels - 1), self.expression(levels - 1))

    def field(self, levels):
        a, b = (values.FieldOf(Name("t"), name) for name in "ab")
        pair = values.RepeatedPair(self.random.randint(1, 2), self.pair(levels), self.pair(1))
        return Let("t", pair, Formula(self.random.choice(PLAIN[:5]), (a, b)))

    def same_name(self, levels):
        return values.SameName(self.expression(levels - 1), self.expression(levels - 1))

    def with_rule(self, levels, gives_a_pool=False):
        inner = ValueWriter(self.random, {"p": frozenset(), "a": "", "r": None})
        body = inner.pool_value(levels - 1) if gives_a_pool else inner.asking(levels - 1)
        return values.WithRule(body, self.pool_value(levels - 1), self.leaf(), self.leaf(), gives_a_pool)


def program(random):
    return ValueWriter(random).expression(2)
