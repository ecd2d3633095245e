"""The fenced blocks of TOML in a Markdown page: ```odds, ```requirements and ```rolled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from oddsbook import limits
from oddsbook.content.fields import CallsRules, Notation, Text, TomlTable, Whole
from oddsbook.content.figures import FigureReader
from oddsbook.content.games.odds import Odds
from oddsbook.content.games.odds_entry import read_odds
from oddsbook.content.games.parameters import Numbers
from oddsbook.content.programs import Program
from oddsbook.content.source import Toml
from oddsbook.content.stats import Minimums
from oddsbook.risk.rules import Rules, casualties
from oddsbook.stats.method import DEFAULT_SCORE, Method


class Requirements(CallsRules):
    """Sets of minimums against numbers of tries."""

    title: Text
    minimums: dict[str, Minimums]
    score: Notation = DEFAULT_SCORE
    tries: Numbers = (1,)
    note: Text = ""


class RolledEntry(TomlTable):
    attack: list[Whole]
    defence: list[Whole]
    rules: Text | None = None


@dataclass(frozen=True)
class Rolled:
    """One Risk roll, to be drawn and worked through."""

    attack: tuple[int, ...]
    defence: tuple[int, ...]
    rules: Rules


Embed: TypeAlias = Odds | Requirements | Rolled | Program


def _read_odds(toml: Toml, figures: FigureReader, earlier: Sequence[Embed]) -> Odds | None:
    calculators = {odds.name: odds for odds in earlier if isinstance(odds, Odds) and odds.is_calculator}
    return read_odds(toml, calculators, figures.spreadsheets)


def _read_requirements(toml: Toml, _: FigureReader, _earlier: Sequence[Embed]) -> Requirements | None:
    if requirements := toml.read(Requirements, toml.data):
        limits.SMALL_GRID.check(len(requirements.minimums) * len(requirements.tries), "the table")
        requirements.may_call(toml.rulebook, requirements.score)
        for tries in (min(requirements.tries), max(requirements.tries)):
            Method(requirements.score, tries=tries, rulebook=requirements.rulebook)
    return requirements


def _read_rolled(toml: Toml, figures: FigureReader, _earlier: Sequence[Embed]) -> Rolled | None:
    if not (entry := toml.read(RolledEntry, toml.data)):
        return None
    limits.ROUND_DICE.check(max(len(entry.attack), len(entry.defence)), "the roll")
    rolled = Rolled(tuple(entry.attack), tuple(entry.defence), figures.risk().find(entry.rules).rules)
    casualties(rolled.attack, rolled.defence, rolled.rules)
    return rolled


EMBEDS: Mapping[str, Callable[[Toml, FigureReader, Sequence[Embed]], Embed | None]] = {
    "odds": _read_odds,
    "requirements": _read_requirements,
    "rolled": _read_rolled,
}
