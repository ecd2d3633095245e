"""Tables hide nothing, on a phone or on paper."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.sweep import CLIPPED

NO_SCROLL_ANIMATIONS = """CSS.supports = () => false;
addEventListener("DOMContentLoaded", () => document.head.append(
  Object.assign(document.createElement("style"), { textContent: "* { animation: none !important }" })))"""
# Each table that would be printed: its right edge, the size of its figures, and its cells by row and column.
ON_PAPER = """(section) => [...section.querySelectorAll("table")].filter((table) => table.offsetWidth).map((table) => ({
  right: table.getBoundingClientRect().right,
  points: parseFloat(getComputedStyle(table.querySelector("td")).fontSize) * 0.75,
  cells: [...table.tBodies[0].rows].flatMap(({ cells }) => [...cells].slice(1).map((cell) =>
    [cells[0].textContent, table.rows[0].cells[cell.cellIndex].textContent, cell.textContent].join("|"))),
}))"""
A4_WIDTH = 710  # In pixels, less the margins.


def test_the_check_for_clipping_sees_each_fault(visit):
    page = visit("risk/sheet.html", width=360)
    for style, fault in {
        ".scroll { overflow: clip !important }": "cannot be scrolled",
        ".scroll { max-height: 200px }": "rows are cut off",
        ".scroll { background: none !important }": "no shadow",
        "tr > :last-child { display: none }": "left out",
        "tbody th { min-width: 300px }": "never whole",
    }.items():
        added = page.add_style_tag(content=style)
        assert any(fault in each for each in page.evaluate(CLIPPED)), fault
        added.evaluate("style => style.remove()")


def test_tapping_the_count_of_columns_shows_each_in_turn(visit):
    page = visit("risk/sheet.html", width=360, has_touch=True)
    table = page.locator("#table-conquest")
    more = table.get_by_text("more column")
    in_view = """(box) => { const [first, ...rest] = [...box.querySelectorAll("thead th")];
      const [left, right] = [first, box].map((each) => each.getBoundingClientRect().right);
      return rest.filter((each) => each.getBoundingClientRect().left > left - 3
        && each.getBoundingClientRect().right < right + 3).map((each) => Number(each.textContent)); }"""
    seen = set(table.locator(".scroll").evaluate(in_view))
    while len(seen) < 14:
        expect(more).to_contain_text(f"{14 - len(seen)} more")
        more.tap()
        now = set(table.locator(".scroll").evaluate(in_view))
        assert now - seen
        seen |= now
    expect(more).to_be_hidden()


def test_the_count_of_columns_never_covers_the_headings(visit):
    table = visit("risk/sheet.html", width=360).locator("#table-conquest")
    more = table.get_by_text("more column")
    expect(more).to_be_visible()
    table.page.set_viewport_size({"width": 360, "height": 200})
    for showing in (30, 80, 130):
        table.evaluate("(table, y) => scrollBy(0, table.getBoundingClientRect().top - innerHeight + y)", showing)
        header = table.locator("thead").bounding_box()
        assert more.bounding_box()["y"] >= header["y"] + header["height"]


@pytest.mark.parametrize("script", ["", NO_SCROLL_ANIMATIONS], ids=["by a style", "by a script"])
def test_the_header_of_a_long_wide_table_stays_in_view(visit, script):
    page = visit("dice/nd6.html", width=360, script=script)
    table = page.locator(".table:has(tbody tr:nth-child(50))").first
    expect(table.get_by_text("more columns")).to_be_visible()
    table.locator("tbody tr").nth(10).evaluate("row => row.scrollIntoView()")
    expect(table.locator("thead th").first).to_be_in_viewport(ratio=0.9)
    expect(table.get_by_text("more columns")).to_be_in_viewport()


def test_a_table_that_a_script_made_is_measured_again_when_the_screen_turns(visit):
    page = visit(f"dice/index.html#roll1=2d6&roll2={quote('1d12+1d4')}", width=240)
    duel = page.locator(".table", has_text="Head to head")
    expect(duel.get_by_text("more column")).to_be_visible()
    expect(duel.locator(".scroll")).to_have_attribute("tabindex", "0")
    page.set_viewport_size({"width": 740, "height": 360})
    expect(duel.get_by_text("more column")).to_have_count(0)


def test_without_scripts_a_wide_table_scrolls_and_has_a_shadow(visit):
    box = visit("dice/19d4.html", width=360, java_script_enabled=False).locator(".scroll")
    expect(box).to_have_css("overflow-x", "auto")
    expect(box).to_have_css("background-attachment", "local, scroll, scroll")


def test_an_exploding_die_has_a_row_for_the_total_that_it_cannot_make(visit):
    row = visit("dice/1d6-explode.html").get_by_role("row").filter(has_text="83.33%").last
    expect(row.locator("th, td").first).to_have_text("6")
    expect(row.locator("td")).to_contain_text(["0%", "16.67%", "83.33%"])


@pytest.mark.parametrize("path", ["dice/1024d6.html", "dice/nd6.html"])
def test_a_table_that_skips_rows_says_so(visit, path):
    expect(visit(path).locator(".table").first).to_contain_text("This table skips rows")


@pytest.mark.parametrize(("roll", "path"), [("1d6!", "1d6-explode"), ("30d6", "30d6"), ("1024d6", "1024d6")])
def test_a_live_table_has_the_rows_of_the_page_and_says_the_same_of_them(visit, site, roll, path):
    page = visit(f"lookup.html#q={quote(roll)}")
    page.wait_for_selector(".table")
    notes = [f"{note} The CSV has them all." for note in page.locator(".table .note").all_text_contents()]
    rows = page.locator(".table tbody th").all_text_contents()
    page.goto(f"{site.as_uri()}/dice/{path}.html")
    assert page.locator(".table .note").all_text_contents() == notes
    assert page.locator(".table tbody th").all_text_contents() == rows


def test_a_live_table_has_a_row_for_the_target(visit):
    page = visit(f"lookup.html#q={quote('1024d6 >= 3601')}")
    expect(page.locator("tr.marked th")).to_have_text("3601")


def test_a_wide_table_prints_whole_and_legibly(visit):
    page = visit("risk/rules/classic.html", width=A4_WIDTH)
    tables = [page.locator(f"#table-{name}") for name in ("conquest", "attackers-lost")]
    on_screen = [table.evaluate(ON_PAPER)[0]["cells"] for table in tables]
    page.emulate_media(media="print")
    page.wait_for_selector(".parts")
    for table, cells in zip(tables, on_screen):
        parts = table.evaluate(ON_PAPER)
        assert len(cells) == 900 and sorted(cell for part in parts for cell in part["cells"]) == sorted(cells)
        assert all(part["points"] >= 7.9 and part["right"] <= A4_WIDTH for part in parts)
    page.emulate_media(media="screen")
    expect(tables[0].locator("table")).to_have_count(1)
