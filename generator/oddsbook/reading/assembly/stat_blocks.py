"""Reads a frame. Every die goes to a listed roll, and the one that leads is the damage of a hit or a failed save."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from oddsbook.reading.assembly.amounts import Amount, amounts_in
from oddsbook.reading.assembly.assembler import Assembler, filled_in
from oddsbook.reading.assembly.doubts import Doubts, Misfit
from oddsbook.reading.assembly.drafts import Draft, Part, part_of
from oddsbook.reading.assembly.questions import Understood, questions_of
from oddsbook.reading.assembly.targets import halve
from oddsbook.reading.spans import frames
from oddsbook.reading.spans.claims import Claim
from oddsbook.reading.spans.tokens import Token, spelled
from oddsbook.reading.wording import labelled, message

FRAME_WORDS = ("heading", "strike", "attack", "hit", "failure", "template", "field", "emote")
LINKING_WORDS = ("filler", "separator", "on", "and", "or", "subject", "deals", "damage", "open", "close")
CLAUSE_ENDS = ("plus", "and", "or", "average", "dice", "separator", "open", "close")
LONGEST_LABEL = 9  # Words.


def read_frame(claims: Sequence[Claim], doubts: Doubts) -> Understood:
    claims = [filled_in(claim, doubts) if claim.role == "placeholder" else claim for claim in claims]
    end = frames.end_of_prose(claims)
    return FrameReader(claims[:end], doubts).read(claims[end:])


class FrameReader:
    def __init__(self, claims: Sequence[Claim], doubts: Doubts) -> None:
        self.claims, self.doubts = claims, doubts
        self.used = {index for index, claim in enumerate(claims) if claim.role in FRAME_WORDS}
        self.is_macro = any(claim.role in ("template", "emote") for claim in claims)
        self.attack = frames.attack_in(claims)
        self.amounts: list[Amount] = []
        self.drafts: list[Draft] = []
        self.main: Draft | None = None
        self.alternatives: list[Draft] = []
        self.name = self.read_name()

    def read_name(self) -> str:
        name = frames.name_before(self.claims, self.attack.start) if self.attack else frames.opening_name(self.claims)
        if self.is_macro or not name:
            return ""
        words = list(takewhile(lambda claim: claim.word != "(", name[:-1]))
        self.used.update(index for index, claim in enumerate(self.claims) if claim in words)
        return spelled([token for claim in words for token in claim.tokens])

    def read(self, asked: Sequence[Claim]) -> Understood:
        self.read_bonus()
        amounts = self.amounts = amounts_in(self.claims, self.attack.hit if self.attack else None, self.used)
        owners = {
            amount: self.place(amount, amounts[index - 1] if index else None) for index, amount in enumerate(amounts)
        }
        self.add_halves(owners)
        main = self.main or self.lead_without_damage(asked)
        assembler = Assembler(asked, self.doubts, main)
        if len(assembler.assembled()) > 1:
            raise Misfit(asked[-1].tokens)
        questions, unused = questions_of(self.drafts, self.doubts, self.name)
        return Understood(questions, self.prose() + unused)

    def prose(self) -> list[Token]:
        """What is left over, where that is more than the words that link the rest."""
        tokens: list[Token] = []
        for is_used, indexes in groupby(range(len(self.claims)), self.used.__contains__):
            run = [self.claims[index] for index in indexes]
            if not is_used and any(claim.role not in LINKING_WORDS for claim in run):
                tokens += [token for claim in run for token in claim.tokens]
        return tokens

    def read_bonus(self) -> None:
        if not self.attack or self.attack.bonus is None:
            return
        sign, number = self.claims[self.attack.bonus : self.attack.bonus + 2]
        heading = self.claims[self.attack.start]
        marks = {"attack": heading} | ({"strike": heading} if heading.role == "strike" else {})
        marks |= {claim.role: claim for claim in self.claims if claim.role == "critical_trait" and "strike" in marks}
        self.drafts.append(
            Draft(parts=[Part("operator", sign.value), Part("number", number.tokens[0].word)], marks=marks)
        )
        self.used.update((self.attack.bonus, self.attack.bonus + 1))

    def place(self, amount: Amount, last: Amount | None) -> Draft:
        """Adds the amount to a roll, or makes it a roll of its own."""
        self.used.update(amount.used)
        parts = [part_of(self.claims[index]) for index in amount.parts]
        if last and (sums := self.sums_joined(amount, last)):
            self.used.add(amount.start - 1)
            for draft in sums:
                draft.parts += [Part("operator", "+", True), parts[0]._replace(is_spaced=True), *parts[1:]]
            if sums[0] is self.main and amount.condition_after is not None:
                sums[0].label = self.main_label(amount)
            return sums[0]
        draft = Draft(self.label_of(amount), parts, is_aside=True)
        if self.is_macro and not amount.is_damage and draft.has_d20:
            draft.marks["attack"] = self.claims[amount.start]
        elif self.leads(amount):
            self.main, draft.is_aside = draft, False
            draft.marks["damage"] = self.claims[amount.start]
            draft.label = draft.label if self.is_macro else self.main_label(amount)
        elif amount.joiner == "or" and last and self.main and last.sentence == amount.sentence:
            self.alternatives.append(draft)
        self.drafts.append(draft)
        return draft

    def leads(self, amount: Amount) -> bool:
        """Of an attack, only damage that every hit or failed save deals. Of anything else, the first damage."""
        if self.main or amount.is_direct:
            return not self.main and (not amount.is_later or len(self.amounts) == 1)
        is_first = amount.is_damage and not any(each.is_damage for each in self.amounts if each.start < amount.start)
        if not self.attack:
            return is_first
        is_certain = amount.condition_before is None and amount.condition_after is None and not amount.is_extra
        return is_first and is_certain and amount.start > self.attack.start and not amount.is_later

    def sums_joined(self, amount: Amount, last: Amount) -> list[Draft]:
        """Only "plus", "and", a sign or a list's comma adds, and never damage that comes later or only sometimes."""
        if amount.joiner in ("", "or") or amount.is_later or last.sentence != amount.sentence:
            return []
        previous, condition = self.drafts[-1], amount.condition_after
        if amount.is_adjacent and not last.is_later:
            is_damage = (last.is_damage or last.is_direct) and (amount.is_damage or self.ends_a_clause(amount))
            is_timed_together = condition is not None and self.claims[condition].role == "timing" and not last.is_direct
            is_same_type = self.claims[amount.end - 1].word == self.claims[last.end - 1].word
            shares_condition = previous.is_aside or (is_timed_together and not is_same_type)
            return [previous] if is_damage and (condition is None or shares_condition) else []
        if not self.main or not amount.is_damage or condition is not None:
            return []
        if amount.is_adjacent:
            return [self.main]  # It follows persistent damage.
        is_resumed = (
            previous in (self.main, *self.alternatives) and not amount.follows_a_clause and amount.joiner != "comma"
        )
        return [self.main, *self.alternatives] if is_resumed else []

    def ends_a_clause(self, amount: Amount) -> bool:
        """So that "plus 1d6." is damage, but "and 1d4 rounds" or "plus 1d4 Strength damage" is not."""
        following = self.claims[amount.end : amount.end + 1]
        is_strike = self.attack is not None and self.claims[self.attack.start].role == "strike"
        if is_strike and all(claim.role in ("unknown", "filler") for claim in following):
            return True  # A Strike's types need no "damage".
        return amount.joiner != "comma" and all(
            each.word == "." or each.role in ("plus", "and", "separator") for each in following
        )

    def main_label(self, amount: Amount) -> str:
        """Damage that has a condition says so."""
        condition = amount.condition_before if amount.condition_after is None else amount.condition_after
        is_hit = amount.is_direct or not any(claim.role in ("failure", "save") for claim in self.claims)
        if amount.is_later:
            return labelled("later", self.name)
        if condition is not None and not amount.is_direct:
            words = self.words_from(condition)
            return f"{labelled('damage', self.name)} {words[:1].lower()}{words[1:]}"
        return labelled("damage" if is_hit else "failed_save", self.name)

    def words_from(self, start: int) -> str:
        """To the end of the clause, shortened."""
        clause = takewhile(
            lambda claim: claim.word not in (".", ":", "(", ")") and claim.role not in CLAUSE_ENDS, self.claims[start:]
        )
        words = spelled([token for claim in clause for token in claim.tokens]).rstrip("-").split()
        return " ".join(words[:LONGEST_LABEL]) + "…" * (len(words) > LONGEST_LABEL)

    def label_of(self, amount: Amount) -> str:
        """The words that say what the dice are for."""
        fields = [claim for claim in self.claims[: amount.start] if claim.role == "field"]
        if fields:
            return fields[-1].tokens[0].text[2:-1].strip()
        if self.is_macro:
            return ""
        before = self.claims[amount.start - 1] if amount.start else self.claims[0]
        return self.words_from(amount.parts[-1] + 1) or (before.word if before.role == "unknown" else "")

    def add_halves(self, owners: dict[Amount, Draft]) -> None:
        """Half on a success is of the last damage before those words, unless that is a hit's, which no save decides."""
        damages = [amount for amount in owners if amount.is_damage and not amount.is_later]
        direct = [owners[amount] for amount in owners if amount.is_direct]
        halved: list[Draft] = []
        for index, claim in enumerate(self.claims):
            if claim.role != "half_on_success" or not damages:
                continue
            whole = owners[([amount for amount in damages if amount.start < index] or damages[:1])[-1]]
            if whole not in direct and whole not in halved:
                label = message("label_half" if whole is self.main else "label_rider_half")
                half = Draft(label, list(whole.parts), is_aside=True)
                halve(half, claim)
                self.drafts.insert(self.drafts.index(whole) + 1, half)
                self.used.add(index)
                halved.append(whole)

    def lead_without_damage(self, asked: Sequence[Claim]) -> Draft:
        """A macro leads with its first roll, and an attack with its chance to hit an armour class."""
        has_bonus = self.attack and self.attack.bonus is not None
        if not self.drafts or not (self.is_macro or (has_bonus and any(claim.role == "ac" for claim in asked))):
            raise Misfit(self.claims[0].tokens, "no_main_damage" if self.drafts else "no_dice")
        self.drafts[0].is_aside = False
        return self.drafts[0]
