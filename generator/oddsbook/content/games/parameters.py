"""Named parameters and their values: the one mechanism behind dice grids, game tables and calculators."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from string import Template
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from oddsbook import limits
from oddsbook.content.fields import WHOLE, text, whole_number
from oddsbook.errors import OddsbookError, quoted, suggestion
from oddsbook.language.roll import Roll
from oddsbook.language.syntax import any_of
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.language.syntax.tree import Chain, Define, If, Let, LetPool

TO = r"\s*(?:\.\.\.?|…|to)\s*"
RANGE = re.compile(rf"({WHOLE}){TO}({WHOLE})(?:\s+by\s+([1-9][0-9]{{0,17}}))?")
# Where the notation wants a number, dice would run into their neighbours: before a die, and after d, kh or cs>=.
BEFORE_A_DIE = re.compile(r"[dw][0-9%f{(]", re.IGNORECASE)
WANTS_A_NUMBER = re.compile(
    r"(?:^|[^a-z_])(?:[dwk]|[kd][hl]|min|max|(?:ro|rr|cs|f)[<>=]*)$|(?:!p?|xo|, ?)[<>=]+ ?$", re.IGNORECASE
)
LABEL = re.compile(r"\$(?:\{([^{}]+)\}|(\w+))")
AFTER_A_NUMBER = re.compile(r"(?:[0-9}]|\$\w+)(?=\$\{?((?<=\{)[^{}]+|\w+))")
# A number written after "or" is one more to match, as in 2d6 == 7 or 11. A parameter there is a test of its own.
AFTER_A_TEST = re.compile(r"\b(?:or|and)\s+$", re.IGNORECASE)
ENDS_A_LIST = re.compile(any_of.END, re.IGNORECASE)
COMPARES = re.compile(r"\s*(?:[<>=≤≥≠]|!=)")
EXPLODES = re.compile(r"(?:!p?|xo)$", re.IGNORECASE)


class Slots(Template):
    """Text with $name or ${name} for a parameter, and ${name.column} for a cell of a spreadsheet's row."""

    braceidpattern = r"(?a:[_a-z][_a-z0-9]*)(?:\.[^{}]+)?"


class Choice(NamedTuple):
    """One value of a parameter."""

    label: str
    notation: str
    is_roll: bool = False  # Dice or a call. Otherwise a number, something in brackets, or a fragment such as "ro1".


class Range(NamedTuple):
    values: range
    signed: bool

    def choice(self, value: int) -> Choice:
        return Choice(f"{value:{'+' * self.signed}}".replace("-", "−"), str(value))


def range_in(value: object) -> Range | None:
    if not isinstance(value, str) or not (found := RANGE.fullmatch(text(value).lower())):
        return None
    first, last, step = whole_number(found[1]), whole_number(found[2]), int(found[3] or 1)
    return Range(range(first, last + 1, step) if first <= last else range(first, last - 1, -step), "+" in value)


def choices(value: object, rulebook: Rulebook = NO_RULES) -> tuple[Choice, ...]:
    """A range such as "1..10" or "+0..+10 by 2", a list of values and ranges, or a table of label = value."""
    if isinstance(value, dict):
        found = [labelled(text(label), text(notation), rulebook) for label, notation in value.items()]
    else:
        items = value if isinstance(value, list) else [value]
        found = [choice for item in items for choice in _expanded(item, rulebook)]
    if not found:
        raise OddsbookError('there are no values. Write a range such as "1..10", or a list.')
    return tuple(dict.fromkeys(found))


def labelled(label: str, notation: str, rulebook: Rulebook) -> Choice:
    """A value with operators goes in brackets, so that 2*$damage doubles all of it."""
    if re.fullmatch(rf"{WHOLE}(\.0)?", notation):
        return Choice(label, str(whole_number(notation)))
    try:
        tree = Roll(notation, rules=rulebook).tree
    except OddsbookError:
        return Choice(label, notation)  # A fragment, such as a modifier. It is read with the whole roll.
    if isinstance(tree, Chain | If | Let | LetPool | Define):
        return Choice(label, f"({notation})")
    return Choice(label, notation, is_roll=not isinstance(tree, int))


def numbers(value: object) -> tuple[int, ...]:
    return tuple(whole_number(choice.notation) for choice in choices(value))


Choices = Annotated[tuple[Choice, ...], PlainValidator(lambda value, info: choices(value, info.context))]
Numbers = Annotated[tuple[int, ...], PlainValidator(numbers)]


