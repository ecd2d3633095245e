"""The keys of a Risk rule set, from risk.toml or typed for one question."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ValidationError

from oddsbook import limits
from oddsbook.content.fields import Notation, TomlTable, Whole, checked, checked_with_rules, one_of
from oddsbook.errors import OddsbookError, lookup, quoted, suggestion
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.risk.rules import Rules, Side

LISTS = ("attacker_dice", "defender_dice", "attacker_bonus", "defender_bonus", "clamp")
NOTHING = ("", "none", "off")
SWITCH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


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


Dice = Annotated[list[Notation], BeforeValidator(_listed_dice), checked_with_rules(_check_dice)]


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


def rules_of(keys: RuleKeys, rulebook: Rulebook) -> Rules:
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


def read_assignments(assignments: Sequence[str]) -> dict[str, str]:
    """Each is KEY=VALUE."""
    changes: dict[str, str] = {}
    for assignment in assignments:
        typed, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise OddsbookError(f"{quoted(assignment.strip())} has no value. Write KEY=VALUE, as in ties=attacker.")
        if changes.setdefault(key := _key(typed), value) != value:
            raise OddsbookError(f"{key} is set twice, to {quoted(changes[key])} and {quoted(value)}. Keep one.")
    return changes


def read_changes(changes: Mapping[str, object], rulebook: Rulebook) -> dict[str, Any]:
    """Checked as in risk.toml. A value may also be text, with commas between the items of a list."""
    read = {}
    for typed, value in changes.items():
        key = _key(typed)
        try:
            read[key] = getattr(RuleKeys.model_validate({key: _as_in_toml(key, value)}, context=rulebook), key)
        except ValidationError as error:
            cause = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise OddsbookError(f"cannot set {key} to {quoted(str(value), 60)}: {cause}") from None
    return read


def _key(typed: str) -> str:
    return lookup(typed.replace("-", "_"), {key: key for key in RuleKeys.model_fields}, "key of a rule set")


def _as_in_toml(key: str, value: object) -> object:
    if isinstance(value, list | tuple):
        return list(value)
    text = str(value).strip().strip("\"'").lower()
    if key in LISTS:
        return [] if text in NOTHING else _items(key, text)
    if key == "attacker_matches_dice":
        if text not in SWITCH:
            raise OddsbookError(
                f"{key} is true or false, not {quoted(text, 40)}. {suggestion(text, ('true', 'false'))}"
            )
        return SWITCH[text]
    return None if key == "defender_holds_at" and text in NOTHING else text


def _items(key: str, text: str) -> list[str]:
    if key.endswith("dice") and (found := re.fullmatch(r"([2-9])(d[0-9]+)", text)):
        raise OddsbookError(
            f"{key}={text} could be several dice or their total. "
            f"Write {','.join([found[2]] * int(found[1]))} for several, or [{text}] for one total."
        )
    items, depth = [""], 0
    for character in text[1:-1] if text[0] + text[-1] == "[]" else text:
        depth += (character in "({[") - (character in ")}]")
        if character in ",;" and not depth:
            items.append("")
        else:
            items[-1] += character
    # A comma may end the list, but a gap inside it must not move the later items up a rank.
    return [item.strip().strip("\"'") for item in (items if items[-1].strip() else items[:-1])]
