"""What one character's scores look like once they are sorted."""

from math import comb

from oddsbook import limits
from oddsbook.dice import combine
from oddsbook.dice.distribution import Distribution, from_ways
from oddsbook.dice.pools import Tallies, face_by_face, total_of
from oddsbook.dice.roll import recall
from oddsbook.dice.size import constant, either, summed
from oddsbook.dice.steps import face_by_face_steps, product_steps
from oddsbook.errors import OddsbookError, quoted
from oddsbook.stats.method import SCORES, Method

STEPS_PER_MODIFIER = 3_000  # The formula is read afresh for each score.


def rank_steps(method: Method) -> float:
    """An estimate of the work of the scores at all six ranks."""
    size = method.roll.size
    bits = size.bits * method.rolls
    return SCORES * size.outcomes * (60 + product_steps(bits, min(bits / 4, 8_000)) + bits * size.bits / 5_000)


def rank_distribution(method: Method, rank: int) -> Distribution:
    """The score at a rank, with 0 the highest. It is t or more just when rank + 1 scores are."""
    size, rolls = method.roll.size, method.rolls
    limits.WORK.check(rank_steps(method), "ranking the scores")
    limits.MEMORY.check(size.bytes * rolls / 1e6, "ranking the scores")
    score, ways, before = method.distribution, {}, 0
    for outcome, below in ((outcome, score.ways_at_most(outcome)) for outcome in score.outcomes):
        above = score.total - below
        few_above = sum(comb(rolls, n) * above**n * below ** (rank - n) for n in range(rank + 1))
        so_far = few_above * below ** (rolls - rank)
        ways[outcome], before = so_far - before, so_far
    return from_ways(ways)


def kept_score(method: Method) -> Distribution:
    """One of the six kept scores, picked at random."""
    return from_ways(combine.mixed([(1, rank_distribution(method, rank).ways) for rank in range(SCORES)]))


def total_modifier(method: Method, modifier: str) -> Distribution:
    """The sum of the six kept scores' modifiers. `modifier` is dice notation in the name `score`."""
    score = method.distribution
    limits.WORK.check(len(score.outcomes) * STEPS_PER_MODIFIER, "the total modifier")
    modifiers = {outcome: modifier_of(outcome, modifier) for outcome in score.outcomes}
    values = set(modifiers.values())
    states = summed(either([*map(constant, values)], 0), SCORES).outcomes
    limits.OUTCOMES.check(states, "the total modifier")
    if method.rolls == SCORES:
        return combine.repeat(combine.apply(score, modifiers.__getitem__), SCORES)
    steps = face_by_face_steps([(method.roll.size, method.rolls)], range(SCORES), states, 1)
    limits.WORK.check(steps, "the total modifier")
    totals = face_by_face([(score, method.rolls)], range(SCORES), Tallies([total_of(modifiers.__getitem__)]))
    return from_ways(combine.relabelled(totals, sum))


def modifier_of(score: int, modifier: str) -> int:
    outcomes = recall(f"let score = {score} in {modifier}").distribution.outcomes
    if len(outcomes) > 1:
        raise OddsbookError(f"the modifier {quoted(modifier)} rolls dice. Write a formula, such as (score - 10) / 2.")
    return outcomes[0]
