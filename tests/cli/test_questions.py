"""oddsbook dice, stats and risk."""

import csv
import json
import os
import subprocess
import sys
from fractions import Fraction
from math import lcm
from pathlib import Path

import pytest

from oddsbook import __version__

QUESTIONS = [
    "dice 4d6kh3",
    "dice d20+5>=15",
    "dice 40d6!",
    "dice 7",
    "stats 15 14",
    "stats 19",
    "risk battle 3 2",
    "risk battle 60 60",
    "risk battle 9 2 3",
    "risk battle 2 3 --rules risiko",
    "risk round 3 2",
    "risk need 80 3 2:capital",
    "rate 16 14 13 12 10 8",
    "risk rolled 6,1 5",
]


@pytest.fixture
def output(ask):
    def run(command):
        status, out, messages = ask(*command.split())
        assert (status, messages) == (0, "")
        return out

    return run


@pytest.fixture
def answer(output):
    return lambda command: json.loads(output(f"{command} --format json"))


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_format(output, answer, question):
    table = output(question)
    assert 3 < len(table.splitlines()) < 120
    assert "\033" not in table
    header, *rows = csv.reader(output(f"{question} --format csv").splitlines())
    assert {len(row) for row in rows} == {len(header)}
    assert answer(question)


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("dice 4d6kh3", "4d6kh3: 12.24 on average"),
        ("dice 1d20 -1", "1d20 -1: 9.50 on average"),
        ("dice -d4", "-d4: -2.50 on average"),
        ("dice 3d6+1d20 >= 25", "3d6+1d20 >= 25: 32.52%"),
        ("stats 15 14 14 13 13", "0.38%"),
        ("stats 15,14,14,13,13 --tries 6", "2.27%"),
        ("stats 3 3 12 3 3 15 --in-order", "3.47%"),
        ("stats 12 15 --method 4d6-drop-lowest", "78.25%"),
        ("stats 12 15 --score 4d6kh3", "78.25%"),
        ("stats 12 15 --rolls 12", "68.21%"),
        ("stats 3500 --score 1000d6 --rolls 100", ">99.99%"),
        ("stats 18 --method best-of-six-each --any-order", "15.38%"),
        ("rate 16,14,13,12,10,8 --score 4d6kh3", "16, 14, 13, 12, 10, 8 totals 73"),
        ("risk battle 10 10", "56.76%"),
        ("risk battle 11 10 --on-territory --stop-at 3", "38.61% to conquer, stopping at 4 or fewer on the territory"),
        ("risk battle 11 10 --on-territory --stop-with 3", "47.85% to conquer, stopping at 3 or fewer"),
        ("risk battle 10 5 --reserve 5", "50.62%"),
        ("risk battle 20 v 5,3: Capital,4", "84.58%"),
        ("risk need 80% v 25", "29 attackers"),
        ("risk need 80 25 --on-territory --rules capital", "55 on the territory"),
        ("risk round 3 v 2", "37.17%"),
        ("risk rolled 6,3,2 v 5,3", "The attacker loses 1 and the defender 1"),
        ("risk battle 10 v 10 --rules capital", "19.02%"),
        ("risk battle 10 10 --on-territory", "47.99%"),
        ("risk battle 20 5,3,4", "91.91%"),
        ("risk rolled 6,6,4,2,1 6,5,5", "The attacker loses 2 and the defender 1"),
    ],
)
def test_the_answer_comes_first(output, question, first):
    assert output(question).startswith(first)


def test_a_table_has_the_reading_the_depth_and_bars(output):
    table = output("dice d6! --depth 3")
    assert all(part in table for part in ("Read as: roll one d6", "at most 3 times", "1 in 216", "█"))


def test_a_total_that_an_explosion_jumps_over_has_a_row(output):
    assert ["6", "0", "0%", "16.67%", "83.33%"] in [line.split() for line in output("dice 1d6!").splitlines()]


def test_a_table_says_which_rows_it_skips(output):
    assert "out of 100 to 10000. --format csv has them all." in output("dice 100d100")
    assert "skips" not in output("dice 3d6")


@pytest.mark.parametrize("question", ["risk battle 10 10", "risk battle 11 10 --on-territory", "risk round 10 10"])
def test_attackers_are_counted_both_ways_are_shown(output, answer, question):
    assert "10 attackers that can roll (11 on the territory)" in output(question)
    assert answer(question).items() >= {"attackers": 10, "attackers_on_territory": 11}.items()


def test_json_holds_exact_strings_in_lowest_terms(answer):
    dice = answer("dice 3d6")
    assert (dice["reading"], dice["mean"]) == ("roll three d6 and add them", "21/2")
    assert (dice["outcomes"]["3"], dice["outcomes"]["10"]) == ("1/216", "1/8")
    assert answer("dice 2")["outcomes"] == {"2": "1"}
    assert answer("stats 18 --in-order")["chance"] == "1/216"
    assert answer("risk round 3 2")["losses"] == {"0-2": "1445/3888", "1-1": "2611/7776", "2-0": "2275/7776"}
    assert answer("risk rolled 6,6,4,2,1 6,5,5").items() >= {"attacker_loses": 2, "defender_loses": 1}.items()
    fight = answer("risk battle 2 1 --stop-at 1")
    assert (fight["win"], fight["ends"]) == ("125/216", {"2-0": "125/216", "1-1": "91/216"})


