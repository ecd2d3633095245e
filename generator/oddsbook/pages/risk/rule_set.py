"""The page for one rule set, and its printable sheet."""

from collections.abc import Iterator, Sequence

from oddsbook import limits
from oddsbook.charts import data as charts
from oddsbook.content.risk import RiskGrid, RuleSet
from oddsbook.display.numbers import digits, percent
from oddsbook.display.spreadsheet import Row
from oddsbook.pages.assets.data import data_file
from oddsbook.pages.blocks import Block, Body, Chart, Headline, Link, Links, Text
from oddsbook.pages.risk.battle import battle_path
from oddsbook.pages.risk.tables import loss_tables, needed_table, round_table, win_table
from oddsbook.paths import slug
from oddsbook.ratio import Ratio, difference
from oddsbook.risk.in_words import attackers_text, clauses, differences
from oddsbook.risk.rules import Rules
from oddsbook.risk.table import BattleTable
from oddsbook.risk.transitions import transitions_of
from oddsbook.words import counted

HOW = (
    "Both sides roll as many dice as they may, until one side has no army left to roll. Each battle's chance comes "
    "from those of the smaller battles that one round leads to, in exact whole numbers. The dice are fair: "
    "a video game mode that reshapes the odds, such as Balanced Blitz, will not match."
)
SHEET_SIZE = (20, 14)


def rule_set_page(rule_set: RuleSet, grid: RiskGrid, neighbours: Sequence[Link]) -> Body:
    rules, base, size = rule_set.rules, rule_set.base, rule_set.heatmap
    attackers, defenders = grid.headline
    reach = max(size, grid.table, attackers, defenders)
    wins = BattleTable(rules, reach, reach)
    chances = _square(wins, size)
    sentence = f"for {attackers_text(attackers)} to beat {counted(defenders, 'defender')}."
    changes: list[Block] = []
    if base:
        base_wins = BattleTable(base.rules, max(grid.table, attackers), max(grid.table, defenders))
        sentence += f" Under “{base.about.title}” it is {percent(base_wins.at(attackers, defenders))}."
        changes = [
            Text(
                f"What differs from “{base.about.title}”", differences(rules, base.rules) or ["Nothing."], listed=True
            ),
            _change_map(_square(wins, grid.table), _square(base_wins, grid.table)),
        ]
    heat = charts.heatmap("Defenders", "Attackers that can roll", chances)
    return Body(
        subject=rule_set.about.name,
        lead=f"{rule_set.about.note} {' '.join(clauses(rules).values())}".strip(),
        headline=Headline(percent(wins.at(attackers, defenders)), sentence, f"{attackers} v {defenders}"),
        blocks=[
            Chart(f"Every battle up to {size} v {size}", heat, name="heatmap", download=_download(chances)),
            win_table(wins, (grid.table, grid.table)),
            *changes,
            needed_table(rules, wins, grid.table, grid.targets),
            round_table(rules),
            *loss_tables(rules, grid.table),
            _survivor_links(rule_set),
            Text("How it is worked out", [HOW]),
            Links("The same battles under other rules", [(None, neighbours)]),
        ],
        files=data_file(f"rules/{slug(rule_set.about.name)}", rules_data(rules)),
    )


def sheet_page(rule_set: RuleSet, grid: RiskGrid) -> Body:
    rules = rule_set.rules
    wins = BattleTable(rules, *SHEET_SIZE)
    blocks = [win_table(wins, SHEET_SIZE), needed_table(rules, wins, SHEET_SIZE[1], grid.targets), round_table(rules)]
    return Body(blocks, lead=f"{rule_set.about.title}. {' '.join(clauses(rules).values())}", sheet=True)


def _square(wins: BattleTable, size: int) -> list[list[Ratio]]:
    return [[wins.at(a, d) for d in range(1, size + 1)] for a in range(1, size + 1)]


def _download(values: Sequence[Sequence[Ratio]]) -> Iterator[Row]:
    yield ["Attackers", "On the territory", *(f"Defenders: {d}" for d in range(1, len(values) + 1))]
    for attackers, row in enumerate(values, 1):
        yield [attackers, attackers + 1, *row]


def _change_map(chances: Sequence[Sequence[Ratio]], before: Sequence[Sequence[Ratio]]) -> Chart:
    changes = [[difference(new, old) for new, old in zip(*rows)] for rows in zip(chances, before)]
    note = (
        "The change in the chance of conquest, in percentage points. Blue helps the attacker, and orange the defender."
    )
    return Chart("", charts.heatmap("Defenders", "Attackers that can roll", changes, change=True), note, name="change")


def _survivor_links(rule_set: RuleSet) -> Links:
    armies = range(1, rule_set.survivors + 1)
    rows = [(Link(f"{a} v"), [Link(str(d), battle_path(rule_set.about.name, a, d)) for d in armies]) for a in armies]
    return Links("Who survives", rows, "Every way that a battle can end, by attackers and then defenders.")


def rules_data(rules: Rules) -> dict[str, object]:
    """For the browser: one round for each number of dice."""
    transitions = transitions_of(rules, limits.ARMIES.most, limits.ARMIES.most)
    rounds = [
        [
            [[lost, killed, digits(weight)] for lost, killed, weight in transitions.at(a, d)]
            for d in range(1, transitions.defence_dice + 1)
        ]
        for a in range(1, transitions.attack_dice + 1)
    ]
    return {"scale": digits(transitions.scale), "rounds": rounds}
