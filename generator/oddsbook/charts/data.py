"""What a chart shows, as plain data. Its twin, engine/charts/data.js, describes the fields.

Coordinates are the only floats in Oddsbook; every readout is rounded from the exact value.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from math import gcd, inf
from typing import TypeAlias

from oddsbook.counting.distribution import Distribution, from_ways, with_cut
from oddsbook.counting.intervals import Interval
from oddsbook.display.dice import chances
from oddsbook.display.numbers import decimal, percent, signed, whole
from oddsbook.ratio import Estimate, Exact, Ratio, estimated
from oddsbook.risk.battle import Battle

Spec: TypeAlias = dict[str, object]
Axis: TypeAlias = Sequence[int | str]

VIEWS = ("Exactly", "At least", "At most")
MOST_POINTS = 250
FEWEST_POINTS_A_ROLL = 12
SHORT_AXIS = 20
THIN_TAIL = 1000  # One roll in this many, or fewer.
LONG_TAIL = 0.2  # Of the whole axis.
LARGEST_COORDINATE = 10**14  # A browser cannot tell much larger totals apart, so they go as labels.


def series(name: str, values: Sequence[Exact | None], chance: bool = True) -> Spec:
    """None is a combination that cannot happen. It has no height, and reads as a dash."""
    scale = 100 if chance else 1
    show: Callable[[Exact], str] = percent if chance else decimal
    y = [_compact(float(f"{scale * each.numerator / each.denominator:.4g}")) if each else 0 for each in values]
    return {"name": name, "y": y, "text": ["–" if value is None else show(value) for value in values]}


def plot(
    kind: str, x_title: str, y_title: str, x: Axis, views: Mapping[str, Sequence[Spec]], chance: bool = True
) -> Spec:
    """`kind` is bars, lines or stack. Every series has a value for each `x`. A reader switches between the views."""
    return {
        "kind": kind,
        "xTitle": x_title,
        "yTitle": y_title,
        "unit": "%" if chance else "",
        "x": list(x),
        "views": [{"name": name, "series": list(shown)} for name, shown in views.items()],
    }


def curves(rolls: Mapping[str, Distribution], x_title: str = "Total", out_of: int | None = None) -> Spec:
    """Bars for one roll and lines for several, switching between exactly, at least and at most.

    With `out_of`, the rolls are the parts of one whole that has so many ways, and are bars side by side.
    """
    every = sorted({outcome for odds in rolls.values() for outcome in odds.outcomes})
    likely = [_likely_outcomes(odds, out_of or odds.total) for odds in rolls.values()]
    low, high = _axis_ends(every, list(chain(*likely)))
    within = [outcome for outcome in every if low <= outcome <= high]
    totals = _sampled(within, likely) if len(within) > MOST_POINTS else _with_gaps_filled(within)
    views: dict[str, list[Spec]] = {view: [] for view in VIEWS}
    for name, odds in rolls.items():
        for view, values in zip(VIEWS, zip(*(chances(odds, total) for total in totals))):
            views[view].append(series(name, [_share(each, out_of) for each in values] if out_of else values))
    x: Axis = list(map(whole, totals)) if max(-low, high) > LARGEST_COORDINATE else totals
    tails = [[outcome for outcome in every if outcome < low], [outcome for outcome in every if outcome > high]]
    return {
        **plot("bars" if out_of or len(rolls) == 1 else "lines", x_title, "Chance", x, views),
        "tails": [[whole(tail[0]), whole(tail[-1])] for tail in tails if tail],
        "thinned": len(totals) < len(within),
    }


def survivors(fight: Battle) -> Spec:
    sides: dict[str, Counter[int]] = {name: Counter() for name in ("Attacker conquers", "Called off", "Defender holds")}
    for (_, attackers, defenders), ways in fight.endings.items():
        side = "Attacker conquers" if not defenders else "Called off" if attackers else "Defender holds"
        sides[side][defenders or attackers] += ways
    axis = "Left: attackers if won, else defenders" if sides["Called off"] else "Armies the winner has left"
    cut = Interval(0, inf) if fight.is_cut else None
    return curves({name: with_cut(from_ways(ways), cut) for name, ways in sides.items() if ways}, axis, fight.total)


def heatmap(x_title: str, y_title: str, values: Sequence[Sequence[Ratio]], change: bool = False) -> Spec:
    """Chances, or changes of chance in percentage points. Both axes count from 1."""
    show = _points if change else percent
    return {
        "kind": "change" if change else "heat",
        "xTitle": x_title,
        "yTitle": y_title,
        "z": [[_compact(1000 * value.numerator // value.denominator / 10) for value in row] for row in values],
        "text": [list(map(show, row)) for row in values],
    }


def _share(chance: Ratio, out_of: int) -> Ratio:
    return estimated(Ratio(chance.numerator, out_of), isinstance(chance, Estimate))


def _points(change: Exact) -> str:
    return signed(decimal(Ratio(change.numerator * 100, change.denominator)))


def _compact(coordinate: float) -> float:
    """JSON would spell out the ".0"."""
    return int(coordinate) if coordinate.is_integer() else coordinate


def _likely_outcomes(odds: Distribution, total: int) -> list[int]:
    """Those that are in neither thin tail."""
    thin = total // THIN_TAIL
    return [
        outcome for outcome in odds.outcomes if thin < odds.ways_at_most(outcome) and thin < odds.ways_at_least(outcome)
    ]


def _axis_ends(every: Sequence[int], likely: Sequence[int]) -> tuple[int, int]:
    """A thin tail is left out only if it is long."""
    lowest, highest = every[0], every[-1]
    if highest - lowest <= SHORT_AXIS:
        return lowest, highest
    low, high = min(likely), max(likely)
    long = (highest - lowest) * LONG_TAIL
    return low if low - lowest > long else lowest, high if highest - high > long else highest


def _with_gaps_filled(outcomes: list[int]) -> list[int]:
    """A total that no roll can make reads 0%, if the axis has room for them all."""
    low, high = outcomes[0], outcomes[-1]
    step = gcd(*(outcome - low for outcome in outcomes)) or 1
    return outcomes if (high - low) // step >= MOST_POINTS else list(range(low, high + 1, step))


def _sampled(outcomes: list[int], likely: Sequence[list[int]]) -> list[int]:
    """Totals in round steps, and more where a narrow roll would fall between."""
    common = set(_in_round_steps(outcomes, MOST_POINTS))
    missed = [own for own in likely if len(common.intersection(own)) < FEWEST_POINTS_A_ROLL]
    return sorted(common.union(*(_in_round_steps(own, 2 * FEWEST_POINTS_A_ROLL) for own in missed)))


def _in_round_steps(outcomes: list[int], most: int) -> list[int]:
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if len(outcomes) <= most * stride)
    first = next((i for i, outcome in enumerate(outcomes[:stride]) if outcome % stride == 0), 0)
    return outcomes[first::stride]
