"""One roll, drawn and worked through."""

from itertools import zip_longest

from oddsbook.content.embeds import Rolled
from oddsbook.display.numbers import whole
from oddsbook.pages.blocks import Block, DrawnDice, Pair
from oddsbook.pages.table import Cell, HtmlView, Table
from oddsbook.risk.rules import casualties

PAIRED_SHADE = 7


def rolled_blocks(rolled: Rolled) -> list[Block]:
    rules = rolled.rules
    attack, defence = rules.attacker.ranked(rolled.attack), rules.defender.ranked(rolled.defence)
    lost = casualties(rolled.attack, rolled.defence, rules)
    pairs = [
        Pair(a, d, "" if a is None or d is None else "defender" if rules.beats(a, d) else "attacker")
        for a, d in zip_longest(attack, defence)
    ]

    def winner(row: int, column: int) -> Cell:
        wins = rules.beats(attack[row], defence[column])
        shade = (PAIRED_SHADE if wins else -PAIRED_SHADE) * (row == column)
        return Cell("Attacker" if wins else "Defender", shade=shade)

    rows = [[Cell(whole(a)), *(winner(row, column) for column in range(len(defence)))] for row, a in enumerate(attack)]
    return [
        DrawnDice("", pairs, f"The attacker loses {lost.attacker}, and the defender loses {lost.defender}."),
        Table(
            "Every die against every die",
            ["Attack", *map(whole, defence)],
            rows,
            across="Defence",
            html=HtmlView(
                "Each cell names the winner. Only the shaded diagonal, where equal ranks meet, costs armies."
            ),
        ),
    ]
