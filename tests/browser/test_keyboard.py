"""The focus can always be seen, and no key loses the question."""

import pytest
from playwright.sync_api import expect

from tests.browser.reloading import reload

# An owner's layout, with no box.
OWN_LAYOUT = """<!doctype html><html lang="en" data-root="{{ root }}"><head><meta charset="utf-8"><title>Mine</title>
<link rel="stylesheet" href="{{ root }}static/oddsbook.css"><script src="{{ root }}static/oddsbook.js" defer></script>
</head><body><a class="skip" href="#main">Skip to the page</a><nav><a href="{{ root }}index.html">Home</a></nav>
<main id="main">{% block main %}{% endblock %}</main></body></html>"""
IS_ON_TOP = """() => {
  const { left, top, width, bottom } = document.activeElement.getBoundingClientRect();
  const onTop = [top + 2, bottom - 2].map((y) => document.elementFromPoint(left + width / 2, y));
  return onTop.every((each) => document.activeElement.contains(each));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("own_layout", [False, True])
def test_skipping_to_the_page_keeps_the_question(visit, project, own_layout):
    if own_layout:
        (project.root / "templates").mkdir()
        (project.root / "templates/layout.html.j2").write_text(OWN_LAYOUT)
    project.build()
    address = (project.out / "dice/index.html").as_uri() + "#roll1=3d4"
    page = visit(address)
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#roll1")).to_be_focused()
    assert page.evaluate("location.href") == address
    reload(page)
    expect(page.locator("#roll1")).to_have_value("3d4")


def test_a_link_to_a_table_keeps_what_the_address_holds(visit):
    page = visit("stats/methods/3d6.html#kept=yes")
    page.locator(".contents a").last.press("Enter")
    expect(page.locator(".table").last).to_be_in_viewport()
    expect(page.locator(".table").last).to_be_focused()
    assert page.evaluate("location.href").endswith("#kept=yes")
    page.go_back()
    expect(page.locator("h1")).to_be_in_viewport()


def test_focus_never_goes_behind_the_answer(visit):
    page = visit("dice/index.html#roll1=2d6&roll2=1d12&roll3=3d4&roll4=1d10")
    page.set_viewport_size({"width": 800, "height": 700})
    page.locator(".detail summary").first.focus()
    page.evaluate("document.activeElement.scrollIntoView()")
    while not page.evaluate("document.activeElement.id == 'roll1'"):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(IS_ON_TOP), page.evaluate("document.activeElement.outerHTML")


def test_a_scrolling_table_shows_its_focus_and_takes_the_arrows(visit):
    page = visit("risk/sheet.html", width=360)
    box = page.locator("#table-conquest .scroll")
    page.locator("#table-conquest .csv").press("Tab")
    expect(box).to_be_focused()
    # A mask would cut away the ring, which lies outside the box.
    for name, value in {"outline-style": "solid", "mask-image": "none", "clip-path": "none"}.items():
        expect(box).to_have_css(name, value)
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")


def test_focus_follows_a_roll_that_is_added_or_removed(visit):
    page = visit("dice/index.html#roll1=2d6&roll2=1d12&roll3=3d4")
    add = button(page, "Compare with another roll")
    add.press("Enter")
    expect(page.locator("#roll4")).to_be_focused()
    button(page, "Remove").last.press("Enter")
    expect(add).to_be_focused()


def test_focus_returns_to_the_box_after_an_offer_is_chosen(visit):
    page = visit("lookup.html#q=4d6%20d1")
    page.locator("#result").get_by_role("link", name="4d6dl1").press("Enter")
    expect(page.locator("#answer")).to_have_text("12.24")
    expect(page.locator("#question")).to_be_focused()
    page = visit("limits.html")
    page.keyboard.type("/dagger 1d4+2")
    page.locator("#result").get_by_role("link", name="1d4+2").press("Enter")
    expect(page.locator("#answer")).to_have_text("4.50")
    expect(page.locator("#question")).to_be_focused()


@pytest.mark.parametrize("key", ["ArrowDown", "End", "a"])
def test_a_key_on_the_closed_list_of_named_rolls_opens_it_and_keeps_the_dice(visit, key):
    page = visit("dice/index.html#roll1=5d8")
    named = page.get_by_label("Named rolls 1")
    named.press(key)
    expect(page.locator("#roll1")).to_have_value("5d8")
    page.wait_for_selector("select:open")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#roll1")).to_have_value(named.locator("option").nth(1).get_attribute("value"))
