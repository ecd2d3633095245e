"""A refusal of typed text. It quotes only what was typed, and every offer in it is a text that can be read."""

from collections.abc import Callable, Iterator, Sequence

from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.syntax.source import NotationError, Offer, Source, Span
from oddsbook.reading.spans.tokens import Place, Token, place_of, spelled, typed_place

MOST_CHOICES = 3  # Made for the user in one offer.
MOST_CHARACTERS_TRIED = 30_000
FEWEST_CHARACTERS = 300  # What one try counts for at least.
MOST_QUOTED = 4


class TypedError(NotationError):
    """It knows its places in the text as it was typed."""

    place: Place  # Of the fault.
    replaces: Place  # What each offer stands in for.
    unused: Sequence[Place] = ()  # Words that were not understood.


def refusal(statement: Sequence[Token], place: Place, cause: str, offers: Sequence[Offer], key: str) -> TypedError:
    text = spelled(statement)
    error = TypedError(Span(Source(text), 0, len(text)), cause, offers, key)
    error.place, error.replaces = place, place_of(statement)
    return error


def located(span: Span, tokens: Sequence[Token]) -> Place | None:
    """Where a stretch of notation was typed, if it was typed as it stands."""
    text, fault = spelled(tokens).lower(), span.typed.lower()
    context, _ = span.context()
    if (start := text.find(context.typed.lower())) >= 0:
        start += span.start - context.start
    elif fault.strip() and text.count(fault) == 1:
        start = text.index(fault)
    else:
        return None
    return typed_place(tokens, start, start + len(fault))


def runs_of_words(tokens: Sequence[Token], among: Sequence[Token]) -> list[Place]:
    """The places of the tokens, with neighbours joined, and without the punctuation around them."""
    starts = {token.start for token in tokens}
    runs: list[list[Token]] = [[]]
    for token in among:
        if token.start in starts:
            runs[-1].append(token)
        else:
            runs.append([])
    words = [[token for token in run if token.kind != "sign" or not token.word.isascii()] for run in runs]
    return [place_of(run) for run in words if run]


def quoted_places(typed: str, places: Sequence[Place]) -> str:
    quotes = [quoted(" ".join(typed[start:end].split()), 60) for start, end in places[:MOST_QUOTED]]
    return ", ".join(quotes) + (" and more" if len(places) > MOST_QUOTED else "")


class OfferCheck:
    """Follows each offer through any further refusals, to a text that can be read."""

    def __init__(self, read: Callable[[str], None]) -> None:
        """`read` refuses a text that cannot be read."""
        self.read = read
        self.characters_left = MOST_CHARACTERS_TRIED

    def readable(self, offers: Sequence[Offer]) -> list[Offer]:
        followed = (next(self._followed(offer.text, [offer.meaning]), None) for offer in offers)
        distinct: dict[str, Offer] = {}
        for offer in filter(None, followed):
            distinct.setdefault(offer.text, offer)
        return list(distinct.values())

    def _followed(self, text: str, meanings: list[str]) -> Iterator[Offer]:
        self.characters_left -= max(len(text), FEWEST_CHARACTERS)
        if self.characters_left < 0 or len(set(meanings)) > MOST_CHOICES:
            return
        try:
            self.read(text)
            yield Offer(text, "; ".join(dict.fromkeys(meanings)))
        except NotationError as error:
            for offer in sorted(error.offers, key=lambda offer: offer.meaning not in meanings):
                yield from self._followed(offer.text, [*meanings, offer.meaning])
        except OddsbookError:
            return
