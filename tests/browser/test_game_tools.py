"""Pin, Vary and Mine, and a reload from any state."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.reloading import reload
from tests.project import Project

PAGE = """```odds
name = "strike"
title = "One strike"
sentence = "to hit armour $armour."
roll = { Hit = "$hits > 0", Damage = "$dealt" }
show.Damage = "mean"
inputs.bonus = "-5..+20"
inputs.weapon = "roll"
inputs.armour = "5..30"
inputs.cover = { None = 0, Half = 2, Most = 5 }
inputs.bless = { No = 0, Yes = "d4" }
defaults = { bonus = 5, armour = 15, weapon = "d6" }
groups = { Attack = ["bonus", "weapon"], Target = ["armour", "cover"] }
lists.Attack = 3
each.hits = { text = "d20 + $bonus + $bless >= $armour + $cover", join = " + " }
each.dealt = { text = "(d20 + $bonus + $bless >= $armour + $cover) * $weapon", join = " + " }
```

```odds
calculator = "strike"
title = "Damage"
roll = "Damage"
parameters = { armour = "10..12", bonus = "+0..+2" }
```
"""
# Its controls renamed, with and without a new heading, one removed, a choice gone, and a new default.
LATER = (
    PAGE.replace("$bonus", "$skill")
    .replace('inputs.bonus = "-5..+20"', 'inputs.skill = "-5..+20"\nformerly.skill = "bonus"')
    .replace("bonus = ", "skill = ")
    .replace('["bonus"', '["skill"')
    .replace("armour", "ac")
    .replace("ac = 15", "ac = 12")
    .replace('inputs.bless = { No = 0, Yes = "d4" }', 'headings.ac = "Armour"')
    .replace(" + $bless", "")
    .replace(", Most = 5", "")
    .replace('"strike"', '"blow"')
)
SCREEN = """() => ({
  texts: [...document.querySelectorAll(".verdict, .detail:not(.refused) .figures, .pins:not([hidden]) table, .echo")]
    .map((each) => each.textContent),
  controls: [...document.querySelectorAll(".odds form [name]")].map((each) => [each.name, each.value, each.checked]),
  marked: [...document.querySelectorAll("td")].map((each) => each.hasAttribute("aria-current")).indexOf(true),
})"""


@pytest.fixture(scope="module")
def sites(shared_folder):
    def fill(root):
        for name, text in (("first", PAGE), ("later", LATER)):
            Project(root / name, {"duel.md": text}).build()

    folder = shared_folder("tools", fill)
    return [(folder / name / "site/duel.html").as_uri() for name in ("first", "later")]


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def save_as(page, name):
    page.get_by_label("Save this setup as").fill(name)
    page.get_by_label("Save this setup as").press("Enter")


def test_a_headline_says_what_changed_it(visit, sites):
    page = visit(f"{sites[0]}#strike.bless=1&strike.weapon=d8", 360)
    expect(page.locator(".headline")).to_have_text("67.50% to hit armour 15. Bless: Yes.")
    tap(page, "+ Another attack")
    expect(page.locator(".headline")).to_have_text("89.44% to hit armour 15. Attack 2: the same. Bless: Yes.")
    page.locator("[name=bonus-2]").fill("-2")
    expect(page.locator(".headline")).to_contain_text("Attack 2: bonus −2.")
    expect(page.locator("[name=bonus]")).to_have_attribute("inputmode", "text")
    expect(page.locator("[name=armour]")).to_have_attribute("inputmode", "numeric")


def test_up_to_four_pins_show_the_figures_and_their_differences(visit, sites):
    page = visit(sites[0], 360)
    tap(page, "Pin")
    page.get_by_label("Bless").check()
    reload(page)
    expect(page.locator(".compared tbody td")).to_have_text(["55.00%", "67.50%+12.50 points", "1.93", "2.36+0.44"])
    expect(page.locator(".pins li span")).to_have_text(["Bless: No.", "Bless: Yes."])
    expect(page.locator(".verdict")).to_contain_text("Against pin A, 55.00%: +12.50 points.")
    expect(page.locator(".plot:visible")).to_have_count(1)
    for _ in "BCD":
        tap(page, "Pin")
        page.get_by_label("Armour: one more").click()
    expect(page.get_by_role("button", name="Pin", exact=True)).to_be_disabled()
    tap(page, "Use pin B")
    tap(page, "Remove pin A")
    expect(page.locator("output")).to_have_text("67.50%")
    expect(page.locator(".compared thead th")).to_have_text(["B", "C", "D", "Now"])


def test_vary_draws_the_figure_across_a_range_for_each_pin(visit, sites):
    page = visit(f"{sites[0]}#strike-a=&strike.bless=1", 360)
    tap(page, "Vary")
    page.get_by_label("Across").select_option("Armour")
    reload(page)
    expect(page.locator("[data-vary] .legend button")).to_have_text(["A", "Now"])
    expect(page.locator("[data-vary] [role=status]")).to_be_empty()
    page.locator("[data-vary] .plot").click()
    drawn = page.locator("[data-vary] .js-plotly-plot").evaluate("plot => plot.data.map(({ x, y }) => ({ x, y }))")
    assert drawn[0]["x"] == list(range(5, 31))
    assert drawn[0]["y"] == [5 * sum(face + 5 >= armour for face in range(1, 21)) for armour in range(5, 31)]


def test_a_saved_setup_outlives_an_update_that_renames_its_controls(visit, sites):
    page = visit(f"{sites[0]}#strike.bonus=8&strike.bonus-2=1&strike.cover=Most&strike.bless=1", 360, alone=True)
    tap(page, "Mine")
    save_as(page, "<Ann>")
    page.goto(sites[1])
    tap(page, "<Ann>")
    expect(page.locator(".headline")).to_have_text("80.50% to hit ac 15. Attack 1: skill +8. Attack 2: skill +1.")
    expect(page.locator(".mine")).to_contain_text("no place for: Bless: Yes; Cover: Most.")
    page.goto(f"{sites[1]}#blow.bonus=9")
    expect(page.locator("[name=skill]")).to_have_value("9")


def test_a_group_is_taken_alone_and_a_removal_is_undone(visit, sites):
    page = visit(f"{sites[0]}#strike.bonus=8&strike.armour=20&strike-mine=1", 360, alone=True)
    save_as(page, "Ogre")
    tap(page, "Start again")
    tap(page, "Remove Ogre")
    tap(page, "Undo")
    tap(page, "Only target")
    expect(page.locator(".headline")).to_have_text("30.00% to hit armour 20.")


def test_full_storage_is_reported_and_the_file_keeps_everything(visit, sites, tmp_path):
    page = visit(f"{sites[0]}#strike.bonus=8&strike-mine=1", 360, alone=True)
    save_as(page, "Ann")
    page.evaluate("""() => { for (let size = 1 << 22; size; size >>= 1)
      try { localStorage.setItem(`filler ${size}`, "x".repeat(size)); } catch {} }""")
    page.get_by_label("Bless").check()
    save_as(page, "Bob")
    expect(page.locator("[data-mine]")).to_contain_text("“Bob” is not saved.")
    with page.expect_download() as download:
        tap(page, "Write to a file")
    file = json.loads(download.value.path().read_text("utf-8"))
    file["setups"] += [{**file["setups"][0], "format": 2, "name": "Cy", "values": 0}, {"name": "Damaged"}]
    (tmp_path / "setups.json").write_text(json.dumps(file))
    (tmp_path / "other.json").write_text("[1, 2")

    page = visit(f"{sites[0]}#strike-mine=1", 360, alone=True)
    save_as(page, "Ann")
    page.locator("[type=file]").set_input_files(tmp_path / "other.json")
    expect(page.locator("[data-mine]")).to_contain_text("not a file of setups")
    page.locator("[type=file]").set_input_files(tmp_path / "setups.json")
    expect(page.locator("[data-mine]")).to_contain_text("Added 3 setups. 1 could not be read.")
    reload(page)
    expect(page.locator(".mine button")).to_have_text(["Ann", "Ann (2)", "Bob", "Cy"])
    tap(page, "Cy")
    expect(page.locator(".mine")).to_contain_text("A newer version")
    tap(page, "Bob")
    expect(page.locator("output")).to_have_text("82.50%")


def settled(page):
    page.wait_for_function("!document.querySelector('[aria-busy]')")
    before, now = None, page.evaluate(SCREEN)
    while now != before or "Working it out" in str(now):
        page.wait_for_timeout(200)  # Longer than an old figure may stand.
        before, now = now, page.evaluate(SCREEN)
    return now


def test_any_state_reloads_to_the_same_screen(visit, sites):
    page, chance = visit(sites[0], 360), random.Random(4)
    typed = {"number": ["", "-", "2.5", "99", "-3", "7"], "text": ["", "2d", "d8 + 1", "a&b=c#%"]}
    for _ in range(6):
        for _ in range(3):
            parts = page.locator("form :is(input, button):visible, [data-tool=pin]:enabled, .tappable td").all()
            if texts := typed.get((part := chance.choice(parts)).get_attribute("type")):
                part.clear()
                part.press_sequentially(chance.choice(texts))
            else:
                part.dispatch_event("click")
        before = settled(page)
        reload(page)
        assert settled(page) == before, page.url
