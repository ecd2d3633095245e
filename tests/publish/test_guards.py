"""A build touches only its own files."""

import pytest

from oddsbook import OddsbookError
from oddsbook.publish.folder import _manifest
from tests.project import files_in


def put(file, text="mine"):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


@pytest.mark.parametrize("force", [False, True])
def test_a_strangers_folder_is_refused(project, force):
    put(project.out / "index.html")
    with pytest.raises(OddsbookError, match="not empty"):
        project.build(force=force)
    assert files_in(project.out) == {"index.html": b"mine"}


def test_a_users_files_stay(project):
    own = [put(project.out / ".git/HEAD"), put(project.out / ".gitignore")]
    project.build()
    own += [put(project.out / "CNAME"), put(project.out / "games/mine.html")]
    (project.content / "games/move.md").unlink()
    project.build(force=True)
    assert [file.read_text() for file in own] == ["mine"] * 4
    assert [file.name for file in (project.out / "games").iterdir()] == ["mine.html"]


@pytest.mark.usefixtures("built")
def test_a_users_file_is_not_replaced_by_a_new_page(project):
    put(project.out / "risk/rules/new.html")
    before = files_in(project.out)
    project.append("risk.toml", '[rules.new]\nbase = "classic"\n')
    with pytest.raises(OddsbookError, match=r"new\.html, and Oddsbook did not write it"):
        project.build(force=True)
    assert files_in(project.out) == before


@pytest.mark.parametrize("out", [".", "content", "content/site", "templates"])
def test_the_output_may_not_overlap_the_sources(project, ask, out):
    before = files_in(project.root)
    status, _, err = ask("build", "--out", out, "--force")
    assert status == 2 and "Choose another --out" in err
    assert files_in(project.root) == before


@pytest.mark.usefixtures("built")
def test_a_manifest_cannot_reach_outside_or_into_dotfiles(project):
    own = [put(project.root / "outside.txt"), put(project.out / ".git/HEAD"), put(project.root / "far/page.html")]
    (project.out / "link").symlink_to(project.root / "far")
    (project.out / ".oddsbook/manifest").write_bytes(
        _manifest(["../outside.txt", str(own[0]), ".git/HEAD", "link/page.html"])
    )
    project.build()
    assert [file.read_text() for file in own] == ["mine"] * 3


@pytest.mark.usefixtures("built")
def test_nothing_is_written_through_a_link(project):
    (project.out / "games").rename(project.root / "far")
    (project.out / "games").symlink_to(project.root / "far")
    before = files_in(project.root / "far")
    project.edit("games/move.md", "0..2", "0..3")
    with pytest.raises(OddsbookError, match="in the way"):
        project.build()
    assert files_in(project.root / "far") == before


@pytest.mark.parametrize("mistake", ["2d6 +", "2d6 / ($stat - 1)"], ids=["while reading", "while computing"])
@pytest.mark.usefixtures("built")
def test_a_failed_build_leaves_the_last_good_site(project, ask, mistake):
    before = files_in(project.out)
    project.edit("risk.toml", "[1]", "[2]")
    project.edit("games/move.md", "2d6 + $stat", mistake)
    status, _, err = ask("build")
    assert status == 2 and "move.md" in err
    assert files_in(project.out) == before


@pytest.mark.parametrize("name", ["notes.txt", "content/risk.toml", "site/index.html"])
def test_an_archive_replaces_only_an_archive(project, ask, name):
    notes = put(project.root / "notes.txt")
    status, _, err = ask("build", "--zip", name)
    assert (status, notes.read_text()) == (2, "mine") and "--zip" in err


def test_a_base_url_adds_a_sitemap_canonical_links_and_a_404_page(project):
    project.build(base_url="https://example.org/odds/")
    assert "<loc>https://example.org/odds/dice/2d6.html</loc>" in project.page("sitemap.xml")
    assert "404" not in project.page("sitemap.xml")
    assert '<link rel="canonical" href="https://example.org/odds/dice/2d6.html">' in project.page("dice/2d6.html")
    assert 'href="/odds/static/oddsbook.css"' in project.page("404.html")
    project.build()
    assert not (project.out / "sitemap.xml").exists() and not (project.out / "404.html").exists()


@pytest.mark.usefixtures("built")
def test_a_read_only_subfolder_is_named_and_the_site_stays_as_it_was(project, ask, monkeypatch):
    before, locked = files_in(project.out), project.out / "risk/rules"
    project.edit("risk.toml", '"defender"', '"attacker"')
    # A folder's mode would not stop a test that is run by root.
    monkeypatch.setattr("os.access", lambda path, _mode: path.resolve() != locked)
    status, _, err = ask("build", "--jobs", "1")
    assert status == 1 and "rules: this folder is read-only" in err and "staging" not in err
    assert files_in(project.out) == before


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("risk.toml", 'ties = "defender"', "ties = defender"),
        ("risk.toml", 'ties = "defender"', 'ties = "defnder"'),
        ("risk.toml", "attacker_dice", "atacker_dice"),
        ("stats.toml", 'score = "3d6"', "score = 3d6"),
    ],
)
def test_a_typo_is_not_blamed_on_the_pages_that_quote_its_file(project, name, old, new):
    project.write("notes.md", "{{ battle(3, 3, rules='house') }} and {{ stats('strong', method='plain') }}")
    project.edit(name, old, new)
    problems = project.problems()
    assert name in problems and ".md" not in problems and "problems in the content" not in problems
