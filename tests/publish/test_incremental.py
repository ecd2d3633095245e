"""An incremental build does little, and gives the bytes of a clean one."""

import os
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from oddsbook import risk_battle
from oddsbook.publish.build import build
from oddsbook.publish.options import Options, Watcher
from oddsbook.sources import PACKAGE, bundled
from tests.project import files_in, published


def stamps(folder):
    return {file.relative_to(folder).as_posix(): file.stat().st_ino for file in folder.rglob("*") if file.is_file()}


def rebuilt(project, **options):
    """The report of a build, and the files of the site that it replaced or added."""
    before = stamps(project.out)
    report = project.build(**options)
    written = {name for name, inode in stamps(project.out).items() if before.get(name) != inode}
    return report, {name for name in written if not name.startswith((".", "offline/"))}


def assert_clean(project):
    assert files_in(project.out) == project.clean_build()
    assert not [folder for folder in project.out.rglob("*") if folder.is_dir() and not any(folder.iterdir())]


def override(project, name, text):
    file = project.root / "templates" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


@pytest.mark.parametrize("comment", ["", "# A comment moves every line.\n"])
def test_nothing_changed_computes_and_writes_nothing(project, comment):
    pages = project.build().pages
    project.edit("risk.toml", "[grid]", f"{comment}[grid]")
    report, written = rebuilt(project, archive=project.root / "site.zip")
    assert (report.pages, report.computed, written, report.comparison.extent) == (pages, 0, set(), "")
    assert set(ZipFile(project.root / "site.zip").namelist()) == set(published(project.out))


def test_a_file_saved_during_a_build_is_seen_by_the_next(project):
    class Saver(Watcher):
        def progress(self, done, total):
            if done == total // 2:
                override(project, "blocks/facts.html.j2", "<p>Late</p>")

    build(Options(project.content, workers=1), project.out, Saver())
    project.build()
    assert_clean(project)


@pytest.mark.usefixtures("built")
def test_one_rule_touches_only_what_depends_on_it(project):
    project.edit("risk.toml", "[1]", "[-1]")
    report, written = rebuilt(project)
    assert report.computed == 2
    assert {name for name in written if name.endswith(".html")} == {"risk/rules/house.html", "risk/index.html"}


@pytest.mark.usefixtures("built")
def test_the_report_gives_the_largest_move_in_each_table(project, ask):
    project.edit("risk.toml", 'ties = "defender"', 'ties = "attacker"')
    status, out, _ = ask("build", "--jobs", 1)
    assert status == 0 and "\n  classic, 10 v 10: 56.76% → 96.69%\n" in out
    battles = [(a, d) for a in range(1, 11) for d in range(1, 11)]
    moves = {
        each: [risk_battle(*each, rules=name).win for name in ("classic", "attacker-wins-ties")] for each in battles
    }
    (a, d), (before, after) = max(moves.items(), key=lambda move: move[1][1] - move[1][0])
    assert f"classic, {a} v {d}: {float(before):.2%} → {float(after):.2%}  (Chance of conquest)" in out
    assert "Strong" not in out and "strong" not in out


@pytest.mark.usefixtures("built")
def test_a_template_rewrites_only_the_pages_that_use_it(project):
    override(project, "blocks/risk-form.html.j2", "<p>No calculator</p>")
    assert rebuilt(project)[1] == {"risk/index.html", "data/build.js"}
    assert "No calculator" in project.page("risk/index.html")
    override(project, "static/css/9-mine.css", ":root { --accent: red; }")
    assert rebuilt(project)[1] == {"static/oddsbook.css", "data/build.js"}


def test_a_template_imported_by_an_import_counts_for_every_page(project):
    override(project, "blocks/facts.html.j2", '{% import "outer.j2" as outer %}{{ outer.word }}')
    override(project, "outer.j2", '{% import "inner.j2" as inner %}{% set word = inner.word %}')
    for word in ("before", "after"):
        override(project, "inner.j2", f'{{% set word = "{word}" %}}')
        project.build()
    assert_clean(project)


def test_a_change_to_any_file_of_the_generator_is_seen_however_it_is_reached(project):
    copy = project.root / "checkout"
    shutil.copytree(PACKAGE.parent, copy / "generator", ignore=shutil.ignore_patterns("__pycache__"))
    for folder in ("templates", "docs", "content"):
        shutil.copytree(bundled(folder), copy / folder)
    environment = {**os.environ, "PYTHONPATH": str(copy / "generator")}
    pages = copy / "generator/oddsbook/pages"

    def edit(name, old, new):
        text = (pages / name).read_text("utf-8")
        assert old in text
        (pages / name).write_text(text.replace(old, new), "utf-8")

    def built_page():
        assert project.run("build", "--jobs", "1", env=environment)[0] == 0
        return project.page("risk/rules/house.html")

    edit("risk/rule_set.py", "from oddsbook.pages.risk.tables import", "from .tables import")
    (pages / "title.txt").write_text("From a data file")
    assert "One round" in built_page()
    edit("risk/tables.py", '"One round"', f"open({str(pages / 'title.txt')!r}).read()")
    assert "From a data file" in built_page()
    (pages / "title.txt").write_text("Changed in the data file")
    assert "Changed in the data file" in built_page()


