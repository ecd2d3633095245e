"""The three forms."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from oddsbook import distribution, risk_battle, stats_chance
from oddsbook.display.numbers import percent
from tests.browser.reloading import reload


def expect_chance(page, exact):
    expect(page.locator(".verdict strong")).to_have_text(percent(exact))


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_dice_by_tapping(visit):
    page = visit("dice/index.html", width=360)
    for name in ("d6", "d8", "Subtract", "d4", "Modifier: one more", "Target: one more"):
        tap(page, name)
    expect_chance(page, distribution("3d6+1d8-1d4+1").at_least(8))
    tap(page, "Compare with another roll")
    expect(page.locator("#roll1")).to_have_value("3d6+1d8-1d4")
    page.get_by_label("Named rolls 2").select_option(label="Advantage")
    for _ in ("as tapped", "after a reload"):
        expect_chance(page, distribution("3d6+1d8-1d4+1 > 2d20kh1").mean)
        on_target = page.locator(".detail tbody tr").first.locator("td").first
        expect(on_target).to_have_text(percent(distribution("3d6+1d8-1d4+1").at_least(8)))
        expect(page.locator(".sketch .series")).to_have_count(2)
        reload(page)


@pytest.mark.parametrize("address", ["dice/index.html#roll1=", "stats/index.html#method=", "risk/index.html#route="])
def test_markup_in_the_address_stays_text(visit, address):
    page = visit(address + quote("<img src=x onerror=alert(1)>"))
    expect(page.locator(".calculator")).to_contain_text("<img src=x")
    expect(page.locator("main img")).to_have_count(0)


def test_what_a_user_adds_appears_after_a_rebuild(visit, project):
    project.append("risk.toml", '[rules."Wild <d8>"]\nbase = "classic"\nattacker_dice = ["d8!", "2d4"]\n')
    project.append("stats.toml", '[methods.kind]\nscore = "2d6ro1+6"\nrolls = 7\n')
    project.append("dice.toml", '[rolls."7d6kh3"]\n')
    project.build()
    page = visit((project.out / "risk/index.html").as_uri())
    page.select_option("#rules", label="Wild <d8>")
    expect_chance(page, risk_battle(10, 10, rules="Wild <d8>", content=project.content).win)
    page.fill("#question", "7d6dl4 >= 17")
    expect(page.locator("#answer")).to_have_text(percent(distribution("7d6kh3").at_least(17)))
    page.goto((project.out / "stats/index.html").as_uri())
    page.select_option("#method", "kind")
    expect_chance(page, stats_chance([15, 13], score="2d6ro1+6", rolls=7))
