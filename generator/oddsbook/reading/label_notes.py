"""A label is only a name. But one such as "Half" or "3 rays" may be meant as an order, so that reading is noted."""

from collections.abc import Sequence

from oddsbook.reading.spans.lexicon import Lexicon
from oddsbook.reading.spans.pieces import pieces_of
from oddsbook.reading.spans.tokens import Token, spelled
from oddsbook.reading.wording import message, notation


def label_note(tokens: Sequence[Token], roll: str, lexicon: Lexicon) -> tuple[str, str] | None:
    """What to say, and the notation of `roll` if the statement's only label were obeyed."""
    labels = [label[:-1] for label, _, _ in pieces_of(tokens) if label]
    if len(labels) != 1:
        return None
    words = [token.word for token in lexicon.translated(labels[0])]
    text, terms = " ".join(words), roll.replace(" ", "").split("+")
    said = message("note_label", typed=spelled(labels[0]))
    if text in lexicon.lists["halving"]:
        return said, notation("halved", roll=roll)
    if text in lexicon.lists["doubling"]:
        return said, notation("doubled", roll=roll)
    if text in lexicon.lists["critical"] and all(term.isalnum() for term in terms):
        return said, "+".join([roll, *(term for term in terms if not term.isdigit())])
    if len(words) == 2 and words[0].isdigit() and words[1] in lexicon.lists["repeated"]:
        return said, notation("repeated", roll=roll, times=words[0])
    return None
