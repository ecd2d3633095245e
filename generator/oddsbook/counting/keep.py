"""The sum of the highest or lowest few of many like dice, without listing the rolls.

Condition on the face of the last kept die and on how many dice beat it. Those dice are a power of the
polynomial of the better faces, and the other kept dice all show that face.
"""

from itertools import accumulate
from math import comb, log2
from operator import add

from flint import fmpz_poly

from oddsbook.budget import charge, check_size, product_steps
from oddsbook.counting.combine import STEPS_PER_BYTE_MULTIPLIED
from oddsbook.counting.distribution import Distribution, extent, table

# Past this many kept dice for each face, FLINT's composition overtakes the closed form.
CLOSED_FORM_REACH = 50


def keep_sum(die: Distribution, count: int, keep: int, highest: bool) -> Distribution:
    """Roll `count` dice and add the highest, or lowest, `keep` of them."""
    low, high, step, _ = extent(die)
    step, ways = step or 1, table(die)
    check_size((high - low) // step * keep + 1, count * log2(die.total))
    faces = [ways.get(face, 0) for face in range(low, high + 1, step)]
    totals = _keep_highest(faces, count, keep) if highest else _keep_highest(faces[::-1], count, keep)[::-1]
    outcomes = range(low * keep, high * keep + 1, step)
    return Distribution({outcome: n for outcome, n in zip(outcomes, totals) if n}, die.total**count)


def _keep_highest(faces: list[int], count: int, keep: int) -> list[int]:
    """Ways by total, for a die with `faces[i]` ways to show i."""
    below = list(accumulate(faces, initial=0))
    even_from = len(faces) - 1
    while even_from and faces[even_from] == faces[-1] and keep < CLOSED_FORM_REACH * len(faces):
        even_from -= 1
    bits = count * log2(below[-1])
    charge(len(faces) * (keep + 3) * product_steps(bits, bits / 8))
    charge((len(faces) - 1 - even_from) * keep**2 * product_steps(bits, keep / 2))
    composed = sum(len(faces) - face for face in range(even_from) if faces[face])
    charge(composed * keep * (bits / 8 + 16) * STEPS_PER_BYTE_MULTIPLIED)
    ways = {face: _ways_by_better(n, below[face], count, keep) for face, n in enumerate(faces) if n}
    totals = _under_even_faces({f: n for f, n in ways.items() if f >= even_from}, faces, keep)
    if even_from:
        rest = fmpz_poly(totals)
        for face, by_better in ways.items():
            if face < even_from:
                rest += fmpz_poly(by_better)(fmpz_poly([0, *faces[face + 1 :]])).left_shift(face * keep)
        totals = [int(n) for n in rest.coeffs()]
    return totals


def _ways_by_better(level: int, below: int, count: int, keep: int) -> list[int]:
    """For each number of dice that beat the last kept one: ways to pick them and to roll all the others."""
    dropped = count - keep
    others = (level + below) ** dropped
    overflow = below ** (dropped + 1)
    picks = comb(count, keep - 1)
    ways = [0] * keep
    for tied in range(1, keep + 1):
        # One more die that is level or below, less the rolls in which too many are now below.
        others = others * (level + below) - overflow
        overflow = overflow * level * (dropped + tied) // tied
        better = keep - tied
        ways[better] = picks * others
        picks = picks * better // (count - better + 1)
    return ways


def _under_even_faces(ways: dict[int, list[int]], faces: list[int], keep: int) -> list[int]:
    """The same sum for faces whose m betters are equally likely, as all are on a fair die.

    Their polynomial is w·x·(1 − x**m) / (1 − x). Its powers expand by the binomial theorem, and each
    division by 1 − x is a running sum, shared between the faces by Horner's rule.
    """
    top = len(faces) - 1
    size = top * keep + 1
    if len(ways) == 1:  # Only the top face, which nothing beats: spare a triangle of `keep` rows.
        return [0] * (size - 1) + ways[top][:1]
    binomials = [[1]]
    for _ in range(keep - 1):
        binomials.append(list(map(add, [*binomials[-1], 0], [0, *binomials[-1]])))
    totals = [0] * size
    for better in reversed(range(keep)):
        totals = list(accumulate(totals))
        scale = faces[top] ** better
        for face, by_better in ways.items():
            if face < top:
                weight = by_better[better] * scale
                for place, binomial in zip(range(face * keep + better, size, top - face), binomials[better]):
                    totals[place] += binomial * weight
                    weight = -weight
    totals[-1] += ways[top][0]
    return totals
