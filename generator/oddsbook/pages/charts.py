"""Chart data. Coordinates are the only floats in Oddsbook; every label is rounded from the exact value."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from oddsbook.dice.distribution import Distribution
from oddsbook.display.dice import chances, outcomes_that_matter
from oddsbook.display.numbers import decimal, percent
from oddsbook.ratio import Exact

Spec: TypeAlias = dict[str, object]
Axis: TypeAlias = Sequence[int] | Sequence[str]

MOST_POINTS = 250
VIEWS = ("Exactly", "At least", "At most")


def series(name: str, x: Axis, values: Sequence[Exact], chance: bool = True) -> Spec:
    scale = 100 if chance else 1
    show: Callable[[Exact], str] = percent if chance else decimal
    y = [float(f"{scale * value.numerator / value.denominator:.4g}") for value in values]
    return {"name": name, "x": list(x), "y": y, "text": [show(value) for value in values]}


def plot(kind: str, x_title: str, y_title: str, views: Mapping[str, Sequence[Spec]], chance: bool = True) -> Spec:
    """`kind` is bars, lines or stack. A reader switches between the views."""
    return {
        "kind": kind,
        "xTitle": x_title,
        "yTitle": y_title,
        "unit": "%" if chance else "",
        "views": [{"name": name, "series": list(shown)} for name, shown in views.items()],
    }


def curves(rolls: Mapping[str, Distribution], x_title: str = "Total") -> Spec:
    """Bars for one roll and lines for several, switching between exactly, at least and at most."""
    views: dict[str, list[Spec]] = {view: [] for view in VIEWS}
    for name, odds in rolls.items():
        outcomes = outcomes_that_matter([odds], MOST_POINTS // min(len(rolls), 2))
        for view, values in zip(VIEWS, zip(*(chances(odds, outcome) for outcome in outcomes))):
            views[view].append(series(name, outcomes, values))
    return plot("bars" if len(rolls) == 1 else "lines", x_title, "Chance", views)


def heatmap(x_title: str, y_title: str, text: Sequence[Sequence[str]], change: bool = False) -> Spec:
    """Both axes count from 1. The browser reads each colour from the text."""
    return {"kind": "change" if change else "heat", "xTitle": x_title, "yTitle": y_title, "text": text}
