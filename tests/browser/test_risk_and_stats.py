"""The Risk and ability score forms, used at a phone's width by tapping."""

from fractions import Fraction

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from oddsbook import risk_battle, risk_needed, stats_chance, stats_rating
from oddsbook.display.numbers import percent
from oddsbook.sources import bundled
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
    tap(page, "Undo the defender's last die", "Defender rolled 8")
    expect(page.locator(".verdict")).to_contain_text("Attacker loses 2.")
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


def test_more_dice_than_the_rules_allow_are_refused(phone):
    for address in ("ask=rolled&attack=6 5 4 3&defence=5 4 3", "ask=round&attack-dice=4"):
        expect(phone(f"risk/index.html#{address}").locator(".refusal")).to_contain_text("allow three and two")


def test_a_battle_outlasts_a_reload_and_carries_on_from_the_dice(phone):
    page = phone("risk/index.html#attackers=23&defenders=17")
    tap(page, "Dice rolled")
    reload(page)
    tap(page, "Battle")
    expect_figure(page, risk_battle(23, 17).win)
    tap(page, "Dice rolled", "Attacker rolled 6", "Attacker rolled 2", "Defender rolled 5", "Defender rolled 3")
    tap(page, "Carry on the battle: 22 against 16")
    expect_figure(page, risk_battle(22, 16).win)


def test_a_conquest_carries_on_into_the_next_territory(phone):
    page = phone("risk/index.html#ask=rolled&attackers=9&defenders=1&route=4:capital+leader&attack=6&defence=2")
    tap(page, "Carry on the battle: 8 against 4")
    expect_figure(page, risk_battle(8, 4, rules="capital+leader").win)


def test_a_stepper_recovers_from_words(phone):
    page = phone("risk/index.html")
    for typed, stepped in (("ten", "11"), ("lots", "1")):
        page.fill("#defenders", typed)
        tap(page, "Defenders: one more")
        expect(page.locator("#defenders")).to_have_value(stepped)


def test_rule_sets_stack_in_the_form_and_on_a_territory(phone):
    page = phone("risk/index.html")
    page.select_option("#rules", "capital")
    page.get_by_label("Add another rule set").select_option(label="Leader")
    expect_figure(page, "43.47%")
    tap(page, "Then attack another territory")
    page.get_by_label("Territory 2 rules").select_option(label="Bunker")
    page.get_by_label("Add rules to territory 2").select_option(label="Attacker wins ties")
    reload(page)
    expect_figure(page, risk_battle(10, 10, "1:bunker+attacker-wins-ties", rules="capital+leader").win)


def test_a_house_rule_is_made_shared_and_becomes_content(phone, tmp_path):
    page = phone("risk/index.html")
    page.get_by_text("Make a house rule").tap()
    page.get_by_label("Attacker's die 1").select_option("d8")
    tap(page, "Defender rolls up to: one more", "Defender's bonus: Second-highest: one less")
    page.get_by_label("Ties go to").select_option("attacker")
    for label in ("Limit what a die counts", "No attack with fewer dice", "The defender sees the attack"):
        page.get_by_label(label).tap()
    tap(page, "Highest it counts: one more")
    page.get_by_label("Name").fill('Fort "Élan"')
    changes = {
        "attacker_dice": "d8,d6,d6",
        "defender_dice": "d6,d6,d6",
        "defender_bonus": "0,-1",
        "ties": "attacker",
        "clamp": "1,7",
        "attacker_matches_dice": True,
        "defender_holds_at": 4,
    }
    win = risk_battle(10, 10, changes=changes).win
    expect_figure(page, win)
    friend = phone("risk/index.html#" + page.url.partition("#")[2])
    expect_figure(friend, win)
    expect(friend.locator(".verdict")).to_contain_text("Classic: 56.76%, so up")
    expect(friend.locator(".detail .chart canvas")).to_be_visible()
    tap(friend, "Copy as TOML")
    expect(friend.locator(".rule-editor pre")).to_contain_text("[rules.fort-elan]")
    shipped = (bundled("content") / "risk.toml").read_text("utf-8")
    (tmp_path / "risk.toml").write_text(shipped + friend.locator(".rule-editor pre").inner_text(), "utf-8")
    assert risk_battle(10, 10, rules="fort-elan", content=tmp_path).win == win
    tap(friend, "Reset")
    expect_figure(friend, "56.76%")


def test_any_method_for_scores(phone):
    page = phone("stats/index.html#min1=16&min2=14&min3=&min4=&min5=&min6=")
    page.select_option("#method", label="Your own roll…")
    page.fill("#score", "4d6 drop lowest")
    page.get_by_text("Roll a set again unless").tap()
    page.get_by_label("A high enough total", exact=True).tap()
    expect_figure(page, "62.17%")
    tap(page, "Rolls, keeping six: one more", "Rate my array")
    reload(page)
    rating = stats_rating([15, 14, 13, 12, 10, 8], rolls=7, keep_if="sum(scores) >= 70")
    expect_figure(page, rating.standings["4d6kh3"].less)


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


@pytest.mark.parametrize(
    "address", ["route=3:capital,4", "ask=rolled&attack=6,3&defence=5", "rules=bunker+leader&ties=attacker"]
)
def test_the_parts_that_a_script_adds_are_accessible(phone, address):
    page = phone(f"risk/index.html#{address}")
    expect(page.locator(".detail .chips")).to_be_visible()
    found = Axe().run(page, context=".calculator", options={"resultTypes": ["violations"], "preload": False})
    assert [(each["id"], each["nodes"][0]["html"]) for each in found.response["violations"]] == []
