"""How an odds block is laid out."""

import pytest

from tests.project import read_csv

LAYOUTS = [
    ('roll = "d4 >= 2"', [["Roll", "Chance"], ["d4 >= 2", "0.75"]]),
    ('roll = "d4"\nbands = { Low = "..1", High = "2.." }', [["Result", "Chance"], ["Low", "0.25"], ["High", "0.75"]]),
    ('roll = "${n}d4"\nshow = "mean"\nparameters.n = "1..3 by 2"', [["N", "Mean"], ["1", "2.5"], ["3", "7.5"]]),
    (
        'roll = "2 * $hit"\nshow = "median"\nparameters.hit = { Big = "d4 + 1" }\nheadings.hit = "Blow"',
        [["Blow", "Median"], ["Big", "6"]],
    ),
    (
        'roll = "d4 + $a >= $b"\nparameters = { a = "-1..+0", b = [2, 4] }',
        [["A", "B: 2", "B: 4"], ["-1", "0.5", "0"], ["+0", "0.75", "0.25"]],
    ),
    ('roll = { A = "d2", B = "d4" }\nbands = { One = 1 }', [["Roll", "One"], ["A", "0.5"], ["B", "0.25"]]),
    ('roll = "d2!"\ndepth = 1\nshow = "distribution"', [["at_least", "d2!"], ["1", "1"], ["3", "0.5"], ["4", "0.25"]]),
    ('roll = "${n}d4"\nshow = "mean"\nparameters.n = ["4d6"]', [["N", "Mean"], ["4d6", "35"]]),
    (
        'roll = "${n}d4"\nshow = ["mean", "median"]\nparameters.n = [1]',
        [["N", "Mean", "Median"], ["1", "2.5", "2"]],
    ),
    (
        'roll = "d8"\nbands = { Ends = [1, "7.."], Overlapping = "..3, 2..4, 4" }',
        [["Result", "Chance"], ["Ends", "0.375"], ["Overlapping", "0.5"]],
    ),
    (
        'roll = "d4 + $a >= $b"\nparameters.b = [4, 5]\ninputs = { a = "0..9", b = "1..20" }\ndefaults.a = 1',
        [["B", "Chance"], ["4", "0.5"], ["5", "0.25"]],
    ),
    (
        'roll = "${n}d2kh$k"\nshow = "mean"\nparameters = { n = "1..3", k = [1, 2] }\nwhere = "$k < $n"',
        [["N", "K: 1", "K: 2"], ["2", "1.75", ""], ["3", "1.875", "3.375"]],
    ),
    ('roll = "d4 + $on > 3"\nparameters.on = "switch"', [["On", "Chance"], ["No", "0.25"], ["Yes", "0.5"]]),
]
MOVE = (
    'roll = \'let r = d4 + $n in if r > 3 then "hit" else if r > 1 then "near miss" else "miss"\'\nparameters.n = [0]'
)
ENDS = 'roll = "let p = pool(2d2) in (high: highest(p), low: lowest(p))"'
LAYOUTS += [
    (MOVE, [["N", "Hit", "Near miss", "Miss"], ["0", "0.25", "0.5", "0.25"]]),
    (f'{MOVE}\nshow = ["miss", "Hit"]', [["N", "Miss", "Hit"], ["0", "0.25", "0.25"]]),
    (f'{MOVE}\nbands = {{ Any = ["Hit", "near miss"], No = "miss" }}', [["N", "Any", "No"], ["0", "0.75", "0.25"]]),
    (ENDS, [["High", "Low: 1", "Low: 2"], ["1", "0.25", "0"], ["2", "0.5", "0.25"]]),
    (f'{ENDS}\nshow = ["low", "high.median"]', [["Result", "Figure"], ["Low", "1.25"], ["High, median", "2"]]),
    (f'{ENDS}\nbands = {{ Apart = {{ high = "2..", low = 1 }} }}', [["Result", "Chance"], ["Apart", "0.5"]]),
    ('roll = "d4 >= n for n in 2..4 by 2"', [["N", "Chance"], ["2", "0.75"], ["4", "0.25"]]),
    (
        'roll = "d4 + a > b for a in {0, 1} for b in 3..4"',
        [["A", "B: 3", "B: 4"], ["0", "0.25", "0"], ["1", "0.5", "0.25"]],
    ),
]
UNCHARTED = [
    (
        'roll = { Twice = "2 * ${One go}", "One go" = "d2 + $n", n = "$Twice" }\nshow = "mean"\nparameters.n = [1]',
        [["N", "Twice", "One go", "n"], ["1", "5", "2.5", "5"]],
    ),
    (
        'roll = { Hit = "d4 > $n", Harm = "${n}d4" }\nshow = { Harm = "mean" }\nparameters.n = [1]',
        [["N", "Hit", "Harm"], ["1", "0.75", "2.5"]],
    ),
    (
        'roll = "${n}d4"\nbands.Top = 4\nshow = ["chance", "mean"]\nparameters.n = [1]',
        [["N", "Top", "Mean"], ["1", "0.25", "2.5"]],
    ),
    (
        'roll = { Keep = "$n", Again = "d5" }\nshow = "mean"\nbest = "highest"\ntable = "best"\nparameters.n = "2..4"',
        [["N", "Best"], ["2", "Again"], ["3", "Keep"], ["4", "Keep"]],
    ),
]


