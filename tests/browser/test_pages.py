"""Every kind of page, from file://, on a phone and on a desktop."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from oddsbook.sources import bundled
from tests.browser.sweep import LIVE, clipped, wait_for_answer

KINDS = [
    *("index.html", "notation.html", *LIVE, "dice/19d4.html", "dice/11d6cs-ge-6.html", "games/pathfinder.html"),
    *("dice/index.html", "dice/4d6kh3.html", "dice/1024d6.html", "dice/nd100.html", "dice/sheet.html"),
    "dice/compare/three-to-eighteen.html",
    *("stats/index.html", "stats/compare.html", "stats/ranger-druid.html", "stats/methods/3d6.html"),
    "stats/requirements/six-18s.html",
    *("risk/index.html", "risk/rules/capital.html", "risk/battles/classic-10v1.html", "risk/rounds.html"),
    *("risk/one-roll.html", "games/index.html", "games/savage-worlds.html", "games/dnd-attack.html"),
]
# A page that shows each template of a block. axe is slow, so it sees each template once and not each kind of page.
SHOWN_ON = {
    "calculator": "games/dnd-damage-a-round.html",
    "cards": "index.html",
    "chart": "dice/4d6kh3.html",
    "dice-form": "dice/index.html",
    "drawn-dice": "risk/one-roll.html",
    "facts": "dice/4d6kh3.html",
    "links": "dice/4d6kh3.html",
    "lookup": "lookup.html#q=20%20v%205,3,4",
    "offline": "offline.html",
    "prose": "notation.html",
    "risk-form": "risk/index.html",
    "rule-editor": "risk/index.html",
    "stats-form": "stats/index.html",
    "table": "risk/sheet.html",
    "table-views": "dice/compare/three-to-eighteen.html",
    "text": "dice/4d6kh3.html",
}
AXE = {"resultTypes": ["violations"], "preload": False}  # Preloading fetches styles, which file:// forbids.
# Contrast is slow to check for thousands of cells, and a few rows and columns hold every style.
THIN_OUT = """document.querySelectorAll("tbody tr:nth-child(n+13), tr > :nth-child(n+15)").forEach((e) => e.remove())"""


def test_nothing_is_clipped(visit, site):
    page = visit("limits.html", width=360)
    found = {path: clipped(page, f"{site.as_uri()}/{path}") for path in KINDS}
    assert {path: faults for path, faults in found.items() if faults} == {}


def test_every_template_is_shown_to_axe():
    assert set(SHOWN_ON) == {file.name.removesuffix(".html.j2") for file in (bundled("templates") / "blocks").iterdir()}


@pytest.mark.parametrize("path", sorted(set(SHOWN_ON.values())))
def test_nothing_is_inaccessible(visit, path):
    page = visit(path)
    wait_for_answer(page)
    page.evaluate(THIN_OUT)
    page.evaluate(Axe().axe_script)
    for width, scheme in ((360, "dark"), (1280, "light")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate("async options => (await axe.run(options)).violations", AXE)
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize(("path", "figure"), [("dice/3d6.html", "62.50%"), ("risk/index.html", "56.76%")])
def test_tables_need_no_javascript(visit, path, figure):
    page = visit(path, width=360, java_script_enabled=False)
    assert page.get_by_role("cell", name=figure).first.is_visible()
    assert not any(part.is_visible() for part in page.locator(".chart, .calculator, .box").all())


@pytest.mark.parametrize("section", ["dice", "stats", "risk", "games"])
def test_a_sheet_prints_on_one_page(visit, section):
    page = visit(f"{section}/sheet.html")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, paper
