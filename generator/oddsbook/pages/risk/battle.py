"""The page for one battle: who survives."""

from collections.abc import Sequence
from urllib.parse import urlencode

from oddsbook.charts import data as charts
from oddsbook.content.risk import RuleSet
from oddsbook.display.numbers import decimal, percent
from oddsbook.display.risk import ending_rows, likeliest_text, survivor_facts
from oddsbook.pages.blocks import Body, Chart, Facts, Headline, Link, Links, Text
from oddsbook.pages.cells import bar_cell
from oddsbook.pages.table import Cell, ChangeView, CsvView, HtmlView, Table
from oddsbook.paths import slug
from oddsbook.ratio import Ratio
from oddsbook.risk.battle import battle
from oddsbook.risk.in_words import attackers_text, clauses
from oddsbook.words import counted


def battle_path(rules: str, attackers: int, defenders: int) -> str:
    return f"risk/battles/{slug(rules)}-{attackers}v{defenders}.html"


def battle_page(
    rule_set: RuleSet, attackers: int, defenders: int, others: Sequence[tuple[str, str]], home: Link
) -> Body:
    """`others` are the names and titles of the other rule sets, and `home` is this one's page."""
    fight = battle(attackers, [defenders], rule_set.rules)
    steps = (
        (attackers - 1, defenders),
        (attackers + 1, defenders),
        (attackers, defenders - 1),
        (attackers, defenders + 1),
    )
    nearby = [
        Link(f"{a} v {d}", battle_path(rule_set.about.name, a, d))
        for a, d in steps
        if min(a, d) >= 1 and max(a, d) <= rule_set.survivors
    ]
    elsewhere = [
        Link(title, "risk/index.html#" + urlencode({"attackers": attackers, "defenders": defenders, "rules": name}))
        for name, title in others
    ]
    ends = ending_rows(fight, most=len(fight.endings))
    longest = Ratio(fight.endings[fight.likeliest], fight.total)
    rows = [[Cell(end.text), bar_cell(end.chance, longest), bar_cell(end.or_better, 1)] for end in ends]
    return Body(
        subject=rule_set.about.name,
        headline=Headline(
            percent(fight.win), f"for {attackers_text(attackers)} to beat {counted(defenders, 'defender')}."
        ),
        blocks=[
            Facts(
                "",
                [
                    *survivor_facts(fight),
                    ("Attackers lost, on average", decimal(fight.attacker_losses)),
                    ("Defenders lost, on average", decimal(fight.defender_losses)),
                ],
            ),
            Links("", [(Link("Nearby"), [*nearby, home])]),
            Chart("", charts.survivors(fight)),
            Table(
                "How it ends",
                ["End", "Chance", "This or better"],
                rows,
                html=HtmlView(likeliest_text(fight)),
                csv=CsvView(name=""),
                changes=ChangeView(f"{attackers} v {defenders}, {{row}}, {{column}}"),
            ),
            Text("The rules in force", list(clauses(rule_set.rules).values()), listed=True),
            Links("The same battle under other rules", [(None, elsewhere)]),
        ],
    )
