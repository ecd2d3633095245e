"""What a tweak moved, in the terminal and as a page."""

import re
from decimal import Decimal

import pytest

from oddsbook.publish.cache import Record
from oddsbook.publish.changes import Page, changes, summary
from tests.project import files_in


def text_of(html):
    return " ".join(re.sub(r"<style>.*</style>|<[^>]+>", " ", html, flags=re.DOTALL).split())


@pytest.mark.usefixtures("built")
def test_the_report_is_one_file_and_leaves_the_site_as_a_clean_build_would(project, ask):
    project.edit("risk.toml", 'ties = "defender"', 'ties = "attacker"')
    project.edit("risk.toml", '"Classic"', '"<b>Classic</b>"')
    project.edit("stats.toml", "requirements.strong", "requirements.mighty")
    status, out, _ = ask("build", "--jobs", "1", "--report", "sent/changes.html")
    assert status == 0 and len(out.splitlines()) <= 22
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
    assert sizes == sorted(sizes, reverse=True)

    project.build(project.root / "clean")
    assert files_in(project.out) == files_in(project.root / "clean")


def test_a_calculator_with_no_table_is_reported(project):
    project.write("hit.md", '```odds\ntitle = "Strike"\nroll = "d20 >= $armour"\ninputs.armour = "11..20"\n```\n')
    project.build()
    project.edit("hit.md", "d20", "d20 + 1")
    assert summary(project.build().changes, 9) == ["hit, at the defaults: 50.00% → 55.00%  (Strike)"]


def test_a_report_with_nothing_in_it_says_why(project, ask):
    for reason in ("There was no earlier build", "No figure differs"):
        assert ask("build", "--jobs", "1", "--report", "changes.html")[0] == 0
        assert reason in (project.root / "changes.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["content/risk.toml", "content", "site/index.html", "templates/changes.html"])
def test_a_report_replaces_nothing_else(project, ask, name):
    before = files_in(project.root)
    status, _, err = ask("build", "--report", name)
    assert status == 2 and "Give --report" in err and files_in(project.root) == before


def test_chances_come_first_and_a_short_summary_names_every_subject():
    def records(headline, tries, chance):
        figures = {
            "a.html": {"a\n": {"win": headline}, "a\nTries": {"x": tries, "y": "–"}, "a\nOdds": {"x": chance}},
            "b.html": {"b\nTries": {"x": tries}},
        }
        return {path: Record("", {}, tables, {}) for path, tables in figures.items()}

    pages = [Page("b.html", "B"), Page("a.html", "A")]
    found = changes(pages, records("50.00%", "1,000", "<0.01%"), records("51.00%", "9,000", "20.00%"))
    assert [[table.title for table in change.tables] for change in found] == [["Odds", "", "Tries"], ["Tries"]]
    assert summary(found, 2) == ["a, win: 50.00% → 51.00%", "b, x: 1,000 → 9,000  (Tries)"]
