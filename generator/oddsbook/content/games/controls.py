"""What a reader may choose for a parameter: a number in a range, one of some labels, yes or no, a roll, or faces."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainValidator

from oddsbook.content.fields import WHOLE, text, whole_number
from oddsbook.content.games.parameters import Choice, Range, choices, labelled, range_in
from oddsbook.content.games.showing import Showing, showing_in
from oddsbook.content.spreadsheets import names_a_spreadsheet
from oddsbook.errors import OddsbookError, quoted, suggestion
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook

MOST_BUTTONS = 4
NO_AND_YES = (Choice("No", "0"), Choice("Yes", "1"))


@dataclass(frozen=True)
class Control:
    kind: Literal["stepper", "buttons", "list", "switch", "roll", "showing"]
    choices: tuple[Choice, ...] = ()  # Of buttons or a list. A switch has no, then yes.
    range: Range | None = None  # Of a stepper.
    spreadsheet: str = ""  # The file whose rows are its choices. rows.py fills those in.
    showing: Showing | None = None

    @property
    def ends(self) -> tuple[Choice, ...]:
        """The first and the last that can be chosen."""
        if self.range:
            return self.range.choice(self.range.values[0]), self.range.choice(self.range.values[-1])
        return self.choices[:1] + self.choices[-1:]

    @property
    def bounds(self) -> tuple[int, int]:
        low, high = sorted(int(end.notation) for end in self.ends)
        return low, high

    def find(self, value: object, rulebook: Rulebook) -> Choice:
        """The choice that an author means by a label, a number, dice, true or false."""
        if isinstance(value, bool) and self.kind == "switch":
            return self.choices[value]
        if self.showing:
            return self.showing.choice(value)
        written = text(value)
        if self.kind == "roll":
            Roll(written, rules=rulebook)
            return labelled(written, written, rulebook)
        if self.range:
            low, high = self.bounds
            if not low <= (number := whole_number(written)) <= high:
                raise OddsbookError(f"{number} is not from {low} to {high}. Change it, or widen the range in inputs.")
            return self.range.choice(number)
        notation = labelled(written, written, rulebook).notation
        by_label = [each for each in self.choices if each.label.casefold() == written.replace("-", "−").casefold()]
        by_label += [each for each in self.choices if each.label.casefold() == written.casefold()]
        for choice in by_label or [each for each in self.choices if each.notation == notation]:
            return choice
        labels = [choice.label for choice in self.choices]
        raise OddsbookError(f"{quoted(written)} is not one of the choices. {suggestion(written, labels)}")


@dataclass(frozen=True)
class Column:
    """A parameter of a table: its values, and the control for just those."""

    choices: tuple[Choice, ...]
    control: Control


def control(value: object, rulebook: Rulebook) -> Control:
    if any(isinstance(each, bool) for each in (value if isinstance(value, list) else [value])):
        raise OddsbookError('true and false are not values. For a tick box write "switch", and tick it in defaults.')
    if _is_word(value, "roll"):
        return Control("roll")
    if showing := showing_in(value):
        return Control("showing", showing=showing)
    if names_a_spreadsheet(value):
        return Control("list", spreadsheet=str(value).strip())
    if found := range_in(value):
        return Control("stepper", range=found)
    listed = NO_AND_YES if _is_word(value, "switch") else choices(value, rulebook)
    by_label = {choice.label.lower(): choice for choice in listed}
    if len(listed) == 2 and set(by_label) == {"no", "yes"}:
        return Control("switch", (by_label["no"], by_label["yes"]))
    return Control("buttons" if 1 < len(listed) <= MOST_BUTTONS else "list", listed)


def column(value: object, rulebook: Rulebook) -> Column:
    if _is_word(value, "roll") or showing_in(value):
        raise OddsbookError(
            f"a table cannot list every roll. Move {quoted(str(value))} to inputs, and list some dice here."
        )
    its_control = control(value, rulebook)
    return Column(NO_AND_YES if _is_word(value, "switch") else choices(value, rulebook), its_control)


def is_number(choice: Choice) -> bool:
    return bool(re.fullmatch(WHOLE, choice.label))


def _is_word(value: object, word: str) -> bool:
    return isinstance(value, str) and value.strip().lower() == word


Controls = dict[str, Annotated[Control, PlainValidator(lambda value, info: control(value, info.context))]]
Columns = dict[str, Annotated[Column, PlainValidator(lambda value, info: column(value, info.context))]]
