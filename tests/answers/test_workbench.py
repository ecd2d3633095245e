"""What the workbench and the dice form are told about rolls, against Python's own figures and words."""

import json

import pytest

from oddsbook import distribution
from oddsbook.display import dice
from oddsbook.display.numbers import decimal, percent
from oddsbook.display.spreadsheet import csv_text
from oddsbook.language.roll import Roll
from tests.node import run_node
from tests.twin.box import LATE, answers, replies

ROLLS = ["3d6", "d20", "d2+d20", "d6-d8", "2d6!+d10!", "10*d4", "60d6", "4d6kh3", "5"]


def test_facts_notes_and_csv_are_those_of_a_page(small_site):
    files = replies(small_site, "csv", [{"typed": text} for text in ROLLS])
    for text, answer, file in zip(ROLLS, answers(small_site, ROLLS), files, strict=True):
        roll = Roll(text)
        assert {"Mean": answer["figure"], **dict(answer["facts"])} == dice.summary(roll.distribution)
        assert answer["notes"] == [dice.depth_note(roll)]
        assert file["text"] == csv_text(dice.csv_rows(roll.distribution))


def test_several_rolls_side_by_side(small_site):
    rolls = {"Sword": "2d6", "d12": "d12", "3d4": "3d4", "Twice": "2*d6", "d12 (5)": "d12"}
    typed = "def twice(x) = 2*x\nSword: 2d6\nd12, 3d4\nTwice: twice(d6)\nd12\nHit: d20 >= 12"
    [answer] = answers(small_site, [typed], LATE)
    totals, tests = answer["tables"]
    assert [row[:2] for row in totals["rows"]] == [[name, decimal(distribution(r).mean)] for name, r in rolls.items()]
    assert tests["rows"] == [["Hit", "45.00%"]]
    assert [each["name"] for each in answer["chart"]["views"][0]["series"]] == list(rolls)
    _, at_least, _, _, duels = answer["lateTables"]
    assert duels["rows"] == [
        [name, *("" if name == other else percent(distribution(f"{a} > {b}").mean) for other, b in rolls.items())]
        for name, a in rolls.items()
    ]
    assert at_least["rows"][6] == ["7", *(percent(distribution(roll).at_least(7)) for roll in rolls.values())]


def test_a_label_stays_text_in_a_csv(small_site):
    [file] = replies(small_site, "csv", [{"typed": '+a "b": d2\nc/d: 2'}])
    assert file["name"] == "a-b-c-d.csv"
    assert file["text"].splitlines() == [
        'at_least,"\'+a ""b""",c/d,"exactly: +a ""b""",exactly: c/d,"at_most: +a ""b""",at_most: c/d',
        "1,1,1,0.5,0,0.5,0",
        "2,0.5,1,0.5,1,1,1",
    ]


def test_past_thirty_rolls_the_chart_says_what_it_leaves_out(small_site):
    [answer] = answers(small_site, ["\n".join(f"d{sides}" for sides in range(2, 42))], LATE)
    summary, transposed, exactly, *_ = answer["chart"]["views"]
    assert (len(answer["lateTables"][0]["rows"]), len(exactly["series"])) == (40, 30)
    assert summary["axes"]["x"] == transposed["axes"]["x"] == [f"d{sides}" for sides in range(2, 42)]
    assert [each["text"][-1] for each in summary["series"]] == ["21.00", "11.83"]
    assert (transposed["series"][1]["name"], transposed["series"][1]["text"][:3]) == ("4", ["0%", "0%", "25.00%"])
    assert "first 30" in answer["notes"][0]


def test_a_fault_is_placed_in_what_was_typed(small_site):
    marked = [
        "2d6\n  d8 + «flurry»(3)",
        "def f(x) = x + «y»\nf(1)",
        "2d6 >= 7\n3d6 >= 9\n8d6 «flumph»",
        "d6\n3d6 «+»",
        "d4\nShare: «d6/(d2-1)»",
        "d4 × 2\n(d2-1): d4 +   «d6/(d2-1)»",
        "oddsbook dice '2d6 «zz»'",
    ]
    typed = [text.replace("«", "").replace("»", "") for text in marked]
    for text, wanted, refusal in zip(typed, marked, answers(small_site, typed), strict=True):
        ((start, end),) = refusal["places"]
        assert f"{text[:start]}«{text[start:end]}»{text[end:]}" == wanted


