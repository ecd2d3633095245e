"""An ```odds block as a table and a chart.

Its parameters, its rolls and what it measures are each an axis. The last axis gives the columns and the others
give the rows, so the same code lays out any game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from oddsbook.budget import ForecastLoop, spread
from oddsbook.charts import data as charts
from oddsbook.charts.sheets import sheet_chart
from oddsbook.content.embeds import Requirements
from oddsbook.content.games.bands import chance_within
from oddsbook.content.games.odds import Measure, Odds
from oddsbook.content.games.parameters import combinations
from oddsbook.display.dice import depth_note
from oddsbook.display.rows import row_totals
from oddsbook.display.sheets import Key, Sheet, sheets_of
from oddsbook.display.values import label
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll, work_out_together
from oddsbook.language.syntax.source import NotationError
from oddsbook.pages.assets.data import as_json
from oddsbook.pages.blocks import Block, Chart
from oddsbook.pages.cells import BLANK, chance_cell, number_cell
from oddsbook.pages.dice.comparison import at_least_table
from oddsbook.pages.games.targets import held_to_targets
from oddsbook.pages.table import Cell, HtmlView, Table
from oddsbook.stats.method import Method
from oddsbook.stats.thresholds import chance

UNEVEN_BANDS = "The bands overlap or leave results out, so they need not add up to 100%."
ROLL, MEASURE = "$roll", "$measure"  # The keys of the axes that are not parameters.

Place: TypeAlias = Mapping[str, int]  # How far along each axis.
Rolls: TypeAlias = Mapping[tuple[int, ...], Roll]  # By the place of each parameter, then of the question.


class Axis(NamedTuple):
    key: str
    heading: str
    labels: Sequence[str]


class Value(NamedTuple):
    number: Fraction
    is_chance: bool


def odds_blocks(odds: Odds, under_its_title: bool = False) -> list[Block]:
    if not (odds.table or odds.chart):
        return []
    try:
        rolls = _rolls(odds)
        table, spec = (_joint if odds.is_joint else _distributions if odds.distribution else _grid)(odds, rolls)
    except OddsbookError as error:
        raise OddsbookError(f"the table {quoted(odds.title)}: {error}") from error
    note = "" if odds.is_calculator else odds.note  # A calculator has already shown it.
    footnote = _sentences(_assumptions(odds), table.html.footnote, depth_note(*rolls.values()))
    if not odds.table:
        return [Chart(odds.title, spec, _sentences(note, footnote))]
    continues = bool(odds.chart) or under_its_title
    html = replace(table.html, note=_sentences(note, table.html.note), footnote=footnote, continues=continues)
    table = replace(table, html=html)
    return [Chart(odds.title, spec), table] if odds.chart else [table]


def requirements_table(block: Requirements) -> Table:
    chances = {}
    with ForecastLoop(spread(list(product(block.minimums, block.tries))), "Use fewer tries.") as each:
        for name, tries in each:
            method = Method(block.score, tries=tries, rulebook=block.rulebook)
            chances[name, tries] = chance_cell(chance(block.minimums[name], method))
    rows = [
        [Cell(name), Cell(", ".join(map(str, minimums))), *(chances[name, tries] for tries in block.tries)]
        for name, minimums in block.minimums.items()
    ]
    header = ["Requirement", "Minimums", *map(str, block.tries)]
    return Table(block.title, header, rows, labels=2, across="Characters rolled", html=HtmlView(block.note))


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _assumptions(odds: Odds) -> str:
    """Leaves out what adds nothing: a switch that is off, a folded control at zero, or a group that is folded whole."""
    folded = [group.names for group in odds.layout.groups if all(odds.parameters[name].folded for name in group.names)]
    said = [
        each.in_a_sentence if each.control.kind == "switch" else f"{each.in_a_sentence} {each.default.label}"
        for name, each in odds.assumed.items()
        if not any(name in names for names in folded)
        if not (each.control.kind == "switch" and each.default == each.control.choices[0])
        if not (each.folded and each.default.notation == "0")
    ]
    return f"This assumes: {'; '.join(said)}." if said else ""


def _settings(odds: Odds, places: Sequence[Place]) -> list[dict[str, str]]:
    """What each row or column sets the calculator's controls to."""
    tabulated = {name: odds.parameters[name] for name in odds.axes}
    return [
        {name: each.in_address(each.tabulated[place[name]]) for name, each in tabulated.items() if name in place}
        for place in places
    ]


