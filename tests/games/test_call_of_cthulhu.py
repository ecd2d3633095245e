"""Call of Cthulhu, against known figures and plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.games.rules import (
    chance,
    named,
    odds,
    tally,
    ways,
)


def test_known_figures():
    assert chance('coc_check(50, 1, 0) == "success"') == Fraction(3, 4)


def percentile_rolls(bonus):
    """As they are read at the table: one units die, several tens dice, and 00 with 0 as 100."""
    for units, *tens in product(range(10), repeat=2 + abs(bonus)):
        yield (min if bonus > 0 else max)(10 * ten + units or 100 for ten in tens)


def cthulhu_level(roll, skill):
    if roll == 1:
        return 4
    if roll == 100 or (skill < 50 and roll >= 96):
        return -1
    return 3 if 5 * roll <= skill else 2 if 2 * roll <= skill else int(roll <= skill)


@pytest.mark.parametrize("bonus", range(-2, 3))
@pytest.mark.parametrize("skill", [0, 4, 49, 50, 77, 120])
def test_call_of_cthulhu(skill, bonus):
    levels = [cthulhu_level(roll, skill) for roll in percentile_rolls(bonus)]
    assert odds(f"coc_level({skill}, {bonus})") == named(
        tally(levels), "failure", "regular", "hard", "extreme", "critical", "fumble"
    )
    once = tally(min(level, 1) for level in levels)
    assert odds(f"coc_check({skill}, {bonus}, 0)") == named(once, "failure", "success", "fumble")
    pushed = Counter()
    for first, second in product(once, once):
        pushed[first or second] += once[first] * once[second]
    assert odds(f"coc_check({skill}, {bonus}, 1)") == named(pushed, "failure", "success", "fumble")


def test_call_of_cthulhu_tables(row):
    assert row("call-of-cthulhu.chance-to-make-the-roll", "50") == [0.125, 0.25, 0.5, 0.75, 0.875]
    assert row("call-of-cthulhu.level-of-success", "40") == ways(8, 12, 20, 55, 5)
