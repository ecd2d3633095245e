"""oddsbook dice with pasted text, with several rolls, and with an owner's words."""

import csv
import io
import json
from fractions import Fraction

import pytest

from oddsbook import distribution

WORDS = """
[words]
damage_types = ["warp", "Säure"]
"mit Vorteil" = "with advantage"
"über" = "over"
"{n} boons" = "+ {n}d6kh1"
fireball = "8d6 fire damage"
"""


def as_json(ask, *arguments):
    status, out, messages = ask("dice", *arguments, "--format", "json")
    assert (status, messages) == (0, "")
    return json.loads(out)


def test_each_of_several_rolls_is_as_it_would_be_alone(ask):
    alone = [as_json(ask, text) for text in ("sword: 2d6", "1d20cs20")]
    assert as_json(ask, "sword: 2d6, 1d20cs20") == {"rolls": alone}
    assert [(each["label"], each["expression"], len(each["notes"])) for each in alone] == [
        ("sword", "2d6", 0),
        ("", "1d20cs20", 1),
    ]


def test_an_attack_leads_with_its_damage_and_lists_the_roll_to_hit(ask):
    out = ask("dice", "+5 to hit, 1d8+3 slashing")[1]
    assert out.startswith("1d8+3: 7.50 on average")
    assert out.split()[-4:] == ["to", "hit:", "d20+5", "15.50"]
    rolls = as_json(ask, "+5 to hit, 1d8+3 slashing")["rolls"]
    assert [(each["mean"], each["aside"]) for each in rolls] == [("31/2", True), ("15/2", False)]


def test_separate_arguments_are_still_added(ask):
    assert as_json(ask, "2d6", "d12")["mean"] == "27/2"


def test_the_tables_compare_the_rolls(ask):
    lines = [line.split() for line in ask("dice", "2d6 vs d12")[1].splitlines()]
    assert lines[0] == ["2d6:", "7.00", "on", "average,", "the", "highest"]
    assert ["7", "58.33%", "50.00%"] in lines
    assert lines[-2:] == [["2d6", "50.00%"], ["d12", "41.67%"]]


def test_tests_are_compared_by_their_chances(ask):
    out = ask("dice", "d20 >= 11, d20 with advantage at least 11")[1]
    assert out.startswith("2d20kh1 >= 11: 75.00%, the likeliest")
    assert "At least" not in out


def test_many_rolls_and_long_names_stay_narrow(ask):
    out = ask("dice", ", ".join(f"a sword that is much too long {n}: d6+{n}" for n in range(20)))[1]
    tables = out.partition("\n\n")[2]
    assert max(map(len, tables.splitlines())) < 100
    assert tables.count("a sword that is much too long 19") == 2


def test_csv_has_a_row_for_each_total_of_each_roll(ask):
    rows = list(csv.DictReader(io.StringIO(ask("dice", "=cmd: d2, d3", "--format", "csv")[1])))
    assert [(row["roll"], row["label"], row["expression"], row["total"]) for row in rows] == [
        *(("1", "'=cmd", "d2", total) for total in "12"),
        *(("2", "", "d3", total) for total in "123"),
    ]


def test_counts_come_in_blocks(ask):
    assert ask("dice", "coin: d2, 3", "--format", "counts")[1] == "# coin: d2\n1       1\n2       1\n\n# 3\n3       1\n"


@pytest.mark.parametrize("form", ["table", "csv", "counts"])
def test_the_notation_and_the_notes_are_always_shown(ask, form):
    _, out, messages = ask("dice", "d100 under 35", "--format", form)
    shown = out if form == "table" else messages
    assert "d100 < 35" in shown
    assert "d100 <= 35" in shown
    assert form == "table" or out == ask("dice", "d100 < 35", "--format", form)[1]


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("W20+2 MIT VORTEIL Über 12", "2W20kh1+2 > 12"),
        ("9 (2d6) warp damage plus 1d4 säure", "2d6 + 1d4"),
        ("d20 2 boons", "d20 + 2d6kh1"),
        ("fireball: fireball", "8d6"),
    ],
)
def test_an_owners_words(ask, project, text, notation):
    project.append("dice.toml", WORDS)
    assert as_json(ask, text)["expression"] == notation
    assert distribution(text, content=project.content).mean == Fraction(as_json(ask, notation)["mean"])


def test_an_owners_words_reach_the_site(project):
    project.append("dice.toml", WORDS)
    project.build()
    assert "mit vorteil" in project.page("data/language.js")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('damage_types = "warp"', "a list of words"),
        ("boon = 3", "text in quotes"),
        ('"{n}" = "d6"', "needs a letter"),
        ('"{n} boons" = "{m}d6"', "{m} is not in the phrase"),
    ],
)
def test_a_mistake_in_the_words_is_placed(ask, project, line, problem):
    project.append("dice.toml", f"\n[words]\n{line}\n")
    for report in (project.problems(), ask("dice", "8d6 fire")[2]):
        assert "dice.toml, line" in report
        assert problem in report


def test_the_hint_about_the_content_folder_comes_once(ask, tmp_path):
    (tmp_path / "dice.toml").touch()
    assert ask("dice", "half of 8d6")[2].count("--content .") == 1
