"""An owner's templates and scripts, copied from this version or an earlier one."""

import shutil

import pytest

from oddsbook.pages.assets import overrides
from oddsbook.publish import options
from oddsbook.sources import bundled
from tests.node import run_node
from tests.project import published

FORM = "blocks/risk-form.html.j2"


@pytest.fixture
def upgrade(project, ask, tmp_path, monkeypatch):
    """Copies the templates, and then adds a line to some of the bundled ones, as a new release would."""

    def upgrade(*names):
        assert ask("init", "--templates", ".")[0] == 0
        newer = shutil.copytree(bundled("templates"), tmp_path / "newer")
        for name in names:
            append(newer / name, '/* a new feature, with id="new" */')
        monkeypatch.setattr(options, "bundled", lambda _: newer)

    return upgrade


def append(file, line):
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a", encoding="utf-8") as text:
        text.write(f"{line}\n")


def test_copies_that_are_not_edited_follow_the_bundled_files(project, ask, upgrade):
    upgrade(FORM, "static/css/1-base.css")
    saved_on_windows = project.root / "templates" / FORM
    saved_on_windows.write_text(saved_on_windows.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert ask("build")[2].startswith("Built")
    assert "a new feature" in project.page("risk/index.html")
    assert "a new feature" in project.page("static/oddsbook.css")


@pytest.mark.parametrize(
    ("name", "page", "is_used"),
    [
        ("layout.html.j2", "index.html", True),
        ("static/css/1-base.css", "static/oddsbook.css", True),
        (FORM, "risk/index.html", False),
    ],
)
def test_an_edited_copy_is_named_until_it_is_up_to_date(project, ask, upgrade, name, page, is_used):
    upgrade(name)
    append(copy := project.root / "templates" / name, "/* my own */")
    status, _, said = ask("build")
    assert (status, said.count(str(copy))) == (0, 1)
    assert ("my own" in project.page(page)) == is_used

    first_line = said.partition("its first line: ")[2].partition("\n")[0]
    copy.write_text(first_line + "\n" + copy.read_text("utf-8").partition("\n")[2], "utf-8")
    assert "date" not in ask("build")[2].replace(str(project.root), "")
    assert "my own" in project.page(page)


def test_a_release_s_copies_are_never_used_in_place_of_newer_files(project, ask, small_site, monkeypatch):
    for name in (FORM, "static/js/engine/a.js", "static/js/ui/box.js", "static/js/ui/view.js"):
        append(file := project.root / "templates" / name, "as released")
        monkeypatch.setitem(overrides.RELEASED, name, overrides.version_of(file))
    append(edited := project.root / "templates/static/js/ui/view.js", "and edited")
    status, _, said = ask("build")
    assert status == 0
    assert f"{edited}: this is not used" in said
    assert "Delete static/js/engine/, static/js/ui/box.js." in said
    assert published(project.out) == published(small_site)


def test_a_script_that_imports_a_moved_module_is_left_out_until_it_is_mended(project, ask):
    folder = project.root / "templates/static/js"
    append(folder / "a.js", 'import { chanceOf } from "./engine/answer.js";\nexport const a = "mine " + chanceOf.name;')
    append(folder / "b.js", 'import { a } from "./a.js";\nconsole.log(a);')
    append(folder / "c.js", "console.log(1); process.exit();")
    status, _, said = ask("build")
    assert status == 0
    assert "a.js: this script is left out. chanceOf is no longer in engine/answer.js." in said
    assert "b.js: this script is left out. It imports a.js" in said
    assert run_node(project.page("static/oddsbook.js"), "commonjs") == 1

    new_path = said.partition('Import it from "')[2].partition('"')[0]
    project.edit("../templates/static/js/a.js", "./engine/answer.js", new_path)
    assert "left out" not in ask("build")[2]
    assert '"mine "' in project.page("static/oddsbook.js")


def test_a_form_copied_by_hand_is_used_while_it_has_every_control(project):
    append(project.root / "templates" / FORM, (bundled("templates") / FORM).read_text("utf-8") + "my own")
    project.build()
    assert "my own" in project.page("risk/index.html")
