"""Programs at the terminal, in Python and in the box."""

import io
import json
from fractions import Fraction

import pytest

from oddsbook import OddsbookError, distribution, distributions
from oddsbook.language.syntax.rulebook import Rulebook, definitions_in
from oddsbook.reading.pasted import read_rolls
from tests.twin.box import answers

POOLS = """function: hits in ROLL:s { result: ROLL >= 5 }
loop N over {1..3} {
  output [hits in N d6] named "[N] dice"
}
"""
GRID = 'loop A over {1..15} { loop B over {1..15} { output A d4 + B named "[A]d4+[B]" } }'


def test_json_has_one_roll_or_several_in_order(ask):
    one = json.loads(ask("dice", "X: 3 output X d6", "--format", "json")[1])
    assert (one["label"], one["expression"], one["mean"]) == ("", "X d6", "21/2")
    rolls = json.loads(ask("dice", POOLS + "output {} loop N over {1, 2} { output N }", "--format", "json")[1])["rolls"]
    assert [(each["label"], each["mean"]) for each in rolls] == [
        *[("1 dice", "1/3"), ("2 dice", "2/3"), ("3 dice", "1")],
        *[("", None), ("output 5", "1"), ("output 6", "2")],
    ]
    assert rolls[3]["outcomes"] == {}
    assert rolls[0]["notes"] == ['There is nothing to show for "{}": no roll gives a result.']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_or_standard_input_is_like_its_text(ask, tmp_path, monkeypatch, encoding):
    data = POOLS.replace("\n", "\r\n").encode(encoding)
    (tmp_path / "my pools").write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert ask("dice", "my pools") == ask("dice", "-") == ask("dice", POOLS)
    assert ask("dice", POOLS)[1].startswith(
        "3 dice: 1.00 on average, the highest\nEach is read as: an output in AnyDice"
    )


def test_a_missing_file_is_named_and_a_roll_is_never_a_file(ask, tmp_path):
    status, _, said = ask("dice", "pools.txt")
    assert (status, "pools.txt: cannot read the file" in said) == (2, True)
    (tmp_path / "3d6").write_text("output 1")
    assert ask("dice", "3d6")[1].startswith("3d6: 10.50")


def test_225_outputs_have_a_row_each_at_the_terminal(ask):
    lines = ask("dice", GRID)[1].splitlines()
    assert [line.split()[:3] for line in lines if line.startswith("2d4+3 ")] == [
        ["2d4+3", "8.00", "1.58"],
        ["2d4+3", "18.75%", "0%"],
    ]
    assert len(lines) < 460 and max(map(len, lines)) < 100


def test_the_api_gives_names_and_odds():
    assert [(name, odds.mean * 3) for name, odds in distributions(POOLS)] == [
        ("1 dice", 1),
        ("2 dice", 2),
        ("3 dice", 3),
    ]
    assert distributions("axe: d12, 2d6") == [("axe", distribution("d12")), ("2d6", distribution("2d6"))]
    with pytest.raises(OddsbookError, match="no roll gives a result"):
        distributions("output d{}")


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("(d6-4)/2", Fraction(-1, 2)),
        ("output (d6-4)/2", Fraction(-1, 6)),
        ("(d6-4)/2 \\ as in AnyDice \\", Fraction(-1, 6)),
        ("Output: (d6-4)/2", Fraction(-1, 2)),
        ("X: (d6-4)/2", Fraction(-1, 2)),
        ("X: (d6-4)/2 output X", Fraction(-1, 6)),
        ("DPR output: (d6-4)/2", Fraction(-1, 2)),
        ("let output = d6-4 in\noutput / 2", Fraction(-1, 2)),
        ("def output(x) = x / 2\noutput(d6-4)", Fraction(-1, 2)),
        ("stat: [highest 3 of 4d6]", Fraction(15869, 1296)),
        ("[explode d6]", Fraction(301, 72)),
        ("[3d6 contains 6]", Fraction(91, 216)),
    ],
)
def test_each_text_is_read_in_its_own_language(text, mean):
    assert distribution(text).mean == mean


def test_a_text_that_could_be_either_is_refused():
    rules = Rulebook(definitions_in("def output(x) = 2 * x", "rules.md", 1))
    with pytest.raises(OddsbookError, match="both a rule of this site and a statement of AnyDice"):
        read_rolls("output(3)", rules=rules)
    means = [read_rolls(text, rules=rules)[0].roll.distribution.mean for text in ("(output(3))", "\\\\ output(3)")]
    assert means == [6, 3]
    with pytest.raises(OddsbookError):
        distribution("2d6+5 @ 15")


def test_the_box_answers_and_points_at_a_fault(small_site):
    texts = [POOLS, "X: 5 output X d6 > 20", GRID, "X: 1\noutput X + YY"]
    pools, test, grid, fault = answers(small_site, texts, ["chart", "lateTables"])
    assert (pools["figure"], [view["name"] for view in pools["chart"]["views"]][3:]) == (
        "0.33",
        ["Transposed", "Summary"],
    )
    assert test["figure"] == "22.15%"
    assert grid["lateTables"][0]["rows"][-1] == ["15d4+15", "52.50", "4.33", "52", "30 to 75"]
    assert fault["refused"].startswith("Line 2, column 12: the variable YY has no value")
    assert fault["places"] == [[16, 18]]
