"""An AnyDice program on a page: a chart, a summary, a table with a CSV of every chance, and the program itself."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from html import escape
from urllib.parse import quote

from oddsbook.anydice.outputs import empty_note, names_of
from oddsbook.anydice.program import run
from oddsbook.charts.data import VIEWS
from oddsbook.charts.overviews import MANY_ROLLS, curves_and_overviews
from oddsbook.content.programs import Program
from oddsbook.counting.distribution import Distribution
from oddsbook.display.dice import chances, csv_rows, summary
from oddsbook.display.numbers import whole
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.display.spreadsheet import Row
from oddsbook.pages.blocks import Block, Chart, Prose, Text
from oddsbook.pages.cells import chance_cell
from oddsbook.pages.table import Cell, CsvView, HtmlView, Table

MOST_ROWS = 60
MOST_COLUMNS = 40


def program_blocks(program: Program, root: str) -> list[Block]:
    outputs, notes = run(program.text, program.first_line)
    odds = {name: each.distribution for name, each in zip(names_of(outputs), outputs) if each.distribution}
    after: list[Block] = [Text("", [*notes, empty_note(outputs)]), _listing(program.text, root)]
    if not odds:
        return after
    prefix = f"{program.title}: " if program.title else ""
    return [
        Chart("", curves_and_overviews(odds)),
        _summary(f"{prefix}summary" if prefix else "Summary", odds),
        _chances(f"{prefix}chance of each total" if prefix else "Chance of each total", odds),
        *after,
    ]


def _summary(title: str, odds: Mapping[str, Distribution]) -> Table:
    rows = []
    for name, each in odds.items():
        facts = summary(each)
        spread = Cell(facts["Standard deviation"], Fraction(each.standard_deviation))
        rows.append([Cell(name), Cell(facts["Mean"], each.mean), spread, Cell(facts["Median"]), Cell(facts["Range"])])
    return Table(title, ["Output", "Mean", "St. dev.", "Median", "Range"], rows)


def _chances(title: str, odds: Mapping[str, Distribution]) -> Table:
    """Many outputs go down the page, as in AnyDice's transposed view."""
    every, is_transposed = list(odds.values()), len(odds) > MANY_ROLLS
    totals = row_totals(every, MOST_COLUMNS if is_transposed else MOST_ROWS)
    skipped, csv = skipped_note(totals, every), CsvView(instead=_every_chance(odds))
    if is_transposed:
        rows = [[Cell(name), *(chance_cell(chances(each, at)[0]) for at in totals)] for name, each in odds.items()]
        note = skipped and "Not every total has a column. The CSV has them all."
        return Table(title, ["Output", *map(whole, totals)], rows, across="Total", html=HtmlView(note), csv=csv)
    is_alone = len(every) == 1
    shown = [chances(every[0], at) if is_alone else [chances(each, at)[0] for each in every] for at in totals]
    rows = [[Cell(whole(total)), *map(chance_cell, row)] for total, row in zip(totals, shown)]
    html = HtmlView(skipped and f"{skipped} The CSV has them all.")
    return Table(title, ["Total", *(VIEWS if is_alone else odds)], rows, html=html, csv=csv)


def _every_chance(odds: Mapping[str, Distribution]) -> Iterator[Row]:
    for place, (name, each) in enumerate(odds.items()):
        rows = csv_rows(each)
        header = next(rows)
        if not place:
            yield ("output", *header)
        yield from ((name, *row) for row in rows)


def _listing(text: str, root: str) -> Prose:
    address = escape(f"{root}lookup.html#q={quote(text.strip(), safe='')}")
    return Prose(
        f'<details class="fraction"><summary>The program</summary><pre>{escape(text)}</pre></details>\n'
        f'<p class="chips needs-script on-screen"><a href="{address}">Change it and run it again</a></p>'
    )
