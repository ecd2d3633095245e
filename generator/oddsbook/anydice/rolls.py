"""The cases that a call goes through when it is given dice for a sequence."""

from collections.abc import Mapping
from math import comb
from typing import TypeAlias

from oddsbook.anydice.errors import message
from oddsbook.anydice.values import Numbers
from oddsbook.budget import charge, product_steps
from oddsbook.counting.combine import multisets
from oddsbook.limits import MEMORY, TooLarge

Rolls: TypeAlias = list[tuple[Numbers, int]]  # Each with its number of ways.

BYTES_PER_ROLL = 150


def sorted_rolls(ways: Mapping[int, int], count: int, highest_first: bool, reach: int) -> Rolls:
    """The rolls of `count` dice, in AnyDice's order.

    Rolls that agree in their first `reach` dice are one case, whose later dice repeat the last of those.
    """
    faces = sorted(ways, reverse=highest_first and count > 1)
    size, bits = multisets(reach, len(faces)), count * sum(ways.values()).bit_length()
    if (megabytes := size * (BYTES_PER_ROLL + 8 * count + bits / 8) / 1e6) > MEMORY.most:
        raise TooLarge(MEMORY, megabytes, "listing the rolls", message("fewer_rolls"))
    charge(size * (1 + reach / len(faces)) * (3 + count / 10 + product_steps(bits / 2, bits / 2)))
    # Going back through the faces: for each number of dice placed, the ways to finish with the faces met so far.
    endings: list[Rolls] = [[] for _ in range(reach)]
    later = 0
    for face in reversed(faces):
        for placed in range(1 if face == faces[0] else reach):
            left = count - placed
            picks = [comb(left, showing) * ways[face] ** showing for showing in range(reach - placed if later else 1)]
            if reach == count:
                to_the_end = ways[face] ** left
            else:
                too_few = sum([n * later ** (left - showing) for showing, n in enumerate(picks)])
                to_the_end = (ways[face] + later) ** left - too_few
            for showing in range(1, len(picks)):
                start, weight = (face,) * showing, picks[showing]
                endings[placed] += [(start + rest, weight * n) for rest, n in endings[placed + showing]]
            endings[placed].append(((face,) * left, to_the_end))
        later += ways[face]
    return endings[0][::-1]
