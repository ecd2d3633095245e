"""How an odds block is laid out, and how the browser's index spells a term."""

import json

import pytest

from oddsbook import distribution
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
]


@pytest.mark.parametrize(("block", "rows"), LAYOUTS)
def test_layout(project, block, rows):
    project.write("games/new.md", f'# New\n\n```odds\ntitle = "T"\nchart = true\n{block}\n```\n')
    project.build()
    assert read_csv(project.out / "games/new.t.csv") == rows


def test_two_tables_with_one_title_keep_their_own_csv(project):
    project.write("twice.md", "".join(f'```odds\ntitle = "T"\nroll = "d4 >= {n}"\n```\n' for n in (2, 4)))
    project.build()
    assert [read_csv(project.out / name)[1][1] for name in ("twice.t.csv", "twice.t-2.csv")] == ["0.75", "0.25"]


def data(site, name):
    script = (site / f"data/{name}.js").read_text()
    return json.loads(script[script.index(",") + 1 : script.rindex(")")])


def test_every_indexed_spelling_means_the_table_that_it_leads_to(site):
    index = data(site, "terms")
    assert {index[spelling] for spelling in ("4d6dl1", "4d6d1", "4d6k3", "4d6kh3", "4d6-l")} == {"4d6kh3"}
    for spelling, name in index.items():
        if name != spelling or (site / f"data/terms/{name}.js").exists():
            table = data(site, f"terms/{name}")
            ways = dict(zip(map(int, table["outcomes"]), map(int, table["ways"])))
            assert distribution(spelling).ways == ways, spelling


def test_bands_that_do_not_add_up_say_so(project):
    project.build()
    assert "need not add up" not in project.page("games/move.html")
    project.edit("games/move.md", '"7.."', '"8.."')
    project.build()
    assert "need not add up" in project.page("games/move.html")
