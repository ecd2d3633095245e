"""The joint odds of the questions put to some pools, by the quickest method that can answer them."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from math import prod
from operator import add, call
from typing import Any, TypeAlias

from oddsbook.budget import charge
from oddsbook.counting import combine, questions
from oddsbook.counting.combine import Outcome, relabelled
from oddsbook.counting.distribution import Distribution, certain, extent, from_ways, table
from oddsbook.counting.face_by_face import Asked, States, face_by_face
from oddsbook.counting.faces import Face
from oddsbook.counting.hands import Hand
from oddsbook.counting.keep import keep_sum
from oddsbook.counting.parts import Exploding, Kind, Part, Rolled, Symbols, kind_of, seen_on
from oddsbook.counting.questions import Question

Answers: TypeAlias = tuple[Any, ...]
Dice: TypeAlias = Sequence[tuple[Distribution, int]]  # Each die, and how many of it.

WIDEST_KEPT_DIE = 100_000  # Faces spread wider than this are too sparse to keep as a polynomial.


def kept_total(dice: Dice, kept: range) -> Distribution:
    """The total of the dice at these ranks."""
    count = sum([n for _, n in dice])
    if len(kept) == count:
        return reduce(combine.add, [combine.repeat(die, n) for die, n in dice]) if dice else certain(0)
    if kept and (kept.start == 0 or kept.stop == count):
        if len(kept) == 1:
            return combine.extreme(dice, kept.start == 0)
        low, high, step, _ = extent(dice[0][0])
        if len(dice) == 1 and high - low <= WIDEST_KEPT_DIE * step:
            return keep_sum(dice[0][0], count, len(kept), kept.start == 0)
    return kept_score(Rolled([kind_of(die, n) for die, n in dice], kept), int)


def kept_score(part: Rolled, score: Callable[[int], int]) -> Distribution:
    return from_ways(relabelled(face_by_face([[part]], [Asked(questions.total_of(score))]), sum))


def answers(pools: Sequence[Sequence[Part]], asked: Sequence[Asked], symbols: Symbols) -> Mapping[Answers, int]:
    """Ways by the answer to each question."""
    if all(len(pool) == 1 and isinstance(pool[0], Hand) for pool in pools):
        hands = [pool[0] for pool in pools if isinstance(pool[0], Hand)]
        return {tuple([of_hands(hands, each, symbols) for each in asked]): 1}
    pools = [merged(pool) for pool in pools]
    if len(pools) == len(asked) == 1 and (total := _as_kept_total(pools[0], asked[0].question)):
        return {(outcome,): n for outcome, n in table(total).items()}
    can_merge = _can_merge(pools, asked)
    states = _die_by_die(pools[0], asked, symbols) if can_merge else _going_down(pools, asked, symbols)
    finishes = [each.question.finish for each in asked]
    charge(3 * len(asked) * len(states))
    return relabelled(states, lambda last: tuple([finish(state) for finish, state in zip(finishes, last)]))


def of_hands(hands: Sequence[Hand], asked: Asked, symbols: Symbols) -> Any:
    question, first = asked.question, hands[asked.pools[0]]
    if question.ranks:
        charge(20 + len(first))
        total = 0
        for rank in question.ranks(len(first)):
            total += first[rank][0]
        return total
    rows, nothing = [hand.counting(symbols) for hand in hands], (0,) * (1 + len(symbols))
    state = question.start(first.size)
    charge(20 + 8 * sum(map(len, hands)))
    if len(rows) == len(asked.pools) == 1:
        for face, seen in rows[0].items():
            state = question.step(state, face, seen[asked.column])
        return question.finish(state)
    for face in sorted(set().union(*rows), reverse=True):
        state = question.step(
            state, face, *asked.counts(sum([each.get(face, nothing) for each in rows], ()), len(nothing))
        )
    return question.finish(state)


def merged(pool: Sequence[Part]) -> list[Part]:
    """Terms that keep all their dice become one part."""
    all_kept = [part for part in pool if isinstance(part, Rolled) and part.keeps_all]
    kinds: list[Kind] = []
    for kind in (kind for part in all_kept for kind in part.kinds if kind.number):
        same = [] if kind.dealt else [i for i, each in enumerate(kinds) if not each.dealt and each.faces == kind.faces]
        if same:
            kinds[same[0]] = Kind(kind.faces, kinds[same[0]].number + kind.number)
        else:
            kinds.append(kind)
    others = [part for part in pool if not isinstance(part, Rolled) or not part.keeps_all]
    return [Rolled(kinds, range(sum(kind.number for kind in kinds))), *others] if kinds or not others else others


def _as_kept_total(pool: Sequence[Part], question: Question) -> Distribution | None:
    if len(pool) > 1 or not isinstance(part := pool[0], Rolled) or not question.ranks:
        return None
    if any(kind.dealt for kind in part.kinds):
        return None
    ranks = question.ranks(part.size)
    return kept_total([(kind.die, kind.number) for kind in part.kinds], part.kept[ranks.start : ranks.stop])


def _can_merge(pools: Sequence[Sequence[Part]], asked: Sequence[Asked]) -> bool:
    return len(pools) == 1 and all(each.question.merge for each in asked) and all(map(_is_loose, pools[0]))


def _going_down(pools: Sequence[Sequence[Part]], asked: Sequence[Asked], symbols: Symbols) -> Mapping[States, int]:
    placed = list(map(list, pools))
    for place, pool in enumerate(placed):
        ranks = [each.question.ranks for each in asked if place in each.pools]
        if len(pool) == 1 and isinstance(part := pool[0], Rolled) and all(ranks):
            # Dice below every rank that is asked for need no face.
            reach = max((each(part.size).stop for each in ranks if each), default=0)
            pool[0] = part._replace(kept=part.kept[:reach])
    return face_by_face(placed, asked, symbols)


def _is_loose(part: Part) -> bool:
    """Whether its dice are rolled apart and all kept."""
    if isinstance(part, Rolled):
        return part.keeps_all and not any(kind.dealt for kind in part.kinds)
    return isinstance(part, Exploding)


def _scored(
    pool: Sequence[Part], score: Callable[[Face], Outcome], merge: Callable[[Outcome, Outcome], Outcome]
) -> list[tuple[Mapping[Outcome, int], int]]:
    """Each die's ways by its score, and how many there are of it."""
    dice: list[tuple[Mapping[Outcome, int], int]] = []
    for part in pool:
        if isinstance(part, Exploding):
            dice.append((part.die.scores(score, merge), part.number))
        elif isinstance(part, Rolled):
            dice += [(relabelled(kind.faces, score), kind.number) for kind in part.kinds]
    return [(die, number) for die, number in dice if number]


