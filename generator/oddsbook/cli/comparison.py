"""The tables of oddsbook dice for several rolls."""

from collections.abc import Sequence

from oddsbook.cli.output import print_answer, print_table
from oddsbook.counting.distribution import Distribution
from oddsbook.display import dice
from oddsbook.display.numbers import decimal, percent, whole
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.reading.typed_rolls import TypedRoll

MOST_COLUMNS = 8
MOST_ROWS = 100
LONGEST_HEADING = 14
FACTS = ("Mean", "Standard deviation", "Median", "Range")


def print_comparison(rolls: Sequence[TypedRoll]) -> None:
    odds = [each.roll.distribution for each in rolls]
    names = _short_names(rolls)
    are_tests = all(each.roll.is_test for each in rolls)
    print_answer(_verdict(rolls, are_tests), *(line for pair in zip(names, rolls) for line in _explained(*pair)))
    if are_tests:
        chances = [each.exactly(1) for each in odds]
        print_table(["Roll", "Chance"], [[*row] for row in zip(names, map(percent, chances))], chances, True)
        return
    facts = [[name, *map(dice.summary(each).__getitem__, FACTS)] for name, each in zip(names, odds)]
    print_table(["Roll", *FACTS], facts, [0] * len(odds), True)
    _print_targets(names[:MOST_COLUMNS], odds[:MOST_COLUMNS])
    _print_wins(names[:MOST_COLUMNS], odds[:MOST_COLUMNS])
    if len(rolls) > MOST_COLUMNS:
        print(f"\nThe last two tables show the first {MOST_COLUMNS} of {len(rolls)} rolls. --format csv has them all.")


def _short_names(rolls: Sequence[TypedRoll]) -> list[str]:
    """Rolls are numbered where their names would not do as headings."""
    names = [each.name for each in rolls]
    if len(set(names)) == len(names) and all(len(name) <= LONGEST_HEADING for name in names):
        return names
    return [f"#{number}" for number in range(1, len(rolls) + 1)]


def _verdict(rolls: Sequence[TypedRoll], are_tests: bool) -> str:
    best = max(each.roll.chance if are_tests else each.roll.distribution.mean for each in rolls)
    leaders = [each.name for each in rolls if each.roll.distribution.mean == best]
    figure = percent(best) if are_tests else f"{decimal(best)} on average"
    if len(leaders) == len(rolls):
        return f"Each roll: {figure}"
    tied = f", tied with {len(leaders) - 1} more" if len(leaders) > 1 else ""
    return f"{leaders[0]}: {figure}, the {'likeliest' if are_tests else 'highest'}{tied}"


def _explained(name: str, each: TypedRoll) -> list[str]:
    heading = ": ".join(dict.fromkeys(filter(None, [name, each.label, each.roll.text])))
    details = [dice.condition_note(each.roll), dice.depth_note(each.roll), *(f"Note: {n.text}" for n in each.notes)]
    return [f"{heading}, read as: {each.roll.reading}.", *(f"  {line}" for line in details if line)]


def _print_targets(names: Sequence[str], odds: Sequence[Distribution]) -> None:
    targets = row_totals(odds, MOST_ROWS)
    rows = [[whole(target), *(percent(dice.chances(each, target)[1]) for each in odds)] for target in targets]
    print_table(["At least", *names], rows, [0] * len(rows))
    if skipped := skipped_note(targets, odds):
        print_answer("", f"{skipped} --format csv has them all.")


def _print_wins(names: Sequence[str], odds: Sequence[Distribution]) -> None:
    rows = [
        [
            name,
            *("" if row == column else percent(dice.chance_higher(ours, theirs)) for column, theirs in enumerate(odds)),
        ]
        for row, (name, ours) in enumerate(zip(names, odds))
    ]
    print_table(["Rolls higher than", *names], rows, [0] * len(rows), True)
