"""A parameter whose values are a spreadsheet's rows, and the cells that a block takes from it as ${weapon.damage}."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from oddsbook.content.games.controls import Column, Control
from oddsbook.content.games.parameters import Choice, labelled, owner_of, slots_in
from oddsbook.content.games.roll_parts import PARTS
from oddsbook.content.source import Toml
from oddsbook.content.spreadsheets import Spreadsheet, Spreadsheets
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import NotationError, Source
from oddsbook.reading.oddities.find import oddities
from oddsbook.words import counted, listed

Cells: TypeAlias = Mapping[str, Mapping[str, Choice]]  # By slot, such as "weapon.damage", and then by row.

MOST_BAD_CELLS = 10  # Listed for one column.
TICKS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
# As a profile or a number format writes one: 3, 3.00, a roll of 3+, or a range of 12".
WHOLE_NUMBER = re.compile(r"([-+−–]?) ?([0-9]+)(?:[.,](?:00?|0{4,}))?( ?[+\"”″]|)")
# The notation would read these as sums and divisions. A spreadsheet turns 1-3 and 1/2 into dates unasked.
DATE_OR_RANGE = re.compile(r"[0-9]+(?: ?[-–/] ?[0-9]+){1,2}")
DECIMAL_OR_GROUPED = re.compile(r"[-+−–]?[0-9]*(?:[.,' ][0-9]+)+%?|[0-9]+ ?%")


class Rows:
    """The spreadsheets of one block. `rolls` and `sentence` are its texts that have slots."""

    def __init__(self, spreadsheets: Spreadsheets, toml: Toml, rolls: Sequence[str], sentence: str) -> None:
        self._spreadsheets, self._toml = spreadsheets, toml
        self._in_rolls = [slot for roll in rolls for slot in slots_in(roll)]
        self._slots = [slot for slot in dict.fromkeys([*self._in_rolls, *slots_in(sentence)]) if "." in slot]

    def control(self, name: str, control: Control) -> Control:
        """With a choice for each row, if it names a spreadsheet."""
        if not control.spreadsheet:
            return control
        return replace(control, choices=tuple(Choice(row, row) for row in self._read(name, control).rows))

    def column(self, name: str, column: Column) -> Column:
        if not column.control.spreadsheet:
            return column
        control = self.control(name, column.control)
        return Column(control.choices, control)

    def cells(self, controls: Mapping[str, Control]) -> Cells | None:
        """Only the columns that are used, so that an edit to another changes no page. None if a cell is bad."""
        sheets = {name: self._read(name, control) for name, control in controls.items() if control.spreadsheet}
        for name in sheets.keys() & self._in_rolls:
            heading = sheets[name].header.cells[-1].lower() or "damage"
            raise OddsbookError(
                f"${name} is a whole row of {sheets[name].file.name}. Name a column, in braces: ${{{name}.{heading}}}."
            )
        problems_before, cells = len(self._toml.problems.messages), {}
        for slot in self._slots:
            if (name := owner_of(slot)) in sheets:
                cells[slot] = self._cells_under(slot, sheets[name])
            elif name in controls and slot.partition(".")[2] not in PARTS:
                raise OddsbookError(
                    f'${{{slot}}} is a cell, but {quoted(name)} has no spreadsheet. Write {name} = "{name}s.csv". '
                    f"The parts of a roll are {listed(PARTS)}."
                )
        return cells if len(self._toml.problems.messages) == problems_before else None

    def _read(self, name: str, control: Control) -> Spreadsheet:
        headings = [slot.partition(".")[2] for slot in self._slots if owner_of(slot) == name]
        return self._spreadsheets.read(control.spreadsheet, self._toml.path, headings)

    def _cells_under(self, slot: str, sheet: Spreadsheet) -> dict[str, Choice]:
        column = sheet.column(slot.partition(".")[2])
        written = {name: row.cell(column) for name, row in sheet.rows.items()}
        if slot not in self._in_rolls:  # A sentence takes any text.
            return {name: Choice(cell, "") for name, cell in written.items()}
        values, faults = {}, {}
        for cell in set(written.values()):
            try:
                values[cell] = _value(cell, self._toml.rulebook)
            except OddsbookError as error:
                faults[cell] = str(error)
        bad = [name for name, cell in written.items() if cell in faults]
        for name in bad[:MOST_BAD_CELLS]:
            self._toml.problems.add(sheet.place(name, column), faults[written[name]])
        if more := len(bad[MOST_BAD_CELLS:]):
            self._toml.problems.add(sheet.file, f"that column has {counted(more, 'more bad cell')}.")
        return {name: values[cell] for name, cell in written.items() if cell in values}


def _value(cell: str, rulebook: Rulebook) -> Choice:
    """A cell is read by itself, so that it can only be a number or a whole roll."""
    if not cell.strip("-−–—"):
        raise OddsbookError("the cell is empty. Write a number, such as 0, or dice; or remove the row.")
    if DATE_OR_RANGE.fullmatch(cell):
        raise OddsbookError(
            f"{quoted(cell)} looks like a date, a range or a fraction. Write one whole number, or dice such as d3."
        )
    number = WHOLE_NUMBER.fullmatch(cell)
    if not number and DECIMAL_OR_GROUPED.fullmatch(cell):
        raise OddsbookError(f"{quoted(cell)} is not plainly a whole number. Write only its digits, as in 3 or 1200.")
    notation = number[1] + number[2] if number else TICKS.get(cell.lower(), cell)
    try:
        roll = Roll(notation, rules=rulebook)
        if not rulebook.needed_by(notation):  # A named rule may be slow, so it waits for the table.
            _ = roll.distribution
    except OddsbookError as error:
        cause = error.cause if isinstance(error, NotationError) else error
        raise OddsbookError(f"{quoted(cell)} is not a number or a roll, such as 3 or 2d6+1: {cause}") from error
    for oddity in oddities(roll.tree, Source(tidied(roll.text))):
        if not oddity.is_note:  # Such as d66, or 1d8/1d10.
            raise oddity.error()
    return labelled("".join(number.groups()) if number else cell, notation, rulebook)
