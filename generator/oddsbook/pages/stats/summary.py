"""Every method at once: the index, the comparison and the printable sheet."""

from collections.abc import Sequence
from dataclasses import replace

from oddsbook import limits
from oddsbook.charts import data as charts
from oddsbook.content.stats import NamedMethod, Requirement, StatsGrid
from oddsbook.display.numbers import decimal, signed, whole
from oddsbook.pages.blocks import Block, Body, Chart, Form, Headline
from oddsbook.pages.cells import chance_cell, number_cell
from oddsbook.pages.stats.links import label, requirement_label
from oddsbook.pages.table import Cell, CsvView, HtmlView, Table
from oddsbook.stats.method import SCORES
from oddsbook.stats.ranks import kept_score, modifier_of, rank_distributions, total_modifier
from oddsbook.stats.thresholds import chance
from oddsbook.words import spelled


def index_page(
    methods: Sequence[NamedMethod], requirements: Sequence[Requirement], grid: StatsGrid, rating: NamedMethod
) -> Body:
    presets = [("The standard array", grid.array, True)]
    presets += [(each.about.title, list(each.minimums), each.any_order) for each in requirements]
    rating_methods = methods if rating in methods else [rating, *methods]
    options = {
        "abilities": grid.abilities,
        "methods": [(each.about.name, each.about.title) for each in methods],
        "requirements": [(title, " ".join(map(str, minimums))) for title, minimums, _ in presets if minimums],
        "any_order": [title for title, _, any_order in presets if any_order],
        "fixed": {each.about.name: _fixed(each) for each in rating_methods},
        "rating_methods": [(each.about.name, each.about.title) for each in rating_methods],
        "rating_method": rating.about.name,
        "has_modifier": bool(grid.modifier),
        "most_rolls": limits.ROLLS.most,
        "array": grid.array,
        "most_tries": limits.TRIES.most,
    }
    return Body([Form("stats-form", options), _qualifying(methods, requirements), _typical(methods, grid)])


def sheet_page(methods: Sequence[NamedMethod], requirements: Sequence[Requirement], grid: StatsGrid) -> Body:
    rows = [[requirement_label(each), *(Cell(whole(m)) for m in each.minimums)] for each in requirements]
    rows = [row + [Cell("")] * (SCORES + 1 - len(row)) for row in rows]
    minimums = Table("Minimums", ["Requirement", *grid.abilities], rows)
    return Body([_qualifying(methods, requirements), _typical(methods, grid), minimums], sheet=True)


def compare_page(methods: Sequence[NamedMethod], grid: StatsGrid) -> Body:
    scores = {each.about.title: kept_score(each.method) for each in methods}
    best, worst = (pick(scores, key=lambda title: scores[title].mean) for pick in (max, min))
    alone = _before_choosing(methods)
    curves = Chart("One of the six scores", charts.curves(scores, "Score"), alone)
    blocks: list[Block] = [curves, _typical(methods, grid)]
    if grid.modifier:
        totals = {each.about.title: total_modifier(each.method, grid.modifier, grid.rulebook) for each in methods}
        note = f"The six modifiers added up, each being {grid.modifier}, rounded down. {alone}".strip()
        blocks.append(Chart("Total modifier", charts.curves(totals, "Total modifier"), note))
    lowest = f"The lowest is {decimal(scores[worst].mean)}, from “{worst}”."
    return Body(
        blocks, headline=Headline(decimal(scores[best].mean), f"is the best average score, from “{best}”. {lowest}")
    )


def _fixed(named: NamedMethod) -> dict[str, object]:
    """A method's roll, and what it leaves the reader no choice in, as attributes for the form."""
    order = "in-order" if named.method.in_order else "arranged"
    return {
        "data-score": named.method.score,
        "data-rolls": named.method.rolls,
        "data-tries": named.method.tries if named.fixes_tries else None,
        "data-order": order if named.fixes_order else None,
    }


def _qualifying(methods: Sequence[NamedMethod], requirements: Sequence[Requirement]) -> Table:
    plain = Table(
        "Chance to qualify",
        ["Requirement", *(each.about.title for each in methods)],
        [
            [requirement_label(wanted), *(chance_cell(wanted.chance(each.method)) for each in methods)]
            for wanted in requirements
        ],
    )
    note = "One try, unless the method has more. The scores are arranged freely"
    if any(each.method.in_order for each in methods):
        note += ", except in a column marked “in order”, where each minimum is for its own ability"
        if any(each.any_order for each in requirements):
            note += ". A row marked “any order” may be met by any abilities, in every column"
    marked = [f"{each.about.title}{' (in order)' * each.method.in_order}" for each in methods]
    # A spreadsheet finds its columns by name, so they go unmarked.
    csv = CsvView(instead=list(plain.csv.rows(plain)))
    return replace(plain, header=["Requirement", *marked], html=HtmlView(f"{note}."), csv=csv)


def _before_choosing(methods: Sequence[NamedMethod]) -> str:
    return " ".join(
        f"“{each.about.title}” shows any one of its {spelled(each.method.tries)} characters, before you choose."
        for each in methods
        if each.method.tries > 1
    )


def _typical(methods: Sequence[NamedMethod], grid: StatsGrid) -> Table:
    rows = []
    for each in methods:
        typical = Cell(", ".join(whole(rank.median) for rank in rank_distributions(each.method)))
        name = label(each)._replace(note="before choosing" if each.method.tries > 1 else "")
        row = [name, typical, number_cell(kept_score(each.method).mean)]
        if grid.modifier:
            mean = total_modifier(each.method, grid.modifier, grid.rulebook).mean
            row.append(Cell(signed(decimal(mean)), mean))
        if grid.array:
            row.append(chance_cell(chance(grid.array, replace(each.method, in_order=False))))
        rows.append(row)
    header = ["Method", "Typical array", "Average score"]
    note = f"The typical array is the median of each rank, for one character. {_before_choosing(methods)}".strip()
    if grid.modifier:
        header.append("Total modifier")
    if grid.array:
        header.append("Matches the array")
        note += f" A match is at least {', '.join(map(whole, grid.array))} in any order, in any of the method's tries."
    if grid.array and grid.modifier:
        modifier = sum(modifier_of(score, grid.modifier, grid.rulebook) for score in grid.array)
        note += f" That array's total modifier is {signed(whole(modifier))}."
    return Table("The methods side by side", header, rows, html=HtmlView(note))
