"""What a tweak moved, in the terminal and as a page."""

import re
import shutil
from decimal import Decimal

import pytest

from oddsbook.publish.changes.moves import summary
from tests.project import NO_MANUAL, Project, files_in


def said(report, most=20):
    return summary(report.comparison, most)[0]


def text_of(html):
    return " ".join(re.sub(r"<style>.*</style>|<[^>]+>", " ", html, flags=re.DOTALL).split())


@pytest.mark.usefixtures("built")
def test_the_report_is_one_file_and_leaves_the_site_as_a_clean_build_would(project, ask):
    project.edit("risk.toml", 'ties = "defender"', 'ties = "attacker"')
    project.edit("risk.toml", '"Classic"', '"<b>Classic</b>"')
    project.edit("stats.toml", "requirements.strong", "requirements.mighty")
    status, out, _ = ask("build", "--jobs", "1", "--report", "sent/changes.html")
    assert status == 0 and len(out.splitlines()) < 30
    html = (project.root / "sent/changes.html").read_text("utf-8")
    assert re.findall(r'(?:href|src)="(?!#|data:)', html) == [] and "<b>Classic" not in html
    assert "<h2>&lt;b&gt;Classic&lt;/b&gt;</h2>" in html and "<h2>House</h2>" in html
    assert "56.76% → 96.69% 10 v 10" in text_of(html)
    assert text_of(html).endswith("New pages Strong Pages that are gone stats/requirements/strong.html")

    chart = (
        r'<td>([\d.]+)%</td><td><b>([\d.]+)%</b></td><td>(.+?)</td></tr>\n.*?"before" width="(.+?)%".*?width="(.+?)%"'
    )
    overview = re.findall(chart, html.partition("<section")[0])
    assert len(overview) >= 3
    for before, after, move, *bars in overview:
        assert Decimal(move.replace("−", "-")) == Decimal(after) - Decimal(before)
        assert list(map(float, bars)) == pytest.approx([float(before), float(after)], abs=0.051)
    sizes = [Decimal(move[1:]) for _, _, move, *_ in overview]
    assert sizes[:-2] == sorted(sizes[:-2], reverse=True)  # The two printable sheets come last.

    project.build(project.root / "clean")
    assert files_in(project.out) == files_in(project.root / "clean")


def test_a_calculator_with_no_table_is_reported(project):
    project.write("hit.md", '```odds\ntitle = "Strike"\nroll = "d20 >= $armour"\ninputs.armour = "11..20"\n```\n')
    project.build()
    project.edit("hit.md", "d20", "d20 + 1")
    assert said(project.build()) == [
        "hit, at the defaults: 50.00% → 55.00%  (Strike)",
        "hit, roll: d20 >= ${armour} → d20 + 1 >= ${armour}  (Strike, in the calculator)",
    ]


def test_a_report_with_nothing_in_it_says_why(project, ask):
    for reason in ("There was no earlier build", "No figure differs"):
        assert ask("build", "--jobs", "1", "--report", "changes.html")[0] == 0
        assert reason in (project.root / "changes.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["content/risk.toml", "content", "site/index.html", "templates/changes.html"])
def test_a_report_replaces_nothing_else(project, ask, name):
    before = files_in(project.root)
    status, _, err = ask("build", "--report", name)
    assert status == 2 and "Give --report" in err and files_in(project.root) == before


BLOW = """\
# Blow

A sword hits {{ chance("d6 >= 3") }} of the tmie.

```odds
title = "Damage"
calculator = false
roll = "${weapon.damage}"
show = "mean"
parameters.weapon = "weapons.csv"
```
"""


@pytest.fixture
def game(tmp_path):
    project = Project(
        tmp_path, {**NO_MANUAL, "blow.md": BLOW, "weapons.csv": "Weapon,Damage\nSword,d6\nAxe,d8\nClub,d4\n"}
    )
    project.build()
    return project


def test_a_retitled_table_and_its_new_and_removed_rows(game):
    game.edit("blow.md", '"Damage"', '"Harm"')
    game.edit("weapons.csv", "Axe,d8\nClub,d4", "Spear,2d4\nAxe,d10")
    assert said(game.build()) == [
        "Blow, Axe, Mean: 4.50 → 5.50  (Harm)",
        "Blow, 1 new row: Spear  (Harm)",
        "Blow, 1 removed row: Club  (Harm)",
    ]


def test_a_move_too_small_for_the_page_is_found_in_the_csv(game):
    game.edit("weapons.csv", "d8", "d8 + (d1000 == 1)")
    assert said(game.build()) == ["Blow, Axe, Mean: 4.5 → 4.501  (Damage, in the CSV)"]


def test_the_baseline_outlasts_a_typo_and_needs_only_the_published_files(game, ask):
    shutil.copytree(game.out, game.root / "playtest", ignore=shutil.ignore_patterns(".*"))
    game.edit("blow.md", ">= 3", ">= 4")
    game.build()
    game.edit("blow.md", "tmie", "time")
    assert said(game.build()) == []
    status, out, _ = ask("build", "--since", "playtest", "--report", "moved.html")
    assert status == 0 and out.splitlines()[1:] == [
        "  Blow, “A sword hits … of the time.”: 66.67% → 50.00%  (in the text)"
    ]
    assert "1 figure changed since playtest" in (game.root / "moved.html").read_text("utf-8")


def test_two_figures_that_change_places(game):
    game.append("blow.md", '- {{ mean("d4") }}\n- {{ mean("d6") }}\n')
    game.build()
    game.edit("blow.md", 'd4") }}\n- {{ mean("d6', 'd6") }}\n- {{ mean("d4')
    game.edit("blow.md", "tmie", "time")
    (table,) = game.build().comparison.tables
    assert [move[1:] for move in table.moves] == [("2.50", "3.50"), ("3.50", "2.50")]


def test_a_page_under_a_new_name_is_still_compared(game):
    (game.content / "blow.md").rename(game.content / "strike.md")
    game.edit("weapons.csv", "d8", "d10")
    assert said(game.build())[0] == "Blow, Axe, Mean: 4.50 → 5.50  (Damage)"


@pytest.mark.parametrize(("folder", "fix"), [("nowhere", "oddsbook build --out nowhere"), (".", "Did you mean site?")])
def test_a_baseline_must_be_a_built_site(game, ask, folder, fix):
    status, _, err = ask("build", "--since", folder)
    assert status == 2 and fix in err


@pytest.mark.usefixtures("built")
def test_chances_come_first_and_a_short_summary_names_every_subject(project):
    project.edit("stats.toml", '"3d6"', '"4d6kh3"')
    report = project.build()
    names = [change.name for change in report.comparison.changes]
    assert {"plain", "strong"} <= set(names)
    assert [line.startswith(name) for name, line in zip(names, said(report, len(names)), strict=True)] == [True] * len(
        names
    )
    tables = next(change.tables for change in report.comparison.changes if change.name == "strong")
    assert tables[0].moves[0].is_chance
