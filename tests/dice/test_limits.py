"""Which rolls are taken on, and which refused. Only the estimate runs, so none of this is slow."""

import pytest

from oddsbook import OddsbookError, distribution, limits
from oddsbook.dice.roll import Roll

SECOND = 10_000_000  # In estimated steps.
GLITCH = "let p = pool({}) in if count(p, 1) * 2 >= 20 then -1 else count(p, >=5)"


def table(rows):
    return "let r = d100 in " + "".join(f"if r <= {n} then {n % 7} else " for n in range(1, rows)) + "0"


@pytest.mark.parametrize(
    "text",
    [
        GLITCH.format("20d6"),
        "let p = pool(10d10) in largest_set(p)",
        "let p = pool(10d10!) in count(p, >=8) - count(p, 1)",
        "100d20kh50",
        "10d10!!kh5",
        "100d100",
        "1d6*1000000+1d6",
        "(2d20)d20",
        "(min(d100000, 3))d20",
        "{d4,d4,d4,d6,d6,d6,d8,d8,d8,d10,d10,d10,d12,d12,d12}kh2",
        "{" + ",".join(f"d20+{n}" for n in range(10)) + "}kh3",
    ],
)
def test_everyday_rolls_are_cheap(text):
    assert Roll(text).steps < SECOND


@pytest.mark.parametrize(
    "text",
    [
        "10000d6",
        GLITCH.format("20d6!"),
        "let p = pool(60d10) in count(p, >=6) + count(p, 10) - count(p, 1)",
        "let p = pool(30d6) in sum(p) + count(p, 6) - count(p, 1)",
        "let p = pool(10d6!) in sum(p) + count(p, 1)",
    ],
)
def test_large_rolls_are_accepted(text):
    assert Roll(text).steps <= limits.WORK.most


def test_a_table_with_a_row_for_every_face_of_a_d100():
    assert distribution(table(100)) == distribution("d{" + ",".join(str(n % 7) for n in [*range(1, 100), 0]) + "}")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1+" * 2000 + "1", limits.LENGTH),
        ("(" * 101 + "1" + ")" * 101, limits.NESTING),
        ("-" * 101 + "1", limits.NESTING),
        ("if 1 then 1 else " * 200 + "1", limits.NESTING),
        ("100001d1", limits.DICE),
        ("d100001", limits.SIDES),
        ("9" * 19, limits.DIGITS),
        ("9999999999*9999999999", limits.DIGITS),
        ("d10000*d10000", limits.OUTCOMES),
        ("100000d6", limits.MEMORY),
        ("d6" + "ro1" * 1000, limits.WORK),
        ("1000d100dl100dh100", limits.WORK),
        ("let a = d1000 in let b = d1000 in let c = d1000 in a + b + c", limits.WORK),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else value.unit,
)
def test_too_big_a_roll_names_its_limit(text, limit):
    with pytest.raises(OddsbookError) as caught:
        Roll(text)
    assert f"{limit.unit}; the limit is {limit.most:,}" in str(caught.value)


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("(", ")"), ("abs(", ")"), ("{1,", "}kh1"), ("(", ")d1"), ("let a = 1 in ", ""), ("if 1 then ", " else 0")],
)
def test_the_deepest_nesting_allowed_is_answered(opening, closing):
    levels = limits.NESTING.most - 1
    roll = Roll(opening * levels + "1" + closing * levels)
    assert roll.distribution.outcomes == (1,)
    assert roll.reading


def test_the_longest_chain_allowed_is_answered():
    roll = Roll("let r = d2 in " + "if r<0 then 0 else " * (2 * limits.NESTING.most - 8) + "1")
    assert roll.distribution.outcomes == (1,)
    assert roll.reading and not roll.depth_chances


@pytest.mark.parametrize(("depth", "message"), [(-1, "negative"), (101, "limit is 100")])
def test_bad_depths(depth, message):
    with pytest.raises(OddsbookError, match=message):
        Roll("d6!", depth)
