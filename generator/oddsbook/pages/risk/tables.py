"""The tables of one rule set."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from oddsbook.display.numbers import short_fraction
from oddsbook.display.risk import losses_text, round_results
from oddsbook.pages.cells import bar_cell, chance_cell, number_cell
from oddsbook.pages.table import Cell, ChangeView, CsvView, HtmlView, Table
from oddsbook.ratio import Ratio, difference
from oddsbook.risk.round import every_round
from oddsbook.risk.rules import Rules
from oddsbook.risk.table import BattleTable

BOTH_COUNTS = (
    "Rows are the attackers that can roll. In brackets is the number on the territory, with the one that stays."
)
NEEDED_REACH = 10  # Armies needed are sought up to this many times the table's size.


def attackers_cell(attackers: int) -> Cell:
    return Cell(str(attackers), note=str(attackers + 1))


def battle_grid(
    title: str, name: str, size: tuple[int, int], cell: Callable[[int, int], Cell], note: str = ""
) -> Table:
    attackers, defenders = (range(1, most + 1) for most in size)
    return Table(
        title,
        ["Attackers", *map(str, defenders)],
        [[attackers_cell(a), *(cell(a, d) for d in defenders)] for a in attackers],
        across="Defenders",
        html=HtmlView(note),
        csv=CsvView(name, label_note="On the territory"),
        changes=ChangeView("{row} v {column}"),
    )


def win_table(wins: BattleTable, size: tuple[int, int]) -> Table:
    return battle_grid("Chance of conquest", "conquest", size, lambda a, d: chance_cell(wins.at(a, d)), BOTH_COUNTS)


def loss_tables(rules: Rules, size: int) -> list[Table]:
    attackers_left = BattleTable(rules, size, size, lambda attackers, _: attackers)
    defenders_left = BattleTable(rules, size, size, lambda _, defenders: defenders)

    def lost(armies: int, left: Ratio) -> Cell:
        return number_cell(difference(armies, left), size)

    return [
        battle_grid(
            "Attackers lost, on average", "attackers-lost", (size, size), lambda a, d: lost(a, attackers_left.at(a, d))
        ),
        battle_grid(
            "Defenders lost, on average", "defenders-lost", (size, size), lambda a, d: lost(d, defenders_left.at(a, d))
        ),
    ]


def needed_table(rules: Rules, wins: BattleTable, defenders: int, targets: Sequence[int]) -> Table:
    """`wins` serves unless it has too few attackers for the hardest target."""
    if not wins.attackers_needed(defenders, Fraction(max(targets, default=0), 100)):
        wins = BattleTable(rules, max(wins.attackers, NEEDED_REACH * max(defenders, 10)), defenders)

    def needed(against: int, target: int) -> Cell:
        attackers = wins.attackers_needed(against, Fraction(target, 100))
        return Cell(f"{attackers} ({attackers + 1})", attackers) if attackers else Cell(f"over {wins.attackers}")

    return Table(
        "Attackers needed",
        ["Defenders", *(f"{target}%" for target in targets)],
        [[Cell(str(d)), *(needed(d, target) for target in targets)] for d in range(1, defenders + 1)],
        across="For a chance of",
        html=HtmlView("Attackers that can roll, and in brackets the number on the territory."),
        changes=ChangeView("{column} against {row}"),
    )


def round_table(rules: Rules) -> Table:
    rounds = every_round(rules, len(rules.attacker.dice), len(rules.defender.dice))
    rows = [
        [
            Cell(f"{a} v {d}"),
            Cell(losses_text(losses)),
            bar_cell(chance, 1),
            Cell(short_fraction(chance).replace("/", " in ")),
        ]
        for (a, d), odds in reversed(rounds.items())
        for losses, chance in round_results(odds).items()
    ]
    return Table("One round", ["Dice", "Result", "Chance", "Exactly"], rows, labels=2, changes=ChangeView("{row}"))
