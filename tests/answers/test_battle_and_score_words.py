"""Battles and ability scores in players' words: answered if every word has one use, and otherwise offered."""

import re

from oddsbook.content.load import risk_content, stats_content
from tests.twin.questions import asked

ARRAY = "15 14 13 12 10 8"
# Each text, and the plain question that it means.
PLAIN = {
    "10 attackers vs 5 defenders": "10 v 5",
    "10 attackers, 5 defenders": "10 v 5",
    "What are the odds of 10 armies beating 5?": "10 v 5",
    "can ten troops take five": "10 v 5",
    "attack 5 with 10": "10 v 5",
    "attacking with 10 against 5 in Risk": "10 v 5",
    "attackers: 10, defenders: 5": "10 v 5",
    "should I attack 5 with 10": "10 v 5",
    "10 v 5 chance to win": "10 v 5",
    "stats 15+ 14+": "stats 15 14",
    f"I rolled {ARRAY}, is that good?": f"rate {ARRAY}",
    f"is {ARRAY} a good array for 3d6": f"rate {ARRAY} 3d6",
    "risk 10 5": "10 v 5",
    "10v5": "10 v 5",
    "capital 10 vs. 5": "10 v 5 capital",
    "10 v 5 (capital)": "10 v 5 capital",
    "10 with a leader against 5 under Capital rules": "10 v 5 capital+leader",
    "10 v 5 five against three": "10 v 5 five-v-three",
    "oddsbook risk battle 9 7 --rules=capital --set ties=attacker": "9 v 7 capital attacker wins ties",
    "12 v 3 then 4 and 2, keeping 2 back": "12 v 3,4,2 reserve 2",
    "10 v 5 stop until 3": "10 v 5 reserve 3",
    "how many for 90% against 12 defenders": "need 90% v 12",
    "How many armies do I need for a 90% chance of beating 12?": "need 90% v 12",
    "armies to take 12 with 90 percent": "need 90% v 12",
    "attacker rolled 6 3 2, defender rolled 5 3": "rolled 6,3,2 v 5,3",
    "defender rolled 5 3 and attacker got 6 3 2": "rolled 6,3,2 v 5,3",
    "3 dice vs 2 dice": "round 3 v 2",
    f"is {ARRAY} good": f"rate {ARRAY}",
    f"How good are my stats: {ARRAY}?": f"rate {ARRAY}",
    "are 15/14/13/12/10/8 any good with 3d6": f"rate {ARRAY} 3d6",
    "rate str 15 dex 14 con 13 int 12 wis 10 cha 8": f"rate {ARRAY}",
    f"rate my array [{ARRAY}] with 4d6, drop the lowest": f"rate {ARRAY} 4d6-drop-lowest",
    "chance of stats 15 and 14 using 2d6+6, six tries": "stats 15 14 2d6+6 6 tries",
    "stats 15 14 rolls 7 tries 3": "stats 15 14 7 rolls 3 tries",
    "stats 15 14 3d6 + 1 in order": "stats 15 14 1+3d6 in order",
}
OFFERS = {
    "how many armies to beat 10": ["need 50% v 10", "need 80% v 10", "need 95% v 10"],
    "I rolled 6 3 and they rolled 5 3": ["rolled 6, 3 v 5, 3", "rolled 5, 3 v 6, 3"],
    "5 defenders vs 10 attackers": ["10 v 5"],
    "I have 10 armies and he has 6": ["10 v 6", "6 v 10"],
    "10 v 5 defender odds": ["10 v 5"],
    "10 v 5 capital then 3": [],
    "10 v 5 capitol": ["10 v 5 capital"],
    "10 v 5 +1": [],
    "10 v 5 defender wins": ["10 v 5"],
    "chance to lose 10 armies v 5": ["10 v 5"],
    "round 3 v 2 stop at 1": ["round 3 v 2"],
    f"rate {ARRAY} 4d6": [f"rate {ARRAY} 4d6kh3", f"rate {ARRAY} score 4d6"],
    "15 14 13": ["stats 15 14 13"],
    f"point buy {ARRAY}": [f"rate {ARRAY}"],
    "str 15 cha 17": ["stats 15 17", "stats 15 17 in order"],
}
NEITHER = ["+5 vs 15", "-1 vs 15", "10 v -5", "4 infantry attack 3 tanks", "chance to score 10 with 2d6", "100/5/2"]


def replies(questions):
    return dict(zip(questions, asked(questions, risk_content(None), stats_content(None)), strict=True))


def meaning(answer):
    return answer.get("figure"), answer.get("sentence"), answer.get("reading")


def test_words_with_one_sense_are_answered():
    answers = replies([*PLAIN, *PLAIN.values()])
    for text, meant in PLAIN.items():
        assert answers[text].get("figure", answers[text]) == answers[meant]["figure"], text


def test_other_words_get_offers_with_their_figures():
    for text, answer in replies(list(OFFERS)).items():
        offers = [each["instead"]["question"] for each in answer.get("readings", [])]
        assert "figure" not in answer, text
        assert offers == OFFERS[text], text
        assert all(each["figure"] for each in answer.get("readings", []))


def test_other_games_and_arithmetic_are_left_alone():
    for text, answer in replies(NEITHER).items():
        assert not re.search("defender|to meet|minimums|rule set", str(answer)), text


def test_no_number_sign_or_word_is_dropped():
    changed = {}
    for text in PLAIN:
        for number in re.finditer(r"(?<![\w.])\d+", text):
            for new in (str(int(number[0]) + 1), f"-{number[0]}"):
                changed[text[: number.start()] + new + text[number.end() :]] = text
        for gap in re.finditer("^| |$", text):
            changed[f"{text[: gap.start()]} zorp {text[gap.end() :]}"] = text
    answers = replies([*PLAIN, *changed])
    for text, original in changed.items():
        answer, before = answers[text], answers[original]
        assert "figure" not in answer or (meaning(answer), answer.get("pairs")) != (
            meaning(before),
            before.get("pairs"),
        ), text