def _rolls(odds: Odds) -> Rolls:
    """Every roll of the table that is possible, worked out."""
    tabulated = {name: odds.parameters[name].tabulated for name in odds.axes}
    places = product(*(range(len(choices)) for choices in tabulated.values()))
    defaults = odds.defaults
    rolls = {
        (*place, index): roll
        for place, chosen in zip(places, combinations(tabulated))
        for index, question in enumerate(odds.questions)
        if (roll := odds.roll(question, {**defaults, **chosen}))
    }
    if not rolls:
        raise OddsbookError('"where" leaves no roll. Loosen it.')
    try:
        work_out_together(list(rolls.values()), "Narrow a range.")
    except NotationError:
        for place, roll in rolls.items() if odds.cells else ():  # Finds the rows that are at fault.
            with odds.naming_rows({name: choices[index] for (name, choices), index in zip(tabulated.items(), place)}):
                _ = roll.result
        raise
    return rolls


def _axes(odds: Odds) -> list[Axis]:
    parameters = {name: odds.parameters[name] for name in odds.axes}
    axes = [Axis(name, each.heading, [choice.label for choice in each.tabulated]) for name, each in parameters.items()]
    labels, measures = [question.label for question in odds.questions], odds.questions[0].measures
    heading = odds.questions_heading
    if odds.names_the_best:
        return axes
    if len(measures) > 1 or measures[0].band:
        outer = [Axis(ROLL, "Roll" if heading is None else heading, labels)] if len(labels) > 1 else []
        return [*outer, *axes, Axis(MEASURE, "", [measure.label for measure in measures])]
    return [*axes, Axis(ROLL, heading or "", labels)] if len(labels) > 1 else axes


def _places(axes: Sequence[Axis]) -> list[Place]:
    keys = [axis.key for axis in axes]
    return [dict(zip(keys, indexes)) for indexes in product(*(range(len(axis.labels)) for axis in axes))]


def _labels(axes: Sequence[Axis], place: Place) -> list[str]:
    return [axis.labels[place[axis.key]] for axis in axes]


def _roll_at(odds: Odds, rolls: Rolls, place: Place) -> Roll | None:
    return rolls.get((*(place[name] for name in odds.axes), place.get(ROLL, 0)))


def _value_at(odds: Odds, rolls: Rolls, place: Place) -> Value | None:
    if not (roll := _roll_at(odds, rolls, place)):
        return None
    measure = odds.questions[place.get(ROLL, 0)].measures[place.get(MEASURE, 0)]
    return Value(measure.of(roll), measure.is_chance)


def _distributions(odds: Odds, rolls: Rolls) -> tuple[Table, charts.Spec]:
    axes = _axes(odds)
    curves = {
        ", ".join(_labels(axes, place)) or roll.text: roll.distribution
        for place in _places(axes)
        if (roll := _roll_at(odds, rolls, place))
    }
    table = at_least_table(odds.title, curves, row_totals(list(curves.values()), 60))
    return replace(table, header=["At least", *curves]), charts.curves(curves)


def _joint(odds: Odds, rolls: Rolls) -> tuple[Table, charts.Spec]:
    sheet = sheets_of({"": next(iter(rolls.values()))})[0]
    rows = [[Cell(label(row)), *(chance_cell(sheet.cells[row, at]) for at in sheet.columns)] for row in sheet.rows]
    down, across = (name.replace("_", " ").capitalize() for name in (sheet.row_title, sheet.column_title))
    html = HtmlView(footnote="Not every value is shown." * bool(sheet.note))
    return Table(odds.title, [down, *map(label, sheet.columns)], rows, across=across, html=html), sheet_chart(sheet)


