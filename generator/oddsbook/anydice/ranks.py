"""The total of the dice at some ranks in a pool, without listing its rolls."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from math import comb

from oddsbook.anydice.values import EMPTY, Dice, checked
from oddsbook.budget import charge, product_steps
from oddsbook.counting.distribution import Distribution, certain, ordered
from oddsbook.counting.pools import kept_total


def total_of_ranks(dice: Dice, ranks: Iterable[int]) -> Dice:
    """Rank 0 is the highest die. A rank that is listed twice counts twice, and one outside the pool adds nothing."""
    if dice is EMPTY:
        return EMPTY
    times = Counter(rank for rank in ranks if 0 <= rank < dice.count)
    charge(times.total())
    if not times:
        return Dice(certain(0))
    span = range(min(times), max(times) + 1)
    if times.total() == len(times) == len(span) and (span.start == 0 or span.stop == dice.count):
        return Dice(kept_total([(dice.die, dice.count)], span))
    checked(dice.largest // dice.count * times.total())
    return Dice(_face_by_face(dice.die, dice.count, [times[rank] for rank in range(span.stop)]))


def _face_by_face(die: Distribution, count: int, times: list[int]) -> Distribution:
    """Go down the faces, until every rank that counts has one. The other dice may then show anything lower."""
    reach, counted = len(times), list(accumulate(times, initial=0))
    steps = product_steps(count * die.total.bit_length() / 2, count * die.total.bit_length() / 2)
    waiting: list[dict[int, int]] = [{0: 1}, *({} for _ in range(reach - 1))]  # By the dice placed, and their total.
    done: dict[int, int] = {}
    lower = die.total
    for face, ways in reversed(list(ordered(die).items())):
        lower -= ways
        for placed in reversed(range(reach)):
            left, totals = count - placed, waiting[placed]
            if not totals:
                continue
            charge((reach - placed + 1) * (len(totals) + 4) * steps)
            finishing = (ways + lower) ** left
            for showing in range(reach - placed):
                picks = comb(left, showing) * ways**showing
                finishing -= picks * lower ** (left - showing)
                if showing:
                    gain = face * (counted[placed + showing] - counted[placed])
                    _add_to(waiting[placed + showing], totals, gain, picks)
            _add_to(done, totals, face * (counted[reach] - counted[placed]), finishing)
    return Distribution(done, die.total**count)


def _add_to(target: dict[int, int], totals: dict[int, int], gain: int, weight: int) -> None:
    for total, ways in totals.items():
        target[total + gain] = target.get(total + gain, 0) + ways * weight
