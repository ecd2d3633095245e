"""What a method says about itself, and what it refuses."""

import pytest

from oddsbook import OddsbookError
from oddsbook.stats.method import Method
from oddsbook.stats.ranks import rank_distribution, total_modifier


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
        rank_distribution(Method("1000d6", 100), 0)
    with pytest.raises(OddsbookError, match="the limit is"):
        total_modifier(Method("d2000", 1000), "score")
