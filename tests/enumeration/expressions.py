"""Random expressions, small enough to enumerate."""

from tests.enumeration.dice import (
    EXPLOSIONS,
    FORMULAS,
    Dice,
    Die,
    Faces,
    Formula,
    Group,
    If,
    Let,
    Name,
    Number,
    Pool,
    Query,
)

CUSTOM_FACES = [(-1, 0, 1), (0, 0, 1), (1, 1, 2, 5), (-3, -1), (2, 4, 8), (0, 7, 1000), (-2, 0, 0, 3), (5, 5)]


def expression(random, levels, scope=()):
    """`scope` holds a (name, kind) pair for each enclosing let: a total, a pool, or a pool that adds dice."""

    def part(*bound):
        return expression(random, levels - 1, (*scope, *bound))

    if levels <= 0:
        if scope and random.random() < 0.65:
            return _use_of_name(random, scope)
        return Number(random.randint(-2, 5)) if random.random() < 0.3 else pool(random, 0, scope)
    kind, name = random.choice(["formula", "formula", "pool", "if", "let", "let pool"]), random.choice("abc")
    if kind == "formula":
        pattern = random.choice(list(FORMULAS))
        return Formula(pattern, tuple(part() for _ in range(pattern.count("{}"))))
    if kind == "if":
        return If(part(), part(), part())
    if kind == "let":
        return Let(name, part(), part((name, "total")))
    if kind == "pool":
        return pool(random, levels, scope)
    return let_pool(random, levels, scope, name)


def let_pool(random, levels, scope=(), name="p"):
    rolled = pool(random, levels - 1, scope, counted=False)
    inner = (*scope, (name, "growing" if _adds_dice(rolled.source) else "pool"))
    return Let(name, rolled, expression(random, levels - 1, inner), as_pool=True)


def pool(random, levels, scope=(), counted=True):
    if levels and random.random() < 0.5:
        kinds = [expression(random, levels - 1, scope) for _ in range(3)]
        source = Group(tuple(random.choice(kinds) for _ in range(random.randint(2, 3))))
        size = len(source.members)
    elif levels and random.random() < 0.5:
        count = Formula("min({}, {})", (Formula("abs({})", (expression(random, levels - 1, scope),)), Number(3)))
        source, size = Dice(count, die(random)), 1
    else:
        size = random.choice([0, 1, 1, 2, 2, 3, 3, 4])
        source = Dice(Number(size), die(random))
    keeps = []
    for _ in range(0 if _adds_dice(source) else random.choice([0, 0, 1, 1, 2])):
        word, number = random.choice(["kh", "kl", "dh", "dl"]), random.randint(min(size, 1), size)
        size = number if word[0] == "k" else size - number
        keeps.append((word, number))
    success = _condition(random, range(5)) if counted and random.random() < 0.25 else None
    failure = _condition(random, range(3)) if success and random.random() < 0.5 else None
    return Pool(source, tuple(keeps), success, failure)


def die(random):
    faces = random.choice(CUSTOM_FACES) if random.random() < 0.35 else tuple(range(1, random.randint(2, 5) + 1))
    words = random.sample(["ro", "rr", "min", "max", random.choice(EXPLOSIONS)], random.choice([0, 0, 1, 1, 2, 3]))
    return Die(faces, tuple((word, _detail(random, word, faces)) for word in words))


def _detail(random, word, faces):
    if word in ("min", "max"):
        return random.choice(faces) + random.randint(-1, 1)
    return None if word in EXPLOSIONS and random.random() < 0.5 else _condition(random, faces)


def _condition(random, faces):
    return Faces(random.choice(["=", "=", ">=", "<="]), random.choice(faces))


def _adds_dice(source):
    return isinstance(source, Dice) and any(word in ("!", "!p", "xo") for word, _ in source.die.modifiers)


def _use_of_name(random, scope):
    name, kind = random.choice(list(dict(scope).items()))
    if kind == "total":
        return Name(name)
    function = random.choice(["highest", "lowest", "sum", "count", *["largest_set"] * (kind == "pool")])
    faces = Faces(random.choice(["=", ">=", "<=", ">", "<", "!="]), random.randint(0, 4))
    return Query(function, name, faces if function == "count" else None)
