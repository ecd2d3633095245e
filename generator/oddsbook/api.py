"""The public functions. Each raises `OddsbookError` for bad input."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oddsbook.budget import Budget
from oddsbook.charts.results import Battle, Distribution, Sweep, drawable
from oddsbook.content.defines import rulebook_of
from oddsbook.content.vocabulary import vocabulary_of
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import work_out_all
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.reading.pasted import read_one_roll, read_rolls
from oddsbook.risk.battle import attack
from oddsbook.risk.needed import attackers_needed, read_target
from oddsbook.risk.round import round_odds
from oddsbook.risk.route import can_roll, stopping_point
from oddsbook.risk.rules import Losses, casualties
from oddsbook.sources import bundled, existing_folder
from oddsbook.stats.method import DEFAULT_SCORE, RATING_SCORE, SCORES, Method
from oddsbook.stats.rating import Rating
from oddsbook.stats.thresholds import chance

if TYPE_CHECKING:
    from oddsbook.content.risk import RiskContent
    from oddsbook.language.choices import Choice

Folder = str | PathLike[str] | None
Names = str | Sequence[str] | None
Changes = Mapping[str, object] | None
BUNDLED_RULES = rulebook_of(bundled("content"))


def distribution(expression: str, *, depth: int | None = None, content: Folder = None) -> Distribution | Any:
    """The exact odds of a dice expression. With a `depth`, a die explodes at most that many times.

    It may be pasted text, such as "8d6 fire damage", as long as that holds one roll.
    It may call the named rules in the `content` folder, or else those in the bundled content.
    A roll that gives a name has `Names` for its odds, and one that gives a record has a `Joint`.
    """
    folder = bundled("content") if content is None else Path(content)
    roll = read_one_roll(expression, depth, _rulebook(content), lambda: vocabulary_of(folder))
    return drawable(roll)


def distributions(
    text: str, *, depth: int | None = None, content: Folder = None
) -> list[tuple[str, Distribution | Any]]:
    """The name and the exact odds of each roll in a text, in order: a list of rolls, or a whole AnyDice program.

    A roll with no name of its own has its expression. A program's output with no result is left out.
    """
    folder = bundled("content") if content is None else Path(content)
    rolls = read_rolls(text, depth, _rulebook(content), lambda: vocabulary_of(folder))
    with Budget(quoted(text)):
        work_out_all([each.roll for each in rolls])
        return [(each.name, drawable(each.roll)) for first in rolls for each in first.swept()]


def sweep(text: str, *, depth: int | None = None, content: Folder = None) -> Sweep:
    """A roll that ends in a `for`. Its `rolls` pair each set of values with its odds. A `need` has the one it found."""
    folder = bundled("content") if content is None else Path(content)
    first, *others = read_rolls(text, depth, _rulebook(content), lambda: vocabulary_of(folder))
    if others or not first.roll.sweep:
        raise OddsbookError(f'{quoted(text)} is not one sweep. Write one such as "(n)d6 >= 10 for n in 1..5".')
    work_out_all([first.roll])
    return Sweep(first.roll)


def choices(expression: str, *, depth: int | None = None, content: Folder = None) -> "list[Choice]":
    """What to do at a roll's first `best` or `worst`, for each case of what was rolled before it."""
    folder = bundled("content") if content is None else Path(content)
    return read_one_roll(expression, depth, _rulebook(content), lambda: vocabulary_of(folder)).choices


def stats_chance(
    minimums: Sequence[int],
    *,
    score: str = DEFAULT_SCORE,
    rolls: int = SCORES,
    tries: int = 1,
    in_order: bool = False,
    keep_if: str = "",
    content: Folder = None,
) -> Fraction:
    """The chance that the best six of `rolls` scores meet up to six minimums, in one of `tries` characters.

    A set that fails `keep_if`, a test such as "sum(scores) >= 70", is rolled again and is not a try.
    """
    return chance(minimums, Method(score, rolls, tries, in_order, _rulebook(content), keep_if))


def stats_rating(
    scores: Sequence[int],
    *,
    score: str | None = None,
    rolls: int = SCORES,
    tries: int = 1,
    keep_if: str = "",
    content: Folder = None,
) -> Rating:
    """Six scores' total, modifiers and point-buy costs, and their standing under each of the content's methods.

    With a `score`, `rolls`, `tries` or `keep_if`, the standing is under that method alone. The score is 4d6kh3.
    """
    from oddsbook.content.load import stats_content

    if score is None and (rolls, tries, keep_if) == (SCORES, 1, ""):
        return stats_content(content).rating(scores)
    method = Method(score or RATING_SCORE, rolls, tries, rulebook=_rulebook(content), keep_if=keep_if)
    return stats_content(content).rating(scores, {method.score: method})


def risk_battle(
    attackers: int,
    *defenders: int | str,
    rules: Names = None,
    changes: Changes = None,
    stop_at: int = 0,
    stop_with: int | None = None,
    reserve: int = 0,
    on_territory: bool = False,
    content: Folder = None,
) -> Battle:
    """An attack on one territory, or on several in a row. One written as "3:capital" has its own rules.

    `attackers` are those that can roll; with `on_territory` the number also counts the one that stays behind.
    `stop_with` counts as `attackers` does, and `stop_at` always counts those that can roll. The `reserve` never rolls.
    `rules` names a rule set in the `content` folder, or in the bundled content. The default is classic.
    Several stack, as "capital+leader" or as a list. `changes`, such as {"ties": "attacker"}, hold in every territory.
    """
    stop = stopping_point(stop_at, stop_with, on_territory)
    route = _risk(content).route(defenders, rules, changes)
    return Battle.of(attack(can_roll(attackers, on_territory), route, stop, reserve))


def risk_needed(
    percent: int | float | str,
    *defenders: int | str,
    rules: Names = None,
    changes: Changes = None,
    stop_at: int = 0,
    stop_with: int | None = None,
    reserve: int = 0,
    on_territory: bool = False,
    content: Folder = None,
) -> int:
    """The fewest `attackers` for which `risk_battle`, with the same arguments, wins `percent` of the time or more."""
    stop, route = stopping_point(stop_at, stop_with, on_territory), _risk(content).route(defenders, rules, changes)
    return attackers_needed(read_target(str(percent)), route, stop, reserve).attackers + on_territory


def risk_round(
    attackers: int, defenders: int, *, rules: Names = None, changes: Changes = None, content: Folder = None
) -> Mapping[Losses, Fraction]:
    """The chance of each `(attacker, defender)` pair of losses when these armies roll once."""
    return dict(round_odds(attackers, defenders, _risk(content).find(rules, changes).rules))


def risk_rolled(
    attack: Sequence[int],
    defence: Sequence[int],
    *,
    rules: Names = None,
    changes: Changes = None,
    content: Folder = None,
) -> Losses:
    """The `(attacker, defender)` losses for dice already rolled, in any order."""
    return casualties(attack, defence, _risk(content).find(rules, changes).rules)


def _rulebook(content: Folder) -> Rulebook:
    if content is None:
        return BUNDLED_RULES
    return rulebook_of(existing_folder(Path(content)))


def _risk(content: Folder) -> "RiskContent":
    # Imported here, because a question about dice should not wait for the content reader to load.
    from oddsbook.content.load import risk_content

    return risk_content(content)
