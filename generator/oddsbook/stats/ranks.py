"""What one character's scores look like once they are sorted."""

from math import comb

from oddsbook.dice import combine
from oddsbook.dice.distribution import Distribution, from_ways
from oddsbook.dice.pools import Tallies, face_by_face, total_of
from oddsbook.dice.roll import recall
from oddsbook.errors import OddsbookError, quoted
from oddsbook.stats.method import SCORES, Method


def rank_distribution(method: Method, rank: int) -> Distribution:
    """The score at a rank, with 0 the highest. It is t or more just when rank + 1 scores are."""
    score, rolls = method.distribution, method.rolls
    ways, before = {}, 0
    for outcome, below in ((outcome, score.ways_at_most(outcome)) for outcome in score.outcomes):
        above = score.total - below
        so_far = sum(comb(rolls, n) * above**n * below ** (rolls - n) for n in range(rank + 1))
        ways[outcome], before = so_far - before, so_far
    return from_ways(ways)


def kept_score(method: Method) -> Distribution:
    """One of the six kept scores, picked at random."""
    return from_ways(combine.mixed([(1, rank_distribution(method, rank).ways) for rank in range(SCORES)]))


def total_modifier(method: Method, modifier: str) -> Distribution:
    """The sum of the six kept scores' modifiers. `modifier` is dice notation in the name `score`."""
    score = method.distribution
    modifiers = {outcome: modifier_of(outcome, modifier) for outcome in score.outcomes}
    if method.rolls == SCORES:
        return combine.repeat(combine.apply(score, modifiers.__getitem__), SCORES)
    totals = face_by_face([(score, method.rolls)], range(SCORES), Tallies([total_of(modifiers.__getitem__)]))
    return from_ways(combine.relabelled(totals, sum))


def modifier_of(score: int, modifier: str) -> int:
    outcomes = recall(f"let score = {score} in {modifier}").distribution.outcomes
    if len(outcomes) > 1:
        raise OddsbookError(f"the modifier {quoted(modifier)} rolls dice. Write a formula, such as (score - 10) / 2.")
    return outcomes[0]
