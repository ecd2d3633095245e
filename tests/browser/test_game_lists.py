"""Lists and dice showing, tapped as on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.reloading import reload
from tests.pages.test_calculator_lists import PAGE
from tests.project import Project


@pytest.fixture(scope="module")
def lists(shared_folder):
    folder = shared_folder("tapped-lists", lambda root: Project(root, {"lists.md": PAGE}).build())
    return (folder / "site/lists.html").as_uri()


def test_items_are_added_moved_and_removed_and_the_address_keeps_them(visit, lists):
    page = visit(f"{lists}#round.bonus=2", 360)
    headline, items = page.locator("#round .headline"), page.locator("#round .items .group")
    add = page.get_by_role("button", name="Another attack")
    add.click()
    items.nth(1).get_by_label("Damage").fill("d6-1")
    expect(headline).to_contain_text("from 1d8+4 at +2, then d6-1 at +2.")
    page.get_by_label("Move attack 2 up").click()
    add.click()
    items.nth(2).get_by_label("Bonus: one more").click()
    expect(add).to_be_hidden()
    reload(page)
    expect(headline).to_contain_text("from d6-1 at +2, then 1d8+4 at +2, then 1d8+4 at +3.")
    page.get_by_label("Remove attack 1").click()
    page.get_by_label("Remove attack 1").click()
    expect(headline).to_have_text("1.60 from 1d8+4 at +3.")
    assert page.evaluate("location.hash") == "#round.bonus=3"
    page.go_back()
    expect(items).to_have_count(3)


def test_faces_are_tapped_in_and_taken_away(visit, lists):
    page = visit(lists, 360)
    headline = page.locator("#hand .headline")
    page.get_by_role("button", name="Clear").click()
    page.get_by_label("Add a 6").click()
    expect(page.locator("#hand .refusal")).to_have_text("Dice: tap 1 more die.")
    for face in "3325":
        page.get_by_label(f"Add a {face}").click()
    expect(headline).to_have_text("39.00 from 6 3 3 2 5.")
    page.get_by_label("Take away the 2").click()
    reload(page)
    expect(headline).to_have_text("37.00 from 6 3 3 5.")
    for face in "141":  # The fifth fills the hand, and the next starts a new one.
        page.get_by_label(f"Add a {face}").click()
    expect(headline).to_have_text("5.00 from 4 1.")


def test_a_link_from_when_each_die_had_a_control_of_its_own(visit):
    page = visit("games/pig-and-threes.html#threes.third=6&threes.fourth=None&threes.fifth=None", 360)
    expect(page.locator("#threes .advice")).to_have_text("Keep 1 3")
    expect(page.locator("#threes .hand button")).to_have_count(3)
    expect(page.locator("#threes .held")).to_have_count(2)


def test_a_stepper_stops_where_the_setup_would_be_refused(visit):
    page = visit("games/one-roll-engine.html", 360)
    [calculator, *_] = page.locator(".odds").all()
    more, field = calculator.locator("[data-step='1']").first, calculator.locator("input[name=dice]")
    calculator.locator("input[name=hard]").evaluate("input => input.closest('details')?.setAttribute('open', '')")
    calculator.locator("input[name=hard]").fill("3")
    expect(field).to_have_attribute("max", "7")
    for _ in range(8):
        more.click(force=True)
    expect(field).to_have_value("7")
    expect(more).to_be_disabled()
    expect(page.locator(".stopped")).to_have_text("A pool holds at most ten dice, of all kinds together.")
    expect(calculator.locator(".refusal")).to_be_hidden()
    calculator.locator("input[name=hard]").fill("2")
    expect(more).to_be_enabled()
    expect(page.locator(".stopped")).to_have_count(0)


def test_an_item_is_added_only_as_there_is_room(visit):
    page = visit("games/dnd-damage-a-round.html#round.attacks=4&round.attacks-2=9", 360)
    add = page.get_by_role("button", name="Another attack")
    expect(page.locator("[name=attacks]")).to_have_attribute("max", "7")
    add.click()
    expect(page.locator("#round .headline")).to_contain_text("9 × 2d6+4 at +7 and 2 × 2d6+4")
    expect(add).to_be_disabled()


def test_damage_typed_whole_replaces_the_bonus(visit):
    page = visit("games/dnd-damage-a-round.html", 360)
    damage, headline = page.locator("[name=dice]"), page.locator("#round .headline")
    for typed, said in [("1d8+4", "1d8+4"), ("1d8+1d6", "1d8+1d6+4"), ("1d8 - 1 fire", "1d8 - 1")]:
        damage.clear()
        damage.press_sequentially(typed)
        expect(headline).to_contain_text(f"2 × {said} at +7")
