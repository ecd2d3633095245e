"""Two more views for a chart of several rolls, which run along the rolls and not along the totals."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from oddsbook import limits
from oddsbook.charts.data import Spec, curves, series
from oddsbook.counting.distribution import Distribution
from oddsbook.display.dice import chances
from oddsbook.display.numbers import whole
from oddsbook.display.rows import row_totals, skipped_note

MANY_ROLLS = 12  # More curves than this are a tangle, so the summary comes first.
FEWEST_ROLLS = 3
MOST_LINES = 24


def curves_and_overviews(rolls: Mapping[str, Distribution]) -> Spec:
    """The curves are of as many rolls as one chart can draw, and the other two views are of them all."""
    chart: dict[str, Any] = curves(dict(islice(rolls.items(), limits.COMPARED.most)))
    if len(rolls) < FEWEST_ROLLS:
        return chart
    every = list(rolls.values())
    totals = row_totals(every, MOST_LINES)
    axes = {"x": list(rolls), "xTitle": "", "tails": [], "thinned": False}
    transposed = {
        "name": "Transposed",
        "series": [series(whole(total), [chances(odds, total)[0] for odds in every]) for total in totals],
        "axes": {**axes, "legend": "Total", "thinned": bool(skipped_note(totals, every))},
    }
    summary = {
        "name": "Summary",
        "series": [
            series("Mean", [odds.mean for odds in every], chance=False),
            series("Standard deviation", [Fraction(odds.standard_deviation) for odds in every], chance=False),
        ],
        "axes": {**axes, "yTitle": chart["xTitle"], "unit": ""},
    }
    views = (
        [summary, transposed, *chart["views"]] if len(rolls) > MANY_ROLLS else [*chart["views"], transposed, summary]
    )
    return {**chart, "views": views}
