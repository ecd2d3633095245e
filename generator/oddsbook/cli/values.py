"""The tables of oddsbook dice for names, records, sweeps and choices."""

from collections.abc import Mapping, Sequence

from oddsbook.cli.comparison import FACTS, print_targets
from oddsbook.cli.output import print_answer, print_table
from oddsbook.display import dice, values
from oddsbook.display.sheets import sheets_of
from oddsbook.language.roll import Roll
from oddsbook.ratio import Exact
from oddsbook.reading.typed_rolls import TypedRoll


def print_values(named: Mapping[str, TypedRoll]) -> None:
    for name, typed in named.items():
        roll = typed.roll
        print_answer(
            f"{name}: {' '.join(values.headline(roll))}",
            f"Read as: {(roll.sweep or roll).reading}.",
            "" if roll.sweep else dice.condition_note(roll),
            dice.depth_note(*(roll.sweep.rolls if roll.sweep else [roll])),
            *(f"Note: {note.text}" for note in typed.notes),
        )
    rolls = {name: typed.roll for name, typed in named.items()}
    for sheet in sheets_of(rolls):
        bars = [sheet.cells[row, sheet.columns[0]] for row in sheet.rows] if len(sheet.columns) == 1 else []
        _print(values.table_of(sheet), bars if min(bars, default=0) >= 0 else [])
    for name, roll in rolls.items():
        if fields := values.numeric_fields(roll):
            facts = [[field, *map(dice.summary(odds).__getitem__, FACTS)] for field, odds in fields.items()]
            _print(values.Table(name * (len(rolls) > 1), ["Field", *FACTS], facts))
            print_targets(list(fields), list(fields.values()))
        print_advice(roll, name * (len(rolls) > 1))


def print_advice(roll: Roll, name: str = "") -> None:
    """`name` is for one roll of several."""
    sentence, table = values.advice(roll)
    if sentence or table:
        print()
        print_answer(": ".join(filter(None, [name, sentence or "What to do"])))
    if table:
        _print(table._replace(title=""))


def _print(table: values.Table, bars: Sequence[Exact] = ()) -> None:
    if table.title:
        print_answer("", table.title)
    print_table(table.header, table.rows, bars or [0] * len(table.rows), True)
    if table.note:
        print_answer("", table.note)
