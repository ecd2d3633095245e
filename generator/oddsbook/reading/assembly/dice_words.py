"""What words such as "drop the lowest" and "with advantage" do to the dice that they stand beside."""

from collections.abc import Sequence

from oddsbook.reading.assembly.doubts import Doubts, Misfit
from oddsbook.reading.assembly.drafts import Draft, Part, notation_of
from oddsbook.reading.spans.claims import Claim, dice_of


def may_be_d6s(dice: Claim, claims: Sequence[Claim]) -> bool:
    """Of "two dice": nothing else in the text hints at a game's own pool, or is out of their reach."""
    if any(each.role in ("target", "versus", "dc", "ac", "advantage") for each in claims):
        return False
    faces = [each.numbers[-1] for each in claims if each.role in ("faces", "hits_on", "reroll") and each.numbers]
    totals = [each.value for each in claims if each.role == "number" and each.value.isdigit()]
    return all(int(face) <= 6 for face in faces) and all(int(total) <= 6 * int(dice.numbers[0]) for total in totals)


def change_dice(draft: Draft, claim: Claim, doubts: Doubts) -> None:
    """The claim's value is a modifier."""
    places = draft.dice_before(len(draft.parts))
    if not places:
        raise Misfit(claim.tokens)
    terms = [dice_of(draft.parts[place].value) for place in places]
    if len(terms) > 1 and not any(term.modifiers for term in terms):
        is_keep = claim.value.startswith(("k", "d"))
        cannot_be_last = is_keep and terms[-1].number == 1
        if cannot_be_last or doubts.choose("which_dice", claim.tokens, "all_the_dice", "last_dice") == "all_the_dice":
            if is_keep:
                return _keep_among(draft, places, claim)
            for place in places[:-1]:
                _modify(draft, place, claim.value)
    if claim.value.startswith(("k", "d")) and terms[-1].number == 1:
        raise Misfit(claim.tokens)
    return _modify(draft, places[-1], claim.value)


def _modify(draft: Draft, place: int, modifier: str) -> None:
    draft.respell(place, draft.parts[place].value + modifier)


def _keep_among(draft: Draft, places: list[int], claim: Claim) -> None:
    """d8+d6 keep highest, or the lower of d6 and d8."""
    parts, kind, number = draft.parts[places[0] : places[-1] + 1], claim.value[:2], claim.value[2:]
    joiners = {part.value for part in parts[1::2]}
    if len(parts) != 2 * len(places) - 1 or not joiners <= {"+", "and", "or"} or not number.isdigit():
        raise Misfit(claim.tokens)
    terms = ", ".join(part.value for part in parts[::2])
    rolled = sum(dice_of(part.value).number for part in parts[::2])
    kept = int(number) if kind.startswith("k") else rolled - int(number)
    is_highest = kind in ("kh", "dl")
    if not 0 < kept <= rolled:
        raise Misfit(claim.tokens)
    if kept == 1 and (rolled == len(places) or "+" not in joiners):
        value = f"{'max' if is_highest else 'min'}({terms})"
    else:
        value = f"{'highest' if is_highest else 'lowest'}(pool({terms}), {kept})"
    draft.parts[places[0] : places[-1] + 1] = [Part("notation", value, parts[0].is_spaced)]


def give_advantage(draft: Draft, claim: Claim, end: int, doubts: Doubts) -> None:
    """It goes to the d20 of the sum that it follows, or else to that sum's only dice."""
    places = draft.dice_before(end) or draft.dice_before(len(draft.total))
    places = [place for place in places if dice_of(draft.parts[place].value).sides == 20] or places
    if len(places) != 1 or "k" in dice_of(draft.parts[places[0]].value).modifiers:
        raise Misfit(claim.tokens)
    place, keep = places[0], claim.value
    term = draft.parts[place].value
    dice, die = dice_of(term), term.lstrip("0123456789")
    if notation_of(draft.parts[len(draft.total) :]).startswith("<") and place < len(draft.total):
        keeps = ("to_keep_lower", "to_keep_higher") if keep == "kh" else ("to_keep_higher", "to_keep_lower")
        keep = "kl" if doubts.choose("advantage_rolling_under", claim.tokens, *keeps) == "to_keep_lower" else "kh"
    meanings = ("one_of_two" if (dice.number, dice.sides) == (2, 20) else "to_add_a_die", "to_roll_twice")
    meaning = "one_of_two" if dice.number == 1 else doubts.choose("advantage_on_several", claim.tokens, *meanings)
    if meaning == "one_of_two":
        draft.respell(place, f"2{die}{keep}1")
    elif meaning == "to_roll_twice":
        draft.parts[place] = draft.parts[place]._replace(role="notation", value=f"repeat(2, {term}){keep}1")
    else:
        draft.respell(place, f"{dice.number + 1}{die}{'dl' if keep == 'kh' else 'dh'}1")
