"""A d6! can beat a d6 with +70, though none of its counted faces does. So nothing may read 0% or 100%."""

import re

from tests.risk.test_twin_house_rules import SHIPPED
from tests.twin.questions import asked

LONG_SHOT = ["--set", "attacker_dice=d6!", "--set", "defender_bonus=70"]
CERTAINTY = re.compile(r"(?<![0-9.])(?:0|100)%")
RULE_SET = """
[rules.long]
title = "Long shot"
base = "classic"
attacker_dice = ["d6!"]
defender_dice = ["d6"]
defender_bonus = [70]
survivors = 2
"""


def test_a_round_lists_the_result_that_was_cut_off(ask):
    _, out, _ = ask("risk", "round", 1, 1, *LONG_SHOT)
    assert out.startswith("<0.01% that the attacker loses nothing")
    assert re.findall(r"(\w+ loses 1) +(\S+)", out) == [("Defender loses 1", "<0.01%"), ("Attacker loses 1", ">99.99%")]
    [answer] = asked(["round 1 v 1 attacker_dice=d6! defender_bonus=70"], SHIPPED)
    assert answer["figure"] == "<0.01%"
    assert answer["facts"] == [["Defender loses 1", "<0.01%"], ["Attacker loses 1", ">99.99%"]]


def test_only_the_worst_ending_or_better_is_certain(ask):
    _, out, _ = ask("risk", "battle", 2, 1, *LONG_SHOT)
    assert re.search(r"Held, 1 defender left +>99.99% +100%", out) and len(CERTAINTY.findall(out)) == 1
    [answer] = asked(["2 v 1 attacker_dice=d6! defender_bonus=70"], SHIPPED, late=["lateTables", "chart"])
    assert answer["lateTables"][0]["rows"] == [["Held, 1 defender left", ">99.99%", "100%"]]
    assert not CERTAINTY.search(str(answer["chart"]))


def test_a_sure_win_is_not_promised(ask):
    _, out, _ = ask("risk", "need", 90, 1, "--set", "defender_dice=d6!", "--set", "attacker_bonus=70")
    assert "win >99.99% of the time" in out
    [answer] = asked(["need 90% 1 defender_dice=d6! attacker_bonus=70"], SHIPPED)
    assert answer["facts"][0] == ["Their chance", ">99.99%"]


def test_a_die_that_is_not_rolled_leaves_no_doubt(ask):
    _, out, _ = ask("risk", "round", 1, 1, "--set", "attacker_dice=d6,d6!", "--set", "defender_bonus=70")
    [answer] = asked(["round 1 v 1 attacker_dice=d6,d6! defender_bonus=70"], SHIPPED)
    assert (out.split()[0], answer["figure"]) == ("0%", "0%")


def test_a_face_past_the_cut_can_be_rolled(ask):
    _, out, _ = ask("risk", "rolled", 80, 3, *LONG_SHOT)
    [answer] = asked(["rolled 80 v 3 attacker_dice=d6! defender_bonus=70"], SHIPPED)
    assert (out.splitlines()[0], answer["figure"]) == ("The attacker loses 0 and the defender 1", "0 : 1")


def test_the_pages_promise_nothing(project):
    rules = project.root / "content/risk.toml"
    rules.write_text(rules.read_text() + RULE_SET)
    project.build()

    def certainties(path):
        return CERTAINTY.findall(re.sub(r' style="[^"]*"', "", (project.out / path).read_text()))

    assert certainties("risk/rules/long.html") == certainties("risk/index.html") == []
    assert certainties("risk/battles/long-2v1.html") == ["100%"]
