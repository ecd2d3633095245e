"""Stat blocks, spell text, chat macros, plain words and several rolls at once."""

import re
from fractions import Fraction
from itertools import product

import pytest

from oddsbook import OddsbookError, distribution
from oddsbook.display.numbers import decimal
from oddsbook.language.syntax.rulebook import Rulebook, definitions_in
from oddsbook.reading.pasted import read_rolls
from oddsbook.reading.spans.lexicon import Vocabulary
from oddsbook.sources import bundled
from tests.reading.texts import BLOCKS, CLAW, NOTED, READ, REFUSED, UNNOTED

MANUAL = (bundled("docs") / "pasting.md").read_text("utf-8")


def notation(text, **options):
    rolls = read_rolls(text, **options)
    return ", ".join("~" * each.is_aside + f"{each.label}: " * bool(each.label) + each.roll.text for each in rolls)


def refusal(text):
    with pytest.raises(OddsbookError) as caught:
        read_rolls(text)
    return caught.value


@pytest.mark.parametrize("text", READ)
def test_the_notation_arrived_at(text):
    assert notation(text) == READ[text]


@pytest.mark.parametrize("text", BLOCKS)
def test_every_die_of_a_block_is_in_a_roll_and_the_damage_leads(text):
    means = ["*" * (not each.is_aside) + f"{float(each.roll.distribution.mean):g}" for each in read_rolls(text)]
    assert " ".join(means) == BLOCKS[text]


def test_each_action_of_a_longer_paste_is_read():
    text = f"Rake. {CLAW}.\nButt. Melee Weapon Attack: +2 to hit, reach 5 ft.,\none target. Hit: 3 (1d6) damage.\n2d6+3"
    assert notation(text) == "~Rake to hit: d20+6, Rake damage: 2d6 + 4, ~Butt to hit: d20+2, Butt damage: 1d6, 2d6+3"


def test_the_prose_that_is_left_over_is_shown():
    text = f"Rake. {CLAW.replace('11', '12')}, and the foe is pushed 5 feet."
    _, damage = read_rolls(text)
    assert [text[start:end] for start, end in damage.unused] == [
        *("reach 5 ft., one target", "12", "and the foe is pushed 5 feet")
    ]
    assert damage.notes[0].text.startswith('Not used: "reach 5 ft., one target", "12"')


@pytest.mark.parametrize(
    ("bonus", "ac", "edge"), [(7, 16, ""), (11, 12, ""), (2, 25, ""), (9, 10, "dis"), (-1, 19, "adv")]
)
def test_an_attack_against_a_plain_count_of_its_rolls(bonus, ac, edge):
    rolls = [{"": min(pair[:1]), "dis": min(pair), "adv": max(pair)}[edge] for pair in product(range(1, 21), repeat=2)]
    hits = [roll for roll in rolls if roll == 20 or (roll > 1 and roll + bonus >= ac)]
    damage = sum(Fraction(9, 2) * (1 + (roll == 20)) + 4 for roll in hits)
    chance, dealt, on_a_hit = read_rolls(f"{bonus:+} to hit {edge}, 1d8+4 damage vs AC {ac}")
    assert chance.roll.chance == Fraction(len(hits), 400)
    assert (dealt.roll.distribution.mean, on_a_hit.roll.distribution.mean) == (damage / 400, Fraction(17, 2))
    assert read_rolls(f"d20{bonus:+} vs AC {ac} {edge}")[0].roll.chance == chance.roll.chance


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
    ("text", "before", "fault"),
    [
        ("8d6   Fire damage plus  2d6 Flumph", "8d6   Fire damage plus  2d6 ", "Flumph"),
        ("d4\n  b: 5d10>=8  # pool\nd6", "d4\n  b: ", "5d10>=8"),
        ("d4 × 2\nrr: let r =   d6 in r ≥ rr", "d4 × 2\nrr: let r =   d6 in r ≥ ", "rr"),
        ("d66 table:  d66", "d66 table:  ", "d66"),
        ("**two** sixes on 2d6 flumph", "**two** sixes on 2d6 ", "flumph"),
    ],
)
def test_a_refusal_knows_its_place_in_what_was_typed(text, before, fault):
    assert refusal(text).place == (len(before), len(before) + len(fault))


def test_a_typed_rule_hides_the_contents_from_the_text_alone():
    rules = Rulebook(definitions_in("def bonus() = 1\ndef hit() = d4 + bonus()", "rules.md", 1))
    rolls = read_rolls("def bonus() = 100\nhit()\nbonus()", rules=rules)
    assert [each.roll.distribution.mean for each in rolls] == [Fraction(7, 2), 100]


def test_an_owners_words_are_read_with_the_rest():
    own = Vocabulary(
        ("warp",), (("mit vorteil", "with advantage"), ("{n} boons", "+ {n}d6kh1"), ("w{n} explodiert", "d{n}!"))
    )
    texts = ["W20+2 mit Vorteil", "d20 2 boons vs DC 12", "9 (2d6+2) warp damage", "W6 explodiert"]
    read = [notation(text, vocabulary=lambda: own) for text in texts]
    assert read == ["2W20kh1+2", "d20 + 2d6kh1 >= 12", "2d6+2", "d6!"]


def test_the_function_for_one_roll_gives_the_one_that_leads_and_refuses_several():
    assert distribution("4d6 drop lowest") == distribution("4d6dl1")
    assert distribution(CLAW) == distribution("2d6+4")
    for several in ("2d6, d12", "2d6\nd12"):
        with pytest.raises(OddsbookError, match="holds 2 rolls"):
            distribution(several)
    with pytest.raises(OddsbookError, match="tens and units"):
        distribution("d66")


def test_a_hundred_rolls_and_no_more():
    assert len(read_rolls(" vs ".join(["d6"] * 100))) == 100
    for between in (", ", "\n"):
        with pytest.raises(OddsbookError, match="101 rolls"):
            read_rolls(between.join(["d6"] * 101))


def test_the_readings_in_the_manual():
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|$", MANUAL, re.MULTILINE)
    assert len(rows) > 20
    assert [(typed, notation(typed).replace("~", "")) for typed, _ in rows] == rows


def test_the_differences_in_the_manual():
    rows = re.findall(r"^\| `([^`]+)` \| ([^|]+) \| .+: (`.+`) \|$", MANUAL, re.MULTILINE)
    assert len(rows) > 15
    for typed, mean, spellings in rows:
        others = re.findall("`(.+?)`", spellings)
        if mean == "offers":
            assert [offer.text for offer in refusal(typed).offers] == others
            continue
        (read,) = read_rolls(typed)
        assert decimal(read.roll.distribution.mean) + ", noted" * bool(read.notes) == mean, typed
        assert [note.roll.text for note in read.notes] in ([], others)
        assert distribution(others[0]) != read.roll.distribution
