"""risk.toml: rule sets and the size of their tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from oddsbook import limits
from oddsbook.content.about import About, described
from oddsbook.content.fields import (
    Described,
    Notation,
    Target,
    Text,
    TomlTable,
    Whole,
    checked,
    checked_with_rules,
    one_of,
    whole_number,
    within,
)
from oddsbook.content.source import Toml
from oddsbook.errors import OddsbookError, lookup, quoted
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.risk.route import Territory
from oddsbook.risk.rules import Rules, Side

DEFAULT_RULES = "classic"


def _listed_dice(value: object) -> object:
    if not isinstance(value, list):
        raise OddsbookError('give a list with one item for each die, such as ["d8", "d8", "d8"] for three d8.')
    return value


def _check_dice(dice: list[str], rulebook: Rulebook) -> None:
    if not dice:
        raise OddsbookError('the list is empty, but each side needs a die. Write ["d6"].')
    limits.ROUND_DICE.check(len(dice), "it")
    for die in dice:
        if isinstance(Roll(die, rules=rulebook).tree, int):
            raise OddsbookError(f'{quoted(die)} is a number, not a die. Write "d{die}", or "d{{{die}}}" for one face.')


def _check_clamp(clamp: list[int]) -> None:
    if clamp and (len(clamp) != 2 or clamp[0] > clamp[1]):
        raise OddsbookError("give the lowest and then the highest value, as in [1, 6], or [] for no clamp.")


def _check_battle(armies: list[int]) -> None:
    if len(armies) != 2:
        raise OddsbookError("give the attackers and the defenders, as in [10, 10].")


Dice = Annotated[list[Notation], BeforeValidator(_listed_dice), checked_with_rules(_check_dice)]
Armies = Annotated[Whole, within(1, limits.RISK_GRID)]


class RuleKeys(TomlTable):
    """The keys that a rule set inherits from its base."""

    attacker_dice: Dice = []
    defender_dice: Dice = []
    ties: Annotated[Literal["defender", "attacker"], one_of("defender", "attacker")] = "defender"
    attacker_bonus: list[Whole] = []
    defender_bonus: list[Whole] = []
    clamp: Annotated[list[Whole], checked(_check_clamp)] = []
    attacker_matches_dice: bool = False
    defender_holds_at: Whole | None = None


class RuleEntry(Described, RuleKeys):
    base: Text = ""
    heatmap: Armies | None = None
    survivors: Annotated[Whole, within(0, limits.RISK_TABLE)] = 0


class RiskGrid(TomlTable):
    table: Annotated[Whole, within(1, limits.RISK_TABLE)] = 30
    heatmap: Armies = 100
    round_dice: Annotated[Whole, within(1, limits.ROUND_DICE)] = 6
    targets: list[Target] = [50, 80, 90, 95, 99]
    headline: Annotated[list[Armies], checked(_check_battle)] = [10, 10]


class RiskFile(TomlTable):
    rules: dict[str, Any] = {}
    grid: dict[str, Any] = {}


@dataclass(frozen=True)
class RuleSet:
    about: About
    rules: Rules
    base: "RuleSet | None"
    heatmap: int
    survivors: int


@dataclass(frozen=True)
class RiskContent:
    rule_sets: Mapping[str, RuleSet]
    grid: RiskGrid

    def find(self, name: str | None) -> RuleSet:
        """The rule set with this name. With none: classic, or else the first."""
        if name is not None:
            return lookup(name, self.rule_sets, "rule set")
        classic = (each for key, each in self.rule_sets.items() if key.casefold() == DEFAULT_RULES)
        return next(classic, next(iter(self.rule_sets.values())))

    def stops(self, route: Sequence[object], rules: str | None) -> list[tuple[int, RuleSet]]:
        """Each territory's defenders and rule set. One written as "3:capital" has its own; the others have `rules`."""
        usual, stops = self.find(rules), []
        for territory in route:
            defenders, *own = territory.split(":", 1) if isinstance(territory, str) else [territory]
            stops.append((whole_number(defenders), self.find(str(own[0])) if own else usual))
        return stops

    def route(self, route: Sequence[object], rules: str | None) -> list[Territory]:
        return [Territory(defenders, rule_set.rules) for defenders, rule_set in self.stops(route, rules)]


def read_risk(toml: Toml) -> RiskContent | None:
    if toml.data is None or not (file := toml.read(RiskFile, toml.data)):
        return None
    grid = toml.read(RiskGrid, file.grid, "grid") or RiskGrid()
    entries = {about.name: (about, entry) for about, entry in described(toml, RuleEntry, file.rules, "rules")}
    bases = {name: entry.base for name, (_, entry) in entries.items()}
    rule_sets = {}
    for name, base in bases.items():
        with toml.problems.at(toml.place("rules", name, "base") if base else toml.place("rules", name)):
            if lineage := _lineage(name, bases, {key: key for key in file.rules}):
                rule_sets[name] = _inherited([entries[each] for each in lineage], grid, toml.rulebook)
    return RiskContent(rule_sets, grid) if rule_sets else None


def _lineage(name: str, bases: Mapping[str, str], names: Mapping[str, str]) -> list[str]:
    """The rule set and its bases, oldest first. Empty if one of those bases has a problem of its own."""
    lineage = [name]
    while base := bases[lineage[0]]:
        try:
            base = lookup(base, names, "rule set")
        except OddsbookError:
            if len(lineage) == 1:
                raise
            return []
        if base == name:
            cycle = " → ".join([*reversed(lineage), name])
            raise OddsbookError(f"the bases form a cycle: {cycle}. Remove one base.")
        if base in lineage or base not in bases:
            return []
        lineage.insert(0, base)
    return lineage


def _inherited(lineage: Sequence[tuple[About, RuleEntry]], grid: RiskGrid, rulebook: Rulebook) -> RuleSet:
    """Each entry's own keys laid over those before it. A page needs only the nearest base."""
    keys, rule_sets = RuleKeys(), []
    for about, entry in lineage:
        keys = keys.model_copy(update=entry.model_dump(include=set(RuleKeys.model_fields), exclude_unset=True))
        rule_sets.append(RuleSet(about, _rules(keys, rulebook), None, entry.heatmap or grid.heatmap, entry.survivors))
    return replace(rule_sets[-1], base=rule_sets[-2]) if len(lineage) > 1 else rule_sets[0]


def _rules(keys: RuleKeys, rulebook: Rulebook) -> Rules:
    for key, dice in (("attacker_dice", keys.attacker_dice), ("defender_dice", keys.defender_dice)):
        if not dice:
            raise OddsbookError(f'{key} is missing. Add {key} = ["d6", "d6"], or a base to inherit it from.')
    clamp = (keys.clamp[0], keys.clamp[1]) if keys.clamp else None
    called = rulebook.needed_by(*keys.attacker_dice, *keys.defender_dice)
    return Rules(
        attacker=Side(tuple(keys.attacker_dice), tuple(keys.attacker_bonus), clamp, called),
        defender=Side(tuple(keys.defender_dice), tuple(keys.defender_bonus), clamp, called),
        ties=keys.ties,
        attacker_matches_dice=keys.attacker_matches_dice,
        defender_holds_at=keys.defender_holds_at,
    )
