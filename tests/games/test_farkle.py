"""Farkle, against known figures and plain enumeration."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from tests.games.rules import call, changed, mean, mean_of, odds, shape, sorted_rolls

LAST_STAKE = 20_000  # Well past any that is worth rolling on.


def combination(taken, pairs):
    """The points if these dice are one combination."""
    counts = shape(taken)
    if counts in ([1] * 6, [3, 3]) or (pairs and counts in ([2, 2, 2], [4, 2])):
        return 2500 if counts == [3, 3] else 1500
    if len(counts) > 1:
        return 0
    three = 300 if taken[0] == 1 else 100 * taken[0]
    return [{1: 100, 5: 50}.get(taken[0], 0), 0, three, 1000, 2000, 3000][len(taken) - 1]


@cache
def takings(roll, pairs):
    """Every (points, dice left) that can be reached by setting something aside."""
    found = set()
    for taken in {each for size in range(len(roll)) for each in combinations(roll, size + 1)}:
        if points := combination(taken, pairs):
            rest = tuple((Counter(roll) - Counter(taken)).elements())
            found |= {(points + more, left) for more, left in {(0, len(rest)), *takings(rest, pairs)}}
    return frozenset(found)


@cache
def rolling_on(pairs):
    """The mean of rolling, by dice and stake, with no ceiling but the last stake. Floats keep it quick."""
    options = {dice: changed(sorted_rolls(dice), lambda roll: takings(roll, pairs)) for dice in range(1, 7)}
    rolled, worth = {}, {}
    for stake in range(LAST_STAKE, -1, -50):
        for dice in range(1, 7):
            rolled[dice, stake] = sum(
                float(share) * max(worth.get((left or 6, stake + points), stake + points) for points, left in each)
                for each, share in options[dice].items()
                if each
            )
            worth[dice, stake] = max(stake, rolled[dice, stake])
    return rolled


@pytest.mark.parametrize("pairs", [0, 1])
@pytest.mark.parametrize("dice", range(1, 7))
def test_one_roll(dice, pairs):
    def result(roll):
        left = [left for _, left in takings(roll, pairs)]
        return "Farkle" if not left else "some score" if min(left) else "hot dice"

    assert odds(call("farkle_roll", dice, pairs)) == changed(sorted_rolls(dice), result)


@pytest.mark.parametrize("pairs", [0, 1])
def test_no_roll_pays_from_its_ceiling_on(pairs):
    ceilings = {dice: mean(call("farkle_ceiling", dice)) for dice in range(1, 7)}
    rolled = rolling_on(pairs).items()
    assert [(dice, stake) for (dice, stake), worth in rolled if stake >= ceilings[dice] and worth > stake] == []


def test_known_figures():
    assert mean('farkle_roll(6, 1) == "Farkle"') == Fraction("5/216")
    assert [round(rolling_on(1)[each], 2) for each in [(1, 250), (5, 100), (6, 0)]] == [272.55, 370.06, 542.06]


@pytest.mark.parametrize(("dice", "stake", "pairs"), [(1, 250, 1), (6, 0, 0), (3, 5000, 1)])
def test_the_whole_turn(ask, dice, stake, pairs):
    found = ask("farkle#bank", {"dice": dice, "stake": stake, "pairs": pairs})
    assert float(mean_of(found["Roll"])) == pytest.approx(rolling_on(pairs)[dice, stake], rel=1e-12)


def test_the_points_themselves_have_the_same_mean():
    points = odds("farkle_roll_on(6, 9000, 1, 0)")
    assert float(mean_of(points)) == pytest.approx(rolling_on(1)[6, 9000], rel=1e-12)
    assert sorted(points)[:3] == [0, 9050, 9100]


@pytest.mark.parametrize(("roll", "stake"), [((1, 2, 2, 2, 5, 6), 0), ((1, 5), 9000)])
def test_what_to_set_aside(ask, roll, stake):
    found = ask("farkle#keep", {"showing": " ".join(map(str, roll)), "stake": stake})
    assert mean_of(found["Then bank"]) == max([stake + points for points, _ in takings(roll, 1)])
    rolled = max([rolling_on(1)[left or 6, stake + points] for points, left in takings(roll, 1)])
    assert float(mean_of(found["Then roll"])) == pytest.approx(rolled, rel=1e-12)
