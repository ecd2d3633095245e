"""Several rolls on one page: a comparison, an overview of a grid, and the printable sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from oddsbook.charts import data as charts
from oddsbook.counting.distribution import Distribution
from oddsbook.display.dice import chances, depth_note, summary
from oddsbook.display.numbers import decimal, whole
from oddsbook.display.rows import possible_totals, row_totals, skipped_note, with_lone_gaps
from oddsbook.display.spreadsheet import Row, row_for_each
from oddsbook.language.roll import Roll
from oddsbook.pages.blocks import Body, Chart, Headline, Link, Links, Text
from oddsbook.pages.cells import chance_cell
from oddsbook.pages.table import Cell, ChangeView, CsvView, HtmlView, Table
from oddsbook.ratio import Ratio

MOST_CURVES = 8
SMALL_TARGETS = 40


@dataclass(frozen=True)
class FollowsChart(HtmlView):
    """Shows the table for whichever view of the chart is chosen. Without JavaScript, the table itself shows."""

    views: Mapping[str, Table] = field(default_factory=dict)

    def block(self, table: Table) -> dict[str, object]:
        views = {name: each.html.block(each) for name, each in self.views.items()}
        return {"kind": "table-views", "title": table.title, "views": views}


def comparison_page(rolls: Mapping[Link, Roll], note: str) -> Body:
    odds = _distributions(rolls)
    best = max(odds, key=lambda text: odds[text].mean)
    steadiest, wildest = (pick(odds, key=lambda text: odds[text].variance) for pick in (min, max))
    alike = len({each.mean for each in odds.values()}) == 1
    verdict = "on average for each." if alike else f"on average for {best}, the highest."
    if steadiest != wildest:
        verdict += f" {steadiest} is the steadiest roll, and {wildest} varies the most."
    return Body(
        lead=note,
        headline=Headline(decimal(odds[best].mean), verdict),
        blocks=[
            Chart("", charts.curves(odds)),
            _table_of_views(odds),
            _summaries("Side by side", rolls, odds),
            Text("The rolls", [f"{link.text}: {roll.reading}." for link, roll in rolls.items()], listed=True),
            _depth(rolls),
        ],
    )


def overview_page(rolls: Mapping[Link, Roll], note: str, neighbours: Sequence[Link]) -> Body:
    odds = _distributions(rolls)
    first, last = next(iter(odds)), list(odds)[-1]
    drawn = list(odds)[:MOST_CURVES]
    small = with_lone_gaps(possible_totals(list(odds.values()))[:SMALL_TARGETS], list(odds.values()))
    targets = sorted({*small, *row_totals(list(odds.values()), 40)})
    return Body(
        lead=note,
        headline=Headline(
            decimal(odds[first].mean), f"on average for {first}, and {decimal(odds[last].mean)} for {last}."
        ),
        blocks=[
            Links("", [(Link("Nearby"), neighbours)]),
            Chart("", charts.curves({text: odds[text] for text in drawn})),
            at_least_table("Chance of at least each target", odds, targets),
            _summaries("Each roll at a glance", rolls, odds),
            _depth(rolls),
        ],
    )


def sheet_page(rolls: Mapping[Link, Roll]) -> Body:
    odds = _distributions(rolls)
    chances = at_least_table("Chance of rolling at least the target", odds, row_totals([*odds.values()], 45))
    return Body([chances, _summaries("At a glance", rolls, odds), _depth(rolls)], sheet=True)


def at_least_table(title: str, odds: Mapping[str, Distribution], targets: Sequence[int]) -> Table:
    every = possible_totals([*odds.values()])
    rows = row_for_each(every, ["at_least", *odds], lambda target: [target, *_chances(odds, "At least", target)])
    return replace(
        _view_table(title, odds, "At least", targets),
        csv=CsvView(instead=rows),
        changes=ChangeView("{column}, at least {row}"),
    )


def _table_of_views(odds: Mapping[str, Distribution]) -> Table:
    totals = row_totals([*odds.values()], 60)
    views = {view: _view_table(f"Chance of {view.lower()} each total", odds, view, totals) for view in charts.VIEWS}
    header = ["at_least", *odds, *(f"{view}: {name}" for view in ("exactly", "at_most") for name in odds)]

    def row(total: int) -> Row:
        return [total, *(each for view in ("At least", "Exactly", "At most") for each in _chances(odds, view, total))]

    return replace(
        views["At least"],
        html=FollowsChart(views=views),
        csv=CsvView(instead=row_for_each(possible_totals([*odds.values()]), header, row)),
        changes=ChangeView("{column}, at least {row}"),
    )


def _view_table(title: str, odds: Mapping[str, Distribution], view: str, totals: Sequence[int]) -> Table:
    skipped = skipped_note(totals, [*odds.values()])
    return Table(
        title,
        ["Total" if view == "Exactly" else "Target", *odds],
        [[Cell(whole(total)), *map(chance_cell, _chances(odds, view, total))] for total in totals],
        html=HtmlView(skipped and f"{skipped} The CSV has them all."),
    )


def _chances(odds: Mapping[str, Distribution], view: str, total: int) -> list[Ratio]:
    return [chances(each, total)[charts.VIEWS.index(view)] for each in odds.values()]


def _distributions(rolls: Mapping[Link, Roll]) -> dict[str, Distribution]:
    return {link.text: roll.distribution for link, roll in rolls.items()}


def _summaries(title: str, rolls: Mapping[Link, Roll], odds: Mapping[str, Distribution]) -> Table:
    rows = []
    for link in rolls:
        each = odds[link.text]
        exact = {"Mean": each.mean, "Standard deviation": Fraction(each.standard_deviation)}
        facts = summary(each)
        rows.append([Cell(link.text, path=link.path), *(Cell(v, exact.get(name, "")) for name, v in facts.items())])
    return Table(title, ["Roll", *facts], rows)


def _depth(rolls: Mapping[Link, Roll]) -> Text:
    return Text("", [depth_note(*rolls.values())])
