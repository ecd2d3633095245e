"""oddsbook dice"""

import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path

from oddsbook.budget import Budget
from oddsbook.cli.arguments import content_folder
from oddsbook.cli.comparison import print_comparison
from oddsbook.cli.dice_json import as_json
from oddsbook.cli.output import print_answer, print_csv, print_json, print_table
from oddsbook.cli.programs import typed_text, with_empty_outputs
from oddsbook.content.defines import definitions_of
from oddsbook.content.vocabulary import vocabulary_of
from oddsbook.display import dice
from oddsbook.display.numbers import decimal, described, digits, percent, rarity, whole
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.display.spreadsheet import Row
from oddsbook.errors import quoted
from oddsbook.language.roll import work_out_all
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.paths import unique_name
from oddsbook.reading.pasted import read_rolls
from oddsbook.reading.typed_rolls import TypedRoll
from oddsbook.sources import existing_folder

MOST_ROWS = 100


def run(options: Namespace) -> None:
    if options.content is not None:
        existing_folder(Path(options.content))
    typed = typed_text(options.words)
    folder = cache(partial(content_folder, options))  # Not looked for until a rule or a phrase is needed.
    rules = Rulebook(lambda: definitions_of(folder()))
    rolls = read_rolls(typed, options.depth, rules, lambda: vocabulary_of(folder()))
    with Budget(quoted(tidied(typed))) if len(rolls) > 1 else nullcontext():
        work_out_all([each.roll for each in rolls])
    _answer(rolls, options)


def _answer(rolls: Sequence[TypedRoll], options: Namespace) -> None:
    numbers = [each for each in rolls if each.roll.is_one_number and not each.is_aside]
    taken: set[str] = set()
    others = {
        unique_name(each.label or each.roll.statement, taken): each for each in rolls if not each.roll.is_one_number
    }
    if options.plot is not None:
        _plot(numbers, others, options)
    if options.format == "table":
        _print_tables(numbers, others)
        _print_beside([each for each in rolls if each.is_aside])
        return
    every = [each for first in rolls for each in first.swept()]
    for each in every:
        dice.check_exact_output(each.roll, numbers_per_outcome=len(every) * (2 if options.format == "json" else 1))
    if options.format == "json":
        answers = with_empty_outputs([as_json(each) for each in every], every)
        is_list = len(answers) > 1 or ((sweep := every[0].roll.sweep) and not sweep.need)
        print_json({"rolls": answers} if is_list else answers[0])
        return
    _print_notes(rolls)
    if options.format != "csv":
        _print_counts(every)
    elif others:
        print_csv(_csv_in_turn(rolls))
    else:
        print_csv(dice.csv_rows(rolls[0].roll.distribution) if len(rolls) == 1 else _csv_of_several(rolls))


def _print_tables(numbers: Sequence[TypedRoll], others: Mapping[str, TypedRoll]) -> None:
    from oddsbook.cli.values import print_advice, print_values

    if len(numbers) == 1:
        _print_table(numbers[0])
    elif numbers:
        print_comparison(numbers)
    for each in numbers:
        print_advice(each.roll, each.name * (len(numbers) > 1))
    if numbers and others:
        print()
    print_values(others)


def _plot(numbers: Sequence[TypedRoll], others: Mapping[str, TypedRoll], options: Namespace) -> None:
    from oddsbook.charts.data import curves
    from oddsbook.charts.sheets import chart_of
    from oddsbook.cli.plot import write_plot

    if others:
        write_plot(options, chart_of({name: each.roll for name, each in others.items()}), ", ".join(others))
        return
    names: set[str] = set()
    odds = {unique_name(each.name, names): each.roll.distribution for each in numbers}
    axis = "Result: 1 is yes, and 0 is no" if all(each.roll.is_test for each in numbers) else "Total"
    write_plot(options, curves(odds, axis), ", ".join(map(_heading, numbers)))