@pytest.mark.parametrize(("block", "rows"), LAYOUTS)
def test_layout(project, block, rows):
    project.write("games/new.md", f'# New\n\n```odds\ntitle = "T"\nchart = true\n{block}\n```\n')
    project.build()
    assert read_csv(project.out / "games/new.t.csv") == rows


@pytest.mark.parametrize(("block", "rows"), UNCHARTED)
def test_layout_of_what_no_chart_can_show(project, block, rows):
    project.write("games/new.md", f'# New\n\n```odds\ntitle = "T"\n{block}\n```\n')
    project.build()
    assert read_csv(project.out / "games/new.t.csv") == rows


def test_a_table_of_a_calculator_takes_its_rolls_and_labels(project):
    calculator = """name = "a"
title = "A"
roll = { Hit = "$die + $bonus >= 4", Total = "$die + $bonus" }
show.Total = "mean"
inputs = { die = { Small = "d4", Large = "d8" }, bonus = "0..5" }
headings.die = "Size"
"""
    table = 'calculator = "a"\ntitle = "T"\nroll = "Total"\nparameters.die = ["Large"]\ndefaults.bonus = 2\n'
    project.write("games/new.md", f"```odds\n{calculator}```\n```odds\n{table}```\n")
    project.build()
    assert read_csv(project.out / "games/new.t.csv") == [["Size", "Mean"], ["Large", "6.5"]]
    assert not (project.out / "games/new.a.csv").exists()


def test_two_tables_with_one_title_keep_their_own_csv(project):
    project.write("twice.md", "".join(f'```odds\ntitle = "T"\nroll = "d4 >= {n}"\n```\n' for n in (2, 4)))
    project.build()
    assert [read_csv(project.out / name)[1][1] for name in ("twice.t.csv", "twice.t-2.csv")] == ["0.75", "0.25"]


def test_bands_that_do_not_add_up_say_so(project):
    project.build()
    assert "need not add up" not in project.page("games/move.html")
    project.edit("games/move.md", '"7.."', '"8.."')
    project.build()
    assert "need not add up" in project.page("games/move.html")


@pytest.mark.parametrize(
    ("block", "kind"),
    [
        ('roll = \'if d4 > 1 then "hit" else "miss"\'', "bars"),
        (ENDS, "grid"),
        ('roll = "d4 >= n for n in 1..4"', "lines"),
        ('roll = "d4 + a > b for a in 0..1 for b in 3..4"', "grid"),
    ],
)
def test_each_kind_of_answer_has_its_picture_unasked(project, block, kind):
    project.write("games/new.md", f'# New\n\n```odds\ntitle = "T"\n{block}\n```\n')
    project.build()
    assert f'"kind":"{kind}","xTitle"' in project.page("games/new.html")


@pytest.mark.parametrize(
    ("block", "told"),
    [
        (f'{MOVE}\nbands = {{ A = "mis" }}', 'Did you mean "miss"?'),
        (f'{MOVE}\nbands = {{ A = "1.." }}', "the roll gives a name"),
        (f'{ENDS}\nbands = {{ A = "1.." }}', "a band names a field"),
        (f'{ENDS}\nshow = "hihg"', 'Did you mean "high"?'),
        ('roll = "d4"\nbands = { A = "hit" }', '"hit" is not a band'),
    ],
)
def test_a_band_must_suit_what_the_roll_gives(project, ask, block, told):
    project.write("games/new.md", f'# New\n\n```odds\ntitle = "T"\n{block}\n```\n')
    assert told in ask("check", "--content", project.content)[2]
