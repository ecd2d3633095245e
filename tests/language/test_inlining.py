"""Arithmetic in a loop over faces or splits runs as one Python function, and must mean what it means elsewhere."""

from collections import Counter
from itertools import product

import pytest

from oddsbook import OddsbookError
from oddsbook.language.roll import Roll
from oddsbook.limits import DIGITS

ROLLS = list(product(range(1, 5), repeat=3))
MANY_ROWS = " ".join(f"if x == {k} then {k * k} else" for k in range(60)) + " y"
VALUES = {
    "x * y - 3": lambda x, y: x * y - 3,
    "(0 - x) / (y + 1) + mod(0 - x, y + 2)": lambda x, y: -x // (y + 1) + -x % (y + 2),
    "let scope = x + 1 in let x = scope * y in max(x, scope, 4)": lambda x, y: max((x + 1) * y, x + 1, 4),
    "if x > y and y != 1 then x ^ 2 else if x == y or x < 2 then abs(0 - y) else 7": (
        lambda x, y: x**2 if x > y and y != 1 else y if x == y or x < 2 else 7
    ),
    "let r = (low: x, high: y) + (low: 1, high: x) in r.high * r.low": lambda x, y: (y + x) * (x + 1),
    "let z = x + 1 in sum(i * z + y for i in 1..2)": lambda x, y: 3 * (x + 1) + 2 * y,
    "if y == 0 then 0 else x / y": lambda x, y: x // y if y else 0,
    MANY_ROWS: lambda x, _: x * x,
}


def parted(roll):
    for taken in product((True, False), repeat=len(roll)):
        held = [face for face, is_held in zip(roll, taken) if is_held]
        yield sum(held), len(roll) - len(held)


@pytest.mark.parametrize("text", VALUES, ids=range(len(VALUES)))
def test_a_value_of_each_face(text):
    expected = Counter(sum(VALUES[text](*shown) for shown in Counter(roll).items()) for roll in ROLLS)
    assert Roll(f"sum(({text}) for x, y in 3d4)").distribution.ways == expected


@pytest.mark.parametrize("text", VALUES, ids=range(len(VALUES)))
def test_a_value_of_each_split(text):
    expected = Counter(max(VALUES[text](*each) for each in parted(roll)) for roll in ROLLS)
    value = f"let x = sum(a) in let y = size(b) in {text}"
    assert Roll(f"let p = pool(3d4) in max(({value}) for a, b in splits(p))").distribution.ways == expected


@pytest.mark.parametrize(
    ("text", "cause"), [("x / (y - 1)", "zero"), ("mod(x, y - 1)", "zero"), (f"x * {'9' * DIGITS.most}", "digits")]
)
def test_a_fault_is_refused(text, cause):
    with pytest.raises(OddsbookError, match=cause):
        print(Roll(f"max({text} for x, y in 3d4)").distribution)
