"""Files as people save and type them give the same site as clean ones."""

import pytest

from tests.project import FILES, published, read_csv

SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Notepad's UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian and unmarked": lambda text: text.encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines first": lambda text: f"\n\n{text}".encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_encodings_and_line_endings(project, small_site, save):
    for name, text in FILES.items():
        project.write(name, save(text))
    project.build()
    assert published(project.out) == published(small_site)


def test_capitals_and_numbers_in_quotes(project, small_site):
    project.edit("risk.toml", '"d6"', '"D6"')
    project.edit("risk.toml", '"defender"', '" Defender"')
    project.edit("risk.toml", 'base = "classic"', 'base = "Classic"')
    project.edit("risk.toml", "[1]", '["+1"]')
    project.edit("stats.toml", "[15, 13]", '["15", 13.0]')
    project.edit("dice.toml", "[4, 6]", '["4", "6"]')
    project.edit("site.toml", "format = 1", 'format = "1"')
    (project.content / "risk.toml").rename(project.content / "Risk.TOML")
    project.write(".risk.toml.swp", b"\xff\x00")
    project.write("games/._move.md", b"\xff\x00")
    project.build()
    assert published(project.out) == published(small_site)


@pytest.mark.parametrize("name", ["site.toml", "dice.toml", "stats.toml", "risk.toml", "games/move.md"])
def test_any_one_file_makes_a_site(project, name):
    for other in FILES.keys() - {name}:
        (project.content / other).unlink()
    project.build()
    sections = {folder for folder in ("dice", "stats", "risk", "games") if (project.out / folder).exists()}
    assert sections == {name.partition("/")[0].removesuffix(".toml")} - {"site"}
    assert (project.out / "index.html").exists()


@pytest.mark.parametrize(
    ("name", "path"),
    [("../../up", "up"), ("Häusliche Regel", "hausliche-regel"), ("骰", "u9ab0"), ("CON", "con-page"), ("a:b?", "a-b")],
)
def test_any_name_gives_a_safe_path(project, name, path):
    project.append("risk.toml", f'[rules."{name}"]\nbase = "classic"\n')
    project.build()
    assert f"<h1>{name}</h1>" in project.page(f"risk/rules/{path}.html")
    assert {each.name for each in project.root.iterdir()} == {"content", "site"}


def test_titles_stay_text_everywhere(project):
    markup = "</script><img src=x onerror=alert(1)>"
    project.edit("site.toml", "Small", markup)
    project.edit("risk.toml", '"House"', f'"{markup}"')
    project.edit("stats.toml", '"Strong"', '"=HYPERLINK(1)"')
    project.edit("games/move.md", "Miss =", f'"@{markup}" =')
    project.build()
    written = {name: data for name, data in published(project.out).items() if name.endswith((".html", ".js"))}
    assert [name for name, data in written.items() if b"<img src=x" in data] == []
    assert read_csv(project.out / "stats/index.chance-to-qualify.csv")[1][0] == "'=HYPERLINK(1)"
    assert read_csv(project.out / "games/move.result.csv")[0][1] == f"'@{markup}"


def test_markdown_passes_no_html_or_script_link(project):
    project.write(
        "notes.md",
        "# Notes\n\n<script>alert(1)</script>\n\n[a](javascript:alert(1)) [b](JaVaScript&#58;x) [c](data:text/html,x)\n"
        "![far](https://example.org/x.png) Roll 2*d6+3*d4, *gently*. `{{ kept }}`\n",
    )
    project.build()
    main = project.page("notes.html").partition("<main")[2].partition("</main>")[0]
    assert "<script" not in main and "<img" not in main
    assert main.count("<a") == 1 and '<a href="https://example.org/x.png">far</a>' in main
    assert "Roll 2*d6+3*d4, <em>gently</em>. <code>{{ kept }}</code>" in main


def test_a_link_to_a_missing_page_becomes_text_with_a_warning(project, ask):
    (project.content / "dice.toml").unlink()
    for _ in ("the first build", "an unchanged one"):
        status, _, err = ask("build")
        assert status == 0 and "move.md: there is no dice/2d6.html" in err
    assert "<a>the roll</a>" in project.page("games/move.html")


def test_a_local_image_is_copied(project):
    project.write("games/My Map.PNG", b"picture")
    project.append("games/move.md", "\n![A map](My%20Map.PNG)\n")
    project.build()
    assert '<img alt="A map" src="../games/my-map.png">' in project.page("games/move.html")
    assert (project.out / "games/my-map.png").read_bytes() == b"picture"


def test_an_entry_copied_with_its_title_is_told_apart(project):
    project.append(
        "stats.toml", "".join(f'[methods.{name}]\ntitle = "House"\nscore = "3d6+{n}"\n' for name, n in ("a6", "b1"))
    )
    project.build()
    assert "<strong>16.50</strong>" in project.page("stats/compare.html")
    assert "<h1>House (b)</h1>" in project.page("stats/methods/b.html")


def test_rolls_that_differ_by_a_space_get_a_page_each(project):
    project.append("dice.toml", '[rolls."1d6!>=5"]\n[rolls."1d6! >= 5"]\n')
    project.build()
    assert "<strong>5.25</strong>" in project.page("dice/1d6-explode-ge-5.html")
    assert "<strong>33.33%</strong>" in project.page("dice/1d6-explode-end-ge-5.html")


def test_prose_added_to_an_index(project):
    front = '+++\n[[answers]]\nfigure = \'mean("d8")\'\ntext = "for a d8"\n+++\n'
    project.write("dice/index.md", f"{front}## Offline\n\n## Offline\n\n[Download](nd6.each-roll-at-a-glance.csv)\n")
    project.build()
    page = project.page("dice/index.html")
    assert "<strong>4.50</strong>" in page and 'data-calculator="dice"' in page
    assert page.count('id="offline"') == 1 and page.count('<h2 id="offline-') == 2
    assert 'href="../dice/nd6.each-roll-at-a-glance.csv"' in page
