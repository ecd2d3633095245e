"""Charts as a reader meets them: a sketch first, and plotly on demand. test_readouts.py checks their figures."""

import pytest
from playwright.sync_api import expect

from tests.browser.charts import PHONE, choose, over, readout, take_over
from tests.browser.reloading import reload
from tests.project import read_csv

BOOST = "dice/compare/ways-to-boost.html"
# Bars, a curve, several curves, two series of bars, heatmaps, an odds block's views, a stack, and live charts.
KINDS = [
    *("dice/4d6kh3.html", "dice/1024d6.html", "dice/nd100.html", "risk/battles/classic-10v1.html"),
    *("risk/rules/capital.html", "games/savage-worlds.html", "games/blades-in-the-dark.html"),
    *("lookup.html#q=20%20v%205,3,4", "stats/index.html"),
]
CUT_OFF = """[...document.querySelectorAll(".sketch :is(text, rect, circle, canvas, span)")].filter((part) => {
  const [inner, outer] = [part, part.closest(".plot")].map((each) => each.getBoundingClientRect());
  return getComputedStyle(part).visibility !== "visible" || inner.left < outer.left - 1 || inner.top < outer.top - 1 ||
    inner.right > Math.min(outer.right, innerWidth) + 1 || inner.bottom > outer.bottom + 1;
}).map((part) => part.outerHTML)"""


def asked_for_plotly(page):
    return page.locator("script[src*=plotly]").count() > 0


def test_every_kind_is_sketched_whole_without_plotly(visit, site):
    page = visit("index.html", width=360)
    for path in KINDS:
        page.goto(f"{site.as_uri()}/{path}")
        page.wait_for_selector(".sketch")
        expect(page.locator(".sketch")).to_have_count(page.locator(".chart").count())
        for chart in page.locator(".chart").all():
            assert chart.locator(".x-title").text_content() and chart.locator(".y-title").text_content(), path
            assert all(chart.locator(part).count() for part in (".x-tick", ".y-tick", ".series, canvas")), path
        assert page.evaluate(CUT_OFF) == [], path
        assert not asked_for_plotly(page), path


def test_the_sketch_is_there_when_the_page_is(visit):
    note_bars = "addEventListener('DOMContentLoaded', () => (window.bars = document.querySelectorAll('.sketch rect')))"
    page = visit("dice/2d6.html", script=note_bars)
    heights = page.evaluate("[...bars].map((bar) => parseFloat(bar.getAttribute('height')))")
    assert [round(height / heights[0], 2) for height in heights] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


def test_reading_typing_and_scrolling_past_do_not_load_plotly(visit):
    page = visit("lookup.html", alone=True)
    page.clock.install()
    page.locator("#question").fill("30d6")
    choose(page, "At least")
    middle = over(page, 0.5)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.mouse.move(*middle)
    page.mouse.move(5, 5)
    page.clock.run_for(10_000)
    page.mouse.move(*middle)
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, 40)
    while page.evaluate("scrollY") == before:
        page.wait_for_timeout(20)
    page.clock.run_for(10_000)
    assert not asked_for_plotly(page)


def test_a_resting_pointer_brings_plotly_in_the_same_place_and_the_page_still_scrolls(visit):
    page = visit("dice/2d6.html")
    page.mouse.move(*over(page, 0.5))
    sketched = page.locator(".sketch .area").bounding_box()
    expect(readout(page)).to_have_text(["7", "16.67%"])
    assert page.locator(".nsewdrag").bounding_box() == pytest.approx(sketched, abs=1)
    assert not page.locator(".sketch").is_visible()
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 200")


def test_a_keyboard_reads_a_chart_and_typing_goes_back_to_the_sketch(visit):
    page = visit("lookup.html#q=2d6")
    page.locator(".plot").press("Enter")
    page.wait_for_selector(".interactive .bars", state="attached")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(readout(page)).to_have_text(["3", "5.56%"])
    page.locator("#question").fill("3d6")
    expect(page.locator(".sketch rect")).to_have_count(16)
    expect(page.locator(".interactive")).to_have_count(0)


