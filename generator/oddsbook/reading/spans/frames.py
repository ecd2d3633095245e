"""Tells a stat block, a spell or a chat template from other text. Only inside such a frame may prose be left over."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from oddsbook.reading.spans.claims import STARTS_A_ROLL, Claim, dice_of
from oddsbook.reading.wording import data

ASKS = ("ac", "advantage", "comparison", "test", "between", "versus")
LONGEST_NAME = 5  # Words.


class Attack(NamedTuple):
    start: int  # Among the claims: its heading,
    bonus: int | None  # the sign of its bonus,
    hit: int | None  # and the last claim before the damage of a hit.


def is_frame(claims: Sequence[Claim]) -> bool:
    roles = [claim.role for claim in claims]
    if "template" in roles or "emote" in roles:
        return True
    prose = claims[len(opening_name(claims)) : end_of_prose(claims)]
    if any(claim.word in data("words")["lists"]["asking"] for claim in prose):
        return False
    if any(attack_starts_at(claims, index) for index in range(len(claims))):
        return True
    after_hit = [roll for first, roll in pairwise(claims) if (first.role, roll.role) == ("hit", "dice")]
    if any(dice_of(roll.value).is_one_d20 for roll in after_hit):
        return False  # There "Hit:" labels the roll to hit.
    is_sentence = "deals" in roles and (claims[-1].word == "." or bool({"subject", "save", "average"} & set(roles)))
    has_outcome = bool({"hit", "failure", "half_on_success"} & set(roles))
    return (is_sentence or has_outcome) and bool({"damage", "average"} & set(roles))


def end_of_prose(claims: Sequence[Claim]) -> int:
    """Where a question that was typed after the frame starts, such as "vs AC 15" or ">= 10"."""
    asked = (*ASKS, "number", "on", "separator", "question")
    start = len(claims) - (claims[-1].word == ".")
    while start and (claims[start - 1].role in asked or claims[start - 1].word in ("is", "at")):
        start -= 1
    if not 0 < start < len(claims):
        return len(claims)
    before, first = claims[start - 1], claims[start]
    is_after_a_bonus = before.role == "operator" and first.role == "number"
    is_after_a_roll = is_after_a_bonus or before.role in ("damage", "dice", "close") or before.word == "."
    is_no_prose = first.word.startswith(("vs", ">", "<"))
    asks_something = any(claim.role in ASKS for claim in claims[start:])
    return start + is_after_a_bonus if asks_something and (is_after_a_roll or is_no_prose) else len(claims)


def attack_starts_at(claims: Sequence[Claim], index: int) -> bool:
    role = claims[index].role
    if role == "heading":
        return bonus_at(claims, index + 1) or claims[index].word.endswith(":")
    if role == "strike":
        is_a_trait = index > 0 and claims[index - 1].word in ("(", ",")
        return not is_a_trait and strike_damage(claims, index) is not None
    is_headless = index < 1 or claims[index - 1].word in (".", ":")
    roles = [claim.role for claim in claims[index + 2 : index + 5]]
    return is_headless and bonus_at(claims, index) and roles == ["attack", "separator", "reach"]


def bonus_at(claims: Sequence[Claim], index: int) -> bool:
    return index + 1 < len(claims) and claims[index].word in ("+", "-") and claims[index + 1].role == "number"


def strike_damage(claims: Sequence[Claim], start: int) -> int | None:
    """In "Melee jaws +11, Damage 2d8+4", the place of the word "Damage"."""
    has_bonus = False
    for index in range(start + 1, len(claims) - 1):
        claim = claims[index]
        if claim.word == "damage":
            roll = claims[min(index + 1 + (claims[index + 1].word == ":"), len(claims) - 1)]
            return index if has_bonus and roll.role in STARTS_A_ROLL else None
        if claim.role == "heading" or (claim.word == "." and has_bonus):
            return None
        has_bonus = has_bonus or bonus_at(claims, index)
    return None


def attack_in(claims: Sequence[Claim]) -> Attack | None:
    start = next((index for index in range(len(claims)) if attack_starts_at(claims, index)), None)
    hit = next((index for index, claim in enumerate(claims) if claim.role == "hit" and claim.word.endswith(":")), None)
    if start is None:
        return None if hit is None else Attack(hit, None, hit)
    if claims[start].role == "strike" and (damage := strike_damage(claims, start)):
        # A magic weapon has a bonus in its name, and the later attacks' bonuses follow a slash or a bracket.
        bonuses = [index for index in range(start, damage) if bonus_at(claims, index)]
        bonus = next((index for index in bonuses if claims[index + 2].word in ("(", "/", ",", ";")), bonuses[-1])
        return Attack(start, bonus, damage + (claims[damage + 1].word == ":"))
    if hit is None:  # Some copies of the 2024 blocks have no "Hit:".
        hit = max((index for index, claim in enumerate(claims) if claim.role == "reach"), default=None)
    bonus = start + (claims[start].role == "heading")
    return Attack(start, bonus if bonus_at(claims, bonus) else None, hit)


def actions(claims: Sequence[Claim]) -> list[Sequence[Claim]]:
    """Each attack or saving throw of a longer paste, from its name on."""
    starts = [0]
    has_action = False
    for index, claim in enumerate(claims):
        is_save = claim.role == "save" and [each.word for each in claims[index + 1 : index + 2]] == [":"]
        if is_save or attack_starts_at(claims, index):
            name = name_before(claims, index)
            if has_action and (name or not is_save):
                starts.append(index - len(name))
            has_action = True
        has_action = has_action or claim.role == "failure"
    return [claims[start:end] for start, end in pairwise([*starts, len(claims)]) if start < end]


def opening_name(claims: Sequence[Claim]) -> Sequence[Claim]:
    after_stop = next((index + 1 for index, claim in enumerate(claims[:-1]) if claim.word == "."), 0)
    return name_before(claims, after_stop)


def name_before(claims: Sequence[Claim], index: int) -> Sequence[Claim]:
    """The short sentence before a heading, with its stop."""
    if not index or claims[index - 1].word not in (".", ":"):
        return ()
    start = index - 1
    while start and claims[start - 1].word != "." and claims[start - 1].role not in ("damage", "reach"):
        start -= 1
    name = claims[start:index]
    words = " ".join(claim.word for claim in name[:-1]).partition("(")[0].split()
    is_named = name[0].tokens[0].kind == "word" and (name[0].tokens[0].text[:1].isupper() or not start)
    return name if is_named and 0 < len(words) <= LONGEST_NAME and all(each.role != "dice" for each in name) else ()
