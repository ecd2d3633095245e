"""An ```odds block as a table and a chart.

Its parameters, its rolls and its bands are each an axis. The last axis gives the columns and the others
give the rows, so the same code lays out any game.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from oddsbook import limits
from oddsbook.content.embeds import Odds, Requirements
from oddsbook.content.parameters import Band, combinations, filled
from oddsbook.dice.distribution import Distribution
from oddsbook.dice.roll import Roll
from oddsbook.display.dice import depth_note, outcomes_that_matter
from oddsbook.errors import OddsbookError, quoted
from oddsbook.pages import charts
from oddsbook.pages.blocks import Block, Cell, Chart, Table
from oddsbook.pages.cells import chance_cell, shaded_numbers
from oddsbook.pages.dice.comparison import at_least_table
from oddsbook.stats.method import Method
from oddsbook.stats.thresholds import chance

STATISTICS: dict[str, Callable[[Distribution], Fraction]] = {
    "chance": lambda odds: 1 - odds.exactly(0),
    "mean": lambda odds: odds.mean,
    "median": lambda odds: Fraction(odds.median),
    "deviation": lambda odds: Fraction(odds.standard_deviation),
}


class Axis(NamedTuple):
    heading: str
    labels: Sequence[str]


def odds_blocks(odds: Odds) -> list[Block]:
    axes = [Axis(_heading(odds, name), [c.label for c in choices]) for name, choices in odds.parameters.items()]
    texts = [[filled(roll, chosen) for roll in odds.roll.values()] for chosen in combinations(odds.parameters)]
    if len(odds.roll) > 1 and odds.bands:
        axes.insert(0, Axis(_heading(odds, "roll"), list(odds.roll)))
        texts = [list(column) for column in zip(*texts)]
    elif len(odds.roll) > 1:
        axes.append(Axis(odds.headings.get("roll", ""), list(odds.roll)))
    try:
        rolls = [Roll(text, odds.depth) for row in texts for text in row]
        limits.WORK.check(sum(roll.steps for roll in rolls), "it")
        table, spec = (_distributions if odds.show == "distribution" else _grid)(odds, axes, rolls)
        note = f"{odds.note} {depth_note(*rolls)}".strip()
    except OddsbookError as error:
        raise OddsbookError(f"the table {quoted(odds.title)}: {error}") from error
    if not odds.table:
        return [Chart(odds.title, spec, note)]
    table = replace(table, note=f"{note} {table.note}".strip())
    return [Chart(odds.title, spec), replace(table, continues=True)] if odds.chart else [table]


def requirements_table(block: Requirements) -> Table:
    rows = [
        [
            Cell(name),
            Cell(", ".join(map(str, minimums))),
            *(chance_cell(chance(minimums, Method(block.score, tries=n))) for n in block.tries),
        ]
        for name, minimums in block.minimums.items()
    ]
    header = ["Requirement", "Minimums", *map(str, block.tries)]
    return Table(block.title, header, rows, labels=2, across="Characters rolled", note=block.note)


def _heading(odds: Odds, name: str) -> str:
    return odds.headings.get(name, name.replace("_", " ").capitalize())


def _distributions(odds: Odds, axes: list[Axis], rolls: Sequence[Roll]) -> tuple[Table, charts.Spec]:
    names = [", ".join(labels) or roll.text for labels, roll in zip(product(*(axis.labels for axis in axes)), rolls)]
    curves = {name: roll.distribution for name, roll in zip(names, rolls)}
    table = at_least_table(odds.title, curves, outcomes_that_matter(list(curves.values()), 60))
    return replace(table, header=["At least", *curves]), charts.curves(curves)


def _grid(odds: Odds, axes: list[Axis], rolls: Sequence[Roll]) -> tuple[Table, charts.Spec]:
    is_chance = odds.show == "chance"
    if odds.bands:
        axes = [*axes, Axis("", list(odds.bands))]
        values = [_within(roll.distribution, band) for roll in rolls for band in odds.bands.values()]
    else:
        values = [STATISTICS[odds.show](roll.distribution) for roll in rolls]
    if not axes:
        axes = [Axis("Roll", [rolls[0].text])]
    if len(axes) == 1:
        axes = [axes[0]._replace(heading=axes[0].heading or "Result"), Axis("", [odds.show.capitalize()])]
    *down, across = axes
    width = len(across.labels)
    grid = [values[start : start + width] for start in range(0, len(values), width)]
    cells = [list(map(chance_cell, row)) for row in grid] if is_chance else shaded_numbers(grid)
    rows = [[*map(Cell, labels), *row] for labels, row in zip(product(*(axis.labels for axis in down)), cells)]
    header = [*(axis.heading for axis in down), *across.labels]
    table = Table(odds.title, header, rows, labels=len(down), across=across.heading)

    *switches, x = down
    height = len(x.labels)
    views = {
        ", ".join(labels): [
            charts.series(name, x.labels, column, is_chance)
            for name, column in zip(across.labels, zip(*grid[place * height : (place + 1) * height]))
        ]
        for place, labels in enumerate(product(*(axis.labels for axis in switches)))
    }
    kind = "bars" if width == 1 else "stack" if odds.bands and all(sum(row) == 1 for row in grid) else "lines"
    spec = charts.plot(kind, x.heading, odds.show.capitalize(), views, is_chance)
    return table, {**spec, "legend": across.heading}


def _within(odds: Distribution, band: Band) -> Fraction:
    below = 0 if band.low is None else odds.at_most(band.low - 1)
    return (Fraction(1) if band.high is None else odds.at_most(band.high)) - below
