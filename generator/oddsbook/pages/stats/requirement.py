"""The page for one requirement, and the tables of chance by tries that methods' pages share."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from oddsbook import limits
from oddsbook.budget import Budget
from oddsbook.charts import data as charts
from oddsbook.content.stats import NamedMethod, Requirement, StatsGrid
from oddsbook.display.numbers import large, one_in, percent, whole
from oddsbook.pages.blocks import Body, Chart, Facts, Headline, Link, Links, Text
from oddsbook.pages.cells import BLANK, chance_cell
from oddsbook.pages.stats.links import ORDERS, label
from oddsbook.pages.table import Cell, ChangeView, HtmlView, Table
from oddsbook.ratio import Ratio
from oddsbook.stats.thresholds import chances_by_tries, tries_needed
from oddsbook.words import ranked

HOW = (
    "Arranged freely, the highest score must meet the highest minimum, the next score the next, and so on. "
    "In order, each score must meet its own minimum as it falls. With several tries, one character must qualify."
)
ANY_ORDER = "A requirement in any order may be met by any abilities, so taking the scores in order costs it nothing."


def requirement_page(
    requirement: Requirement, methods: Sequence[NamedMethod], grid: StatsGrid, neighbours: Sequence[Link]
) -> Body:
    first = methods[0]
    answer = requirement.chance(first.method)
    odds = f" That is {one_in(answer)}." if 0 < answer < 1 else ""
    if requirement.any_order:
        odds += " It does not matter which abilities meet the minimums."
    elif not first.method.in_order and (ordered := first.varied(first.method.tries, in_order=True)):
        odds += f" In order, it is {percent(requirement.chance(ordered))}."
    rows = [(label(each), requirement, each) for each in methods]
    return Body(
        subject=requirement.about.name,
        lead=requirement.about.note,
        headline=Headline(percent(answer), f"to qualify, if you {first.method.reading}.{odds}", first.about.title),
        blocks=[
            _minimums(requirement, grid),
            *_variants(requirement, first, grid),
            *_chart(requirement, methods, grid),
            *tries_tables("Method", rows, grid),
            _needed(requirement, methods, grid),
            Text("How it is worked out", [HOW]),
            Links("Other requirements", [(None, neighbours)]),
        ],
    )


def tries_tables(heading: str, rows: Sequence[tuple[Cell, Requirement, NamedMethod]], grid: StatsGrid) -> list[Table]:
    """Chance by number of tries: one table for scores arranged freely, and one for scores in order."""
    tables = []
    for in_order, name in ORDERS.items():
        allowed = [row for row in rows if row[2].allows(in_order)]
        fixed = {each.method.tries for _, _, each in allowed if each.fixes_tries}
        tries = sorted(fixed | set(grid.tries if any(not each.fixes_tries for _, _, each in allowed) else ()))
        chances = _by_tries([(wanted, each) for _, wanted, each in allowed], tries, in_order)
        cells = [
            [first, *(BLANK if chance is None else chance_cell(chance) for chance in row)]
            for (first, _, _), row in zip(allowed, chances)
        ]
        note = ANY_ORDER if in_order and any(wanted.any_order for _, wanted, _ in allowed) else ""
        title = f"Chance to qualify, {name.lower()}"
        header = [heading, *map(str, tries)]
        changes = ChangeView("{row}, try {column}")
        tables.append(Table(title, header, cells, across="Characters rolled", html=HtmlView(note), changes=changes))
    return tables


def _by_tries(
    rows: Sequence[tuple[Requirement, NamedMethod]], tries: Sequence[int], in_order: bool
) -> list[list[Ratio | None]]:
    """A row of chances for each pair. None is where a method does not allow those tries or that order."""
    allowed = [[n for n in tries if named.varied(n, in_order)] for _, named in rows]
    with Budget("the table of tries"):
        firsts = [
            wanted.chance(replace(named.method, tries=1, in_order=in_order)) if own else Fraction()
            for (wanted, named), own in zip(rows, allowed)
        ]
        megabytes = sum(2 * once.denominator.bit_length() * sum(own) for once, own in zip(firsts, allowed)) / 8e6
        if megabytes > limits.MEMORY.most:
            raise limits.TooLarge(limits.MEMORY, megabytes, fix="Use fewer or smaller tries in the grid.")
        chances = [chances_by_tries(once, own) for once, own in zip(firsts, allowed)]
    return [[row.get(n) for n in tries] for row in chances]


def _minimums(requirement: Requirement, grid: StatsGrid) -> Facts:
    if not requirement.any_order:
        return Facts("", [(ability, f"{minimum}+") for ability, minimum in zip(grid.abilities, requirement.minimums)])
    highest_first = enumerate(sorted(requirement.minimums, reverse=True))
    return Facts("", [(ranked(rank).capitalize(), f"{minimum}+") for rank, minimum in highest_first])


def _chart(requirement: Requirement, methods: Sequence[NamedMethod], grid: StatsGrid) -> list[Chart]:
    views = {}
    for in_order, name in ORDERS.items():
        rows = zip(methods, _by_tries([(requirement, each) for each in methods], grid.tries, in_order))
        complete = [(each, [p for p in chances if p is not None]) for each, chances in rows if None not in chances]
        if complete:
            views[name] = [charts.series(each.about.title, chances) for each, chances in complete]
    return (
        [Chart("", charts.plot("lines", "Characters rolled", "Chance to qualify", grid.tries, views))] if views else []
    )


def _variants(requirement: Requirement, named: NamedMethod, grid: StatsGrid) -> list[Table]:
    if not requirement.variants:
        return []
    orders = [in_order for in_order in ORDERS if named.allows(in_order)]
    rows = [
        [
            Cell(title),
            *(
                chance_cell(replace(requirement, minimums=minimums).chance(replace(named.method, in_order=in_order)))
                for in_order in orders
            ),
            Cell(", ".join(map(whole, minimums))),
        ]
        for title, minimums in [("As above", requirement.minimums), *requirement.variants]
    ]
    header = ["Source", *(ORDERS[in_order] for in_order in orders), ", ".join(grid.abilities)]
    return [Table("Where sources differ", header, rows, html=HtmlView(f"The chance with “{named.about.title}”."))]


def _needed(requirement: Requirement, methods: Sequence[NamedMethod], grid: StatsGrid) -> Table:
    rows = []
    for in_order, name in ORDERS.items():
        for each in methods:
            if each.allows(in_order) and not each.fixes_tries:
                once = requirement.chance(replace(each.method, in_order=in_order))
                needed = [tries_needed(once, Fraction(target, 100)) for target in grid.targets]
                rows.append([label(each), Cell(name), *(Cell(large(n), n) if n else Cell("never") for n in needed)])
    header = ["Method", "Scores", *(f"{target}%" for target in grid.targets)]
    return Table("Tries needed", header, rows, labels=2, across="For a chance of")
