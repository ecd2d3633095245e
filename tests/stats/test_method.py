"""What a method says about itself, and what it refuses."""

import pytest

from oddsbook import OddsbookError
from oddsbook.budget import Budget
from oddsbook.content.about import About
from oddsbook.content.stats import NamedMethod, Requirement, StatsGrid
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.limits import WORK
from oddsbook.pages.stats.requirement import tries_tables
from oddsbook.pages.table import Cell
from oddsbook.stats.method import Method
from oddsbook.stats.ranks import rank_distributions, total_modifier


def test_readings():
    assert Method(in_order=True).reading == "roll 3d6 six times and take the scores in order"
    assert Method("4d6kh3", 12, 2).reading == (
        "roll 4d6kh3 twelve times, keep the best six and arrange the scores freely; "
        "one of two such characters must qualify"
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rolls": 5}, "six scores"),
        ({"tries": 0}, "1 or more"),
        ({"rolls": 7, "in_order": True}, "exactly six rolls"),
        ({"score": "3d"}, '"3d"'),
        ({"rolls": 1001}, "limit is 1,000"),
        ({"tries": 10_001}, "limit is 10,000"),
        ({"score": "100d6", "tries": 10_000}, "digits in a fraction; the limit"),
    ],
)
def test_bad_methods(keys, message):
    with pytest.raises(OddsbookError, match=message):
        Method(**keys)


def test_ranks_of_a_heavy_score_are_refused():
    with pytest.raises(OddsbookError, match="the limit is"):
        rank_distributions(Method("1000d6", 100))
    with pytest.raises(OddsbookError, match="the limit is"):
        total_modifier(Method("d2000", 1000), "score")


def test_a_hopeless_range_of_tries_is_refused_early():
    row = (Cell(""), Requirement(About("r", "r"), (15, 13)), NamedMethod(About("m", "m"), Method("4d6kh3", 12)))
    with pytest.raises(OddsbookError, match=r"the limit is.*fewer or smaller tries"), Budget() as budget:
        tries_tables("Method", [row], StatsGrid.model_construct(tries=range(1, 5001)))
    assert budget.spent < WORK.most / 10


def test_a_plain_score_does_not_load_the_named_rules():
    rules = Rulebook(lambda: pytest.fail("the rules were loaded"))
    assert Method("3d6+0+0", rulebook=rules).distribution.total == 216