def _die_by_die(pool: Sequence[Part], asked: Sequence[Asked], symbols: Symbols) -> Mapping[States, int]:
    """Add one die at a time. This serves when no die is compared with another."""
    starts = tuple(each.question.start(0) for each in asked)
    merges = [each.question.merge for each in asked if each.question.merge]

    def score(face: Face) -> States:
        seen = seen_on(face, symbols)
        return tuple(
            [each.question.step(start, face[0], *each.counts(seen, len(seen))) for each, start in zip(asked, starts)]
        )

    def merge(first: States, second: States) -> States:
        return tuple(map(call, merges, first, second))

    if not (dice := _scored(pool, score, merge)):
        return {starts: 1}
    if all(each is add for each in merges):
        return added_tuples(dice, len(asked))
    ways = dice[0][0]
    for place, (die, number) in enumerate(dice):
        ways = combine.carried(ways, die, number - (not place), merge, 6 + 2 * len(asked))
    return ways


def added_tuples(dice: Sequence[tuple[Mapping[States, int], int]], totals: int) -> Mapping[States, int]:
    """Several totals are the digits of one number, in bases so wide that adding never carries."""
    lows = [[min(column) for column in zip(*die)] for die, _ in dice]
    bases = [
        1 + sum((max(scores[place] for scores in die) - low[place]) * n for (die, n), low in zip(dice, lows))
        for place in range(totals)
    ]
    units = [prod(bases[:place]) for place in range(totals)]
    packed = [
        (from_ways({sum((s - o) * u for s, o, u in zip(scores, low, units)): ways for scores, ways in die.items()}), n)
        for (die, n), low in zip(dice, lows)
    ]
    offsets = [sum(low[place] * n for (_, n), low in zip(dice, lows)) for place in range(totals)]
    summed = table(kept_total(packed, range(sum(n for _, n in dice))))
    charge(len(summed) * (4 + 2 * totals))
    digits = list(zip(units, bases, offsets))
    return {tuple([number // unit % base + offset for unit, base, offset in digits]): n for number, n in summed.items()}
