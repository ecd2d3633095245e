"""The rule language: published chances, conditions and depths. Most of its cases are in cases/."""

from fractions import Fraction

import pytest

from oddsbook import distribution
from oddsbook.language.roll import Roll

SAVES = (
    "def saves(up, down) = if up >= 3 then 1 else if down >= 3 then 0 else let r = d20 in "
    "if r == 20 then 1 else if r >= 10 then saves(up + 1, down) else saves(up, down + 1 + (r == 1)) in saves(0, 0)"
)
CRAPS = (
    "def point(t) = let r = 2d6 in if r == t then 1 else if r == 7 then 0 else point(t) in "
    "let r = 2d6 in if r == 7 or r == 11 then 1 else if r <= 3 or r == 12 then 0 else point(r)"
)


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
