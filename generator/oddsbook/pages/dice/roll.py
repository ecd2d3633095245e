"""The page for one roll."""

from collections.abc import Sequence

from oddsbook.charts import data as charts
from oddsbook.counting.distribution import Distribution
from oddsbook.display import dice
from oddsbook.display.numbers import large, percent, whole
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.tree import Term
from oddsbook.pages.blocks import Body, Chart, Facts, Headline, Link, Links, Text
from oddsbook.pages.cells import bar_cell
from oddsbook.pages.table import Cell, CsvView, HtmlView, Table
from oddsbook.ratio import Ratio
from oddsbook.words import sentence

MOST_ROWS = 120


def roll_page(roll: Roll, note: str, neighbours: Sequence[Link]) -> Body:
    odds = roll.distribution
    facts = dice.summary(odds)
    counts = isinstance(roll.tree, Term) and roll.tree.successes
    outcome = "Successes" if counts else "Total"
    if roll.is_test:
        headline = Headline(percent(odds.exactly(1)), "of rolls succeed.")
    else:
        low, high = odds.percentile(25), odds.percentile(75)
        middle = percent(odds.at_most(high) - odds.at_most(low - 1))
        span = f"{whole(low)} to {whole(high)}" if low < high else f"exactly {whole(low)}"
        headline = Headline(
            facts.pop("Mean"), f"{'successes ' if counts else ''}on average. {middle} of rolls give {span}."
        )
    method = f"Each chance counts ways out of {large(odds.total)} that are equally likely. Nothing is simulated."
    return Body(
        lead=f"{sentence(roll.reading)} {note}".strip(),
        headline=headline,
        blocks=[
            Facts("", list(facts.items())),
            Links("", [(Link("Nearby"), neighbours)] if neighbours else []),
            Chart("", charts.curves({roll.text: odds}, outcome)),
            _table(odds, outcome),
            Facts("Percentiles", [(f"{p}%", whole(odds.percentile(p))) for p in dice.PERCENTILES]),
            Text("How it is worked out", [method, dice.condition_note(roll), dice.depth_note(roll)]),
        ],
    )


def _table(odds: Distribution, heading: str) -> Table:
    outcomes = row_totals([odds], MOST_ROWS)
    likeliest = Ratio(max(odds.ways.values()), odds.total)
    readable = odds.total < dice.READABLE_TOTAL
    rows = []
    for outcome in outcomes:
        exactly, at_least, at_most = dice.chances(odds, outcome)
        row = [Cell(whole(outcome)), bar_cell(exactly, likeliest), bar_cell(at_least, 1), bar_cell(at_most, 1)]
        rows.append([*row, Cell(f"{exactly.numerator:,} / {odds.total:,}")] if readable else row)
    skipped = skipped_note(outcomes, [odds])
    return Table(
        "The likely results" if skipped else "Every result",
        [heading, *charts.VIEWS, "Ways"] if readable else [heading, *charts.VIEWS],
        rows,
        html=HtmlView(skipped and f"{skipped} The CSV has them all."),
        csv=CsvView(name="", instead=dice.csv_rows(odds)),
    )
