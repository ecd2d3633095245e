"""The rule language: what its forms mean, how they are read back, and how they are refused."""

from fractions import Fraction

import pytest

from oddsbook import OddsbookError, distribution
from oddsbook.language.roll import Roll

SAVES = (
    "def saves(up, down) = if up >= 3 then 1 else if down >= 3 then 0 else let r = d20 in "
    "if r == 20 then 1 else if r >= 10 then saves(up + 1, down) else saves(up, down + 1 + (r == 1)) in saves(0, 0)"
)
CRAPS = (
    "def point(t) = let r = 2d6 in if r == t then 1 else if r == 7 then 0 else point(t) in "
    "let r = 2d6 in if r == 7 or r == 11 then 1 else if r <= 3 or r == 12 then 0 else point(r)"
)
# Each beside a spelling that the enumeration already holds.
MEANINGS = {
    "4dFro-1": "4dFro==-1",
    "4dFcs1f-1": "4dF",
    "d6!-1": "(d6!) - 1",
    "let t = 5 in d6!>=(t)": "d6! >= 5",
    "let t = 5 in d6!>=t": "d6! >= 5",
    "let t = 5 in d6!(>=t)": "d6!>=5",
    "let t = 9 in 2d10!>=(t)cs>=8": "2d10!>=9cs>=8",
    "let t = 11 in d10!(>=t)": "d10",
    "let t = 0 in d6ro<=(t)": "d6",
    "let t = 5 in 3d6cs>=t": "3d6cs>=5",
    "let x = 3 in d{x, 0}": "d{3, 0}",
    "let n = 3 in d{1..n, (n + 2): n}": "d{1, 2, 3, 5, 5, 5}",
    "def lands(land) = count(draw(1, {land: land, spell: 4 - land}), land) in lands(1)": "d4 == 1",
    "count(2d{1+skull, 2, 3}ro2, skull)": "2d{1, 2, 3}ro2cs1",
    "count(d{1, 2+boom}!, boom)": "d2!cs2",
    "count(3d{1+skull, 2, 3}kl2, skull)": "3d3kl2cs1",
    "let best = d4 in let given = d4 in let def = 1 in let for = 1 in best * given * def * for": "d4 * d4",
    "def d20_test(w40k_save) = w40k_save in d20_test(d4)": "d4",
    "def max(a, b) = a in max(1, 2)": "1",
    "def dfight(a) = a + df in dfight(1)": "1 + dF",
    "(def f() = 1 in f()) + (def f() = 2 in f())": "3",
    "def even(n) = n == 0 or odd(n - 1) in def odd(n) = n != 0 and even(n - 1) in even(d4)": "d2 - 1",
    "def f(n) = repeat(n > 0, d6 + f(n - 1)) in f(2)": "2d6",
    "def pairs(n) = n / 2 in sum(pairs(n) for face, n in 4d3)": "sum(n / 2 for face, n in 4d3)",
    "def hit() = let r = d6 in r given r > 4 in hit() + hit()": "2d{5, 6}",
    "let r = d3 - 1 in 2 / r given r > 0": "d2",
    "let k = d2 - 1 in let p = pool(2d6) in if k then sum(n / k for face, n in p) else 0": "2 * (d2 - 1)",
    "let p = pool(d2) in repeat(2, wins(p, d2))": "let a = d2 in (a > d2) + (a > d2)",
    "let p = pool(d3) in best(wins(p, d3), 1 - wins(p, d3))": "let a = d3 in if a == 3 then a > d3 else a <= d3",
    "floor(floor(d6 / 2) * 3 / 2)": "(d6 / 2) * 3 / 2",
    "floor(let r = d6 in if r > 3 then r / 2 * 3 else 0)": "let r = d6 in if r > 3 then r * 3 / 2 else 0",
    "ceil(d6 / 2 + 1)": "ceil(d6 / 2) + 1",
}
READINGS = {
    "1d6!pmin2": "roll one d6, adding another die on the highest face, then counting anything below 2 as 2, "
    "then taking one off each added die",
    "8d6/2*3": "(the total of eight d6 divided by 2 and rounded down) times 3",
    "floor(d6/2*3)": "((one d6 divided by 2) times 3), rounded down once",
    "max(d4, 2) + 1": "(the higher of one d4 and 2) plus 1",
    "5d6cs>=(d4+2)": "roll five d6 and count those showing (one d4 plus 2, rolled once) or more",
    "repeat(12, 3d6)kh6": "the highest six of twelve rolls of the total of three d6",
    "count(draw(7, {land: 24, spell: 36}), land)": "the number of land symbols in "
    "(seven cards drawn from a deck of land (×24), spell (×36))",
    "highest(pool(2d6, d8), 2)": "the total of the highest 2 in (two d6 and one d8)",
    "sum(n / 2 for face, n in 4d6)": "the total of (n divided by 2 and rounded down) for each face that shows, "
    "n times in four d6",
    "def twice(x) = x + x in twice(d6)": "where the rule twice(x) is (x plus x): "
    "the rule twice with x as (one d6, rolled once)",
    "let r = d6 in best(r, d6) given r > 1": "with r as one d6, rolled once: whichever is highest on average, "
    "chosen before rolling, of r and one d6, counting only the cases in which r is more than 1",
}
REFUSALS = {
    "2d(1d6)kh1": "repeat(2, 1d6)kh1",
    "let n = 2 in nd6": "(n)d6",
    "let n = 2 in n(3)": "write n * (…)",
    "let s = d2 - 1 in d(s)": "no sides",
    "let k = d2 - 2 in 3d6kh(k)": "can be negative",
    "highest(3d6, -1)": "can be negative",
    "d{1: 0}": "weight of 0",
    "d{1: -1}": "can be negative",
    "d{4..1}": "Write 1..4",
    "d{1+2}": "at most one number",
    "let x = 1 in d{x, 2, skull}": "Write (x)",
    "3d{hit, miss} + 1": "count(…, miss)",
    "largest_set(3d{hit, miss})": "number the faces",
    "count(3d{hit, miss}, hti)": 'Did you mean "hit"?',
    "count(3d{hit, miss}, critical)": "Its symbols are: hit, miss.",
    "count(2d{1+a, 1+b, 2}kh1, a)": "cannot choose",
    "d{1, 2+boom}!!": "d{1, 2+boom}!",
    "draw(5, {1..4})": "5 cards are drawn from a deck of 4",
    "draw(2, {1..4})ro1": "not to a group, a repeat or cards",
    "pool(2d6, d8)": "sum(pool(2d6, d8))",
    "let r = 3d6 in highest(r)": "let r = pool(4d6)",
    "sum(d6 + 1)": "repeat(1, d6 + 1)",
    "nth(3d6)": "nth(pool, n)",
    "sum(n for face, n in 2d6, 2d6)": "a count for each pool",
    "sum(k for k in 3d6)": "for face, n in 5d6",
    "sum(d6 for face, n in 2d6)": "cannot roll dice",
    "def f() = d6 in sum(f() for face, n in 2d6)": "cannot roll dice",
    "best(n for face, n in 2d6)": "Use max or min",
    "stright(5d6)": 'Did you mean "straight"?',
    "def f(x) = x in f(1, 2)": "f takes 1 value, as in f(x), but has 2 here",
    "def f(x) = g(x) in f(1)": 'no rule or function called "g"',
    "def f(x) = x in f": "as in f(x)",
    "def f(x, x) = x in f(1, 2)": "listed twice",
    "def f() = 1 in def f() = 2 in f()": "defined twice",
    "let outer = 1 in def f() = outer in f()": '"outer" is not a die or a known name',
    "def f(x) = if d6 == 6 then 0 else 1 + f(x) in f(1)": "f(1) depends on itself",
    "def f(x) = if d6 == 6 then 0 else f(3 - x) in f(1)": "f(1) depends on itself",
    "def f(x) = best(x, f(x)) in f(1)": "Add a counter",
    "def f(x) = f(x) in f(1)": "f(1) only ever rolls again",
    "let r = d6 in r given r > 6": "never holds",
    "def f(n) = d6 given n > 1 in f(d2)": "never holds in f(1)",
    "1 + (let r = d6 in r given r > 3)": "only at the end",
    "4d6 khan": '"khan"',
}


