"""What must hold of any text, so that a large figure is never one for a question that was not asked."""

import re
from random import Random

from oddsbook import OddsbookError
from oddsbook.reading.pasted import read_rolls
from oddsbook.reading.programs import is_program
from tests.reading.jumble import jumble
from tests.reading.texts import BLOCKS
from tests.reading.variations import TEXTS, changed, with_line_break, with_unknown_word

PASSED_OVER = r"(?:#|//).*|\\[^\\]*\\"  # Comments


def read(text):
    try:
        return read_rolls(text)
    except OddsbookError:
        return []


def reading(rolls):
    return [(each.label, each.roll.statement) for each in rolls]


def figures(rolls):
    return [(each.is_aside, each.roll.reading.lower()) for each in rolls]


def is_unnoticed(text, variation, at):
    rolls = read(variation)
    unused = [place for each in rolls for place in each.unused]
    unused += [found.span() for found in re.finditer(PASSED_OVER, variation)]
    return rolls and reading(rolls) == reading(read(text)) and not any(start <= at < end for start, end in unused)


# A program's figures are held to AnyDice's own, and a rule that nothing calls changes no reading.
ANSWERED = [text for text in TEXTS if not is_program(text) and not re.search("def .*[;\n]", text) and read(text)]


def test_most_texts_are_answered():
    assert len(ANSWERED) > 250


def test_no_changed_number_sign_or_die_goes_unnoticed():
    assert [each for text in ANSWERED for each, at in changed(text) if is_unnoticed(text, each, at)] == []


def test_no_unknown_word_goes_unnoticed():
    assert [each for text in ANSWERED for each, at in with_unknown_word(text) if is_unnoticed(text, each, at)] == []


def test_a_label_changes_no_figure():
    texts = [text for text in ANSWERED if "\n" not in text]
    assert [text for text in texts if figures(read(f"Mine: {text}")) != figures(read(text))] == []


def test_capitals_change_no_figure():
    cased = [(text, case(text)) for text in ANSWERED for case in (str.upper, str.lower)]
    assert [each for text, each in cased if figures(read(each)) != figures(read(text))] == []


def test_a_line_break_inside_a_frame_changes_no_figure():
    broken = [(text, each) for text in BLOCKS for each in with_line_break(text, 20)]
    assert [each for text, each in broken if figures(read(each)) != figures(read(text))] == []


def test_every_offer_is_answered_and_every_refusal_quotes_only_what_was_typed():
    offered = 0
    for text in [*TEXTS, *(jumble(Random(seed)) for seed in range(600))]:
        try:
            read_rolls(text)
        except OddsbookError as error:
            if getattr(error, "key", "") in ("unknown_words", "misplaced"):
                assert all(
                    quote.rstrip("…") in text.replace("\n", " ") for quote in re.findall('"(.*?)"', error.cause)
                ), text
            for offer in getattr(error, "offers", []):
                start, end = error.replaces
                # Another line may have a fault of its own.
                assert read(text[:start] + offer.text + text[end:]) or read(offer.text), (text, offer.text)
                offered += 1
    assert offered > 400
