"""Yahtzee, against known figures and plain enumeration."""

from fractions import Fraction
from functools import cache, partial
from itertools import combinations

from oddsbook.api import BUNDLED_RULES
from oddsbook.language.roll import Roll
from tests.games.rules import mean, mean_of, shape, sorted_rolls


def has_run(length, dice):
    return any(set(range(low, low + length)) <= set(dice) for low in (1, 2, 3))


UPPER = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]
SCORES = {box: partial(lambda face, dice: face * dice.count(face), face) for face, box in enumerate(UPPER, 1)} | {
    "Three of a kind": lambda dice: sum(dice) * (shape(dice)[0] >= 3),
    "Four of a kind": lambda dice: sum(dice) * (shape(dice)[0] >= 4),
    "Full house": lambda dice: 25 * (shape(dice) == [3, 2]),
    "Small straight": lambda dice: 30 * has_run(4, dice),
    "Large straight": lambda dice: 40 * has_run(5, dice),
    "Yahtzee": lambda dice: 50 * (shape(dice) == [5]),
    "Chance": sum,
}


@cache
def after_holding(held, rolls, score):
    hands = {tuple(sorted(held + new)): share for new, share in sorted_rolls(5 - len(held)).items()}
    return sum(share * played(hand, rolls - 1, score) for hand, share in hands.items())


@cache
def played(hand, rolls, score):
    if not rolls:
        return score(hand)
    return max(after_holding(held, rolls, score) for size in range(6) for held in combinations(hand, size))


def test_known_figures():
    straight = Roll('yahtzee_play({2, 3, 3, 4, 6}, 2, "straight", 5) > 0', rules=BUNDLED_RULES)
    assert (straight.chance, straight.choices[0].best) == (Fraction(11, 36), ("hold 2 3 4 6",))
    assert mean('yahtzee_roll(0d6, 3, "alike", 1)') == Fraction(70, 3)
    assert mean("yahtzee_alike(0, 3) == 5") == Fraction("347897/7558272")


def test_every_box_against_every_way_to_hold(ask):
    for hand, rolls in [((1, 3, 3, 4, 6), 2), ((2, 2, 5, 5, 5), 1), ((1, 2, 3, 4, 5), 0)]:
        found = ask("yahtzee#hand", {"dice": " ".join(map(str, hand)), "rolls": rolls, "box": "Full house"})
        assert found.pop("My choice") == found["Full house"]
        assert {box: mean_of(odds) for box, odds in found.items()} == {
            box: played(hand, rolls, score) for box, score in SCORES.items()
        }


def test_chasing_dice_alike():
    assert 50 * mean("yahtzee_alike(2, 2) == 5") == after_holding((2, 2), 2, SCORES["Yahtzee"])
    assert mean("yahtzee_alike(1, 2) >= 4") == after_holding((4,), 2, lambda dice: shape(dice)[0] >= 4)
