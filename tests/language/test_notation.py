"""What each accepted spelling means."""

from fractions import Fraction

import pytest

from oddsbook import distribution
from oddsbook.language.roll import Roll


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("2d3", {2: 1, 3: 2, 4: 3, 5: 2, 6: 1}),
        ("d%", dict.fromkeys(range(1, 101), 1)),
        ("0d6", {0: 1}),
        ("2 + 3 * (4 - 5) - 1 - 1", {-3: 1}),
        ("d2-d2", {-1: 1, 0: 2, 1: 1}),
        ("3d2kh2", {2: 1, 3: 3, 4: 4}),
        ("3d2kl1", {1: 7, 2: 1}),
        ("2dF", {-2: 1, -1: 2, 0: 3, 1: 2, 2: 1}),
        ("d{-1,0,0,3}", {-1: 1, 0: 2, 3: 1}),
        ("(1d2)d2", {1: 2, 2: 3, 3: 2, 4: 1}),
        ("d3ro1", {1: 1, 2: 4, 3: 4}),
        ("d4rr<=2", {3: 1, 4: 1}),
        ("d4min2max3", {2: 2, 3: 2}),
        ("d2!", {1: 4, 3: 2, 5: 1, 6: 1}),
        ("d2!cs>=2", {0: 4, 1: 2, 2: 1, 3: 1}),
        ("d2!!cs>=2", {0: 1, 1: 1}),
        ("d2!p", {1: 4, 2: 2, 3: 1, 4: 1}),
        ("d2!pcs>=2", {0: 1, 1: 1}),
        ("d2xo", {1: 2, 3: 1, 4: 1}),
        ("d2xo1", {2: 3, 3: 1}),
        ("d2ro1xo", {1: 4, 3: 3, 4: 9}),
        ("d2xomax1", {1: 1, 2: 1}),
        ("d3max2xo", {1: 3, 3: 2, 4: 4}),
        ("d4cs>=3f1", {-1: 1, 0: 1, 1: 2}),
        ("{1,d3,2}kh2", {3: 1, 4: 1, 5: 1}),
        ("-7/2", {-4: 1}),
        ("ceil(-7/2)", {-3: 1}),
        ("ceil(d3/2)", {1: 2, 2: 1}),
        ("dFxo==-1", {-2: 1, -1: 1, 0: 4, 1: 3}),
        ("1 or 0 and 0", {1: 1}),
        ("d4 > 1 and 2 != 3", {0: 1, 1: 3}),
        ("let r = d3 in r - r", {0: 3}),
        ("let r = d2 - 1 in if r then 6 / r else 0", {0: 1, 6: 1}),
        ("let p = pool(2d2) in 10 * highest(p) + lowest(p)", {11: 1, 21: 2, 22: 1}),
        ("let p = pool(0d6) in highest(p) + lowest(p) + sum(p) + count(p, 0) + largest_set(p)", {0: 1}),
    ],
)
def test_ways_at_depth_two(text, ways):
    assert distribution(text, depth=2).ways == ways


@pytest.mark.parametrize(
    ("plain", "spellings"),
    [
        ("3d6", ["3D6", "3 d6", "3W6", "3w6", " 3d6 ", "3d6[fire]", "/roll 3d6", "/r 3d6", "3\u00a0d6"]),
        ("3d6+1d20", ["3d6 1d20", "3d6 d20", "3d6\u00a0+\u00a0d20", "3d6[fire] + d20 [cold]"]),
        ("2d6+1d8", ["2d6 d8"]),
        ("4d6kh3", ["4d6k3", "4d6dl1", "4d6d1", "4d6dl", "4d6-L", "4d6 kh3", "4D6KH3"]),
        ("2d20kl1", ["2d20kl", "2d20dh", "2d20dh1", "2d20-H", "min(d20, d20)"]),
        ("2d20kh1", ["2d20kh", "max(d20, d20)", "{d20,d20}kh1"]),
        ("1d20-5", ["1d20+-5", "1d20−5", "1d20–5", "1d20 -5"]),
        ("3d6*10", ["3d6×10", "3d6x10", "3d6 x 10"]),
        ("d6/2", ["floor(d6/2)"]),
        ("(3d6)>=10", ["3d6>=10", "3d6 ≥ 10"]),
        ("(2d20kh1)>=15", ["2d20kh1>=15"]),
        ("(1d6!)>=5", ["1d6! >= 5"]),
        ("1d6!!>=5", ["1d6!>=5"]),
        ("1-(d6==3)", ["1d6 != 3"]),
        ("2d6+1d12", ["2d6 d12"]),
        ("4d6cs>=5", ["let p = pool(4d6) in count(p, >=5)"]),
        ("4d6cs6", ["let p = pool(4d6) in count(p, 6)"]),
        ("4d6kh3", ["let p = pool(4d6) in sum(p) - lowest(p)"]),
    ],
)
def test_spellings_of_one_roll(plain, spellings):
    assert [text for text in spellings if distribution(text) != distribution(plain)] == []


def test_a_die_explodes_ten_times_at_most_by_default():
    roll = Roll("2d6! + d4")
    assert roll.distribution.outcomes[-1] == 2 * 66 + 4
    assert roll.depth_chances == {"2d6!": Fraction(1, 6**10)}


def test_no_explosions_at_depth_zero():
    assert distribution("2d6!", depth=0) == distribution("2d6")


def test_the_chance_of_reaching_the_depth_follows_earlier_rerolls():
    assert Roll("d6rr1!>=5 + d6xo", 3).depth_chances == {"d6rr1!>=5": Fraction(2, 5) ** 3}


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("d20", "roll one d20"),
        ("4d6kh3", "roll four d6 and add the highest three"),
        ("4d6dl1", "roll four d6 and add the highest three"),
        ("2d20kl1", "roll two d20 and take the lowest"),
        ("4dF", "roll four Fate dice and add them"),
        ("2d6ro1!", "roll two d6, rerolling 1 once, then adding another die on the highest face, and add them"),
        ("5d10cs>=6f1", "roll five d10 and count those showing 6 or more, less one for each 1"),
        ("(1d4)d6", "roll as many d6 as one d4 and add them"),
        ("(d6+1)*2", "(one d6 plus 1) times 2"),
        ("d6+1*2", "one d6 plus (1 times 2)"),
        ("ceil(8d6/2)", "the total of eight d6 divided by 2 and rounded up"),
        ("1d20+5 >= 15", "1 if one d20 plus 5 is at least 15, and otherwise 0"),
        ("{d8,d6,d10}kh2", "the highest two of one d8, one d6 and one d10"),
        (
            "let r = d20 in if r == 20 then 2 else 0",
            "with r as one d20, rolled once: if r is exactly 20, then 2; otherwise 0",
        ),
        (
            "let p = pool(4d6) in count(p, >=5)",
            "with p as the pool of four d6, rolled once: the number of dice in p showing 5 or more",
        ),
    ],
)
def test_readings(text, reading):
    assert Roll(text).reading == reading
