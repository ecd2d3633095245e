"""A site made the owner's own from its content, in which nothing is dropped without a word."""

import os
import re
import sys

import pytest

from oddsbook.charts.house_style import read_house_style
from oddsbook.colours import contrast, read_colour
from oddsbook.content.games.bands import band
from oddsbook.sources import bundled
from tests.project import files_in
from tests.twin.box import answers

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")


@pytest.fixture
def run(ask, tmp_path):
    """Writes these files into the content, and gives the exit status and messages of a command."""

    def run(files, *command):
        for name, text in files.items():
            file = tmp_path / "content" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
        status, _, said = ask(*(command or ["check"]))
        return status, said

    return run


@pytest.mark.parametrize(
    ("printed", "plain"), [("7-9", "7..9"), ("7 – 9", "7..9"), ("10+", "10.."), ("6-", "..6"), ("2-3, 12", "2..3, 12")]
)
def test_a_band_may_be_written_as_rulebooks_print_it(printed, plain):
    assert band(printed) == band(plain)


def test_a_site_of_one_game_leads_to_its_pages_and_counts_one_die(run, tmp_path):
    delve = """+++
phrases = ["delve $dice"]
+++
```odds
title = "Do I get through?"
roll = "${dice}d8kh1 >= 5"
inputs.dice = "1..12"
defaults.dice = 1
sentence = "with $dice dice."
```"""
    rules = 'Text.\n\n## Lamp oil\n\n!!! note "Darkness"\n    Text.'
    assert run({"games/delve.md": delve, "rules.md": rules}, "build")[0] == 0
    site = tmp_path / "site"
    assert 'href="games/delve.html">delve</a><p>Do I get through?' in (site / "index.html").read_text("utf-8")
    assert "with 1 die." in (site / "games/delve.html").read_text("utf-8")
    one, eleven, *found = answers(site, ["delve 1", "delve 11", "lamp oil", "darkness"])
    assert (one["sentence"], eleven["sentence"]) == ("with 1 die.", "with 11 dice.")
    assert [each["found"][0]["path"] for each in found] == ["rules.html"] * 2


def test_the_frame_comes_from_site_toml(run, tmp_path):
    settings = """
language = "de"
logo = "Art/My Logo.svg"
accent = "maroon"
footer = "By <b>me</b>. [Rules](rules.md), [sheet](sheet.pdf)"
navigation = ["rules.md", { Play = "games" }, "games/b"]
"""
    pages = {f"games/{name}.md": f"---\norder: {order}\n---\nText." for name, order in (("a", ""), ("b", 2), ("c", 1))}
    files = {"site.toml": settings, "Art/My Logo.svg": LOGO, "sheet.pdf": "%PDF", "rules.md": "# Die Regeln", **pages}
    status, said = run(files, "build")
    assert (status, said[:5]) == (0, "Built")
    page = (tmp_path / "site/games/b.html").read_text("utf-8")
    assert '<html lang="de"' in page
    assert '<img src="../art/my-logo.svg"' in page
    assert 'By &lt;b&gt;me&lt;/b&gt;. <a href="../rules.html">Rules</a>, <a href="../sheet.pdf">sheet</a>' in page
    assert re.findall('<a href="../(.*?)"(.*)>(.*)</a>', page.partition("<nav")[2].partition("</nav>")[0]) == [
        ("rules.html", "", "Die Regeln"),
        ("games/index.html", "", "Play"),
        ("games/b.html", ' aria-current="true"', "b"),
    ]
    assert not re.search("battle|scores|10 v 10", page)
    assert "notation.html" not in (tmp_path / "site/index.html").read_text("utf-8").partition("<footer")[0]
    assert "--accent: #800000;" in (tmp_path / "site/static/oddsbook.css").read_text("utf-8")
    assert (tmp_path / "site/sheet.pdf").read_text() == "%PDF"
    assert re.findall(r"games/(\w)\.html", (tmp_path / "site/games/index.html").read_text("utf-8"))[-3:] == [*"cba"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            'navigation = ["rulse.md"]',
            'no page or section "rulse.md". Did you mean "rules.md"',
        ),
        ('navigation = ["risk"]', 'no page or section "risk"'),
        ('logo = "lgo.svg"', 'logo: the content folder has no usable picture "lgo.svg". Did you mean "logo.svg"?'),
        ('logo = "../logo.svg"', "no usable picture"),
        ('accent = "red; x"', 'accent: "red; x" is not a colour'),
        ('language = "German"', 'language: "German" is not the code of a language'),
    ],
)
def test_mistakes_in_the_frame(run, line, expected):
    status, said = run({"site.toml": line, "rules.md": "Text.", "logo.svg": LOGO})
    assert status == 2
    assert expected in said


@pytest.mark.parametrize("accent", ["yellow", "black", "white", "#8a2b1d", "#00f"])
def test_any_accent_can_be_read_in_both_themes(accent):
    style = read_house_style(bundled("templates") / "house-style.json").with_accent([accent])
    for theme in (style.light, style.dark):
        assert contrast(read_colour(theme["accent"]), read_colour(theme["paper"])) >= 4.5
        assert theme["series"][0] == theme["accent"]
        assert len(set(theme["series"])) == 8


