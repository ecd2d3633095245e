"""Every kind of page, from file://, on a phone and on a desktop."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

KINDS = [
    *("index.html", "lookup.html#q=20%20v%205,3,4", "notation.html"),
    *("dice/index.html", "dice/4d6kh3.html", "dice/1024d6.html", "dice/nd100.html", "dice/sheet.html"),
    "dice/compare/three-to-eighteen.html",
    *("stats/index.html", "stats/compare.html", "stats/ranger-druid.html", "stats/methods/3d6.html"),
    "stats/requirements/six-18s.html",
    *("risk/index.html", "risk/rules/capital.html", "risk/battles/classic-10v1.html", "risk/rounds.html"),
    *("risk/one-roll.html", "games/index.html", "games/savage-worlds.html", "games/dnd-attack.html"),
]
AXE = {"resultTypes": ["violations"], "preload": False}  # Preloading fetches styles, which file:// forbids.
# Contrast is slow to check for thousands of cells, and a few rows and columns hold every style.
THIN_OUT = """document.querySelectorAll("tbody tr:nth-child(n+13), tr > :nth-child(n+15)").forEach((e) => e.remove())"""
OVERFLOW = """[document.documentElement, ...document.querySelectorAll(".narrow .scroll")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 40))"""


def wait_for_charts(page):
    if "lookup" in page.url or page.locator(".calculator").count():
        page.wait_for_selector(".chart")
    expect(page.locator(".chart .js-plotly-plot:not([aria-busy])")).to_have_count(
        page.locator(".chart").count(), timeout=30_000
    )


@pytest.mark.parametrize("path", KINDS)
def test_charts_draw_and_nothing_overflows_or_is_inaccessible(visit, path):
    page = visit(path, width=360, color_scheme="dark")
    wait_for_charts(page)
    for chart in page.locator(".chart").all():
        assert chart.locator(".xtitle").text_content() and chart.locator(".ytitle").text_content()
        assert chart.locator(".trace, .hm").count()
    assert page.evaluate(OVERFLOW) == []
    page.evaluate(THIN_OUT)
    for width, scheme in ((360, "dark"), (1280, "light")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        wait_for_charts(page)
        violations = Axe().run(page, options=AXE).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert page.evaluate(OVERFLOW) == []


def test_a_chart_switches_view_and_does_not_trap_scrolling(visit):
    page = visit("dice/2d6.html")
    wait_for_charts(page)
    page.get_by_role("button", name="At least").click()
    plot = page.locator(".js-plotly-plot")
    assert plot.evaluate("plot => plot.data[0].customdata.slice(0, 2)") == ["100%", "97.22%"]
    assert plot.evaluate("plot => [plot.layout.dragmode, plot._context.showSendToCloud]") == [False, False]
    plot.hover()
    expect(page.locator(".hoverlayer")).to_contain_text("%")
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 200")


def test_a_label_on_a_chart_stays_text(visit, project):
    project.edit("games/move.md", "Miss =", '"<b>Miss</b> %{y}" =')
    project.edit("games/move.md", "chart =", "headings.stat = \"<a href='x'>Stat</a>\"\nchart =")
    project.build()
    page = visit((project.out / "games/move.html").as_uri())
    expect(page.locator(".xtitle")).to_have_text("<a href='x'>Stat</a>", timeout=30_000)
    page.locator(".js-plotly-plot").hover()
    expect(page.locator(".hoverlayer")).to_contain_text("<b>Miss</b> %{y}")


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
