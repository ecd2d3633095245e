"""dice.toml: grids of rolls, single rolls and comparisons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from oddsbook import limits
from oddsbook.content.about import About, described
from oddsbook.content.fields import Described, Notation, Table, Text, checked, notation
from oddsbook.content.parameters import Choice, Choices, check_names, combinations, filled
from oddsbook.content.source import Toml
from oddsbook.dice.roll import Roll, recall
from oddsbook.display.dice import check_exact_output
from oddsbook.errors import OddsbookError, named


def _check_compared(rolls: list[str]) -> None:
    if len(rolls) < 2:
        raise OddsbookError('a comparison needs two rolls or more, as in ["2d6", "1d12"].')
    limits.COMPARED.check(len(rolls), "it")


def _check_some(parameters: Mapping[str, object]) -> None:
    if not parameters:
        raise OddsbookError('a grid needs a parameter. For one roll, write [rolls."3d6"].')


class GridEntry(Described):
    roll: Text
    parameters: Annotated[dict[str, Choices], checked(_check_some)]
    where: Text = ""
    overview: Text = ""


class ComparisonEntry(Described):
    rolls: Annotated[list[Notation], checked(_check_compared)]


class DiceFile(Table):
    sheet: Annotated[list[Notation], checked(lambda rolls: limits.COMPARED.check(len(rolls), "it"))] = []
    grids: dict[str, Any] = {}
    rolls: dict[str, Any] = {}
    comparisons: dict[str, Any] = {}


@dataclass(frozen=True)
class Grid:
    about: About
    template: str
    parameters: Mapping[str, tuple[Choice, ...]]
    rolls: Mapping[tuple[Choice, ...], Roll]  # By the value of each parameter.
    overview: str  # The parameter that each overview page runs through, if any.


@dataclass(frozen=True)
class Comparison:
    about: About
    rolls: tuple[str, ...]


@dataclass(frozen=True)
class DiceContent:
    grids: tuple[Grid, ...]
    rolls: tuple[tuple[About, Roll], ...]
    comparisons: tuple[Comparison, ...]
    sheet: tuple[str, ...]


def read_dice(toml: Toml) -> DiceContent | None:
    if toml.data is None or not (file := toml.read(DiceFile, toml.data)):
        return None
    grids, rolls = [], []
    for about, grid in described(toml, GridEntry, file.grids, "grids"):
        with toml.problems.at(about.place):
            grids.append(_grid(about, grid))
    for about, _ in described(toml, Described, file.rolls, "rolls"):
        with toml.problems.at(about.place):
            rolls.append((about, _page_roll(about.name)))
    compared = described(toml, ComparisonEntry, file.comparisons, "comparisons")
    comparisons = [Comparison(about, tuple(entry.rolls)) for about, entry in compared]
    if not (grids or rolls or comparisons or file.sheet):
        return None
    return DiceContent(tuple(grids), tuple(rolls), tuple(comparisons), tuple(file.sheet))


def _grid(about: About, entry: GridEntry) -> Grid:
    check_names([entry.roll], entry.parameters)
    check_names([entry.roll, entry.where], entry.parameters)
    overview = entry.overview and named(entry.overview, {name: name for name in entry.parameters}, "parameter")
    rolls, steps, size = {}, 0.0, 0.0
    for chosen in combinations(entry.parameters):
        if not entry.where or _holds(filled(entry.where, chosen)):
            roll = rolls[tuple(chosen.values())] = _page_roll(filled(entry.roll, chosen))
            steps, size = steps + roll.steps, size + roll.size.bytes
            limits.WORK.check(steps, "the grid")
            limits.MEMORY.check(size / 1e6, "the grid")
    if not rolls:
        raise OddsbookError('"where" leaves no roll. Loosen it.')
    return Grid(about, entry.roll, entry.parameters, rolls, overview)


def _holds(test: str) -> bool:
    return recall(test).distribution.outcomes != (0,)


def _page_roll(text: str) -> Roll:
    roll = Roll(notation(text))
    check_exact_output(roll, numbers_per_outcome=1)
    return roll