def test_a_first_tap_is_answered_and_a_finger_still_scrolls(visit):
    page = visit(BOOST, width=360, **PHONE)
    choose(page, "At least")
    page.touchscreen.tap(*over(page, 7.5 / 23))
    at_8 = ["8", "1d6: 0%", "1d6ro1: 0%", "2d6kh1: 0%", "1d6!: 13.89%", "1d6+1: 0%"]
    expect(readout(page)).to_have_text(at_8)
    page.touchscreen.tap(*over(page, 5.5 / 23))
    expect(readout(page).filter(has_text="1d6!")).to_have_text("1d6!: 16.67%")
    assert page.locator(".interactive").evaluate("plot => plot.layout.dragmode") is False


def test_zooming_hiding_a_series_and_saving_a_picture(visit):
    page = visit(BOOST)
    plot = take_over(page)
    tools = [tool.get_attribute("data-title") for tool in page.locator(".modebar-btn").all()]
    assert tools == ["Zoom", "Pan", "Zoom in", "Zoom out", "Reset axes", "Save a picture"]  # Nothing uploads.
    ticks = page.locator(".interactive .xtick")
    whole_axis = ticks.all_text_contents()
    page.mouse.move(*over(page, 2.2 / 23))
    page.mouse.down()
    page.mouse.move(*over(page, 5.8 / 23), steps=3)
    page.mouse.up()
    expect(ticks).to_have_text(["3", "4", "5", "6"])
    page.locator("[data-title='Reset axes']").click()
    expect(ticks).to_have_text(whole_axis)

    choose(page, "1d6ro1")
    assert plot.evaluate("plot => plot.data.map((trace) => trace.name)") == ["1d6", "2d6kh1", "1d6!", "1d6+1"]
    with page.expect_download() as saved:
        page.locator("[data-title='Save a picture']").click()
    assert saved.value.suggested_filename == "Ways-to-boost-a-d6-Exactly.png"
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("path", [BOOST, "lookup.html#q=1d6!"])
def test_an_axis_leaves_out_a_long_thin_tail_and_says_so(visit, path):
    page = visit(path)
    expect(page.locator(".chart figcaption")).to_contain_text("leaves out a thin tail, 25 to 66")
    assert 20 <= int(page.locator(".x-tick").last.text_content()) <= 23


def test_the_view_is_kept_in_the_address_beside_a_form(visit):
    page = visit("dice/index.html#roll1=1d8&roll2=2d6")
    chosen = page.locator(".views [aria-pressed=true]")
    choose(page, "At most")
    assert page.evaluate("location.href").endswith("#roll1=1d8&roll2=2d6&view=at-most")
    page.go_back()
    expect(chosen).to_have_text("Exactly")
    page.go_forward()
    page.locator("[name=roll1]").fill("1d10")
    reload(page)
    expect(chosen).to_have_text("At most")
    expect(page.locator(".chart > .legend button")).to_have_text(["1d10", "2d6"])


def test_the_view_is_kept_beside_a_question(visit):
    page = visit("lookup.html#q=2d6+1&view=at-least")
    expect(page.locator("#answer")).to_have_text("8.00")
    page.locator("#question").fill("3d6+1")
    assert page.evaluate("location.href").endswith("#q=3d6%2B1&view=at-least")
    expect(page.locator(".views [aria-pressed=true]")).to_have_text("At least")


def test_each_chart_keeps_its_own_view(visit):
    page = visit("stats/compare.html#one-of-the-six-scores.view=no-such-view")
    page.locator("#chart-total-modifier").get_by_role("button", name="At most").click()
    reload(page)
    expect(page.locator(".views [aria-pressed=true]")).to_have_text(["Exactly", "At most"])


