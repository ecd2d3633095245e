"""Pathfinder, against known figures and plain enumeration."""

import pytest

from tests.games.rules import D20, chances, named, odds, tally


@pytest.mark.parametrize("dc", [-5, 8, 17, 25, 28, 37, 45])
def test_pathfinder(dc):
    def degree(roll):
        total = roll + 7
        plain = 3 if total >= dc + 10 else 2 if total >= dc else 0 if total <= dc - 10 else 1
        return min(3, plain + 1) if roll == 20 else max(0, plain - 1) if roll == 1 else plain

    assert odds(f"pf2e_degree(d20, 7, {dc})") == named(
        tally(map(degree, D20)), "critical failure", "failure", "success", "critical success"
    )


@pytest.mark.parametrize("need", range(-2, 31))
def test_pathfinder_tables(row, need):
    def degree(roll):
        plain = 3 if roll >= need + 10 else 2 if roll >= need else 0 if roll <= need - 10 else 1
        return min(3, max(0, plain + (roll == 20) - (roll == 1)))

    tests = [lambda roll, wanted=wanted: degree(roll) == wanted for wanted in (3, 2, 1, 0)]
    assert row("pathfinder.degrees-of-success", str(need)) == chances(D20, *tests)
