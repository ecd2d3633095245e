"""The tables of oddsbook dice for several rolls."""

from collections.abc import Iterator, Sequence

from oddsbook.cli.output import print_answer, print_table
from oddsbook.counting.distribution import Distribution
from oddsbook.display import dice
from oddsbook.display.numbers import decimal, percent, whole
from oddsbook.display.rows import row_totals, skipped_note
from oddsbook.reading.typed_rolls import TypedRoll

MOST_COLUMNS = 8
MOST_ROWS = 100
LONGEST_HEADING = 14
LONGEST_ROW_NAME = 40
WIDTH, CELL_WIDTH = 99, 9
FACTS = ("Mean", "Standard deviation", "Median", "Range")


def print_comparison(rolls: Sequence[TypedRoll]) -> None:
    odds = [each.roll.distribution for each in rolls]
    names = _short_names(rolls)
    are_tests = all(each.roll.is_test for each in rolls)
    print_answer(_verdict(rolls, are_tests), *_explanations(names, rolls))
    if are_tests:
        chances = [each.exactly(1) for each in odds]
        print_table(["Roll", "Chance"], [[*row] for row in zip(names, map(percent, chances))], chances, True)
        return
    facts = [[name, *map(dice.summary(each).__getitem__, FACTS)] for name, each in zip(names, odds)]
    print_table(["Roll", *FACTS], facts, [0] * len(odds), True)
    if len(rolls) > MOST_COLUMNS:
        _print_transposed(names, odds)
    else:
        print_targets(names, odds)
        _print_wins(names, odds)


def _short_names(rolls: Sequence[TypedRoll]) -> list[str]:
    """Rolls are numbered where their names would not do as headings. Many rolls head rows, which have more room."""
    names = [each.name for each in rolls]
    longest = LONGEST_ROW_NAME if len(names) > MOST_COLUMNS else LONGEST_HEADING
    if len(set(names)) == len(names) and max(map(len, names)) <= longest:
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


def _explanations(names: Sequence[str], rolls: Sequence[TypedRoll]) -> Iterator[str]:
    """A reading that all the rolls share, as a program's outputs do, is given once."""
    is_shared = len({each.roll.reading for each in rolls}) == 1
    if is_shared:
        yield f"Each is read as: {rolls[0].roll.reading}."
    for name, each in zip(names, rolls):
        if not is_shared:
            heading = ": ".join(dict.fromkeys(filter(None, [name, each.label, each.roll.text])))
            yield f"{heading}, read as: {each.roll.reading}."
        elif name != each.name:
            yield f"{name}: {each.name}"
        notes = [dice.condition_note(each.roll), dice.depth_note(each.roll), *(f"Note: {n.text}" for n in each.notes)]
        yield from (line if is_shared else f"  {line}" for line in notes if line)


def print_targets(names: Sequence[str], odds: Sequence[Distribution]) -> None:
    targets = row_totals(odds, MOST_ROWS)
    rows = [[whole(target), *(percent(dice.chances(each, target)[1]) for each in odds)] for target in targets]
    print_table(["At least", *names], rows, [0] * len(rows))
    if skipped := skipped_note(targets, odds):
        print_answer("", f"{skipped} --format csv has them all.")


def _print_transposed(names: Sequence[str], odds: Sequence[Distribution]) -> None:
    """A row for each roll, where a column for each would not fit."""
    targets = dice.outcomes_that_matter(odds, (WIDTH - max(map(len, [*names, "At least"]))) // CELL_WIDTH)
    rows = [[name, *(percent(dice.chances(each, at)[1]) for at in targets)] for name, each in zip(names, odds)]
    print_table(["At least", *map(whole, targets)], rows, [0] * len(rows), True)
    if skipped_note(targets, odds):
        print_answer("", "Not every total has a column. --format csv has them all.")


def _print_wins(names: Sequence[str], odds: Sequence[Distribution]) -> None:
    rows = [
        [
            name,
            *("" if row == column else percent(dice.chance_higher(ours, theirs)) for column, theirs in enumerate(odds)),
        ]
        for row, (name, ours) in enumerate(zip(names, odds))
    ]
    print_table(["Rolls higher than", *names], rows, [0] * len(rows), True)