def test_json_longer_than_python_will_print(answer):
    assert len(answer("stats 18 --tries 1000")["chance"]) > 2 * sys.int_info.default_max_str_digits


def test_csv(output):
    assert output("dice d2 --format csv") == "total,ways,exactly,at_least,at_most\n1,1,0.5,1,0.5\n2,1,0.5,0.5,1\n"


def test_counts_layout(output):
    assert output("dice 3d6 1d20 --format counts").startswith("4       1\n5       4\n")


def counts(output, text):
    return [int(line.split()[1]) for line in output(f"dice {text} --format counts").splitlines()]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("3d6 1d20", 216 * 20),
        ("4d6kh3", 6**4),
        ("d6/2 * 0", 6),
        ("4d6cs>=4", 6**4),
        ("2d{1,1,2,2}", 16),
        ("2d6min3", 36),
        ("{d4,d6,d8}kh2", 192),
        ("d4 > 2 and d6 > 3", 24),
        ("let r = d4 in r + r + d6", 24),
        ("let p = pool(3d6) in count(p, >=4)", 216),
    ],
)
def test_counts_are_out_of_the_product_of_the_sides(output, text, total):
    assert sum(counts(output, text)) == total


@pytest.mark.parametrize(
    "text",
    ["(d2)d4", "2d4!", "d6ro<=2", "3d4rr1kh2", "4d6!cs>=4", "2d6ro1cs>=4", "2d4!!max4", "if d4 > 2 then d6 else 2d4"],
)
def test_counts_are_out_of_the_least_denominator_where_the_dice_vary(output, answer, text):
    chances = [*map(Fraction, answer(f"dice {text}")["outcomes"].values())]
    least = lcm(*(chance.denominator for chance in chances))
    assert counts(output, text) == [chance * least for chance in chances]


def test_a_content_folder_here_is_used(answer):
    Path("content").mkdir()
    Path("content/risk.toml").write_text('[rules.classic]\nattacker_dice = ["d2"]\ndefender_dice = ["d2"]\n')
    assert answer("risk battle 1 1")["win"] == "1/4"


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("dice", "EXPRESSION"),
        ("dice 5d10>=8", "5d10cs>=8"),
        ("dice d6/0", "zero"),
        ("dice d6 --format xml", "xml"),
        ("dice d6 --colour", "--colour"),
        ("dice d6 --content nowhere", "nowhere"),
        ("dice d6 --depth -1", "negative"),
        ("dice 100000d100", "the limit is"),
        ("dice 10000d6 --format json", "MB of exact output; the limit is 100"),
        ("dice 10000d6 --format csv", "MB of exact output; the limit is 100"),
        ("stats high", '"high"'),
        ("stats 3 3 3 3 3 3 3", "six"),
        ("stats 15 --method 3d7", 'Did you mean "3d6"'),
        ("stats 15 --method 3d6 --score d20", "not allowed"),
        ("stats 15 --rolls 7 --in-order", "exactly six"),
        ("stats 15 --tries 99999", "the limit is"),
        ("rate 16 14", "all six"),
        ("risk need most 5", "such as 80%"),
        ("risk battle 5 :capital", "whole numbers"),
        ("risk battle 5 3:capitol", 'Did you mean "capital"'),
        ("risk battle 0 3", "at least one"),
        ("risk battle 5 -3", "at least one"),
        ("risk battle 5 1,000", "one number or a route"),
        ("risk battle 99999 5", "the limit is"),
        ("risk battle 5 5 --rules nonesuch", "classic"),
        ("risk round 3 2,2", "one defending army"),
        ("risk rolled 66 5", "cannot show 66"),
    ],
)
def test_bad_input(ask, question, cause):
    status, out, messages = ask(*question.split())
    assert (status, out) == (2, "")
    assert cause in messages
    assert "Traceback" not in messages


def test_version(output):
    assert output("--version") == f"oddsbook {__version__}\n"


@pytest.mark.parametrize(("no_color", "bold"), [("", True), ("1", False)])
def test_a_terminal_gets_bold_unless_no_color_is_set(output, monkeypatch, no_color, bold):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    assert ("\033[1m" in output("dice d6")) == bold


def test_ctrl_c_is_quiet(ask, monkeypatch):
    def interrupt(_options):
        raise KeyboardInterrupt

    monkeypatch.setattr("oddsbook.cli.dice.run", interrupt)
    assert ask("dice", "d6") == (130, "", "")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
@pytest.mark.parametrize("text", ["d6", "200d6"])
def test_a_closed_pipe_is_quiet(text):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "oddsbook", "dice", text, "--format", "counts"]
    finished = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (141, b"")


def test_an_ascii_terminal_gets_plain_bars():
    command = [sys.executable, "-m", "oddsbook", "dice", "d6"]
    assert b"####" in subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
