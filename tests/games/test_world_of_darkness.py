"""World of Darkness, against known figures and plain enumeration."""

from itertools import product

import pytest

from tests.games.rules import D10, chances, odds, tally


@pytest.mark.parametrize("specialty", [0, 1])
@pytest.mark.parametrize("difficulty", [2, 6, 10])
def test_world_of_darkness(difficulty, specialty):
    def net(dice):
        return sum(die >= difficulty for die in dice) + specialty * dice.count(10) - dice.count(1)

    rolls = list(product(D10, repeat=3))
    assert odds(f"wod_successes(3, {difficulty}, {specialty})") == tally(map(net, rolls))
    assert odds(f"wod_botch(3, {difficulty})") == tally(1 in dice and max(dice) < difficulty for dice in rolls)


@pytest.mark.parametrize("again", [8, 9, 10])
def test_chronicles_of_darkness(again):
    die = [(first >= 8) + (first >= again and second >= 8) for first, second in product(D10, D10)]
    assert odds(f"cofd_successes(2, {again})", depth=1) == tally(map(sum, product(die, die)))


def test_world_of_darkness_tables(row):
    assert row("world-of-darkness.chance-of-at-least-one-success", "2")[3] == 0.65
    botch = chances(product(D10, repeat=3), lambda dice: 1 in dice and max(dice) < 4)
    assert row("world-of-darkness.chance-of-a-botch", "3")[:1] == botch
    assert row("world-of-darkness.the-result-with-10-again", "3")[2] == 0.343
