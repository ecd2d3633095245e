"""Which Risk pages there are."""

from functools import partial
from itertools import product

from oddsbook.content.risk import RiskContent
from oddsbook.pages.blocks import Link
from oddsbook.pages.job import Entry, Job, described_page
from oddsbook.pages.risk.battle import battle_page, battle_path
from oddsbook.pages.risk.rule_set import rule_set_page, sheet_page
from oddsbook.pages.risk.summary import index_page, rounds_page
from oddsbook.paths import slug
from oddsbook.risk.stacking import keys_of

INDEX = Entry(
    "Risk",
    "The exact chance of conquest for any armies, route and rules, how many you need, and who loses what.",
    ("battle", "dice rolled", "armies needed", "blitz"),
)
ROUNDS = Entry("One round, any dice", "The matrix of a single Risk roll, for every number of dice.", listed=True)
SHEET = Entry("Risk on one page", "A printable table of conquests and attackers needed.", listed=True)


def risk_jobs(content: RiskContent) -> list[Job]:
    grid, default = content.grid, content.classic
    links = {name: Link(each.about.title, f"risk/rules/{slug(name)}.html") for name, each in content.rule_sets.items()}
    listed = [(links[name], each) for name, each in content.rule_sets.items()]
    jobs = []
    for name, rule_set in content.rule_sets.items():
        about = rule_set.about
        others = [Link(link.text) if other == name else link for other, link in links.items()]
        description = f"Risk odds under “{about.title}”: chance of conquest, attackers needed and expected losses."
        jobs.append(
            described_page(links[name].path, about, description, partial(rule_set_page, rule_set, grid, others))
        )
    for name, rule_set in content.rule_sets.items():
        title = rule_set.about.title
        titles = [(other, link.text) for other, link in links.items() if other != name]
        home = Link(f"All “{title}” tables", links[name].path)
        for a, d in product(range(1, rule_set.survivors + 1), repeat=2):
            entry = Entry(
                f"{a} v {d}, {title}", f"Every way that {a} attackers against {d} defenders can end under “{title}”."
            )
            jobs.append(
                Job(
                    battle_path(name, a, d),
                    entry,
                    [partial(battle_page, rule_set, a, d, titles, home)],
                    rule_set.about.place,
                )
            )
    place = default.about.place
    return [
        *jobs,
        Job("risk/index.html", INDEX, [partial(index_page, listed, default.about.name, grid, risk_catalog(content))]),
        Job("risk/rounds.html", ROUNDS, [partial(rounds_page, default.rules, grid.round_dice)], place),
        Job("risk/sheet.html", SHEET, [partial(sheet_page, default, grid)], place),
    ]


def risk_catalog(content: RiskContent | None) -> list[dict[str, object]]:
    """The rule sets, for the browser."""
    if not content:
        return []
    return [
        {
            "name": name,
            "title": each.about.title,
            "slug": slug(name),
            "isDefault": each is content.classic,
            "keys": keys_of(each.rules),
        }
        for name, each in content.rule_sets.items()
    ]
