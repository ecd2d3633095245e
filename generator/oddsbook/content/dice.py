"""dice.toml: grids of rolls, single rolls and comparisons."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from typing import Annotated, Any

from oddsbook import limits
from oddsbook.budget import TRUST, try_a_few
from oddsbook.content.about import About, described
from oddsbook.content.fields import Described, Notation, Text, TomlTable, checked, notation
from oddsbook.content.games.parameters import Choice, Choices, check_names, combinations, filled, refuse_cells
from oddsbook.content.source import Toml
from oddsbook.counting.distribution import megabytes
from oddsbook.errors import OddsbookError, lookup
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook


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


class DiceFile(TomlTable):
    sheet: Annotated[list[Notation], checked(lambda rolls: limits.COMPARED.check(len(rolls), "it"))] = []
    grids: dict[str, Any] = {}
    rolls: dict[str, Any] = {}
    comparisons: dict[str, Any] = {}
    words: dict[str, Any] = {}  # Read by vocabulary.py.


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
    rolls: tuple[Roll, ...]


@dataclass(frozen=True)
class DiceContent:
    grids: tuple[Grid, ...]
    rolls: tuple[tuple[About, Roll], ...]
    comparisons: tuple[Comparison, ...]
    sheet: tuple[Roll, ...]


def read_dice(toml: Toml) -> DiceContent | None:
    if toml.data is None or not (file := toml.read(DiceFile, toml.data)):
        return None
    grids, rolls = [], []
    for about, grid in described(toml, GridEntry, file.grids, "grids"):
        with toml.problems.at(about.place):
            grids.append(_grid(about, grid, toml.rulebook))
    for about, _ in described(toml, Described, file.rolls, "rolls"):
        with toml.problems.at(about.place):
            rolls.append((about, Roll(notation(about.name), rules=toml.rulebook)))
    compared = described(toml, ComparisonEntry, file.comparisons, "comparisons")
    comparisons = [Comparison(about, _rolls(entry.rolls, toml)) for about, entry in compared]
    if not (grids or rolls or comparisons or file.sheet):
        return None
    return DiceContent(tuple(grids), tuple(rolls), tuple(comparisons), _rolls(file.sheet, toml))


def _rolls(texts: list[str], toml: Toml) -> tuple[Roll, ...]:
    return tuple(Roll(text, rules=toml.rulebook) for text in texts)


def _grid(about: About, entry: GridEntry, rulebook: Rulebook) -> Grid:
    check_names([entry.roll], entry.parameters)
    check_names([entry.roll, entry.where], entry.parameters)
    refuse_cells(f"{entry.roll} {entry.where}")
    limits.SMALL_GRID.check(prod(map(len, entry.parameters.values())), "the grid")
    overview = entry.overview and lookup(entry.overview, {name: name for name in entry.parameters}, "parameter")
    rolls = {
        tuple(chosen.values()): Roll(notation(filled(entry.roll, chosen)), rules=rulebook)
        for chosen in combinations(entry.parameters)
        if not entry.where or Roll(filled(entry.where, chosen), rules=rulebook).distribution.outcomes != (0,)
    }
    if not rolls:
        raise OddsbookError('"where" leaves no roll. Loosen it.')
    # Each roll is a job of its own, so nothing else would see the size of the whole.
    sample = try_a_few(list(rolls.values()), lambda roll: roll.distribution, "the grid", "Narrow a range.")
    each = sum(map(megabytes, sample)) / len(sample)
    limits.MEMORY.check(each * len(rolls) * TRUST, "the grid")
    return Grid(about, entry.roll, entry.parameters, rolls, overview)
