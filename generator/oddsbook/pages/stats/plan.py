"""Which ability score pages there are."""

from collections.abc import Sequence
from functools import partial

from oddsbook.content.stats import NamedMethod, Requirement, StatsContent
from oddsbook.pages.assets.data import data_body
from oddsbook.pages.blocks import Link
from oddsbook.pages.job import Entry, Job, described_page
from oddsbook.pages.stats.links import link_to
from oddsbook.pages.stats.method import method_page
from oddsbook.pages.stats.requirement import requirement_page
from oddsbook.pages.stats.summary import compare_page, index_page, sheet_page
from oddsbook.paths import slug

INDEX = Entry(
    "Ability scores",
    "The exact chance that six rolled scores meet any six minimums, and how good an array is.",
    ("stats", "rate my array", "point buy"),
)
COMPARE = Entry("Methods compared", "Every way of rolling scores: curve, typical array and modifier.", listed=True)
SHEET = Entry("Ability scores on one page", "A printable table of the chance to qualify.", listed=True)


def stats_jobs(content: StatsContent) -> list[Job]:
    methods, requirements, grid = list(content.methods.values()), list(content.requirements.values()), content.grid
    compare = Link("Compare all methods", "stats/compare.html")
    jobs = [
        Job(
            "stats/index.html",
            INDEX,
            [partial(index_page, methods, requirements, grid, content.rating_method)],
        ),
        Job(compare.path, COMPARE, [partial(compare_page, methods, grid)]),
        Job("stats/sheet.html", SHEET, [partial(sheet_page, methods, requirements, grid)]),
        Job("data/stats.js", None, [partial(data_body, "stats", stats_data(content))]),
    ]
    for method in methods:
        description = f"The ability scores to expect from “{method.about.title}”, and what they qualify for."
        call = partial(method_page, method, requirements, grid, [*_others(method, methods), compare])
        jobs.append(described_page(link_to(method).path, method.about, description, call))
    for wanted in requirements:
        description = (
            f"The chance of rolling {', '.join(map(str, wanted.minimums))} or better, for {wanted.about.title}."
        )
        call = partial(requirement_page, wanted, methods, grid, _others(wanted, requirements))
        jobs.append(described_page(link_to(wanted).path, wanted.about, description, call))
    return jobs


def stats_catalog(content: StatsContent | None) -> list[dict[str, object]]:
    """The methods, for the browser."""
    return [
        {
            "name": each.about.name,
            "title": each.about.title,
            "slug": slug(each.about.name),
            "score": each.method.score,
            "rolls": each.method.rolls,
            "tries": each.method.tries,
            "inOrder": each.method.in_order,
            "keepIf": each.method.keep_if,
        }
        for each in (content.methods.values() if content else ())
    ]


def stats_data(content: StatsContent) -> dict[str, object]:
    """What the browser needs to name the abilities and to rate an array."""
    buys = [{"title": each.title, "points": each.points, "costs": each.costs} for each in content.point_buys.values()]
    return {
        "abilities": content.grid.abilities,
        "modifier": content.grid.modifier,
        "pointBuys": buys,
        "ratingMethod": content.rating_method.about.name,
    }


def _others(current: object, items: Sequence[NamedMethod | Requirement]) -> list[Link]:
    return [Link(item.about.title) if item is current else link_to(item) for item in items]
