"""The Risk and ability score forms, used at a phone's width by tapping."""

from fractions import Fraction

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from oddsbook import risk_battle, risk_needed, stats_chance
from oddsbook.display.numbers import percent
from tests.browser.reloading import reload


@pytest.fixture
def phone(visit):
    return lambda path: visit(path, width=360, has_touch=True)


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).tap()


def expect_figure(page, figure):
    expect(page.locator(".verdict strong")).to_have_text(figure if isinstance(figure, str) else percent(figure))


def expect_fact(page, name, value):
    expect(page.locator(".detail .facts div", has_text=name).locator("dd")).to_have_text(str(value))


def test_dice_already_rolled(phone):
    page = phone("risk/index.html")
    tap(page, "Dice rolled", *(f"Attacker rolled {face}" for face in (6, 3, 1)), "Undo the attacker's last die")
    tap(page, "Attacker rolled 2", "Defender rolled 5", "Defender rolled 3")
    for _ in ("as tapped", "after a reload"):
        expect(page.locator(".verdict")).to_contain_text("Each loses 1.")
        expect(page.locator(".drawn li > span:last-child")).to_have_text(
            ["defender loses one", "attacker loses one", "no partner"]
        )
        reload(page)
    page.select_option("#rules", "space-station")
    tap(page, "Defender rolled 8")
    expect(page.locator(".verdict")).to_contain_text("Attacker loses 3.")
    tap(page, "New roll")
    expect(page.locator(".verdict")).to_contain_text("Tap each die")


def test_one_round_and_the_armies_needed(phone):
    page = phone("risk/index.html#defenders=24")
    expect(page.locator("#table-one-round tbody tr").first).to_contain_text("37.17%")
    tap(page, "One round")
    expect_figure(page, "37.17%")
    tap(page, "How many?", "Defenders: one more")
    expect_figure(page, "29")
    tap(page, "95%")
    expect_figure(page, str(risk_needed(95, 25)))


def test_the_stop_counts_as_the_attackers_do(phone):
    page = phone("risk/index.html")
    page.get_by_label("Counting the army").tap()
    tap(page, "Attackers: one more", *["Stop at: one more"] * 3)
    expect_figure(page, "47.85%")
    expect(page.locator(".verdict")).to_contain_text("stopping at 3 on the territory")
    expect_fact(page, "for 80%", risk_needed(80, 10, stop_with=3, on_territory=True))
    expect(page.get_by_role("rowheader", name="Called off, 3 attackers and 1 defender left")).to_be_visible()
    expect(page.locator(".sketch .series")).to_have_count(2)
    tap(page, "Keep back: one more")
    expect_figure(page, risk_battle(11, 10, stop_with=3, reserve=1, on_territory=True).win)


def test_a_route_is_one_list(phone):
    page = phone("risk/index.html#attackers=20&defenders=5")
    tap(page, "Then attack another territory", *["Territory 2 defenders: one more"] * 2)
    page.get_by_label("Territory 2 rules").select_option(label="Capital")
    tap(page, "Then attack another territory", *["Territory 3 defenders: one more"] * 3)
    expect_figure(page, "84.58%")
    reload(page)
    expect_figure(page, "84.58%")
    tap(page, "Remove territory 1", "Remove territory 2")
    reload(page)
    expect_figure(page, risk_battle(20, 3, rules="capital").win)


def test_a_typed_route_becomes_the_list(phone):
    page = phone("risk/index.html#attackers=20")
    page.fill("#defenders", "5, 3, 4")
    expect_figure(page, "91.91%")
    page.locator("#defenders").blur()
    expect(page.locator(".route li")).to_have_count(3)
    expect_figure(page, "91.91%")


def test_tries_and_order_outlast_a_method_that_fixes_them(phone):
    page, paladin = phone("stats/index.html"), [12, 9, 13, 3, 9, 17]
    page.select_option("#preset", label="AD&D Paladin")
    page.get_by_label("Scores in order").tap()
    expect_figure(page, Fraction(175, 177147))
    page.get_by_text("Exact fraction").tap()
    expect(page.locator(".fraction code")).to_have_text("175/177147")
    tap(page, "Tries: one more")
    page.select_option("#method", "best-of-twelve-characters")
    expect_figure(page, stats_chance(paladin, tries=12, in_order=True))
    page.select_option("#method", "best-six-of-twelve")
    expect_figure(page, stats_chance(paladin, rolls=12, tries=2))
    expect(page.locator("[name=in-order]")).to_be_disabled()
    page.select_option("#method", "3d6")
    reload(page)
    expect_figure(page, stats_chance(paladin, tries=2, in_order=True))


def test_the_form_agrees_with_the_tables_on_its_page(phone):
    page = phone("stats/index.html")
    page.select_option("#method", "best-of-twelve-characters")
    in_table = page.locator("#table-the-methods-side-by-side tr", has_text="twelve characters").locator("td").last
    expect_figure(page, in_table.inner_text())
    page.select_option("#preset", label="One 18")
    expect_figure(page, "28.40%")
    expect(page.locator("#table-chance-to-qualify tr", has_text="One 18").locator("td").last).to_have_text("28.40%")
    expect(page.locator("#table-chance-to-qualify thead th").last).to_contain_text("(in order)")
    page.get_by_label("Any ability may meet").tap()
    expect_figure(page, "5.42%")


def test_rating_an_array(phone):
    page = phone("stats/index.html")
    tap(page, "Rate my array", "Score 1: one more")
    reload(page)
    expect_figure(page, "43.77%")
    expect(page.locator(".verdict")).to_contain_text("your 73")
    expect_fact(page, "3.5", "27 of 25 points")


@pytest.mark.parametrize("address", ["route=3:capital,4", "ask=rolled&attack=6,3&defence=5"])
def test_the_parts_that_a_script_adds_are_accessible(phone, address):
    page = phone(f"risk/index.html#{address}")
    expect(page.locator(".detail .chips")).to_be_visible()
    found = Axe().run(page, context=".calculator", options={"resultTypes": ["violations"], "preload": False})
    assert [(each["id"], each["nodes"][0]["html"]) for each in found.response["violations"]] == []
