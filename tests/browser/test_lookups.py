"""The box, in the browser. Its arithmetic is checked in tests/answers/."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect


def ask_by_address(page, encoded):
    """In a page that is already open, once its last answer has gone."""
    page.evaluate("location.hash = ''")
    expect(page.locator("#result")).to_be_empty()
    page.evaluate("(encoded) => { location.hash = `q=${encoded}` }", encoded)


@pytest.mark.parametrize(
    ("question", "figure"),
    [
        ("3d6+1d20 >= 25", "32.52%"),
        ("stats 15 14 14 13 13", "0.38%"),
        ("10 v 10", "56.76%"),
        ("10 vs 10 capital", "19.02%"),
        ("20 v 5,3,4", "91.91%"),
        ("4d6dl1", "12.24"),
        ("let r = d20 in r + r >= 30", "30.00%"),
    ],
)
def test_an_address_asks_a_question(visit, question, figure):
    page = visit(f"lookup.html#q={quote(question)}")
    expect(page.locator("#answer")).to_have_text(figure)
    ask_by_address(page, quote(question, safe="+"))
    expect(page.locator("#answer")).to_have_text(figure)


def test_what_is_not_understood_gets_a_reason_and_no_figure(visit):
    page = visit("lookup.html")
    for question, words in {
        "4d6 d1": ["12.24", "4d6dl1", "15.00", "4d6+1"],
        "1d6!=3": ["1d6!3", "83.33%", "1d6 != 3"],
        "3d6 >=": ["ends early"],
        "9999d9999": ["limit", "outcomes"],
        "2001 v 3": ["limit", "2,000"],
        "10 v 10 capitol": ["not a rule set", "capital"],
        "10 v 1,000": ["one number or two"],
        "stats 1 2 3 4 5 6 7": ["7 minimums"],
        "stats 15 best six of twelve in order": ["exactly six rolls"],
        "stats 15 quickly": ["not a method"],
        "xyzzy": ["No page matches"],
    }.items():
        page.fill("#question", question)
        for word in words:
            expect(page.locator("#result")).to_contain_text(word)
        expect(page.locator("#answer")).to_have_count(0)


def test_words_with_several_senses_are_offered_and_not_answered(visit):
    page = visit("lookup.html")
    for question, offer in {
        "how many armies to beat 10": "need 50% v 10",
        "15 14 13": "stats 15 14 13",
        "stats str 15 cha 17": "stats 15 17",
    }.items():
        page.fill("#question", question)
        expect(page.locator("#result .asides a").first).to_have_text(offer)
        expect(page.locator("#answer")).to_have_count(0)


def test_a_count_or_a_total_shows_both_readings_with_the_total_first(visit):
    page = visit(f"lookup.html#q={quote('2d6 >= 5')}")
    expect(page.locator("#answer")).to_have_text("83.33%")
    expect(page.locator("#result")).to_contain_text("0.67 on average if read the other way")


def test_words_find_pages_from_any_page_by_keyboard(visit):
    page = visit("risk/one-roll.html")
    for words, path in {
        "vampire 5 dice": "vampire.html",
        "savage worlds d8": "savage-worlds.html",
        "advantage": "dnd-advantage.html",
        "Paladin": "adnd-paladin.html",
        "blades": "blades-in-the-dark.html",
    }.items():
        page.keyboard.type(f"/{words}")
        expect(page.locator(".found a").first).to_have_attribute("href", page_link(path))
        page.keyboard.press("Enter")
        page.wait_for_url(page_link(path))


def page_link(path):
    return re.compile(f"/{re.escape(path)}(#.*)?$")


def test_an_example_answers_with_a_tap_and_without_plotly(visit):
    page = visit("limits.html", width=360)
    page.click("#question")
    page.get_by_role("link", name="10 v 10 capital").click()
    expect(page.locator("#answer")).to_have_text("19.02%")
    assert page.evaluate("typeof Plotly") == "undefined"
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()


def test_a_heavy_question_gives_way_to_the_next(visit):
    page = visit("lookup.html#q=100d100")
    page.fill("#question", "d6 >= 4")
    expect(page.locator("#answer")).to_have_text("50.00%")
    page.go_back()
    expect(page.locator("#question")).to_have_value("100d100")


def test_markup_stays_text(visit):
    page = visit("lookup.html")
    for question in ("{}", "2d6 {}", "1d6[{}] >= 3", "10 v 10 {}", "stats 15 {}"):
        typed = question.format("<img src=x onerror=alert(1)>")
        ask_by_address(page, quote(typed))
        expect(page.locator("#question")).to_have_value(typed)
        expect(page.locator("#result")).to_contain_text("<img src=x")
        expect(page.locator("main img")).to_have_count(0)