def test_every_reading_has_its_figure(small_site):
    ambiguous, noted, counted, given = answers(
        small_site,
        ["def f() = 2\nd4\nLow: 2d6ro<2 + f()", "Spot: d100 under 35\nd4", "5d10>=8", "let r = d6 in r given r > 4"],
    )
    assert [(each["figure"], each["instead"]["question"]) for each in ambiguous["readings"]] == [
        ("10.33", "def f() = 2\nd4\nLow: 2d6ro<=2 + f()"),
        ("9.83", "def f() = 2\nd4\nLow: 2d6ro<=1 + f()"),
    ]
    note = noted["asides"][-1]
    assert (noted["figure"], note["figure"], note["instead"]["question"]) == (
        "34.00%",
        "35.00%",
        "Spot: d100 <= 35\nd4",
    )
    assert [each["figure"] for each in counted["readings"]] == ["1.50", "99.98%"]
    assert (given["figure"], given["asides"][0]["figure"]) == ("5.50", "33.33%")


def test_a_test_is_worded_by_its_sides_only_where_they_are_whole(small_site):
    plain, rounded = answers(small_site, ["(2d6)+1 > d8", "d4 >= ceil(d6/2)"])
    assert plain["sentence"] == "that (2d6)+1 is more than d8."
    assert rounded["sentence"] == "for d4 >= ceil(d6/2)."


def test_any_spelling_links_to_its_page(small_site):
    found = answers(small_site, ["4d6dl1", "Best: 4D6 k3", "4d6d1 >= 15", "5d6kh3"], ["lateLinks"])
    assert [answer["lateLinks"] for answer in found] == [
        [{"text": "The 4d6kh3 page", "path": "dice/4d6kh3.html"}]
    ] * 3 + [[]]


def test_the_form_takes_any_roll(small_site):
    meant = {
        "2d6*2": "2d6*2+3 >= 12",
        "8d6 fire damage": "8d6+3 >= 12",
        "if d2 == 1 then d20 else d10": "(if d2 == 1 then d20 else d10)+3 >= 12",
        "let r = d20 in r given r > 5": "let r = d20 in r+3 >= 12 given r > 5",
        "def f() = d12 in f()": "d12+3 >= 12",
        "d20 >= 15": "d20+3 >= 15",
        "5d10cs>=8 >= 4": "5d10cs>=8 + 3 >= 4",
    }
    forms = [{"rolls": [{"typed": typed, "modifier": 3}], "comparison": ">=", "target": 12} for typed in meant]
    figures = [answer.get("figure") for answer in replies(small_site, "rolls", forms)]
    assert figures == [percent(distribution(text).mean) for text in meant.values()]


def call_each(module, function, every_arguments):
    return run_node(f"""
        import {{ {function} }} from "./engine/answers/dice/{module}.js";
        console.log(JSON.stringify({json.dumps(every_arguments)}.map((each) => {function}(...each))));
    """)


def test_tapping_a_die():
    taps = [
        ("", 6, 1, "1d6"),
        ("2d6", 6, 1, "3d6"),
        ("3d6", 6, -1, "2d6"),
        ("d6", 6, -1, ""),
        ("1d8 + 1d6 + 2", 8, -1, "1d6+2"),
        ("1d20", 4, -1, "1d20-1d4"),
        ("1d20-1d4", 4, -1, "1d20-2d4"),
        ("1d20-1d4", 4, 1, "1d20"),
        ("2d100", 10, 1, "2d100+1d10"),
        ("2*2d6", 6, 1, "2*2d6+1d6"),
        ("2*(1+2d6+1)", 6, -1, "2*(1+2d6+1)-1d6"),
        ("4d6kh3", 6, 1, "4d6kh3+1d6"),
        ("5d10cs>=8", 10, -1, "4d10cs>=8"),
        ("d20+5>=15", 4, 1, "d20+5+1d4 >=15"),
        ("if d2 == 1 then d6 else 0", 6, 1, "(if d2 == 1 then d6 else 0)+1d6"),
        ("Big Axe: d12", 12, 1, "Big Axe: 2d12"),
    ]
    assert call_each("taps", "withDie", [tap[:3] for tap in taps]) == [tap[3] for tap in taps]


KNOWN = [{"name": name, "parameters": ["a", "b"], "about": ""} for name in ("highest", "largest_set", "sets", "draw")]


@pytest.mark.parametrize(
    ("function", "name_of", "expected"),
    [
        (
            "completions",
            lambda found: [each["name"] for each in found["names"]],
            {
                "d6 + Hi": ["highest"],
                "def hit(x) = x\nhi": ["hit", "highest"],
                "se": ["sets", "largest_set"],
                "d": [],
                "2dr": [],
                "def hi": [],
                "d6 # hi": [],
            },
        ),
        (
            "callAround",
            lambda found: found and [found["callable"]["name"], found["argument"]],
            {"sets(": ["sets", 0], "sets(draw(5, {1, 2, ": ["draw", 1], "sets((d4)d6, ": ["sets", 1], "sets(a)": None},
        ),
    ],
)
def test_names_at_the_caret(function, name_of, expected):
    found = call_each("names", function, [[text, len(text), KNOWN] for text in expected])
    assert dict(zip(expected, map(name_of, found))) == expected