def _grid(odds: Odds, rolls: Rolls) -> tuple[Table, charts.Spec]:
    measures = odds.questions[0].measures
    axes = _axes(odds) or [Axis(ROLL, "Roll", [next(iter(rolls.values())).text])]
    name = "Best" if odds.names_the_best else "Chance" if measures[0].band else measures[0].label
    if len({question.measures for question in odds.questions}) > 1 or (measures[0].field and measures[1:]):
        name = "Figure"
    if len(axes) == 1:
        axes = [axes[0]._replace(heading=axes[0].heading or "Result"), Axis("", "", [name])]
    *down, across = axes
    grid = [[{**row, **column} for column in _places([across])] for row in _places(down)]
    values = [[_value_at(odds, rolls, place) for place in row] for row in grid]
    cells = _best_cells(odds, rolls, grid) if odds.names_the_best else _cells(values)
    adds_up = _bands_add_up(measures, rolls)
    kept = [(place, row) for place, row in zip(_places(down), cells) if any(cell is not BLANK for cell in row)]
    sets = {
        "calculator": odds.follows or odds.name,
        "assumed": {name: each.in_address(each.default) for name, each in odds.assumed.items()},
        "rows": _settings(odds, [place for place, _ in kept]),
        "columns": _settings(odds, _places([across])),
        "large": [
            "".join(str(int(_is_large_figure(odds, {**row, **column}))) for column in _places([across]))
            for row, _ in kept
        ],
    }
    table = Table(
        odds.title,
        [*(axis.heading for axis in down), *across.labels],
        [[*map(Cell, _labels(down, place)), *row] for place, row in kept],
        labels=len(down),
        across=across.heading,
        html=HtmlView(
            footnote=UNEVEN_BANDS if sum(bool(m.band) for m in measures) > 1 and not adds_up else "",
            sets=as_json(sets) if odds.follows or odds.is_calculator else "",
        ),
    )
    if odds.targets:
        places = [[{**row, **column} for column in _places([across])] for row, _ in kept]
        targets = [[odds.targets.get((each.get(ROLL, 0), each.get(MEASURE, 0))) for each in row] for row in places]
        table = held_to_targets(table, targets)
    if odds.chart == "heatmap" and len(down) == 1 and across.key not in ("", MEASURE):
        return table, _heatmap(down[0], across, values, measures[0].is_chance)
    kind = "lines" if odds.chart == "curve" else "bars" if len(across.labels) == 1 else "stack" if adds_up else "lines"
    return table, _plot(kind, name, axes, values) if odds.chart else {}


def _is_large_figure(odds: Odds, place: Place) -> bool:
    """Whether the calculator's own headline answers for this cell."""
    if odds.names_the_best:
        return odds.headline == odds.headline_of(odds.questions, odds.figure[1])
    question = odds.questions[place.get(ROLL, 0)]
    return odds.headline == odds.headline_of([question], question.measures[place.get(MEASURE, 0)])


def _bands_add_up(measures: Sequence[Measure], rolls: Rolls) -> bool:
    bands = [measure.band for measure in measures if measure.band]
    return all(sum(chance_within(roll.result, band) for band in bands) == 1 for roll in rolls.values())


def _cells(values: Sequence[Sequence[Value | None]]) -> list[list[Cell]]:
    largest = max((abs(value.number) for row in values for value in row if value and not value.is_chance), default=0)

    def cell(value: Value) -> Cell:
        return chance_cell(value.number) if value.is_chance else number_cell(value.number, largest)

    return [[cell(value) if value else BLANK for value in row] for row in values]


def _best_cells(odds: Odds, rolls: Rolls, grid: Sequence[Sequence[Place]]) -> list[list[Cell]]:
    """Each option has its own shade, so that the table shows where the best choice changes."""

    def cell(place: Place) -> Cell:
        options = [_roll_at(odds, rolls, {**place, ROLL: index}) for index in range(len(odds.questions))]
        if (best := odds.best_of(options)) is None:
            return BLANK
        label = odds.questions[best].label
        return Cell(label, label, shade=best * 7 // (len(options) - 1))

    return [list(map(cell, row)) for row in grid]


def _heatmap(down: Axis, across: Axis, grid: Sequence[Sequence[Value | None]], is_chance: bool) -> charts.Spec:
    cells: dict[tuple[Key, Key], Fraction] = {
        (row, column): value.number
        for row, values in zip(down.labels, grid)
        for column, value in zip(across.labels, values)
        if value
    }
    return sheet_chart(Sheet("grid", "", down.heading, down.labels, across.heading, across.labels, cells, is_chance))


def _plot(kind: str, name: str, axes: Sequence[Axis], grid: Sequence[Sequence[Value | None]]) -> charts.Spec:
    """A series for each column, along the innermost rows. A reader switches between any outer rows."""
    *switches, x, across = axes
    height = len(x.labels)
    is_chance = any(value and value.is_chance for row in grid for value in row)
    views = {
        ", ".join(labels): [
            charts.series(series, [value.number if value else None for value in column], is_chance)
            for series, column in zip(across.labels, zip(*grid[place * height : (place + 1) * height]))
        ]
        for place, labels in enumerate(product(*(axis.labels for axis in switches)))
    }
    spec = charts.plot(
        kind, x.heading, "Value" if across.key == MEASURE and not is_chance else name, x.labels, views, is_chance
    )
    return {**spec, "legend": across.heading}
