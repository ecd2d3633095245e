"""stats.toml: methods of rolling, requirements, and the grid that crosses them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from oddsbook import limits
from oddsbook.budget import Budget
from oddsbook.content.about import About, described
from oddsbook.content.fields import (
    CallsRules,
    Described,
    Notation,
    Target,
    Text,
    TomlTable,
    Whole,
    checked,
    checked_with_rules,
)
from oddsbook.content.games.parameters import Numbers
from oddsbook.content.source import Toml
from oddsbook.errors import OddsbookError
from oddsbook.stats.method import DEFAULT_SCORE, RATING_SCORE, SCORES, Method
from oddsbook.stats.ranks import modifier_of
from oddsbook.stats.rating import Rating, check_array, cost, standing
from oddsbook.stats.thresholds import chance, check_minimums


def _check_abilities(names: list[str]) -> None:
    if len(names) != SCORES:
        raise OddsbookError(f"there are {len(names)} names. Give one for each of the six scores.")


def _check_costs(costs: dict[int, int]) -> None:
    if not costs:
        raise OddsbookError("no score has a cost. Give one for each score on sale, as in { 8 = 0, 9 = 1 }.")


Minimums = Annotated[list[Whole], checked(check_minimums)]


class MethodEntry(Described):
    score: Notation = DEFAULT_SCORE
    rolls: Whole = SCORES
    tries: Whole | None = None
    in_order: bool | None = None
    keep_if: Text = ""


class RequirementEntry(Described):
    minimums: Minimums
    any_order: bool = False
    variants: dict[Text, Minimums] = {}


class PointBuy(TomlTable):
    title: Text = ""
    costs: Annotated[dict[Whole, Whole], checked(_check_costs)]
    points: Whole | None = None


class StatsGrid(CallsRules):
    tries: Annotated[Numbers, checked(lambda tries: [Method(tries=n) for n in tries])] = tuple(range(1, 13))
    targets: list[Target] = [50, 90, 99]
    abilities: Annotated[list[Text], checked(_check_abilities)] = ["1st", "2nd", "3rd", "4th", "5th", "6th"]
    array: Minimums = []
    modifier: Annotated[Text, checked_with_rules(lambda text, rules: text and modifier_of(10, text, rules))] = ""


class StatsFile(TomlTable):
    methods: dict[str, Any] = {}
    requirements: dict[str, Any] = {}
    point_buy: dict[str, Any] = {}
    grid: dict[str, Any] = {}


@dataclass(frozen=True)
class NamedMethod:
    about: About
    method: Method
    fixes_tries: bool = False
    fixes_order: bool = False

    def allows(self, in_order: bool) -> bool:
        return self.method.in_order == in_order if self.fixes_order else not in_order or self.method.rolls == SCORES

    def varied(self, tries: int, in_order: bool) -> Method | None:
        """The method at one point of the grid, if it allows that point."""
        if not self.allows(in_order) or (self.fixes_tries and tries != self.method.tries):
            return None
        return replace(self.method, tries=tries, in_order=in_order)


@dataclass(frozen=True)
class Requirement:
    about: About
    minimums: tuple[int, ...]
    any_order: bool = False  # Any ability may meet each minimum, even where the scores cannot be moved.
    variants: tuple[tuple[str, tuple[int, ...]], ...] = ()  # The minimums that other sources give.

    def under(self, method: Method) -> Method:
        """The method as it bears on this requirement."""
        return replace(method, in_order=False) if self.any_order else method

    def chance(self, method: Method) -> Fraction:
        return chance(self.minimums, self.under(method))


@dataclass(frozen=True)
class StatsContent:
    methods: Mapping[str, NamedMethod]
    requirements: Mapping[str, Requirement]
    grid: StatsGrid
    point_buys: Mapping[str, PointBuy]

    @property
    def rating_method(self) -> NamedMethod:
        """4d6, dropping the lowest, under the content's own name for it if it has one."""
        usual = Method(RATING_SCORE)
        for named in self.methods.values():
            plain = named.method.rolls == SCORES and named.method.tries == 1 and not named.method.keep_if
            if plain and named.method.distribution.ways == usual.distribution.ways:
                return named
        return NamedMethod(About(RATING_SCORE, "4d6, drop the lowest"), usual)

    @property
    def rating_methods(self) -> dict[str, Method]:
        return {each.about.name: each.method for each in [*self.methods.values(), self.rating_method]}

    def rating(self, scores: Sequence[int], methods: Mapping[str, Method] | None = None) -> Rating:
        """Among the characters of these methods, or else of the content's own and of 4d6."""
        check_array(scores)
        methods = methods or self.rating_methods
        formula, total = self.grid.modifier, sum(scores)
        with Budget("rating the scores"):
            return Rating(
                total,
                tuple(modifier_of(score, formula, self.grid.rulebook) for score in scores) if formula else (),
                {name: cost(scores, each.costs) for name, each in self.point_buys.items()},
                {name: standing(total, method) for name, method in methods.items()},
            )


def read_stats(toml: Toml) -> StatsContent | None:
    if toml.data is None or not (file := toml.read(StatsFile, toml.data)):
        return None
    grid = toml.read(StatsGrid, file.grid, "grid") or StatsGrid()
    grid.may_call(toml.rulebook, grid.modifier)
    methods = {}
    for about, entry in described(toml, MethodEntry, file.methods, "methods"):
        with toml.problems.at(about.place):
            tries = 1 if entry.tries is None else entry.tries
            called = toml.rulebook.needed_by(entry.score, entry.keep_if)
            method = Method(entry.score, entry.rolls, tries, bool(entry.in_order), called, entry.keep_if)
            methods[about.name] = NamedMethod(about, method, entry.tries is not None, entry.in_order is not None)
    requirements = {
        about.name: Requirement(
            about,
            tuple(entry.minimums),
            entry.any_order,
            tuple((title, tuple(minimums)) for title, minimums in entry.variants.items()),
        )
        for about, entry in described(toml, RequirementEntry, file.requirements, "requirements")
    }
    point_buys = {
        name: buy.model_copy(update={"title": buy.title or name})
        for name, keys in file.point_buy.items()
        if (buy := toml.read(PointBuy, keys, "point_buy", name))
    }
    with toml.problems.at(toml.place("grid")):
        limits.SMALL_GRID.check(max(len(methods), len(requirements)) * len(grid.tries), "the grid")
    if not (methods or requirements or point_buys):
        return None
    default = NamedMethod(About(DEFAULT_SCORE, DEFAULT_SCORE), Method())
    return StatsContent(methods or {DEFAULT_SCORE: default}, requirements, grid, point_buys)
