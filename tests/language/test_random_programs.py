"""Seeded programs that mix every form of the rule language, against enumeration."""

from collections import Counter
from random import Random

import pytest

from oddsbook import OddsbookError
from oddsbook.language.roll import Roll
from oddsbook.language.wording import FUNCTIONS
from tests.enumeration.dice import Illegal
from tests.enumeration.language import of_cases_left
from tests.enumeration.odds import TooManyRolls, odds_of
from tests.enumeration.programs import program

SEEDS_IN_A_BATCH = 300
FORMS = {*FUNCTIONS, " for ", "given", "def "} - {"fold", "size", "splits"}  # test_values.py has those.


def checked(seed):
    """The text, if it was answered."""
    tree, depth = program(Random(seed), 1 + seed % 2), seed % 3
    try:
        expected, chance = of_cases_left(tree.odds({}, depth))
    except TooManyRolls:
        return ""
    except Illegal:
        with pytest.raises(OddsbookError):
            print(tree, Roll(str(tree), depth).distribution.ways)
        return ""
    roll = Roll(str(tree), depth)
    assert (odds_of(roll.distribution), roll.given or 1) == (expected, chance), str(tree)
    assert roll.reading.count("(") == roll.reading.count(")"), str(tree)
    return roll.text


@pytest.mark.parametrize("batch", range(3))
def test_odds_match_enumeration(batch):
    texts = [checked(batch * SEEDS_IN_A_BATCH + seed) for seed in range(SEEDS_IN_A_BATCH)]
    answered = Counter(form for text in texts for form in FORMS if form in text)
    assert len(answered) == len(FORMS)
    assert sum(map(bool, texts)) > SEEDS_IN_A_BATCH / 3
