"""What is worth saying about a distribution."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import inf
from operator import gt

from oddsbook import limits
from oddsbook.counting.combine import compare
from oddsbook.counting.distribution import Distribution, cut_may_reorder, marked, size, true_range
from oddsbook.display.numbers import decimal, described, one_in, whole
from oddsbook.display.spreadsheet import Row, row_for_each
from oddsbook.errors import quoted
from oddsbook.language.evaluate.die import NEGLIGIBLE
from oddsbook.language.roll import Roll
from oddsbook.ratio import Ratio, estimated
from oddsbook.words import counted, listed

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
NEGLIGIBLE_PERCENT = Fraction(1, 200)  # Below this, a tail would show as <0.01%.
READABLE_TOTAL = 10**12


def summary(odds: Distribution) -> dict[str, str]:
    modes = odds.modes
    if len(modes) <= 3:
        likeliest = listed([whole(mode) for mode in modes])
    elif len(modes) == len(odds.outcomes):
        likeliest = "all equally likely"
    else:
        likeliest = f"{len(modes):,} tie, from {whole(modes[0])} to {whole(modes[-1])}"
    return {
        "Mean": decimal(odds.mean),
        "Standard deviation": decimal(odds.standard_deviation),
        "Median": whole(odds.median),
        "Mode": likeliest,
        "Range": _range(odds),
    }


def _range(odds: Distribution) -> str:
    (least, most), low, high = true_range(odds), odds.outcomes[0], odds.outcomes[-1]
    if least < low:
        return "any number" if most > high else f"{whole(high)} or less"
    return f"{whole(low)} or more" if most > high else f"{whole(low)} to {whole(high)}"


def chance_higher(first: Distribution, second: Distribution) -> Fraction:
    return estimated(compare(first, second, gt).mean, cut_may_reorder(first, second))


def chances(odds: Distribution, outcome: int) -> tuple[Ratio, Ratio, Ratio]:
    """Exactly, at least and at most."""
    total = odds.total
    return (
        marked(Ratio(odds.ways.get(outcome, 0), total), odds, outcome, outcome),
        marked(Ratio(odds.ways_at_least(outcome), total), odds, outcome, inf),
        marked(Ratio(odds.ways_at_most(outcome), total), odds, -inf, outcome),
    )


def outcomes_that_matter(rolls: Sequence[Distribution], most: int, trim_over: int = 60) -> list[int]:
    """Every outcome of a short table. A long one loses its negligible tails, then goes in round steps."""
    outcomes = sorted({outcome for odds in rolls for outcome in odds.outcomes})
    if len(outcomes) > min(most, trim_over):
        low = min(odds.percentile(NEGLIGIBLE_PERCENT) for odds in rolls)
        high = max(odds.percentile(100 - NEGLIGIBLE_PERCENT) for odds in rolls)
        outcomes = [outcome for outcome in outcomes if low <= outcome <= high]
    stride = next(s for power in count() for m in (1, 2, 5) if len(outcomes) <= most * (s := m * 10**power))
    first = next((i for i, outcome in enumerate(outcomes[:stride]) if outcome % stride == 0), 0)
    return outcomes[first::stride]


def depth_note(*rolls: Roll) -> str:
    """The depth at which explosions stop, and the chance of reaching it for the die likeliest to."""
    if not rolls or (depth := rolls[0].depth) is None:
        is_cut = any(roll.is_cut for roll in rolls)
        return f"A roll with no last outcome is followed until under 1 chance in {NEGLIGIBLE:,} is left." * is_cut
    reached = [each for roll in rolls for each in roll.depth_chances.items()]
    if not reached:
        return ""
    term, highest = max(reached, key=lambda each: each[1])
    others = ", and less for the others" if any(chance < highest for _, chance in reached) else ""
    return (
        f"A die explodes at most {counted(depth, 'time')}, and its last roll stands. "
        f"The chance of reaching that depth is {one_in(highest)} for a die of {term}{others}."
    )


def condition_note(roll: Roll) -> str:
    return "" if roll.given is None else f"The condition holds in {described(roll.given)} of rolls; only those count."


def check_exact_output(roll: Roll, numbers_per_outcome: int) -> None:
    odds = roll.distribution if roll.kind.sort == "number" else roll.work_out().odds
    digits = size(odds) * (odds.total.bit_length() * limits.DIGITS_PER_BIT + 10) * numbers_per_outcome
    limits.OUTPUT.check(digits / 1e6, quoted(roll.text))


def csv_rows(odds: Distribution) -> Iterator[Row]:
    """The ways add up to the total that they are out of."""
    header = ("total", "ways", "exactly", "at_least", "at_most")
    return row_for_each(odds.outcomes, header, lambda total: (total, odds.ways[total], *chances(odds, total)))
