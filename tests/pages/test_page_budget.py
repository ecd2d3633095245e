"""One budget holds all of a page's work, memory and output. The limits are lowered here, to keep the tests quick."""

import pytest

from oddsbook import budget, limits
from oddsbook.display.spreadsheet import csv_text, row_for_each
from oddsbook.language.roll import Roll


def lower(monkeypatch, name, most):
    monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))


def test_a_page_s_tables_share_one_budget(project, monkeypatch):
    lower(monkeypatch, "WORK", 4_000_000)
    table = '```odds\ntitle = "T{0}"\nroll = "d{0}00 * d200 > 9"\n```\n'
    project.write("one.md", table.format(9))
    project.write("many.md", "".join(table.format(9).replace("T9", f"T{n}") for n in range(40)))
    problems = project.problems()
    assert "many.md: " in problems
    assert "steps of work; the limit is 4,000,000" in problems
    assert "one.md" not in problems


def test_a_page_s_rolls_share_one_limit_on_memory(project, monkeypatch):
    lower(monkeypatch, "KEPT", 2)
    monkeypatch.setattr(budget, "SMALL_RESULT", 0)
    project.append("dice.toml", '[comparisons.big]\nrolls = ["400d6", "401d6", "402d6"]')
    assert "comparisons.big: the page needs 3 MB of results at once; the limit is 2." in project.problems()


def test_a_page_s_files_share_one_limit(project, monkeypatch):
    lower(monkeypatch, "PAGE_OUTPUT", 1)
    project.append("dice.toml", '[rolls."900d6"]')
    assert "900d6: the page needs 3 MB of files for one page; the limit is 1." in project.problems()


def test_a_long_csv_is_refused_from_a_few_rows():
    made = []
    with pytest.raises(limits.TooLarge, match="MB of files"), budget.PageBudget():
        csv_text(row_for_each(range(10**6), ["n"], lambda n: made.append(n) or ["x" * 200]))
    assert len(made) < 40


def test_a_large_result_is_freed_after_its_page(monkeypatch):
    monkeypatch.setattr(budget, "SMALL_RESULT", 0.1)
    small, large = Roll("2d6"), Roll("400d6")
    with budget.PageBudget():
        before = small.distribution, large.distribution
    assert small.distribution is before[0]
    assert large.distribution is not before[1]
    assert large.distribution == before[1]
