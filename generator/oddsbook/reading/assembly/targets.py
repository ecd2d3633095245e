"""Finishes a draft: its unwritten d20, the words that came before its dice, and its test."""

import re
from collections.abc import Sequence

from oddsbook.language.syntax.modifiers import counting
from oddsbook.reading.assembly.dice_words import change_dice, give_advantage
from oddsbook.reading.assembly.doubts import Doubts, Misfit
from oddsbook.reading.assembly.drafts import Draft, Part, notation_of, test_parts
from oddsbook.reading.spans.claims import Claim, dice_of
from oddsbook.reading.wording import message, notation

D20_WORDS = ("attack", "check", "save", "ac", "dc", "target")


def add_unwritten_d20(draft: Draft, doubts: Doubts) -> None:
    """A bonus with no die is added to a d20."""
    about = [*(draft.marks[role] for role in D20_WORDS if role in draft.marks), *(pair[0] for pair in draft.advantages)]
    roles = [part.role for part in draft.total]
    if draft.is_marked("damage") or not (about or draft.is_marked("natural")):
        return
    if roles == ["number"] and about:
        doubts.choose("unsigned_bonus", about[0].tokens, "as_bonus")
        draft.parts[:1] = [Part("operator", "+"), draft.parts[0]._replace(is_spaced=False)]
    if not roles and not draft.parts and not draft.is_marked("natural", "critical"):
        if not draft.is_marked("ac", "dc"):
            return
        doubts.choose("target_alone", (draft.marks.get("ac") or draft.marks["dc"]).tokens, "with_no_bonus")
    if draft.is_bonus:
        draft.parts[0] = draft.parts[0]._replace(is_spaced=draft.parts[1].is_spaced)
    if draft.is_bonus or not roles:
        draft.parts.insert(0, Part("dice", "d20"))
        draft.advantages = [(claim, end + 1) for claim, end in draft.advantages]


def finish(draft: Draft, doubts: Doubts) -> None:
    """All but an armour class, which also bears on the damage."""
    marks = draft.marks
    if "change" in marks:
        change_dice(draft, marks["change"], doubts)
    if "half" in marks:
        halve(draft, marks["half"])
    if draft.asked:
        test = draft.asked if draft.asked[0].role == "comparison" else _showing(draft, marks["on"], doubts)
        if test[0].value == "!=" and any(dice.number > 1 for dice in draft.dice):
            raise Misfit(marks["on"].tokens)  # It could be about the total, or about every die.
        draft.parts += test
    for claim, end in draft.advantages:
        give_advantage(draft, claim, end, doubts)
    if natural := marks.get("natural") or marks.get("critical"):
        if len(draft.parts) != 1 or not draft.has_d20 or draft.is_marked("ac", "dc"):
            raise Misfit(natural.tokens)
        draft.parts += test_parts("==", natural.value or "20")
    if "dc" in marks:
        _test_against(draft, marks["dc"], doubts)
    if "faces" in marks:
        _count_faces(draft, marks["faces"], doubts)
    if "of_total" in marks:
        _total_of_two(draft, marks["of_total"], doubts)
    if "doubles" in marks:
        if len(draft.parts) != 1 or [dice.number > 1 for dice in draft.dice] != [True]:
            raise Misfit(marks["doubles"].tokens)
        draft.parts = [Part("notation", notation("doubles", roll=notation_of(draft.parts)))]
    if "opposite" in marks and "ac" not in marks:
        if "dc" not in marks or [part.value for part in draft.parts[-2:-1]] != [">="]:
            raise Misfit(marks["opposite"].tokens)
        draft.respell(-2, "<")
    if "between" in marks:
        low, high = marks["between"].numbers
        if draft.has_test:
            raise Misfit(marks["between"].tokens)
        draft.parts = [Part("notation", notation("between", roll=notation_of(draft.parts), low=low, high=high))]


def halve(draft: Draft, claim: Claim) -> None:
    total = draft.total
    if not total:
        raise Misfit(claim.tokens)
    rolled = notation_of(total)
    half = f"{rolled}/2" if len(draft.dice) == 1 and rolled.isalnum() else f"({rolled})/2"
    draft.parts[: len(total)] = [Part("notation", half)]
    draft.marks.pop("half", None)


