"""The site as one file, opened alone with no network."""

import pytest
from playwright.sync_api import expect

from oddsbook import limits
from oddsbook.errors import OddsbookError
from tests.browser.host import Host
from tests.content.test_spreadsheets import armoury
from tests.project import read_csv

RULES = """\
# Rules

![Map](map.svg) [The fight](games/fight.md), [the end](#the-end) and [nowhere](lookup.html#q=d4).

```odds
title = "Pool"
calculator = false
roll = "${dice}d6 >= 7"
parameters.dice = "2..3"
chart = true
```
""" + "\nA line.\n" * 60 + "\n## The end\n\n[Fight on](games/fight.md#table-slain)"  # fmt: skip
MAP = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    project = armoury(tmp_path_factory.mktemp("game"))
    project.write("rules.md", RULES)
    project.write("map.svg", MAP)
    project.build(single_file=project.root / "sent/my game.html")
    return project


@pytest.fixture
def open_file(visit, game):
    def opened(address="", **options):
        page = visit((game.root / "sent/my game.html").as_uri() + address, 360, alone=True, offline=True, **options)
        page.on("request", lambda request: request.url.startswith(("blob:", "data:")) or asked.add(request.url))
        return page

    asked = set()
    yield opened
    assert {url.partition("#")[0] for url in asked} <= {(game.root / "sent/my game.html").as_uri()}


def test_pages_a_calculator_and_its_csv_with_back_and_reload(open_file, game):
    page = open_file()
    page.get_by_role("link", name="fight", exact=True).click()
    figure = page.locator(".verdict output")
    expect(figure).to_have_text("81.48%")
    page.get_by_label("Weapon", exact=True).select_option("Great axe")
    expect(figure).to_have_text("50.00%")
    page.reload()
    expect(figure).to_have_text("50.00%")
    with page.expect_download() as download:
        page.locator(".csv").click()
    assert download.value.suggested_filename == "fight.slain.csv"
    assert read_csv(download.value.path()) == read_csv(game.out / "games/fight.slain.csv")

    page.get_by_role("link", name="Open this roll").click()
    expect(page.locator("#answer")).to_contain_text("50.00%")
    page.go_back()
    expect(figure).to_have_text("50.00%")
    page.go_back()
    expect(figure).to_have_text("81.48%")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Oddsbook")
    page.go_forward()
    expect(figure).to_have_text("81.48%")


def test_the_box_answers_and_finds_pages(open_file):
    page = open_file()
    page.locator("#question").fill("2d6 >= 7")
    expect(page.locator("#answer")).to_contain_text("58.33%")
    page.locator("#question").press("Enter")
    expect(page.locator(".workbench .chart svg").first).to_be_visible()
    page.reload()
    expect(page.locator("#answer")).to_contain_text("58.33%")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Oddsbook")
    page.locator("#question").fill("rules")
    page.locator("#panel").get_by_role("link", name="Rules").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Rules")


def test_charts_pictures_anchors_and_the_place_on_the_page(open_file):
    page = open_file("#page=rules.html")
    expect(page.get_by_alt_text("Map")).to_have_js_property("naturalWidth", 40)
    page.locator("figure.chart svg").first.click()
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    page.get_by_role("link", name="the end").click()
    page.get_by_role("link", name="Fight on").click()
    expect(page.locator("#table-slain")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("heading", name="The end")).to_be_in_viewport()
    page.goto(page.url.replace("rules.html", "lost.html"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Page not found")


def test_it_works_from_a_host_too(visit, game):
    with Host(game.root / "sent") as host:
        host.instead = lambda _: game.root / "sent/my game.html"
        page = visit(f"{host.address}game.html#q=d6&page=lookup.html")
        expect(page.locator("#answer")).to_contain_text("3.50")
        assert [path for path, _ in host.sent] == ["game.html"]


def test_a_viewer_with_no_script_has_the_text_and_the_tables(open_file):
    page = open_file(java_script_enabled=False)
    expect(page.get_by_text("open this file in a web browser")).to_be_visible()
    page.get_by_role("link", name="Fight on").click()
    expect(page.get_by_role("cell", name="51.85%")).to_be_in_viewport()


def test_it_is_the_same_every_time_and_a_large_site_is_refused(game, monkeypatch):
    again = game.root / "again.html"
    game.build(single_file=again)
    assert again.read_bytes() == (game.root / "sent/my game.html").read_bytes()
    with pytest.raises(OddsbookError, match="would be part of the site"):
        game.build(single_file=game.out / "all.html")
    monkeypatch.setattr(limits, "SINGLE_FILE", limits.SINGLE_FILE._replace(most=1))
    with pytest.raises(OddsbookError, match="Send a zip"):
        game.build(single_file=again)
