"""What a statement means: its questions if it has one meaning, or else a refusal that offers each."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from oddsbook.errors import nearest
from oddsbook.language.syntax.source import Offer
from oddsbook.reading.assembly.amounts import amounts_in
from oddsbook.reading.assembly.assembler import Assembler
from oddsbook.reading.assembly.doubts import Doubts, Misfit
from oddsbook.reading.assembly.drafts import notation_of, part_of
from oddsbook.reading.assembly.questions import Question, Understood, questions_of
from oddsbook.reading.assembly.stat_blocks import read_frame
from oddsbook.reading.refusals import TypedError, quoted_places, refusal, runs_of_words
from oddsbook.reading.spans.claims import Claim, claims_of
from oddsbook.reading.spans.lexicon import Lexicon
from oddsbook.reading.spans.tokens import Token, place_of, spelled
from oddsbook.reading.typed_rolls import MOST_NOTES
from oddsbook.reading.wording import message

MOST_FOUND = 5
MOST_LEFT_OUT = 4  # Words. Without more, a sentence turns to nonsense.
FEWEST_RESPELLED = 5  # Letters. A shorter word is close to too many others.
LINKING_WORDS = ("filler", "on", "separator", "question", "subject", "deals", "chance")
NOT_IN_A_LABEL = r"[,;:#/{}\[\]()]"


class Meaning(NamedTuple):
    understood: Understood
    notes: list[tuple[int, str, str]]  # Which question each is about, its text, and the other sense's notation.


def joined(questions: Sequence[Question]) -> str:
    """The statement that asks those of these questions that are no asides."""
    questions = [each for each in questions if not each.is_aside]
    labels = [" ".join(re.sub(NOT_IN_A_LABEL, " ", each.label).split()) for each in questions]
    return ", ".join(f"{label}: {each.notation}" if label else each.notation for label, each in zip(labels, questions))


def _read_words(claims: Sequence[Claim], doubts: Doubts) -> Understood:
    assembler = Assembler(claims, doubts)
    drafts = assembler.assembled()
    questions, unused = questions_of(drafts, doubts)
    tokens = [token for claim in claims for token in claim.tokens]
    has_words = any(
        claim.role not in ("label", "separator", "number", "operator", "dice", "notation") for claim in claims
    )
    for draft in drafts:
        if not draft.parts or (has_words and not any(each.has_dice for each in drafts)):
            raise Misfit(tokens, "no_dice")
        if draft.is_bonus and not draft.has_dice and not draft.marks and any(each.has_dice for each in drafts):
            raise Misfit(tokens, "bare_bonus")
        if has_words and not draft.has_dice and not draft.label and "damage" not in draft.marks:
            raise Misfit(tokens, "lone_number")
        has_target = draft.has_test or "ac" in draft.marks
        if "chance" in draft.marks and draft.is_marked("attack", "check", "save") and not has_target:
            raise Misfit(draft.marks["chance"].tokens, "no_target")
    return Understood(questions, assembler.unused + unused)


class Reading:
    def __init__(self, typed: str, tokens: Sequence[Token], claims: Sequence[Claim], is_frame: bool) -> None:
        self.typed, self.tokens, self.claims = typed, tokens, claims
        self.read: Callable[[Sequence[Claim], Doubts], Understood] = read_frame if is_frame else _read_words
        self.unknown = [] if is_frame else [claim for claim in claims if claim.role == "unknown"]

    def meaning(self, lexicon: Lexicon) -> Meaning:
        doubts = Doubts({})
        try:
            understood = self.read(self.claims, doubts)
        except Misfit as misfit:
            raise self.refuse_misfit(misfit, lexicon) from None
        for order, doubt in enumerate(doubts.met):
            if doubt.meanings:
                offers = [self.offer({order: pick}) for pick in range(len(doubt.meanings))]
                cause = message(doubt.key, typed=self.typed[slice(*place_of(doubt.tokens))])
                raise refusal(self.tokens, place_of(doubt.tokens), cause, list(filter(None, offers)), doubt.key)
        notes = []
        for order, doubt in enumerate(doubts.met[:MOST_NOTES]):
            others = self.read(self.claims, Doubts({order: 1})).questions
            changed = [index for index, pair in enumerate(zip(understood.questions, others)) if pair[0] != pair[1]]
            notes += [(index, message(doubt.key), others[index].notation) for index in changed]
        return Meaning(understood, notes)

    def offer(self, picks: dict[int, int]) -> Offer | None:
        doubts = Doubts(picks)
        with suppress(Misfit):
            questions = self.read(self.claims, doubts).questions
            meanings = [each.meanings[picks.get(order, 0)] for order, each in enumerate(doubts.met) if each.meanings]
            return Offer(joined(questions), "; ".join(map(message, dict.fromkeys(meanings))))
        return None

    def refuse_misfit(self, misfit: Misfit, lexicon: Lexicon) -> TypedError:
        """Whatever rolls were found are offered."""
        left_over = [token for claim in self.unknown for token in claim.tokens] or misfit.tokens
        places = runs_of_words(left_over, self.tokens) or [place_of(left_over)]
        if self.unknown:
            key, cause = "unknown_words", message("unknown_words", words=quoted_places(self.typed, places))
        else:
            key, cause = misfit.key, message(misfit.key, typed=self.typed[slice(*place_of(misfit.tokens))])
        offers = [*self.respelled(lexicon), *(self.without_unknown_words() or self.rolls_found())]
        error = refusal(self.tokens, places[0], cause, offers, key)
        error.unused = places if key in ("unknown_words", "misplaced") else []
        return error

    def respelled(self, lexicon: Lexicon) -> list[Offer]:
        word = self.unknown[0].word if len(self.unknown) == 1 else ""
        if len(word) < FEWEST_RESPELLED or not (close := nearest(word, lexicon.words)) or close[0] != word[0]:
            return []
        tokens = [token._replace(text=close, word=close) if token.word == word else token for token in self.tokens]
        return [Offer(spelled(tokens), message("with_word", word=close))] if _fits(claims_of(tokens, lexicon)) else []

    def without_unknown_words(self) -> list[Offer]:
        known = [claim for claim in self.claims if claim.role != "unknown"]
        if (
            not 0 < len(self.unknown) <= MOST_LEFT_OUT
            or not any(claim.role in ("dice", "notation", "ac", "dc") for claim in known)
            or not _fits(known)
        ):
            return []
        meant = [claim for claim in known if claim.role not in LINKING_WORDS]
        start, end = meant[0].tokens[0].start, meant[-1].tokens[-1].end
        unknown = {claim.tokens[0].start for claim in self.unknown}
        tokens = [token for token in self.tokens if start <= token.start < end and token.start not in unknown]
        return [Offer(spelled(tokens), message("without_words"))]

    def rolls_found(self) -> list[Offer]:
        sums = [
            notation_of([part_of(self.claims[index]) for index in each.parts])
            for each in amounts_in(self.claims, None, ())
        ]
        calls = [claim.value for claim in self.claims if claim.role == "notation"]
        return [Offer(roll, message("this_roll")) for roll in list(dict.fromkeys(sums + calls))[:MOST_FOUND]]


def _fits(claims: Sequence[Claim]) -> bool:
    try:
        _read_words(claims, Doubts({}))
    except Misfit:
        return False
    return True


def comment_offers(tokens: Sequence[Token], comment: Token) -> tuple[str, list[Offer]] | None:
    """A comment that starts like a roll may be none. Gives the key of that doubt, and what could be meant."""
    before = spelled(tokens)
    sign, rest = re.split("(#|//)", comment.text, maxsplit=1)[1:]
    if not re.match(r" ?(?:[0-9]|[dw][0-9%])", rest.lower()):
        return None
    rest, as_comment = rest.strip(), Offer(before, message("as_comment"))
    if sign == "//":
        return "divides_in_avrae", [Offer(f"{before}/{rest}", message("to_divide")), as_comment]
    if before.isdigit():
        return "repeats_in_bots", [
            Offer(f"repeat({before}, {rest})", message("to_total_repeats")),
            Offer(rest, message("to_roll_once")),
        ]
    return "comment_or_roll", [as_comment, Offer(f"{before} + {rest}", message("to_add"))]
