"""Which dice pages there are, and how they link to each other."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from oddsbook.content.about import About
from oddsbook.content.dice import DiceContent, Grid
from oddsbook.content.parameters import Choice, filled
from oddsbook.dice.roll import Roll, recall
from oddsbook.pages.blocks import Block, Body, Card, Cards, Form, Link, Links, given
from oddsbook.pages.data import data_body
from oddsbook.pages.dice.comparison import comparison_page, overview_page, sheet_page
from oddsbook.pages.dice.roll import roll_page
from oddsbook.pages.dice.spellings import roll_name, spellings
from oddsbook.pages.job import Entry, Job, described_page
from oddsbook.paths import roll_slug, slug

INDEX = Entry("Dice", "The exact odds of any roll: sums, kept dice, explosions, rerolls and success pools.")
SHEET = Entry("Dice on one page", "A printable table of the chance to reach a target.", listed=True)
SHEET_ROLLS = 12


@dataclass
class _Page:
    roll: Roll
    about: About
    neighbours: list[Link] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.roll.text if self.about.title == self.about.name else f"{self.about.title} ({self.roll.text})"


def dice_jobs(content: DiceContent) -> list[Job]:
    plan = _Plan()
    menus = [plan.add_grid(grid) for grid in content.grids]
    named = [plan.add(roll, about) for about, roll in content.rolls]
    cards = []
    for comparison in content.comparisons:
        about, rolls = comparison.about, [plan.add(recall(text), comparison.about, False) for text in comparison.rolls]
        path = f"dice/compare/{slug(about.name)}.html"
        description = f"{', '.join(comparison.rolls)}, compared on one chart."
        plan.jobs.append(described_page(path, about, description, partial(comparison_page, rolls, about.note)))
        cards.append(Card(Link(about.title, path), description))
        for text in comparison.rolls:
            plan.pages[roll_name(recall(text))].neighbours.append(Link(about.title, path))

    titled = [Link(plan.pages[roll_name(roll)].title, link.path) for (_, roll), link in zip(content.rolls, named)]
    blocks: list[Block] = [
        Form("dice-form"),
        Links("Often asked", [(None, titled)]),
        *menus,
        Cards("Comparisons", cards),
    ]
    on_sheet = [plan.add(recall(text), About(text, text), False) for text in content.sheet]
    on_sheet = on_sheet or [Link(page.roll.text) for page in plan.pages.values()][:SHEET_ROLLS]
    return [
        Job("dice/index.html", INDEX, [partial(given, *blocks)]),
        Job("dice/sheet.html", SHEET, [partial(sheet_page, on_sheet)]),
        *plan.jobs,
        *(_roll_job(name, page) for name, page in plan.pages.items()),
        terms_job({name: page.roll.text for name, page in plan.pages.items()}),
    ]


def terms_job(rolls: dict[str, str]) -> Job:
    return Job("data/terms.js", None, [partial(_terms_index, rolls)])


def _terms_index(rolls: dict[str, str]) -> Body:
    return data_body("terms", {spelling: name for name, text in rolls.items() for spelling in spellings(Roll(text))})


def _roll_job(name: str, page: _Page) -> Job:
    roll, about = page.roll, page.about
    entry = Entry(page.title, f"Exact odds for {roll.text}: {roll.reading}.", about.keywords)
    call = partial(roll_page, roll.text, about.note, list(dict.fromkeys(page.neighbours)))
    return Job(f"dice/{name}.html", entry, [call], about.place)


class _Plan:
    def __init__(self) -> None:
        self.pages: dict[str, _Page] = {}
        self.jobs: list[Job] = []

    def add(self, roll: Roll, about: About, describes_it: bool = True) -> Link:
        """A roll has one page, however often it is listed."""
        name = roll_name(roll)
        page = self.pages.setdefault(name, _Page(roll, About(roll.text, roll.text, place=about.place)))
        if describes_it:
            page.about = about
        return Link(roll.text, f"dice/{name}.html")

    def add_grid(self, grid: Grid) -> Links:
        """Add its pages, and return its part of the index."""
        links = {point: self.add(roll, grid.about, False) for point, roll in grid.rolls.items()}
        for point, roll in grid.rolls.items():
            self.pages[roll_name(roll)].neighbours += [links[near] for near in _around(point, grid) if near in links]
        names = list(grid.parameters)
        rows: dict[str, list[tuple[Choice, ...]]] = defaultdict(list)
        for point in grid.rolls:
            rows[_family(grid, point) if grid.overview else f"{names[-1]} {point[-1].label}"].append(point)
        if not grid.overview:
            menu = [(None, [links[point] for point in points]) for points in rows.values()]
            return Links(grid.about.title, menu, grid.about.note, folded=True)

        overviews = {family: Link(family, f"dice/{roll_slug(family)}.html") for family in rows}
        for family, points in rows.items():
            rolls = [links[point] for point in points]
            entry = Entry(
                f"{rolls[0].text} to {rolls[-1].text}",
                f"{grid.about.title}: every {family} roll on one chart and in one table.",
                grid.about.keywords,
            )
            nearby = [Link(other) if other == family else link for other, link in overviews.items()]
            call = partial(overview_page, rolls, grid.about.note, nearby)
            self.jobs.append(Job(overviews[family].path, entry, [call], grid.about.place))
            for point in points:
                self.pages[roll_name(grid.rolls[point])].neighbours.append(
                    Link(f"All {family}", overviews[family].path)
                )
        along = names.index(grid.overview)
        labelled = [(overviews[f], [Link(p[along].label, links[p].path) for p in points]) for f, points in rows.items()]
        return Links(grid.about.title, labelled, grid.about.note, folded=True)


def _family(grid: Grid, point: tuple[Choice, ...]) -> str:
    """The roll with N in place of the parameter that its overview runs through: Nd6."""
    return filled(grid.template, {**dict(zip(grid.parameters, point)), grid.overview: Choice("N", "N")})


def _around(point: tuple[Choice, ...], grid: Grid) -> list[tuple[Choice, ...]]:
    """One step either way along each parameter."""
    return [
        (*point[:axis], values[place], *point[axis + 1 :])
        for axis, values in enumerate(grid.parameters.values())
        for place in (values.index(point[axis]) - 1, values.index(point[axis]) + 1)
        if 0 <= place < len(values)
    ]