def test_force_computes_everything_and_changes_nothing(project):
    pages = project.build().pages
    report, written = rebuilt(project, force=True)
    assert (report.computed, written) == (pages, set())


@pytest.mark.parametrize("is_threaded", [False, True])
def test_any_number_of_jobs_gives_the_same_bytes(project, is_threaded):
    """In a thread, as in the preview, workers are spawned and not forked."""
    project.edit("dice.toml", '"1..3"', '"1..30"')
    if is_threaded:
        with ThreadPoolExecutor() as pool:
            pool.submit(project.build, workers=3).result()
    else:
        project.build(workers=3)
    assert_clean(project)


DAMAGE = {
    "missing": lambda file: file.unlink(),
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:500]),
    "garbage": lambda file: file.write_bytes(b"\xff\x00{[" * 50),
    "one letter changed": lambda file: file.write_bytes(file.read_bytes().replace(b"e", b"a")),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize("name", [".oddsbook/cache", ".oddsbook/manifest", "risk/rules/classic.html"])
@pytest.mark.usefixtures("built")
def test_damage_only_costs_time(project, name, damage):
    before = files_in(project.out)
    damage(project.out / name)
    project.build()
    assert files_in(project.out) == before
    damage(project.out / name)
    project.edit("risk.toml", "[rules.house]", "[rules.home]")
    project.build()
    assert_clean(project)


@pytest.mark.usefixtures("built")
def test_losing_all_the_state_only_costs_time(project):
    shutil.rmtree(project.out / ".oddsbook")
    project.edit("risk.toml", "[1]", "[2]")
    project.build()
    assert_clean(project)


def test_random_edits(project):
    dice = random.Random(5)

    def replace(name, pattern, *choices):
        text = (project.content / name).read_text("utf-8")
        project.write(name, re.sub(pattern, lambda _: dice.choice(choices), text, count=1))

    def toggle(file, text):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink() if file.exists() else file.write_text(text)

    edits = [
        lambda: replace("risk.toml", r'ties = "\w+"', 'ties = "attacker"', 'ties = "defender"'),
        lambda: replace("risk.toml", r"bonus = .*", "bonus = [1]", "bonus = [-1, 1]", "bonus = []"),
        lambda: replace("risk.toml", r"survivors = \d", "survivors = 0", "survivors = 1", "survivors = 3"),
        lambda: replace("risk.toml", r"rules\.ho\w+", "rules.house", "rules.home", "rules.hold"),
        lambda: replace("stats.toml", r'score = ".*"', 'score = "4d6kh3"', 'score = "2d6+6"'),
        lambda: replace("stats.toml", r"minimums = .*", "minimums = [18]", "minimums = [9, 9, 9]"),
        lambda: replace("dice.toml", r'count = ".*"', 'count = "1..2"', 'count = "3..4"', 'count = "1..4"'),
        lambda: replace("dice.toml", r'rolls = \[".*?"', 'rolls = ["2d6"', 'rolls = ["3d4"'),
        lambda: project.write("site.toml", dice.choice(['title = "A"', 'base_url = "https://example.org/b"'])),
        lambda: replace("games/move.md", r'stat = ".*"', 'stat = "0..1"', 'stat = "-1..+3"'),
        lambda: toggle(project.content / "risk/notes.md", "# Notes\n\n{{ stats('strong') }} [x](rules/home.html)"),
        lambda: toggle(project.root / "templates/blocks/facts.html.j2", "<p>{{ block.facts | length }}</p>"),
        lambda: toggle(project.root / "templates/static/extra.txt", "extra"),
    ]
    project.build()
    for _ in range(12):
        for edit in dice.sample(edits, 3):
            edit()
        project.build()
        assert_clean(project)


@pytest.mark.usefixtures("built")
def test_a_zip_inside_the_site_is_kept_up_to_date_or_removed(project, ask):
    (project.out / "all.zip").write_bytes(b"From before Oddsbook listed it.")
    for old, new in (("[1]", "[-1]"), ("[-1]", "[2]")):
        project.edit("risk.toml", old, new)
        assert ask("build", "--jobs", 1, "--zip", "site/all.zip")[0] == 0
        with ZipFile(project.out / "all.zip") as archive:
            assert archive.read("risk/rules/house.html").decode() == project.page("risk/rules/house.html")
    status, _, err = ask("build", "--jobs", 1)
    assert status == 0 and "Removed site/all.zip" in err
    assert_clean(project)
