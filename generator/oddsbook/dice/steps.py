"""The work of each algorithm, from the sizes that go in. A step is about a tenth of a microsecond."""

from collections.abc import Sequence

from flint import fmpz_poly

from oddsbook.dice import size as sizes
from oddsbook.dice.combine import COUNTLESS, multisets
from oddsbook.dice.keep import CLOSED_FORM_REACH
from oddsbook.dice.size import Size
from oddsbook.dice.syntax import Dice

STEPS_PER_TALLY = 8
STEPS_PER_BYTE_MULTIPLIED = 0.5


def product_steps(first_bits: float, second_bits: float) -> float:
    """The steps to multiply two whole numbers and add the product to a table."""
    return 2 + (first_bits + second_bits) / 1_000 + first_bits * second_bits / 60_000


def face_by_face_steps(kinds: Sequence[tuple[Size, int]], kept: range, states: int, tallies: int) -> float:
    """The steps of `pools.face_by_face`, where the tallies have `states` sets of answers."""
    faces = sizes.either([die for die, _ in kinds], 0).outcomes
    # A move goes from some dice placed to as many or more, short of the last kept rank: t of a kind in t + 1 ways.
    by_placed = fmpz_poly([1])
    for _, n in kinds:
        by_placed = by_placed.mul_low(fmpz_poly([*range(1, min(n, kept.stop) + 2)]), kept.stop)
    moves = min(int(by_placed(1)), COUNTLESS) + kept.stop
    bits = sum(die.bits * n for die, n in kinds)
    each = STEPS_PER_TALLY + tallies + product_steps(bits / 2, bits / 4)
    # On average a move finds only a small share of the final states filled.
    return faces * moves * (40 + 10 * len(kinds) + 3 * product_steps(bits / 2, bits / 2) + states * each / 6)


def power_steps(die: Size, count: int, result: Size) -> float:
    if count <= 1:
        return 0
    if (die.span - 1) * count >= multisets(count, die.outcomes):
        return count * result.outcomes * die.outcomes * product_steps(result.bits, die.bits) / 2
    # FLINT raises a short polynomial by a recurrence, and a long one by repeated squaring.
    words = die.span * (1 + die.bits // 64)
    return result.bytes * (words / 250 if words < 1.5 * count + 150 else STEPS_PER_BYTE_MULTIPLIED)


def keep_steps(term: Dice, die: Size, keep: int, result: Size) -> float:
    steps = die.outcomes * (keep + 3) * product_steps(result.bits, result.bits / 8)
    if keep <= 1:
        return steps
    if isinstance(term.die.faces, range) and not term.die.modifiers and keep < CLOSED_FORM_REACH * die.span:
        return steps + die.span * keep**2 * product_steps(result.bits, keep / 2)
    return steps + die.outcomes * die.span * keep * (result.bits / 8 + 16) * STEPS_PER_BYTE_MULTIPLIED
