"""The site on a host that changes, fails and goes away. No page may show two builds' figures."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.host import Host

CLASSIC = "risk/rules/classic.html"
OLD, NEW = "56.76%", "96.69%"
SAVED = "Saved for offline use."
CLEAR_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"


def press(page, name):
    page.get_by_role("button", name=name).click()


def expect_status(page, text):
    expect(page.locator(".saving [role=status]")).to_contain_text(text)


def save(page, address):
    page.goto(address)
    press(page, "Save for offline")
    expect_status(page, SAVED)


def expect_figures(page, figure):
    """In the page and in the box alike."""
    expect(page.locator(".headline strong")).to_have_text(figure)
    page.fill("#question", "10 v 10")
    expect(page.locator("#answer")).to_have_text(figure)


def expect_refusal(page):
    page.fill("#question", "10 v 10")
    expect(page.locator("#result")).to_contain_text("different builds")
    expect_notice(page)


def expect_notice(page):
    expect(page.locator("#newer-build")).to_be_in_viewport(ratio=1)


def accept_notice(page):
    with page.expect_navigation():
        press(page, "Reload")


def packs_of(site):
    return {f"offline/{file.name}" for file in site.glob("offline/*.pack")}


def test_all_of_a_saved_site_works_with_the_server_stopped(visit, small_site):
    with Host(small_site) as host:
        page = visit(f"{host.address}dice/3d6.html")
        megabytes = sum(file.stat().st_size for file in small_site.glob("offline/*.pack")) / 1e6
        press(page, f"Save for offline ({megabytes:.1f} MB)")
        faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        expect_status(page, SAVED)
    page.goto(host.address + CLASSIC)
    expect_figures(page, OLD)
    expect_status(page, SAVED)
    page.keyboard.press("Escape")
    page.locator(".chart .plot").first.click()
    expect(page.locator(".hm")).to_have_count(1)
    with page.expect_download() as download:
        page.locator("a.csv[href$='classic.heatmap.csv']").click()
    assert download.value.suggested_filename == "classic.heatmap.csv"
    assert download.value.path().read_bytes() == (small_site / "risk/rules/classic.heatmap.csv").read_bytes()
    for typed, reached in {"games": "games/", "games/move": "games/move", "?from=a-friend": "?from=a-friend"}.items():
        assert page.goto(host.address + typed).ok and page.url == host.address + reached


@pytest.mark.parametrize("is_down", [True, False])
def test_an_unknown_address_gets_our_own_page(page, host, is_down):
    save(page, host.address)
    host.is_down = is_down
    assert page.goto(f"{host.address}no/such/100%/page.html").status == 404
    expect(page.locator("h1")).to_have_text("Page not found")
    page.fill("#question", "10 v 10")
    expect(page.locator("#answer")).to_have_text(OLD)
    page.keyboard.press("Escape")
    page.locator("main").get_by_role("link", name="Risk").click()
    expect(page).to_have_url(f"{host.address}risk/index.html")


def test_a_page_left_open_keeps_its_build_through_an_update(page, host, small_site, tweaked_site):
    save(page, f"{host.address}risk/index.html")
    host.site, host.sent = tweaked_site, []
    other = page.context.new_page()
    other.goto(host.address + CLASSIC)
    expect_notice(other)
    assert {path for path, _ in host.packs_sent()} == packs_of(tweaked_site) - packs_of(small_site)
    host.is_down = True
    expect_figures(other, OLD)
    accept_notice(other)
    expect_figures(other, NEW)
    expect(other.locator("#newer-build")).to_have_count(0)

    page.bring_to_front()
    expect_notice(page)
    page.fill("#question", "10 v 10 house")
    house = page.locator("#answer").inner_text()
    assert f"<strong>{house}</strong>" in (small_site / "risk/rules/house.html").read_text("utf-8")


def test_a_page_left_open_with_no_saved_copy(page, host, tweaked_site):
    page.goto(host.address + CLASSIC, wait_until="networkidle")
    other = page.context.new_page()
    other.goto(f"{host.address}lookup.html", wait_until="networkidle")
    host.site = tweaked_site
    expect_refusal(other)
    page.bring_to_front()
    expect_figures(page, OLD)
    expect_notice(page)
    accept_notice(page)
    expect_figures(page, NEW)


def test_a_folder_rebuilt_under_an_open_page(page, small_site, tweaked_site, tmp_path):
    shutil.copytree(small_site, tmp_path / "site")
    page.goto((tmp_path / "site/risk/index.html").as_uri(), wait_until="networkidle")
    shutil.copytree(tweaked_site, tmp_path / "site", dirs_exist_ok=True)
    page.fill("#question", "10 v 10 house")
    expect(page.locator("#result")).to_contain_text("different builds")
    accept_notice(page)
    page.fill("#question", "10 v 10")
    expect(page.locator("#answer")).to_have_text(NEW)


@pytest.mark.parametrize("still_old", ["data/", "data/rules/", "data/build.js"])
def test_old_data_is_never_used_by_a_new_page_nor_kept_by_a_cache(page, host, small_site, tweaked_site, still_old):
    host.site, host.max_age = tweaked_site, 600
    host.instead = lambda path: path.startswith(still_old) and small_site / path
    page.goto(host.address + CLASSIC)
    expect_refusal(page)
    host.instead = lambda path: None
    accept_notice(page)
    expect_figures(page, NEW)


@pytest.mark.parametrize("fault", ["missing", "wrong"])
def test_a_half_finished_upload_leaves_the_old_copy(page, host, small_site, tweaked_site, fault):
    save(page, host.address + CLASSIC)
    late = min(packs_of(tweaked_site) - packs_of(small_site))
    stand_in = small_site / (late if fault == "missing" else min(packs_of(small_site)))
    host.site, host.instead = tweaked_site, lambda path: path == late and stand_in
    page.reload()
    expect_status(page, "middle of an update")
    assert not page.evaluate("async (pack) => Boolean(await caches.match(pack))", host.address + late)
    page.reload()
    expect_figures(page, OLD)
    host.instead = lambda path: None
    page.reload()
    expect_notice(page)
    host.is_down = True
    accept_notice(page)
    expect_figures(page, NEW)


def test_saving_goes_on_after_a_cut_connection(page, host, small_site):
    largest = max(packs_of(small_site), key=lambda path: (small_site / path).stat().st_size)
    host.cuts = lambda path: path == largest
    page.goto(host.address)
    press(page, "Save for offline")
    expect_status(page, "Saving stopped. The connection was lost.")
    host.cuts = lambda path: False
    page.goto(host.address + CLASSIC)
    expect_status(page, SAVED)
    assert sorted(path for path, _ in host.packs_sent()) == sorted(packs_of(small_site))
    host.is_down = True
    page.reload()
    expect_figures(page, OLD)


def test_a_cleared_cache_is_noticed_and_can_be_saved_again(page, host):
    save(page, host.address + CLASSIC)
    page.evaluate(CLEAR_CACHES)
    expect_status(page, "has cleared the copy")
    page.reload()
    expect_status(page, "has cleared the copy")
    press(page, "Save for offline")
    expect_status(page, SAVED)
    host.is_down = True
    page.reload()
    expect_figures(page, OLD)


def test_a_saved_setup_outlives_the_removal_of_the_copy(page, host):
    page.goto(f"{host.address}games/move.html#calculator.stat=2&calculator-mine=1")
    page.get_by_label("Save this setup as").fill("Ann")
    page.get_by_label("Save this setup as").press("Enter")
    save(page, host.address)
    press(page, "Remove")
    press(page, "Yes, remove it")
    expect(page.get_by_role("button", name="Save for offline")).to_be_visible()
    page.goto(f"{host.address}games/move.html")
    page.get_by_role("button", name="Ann").click()
    expect(page.locator("[name=stat]")).to_have_value("2")


def test_saving_again_fetches_only_what_is_damaged_and_removing_leaves_nothing(page, host, small_site):
    save(page, host.address)
    damaged, host.sent = min(packs_of(small_site)), []
    spoil = "async (pack) => (await caches.open((await caches.keys())[0])).put(pack, new Response('spoilt'))"
    page.evaluate(spoil, host.address + damaged)
    with page.expect_response(host.address + damaged):
        press(page, "Save again")
    expect_status(page, SAVED)
    assert [path for path, _ in host.packs_sent()] == [damaged]
    press(page, "Remove")
    press(page, "Keep it")
    expect_status(page, SAVED)
    press(page, "Remove")
    expect(page.get_by_role("alert")).to_contain_text("until you have a signal")
    assert page.evaluate("caches.keys()")
    press(page, "Yes, remove it")
    expect(page.get_by_role("button", name="Save for offline")).to_be_visible()
    page.reload()
    expect(page.locator(".saving [role=status]")).to_be_empty()
    assert page.evaluate("async () => [await caches.keys(), await navigator.serviceWorker.getRegistrations()]") == [
        [],
        [],
    ]


def test_the_page_for_taking_it_along_is_found_and_offers_the_published_zip(visit, host, tweaked_site, tmp_path):
    page = visit(f"{host.address}offline.html")
    expect(page.get_by_role("button", name="Save for offline")).to_have_count(1)
    expect(page.get_by_role("link", name="Risk on one page")).to_be_visible()
    expect(page.get_by_role("link", name="zip")).to_have_count(0)

    host.site = tweaked_site
    for word in ("offline", "download", "zip"):
        page.goto(host.address)
        page.fill("#question", word)
        page.locator("#result").get_by_role("link", name="Take it offline").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the site as a zip").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path / "my odds")
    page = visit((tmp_path / "my odds" / CLASSIC).as_uri())
    expect_figures(page, NEW)
