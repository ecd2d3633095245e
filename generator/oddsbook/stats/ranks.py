"""What one character's scores look like once they are sorted."""

from collections.abc import Callable
from dataclasses import replace
from math import comb

from oddsbook.budget import Budget, charge, check_size, product_steps
from oddsbook.counting import combine, pools
from oddsbook.counting.distribution import Distribution, from_ways
from oddsbook.counting.parts import Rolled, kind_of
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import cached_roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.stats.method import SCORES, Method

STEPS_PER_MODIFIER = 3_000  # The formula is read afresh for each score.


def rank_steps(method: Method) -> float:
    """The work of the scores at all six ranks."""
    score = method.distribution
    bits = score.total.bit_length() * method.rolls
    return SCORES * len(score.ways) * (60 + product_steps(bits, min(bits / 4, 8_000)) + bits**2 / method.rolls / 5_000)


def rank_distributions(method: Method) -> list[Distribution]:
    """The score at each rank, highest first."""
    score = method.distribution
    with Budget("ranking the scores"):
        if method.kept_sets:
            return [method.kept_sets.distribution(f"nth(scores, {rank + 1})") for rank in range(SCORES)]
        check_size(len(score.ways), score.total.bit_length() * method.rolls)
        charge(rank_steps(method))
    return [_at_rank(score, method.rolls, rank) for rank in range(SCORES)]


def _at_rank(score: Distribution, rolls: int, rank: int) -> Distribution:
    """The score at a rank, with 0 the highest, is t or more just when rank + 1 scores are."""
    ways, before = {}, 0
    for outcome, below in ((outcome, score.ways_at_most(outcome)) for outcome in score.outcomes):
        above = score.total - below
        few_above = sum(comb(rolls, n) * above**n * below ** (rank - n) for n in range(rank + 1))
        so_far = few_above * below ** (rolls - rank)
        ways[outcome], before = so_far - before, so_far
    return from_ways(ways)


def kept_score(method: Method) -> Distribution:
    """One of the six kept scores, picked at random."""
    return from_ways(combine.mixed([(1, rank.ways) for rank in rank_distributions(method)]))


def total_modifier(method: Method, modifier: str, rulebook: Rulebook = NO_RULES) -> Distribution:
    """The sum of the six kept scores' modifiers. `modifier` is dice notation in the name `score`."""
    score = method.distribution
    with Budget("the total modifier"):
        charge(len(score.outcomes) * STEPS_PER_MODIFIER)
        modifiers = {outcome: modifier_of(outcome, modifier, rulebook) for outcome in score.outcomes}
        if method.kept_sets:
            both = Rulebook((method.rulebook.definitions | rulebook.definitions).values())
            total = f"sum(n * (let score = face in {modifier}) for face, n in scores)"
            return replace(method.kept_sets, rulebook=both).distribution(total)
        return _sum_of_kept(method, modifiers.__getitem__)


def total_score(method: Method) -> Distribution:
    """The sum of the six kept scores."""
    with Budget("the total of the scores"):
        if method.kept_sets:
            return method.kept_sets.distribution("sum(scores)")
        return _sum_of_kept(method, lambda score: score)


def _sum_of_kept(method: Method, worth: Callable[[int], int]) -> Distribution:
    if method.rolls == SCORES:
        return combine.repeat(combine.apply(method.distribution, worth), SCORES)
    return pools.kept_score(Rolled([kind_of(method.distribution, method.rolls)], range(SCORES)), worth)


def modifier_of(score: int, modifier: str, rulebook: Rulebook = NO_RULES) -> int:
    outcomes = cached_roll(f"let score = {score} in {modifier}", rulebook).distribution.outcomes
    if len(outcomes) > 1:
        raise OddsbookError(f"the modifier {quoted(modifier)} rolls dice. Write a formula, such as (score - 10) / 2.")
    return outcomes[0]