def check_names(templates: Sequence[str], parameters: Mapping[str, Sequence[Choice]]) -> None:
    """Every $name must be declared, and every parameter used."""
    used = set()
    for template in map(Slots, templates):
        if not template.is_valid():
            raise OddsbookError(
                f"{quoted(template.template)} has a $ with no name, or with one that is no parameter or roll. "
                "Write $name or ${name}."
            )
        after_a_number = AFTER_A_NUMBER.findall(template.template)
        for slot in template.get_identifiers():
            if (name := owner_of(slot)) not in parameters:
                raise OddsbookError(
                    f"${name} is not a parameter. {suggestion(name, parameters)} "
                    "Where letters follow a name, put it in braces, as in ${count}d6."
                )
            used.add(name)
            if slot in after_a_number and (slot != name or any(c.notation[:1].isdigit() for c in parameters[name])):
                written = f"${name}" if slot == name else f"${{{slot}}}"
                raise OddsbookError(
                    f"in {quoted(template.template)}, {written} would run into the number before it. "
                    f"Put an operator between them, as in 1d20 + {written}."
                )
    for name in parameters:
        if name not in used:
            raise OddsbookError(f"the parameter {quoted(name)} is never used. Write ${name} in the roll, or remove it.")


def with_rolls(template: str, rolls: Mapping[str, str], within: tuple[str, ...] = ()) -> str:
    """Each $Label or ${Long label} becomes that roll, in brackets. `within` are the labels being filled in."""

    def roll(found: re.Match[str]) -> str:
        label = found[1] or found[2]
        if label in within:
            circle = " → ".join([*within[within.index(label) :], label])
            raise OddsbookError(f"the rolls use each other in a circle: {circle}. Write one of them out.")
        if label not in rolls:
            return found[0]
        text = with_rolls(rolls[label], rolls, (*within, label))
        limits.LENGTH.check(len(text), f"the roll {quoted(label)}")
        return f"({text.strip()})"

    return LABEL.sub(roll, template)


def combinations(parameters: Mapping[str, Sequence[Choice]]) -> Iterator[dict[str, Choice]]:
    limits.GRID.check(prod(map(len, parameters.values())), "the grid")
    return (dict(zip(parameters, chosen)) for chosen in product(*parameters.values()))


def filled(template: str, chosen: Mapping[str, Choice]) -> str:
    """Each value keeps its own meaning: 4d6 in ${n}d4 is (4d6)d4. A modifier that touches it still applies to it."""
    *pieces, rest = pieces_of(template)
    for before, name in reversed(list(zip(pieces[::2], pieces[1::2]))):
        choice = chosen[name]
        apart = choice.is_roll and _runs_together(before, choice.notation, rest)
        if choice.is_roll and name != owner_of(name) and COMPARES.match(rest):
            apart = True  # A cell's 2d4 is its total, where 2d4 >= 4 might be taken to count dice.
        if AFTER_A_TEST.search(before) and re.fullmatch(WHOLE, choice.notation):
            apart = bool(ENDS_A_LIST.match(rest.lstrip()))
        rest = f"{before}({choice.notation}){rest}" if apart else before + choice.notation + rest
    return rest


@lru_cache(maxsize=256)
def pieces_of(template: str) -> tuple[str, ...]:
    """Text and the names of parameters by turns, starting and ending with text."""
    marked = Slots(template).safe_substitute({slot: f"\0{slot}\0" for slot in slots_in(template)})
    return tuple(marked.split("\0"))


def slots_in(template: str) -> list[str]:
    return Slots(template).get_identifiers()


def refuse_cells(template: str) -> None:
    for slot in slots_in(template):
        if slot != owner_of(slot):
            raise OddsbookError(f"${{{slot}}} is a spreadsheet's cell, which only an odds block can use. Remove it.")


def names_in(template: str) -> list[str]:
    return list(dict.fromkeys(map(owner_of, slots_in(template))))


def owner_of(slot: str) -> str:
    return slot.partition(".")[0]


def _runs_together(before: str, roll: str, after: str) -> bool:
    if BEFORE_A_DIE.match(after) or (EXPLODES.search(roll) and after.startswith(("<", ">", "=", "!="))):
        return True
    return roll[0].isalnum() and bool(WANTS_A_NUMBER.search(before))


def _expanded(item: object, rulebook: Rulebook) -> list[Choice]:
    written = text(item)
    if re.fullmatch(r"[0-9]+ ?[-–] ?[0-9]+", written):
        raise OddsbookError(f'{quoted(written)} could be a range or a subtraction. Write a range as "1..10".')
    if not (found := range_in(written)):
        return [labelled(written.replace("-", "−"), written, rulebook)]
    limits.SMALL_GRID.check(len(found.values), f"the range {quoted(written)}")
    return list(map(found.choice, found.values))