@pytest.mark.parametrize("text", MEANINGS)
def test_meanings(text):
    assert distribution(text) == distribution(MEANINGS[text])


@pytest.mark.parametrize("text", READINGS)
def test_readings(text):
    assert Roll(text).reading == READINGS[text]


@pytest.mark.parametrize("text", REFUSALS)
def test_refusals_give_the_cause_or_the_fix(text):
    with pytest.raises(OddsbookError) as caught:
        _ = Roll(text).distribution
    assert REFUSALS[text] in str(caught.value)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        (SAVES, Fraction(4761, 8000)),
        (CRAPS, Fraction(244, 495)),
        ("let p = pool(5d6) in sets(p, 3) == 1 and sets(p, 2) == 2", Fraction(25, 648)),  # A full house at Yahtzee.
        ("largest_set(draw(5, {1..13: 4})) == 4", Fraction(1, 4165)),  # Four of a kind at poker.
        ("wins(3d6, 2d6) == 2", Fraction(2890, 7776)),  # The defender loses two at Risk.
    ],
)
def test_published_chances(text, chance):
    assert Roll(text).chance == chance


def test_a_condition_gives_its_own_chance():
    roll = Roll("let r = d20 in (if r == 20 then 2 else 1) given r >= 9")
    assert (roll.given, roll.distribution.ways) == (Fraction(3, 5), {1: 11, 2: 1})
    assert Roll("d6").given is None


def test_a_clamp_after_a_penetrating_explosion_comes_before_the_penalty():
    assert distribution("d3!pmin2", depth=1).ways == {2: 6, 4: 2, 5: 1}


def test_the_depth_is_reported_for_the_die_likeliest_to_reach_it():
    assert Roll("def ace(s) = d(s)! in ace(2 * d2 + 2)", 2).depth_chances == {"d(s)!": Fraction(1, 16)}