def test_a_comparisons_table_follows_the_view_and_its_csv_has_all_three(visit, site):
    page = visit(BOOST)
    table = page.locator("#table-chance-of-at-least-each-total .table:visible")
    for view, figure in (("At most", "33.33%"), ("At least", "83.33%"), ("Exactly", "16.67%")):
        choose(page, view)
        expect(table.locator("h2")).to_have_text(f"Chance of {view.lower()} each total")
        expect(table.locator("tbody tr").nth(1).locator("td").first).to_have_text(figure)
    header, _, two, *_ = read_csv(site / table.locator(".csv").get_attribute("href").removeprefix("../../"))
    assert header[:6] == ["at_least", "1d6", "1d6ro1", "2d6kh1", "1d6!", "1d6+1"]
    row = dict(zip(header, map(float, two)))
    assert [row["1d6"], row["exactly: 1d6"], row["at_most: 1d6"]] == pytest.approx([5 / 6, 1 / 6, 2 / 6])
    assert visit(BOOST, java_script_enabled=False).get_by_role("heading", name="at least each total").is_visible()


@pytest.mark.parametrize(("path", "bars"), [("games/blades-in-the-dark.html", 28), ("dice/3d6.html", 16)])
def test_a_printed_chart_is_whole_and_light(visit, path, bars):
    page = visit(path, color_scheme="dark")
    take_over(page)
    # No script can be relied on to run between a window's layout and the paper's.
    page.evaluate("document.body.replaceWith(document.body.cloneNode(true))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 710, "height": 1000})
    assert page.evaluate(CUT_OFF) == []
    assert not page.locator(".interactive").is_visible()
    shapes = page.locator(".chart").first.locator(".sketch rect")
    expect(shapes).to_have_count(bars)
    expect(shapes.first).to_have_css("fill", "rgb(18, 96, 122)")


def test_a_heatmap_is_coloured_by_value_and_prints_light(visit):
    page = visit("risk/rules/classic.html", color_scheme="dark")
    canvas = page.locator(".sketch canvas")
    corners = """(canvas) => [0, 199].map((at) => [...canvas.getContext("2d").getImageData(at, at, 1, 1).data])"""
    canvas.wait_for()
    page.emulate_media(media="print")
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    won, lost = canvas.evaluate(corners)
    assert (won, lost) == (pytest.approx([61, 143, 171, 255], abs=1), pytest.approx([233, 176, 106, 255], abs=1))


def test_a_label_stays_text_and_an_owners_colour_is_used(visit, project):
    project.edit("games/move.md", "Miss =", '"<b>Miss</b> %{y}" =')
    project.edit("games/move.md", "chart =", "headings.stat = \"<a href='x'>Stat</a>\"\nchart =")
    project.write("../templates/static/css/9-mine.css", ":root { --ramp-1: light-dark(#010203, #fff); }")
    project.build()
    page = visit((project.out / "games/move.html").as_uri())
    expect(page.locator(".x-title")).to_have_text("<a href='x'>Stat</a>")
    plot = take_over(page)
    expect(page.locator(".xtitle")).to_have_text("<a href='x'>Stat</a>")
    expect(page.locator(".hoverlayer")).to_contain_text("<b>Miss</b> %{y}")
    assert plot.evaluate("plot => plot.data[0].marker.color") == "rgb(1, 2, 3)"


def test_a_long_label_is_cut_short_on_the_axis_and_whole_in_the_readout(visit, project):
    long = "Greatsword, with great weapon fighting"
    project.edit("games/move.md", '"0..2"', f'{{ Dagger = "0", "{long}" = "1", Maul = "2" }}')
    project.build()
    page = visit((project.out / "games/move.html").as_uri(), width=360)
    labels = ["Dagger", "Greatsword, with gr…", "Maul"]
    expect(page.locator(".x-tick")).to_have_text(labels)
    assert page.evaluate(CUT_OFF) == []
    take_over(page)
    expect(page.locator(".interactive .xtick")).to_have_text(labels)
    page.mouse.move(*over(page, 0.5))
    expect(readout(page).first).to_have_text(long)
