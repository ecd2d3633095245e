"""risk.toml: rule sets and the size of their tables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypeAlias

from oddsbook import limits
from oddsbook.content.about import About, described
from oddsbook.content.fields import Described, Target, Text, TomlTable, Whole, checked, whole_number, within
from oddsbook.content.risk_keys import RuleKeys, read_changes, rules_of
from oddsbook.content.source import Toml
from oddsbook.errors import OddsbookError, lookup
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.risk.route import Territory
from oddsbook.risk.rules import Rules
from oddsbook.risk.stacking import keys_of, stacked

DEFAULT_RULES = "classic"
Names: TypeAlias = str | Sequence[str] | None  # Of rule sets: "capital+leader", or a list.
Changes: TypeAlias = Mapping[str, object] | None  # New values for a rule set's keys.


def _check_battle(armies: list[int]) -> None:
    if len(armies) != 2:
        raise OddsbookError("give the attackers and the defenders, as in [10, 10].")


Armies = Annotated[Whole, within(1, limits.RISK_GRID)]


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
    rulebook: Rulebook = field(default=NO_RULES, repr=False)

    @property
    def classic(self) -> RuleSet:
        """The rule set of that name, or else the first."""
        named = (each for key, each in self.rule_sets.items() if key.casefold() == DEFAULT_RULES)
        return next(named, next(iter(self.rule_sets.values())))

    def find(self, names: Names, changes: Changes = None) -> RuleSet:
        """The named rule sets stacked, and then changed. With no name, the classic rules."""
        typed = [names] if isinstance(names, str) else names or []
        parts = [rule_set for each in typed for rule_set in self._named(each)] or [self.classic]
        if len(parts) == 1 and not changes:
            return parts[0]
        keys = stacked(keys_of(self.classic.rules), [(each.about.name, keys_of(each.rules)) for each in parts])
        changed = keys | read_changes(changes or {}, self.rulebook)
        title = " + ".join(each.about.title for each in parts) + (", changed" if changed != keys else "")
        about = About("+".join(each.about.name for each in parts), title)
        return RuleSet(about, rules_of(RuleKeys.model_construct(**changed), self.rulebook), None, self.grid.heatmap, 0)

    def _named(self, text: str) -> list[RuleSet]:
        """A name may have a + or a comma of its own, so the longest that fits is taken."""
        known = {name.casefold() for name in self.rule_sets}
        ends = [*(sign.start() for sign in re.finditer("[+,]", text)), len(text)]
        end = max((end for end in ends if text[:end].strip().casefold() in known), default=ends[0])
        first = lookup(text[:end].strip(), self.rule_sets, "rule set")
        return [first, *(self._named(text[end + 1 :]) if end < len(text) else ())]

    def territories(self, route: Sequence[object], rules: Names, changes: Changes = None) -> list[tuple[int, RuleSet]]:
        """Each one's defenders and rule set. One written as "3:capital" has its own; the others have `rules`.

        The changes hold in every territory.
        """
        usual, territories = self.find(rules, changes), []
        for territory in route:
            defenders, *own = territory.split(":", 1) if isinstance(territory, str) else [territory]
            territories.append((whole_number(defenders), self.find(str(own[0]), changes) if own else usual))
        return territories

    def route(self, route: Sequence[object], rules: Names, changes: Changes = None) -> list[Territory]:
        return [Territory(defenders, each.rules) for defenders, each in self.territories(route, rules, changes)]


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
    return RiskContent(rule_sets, grid, toml.rulebook) if rule_sets else None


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
        rule_sets.append(RuleSet(about, rules_of(keys, rulebook), None, entry.heatmap or grid.heatmap, entry.survivors))
    return replace(rule_sets[-1], base=rule_sets[-2]) if len(lineage) > 1 else rule_sets[0]
