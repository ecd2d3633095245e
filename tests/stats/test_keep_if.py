"""Sets of scores that are rolled again until they pass a test, in both engines, against the enumeration."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from oddsbook import OddsbookError, stats_chance, stats_rating
from oddsbook.content.load import stats_content
from oddsbook.stats.method import Method
from oddsbook.stats.ranks import rank_distributions, total_modifier
from tests.enumeration import stats
from tests.enumeration.odds import fair, mapped
from tests.twin.questions import asked, exact, requested

SCORES = {"d{8,11,11,15}": fair([8, 11, 11, 15]), "let r = d4 in 4 * r given r > 1": fair([8, 12, 16])}
TESTS = {
    "sum(scores) >= 70": lambda scores: sum(scores) >= 70,
    "count(scores, >=15) >= 2 or lowest(scores) > 8": lambda s: sum(n >= 15 for n in s) >= 2 or min(s) > 8,
}
MINIMUMS = [[15], [11, 15, 9], [12, 12, 9, -1, 15, 9]]
CASES = list(product(SCORES, TESTS, [(6, False), (6, True), (8, False)]))
REFUSED = {
    "sum(scores) > 108": "never passes",
    "sum(scores)": "not a test",
    "sum(score) > 70": '"scores"',
    "sum(scores) > 70) or (1": "sum(scores) > 70) or (1",
}


@cache
def kept_sets(score, test, rolls):
    return stats.kept_sets(SCORES[score], rolls, TESTS[test])


def meets(minimums, sets, in_order):
    order = list if in_order else lambda scores: sorted(scores, reverse=True)
    return sum(p for scores, p in sets.items() if all(a >= b for a, b in zip(order(scores), order(minimums))))


def test_minimums_in_both_engines():
    expected = {}
    for (score, test, (rolls, in_order)), minimums in product(CASES, MINIMUMS):
        chance = 1 - (1 - meets(minimums, kept_sets(score, test, rolls), in_order)) ** 2
        assert stats_chance(minimums, score=score, rolls=rolls, tries=2, in_order=in_order, keep_if=test) == chance
        options = f"--score '{score}' keep if {test} {rolls} rolls 2 tries{' in order' * in_order}"
        expected[f"stats {' '.join(map(str, minimums))} {options}"] = chance
    assert [exact(answer) for answer in asked(expected)] == list(expected.values())


@pytest.mark.parametrize(("score", "test", "rolls"), list(product(SCORES, TESTS, [6, 8])))
def test_ranks_modifiers_and_standing(score, test, rolls):
    method, sets = Method(score, rolls, keep_if=test), kept_sets(score, test, rolls)

    def odds(distribution):
        return {outcome: distribution.exactly(outcome) for outcome in distribution.outcomes}

    for rank, distribution in enumerate(rank_distributions(method)):
        assert odds(distribution) == mapped(sets, lambda scores, rank=rank: sorted(scores)[5 - rank])
    modifiers = mapped(sets, lambda scores: sum((n - 10) // 2 for n in scores))
    assert odds(total_modifier(method, "(score - 10) / 2")) == modifiers
    (standing,) = stats_rating([13] * 6, score=score, rolls=rolls, keep_if=test).standings.values()
    assert standing.less == sum(p for scores, p in sets.items() if sum(scores) < 78)


def test_the_forms_controls():
    def passes(scores):
        return sum(scores) >= 66 and sum((n - 10) // 2 for n in scores) >= 3 and sum(n >= 15 for n in scores) >= 2

    score = next(iter(SCORES))
    sets = stats.kept_sets(SCORES[score], 6, passes)
    rolling = {"method": score, "unless": {"total": 66, "modifier": 3, "high": {"count": 2, "score": 15}}}
    requests = [
        {"kind": "minimums", "args": {**rolling, "minimums": [15, 15, 15]}},
        {"kind": "rate", "args": {**rolling, "scores": [13] * 6}},
    ]
    qualifying, rating = map(exact, requested("stats", requests, stats=stats_content(None)))
    assert qualifying == meets([15, 15, 15], sets, in_order=False)
    assert rating == sum(p for scores, p in sets.items() if sum(scores) < 78)


def test_a_method_in_the_content(tmp_path):
    (tmp_path / "stats.toml").write_text('[methods.heroic]\nscore = "4d6kh3"\nkeep_if = "sum(scores) >= 70"\n')
    (answer,) = asked(["stats 16 14 heroic"], stats=stats_content(tmp_path))
    assert answer["figure"] == "62.17%"
    assert Fraction(answer["exact"]) == stats_chance([16, 14], score="4d6kh3", keep_if="sum(scores) >= 70")


def test_refusals():
    for (test, cause), answer in zip(REFUSED.items(), asked(f"stats 15 keep if {test}" for test in REFUSED)):
        with pytest.raises(OddsbookError) as error:
            stats_chance([15], keep_if=test)
        assert cause in str(error.value)
        assert cause in answer["refused"]
        assert "one_rolled_score" not in str(error.value) + answer["refused"]
