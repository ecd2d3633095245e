"""Assembles claims into drafts of rolls. It sees roles, not text, and refuses any claim that it has no place for."""

from collections.abc import Callable, Sequence

from oddsbook.reading.assembly.dice_words import change_dice, may_be_d6s
from oddsbook.reading.assembly.doubts import Doubts, Misfit
from oddsbook.reading.assembly.drafts import Draft, Part, notation_of, part_of, test_parts
from oddsbook.reading.assembly.targets import half_on_a_success, halve
from oddsbook.reading.spans.claims import STARTS_A_ROLL, Claim
from oddsbook.reading.spans.tokens import Token
from oddsbook.reading.wording import labelled

FILLER = ("filler", "question", "subject", "deals", "extra", "hit", "failure")
MARKS = ("chance", "dc", "ac", "natural", "critical", "faces", "between", "opposite", "doubles")
STRETCHED = {"under": ("<", "<="), "beats": (">", ">=")}
NOTHING = Claim("end", "", ())


class Assembler:
    def __init__(self, claims: Sequence[Claim], doubts: Doubts, first: Draft | None = None) -> None:
        self.claims = [claim for claim in claims if claim.role not in FILLER]
        self.doubts = doubts
        self.at = 0
        self.drafts = [first or Draft()]
        self.unused: list[Token] = []
        self.is_parted = False  # Whether a comma or a "vs" has come since the draft's last part.
        self.last_join = 0  # Where the draft's last "plus" is, after which damage may turn out to be persistent.
        self.steps: dict[str, Callable[[Claim], None]] = {
            **dict.fromkeys(("dice", "notation", "open", "number"), self.operand),
            **dict.fromkeys(MARKS, lambda claim: self.draft.mark(claim)),
            **dict.fromkeys(("attack", "check", "save"), self.d20_word),
            **dict.fromkeys(("operator", "plus"), self.operator),
            **dict.fromkeys(("test", "target"), self.test),
            **dict.fromkeys(("unit", "percent", "successes"), self.unit),
            **dict.fromkeys(("half", "rounding", "minimum"), self.whole_roll_word),
            "advantage": lambda claim: self.draft.advantages.append((claim, len(self.draft.parts))),
            "and": self.conjunction,
            "average": self.average,
            "change": self.change,
            "close": self.add,
            "comparison": self.comparison,
            "damage": self.damage,
            "hits_on": self.hits_on,
            "label": self.label,
            "label_or_words": self.label_or_words,
            "later": self.later,
            "on": self.on,
            "or": self.conjunction,
            "placeholder": self.placeholder,
            "plain_dice": self.plain_dice,
            "reroll": self.reroll,
            "separator": self.separator,
            "versus": self.versus,
        }

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    def near(self, distance: int) -> Claim:
        return self.claims[self.at + distance] if 0 <= self.at + distance < len(self.claims) else NOTHING

    def assembled(self) -> list[Draft]:
        while self.at < len(self.claims):
            claim = self.near(0)
            if claim.role not in self.steps:
                raise Misfit(claim.tokens)
            self.steps[claim.role](claim)
            self.at += 1
        if self.draft.parts and not self.draft.is_complete:
            raise Misfit(self.claims[-1].tokens)
        return self.drafts

    def start_roll(self, claim: Claim) -> None:
        if self.draft.parts:
            if not self.draft.is_complete:
                raise Misfit(claim.tokens)
            self.drafts.append(Draft())
        self.is_parted, self.last_join = False, 0

    def add(self, claim: Claim) -> None:
        before = self.near(-1)
        is_spaced = before.role == "comparison" or (before if before.role == "average" else claim).tokens[0].is_spaced
        self.draft.parts.append(Part(claim.role, claim.value, is_spaced))
        self.is_parted = False

    def label(self, claim: Claim) -> None:
        self.start_roll(claim)
        self.draft.label = claim.value

    def label_or_words(self, claim: Claim) -> None:
        self.start_roll(claim)
        if self.doubts.choose("label_or_words", claim.tokens[:-1], "as_words", "this_roll") == "this_roll":
            while self.near(1).tokens and self.near(1).tokens[0].start < claim.tokens[-1].start:
                self.at += 1

    def separator(self, claim: Claim) -> None:
        self.is_parted = True

    def operand(self, claim: Claim) -> None:
        draft, before = self.draft, self.near(-1)
        if draft.is_complete and (self.is_parted or self.begins_another(claim)):
            self.start_roll(claim)
        elif draft.is_complete:
            counts_dice = before.role == "close" and not claim.tokens[0].is_spaced
            if claim.role != "dice" or not (counts_dice or before.role in ("dice", "number")):
                raise Misfit(claim.tokens)
        if claim.role == "number" and "," in claim.value:
            if before.value not in ("*", "x") and before.role != "comparison":
                self.doubts.choose("thousands", claim.tokens, "as_one_number")
            claim = claim._replace(value=claim.value.replace(",", ""))
        self.add(claim)

    def plain_dice(self, claim: Claim) -> None:
        if not may_be_d6s(claim, self.claims):
            raise Misfit(claim.tokens, "which_size")
        self.claims[self.at] = claim._replace(role="dice")
        self.operand(self.near(0))

    def begins_another(self, claim: Claim) -> bool:
        """Dice in brackets are an alternative, as for two hands, and dice after a roll to hit are its damage."""
        if claim.role == "open" and self.draft.has_dice:
            return True
        is_to_hit = (self.draft.has_d20 or self.draft.is_bonus) and self.draft.is_marked("attack", "ac", "save")
        return is_to_hit and claim.role != "number" and self.near(-1).role != "dice"

    def average(self, claim: Claim) -> None:
        draft = self.draft
        is_like_a_bonus = self.near(-1).role == "operator" and self.near(-2).role == "dice"
        if is_like_a_bonus and (
            not claim.value
            or self.doubts.choose("average_or_bonus", claim.tokens, "side_by_side", "to_add") != "to_add"
        ):
            return self.operand(claim._replace(role="number", value=claim.word))
        if draft.is_complete:
            if not (self.is_parted or self.begins_another(claim._replace(role="dice"))):
                raise Misfit(claim.tokens)
            self.start_roll(claim)
        closing = next(distance for distance in range(len(self.claims)) if self.near(distance).role == "close")
        if not claim.value and "damage" in (self.near(-1).role, self.near(closing + 1).role):
            self.unused += claim.tokens
        elif not claim.value:
            meaning = self.doubts.choose("not_the_average", claim.tokens, "the_dice_alone", "to_multiply", "to_add")
            if meaning != "the_dice_alone":
                sign = Part("operator", "+" if meaning == "to_add" else "*")
                self.draft.parts += [Part("number", claim.word, claim.tokens[0].is_spaced), sign]
        return None

    def operator(self, claim: Claim) -> None:
        draft, before = self.draft, self.near(-1)
        is_sign = claim.role == "operator" and claim.value in ("+", "-")
        if is_sign and draft.is_complete and (self.is_parted or self.starts_a_bonus(claim)):
            self.start_roll(claim)
        elif is_sign and before.role == "on" and draft.is_marked("ac") and draft.has_dice and not draft.has_d20:
            self.start_roll(claim)  # The bonus in "2d6+4 vs AC 15 with +7".
            self.draft.mark(draft.marks.pop("ac"))
        elif draft.is_complete and before.role == "attack" and self.near(1).role != "number":
            if claim.value != "-" or not any(each.role == "damage" for each in self.claims[self.at :]):
                raise Misfit(claim.tokens)
            return self.start_roll(claim)  # The dash in "+5 to hit – 1d8+3 slashing".
        elif draft.is_complete and before.role in ("dc", "ac", "target"):
            raise Misfit(claim.tokens)  # It could be added to the roll or to the target.
        elif claim.value in ("*", "/") and claim.tokens[0].kind == "word" and len(draft.parts) > 1:
            draft.wrap(claim, "(", ")")
        if claim.role == "plus" or before.role == "damage":
            self.last_join = len(self.draft.parts)
        return self.add(claim._replace(role="operator"))

    def starts_a_bonus(self, sign: Claim) -> bool:
        """As in "1d8+3 +5 to hit"."""
        is_set_apart = (
            sign.tokens[0].is_spaced and self.near(1).role == "number" and not self.near(1).tokens[0].is_spaced
        )
        if self.near(2).role == "ac" and any(each.is_marked("attack") for each in self.drafts[:-1]):
            return False  # That roll has the bonus to hit.
        return is_set_apart and self.near(2).role in ("attack", "ac") and self.draft.has_dice and not self.draft.has_d20

    def d20_word(self, claim: Claim) -> None:
        is_before_a_roll = self.near(1).role in STARTS_A_ROLL or self.near(1).value in ("+", "-")
        is_after_another = self.is_parted or self.draft.is_marked("damage")
        if self.draft.is_complete and is_before_a_roll and is_after_another:
            self.start_roll(claim)
        self.draft.mark(claim)

    def damage(self, claim: Claim) -> None:
        is_after_a_d20 = self.draft.has_d20 or self.draft.is_bonus
        if self.near(1).role in STARTS_A_ROLL and self.near(1).role != "open" and (self.is_parted or is_after_a_d20):
            self.start_roll(claim)
        elif is_after_a_d20 and (self.draft.is_marked("attack", "ac") or len(self.draft.dice) != 1):
            if self.near(1).role != "open":
                raise Misfit(claim.tokens)
            self.start_roll(claim)
        self.draft.mark(claim)

    def later(self, claim: Claim) -> None:
        """Persistent damage is no part of the hit."""
        draft = self.draft
        if self.last_join:
            draft.mark(claim._replace(role="damage"))
            self.drafts.append(Draft(parts=draft.parts[self.last_join + 1 :]))
            del draft.parts[self.last_join :]
        elif len(draft.dice) != 1:
            raise Misfit(claim.tokens)
        self.draft.label = self.draft.label or labelled("later", "")
        self.draft.is_aside = len(self.drafts) > 1
        self.draft.mark(claim._replace(role="damage"))
        self.last_join = 0
        if any(each.role in ("plus", "and") for each in self.claims[self.at : self.at + 3]):
            raise Misfit(claim.tokens)  # What follows may be the hit's or its own.

    def conjunction(self, claim: Claim) -> None:
        follows_damage = self.near(-1).role == "damage" or (self.is_parted and self.near(-2).role == "damage")
        if claim.role == "and" and self.near(1).role in ("advantage", "ac", "dc"):
            return
        if follows_damage and claim.role == "and":
            self.is_parted = False
            self.operator(claim._replace(role="plus", value="+"))
        elif follows_damage or self.is_parted or (len(self.drafts) > 1 and not self.draft.has_test):
            self.is_parted = True  # It closes a list.
        elif self.draft.is_complete:
            self.draft.parts.append(Part(claim.role, claim.value, True))
        else:
            raise Misfit(claim.tokens)

    def on(self, claim: Claim) -> None:
        """Whatever came before the dice is asked of them: "8 or more on 2d6"."""
        draft = self.draft
        is_asked = draft.is_complete and not draft.has_dice and not draft.is_bonus and not draft.asked
        if is_asked and (
            self.near(1).role in ("dice", "plain_dice", "notation", "change") or self.near(1).value in ("+", "-")
        ):
            draft.asked, draft.parts = draft.parts, []
            draft.mark(claim)

    def comparison(self, claim: Claim) -> None:
        sign = claim.value
        if sign in STRETCHED:
            sign = STRETCHED[sign][self.doubts.is_stretched(f"note_{sign}", claim.tokens)]
        self.start_test(claim)
        self.draft.parts.append(Part("comparison", sign, True))

    def start_test(self, claim: Claim) -> None:
        if self.draft.parts and not self.draft.is_complete and self.draft.parts[-1].role not in ("and", "or"):
            raise Misfit(claim.tokens)
        others = [each for each in self.drafts[:-1] if not each.is_marked("attack", "ac", "save")]
        is_one_of_several = any(not set(notation_of(each.parts)) & set("<>=") for each in others)
        if is_one_of_several and not self.draft.label and not self.draft.is_aside and not self.draft.has_test:
            raise Misfit(claim.tokens, "test_of_which")
        is_spaced_sign = claim.role == "comparison" and claim.tokens[0].is_spaced  # Roll20's sign touches its dice.
        if is_spaced_sign or (claim.role != "target" and claim.tokens[-1].kind == "word"):
            self.draft.marks["of_total"] = claim
        self.is_parted = False

    def test(self, claim: Claim) -> None:
        self.start_test(claim)
        if claim.role == "target":
            self.draft.mark(claim)
        self.draft.parts += test_parts(">=" if claim.role == "target" else claim.value, claim.numbers[0])

    def versus(self, claim: Claim) -> None:
        """Before a number it gives a target, and before a roll a comparison."""
        number = self.near(1)
        if number.role != "number" or self.near(2).role == "operator":
            if not self.draft.is_complete:
                raise Misfit(claim.tokens)
            self.is_parted = True
            return
        self.at += 1
        tokens = [*claim.tokens, *number.tokens]
        if self.draft.is_marked("damage"):
            self.doubts.choose("needs_a_d20", tokens, "to_reach_it")
        is_percentile = [(dice.number, dice.sides) for dice in self.draft.dice] == [(1, 100)]
        self.test(Claim("target", number.value, tokens, (number.value,)))
        if is_percentile and self.doubts.is_stretched("note_percentile", tokens):
            self.draft.respell(-2, "<=")

    def hits_on(self, claim: Claim) -> None:
        """Several dice that hit on one of their faces are counted."""
        draft, number = self.draft, claim.numbers[0]
        is_pool = len(draft.parts) == 1 and any(dice.number > 1 and int(number) <= dice.sides for dice in draft.dice)
        is_one_face = claim.tokens[-1].kind == "face"
        if is_pool:
            draft.respell(0, f"{draft.parts[0].value}cs{'=' if is_one_face else '>='}{number}")
        else:
            self.test(claim._replace(role="test", value="==" if is_one_face else ">="))

    def change(self, claim: Claim) -> None:
        if self.draft.has_dice and not (self.is_parted and self.near(1).role == "dice") and self.draft.is_complete:
            change_dice(self.draft, claim, self.doubts)
            self.is_parted = False
        elif self.near(1).role == "dice" and not self.is_parted and self.draft.has_dice:
            self.at += 1  # "d6 + best 3 of 4d6"
            alone = Draft(parts=[part_of(self.near(0))])
            change_dice(alone, claim, self.doubts)
            self.draft.parts += alone.parts
        else:
            if self.is_parted:
                self.start_roll(claim)
            self.draft.mark(claim)

    def reroll(self, claim: Claim) -> None:
        if self.near(1).role == "how_often":
            self.at += 1
            modifier = self.near(0).value
        else:
            modifier = (
                "ro" if self.doubts.choose("reroll_how_often", claim.tokens, "once", "until_clear") == "once" else "rr"
            )
        self.change(claim._replace(role="change", value=modifier + claim.value))

    def whole_roll_word(self, claim: Claim) -> None:
        draft = self.draft
        if claim.role == "half" and (not draft.parts or (self.is_parted and self.near(1).role in STARTS_A_ROLL)):
            self.start_roll(claim)
            return self.draft.mark(claim)
        if claim.role == "half" and any(each.is_marked("save", "check", "dc") for each in self.drafts):
            return self.drafts.append(half_on_a_success(self.drafts, claim))
        if not draft.is_complete or draft.has_test:
            raise Misfit(claim.tokens)
        if claim.role == "half" or "half" in draft.marks:
            halve(draft, claim)
        if claim.role == "minimum":
            draft.wrap(claim, f"max({claim.value}, ", ")")
        elif claim.role == "rounding":
            if "/" not in notation_of(draft.parts):
                raise Misfit(claim.tokens)
            draft.wrap(claim, f"{claim.value}(", ")")
        return None

    def unit(self, claim: Claim) -> None:
        """It says only what the result is counted in."""
        fits = {
            "unit": not self.draft.is_marked("damage") and not self.draft.has_test,
            "percent": [dice.sides for dice in self.draft.dice] == [100],
            "successes": "cs" in notation_of(self.draft.parts).lower(),
        }
        if not self.draft.is_complete or not fits[claim.role]:
            raise Misfit(claim.tokens)

    def placeholder(self, claim: Claim) -> None:
        self.operand(filled_in(claim, self.doubts))


def filled_in(placeholder: Claim, doubts: Doubts) -> Claim:
    """A macro's prompt or a value from a character sheet, as the number that is offered for it."""
    default = placeholder.word.removesuffix("}").partition("|")[2]
    has_default = placeholder.word.startswith("?") and default.removeprefix("-").isdigit()
    doubts.choose("macro_value", placeholder.tokens, "its_default" if has_default else "as_zero")
    return placeholder._replace(role="number", value=default if has_default else "0")
