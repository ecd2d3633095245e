"""Which dice pages there are, and how they link to each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from oddsbook.content.about import About
from oddsbook.content.dice import Comparison, DiceContent, Grid
from oddsbook.content.games.parameters import Choice, filled
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.scanner import tidied
from oddsbook.pages.assets.data import data_body
from oddsbook.pages.blocks import Card, Cards, Form, Link, Links, static_body
from oddsbook.pages.dice.comparison import comparison_page, overview_page, sheet_page
from oddsbook.pages.dice.naming import roll_name, usual_spelling
from oddsbook.pages.dice.roll import roll_page
from oddsbook.pages.job import Entry, Job, described_page
from oddsbook.paths import roll_slug, slug

Point: TypeAlias = tuple[Choice, ...]  # A value for each of a grid's parameters.

INDEX = Entry("Dice", "The exact odds of any roll: sums, kept dice, explosions, rerolls and success pools.")
SHEET = Entry("Dice on one page", "A printable table of the chance to reach a target.", listed=True)
SHEET_ROLLS = 12


def dice_jobs(content: DiceContent) -> list[Job]:
    plan = _Plan()
    menus = [plan.add_grid(grid) for grid in content.grids]
    named = [plan.add_named(about, roll) for about, roll in content.rolls]
    titled = [(about.title, roll.text) for about, roll in content.rolls if about.title != about.name]
    cards = [plan.add_comparison(comparison) for comparison in content.comparisons]
    on_sheet = [plan.page(roll, "") for roll in content.sheet]
    on_sheet = on_sheet or list(plan.pages.values())[:SHEET_ROLLS]
    index = partial(
        static_body,
        Form("dice-form", {"named": titled}),
        Links("Often asked", [(None, named)]),
        *menus,
        Cards("Comparisons", cards),
    )
    return [
        Job("dice/index.html", INDEX, [index]),
        Job("dice/sheet.html", SHEET, [partial(sheet_page, _linked(on_sheet))]),
        *plan.jobs,
        *(page.job for page in plan.pages.values()),
        roll_pages_job([(page.roll.reading, page.link) for page in plan.pages.values()]),
    ]


def roll_pages_job(links: Sequence[tuple[str, Link]]) -> Job:
    """So that an answer can link to its roll's page. Each is found by its reading, which its spellings share."""
    pages = [(reading, (link.text, link.path)) for reading, link in links]
    return Job("data/rolls.js", None, [partial(data_body, "rolls", pages)])


@dataclass
class _Page:
    roll: Roll
    link: Link
    about: About
    neighbours: list[Link] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.roll.text if self.about.title == self.about.name else f"{self.about.title} ({self.roll.text})"

    @property
    def job(self) -> Job:
        roll, about = self.roll, self.about
        entry = Entry(self.title, f"Exact odds for {roll.text}: {roll.reading}.", about.keywords)
        call = partial(roll_page, roll, about.note, list(dict.fromkeys(self.neighbours)))
        return Job(self.link.path, entry, [call], about.place)


def _linked(pages: Sequence[_Page]) -> dict[Link, Roll]:
    return {page.link: page.roll for page in pages}


class _Plan:
    """Each `add_` method adds some pages, and returns their part of the index."""

    def __init__(self) -> None:
        self.pages: dict[str, _Page] = {}
        self.jobs: list[Job] = []

    def page(self, roll: Roll, place: str) -> _Page:
        """A roll has one page, however often it is listed."""
        name = roll_name(roll)
        if name in self.pages and roll.tree != self.pages[name].roll.tree:
            # A name leaves out signs such as ≥. Only a rival spells them, so that no published address changes.
            name = roll_name(Roll(tidied(roll.text), roll.depth, roll.rules))
        if not (page := self.pages.get(name)):
            page = self.pages[name] = _Page(roll, Link(roll.text, f"dice/{name}.html"), About("", "", place=place))
        elif not usual_spelling(roll) and roll.tree != page.roll.tree:
            self._clash(page, place)
        return page

    def _clash(self, page: _Page, place: str) -> None:
        """A second job at the page's path, which planning will report with both places."""
        self.jobs.append(Job(page.link.path, None, [], place))

    def add_named(self, about: About, roll: Roll) -> Link:
        page = self.page(roll, about.place)
        if page.about.name:
            self._clash(page, page.about.place)
        page.about = about
        return Link(page.title, page.link.path)

    def add_comparison(self, comparison: Comparison) -> Card:
        about = comparison.about
        link = Link(about.title, f"dice/compare/{slug(about.name)}.html")
        pages = [self.page(roll, about.place) for roll in comparison.rolls]
        for page in pages:
            page.neighbours.append(link)
        description = f"{', '.join(roll.text for roll in comparison.rolls)}, compared on one chart."
        call = partial(comparison_page, _linked(pages), about.note)
        self.jobs.append(described_page(link.path, about, description, call))
        return Card(link, description)

    def add_grid(self, grid: Grid) -> Links:
        pages = {point: self.page(roll, grid.about.place) for point, roll in grid.rolls.items()}
        rows: dict[str, list[Point]] = defaultdict(list)
        for point, page in pages.items():
            page.neighbours += [pages[near].link for near in _around(point, grid) if near in pages]
            rows[_family(grid, point)].append(point)
        if not grid.overview:
            plain = [(None, [pages[point].link for point in points]) for points in rows.values()]
            return Links(grid.about.title, plain, grid.about.note, folded=True)

        overviews = [Link(family, f"dice/{roll_slug(family)}.html") for family in rows]
        along, menu = list(grid.parameters).index(grid.overview), []
        for overview, points in zip(overviews, rows.values()):
            self._add_overview(grid.about, overview, [pages[point] for point in points], overviews)
            menu.append((overview, [Link(point[along].label, pages[point].link.path) for point in points]))
        return Links(grid.about.title, menu, grid.about.note, folded=True)

    def _add_overview(self, about: About, link: Link, pages: Sequence[_Page], overviews: Sequence[Link]) -> None:
        rolls = [page.link for page in pages]
        description = f"{about.title}: every {link.text} roll on one chart and in one table."
        entry = Entry(f"{rolls[0].text} to {rolls[-1].text}", description, about.keywords)
        nearby = [Link(other.text) if other == link else other for other in overviews]
        self.jobs.append(
            Job(link.path, entry, [partial(overview_page, _linked(pages), about.note, nearby)], about.place)
        )
        for page in pages:
            page.neighbours.append(Link(f"All {link.text}", link.path))


def _family(grid: Grid, point: Point) -> str:
    """What a row of the index shares: the roll with N for its overview's parameter, or else the last value."""
    if not grid.overview:
        return point[-1].label if len(point) > 1 else ""
    return filled(grid.template, {**dict(zip(grid.parameters, point)), grid.overview: Choice("N", "N")})


def _around(point: Point, grid: Grid) -> list[Point]:
    """One step either way along each parameter."""
    return [
        (*point[:axis], values[place], *point[axis + 1 :])
        for axis, values in enumerate(grid.parameters.values())
        for place in (values.index(point[axis]) - 1, values.index(point[axis]) + 1)
        if 0 <= place < len(values)
    ]
