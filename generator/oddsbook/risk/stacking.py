"""Several rule sets in force at once."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

from oddsbook.errors import OddsbookError, quoted
from oddsbook.risk.rules import Rules

Keys: TypeAlias = Mapping[str, Any]  # A rule set as risk.toml spells it.
BONUSES = ("attacker_bonus", "defender_bonus")


def keys_of(rules: Rules) -> dict[str, Any]:
    return {
        "attacker_dice": list(rules.attacker.dice),
        "defender_dice": list(rules.defender.dice),
        "ties": rules.ties,
        "attacker_bonus": list(rules.attacker.bonus),
        "defender_bonus": list(rules.defender.bonus),
        "clamp": list(rules.attacker.clamp or ()),
        "attacker_matches_dice": rules.attacker_matches_dice,
        "defender_holds_at": rules.defender_holds_at,
    }


def stacked(classic: Keys, rule_sets: Sequence[tuple[str, Keys]]) -> dict[str, Any]:
    """The classic keys, with what each named set changes from them. Bonuses add; other changes must agree."""
    keys = dict(classic)
    changed_by: dict[str, str] = {}
    for name, own in rule_sets:
        for key, value in own.items():
            if value == classic[key]:
                continue
            if key in BONUSES:
                by_rank = zip_longest(keys[key], value, classic[key], fillvalue=0)
                keys[key] = [so_far + bonus - usual for so_far, bonus, usual in by_rank]
            elif key in changed_by and keys[key] != value:
                raise OddsbookError(
                    f"{quoted(changed_by[key])} and {quoted(name)} both change {key}, in different ways. "
                    f"Leave one of them out, and set {key} as your table plays it."
                )
            else:
                keys[key], changed_by[key] = value, name
    return keys
