"""The controls of an odds block, used as a player would on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.reloading import reload
from tests.project import Project

DUEL = """+++
title = "Duel"
phrases = ["duel $bonus against $armour"]
+++

```odds
name = "strike"
title = "One strike"
sentence = "to hit armour $armour with $bonus."
roll = { Hit = "$action + $bonus + $blessed >= $armour", Damage = "${weapon}d4" }
show.Damage = "mean"
inputs.bonus = "-5..+20"
inputs.armour = "5..30"
inputs.action = { Normal = "d20", Advantage = "2d20kh1" }
inputs.weapon = "roll"
inputs.blessed = { No = 0, Yes = "d4" }
defaults = { bonus = 5, armour = 15, weapon = "1" }
more = ["blessed"]
```

```odds
calculator = "strike"
title = "With advantage"
roll = "Hit"
parameters = { bonus = "+0..+20", armour = "10..12" }
defaults.action = "Advantage"
```

```odds
title = "Keep it?"
best = "highest"
show = "mean"
roll = { Keep = "$showing", Reroll = "d$sides" }
parameters = { showing = "1..8", sides = [4, 6, 8, 10, 12] }
where = "$showing <= $sides"
otherwise = "That die has no such face."
```
"""


@pytest.fixture(scope="module")
def duel(shared_folder):
    def fill(root):
        project = Project(root)
        project.write("games/duel.md", DUEL)
        project.build()

    return (shared_folder("duel", fill) / "site/games/duel.html").as_uri()


def test_the_first_figure_needs_no_script(visit, duel):
    page = visit(duel, 360, java_script_enabled=False)
    expect(page.locator("#strike output")).to_have_text("55.00%")
    expect(page.locator("#strike .choices-in-words")).to_be_visible()


def test_each_control_changes_the_figure_and_the_address_keeps_them(visit, duel):
    page = visit(duel, 360)
    figure = page.locator("#strike output")
    page.get_by_label("Bonus: one more").click()
    expect(page.locator("#strike .headline")).to_have_text("60.00% to hit armour 15 with +6.")
    page.get_by_role("radio", name="Advantage").check()
    expect(figure).to_have_text("84.00%")
    page.get_by_text("More options").click()
    page.get_by_label("Blessed").check()
    expect(figure).to_have_text("92.13%")
    page.get_by_label("Weapon").fill("4d6")
    expect(page.locator("#strike .figures")).to_contain_text("35.00")

    assert page.evaluate("location.href").endswith(
        "#strike.bonus=6&strike.action=Advantage&strike.blessed=1&strike.weapon=4d6"
    )
    reload(page)
    expect(figure).to_have_text("92.13%")
    expect(page.get_by_label("Blessed")).to_be_visible()
    expect(page.locator("#strike .open")).to_have_attribute(
        "href", "../lookup.html#q=2d20kh1%20%2B%206%20%2B%20d4%20%3E%3D%2015"
    )
    page.locator("#strike .reset").click()
    expect(figure).to_have_text("55.00%")
    page.go_back()
    expect(figure).to_have_text("92.13%")


def test_a_tap_on_a_cell_sets_the_controls_and_leaves_the_cell_in_place(visit, duel):
    page = visit(duel, 360, has_touch=True)
    page.set_viewport_size({"width": 360, "height": 420})
    expect(page.locator("#strike .plot svg").first).to_be_visible()
    marked = page.locator("#table-with-advantage [aria-current]")
    expect(marked).to_have_count(0)
    cell = page.locator("#table-with-advantage tbody tr").nth(7).locator("td").nth(2)
    cell.evaluate("cell => cell.scrollIntoView({ block: 'center' })")
    before = cell.bounding_box()
    cell.tap()
    expect(page.locator(".echo")).to_contain_text("96.00%to hit armour 12 with +7.")
    expect(marked).to_have_text(["96.00%"])
    assert cell.bounding_box() == pytest.approx(before, abs=1)
    page.locator(".echo button").tap()
    expect(page.get_by_role("radio", name="Advantage")).to_be_checked()
    expect(page.locator("#strike output")).to_be_in_viewport()
    expect(page.locator(".echo")).to_be_hidden()


def test_a_choice_with_no_answer_gets_a_message_and_the_page_goes_on(visit, duel):
    page = visit(f"{duel}#strike.action=Sideways", 360)
    refusal = page.locator("#strike .refusal")
    expect(refusal).to_contain_text("no “Sideways”")
    page.get_by_label("Weapon").fill("9999d9999")
    expect(refusal).to_contain_text("too much to work out")
    expect(page.locator("#strike output")).to_be_hidden()
    page.get_by_label("Weapon").fill("2")
    expect(page.locator("#strike output")).to_have_text("55.00%")
    expect(refusal).to_be_hidden()


def test_best_play_says_what_to_do(visit, duel):
    page = visit(f"{duel}#calculator.showing=4", 360)
    expect(page.locator("#calculator .advice")).to_have_text("Reroll")
    expect(page.locator("#calculator output")).to_be_in_viewport()
    page.get_by_label("Sides", exact=True).select_option("4")
    expect(page.locator("#calculator .advice")).to_have_text("Keep")
    expect(page.get_by_label("Showing: one more")).to_be_disabled()
    page.get_by_label("Showing", exact=True).fill("5")
    expect(page.locator("#calculator .refusal")).to_have_text("That die has no such face.")


def test_a_phrase_in_the_box_fills_in_the_page_that_is_already_open(visit, duel):
    page = visit(duel, 360)
    page.locator("#question").fill("duel +7 against 16 with advantage")
    page.locator(".found a").first.click()
    expect(page.locator("#strike output")).to_have_text("84.00%")
    expect(page.locator("#panel")).to_be_hidden()
