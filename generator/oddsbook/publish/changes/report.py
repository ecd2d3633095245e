"""What a tweak moved, as one page that needs no other file and no script."""

from bisect import bisect_right
from typing import NamedTuple

from oddsbook.charts.house_style import read_house_style
from oddsbook.pages.assets.overrides import choose_templates
from oddsbook.pages.templating import Templates
from oddsbook.publish.changes.moves import Comparison, Move
from oddsbook.publish.options import Options, Report
from oddsbook.words import counted

MOST_FIGURES = 20_000


class Bars(NamedTuple):
    """Lengths, as percentages of a chart's width."""

    before: str
    after: str


def report_page(report: Report, options: Options, root: str = "", reset: str = "") -> str:
    """With `root`, the address of the site, it links to the pages that moved. `reset` is the preview's."""
    context = {
        "comparison": report.comparison,
        "misses": report.misses,
        "most_listed": _most_listed(report.comparison) if report.comparison else 0,
        "reset": reset,
        "root": root,
        "theme": read_house_style(choose_templates(options.templates).files["house-style.json"]).stylesheet(()),
        "counted": counted,
        "difference": _difference,
        "bars": _bars,
    }
    return Templates(options.templates).render("report.html.j2", context)


def _most_listed(comparison: Comparison) -> int:
    """Of any one table's figures. Only a report that would be too large to open leaves out its smallest moves."""
    sizes = [len(table.moves) for table in comparison.tables]
    fitting = bisect_right(
        range(MOST_FIGURES + 1), MOST_FIGURES, key=lambda most: sum(min(most, size) for size in sizes)
    )
    return max(fitting - 1, 1)


def _difference(move: Move) -> str:
    if not move.ends:
        return ""
    before, after = move.ends
    return f"{after - before:+,}".replace("-", "−")


def _bars(move: Move, beside: list[Move]) -> Bars | None:
    """A chance is drawn out of 100%, and any other figure against the largest beside it."""
    if not move.ends or min(move.ends) < 0:
        return None
    scale = 100 if move.is_chance else max(max(each.ends) for each in beside if each.ends and not each.is_chance)
    return Bars(*(f"{100 * end / max(scale, *move.ends):.1f}%" for end in move.ends)) if scale else None