def _print_beside(asides: Sequence[TypedRoll]) -> None:
    """A roll to hit, say, or half on a success."""
    rows = [
        [_heading(each), percent(each.roll.chance) if each.roll.is_test else decimal(each.roll.distribution.mean)]
        for each in asides
    ]
    if rows:
        print_table(["Other rolls", "Mean or chance"], rows, [0] * len(rows), True)


def _print_notes(rolls: Sequence[TypedRoll]) -> None:
    """What has no place among rows of numbers."""
    for each in rolls:
        if each.typed != each.roll.statement:
            print(f"{quoted(each.typed)} is read as {each.roll.statement}", file=sys.stderr)
        for note in each.notes:
            print(f"Note: {note.text}", file=sys.stderr)


def _csv_of_several(rolls: Sequence[TypedRoll]) -> Iterator[Row]:
    for place, each in enumerate(rolls):
        header, *rows = dice.csv_rows(each.roll.distribution)
        if not place:
            yield ("roll", "label", "expression", *header)
        yield from ((place + 1, each.label, each.roll.text, *row) for row in rows)


def _csv_in_turn(rolls: Sequence[TypedRoll]) -> Iterator[Row]:
    """Their columns differ, so several each have a title and a header."""
    from oddsbook.display.values import csv_rows

    for place, each in enumerate(rolls):
        yield from [[]] * bool(place) + [[each.label or each.roll.statement]] * (len(rolls) > 1)
        yield from csv_rows(each.roll)


def _print_counts(rolls: Sequence[TypedRoll]) -> None:
    for place, each in enumerate(rolls):
        if len(rolls) > 1:
            print(f"\n# {_heading(each)}" if place else f"# {_heading(each)}")
        for outcome, ways in each.roll.result.ways.items():
            written = ",".join(map(str, outcome)) if isinstance(outcome, tuple) else outcome
            print(f"{written:<6}  {digits(ways)}")


def _heading(typed: TypedRoll) -> str:
    return f"{typed.label}: {typed.roll.text}" if typed.label else typed.roll.text


def _explained(typed: TypedRoll) -> list[str]:
    roll, notes = typed.roll, [f"Note: {note.text}" for note in typed.notes]
    return [f"Read as: {roll.reading}.", dice.condition_note(roll), dice.depth_note(roll), *notes]


def _print_table(typed: TypedRoll) -> None:
    roll, odds = typed.roll, typed.roll.distribution
    if roll.is_test:
        print_answer(f"{_heading(typed)}: {described(odds.exactly(1))}", *_explained(typed))
        chances = [odds.exactly(1), odds.exactly(0)]
        print_table(
            ["Result", "Chance"], [[*pair] for pair in zip(("Yes", "No"), map(percent, chances))], chances, True
        )
        return
    facts = dice.summary(odds)
    print_answer(
        f"{_heading(typed)}: {facts.pop('Mean')} on average",
        *_explained(typed),
        "; ".join(f"{name.lower()} {value}" for name, value in facts.items()).capitalize() + ".",
        "Percentiles: " + ", ".join(f"{p}%: {odds.percentile(p)}" for p in dice.PERCENTILES) + ".",
    )
    outcomes = row_totals([odds], MOST_ROWS)
    chances_by_row = [dice.chances(odds, outcome) for outcome in outcomes]
    header = ["Total", "Exactly", "At least", "At most"]
    rows = [[whole(outcome), *map(percent, row)] for outcome, row in zip(outcomes, chances_by_row)]
    if odds.total < dice.READABLE_TOTAL:
        header.insert(1, f"Ways in {odds.total:,}")
        for row, outcome in zip(rows, outcomes):
            row.insert(1, f"{odds.ways.get(outcome, 0):,}")
    else:
        for row, (exactly, _, _) in zip(rows, chances_by_row):
            row[1] = f"({rare}) {row[1]}" if (rare := rarity(exactly, row[1])) else row[1]
    print_table(header, rows, [exactly for exactly, _, _ in chances_by_row])
    if skipped := skipped_note(outcomes, [odds]):
        print_answer("", f"{skipped} --format csv has them all.")
