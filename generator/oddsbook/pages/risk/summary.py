"""Pages across rule sets and dice: the index and the round matrix."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from oddsbook import limits
from oddsbook.charts import data as charts
from oddsbook.content.risk import RiskGrid, RuleSet
from oddsbook.display.numbers import percent
from oddsbook.display.risk import round_results
from oddsbook.pages.blocks import Body, Chart, Form, Headline, Link
from oddsbook.pages.cells import BLANK, chance_cell, number_cell
from oddsbook.pages.risk.tables import round_table
from oddsbook.pages.table import Cell, ChangeView, HtmlView, Table
from oddsbook.paths import slug
from oddsbook.ratio import estimated
from oddsbook.risk.round import every_round
from oddsbook.risk.rules import Rules, Side
from oddsbook.risk.table import BattleTable


def index_page(
    rule_sets: Sequence[tuple[Link, RuleSet]], default: str, grid: RiskGrid, catalog: Sequence[object]
) -> Body:
    attackers, defenders = grid.headline
    battles = [(max(1, attackers * halves // 2), defenders) for halves in (1, 2, 3, 4)]
    rows = []
    for link, rule_set in rule_sets:
        wins = BattleTable(rule_set.rules, *battles[-1])
        rows.append([Cell(link.text, path=link.path), *(chance_cell(wins.at(*each)) for each in battles)])
    usual = next(each for _, each in rule_sets if each.about.name == default)
    options = {
        "rule_sets": [(each.about.name, each.about.title) for _, each in rule_sets],
        "default": default,
        "attackers": attackers,
        "defenders": defenders,
        "slugs": [slug(each.about.name) for _, each in rule_sets],
        "targets": grid.targets,
        "dice": (len(usual.rules.attacker.dice), len(usual.rules.defender.dice)),
        "most_dice": limits.ROUND_DICE.most,
        "catalog": catalog,
        "most_armies": limits.ARMIES.most,
    }
    note = "The chance of conquest. Attackers are those that can roll; the territory holds one more."
    table = Table("Rule sets", ["Rules", *(f"{a} v {d}" for a, d in battles)], rows, html=HtmlView(note))
    return Body([Form("risk-form", options), _one_round(usual), table])


def _one_round(rule_set: RuleSet) -> Table:
    """Without the exact fractions, so that it fits a phone."""
    full = round_table(rule_set.rules)
    note = f"Under “{rule_set.about.title}”, by the dice that the attacker and then the defender roll."
    return replace(full, header=full.header[:-1], rows=[row[:-1] for row in full.rows], html=HtmlView(note))


def rounds_page(rules: Rules, most: int) -> Body:
    """Any number of each side's last die, with the same rule for ties."""
    attack, defence = rules.attacker.dice[-1], rules.defender.dice[-1]
    plain = Rules(
        Side((attack,) * most, rulebook=rules.attacker.rulebook),
        Side((defence,) * most, rulebook=rules.defender.rulebook),
        rules.ties,
    )
    rounds = every_round(plain, most, most)
    killed = {dice: {lost.defender: p for lost, p in round_results(odds).items()} for dice, odds in rounds.items()}
    means = {pair: sum((n * p for n, p in odds.items()), Fraction()) for pair, odds in killed.items()}
    shares = {pair: estimated(mean / min(pair), plain.is_cut(*pair)) for pair, mean in means.items()}
    counts = range(1, most + 1)
    lines = [charts.series(f"{d} defending", [shares[a, d] for a in counts]) for d in counts]
    matrix = [[Cell(str(a)), *(chance_cell(shares[a, d]) for d in counts)] for a in counts]
    every = [
        [
            Cell(f"{a} v {d}"),
            *(chance_cell(odds[n]) if n in odds else BLANK for n in range(most + 1)),
            number_cell(means[a, d]),
        ]
        for (a, d), odds in killed.items()
    ]
    return Body(
        lead=f"The attacker rolls {attack}, the defender rolls {defence}, and the {rules.ties} wins ties.",
        headline=Headline(percent(shares[most, most]), f"of the pairs go to the attacker when each side rolls {most}."),
        blocks=[
            Chart("", charts.plot("lines", "Attacking dice", "Pairs that the attacker wins", counts, {"": lines})),
            Table(
                "Share of the pairs that the attacker wins",
                ["Attacking dice", *map(str, counts)],
                matrix,
                across="Defending dice",
                changes=ChangeView("{row} v {column}"),
            ),
            Table(
                "Every round",
                ["Dice", *map(str, range(most + 1)), "Mean"],
                every,
                across="Armies that the defender loses",
                html=HtmlView(
                    "The attacker loses the other pairs. There are as many pairs as the smaller side has dice."
                ),
            ),
        ],
    )
