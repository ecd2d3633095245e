"""Stat blocks, spell text, chat macros, plain words and several rolls at once."""

import re
from fractions import Fraction
from random import Random

import pytest

from oddsbook import OddsbookError, distribution
from oddsbook.display.numbers import decimal
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook, definitions_in
from oddsbook.language.syntax.source import NotationError
from oddsbook.language.wording import data
from oddsbook.reading.lines import Labelled, joined
from oddsbook.reading.pasted import read_rolls
from oddsbook.reading.phrases import Vocabulary, phrasebook
from oddsbook.sources import bundled
from tests.language.jumble import jumble
from tests.reading.pasted import NOTED, READ, REFUSED, UNNOTED

MANUAL = (bundled("docs") / "pasting.md").read_text("utf-8")


def notation(text, **options):
    return joined([Labelled(each.label, each.roll.text) for each in read_rolls(text, **options)])


def refusal(text):
    with pytest.raises(OddsbookError) as caught:
        read_rolls(text)
    return caught.value


@pytest.mark.parametrize("text", READ)
def test_the_notation_arrived_at(text):
    assert notation(text) == READ[text]


@pytest.mark.parametrize("text", NOTED)
def test_a_note_gives_the_other_spelling(text):
    ((note,),) = [each.notes for each in read_rolls(text)]
    assert note.roll.text == NOTED[text]
    assert note.text.endswith(f": {NOTED[text]}")
    assert note.roll.distribution != distribution(text)


@pytest.mark.parametrize("text", UNNOTED)
def test_no_needless_note(text):
    assert [each.notes for each in read_rolls(text)] == [()]


@pytest.mark.parametrize("text", REFUSED)
def test_the_refusal_and_its_offers(text):
    error, (words, offers) = refusal(text), REFUSED[text]
    assert words in str(error)
    assert [offer.text for offer in getattr(error, "offers", [])] == offers


@pytest.mark.parametrize(
    ("text", "fault", "line"),
    [
        ("8d6   Fire damage plus  2d6 Flumph", "Flumph", "8d6   Fire damage plus  2d6 Flumph"),
        ("d4\n  b: 5d10>=8  # pool\nd6", "5d10>=8", "  b: 5d10>=8  # pool"),
        ("output d6\noutput {1,2}", "{1,2}", "output {1,2}"),
    ],
)
def test_a_refusal_knows_its_place_in_what_was_typed(text, fault, line):
    error = refusal(text)
    assert (text[slice(*error.place)], text[slice(*error.replaces)]) == (fault, line)


def test_any_jumble_is_read_or_refused_in_whole_words_with_offers_that_work():
    read = offered = 0
    for seed in range(1000):
        text = jumble(Random(seed))
        try:
            rolls = [roll for each in read_rolls(text) for roll in (each.roll, *(note.roll for note in each.notes))]
            assert all(Roll(roll.text).tree == roll.tree for roll in rolls), text
            read += 1
        except NotationError as error:
            if quote := re.match(r'cannot read "([^\W\d]+)', error.cause):
                assert re.search(rf"(?<![^\W\d]){quote[1]}(?![^\W\d])", error.span.source.text), text
            for offer in error.offers:
                # Where the size or number of dice is rolled, a fault may show in one case, which reading cannot know.
                rolls = [each.roll for each in read_rolls(offer.text, depth=2)]
                assert all(roll.distribution.outcomes for roll in rolls if not re.search(r"d\(s\)|\)d", roll.text)), (
                    text
                )
                offered += 1
    assert read > 150
    assert offered > 500


def test_lines_that_make_one_expression_are_still_added_at_the_command_line():
    (whole,) = read_rolls("2d6\nd12", joins_lines=True)
    assert whole.roll.distribution.mean == distribution("2d6\nd12").mean == Fraction(27, 2)
    assert whole.notes[0].text.endswith("2d6, d12")
    assert notation("a: 2d6\nd12", joins_lines=True) == "a: 2d6, d12"


def test_a_typed_rule_hides_the_contents_from_the_text_alone():
    rules = Rulebook(definitions_in("def bonus() = 1\ndef hit() = d4 + bonus()", "rules.md", 1))
    rolls = read_rolls("def bonus() = 100\nhit()\nbonus()", rules=rules)
    assert [each.roll.distribution.mean for each in rolls] == [Fraction(7, 2), 100]


def test_the_function_for_one_roll_reads_text_and_refuses_several():
    assert distribution("4d6 drop lowest") == distribution("4d6dl1")
    with pytest.raises(OddsbookError, match="holds 2 rolls"):
        distribution("2d6, d12")


def test_a_hundred_rolls_and_no_more():
    assert len(read_rolls(" vs ".join(["d6"] * 100))) == 100
    for between in (", ", "\n", "\noutput "):
        with pytest.raises(OddsbookError, match="101 rolls"):
            read_rolls(between.lstrip(", \n") + between.join(["d6"] * 101))


def test_plain_notation_never_asks_for_the_phrases():
    def vocabulary():
        raise AssertionError

    assert notation("4d6kh3 + 2", vocabulary=vocabulary) == "4d6kh3 + 2"


def test_every_pattern_means_the_same_in_the_browser_and_has_its_messages():
    book = phrasebook(Vocabulary())
    for phrase in (*book.line, *book.roll):
        assert not re.search(r"\(\?(?![:=!])|\\[AZsp]|[*+?}]\+", re.sub(r"\\[(*+?}]|\[[^]]*]", "_", phrase["find"]))
        keys = [phrase.get("note"), phrase.get("refuse"), *(meaning for _, meaning in phrase.get("offers", []))]
        assert set(filter(None, keys)) <= set(data("messages"))


def test_the_readings_in_the_manual():
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|$", MANUAL, re.MULTILINE)
    assert len(rows) > 20
    assert [(typed, notation(typed)) for typed, _ in rows] == rows


def test_the_differences_in_the_manual():
    rows = re.findall(r"^\| `([^`]+)` \| ([^|]+) \| .+: (`.+`) \|$", MANUAL, re.MULTILINE)
    assert len(rows) > 15
    for typed, mean, spellings in rows:
        others = re.findall("`(.+?)`", spellings)
        if mean == "refused":
            assert {offer.text for offer in refusal(typed).offers} == set(others)
            continue
        ((_, _, roll, notes),) = read_rolls(typed)
        assert decimal(roll.distribution.mean) + ", noted" * bool(notes) == mean, typed
        assert [note.roll.text for note in notes] in ([], others)
        assert distribution(others[0]) != roll.distribution
