"""Makes every offer in a refusal a text that can be read, and finds offers for a word that cannot."""

import re
from collections.abc import Callable, Iterator

from oddsbook.errors import OddsbookError, nearest
from oddsbook.language.evaluate.die import Depth, RolledDie
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.scanner import Scanner, lowered, tidied
from oddsbook.language.syntax.source import NotationError, Offer, Source
from oddsbook.language.syntax.tree import Die, Term
from oddsbook.language.syntax.walk import descendants, kept_ranks, plain_value, term_numbers
from oddsbook.language.wording import message
from oddsbook.reading.notes import without_criticals
from oddsbook.reading.phrases import Phrasebook

WORD = r"[a-zÀ-ɏͰ-ӿ][a-zÀ-ɏͰ-ӿ'’]*(?![0-9a-zÀ-ɏͰ-ӿ])"
WORDS = rf"(?!(?:and|or|then|else|in|given)\b){WORD}(?: (?!(?:then|else|given)\b){WORD})*"
AFTER_A_D20 = r"d20(?:k[hl]?1?)? ?(?:c[sf][^ +-]*)?$"
A_ROLL = r"\b<damage_roll>(?: plus <damage_roll>){0,5}<end>"
MOST_FOUND = 5
MOST_CHOICES = 3  # Made for the user in one offer.
MOST_CHARACTERS_TRIED = 30_000
FEWEST_CHARACTERS = 300  # What one try counts for at least.


def check_dice(roll: Roll) -> None:
    """Some faults, such as rerolling a face that is not there, show only in working the roll out. Find them now."""
    if any(isinstance(node, Term) and _is_faulty(node) for node in descendants(roll.tree)):
        _ = roll.distribution


def _is_faulty(term: Term) -> bool:
    if any(number is not term.count for number in term_numbers(term)):
        return False
    try:
        if isinstance(term.source, Die) and term.source.varies:
            RolledDie(term.source, plain_value, term.span, Depth(1)).totals()
    except OddsbookError:
        return True
    return isinstance(term.count, int) and kept_ranks(term.keeps, term.count) is None


def is_unknown_word(error: NotationError) -> bool:
    return error.key in ("unreadable", "unknown_name") and bool(re.match(WORD, lowered(error.span.typed)))


def is_prose(error: NotationError) -> bool:
    """It may also be an aside in brackets."""
    return is_unknown_word(error) or (error.key == "unreadable" and bool(re.match(r"\([a-zA-Z]{2}", error.span.typed)))


def offers_for(error: NotationError, book: Phrasebook) -> list[Offer]:
    """The refusal's own offers, and those that only pasted text needs."""
    text, start = error.span.source.text, error.span.start
    offers = list(error.offers)
    if re.search(AFTER_A_D20, lowered(text[:start])) and re.match("[<>]|c[sf]", lowered(text[start:])):
        offers.append(Offer(without_criticals(text), message("without_criticals")))
    elif is_unknown_word(error) and (words := re.match(WORDS, lowered(text[start:]))):
        before, after = text[:start], text[start + words.end() :]
        word = unknown_word(error, book)
        if len(word) > 3 and (close := nearest(word, book.words)) and close != word:
            offers.append(Offer(before + words[0].replace(word, close) + after, message("with_word", word=close)))
        without = tidied(re.sub(r"[-+] ?$", "", before) + after)
        is_amid_prose = before and re.match(r" ?(?:[0-9(]|d[0-9])", lowered(after))
        if not is_amid_prose and book.pattern(r"<die>|[a-z_]\(").search(without):
            offers.append(Offer(without, message("without_words")))
    return offers


def unknown_word(error: NotationError, book: Phrasebook) -> str:
    """In "d20 with advantge" the parser stops at "with", which is not the word at fault."""
    rest = lowered(error.span.source.text[error.span.start :])
    words = (re.match(WORDS, rest) or re.match(WORD, rest) or [""])[0].split(" ")
    return next((word for word in words if word not in book.known), words[0])


def as_typed(error: NotationError, typed: str, book: Phrasebook) -> NotationError:
    """A word is quoted where it was typed, and not among phrases that were half rewritten."""
    if not is_unknown_word(error):
        return error
    word = unknown_word(error, book)
    if error.span.source.text == typed and lowered(error.span.typed).startswith(word):
        return error
    if not (found := re.search(rf"(?:^|[^a-z])({word})(?![a-z])", lowered(typed))):
        return error
    scanner = Scanner(Source(typed))
    scanner.at = found.start(1)
    return scanner.expected("want_phrase")


def rolls_within(text: str, book: Phrasebook) -> list[Offer]:
    """For a sentence that says more than can be read."""
    sums = [] if re.search(r"\b(?:let|def) ", lowered(text)) else book.pattern(A_ROLL).findall(text)
    rolls = [each for each in dict.fromkeys(sums) if book.pattern("<die>").search(each)]
    return [Offer(roll, message("this_roll")) for roll in rolls[:MOST_FOUND]]


class OfferCheck:
    """Follows each offer through any further refusals, to a text that can be read."""

    def __init__(self, read: Callable[[str], str]) -> None:
        """`read` gives the notation for a text, or refuses it."""
        self.read = read
        self.characters_left = MOST_CHARACTERS_TRIED
        self.dead_end: NotationError | None = None  # The first fault met that nothing mends.

    def readable(self, offers: list[Offer], for_a_word: bool) -> list[Offer]:
        followed = (next(self._followed(offer.text, [offer.meaning], for_a_word), None) for offer in offers)
        distinct: dict[str, Offer] = {}
        for offer in filter(None, followed):
            if offer.text not in distinct or len(offer.meaning) < len(distinct[offer.text].meaning):
                distinct[offer.text] = offer
        return list(distinct.values())

    def _followed(self, text: str, meanings: list[str], for_a_word: bool) -> Iterator[Offer]:
        self.characters_left -= max(len(text), FEWEST_CHARACTERS)
        if self.characters_left < 0 or len(set(meanings)) > MOST_CHOICES:
            return
        try:
            yield Offer(self.read(text), "; ".join(dict.fromkeys(meanings)))
        except NotationError as error:
            if not error.offers:
                self.dead_end = self.dead_end or error
            if not (for_a_word and is_unknown_word(error)):  # Word by word, a sentence would turn to nonsense.
                for offer in sorted(error.offers, key=lambda offer: offer.meaning not in meanings):
                    yield from self._followed(offer.text, [*meanings, offer.meaning], for_a_word)
        except OddsbookError:
            return