def half_on_a_success(drafts: Sequence[Draft], claim: Claim) -> Draft:
    """Beside a save, "half" is another roll, and the whole damage still leads."""
    damages = [draft for draft in drafts if draft.has_dice and not draft.has_d20]
    if not damages or damages[-1].has_test or damages[-1].is_aside:
        raise Misfit(claim.tokens)
    damages[-1].marks.setdefault("damage", claim)
    half = Draft(message("label_half"), list(damages[-1].parts), is_aside=True)
    halve(half, claim)
    return half


def _test_against(draft: Draft, dc: Claim, doubts: Doubts) -> None:
    if draft.has_test or draft.is_marked("ac"):
        raise Misfit(dc.tokens)
    if draft.has_d20 or doubts.choose("needs_a_d20", dc.tokens, "this_roll", "to_reach_it") == "to_reach_it":
        add_total_test(draft, dc.value)


def add_total_test(draft: Draft, target: str) -> None:
    """With the brackets that say that the total is meant, where a pool could be counted."""
    if len(draft.parts) == 1 and not draft.has_d20:
        draft.respell(0, f"({draft.parts[0].value})")
        draft.parts[0] = draft.parts[0]._replace(role="notation")
    draft.parts += test_parts(">=", target)


def _showing(draft: Draft, on: Claim, doubts: Doubts) -> list[Part]:
    """In "7 on 2d6" the number is the total, but in "a 6 on 3d6" it may be a face."""
    numbers = [part.value for part in draft.asked[::2]]
    if draft.has_test or not all(map(str.isdigit, numbers)) or any(part.role != "or" for part in draft.asked[1::2]):
        raise Misfit(on.tokens)
    test = [Part("comparison", "==", True), *(part._replace(is_spaced=True) for part in draft.asked)]
    if [part.role for part in draft.parts] != ["dice"]:
        return test
    term = draft.parts[0].value
    dice = dice_of(term)
    if dice.number == 1 or re.search("[kd]", dice.modifiers) or any(int(number) > dice.sides for number in numbers):
        return test
    meanings = ("any_die", "the_total") if int(numbers[-1]) >= dice.number else ("any_die",)
    if doubts.choose("face_or_total", on.tokens, *meanings) == "the_total":
        draft.parts = [Part("notation", f"({term})")]
        return test
    counted = f"{term}cs={numbers[0]}" if len(numbers) == 1 else f"count({term}, {{{', '.join(numbers)}}})"
    draft.parts = [Part("notation", counted)]
    return test_parts(">=", "1")


def _count_faces(draft: Draft, claim: Claim, doubts: Doubts) -> None:
    """Two sixes on 4d6."""
    if [part.role for part in draft.parts] != ["dice"]:
        raise Misfit(claim.tokens)
    sign, (how_many, face) = claim.value, ("0", *claim.numbers)[-2:]
    if sign == "none":
        sign = "=="
    elif not sign:
        could_be_more = int(how_many) < draft.dice[0].number
        sign = "==" if could_be_more and doubts.is_stretched("note_exactly", claim.tokens) else ">="
    draft.parts = [Part("notation", f"{draft.parts[0].value}cs={face}"), *test_parts(sign, how_many)]


def _total_of_two(draft: Draft, claim: Claim, doubts: Doubts) -> None:
    """A test in words, or after a space, is of the total. Of dice enough to be a pool, the parser offers both."""
    if [part.role for part in draft.parts] != ["dice", "comparison", "number"]:
        return
    term, sign, number = (part.value for part in draft.parts)
    dice = dice_of(term)
    is_few = dice.number == 2 or (dice.number == 3 and sign.startswith("<"))
    if is_few and not dice.modifiers and number.isdigit() and 0 < int(number) <= dice.sides and sign != "!=":
        if sign.startswith(">") and doubts.is_stretched("note_each_die", claim.tokens):
            draft.parts = [Part("notation", f"{term}cs{counting(sign, int(number))}")]
        else:
            draft.parts[0] = Part("notation", f"({term})")
