"""Turns drafts into questions. A roll to hit and its damage make several, and neither is ever added to the other."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from oddsbook.reading.assembly.doubts import Doubts, Misfit
from oddsbook.reading.assembly.drafts import Draft, Part, notation_of, without_needless_brackets
from oddsbook.reading.assembly.targets import add_total_test, add_unwritten_d20, finish
from oddsbook.reading.spans.claims import Claim, dice_of
from oddsbook.reading.spans.tokens import Token
from oddsbook.reading.wording import labelled, message, notation


class Question(NamedTuple):
    label: str
    notation: str
    is_aside: bool = False  # It is listed beside the answer, and not compared with it.


class Understood(NamedTuple):
    questions: list[Question]
    unused: list[Token]


def questions_of(drafts: Sequence[Draft], doubts: Doubts, name: str = "") -> Understood:
    """The name is that of a stat block's action, and starts each label."""
    for draft, following in pairwise(drafts):
        if "damage" in draft.marks and draft.is_marked("attack", "ac") and (draft.has_d20 or not draft.has_dice):
            following.marks["damage"] = draft.marks.pop("damage")  # As in "damage of +7 vs AC 15, 2d6+4".
    for draft in drafts:
        add_unwritten_d20(draft, doubts)
    to_hit = _rolls_to_hit(drafts)
    unused = [token for draft in drafts for token in _pass_on_d20_words(draft, to_hit.get(draft))]
    for draft in drafts:
        finish(draft, doubts)
    asks_chance = any(draft.is_marked("chance") for draft in drafts)
    questions: list[Question] = []
    for draft in drafts:
        damages = [each for each in drafts if to_hit.get(each) is draft and not each.is_aside]
        if "ac" in draft.marks:
            leads = not damages or "opposite" in draft.marks or (asks_chance and not damages[0].has_test)
            questions += _against_armour(draft, damages, leads, name, doubts)
        elif draft not in to_hit or "ac" not in to_hit[draft].marks or draft.is_aside:
            label = draft.label or (labelled("to_hit", name) if damages and "attack" in draft.marks else "")
            questions.append(Question(label, notation_of(draft.parts), draft.is_aside or bool(damages)))
    return Understood(questions, unused)


def _rolls_to_hit(drafts: Sequence[Draft]) -> dict[Draft, Draft]:
    """For each roll of damage, the d20 that decides it: the last before it, or else the first."""
    attacks = [each for each in drafts if each.has_d20 and each.is_marked("attack", "ac", "save")]
    attacks = [each for each in attacks if not each.is_marked("damage")]
    found: dict[Draft, Draft] = {}
    attack = attacks[0] if attacks else None
    for draft in drafts:
        if draft in attacks:
            attack = draft
        elif attack:
            is_apart = bool(draft.label) and (draft is not drafts[0] or bool(attack.label))
            if "damage" in draft.marks or not (is_apart or draft.has_d20 or "save" in attack.marks):
                found[draft] = attack
    return found


def _pass_on_d20_words(draft: Draft, attack: Draft | None) -> list[Token]:
    """A DC, an armour class or advantage is never the damage's. Gives the tokens that no d20 has a use for."""
    if not attack and not draft.is_marked("damage"):
        return []
    for claim, _ in draft.advantages:
        if not attack:
            raise Misfit(claim.tokens)
        attack.advantages.append((claim, len(attack.parts)))
    draft.advantages = []
    if attack and "ac" in draft.marks:
        attack.mark(draft.marks.pop("ac"))
    return [token for role in ("dc", "ac") if role in draft.marks for token in draft.marks.pop(role).tokens]


def _against_armour(attack: Draft, damages: list[Draft], leads: bool, name: str, doubts: Doubts) -> list[Question]:
    """A natural 20 hits and doubles the dice, and a natural 1 misses."""
    ac = attack.marks["ac"]
    if attack.has_test:
        raise Misfit(ac.tokens)
    if not attack.has_d20:
        if "opposite" in attack.marks:
            raise Misfit(attack.marks["opposite"].tokens)
        if doubts.choose("needs_a_d20", ac.tokens, "this_roll", "to_reach_it") == "to_reach_it":
            add_total_test(attack, ac.value)
        return [Question(attack.label, notation_of(attack.parts))]
    die, bonus = _die_and_bonus(attack, ac)
    values = {"die": die.value, "bonus": "".join(part.value for part in bonus), "ac": ac.value}
    is_strike = "strike" in attack.marks
    degree = notation("strike_degree", **values) if is_strike else ""
    if is_strike:
        hits = degree + notation("strike_hits")
    elif (constant := _constant(bonus)) is not None and 1 < int(ac.value) - constant <= 20:
        hits = f"{die.value}{values['bonus']} >= {ac.value}"  # A 1 would miss anyway, and a 20 hit.
    else:
        hits = notation("hits", **values)
    edge = "".join(message(f"label_{claim.value}") for claim, _ in attack.advantages)
    outcome = "misses" if "opposite" in attack.marks else "hits"
    hits = f"({hits}) == 0" if outcome == "misses" else hits
    label = labelled(outcome, attack.label or name, ac=ac.value, bonus=values["bonus"] or "+0", edge=edge)
    name = attack.label or name
    questions = [Question(label, hits, not leads)]
    if damages and "critical_trait" in attack.marks:
        raise Misfit(attack.marks["critical_trait"].tokens, "critical_trait")
    for damage in damages:
        total = without_needless_brackets(damage.total)
        rolled, test = notation_of(total), notation_of(damage.parts[len(damage.total) :])
        if is_strike:
            dealt = degree + notation("strike_damage", damage=rolled)
        else:
            dealt = notation("attack_damage", damage=rolled, dice=_extra_dice(total, ac), **values)
        questions.append(Question(labelled("attack_damage", name), f"({dealt}) {test}" if test else dealt, leads))
        questions.append(Question(labelled("on_a_hit", name), rolled, True))
    return questions


def _die_and_bonus(attack: Draft, ac: Claim) -> tuple[Part, list[Part]]:
    terms = _signed_terms(without_needless_brackets(attack.parts), ac)
    sign, die = next(term for term in terms if term[1].role == "dice" and dice_of(term[1].value).is_one_d20)
    if sign.value != "+":
        raise Misfit(ac.tokens)
    terms.remove((sign, die))
    return die, [part for term in terms for part in term]


def _signed_terms(parts: Sequence[Part], ac: Claim) -> list[tuple[Part, Part]]:
    """An attack's rolls must be plain sums, or their dice could not be told from their bonuses."""
    signed = [*([] if parts[0].role == "operator" else [Part("operator", "+")]), *parts]
    terms = list(zip(signed[::2], signed[1::2]))
    if len(signed) % 2 or any(sign.value not in "+-" or term.role not in ("dice", "number") for sign, term in terms):
        raise Misfit(ac.tokens)
    return terms


def _constant(bonus: Sequence[Part]) -> int | None:
    terms = [sign.value + number.value for sign, number in zip(bonus[::2], bonus[1::2])]
    return sum(map(int, terms)) if all(term[1:].isdigit() for term in terms) else None


def _extra_dice(damage: Sequence[Part], ac: Claim) -> str:
    return "".join(
        f" + {term.value}" for sign, term in _signed_terms(damage, ac) if (sign.value, term.role) == ("+", "dice")
    )
