"""Vampire, against known figures and plain enumeration."""

from fractions import Fraction

import pytest

from tests.games.rules import call, mean, named, odds, sorted_rolls, then


def test_known_figures():
    assert mean('vampire_test(5, 2, 3, 0) == "messy critical"') == Fraction("2939/50000")


@pytest.mark.parametrize(
    ("dice", "hunger", "difficulty", "willpower"),
    [(4, 2, 3, 0), (4, 1, 4, 1), (2, 5, 1, 1), (4, 0, 5, 1), (3, 2, 5, 0)],
)
def test_vampire(dice, hunger, difficulty, willpower):
    def result(red, black):
        tens = (red + black).count(10)
        if sum(die >= 6 for die in red + black) + tens - tens % 2 < difficulty:
            return 0 if 1 in red else 1
        return 2 if tens < 2 else 3 if 10 in red else 4

    def finish(red, black):
        again = sum(die < 6 for die in black[:3]) if willpower and result(red, black) < 2 else 0
        return then(rolls[again], lambda new: {result(red, black[again:] + new): 1})

    # Every face from 2 to 5 is alike, and so is every face from 6 to 9.
    rolls = [sorted_rolls(count, (1, *[2] * 4, *[6] * 4, 10)) for count in range(dice + 1)]
    reds = min(dice, hunger)
    expected = then(rolls[reds], lambda red: then(rolls[dice - reds], lambda black: finish(red, black)))
    assert odds(call("vampire_test", dice, hunger, difficulty, willpower)) == named(
        expected, "bestial failure", "failure", "win", "messy critical", "critical"
    )
    assert mean(f"vampire_successes({dice}) >= {difficulty}") == mean(
        f'vampire_test({dice}, {hunger}, {difficulty}, 0) != "failure" and "bestial failure"'
    )
