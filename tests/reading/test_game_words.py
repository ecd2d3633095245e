"""A game's words earn a figure only when each chose the game, set a control or chose a result."""

import re

from oddsbook.content.book import read_book
from oddsbook.content.games.parameters import pieces_of
from oddsbook.sources import bundled
from tests.reading.variations import changed, with_unknown_word
from tests.twin.box import answers

FIGURES = {
    "shadowrun 6 dice glitch": "6.23%",
    "shadowrun 9 dice threshold 3": "62.28%",
    "ironsworn +2 strong hit": "23.17%",
    "savage worlds d8 - 2": "47.92%",
    "pbta-1": "41.67%",
    "pbta +2 miss": "16.67%",
    "opposed +5 vs +3": "57.25%",
    "4 infantry vs 3 tanks": "20.71%",
    "2 fighters vs 3 infantry": "27.41%",
    "genesys 3 green vs 2 purple": "59.69%",
    "genesys ability 3 difficulty 2": "59.69%",
    "blades 4d6": "93.75%",
    "blades 3 dice resistance": "12.50%",
    "craps hard 8 chance": "9.09%",
    "commander 37 lands 2 to 4": "74.84%",
    "yahtzee 2 3 3 4 6 large straight 2 rolls left": "30.56%",
    "2 attacks +7 vs AC 16 1d8+4": "10.65",
    "mtg how many copies 90% in 9 cards": "13",
    "20 attacks hitting on 3s wounding on 4s 3+ save": "1.61",
    "+5 to hit with bless vs AC 17": "57.50%",
    "7 inch charge 10th edition": "72.22%",
    "+2 vs AC 25": "5.00%",
    "+2 vs AC 99": "5.00%",
    "+5 to hit": "15.50",
    "blood bowl 2 dice against": "25.00%",
    "two attacks +7 to hit 1d8+4 against AC 15": "11.50",
    "24 lands in 60 cards, at least 3 in opening hand": "58.79%",
    "commander 37 lands at most 2": "47.53%",
    "farkle odds with 6 dice": "2.31%",
    "savage worlds d8 wild card vs TN 4": "81.25%",
    "chance of a crit in blades with 4 dice": "13.19%",
}
SLOW_FIGURES = {
    "farkle 1 die 250": "272.55",
    "farkle 3 dice 300": "326.02",
    "farkle 1 dice 250 points": "272.55",
    "28 infantry vs 29 infantry": "0.15%",
}
LEFT_OVER = {
    "mana screw 24 lands": "mana screw",
    "+7 vs AC 16 sharpshooter": "sharpshooter",
    "shadowrun 5e 9 dice": "5e",
    "shadowrun 9 dice against": "against",
}


def shipped_phrases():
    """Each with its slots at their defaults, and its page. One that only sets a control is said beside the title."""
    for article in read_book(bundled("content"))[0].articles:
        calculators = {part.name: part for part in article.parts if hasattr(part, "defaults")}
        for text, name, settings, chooses in article.phrases:
            said = [calculators[name].defaults[each].label if i % 2 else each for i, each in enumerate(pieces_of(text))]
            yield f"{article.about.title} " * (bool(settings) or not chooses) + "".join(said), article.path


def test_the_figure_is_of_what_was_asked(site):
    wanted = FIGURES | SLOW_FIGURES
    assert {typed: each.get("figure") for typed, each in zip(wanted, answers(site, wanted))} == wanted


def test_words_that_set_nothing_earn_no_figure_and_are_named(site):
    for words, answer in zip(LEFT_OVER.values(), answers(site, LEFT_OVER)):
        assert "figure" not in answer
        assert answer["found"][0]["description"].endswith(f"Not used: “{words}”.")
    unsure = [
        "greatsword vs greataxe +3",
        "blades 4d8",
        "glitch",
        "3 lands in opening hand",
        "yahtzee 4 of a kind 1 roll",
        "Shadowrun: 12d6",
    ]
    assert [each.get("figure") for each in answers(site, unsure)] == [None] * len(unsure)


def test_a_label_that_may_be_a_game_gets_each_reading(site):
    wanted = {
        "Shadowrun: 6d6": ["31.96%", "21.00"],
        "Two attacks: +7 vs AC 15, 1d8+4": ["11.50", "5.75"],
        "Call of Cthulhu: d100 vs 60": ["41.00%"],
        "PF2e: +10 vs AC 18, 2d8+4": ["8.90"],
        "Risk: 3d6 vs 2d6": ["10.50"],
    }
    found = answers(site, wanted)
    assert [(each.get("figure"), [one["figure"] for one in each["readings"]]) for each in found] == [
        (None, figures) for figures in wanted.values()
    ]
    offers = [one for each in found for one in each["readings"]]
    again = answers(site, [each["instead"]["question"] for each in offers])
    assert [each["figure"] for each in again] == [each["figure"] for each in offers]
    names = {"D&D: +7 vs AC 15": "65.00%", "Magic: d20+5 vs DC 12": "70.00%", "Fate: 4dF": "0.00"}
    assert [each["figure"] for each in answers(site, names)] == list(names.values())


def test_the_bonus_of_some_dice_fills_no_control(site):
    (answer,) = answers(site, ["dnd attack zork 1d8+4 AC 15"])
    assert "bonus" not in answer["found"][0]["path"]


def test_a_link_leaves_out_a_value_that_was_given_twice(site):
    (answer,) = answers(site, ["4 lands by turn 4 with 24 lands"])
    assert answer["found"][0]["path"] == "games/magic.html#draw.turn=4"


def test_what_was_assumed_is_in_the_sentence(site):
    (answer,) = answers(site, ["vampire 5 dice"])
    assert answer["sentence"] == "to win at difficulty 3, criticals included. Dice pool 5. Assumed: Hunger 2."


def test_every_shipped_phrase_finds_its_own_page_first(site):
    wanted = dict(shipped_phrases())
    assert len(wanted) > 200
    found = [(answer.get("found") or [{"path": ""}])[0]["path"].partition("#")[0] for answer in answers(site, wanted)]
    assert dict(zip(wanted, found)) == wanted


def test_no_changed_number_and_no_unknown_word_goes_unnoticed(site):
    texts = [text for text in dict.fromkeys([*FIGURES, *dict(shipped_phrases())]) if re.search(r"\d", text)]
    pairs = [(text, each) for text in texts for each, _ in changed(text, 1) + with_unknown_word(text, 1)]
    before = dict(zip(texts, answers(site, texts)))
    for (text, variation), answer in zip(pairs, answers(site, [each for _, each in pairs])):
        stated = [(each.get("sentence"), each.get("found")) for each in (answer, before[text])]
        assert "figure" not in answer or stated[0] != stated[1], variation


def test_capitals_change_no_figure(site):
    assert [each["figure"] for each in answers(site, [typed.upper() for typed in FIGURES])] == list(FIGURES.values())
