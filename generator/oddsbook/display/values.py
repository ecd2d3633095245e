"""What is worth saying about names, records, sweeps and choices."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from oddsbook.counting.distribution import Distribution
from oddsbook.display import dice
from oddsbook.display.numbers import decimal, percent, whole
from oddsbook.display.sheets import Figure, Key, Sheet, figures_of
from oddsbook.display.spreadsheet import Row
from oddsbook.language.results import Joint, Names
from oddsbook.language.roll import Roll
from oddsbook.language.sweeps import values_in_words
from oddsbook.words import listed

if TYPE_CHECKING:
    from oddsbook.language.choices import Choice

MOST_IN_A_SENTENCE = 4
MOST_ROLLS_ADVISED = 100


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def shown(value: Fraction, is_chance: bool) -> str:
    return percent(value) if is_chance else decimal(value)


def label(key: Key) -> str:
    return key if isinstance(key, str) else whole(key)


def table_of(sheet: Sheet) -> Table:
    rows = [
        [
            label(row),
            *(
                shown(sheet.cells[row, at], sheet.is_chance) if (row, at) in sheet.cells else "–"
                for at in sheet.columns
            ),
        ]
        for row in sheet.rows
    ]
    corner = f"{sheet.row_title} \\ {sheet.column_title}" if sheet.column_title else sheet.row_title
    return Table(sheet.title, [corner, *map(label, sheet.columns)], rows, sheet.note)


def headline(roll: Roll) -> tuple[str, str]:
    """The figure that leads, and the words after it."""
    first, *others = figures_of(roll)
    at = values_in_words(roll.at)
    if (sweep := roll.sweep) and sweep.need:
        (name, value), *more = roll.at.items()
        reaches = f"to reach {percent(sweep.need).replace('.00', '')}, with {percent(roll.chance)}."
        return (at, f"is the first {reaches}") if more else (whole(value), f"is the first {name} {reaches}")
    if sweep:
        last = sweep.rolls[-1]
        end = f", and {shown(*figures_of(last)[0][1:])} at {values_in_words(last.at)}" * (last is not roll)
        what = ("" if first.is_chance else "on average") if roll.kind.sort == "number" else _of(first)
        return shown(*first[1:]), f"{what} at {at}{end}.".strip()
    rest = [f"{shown(*each[1:])} {_of(each)}" for each in others]
    if len(rest) > MOST_IN_A_SENTENCE:
        return shown(*first[1:]), f"{_of(first)}, the first of {len(rest) + 1}."
    return shown(*first[1:]), f"{listed([_of(first), *rest])}."


def _of(figure: Figure) -> str:
    return f"for {figure.name}" if figure.is_chance else f"on average for {figure.name}"


def numeric_fields(roll: Roll) -> dict[str, Distribution]:
    fields = roll.result.fields if isinstance(roll.result, Joint) and not roll.sweep else {}
    return {name: odds for name, odds in fields.items() if isinstance(odds, Distribution)}


def advice(roll: Roll) -> tuple[str, Table | None]:
    """What to do at its choice: a sentence if that is short, and a table if there is more to say."""
    rolls = roll.sweep.rolls if roll.sweep and not roll.sweep.need else [roll]
    cases = [(each, choice) for each in rolls if len(rolls) <= MOST_ROLLS_ADVISED for choice in each.choices]
    if not cases:
        return "", None
    if len(cases) == 1 and not (only := cases[0][1]).when:
        rows = [[text, shown(mean, only.is_chance)] for text, mean in only.options]
        table = Table("", ["Option", "Chance" if only.is_chance else "Mean"], rows)
        return f"What to do: {_best(only)}.", table if rows else None
    choices = [choice for _, choice in cases]
    names, *others = {tuple(name for name, _ in each.rolled) for each in choices}
    if len(rolls) == len(names) == 1 and not others:
        rows = [[each.rolled[0][1], _best(each)] for each in choices]
        if len(rows) > MOST_IN_A_SENTENCE:
            return "", Table("What to do", [f"When {names[0]} is", "Best"], rows)
        return f"What to do with {names[0]}: {', '.join(f'{best} on {value}' for value, best in reversed(rows))}.", None
    rows = [[", ".join(filter(None, [values_in_words(each.at), choice.when])), _best(choice)] for each, choice in cases]
    return "", Table("What to do", ["When", "Best"], rows)


def _best(choice: "Choice") -> str:
    named, more = choice.best[:MOST_IN_A_SENTENCE], len(choice.best) - MOST_IN_A_SENTENCE
    return " or ".join([*named, *[f"{more} more"] * (more > 0)]) + " (equal)" * (len(named) > 1)


def csv_rows(roll: Roll) -> Iterator[Row]:
    """Of a sweep, a row for each roll. Of any other, a row for each outcome."""
    if roll.sweep:
        names = [each.name for each in figures_of(roll)]
        yield [*roll.at, *(map(str.lower, names) if roll.kind.sort == "number" else names)]
        for each in roll.sweep.rolls:
            yield [*each.at.values(), *[figure.value for figure in figures_of(each)]]
    elif isinstance(result := roll.result, Names):
        yield ["result", "ways", "exactly"]
        yield from ((name, ways, Fraction(ways, result.total)) for name, ways in result.ways.items())
    elif isinstance(result, Joint):
        yield [*result.fields, "ways", "exactly"]
        yield from ((*values, ways, Fraction(ways, result.total)) for values, ways in result.ways.items())
    else:
        yield from dice.csv_rows(result)
