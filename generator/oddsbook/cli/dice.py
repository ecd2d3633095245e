"""oddsbook dice"""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path

from oddsbook.budget import Budget
from oddsbook.cli.arguments import content_folder
from oddsbook.cli.comparison import print_comparison
from oddsbook.cli.output import print_answer, print_csv, print_json, print_table
from oddsbook.cli.programs import typed_text, with_empty_outputs
from oddsbook.content.defines import definitions_of
from oddsbook.content.vocabulary import vocabulary_of
from oddsbook.display import dice
from oddsbook.display.numbers import decimal, described, digits, fraction, percent, rarity, whole
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.display.spreadsheet import Row
from oddsbook.errors import quoted
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.paths import unique_name
from oddsbook.ratio import Ratio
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
        for each in rolls:
            _ = each.roll.distribution
    answered = [each for each in rolls if not each.is_aside]
    if options.plot is not None:
        _plot(answered, options)
    if options.format == "table":
        if len(answered) == 1:
            _print_table(answered[0])
        else:
            print_comparison(answered)
        _print_beside([each for each in rolls if each.is_aside])
        return
    for each in rolls:
        dice.check_exact_output(each.roll, numbers_per_outcome=len(rolls) * (2 if options.format == "json" else 1))
    if options.format == "json":
        answers = with_empty_outputs([_as_json(each) for each in rolls], rolls)
        print_json(answers[0] if len(answers) == 1 else {"rolls": answers})
        return
    _print_notes(rolls)
    if options.format == "csv":
        print_csv(dice.csv_rows(rolls[0].roll.distribution) if len(rolls) == 1 else _csv_of_several(rolls))
    else:
        _print_counts(rolls)


def _plot(rolls: Sequence[TypedRoll], options: Namespace) -> None:
    from oddsbook.charts.data import curves
    from oddsbook.cli.plot import write_plot

    names: set[str] = set()
    odds = {unique_name(each.label or each.roll.text, names): each.roll.distribution for each in rolls}
    axis = "Result: 1 is yes, and 0 is no" if all(each.roll.is_test for each in rolls) else "Total"
    write_plot(options, curves(odds, axis), ", ".join(map(_heading, rolls)))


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
        if each.typed != each.roll.text:
            print(f"{quoted(each.typed)} is read as {each.roll.text}", file=sys.stderr)
        for note in each.notes:
            print(f"Note: {note.text}", file=sys.stderr)


def _csv_of_several(rolls: Sequence[TypedRoll]) -> Iterator[Row]:
    for place, each in enumerate(rolls):
        header, *rows = dice.csv_rows(each.roll.distribution)
        if not place:
            yield ("roll", "label", "expression", *header)
        yield from ((place + 1, each.label, each.roll.text, *row) for row in rows)


def _print_counts(rolls: Sequence[TypedRoll]) -> None:
    for place, each in enumerate(rolls):
        if len(rolls) > 1:
            print(f"\n# {_heading(each)}" if place else f"# {_heading(each)}")
        for outcome, ways in each.roll.distribution.ways.items():
            print(f"{outcome:<6}  {digits(ways)}")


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


def _as_json(typed: TypedRoll) -> dict[str, object]:
    roll, odds = typed.roll, typed.roll.distribution
    return {
        "expression": roll.text,
        "label": typed.label,
        "aside": typed.is_aside,
        "reading": roll.reading,
        "notes": [note.text for note in typed.notes],
        "mean": fraction(odds.mean),
        "variance": fraction(odds.variance),
        "standard_deviation": f"{odds.standard_deviation:f}",
        "median": str(odds.median),
        "modes": [str(mode) for mode in odds.modes],
        "percentiles": {p: str(odds.percentile(p)) for p in dice.PERCENTILES},
        "given": None if roll.given is None else fraction(roll.given),
        "depth": roll.deepest,
        "depth_chances": {term: fraction(chance) for term, chance in roll.depth_chances.items()},
        "outcomes": {outcome: fraction(Ratio(ways, odds.total)) for outcome, ways in odds.ways.items()},
    }
