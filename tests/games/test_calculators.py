"""The board, miniatures, card and dice pages' controls reach their rules, and give the known figures."""

from fractions import Fraction

import pytest


def rolls_of(odds, values):
    chosen = {name: odds.parameters[name].control.find(value, odds.rulebook) for name, value in values.items()}
    return [odds.roll(question, odds.defaults | chosen) for question in odds.questions]


ONE_SHOT = {"attacks": "1", "wounds": 1}
BIG_GUN = {"attacks": "1", "skill": "Torrent", "strength": 8, "ap": -4, "damage": "d6+1", "wounds": 6, "models": 1}


@pytest.mark.parametrize(
    ("calculator", "values", "expected"),
    [
        ("warhammer-attacks#attack", {}, "1.606697"),
        ("warhammer-attacks#attack", BIG_GUN, "5/18"),
        ("warhammer-attacks#attack", BIG_GUN | {"invulnerable": "4+", "wound_reroll": "Ones"}, "35/216"),
        ("warhammer-attacks#attack", ONE_SHOT | {"damage": "1", "feel_no_pain": "5+", "anti": "2+"}, "10/81"),
        ("warhammer-attacks#attack", ONE_SHOT | {"lethal": True}, "5/36"),
        ("warhammer-attacks#attack", ONE_SHOT | {"devastating": True, "hit_reroll": "Misses"}, "20/81"),
        ("genesys#check", {}, "7997/12288"),
        ("vampire#test", {"dice": 2, "difficulty": 4}, "1/100"),
        ("cortex-prime#test", {"fours": 1, "sixes": 0, "eights": 0, "difficulty": "3"}, "1/4"),
        ("one-roll-engine#match", {}, "1061/1250"),
        ("one-roll-engine#match", {"dice": 1, "wiggle": 1, "height": 8}, "3/10"),
        ("legend-of-the-five-rings#roll", {"rolled": 1, "kept": 1, "target": 20, "bonus": 4}, "1/20"),
        ("yahtzee#alike", {"rolls": "A new turn"}, "347897/7558272"),
        ("farkle#roll", {"dice": 6}, "5/216"),
        ("liars-dice#bid", {"bid": 10, "mine": 2, "hidden": 20}, "0.338529"),
        ("catan#numbers", {}, "90335/104976"),
        ("backgammon#shot", {}, "17/36"),
        ("blood-bowl#block", {}, "3/4"),
        ("blood-bowl#block", {"their_dodge": True}, "5/9"),
        ("blood-bowl#block", {"their_dodge": True, "tackle": True}, "3/4"),
        ("x-wing#attack", {}, "6273/4096"),
        ("axis-and-allies#battle", {"their_infantry": 3, "their_artillery": 1}, "0.376718"),
        ("gloomhaven#attack", {"needed": 6, "blesses": 3, "curses": 1}, "1/6"),
        ("craps#bet", {}, "140/99"),
    ],
)
def test_the_large_figure(calculators, calculator, values, expected):
    odds = calculators[calculator]
    question, measure = odds.figure
    assert round(measure.of(rolls_of(odds, values)[question]), 6) == round(Fraction(expected), 6)


@pytest.mark.parametrize(
    ("calculator", "values", "advice"),
    [
        ("pig-and-threes#pig", {"points": 19}, "Roll"),
        ("pig-and-threes#pig", {"points": 20}, "Hold"),
    ],
)
def test_what_to_do(calculators, calculator, values, advice):
    odds = calculators[calculator]
    assert odds.questions[odds.best_of(rolls_of(odds, values))].label == advice