def test_examples_that_the_site_cannot_answer_are_left_out(project, ask):
    good = ["2d6 >= 7", "8 v 5,3 house stop at 2", "need 80% v 5", "stats 15 14 plain 3 tries", "strong", "move 2d6"]
    bad = {"2d6 >=": "", "d6 / 0": "zero", "larges_set(3d6)": 'Did you mean "largest_set"?'}
    project.append("site.toml", f"examples = {[*good, *bad]}")
    status, _, said = ask("check")
    assert status == 0
    assert re.findall('line 3, examples: the box will not offer "(.*?)"', said) == list(bad)
    assert all(cause in said for cause in bad.values())


def test_a_site_without_risk_or_scores_offers_neither(run, tmp_path):
    files = {"site.toml": 'examples = ["10 v 10", "stats 15", "3d6"]'}
    assert re.findall("has no (Risk|ability)", run(files, "build")[1]) == ["Risk", "ability"]
    assert not re.search("10 v 10|stats 15", (tmp_path / "site/index.html").read_text("utf-8"))


def test_init_blank_builds_without_a_word_and_takes_templates_later(ask, tmp_path):
    assert ask("init", "--blank", ".")[0] == 0
    content = files_in(tmp_path / "content")
    assert ask("init", "--templates", ".")[0] == 0
    assert files_in(tmp_path / "content") == content
    assert files_in(tmp_path / "templates").keys() == files_in(bundled("templates")).keys()
    assert not list(tmp_path.glob("templates/**/*.js"))
    assert ask("init", "--templates", ".")[0] == 2
    assert ask("build")[2].startswith("Built")
    assert "70.37%" in (tmp_path / "site/games/skirmish.html").read_text("utf-8")  # 1 - (2/3)^3


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a.md.txt", "Rename it to a.md."),
        ("page.markdown", "page.md has the same address"),
        ("~draft.md", "starts with ~"),
        ("risk/risk.toml", f"Move what it says into {os.path.join('content', 'risk.toml')}."),  # noqa: PTH118
        ("rules.docx", "A page ends in .md"),
        ("run.svg", "It holds a script"),
    ],
)
def test_a_file_that_is_not_used_says_why(run, name, expected):
    status, said = run({"page.md": "Text.", name: LOGO.replace("viewBox", "onload"), "Thumbs.db": "", "#page.md#": ""})
    assert (status, said.count("this file is not used")) == (0, 1)
    assert expected in said


def test_pages_under_other_names(run, tmp_path):
    rule = "```define\ndef twice(n) = 2 * n\n```"
    files = {"a.markdown": rule, "#1 rule.md": '[a](a.markdown) {{ mean("twice(d6)") }}'}
    if sys.platform == "linux":
        files[os.fsdecode("règles.md".encode("latin-1"))] = rule.replace("twice", "double")
    assert run(files, "build")[1].startswith("Built")
    assert '<a href="a.html">a</a> 7.00' in (tmp_path / "site/1-rule.html").read_text("utf-8")
    if sys.platform == "linux":
        assert any("gles</h1>" in page.read_text("utf-8") for page in tmp_path.glob("site/r*gles.html"))


@needs_links
def test_a_dangling_folder_keeps_its_pages_and_a_loop_is_not_followed(run, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/a.md").write_text("Text.")
    (tmp_path / "content").mkdir()
    (tmp_path / "content/games").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/again").symlink_to(tmp_path / "content")
    assert "again: this link leads back to a folder that holds it" in run({}, "build")[1]
    assert len(list((tmp_path / "site").rglob("a.html"))) == 1
    (tmp_path / "elsewhere").rename(tmp_path / "moved")
    status, said = run({}, "build")
    assert status == 2
    assert "games: cannot read this: it is a link to something that is not there" in said
    assert (tmp_path / "site/games/a.html").exists()


def test_rolls_that_differ_only_in_a_typeset_sign(run, tmp_path):
    assert run({"dice.toml": '[rolls."2d6≥8"]\n[rolls."2d6≤8"]'}, "build")[0] == 0
    assert "41.67%</strong>" in (tmp_path / "site/dice/2d6-8.html").read_text("utf-8")
    assert "72.22%</strong>" in (tmp_path / "site/dice/2d6-le-8.html").read_text("utf-8")


def test_404_md_is_the_page_for_a_wrong_address(run, tmp_path):
    files = {"404.md": "Try [the rules](rules.md).", "rules.md": "Text."}
    assert run(files, "build", "--base-url", "https://example.org/odds")[0] == 0
    page = (tmp_path / "site/404.html").read_text("utf-8")
    assert "<h1>Page not found</h1>" in page
    assert '<a href="/odds/rules.html">the rules</a>' in page
    assert "404" not in (tmp_path / "site/sitemap.xml").read_text("utf-8")


def test_a_link_to_a_missing_anchor_warns_on_every_build(run):
    table = '```odds\ntitle = "To hit"\nroll = "d6 > 3"\n```'
    files = {
        "a.md": "[1](b.md#ход-боя) [2](b.md#table-to-hit) [3](b.md#rules) [4](b.md#n=1) [5](b.md#ход) [6](#nowhere)",
        "b.md": f"# Rules\n[Top](#rules) [Down](#ход-боя)\n## Ход боя\n{table}",
    }
    for said in (run(files, "build")[1], run({}, "build")[1], run({})[1]):
        assert sorted(re.findall(r'a\.md: (\S+) has no anchor "(.*?)"', said)) == [
            ("a.html", "#nowhere"),
            ("b.html", "#ход"),
        ]
        assert said.count("anchor") == 2
