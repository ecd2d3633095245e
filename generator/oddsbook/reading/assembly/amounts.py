"""Finds the sums of dice in a frame's prose, and what the words around each say of it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from oddsbook.reading.spans.claims import Claim

MOST_TYPE_WORDS = 3  # Between the dice and "damage", for a type that is not known.
CONDITIONS = ("condition", "timing")
JOINERS = {"plus": "plus", "and": "and", "or": "or", "separator": "comma"}


class Amount(NamedTuple):
    """Its numbers are places among the claims."""

    start: int  # With any printed average, and words such as "an extra".
    parts: tuple[int, ...]
    end: int  # After its words for damage.
    used: tuple[int, ...]
    sentence: int
    joiner: str  # What comes just before it: plus, and, or, comma, or nothing.
    is_adjacent: bool  # Only the joiner lies between it and the last amount.
    follows_a_clause: bool  # A verb or a save does.
    is_damage: bool
    is_direct: bool  # It comes straight after "Hit:".
    is_later: bool
    is_extra: bool
    condition_before: int | None
    condition_after: int | None


def amounts_in(claims: Sequence[Claim], hit: int | None, taken: Collection[int]) -> list[Amount]:
    amounts: list[Amount] = []
    index = 0
    while index < len(claims):
        first = index + (claims[index].role == "average")
        end = first if index in taken else _end_of_sum(claims, first)
        last = amounts[-1] if amounts else None
        amount = _amount(claims, index, range(first, end), hit, last) if end > first else None
        if amount and (
            any(claims[each].role == "dice" for each in amount.parts) or _is_flat_damage(claims, amount, last)
        ):
            amounts.append(amount)
            index = amount.end
        else:
            index += 1
    return amounts


def _is_flat_damage(claims: Sequence[Claim], amount: Amount, last: Amount | None) -> bool:
    """Other numbers are prose, as in "dealing 5 slashing damage to the net"."""
    is_typed = amount.end > amount.parts[-1] + 1 and claims[amount.parts[-1] + 1].role in ("damage", "later")
    follows_failure = amount.start > 0 and claims[amount.start - 1].role == "failure"
    is_added = last is not None and last.sentence == amount.sentence and amount.joiner in ("plus", "and", "comma")
    opens_a_sum = any(claim.role == "plus" for claim in claims[amount.end : amount.end + 1])
    return is_typed and len(amount.parts) == 1 and (amount.is_direct or follows_failure or is_added or opens_a_sum)


def _end_of_sum(claims: Sequence[Claim], start: int) -> int:
    """After the longest run of dice, numbers, signs and whole brackets."""
    end, depth, wants_operand = start, 0, True
    for index in range(start, len(claims)):
        claim = claims[index]
        counts_dice = claim.role == "dice" and claims[index - 1].role == "close" and not claim.tokens[0].is_spaced
        if wants_operand and claim.role in ("dice", "number"):
            wants_operand = False
        elif wants_operand and claim.role == "open":
            depth += 1
        elif not wants_operand and claim.role == "close" and depth:
            depth -= 1
        elif not wants_operand and (claim.role == "operator" or (claim.role == "plus" and depth)):
            wants_operand = True
        elif wants_operand or not counts_dice:
            break
        end = index + 1 if not wants_operand and not depth else end
    return end


def _amount(claims: Sequence[Claim], first: int, parts: range, hit: int | None, last: Amount | None) -> Amount:
    start = first
    while start and (claims[start - 1].role == "extra" or claims[start - 1].word in ("a", "an")):
        start -= 1
    end = _end_of_damage_words(claims, parts.stop)
    sentence = start
    while sentence and claims[sentence - 1].word != "." and claims[sentence - 1].role != "field":
        sentence -= 1
    before = claims[start - 1] if start else claims[start]
    joiner = "plus" if before.word == "+" else JOINERS.get(before.role, "")
    between = claims[last.end : start] if last else ()
    said_before = range(max(sentence, hit + 1 if hit is not None and hit < start else 0), first)
    is_direct = hit is not None and hit < start and all(_is_padding(claim) for claim in claims[hit + 1 : start])
    is_named_damage = before.role in ("damage", "field") and any(word in before.word for word in ("damage", "dmg"))
    words = [index for index in range(parts.stop, end) if claims[index].role in ("damage", "later")]
    return Amount(
        start,
        tuple(parts),
        end,
        (*range(start, first), *([first] if claims[first].value else []), *parts, *words),
        sentence,
        joiner,
        is_adjacent=bool(last) and all(claim.role in JOINERS or claim.role == "operator" for claim in between),
        follows_a_clause=any(claim.role in ("deals", "save", "dc", "subject") for claim in between if joiner != "plus"),
        is_damage=bool(words) or is_named_damage,
        is_direct=is_direct,
        is_later=any(claims[index].role == "later" for index in words),
        is_extra=start < first and claims[first - 1].role == "extra" and not joiner,
        condition_before=next((index for index in said_before if claims[index].role in CONDITIONS), None),
        condition_after=_condition_from(claims, end),
    )


def _is_padding(claim: Claim) -> bool:
    return claim.role in ("subject", "deals") or claim.word in (".", ",", ":")


def _end_of_damage_words(claims: Sequence[Claim], start: int) -> int:
    end = start
    for index in range(start, len(claims)):
        is_finished = end > start and claims[end - 1].role == "damage"
        if claims[index].role in ("damage", "later"):
            end = index + 1
        elif is_finished or index - end >= MOST_TYPE_WORDS or claims[index].role not in ("unknown", "close"):
            break
    return end


def _condition_from(claims: Sequence[Claim], start: int) -> int | None:
    """The place of any, up to the end of the clause."""
    words = [claim.tokens[0].word for claim in claims[start : start + 2]]
    if len(words) == 2 and words[0] == "to" and words[1] not in ("the", "a", "each", "all", "that", "it", "you"):
        return start  # "to undead"
    for index in range(start, len(claims)):
        if claims[index].role in (*CONDITIONS, "versus"):
            return index
        if claims[index].word in (".", "(") or claims[index].role in (*JOINERS, "failure", "half_on_success", "hit"):
            break
    return None
