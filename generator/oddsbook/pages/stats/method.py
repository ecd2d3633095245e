"""The page for one method of rolling."""

from collections.abc import Sequence
from dataclasses import replace

from oddsbook.charts import data as charts
from oddsbook.content.stats import NamedMethod, Requirement, StatsGrid
from oddsbook.counting.distribution import Distribution
from oddsbook.display.dice import depth_note
from oddsbook.display.numbers import decimal, whole
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.pages.blocks import Body, Chart, Facts, Headline, Link, Links, Text
from oddsbook.pages.cells import BLANK, bar_cell, chance_cell
from oddsbook.pages.stats.links import requirement_label
from oddsbook.pages.stats.requirement import HOW, tries_tables
from oddsbook.pages.table import Cell, ChangeView, HtmlView, Table
from oddsbook.stats.method import SCORES, Method
from oddsbook.stats.ranks import kept_score, rank_distributions
from oddsbook.stats.thresholds import chance
from oddsbook.words import ranked, sentence, spelled

MOST_SCORES = 30


def method_page(
    named: NamedMethod, requirements: Sequence[Requirement], grid: StatsGrid, neighbours: Sequence[Link]
) -> Body:
    method = named.method
    ranks = {ranked(rank).capitalize(): odds for rank, odds in enumerate(rank_distributions(method))}
    scores = row_totals([method.distribution], MOST_SCORES)[::-1]
    skipped = skipped_note(scores, [method.distribution])
    typical = ", ".join(whole(rank.median) for rank in ranks.values())
    mean = decimal(kept_score(method).mean)
    alone = "The scores shown are those of one character, before choosing between tries." if method.tries > 1 else ""
    whose = f" of any one of the {spelled(method.tries)} characters, before you choose" if method.tries > 1 else ""
    return Body(
        subject=named.about.name,
        lead=f"{sentence(method.reading)} {named.about.note}".strip(),
        headline=Headline(mean, f"is the average score{whose}. A typical character has {typical}.", "average score"),
        blocks=[
            Facts("", [(name, decimal(rank.mean)) for name, rank in ranks.items()]),
            Chart("", charts.curves(ranks, "Score"), alone),
            _at_least(ranks, scores, skipped),
            _best_two(replace(method, tries=1, in_order=False), scores, skipped),
            _exactly(ranks, scores, skipped),
            *tries_tables("Requirement", [(requirement_label(each), each, named) for each in requirements], grid),
            Text("How it is worked out", [f"For each score, {method.roll.reading}. {HOW}", depth_note(method.roll)]),
            Links("Other methods", [(None, neighbours)]),
        ],
    )


def _at_least(ranks: dict[str, Distribution], scores: Sequence[int], skipped: str) -> Table:
    return Table(
        "At least k scores of t or more",
        ["Score t", *(str(k) for k in range(1, SCORES + 1))],
        [[Cell(f"{whole(t)}+", t), *(chance_cell(rank.at_least(t)) for rank in ranks.values())] for t in scores],
        across="Number of scores, k",
        html=HtmlView(skipped),
        changes=ChangeView("{column} of {row}"),
    )


def _best_two(method: Method, scores: Sequence[int], skipped: str) -> Table:
    rows = [
        [
            Cell(f"{whole(best)}+", best),
            *(chance_cell(chance([best, s], method)) if s <= best else BLANK for s in scores),
        ]
        for best in scores
    ]
    return Table(
        "Best score by second-best score",
        ["Best", *(f"{whole(score)}+" for score in scores)],
        rows,
        across="Second-best",
        html=HtmlView(f"The chance that the two best scores are at least these. {skipped}".strip()),
        changes=ChangeView("{row} and {column}"),
    )


def _exactly(ranks: dict[str, Distribution], scores: Sequence[int], skipped: str) -> Table:
    longest = max(rank.exactly(rank.modes[0]) for rank in ranks.values())
    rows = [[Cell(whole(s)), *(bar_cell(rank.exactly(s), longest) for rank in ranks.values())] for s in scores]
    note = f"The chance of exactly this score. {skipped}".strip()
    return Table("The score at each rank", ["Score", *ranks], rows, html=HtmlView(note))
