"""A CSV is of its page's own build, and a zip that cannot be had says why."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import CLASSIC, press, save

CSV = "risk/rules/classic.conquest.csv"


def downloaded(page):
    with page.expect_download() as download:
        page.locator("#table-conquest .csv").click()
    assert download.value.suggested_filename == "classic.conquest.csv"
    return download.value.path().read_bytes()


def expect_no_csv_until_a_reload(page):
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    page.locator("#table-conquest .csv").click()
    expect(page.locator("#newer-build")).to_contain_text("that CSV would not match this page")
    assert downloads == []
    press(page, "Reload")
    expect(page.locator(".headline strong")).to_have_text("96.69%")


@pytest.mark.parametrize("is_half_uploaded", [False, True])
def test_a_hosted_page_left_open(page, host, small_site, tweaked_site, is_half_uploaded):
    page.goto(host.address + CLASSIC)
    assert downloaded(page) == (small_site / CSV).read_bytes()
    if is_half_uploaded:
        host.instead = lambda path: path == CSV and tweaked_site / CSV
        page.locator("#table-conquest .csv").click()
        expect(page.locator("#newer-build")).to_contain_text("that CSV would not match this page")
    else:
        host.site = tweaked_site
        expect_no_csv_until_a_reload(page)
        assert downloaded(page) == (tweaked_site / CSV).read_bytes()


def test_a_page_in_a_folder_left_open(page, small_site, tweaked_site, tmp_path):
    site = shutil.copytree(small_site, tmp_path / "site")
    page.goto((site / CLASSIC).as_uri())
    assert downloaded(page) == (small_site / CSV).read_bytes()
    shutil.copytree(tweaked_site, site, dirs_exist_ok=True)
    expect_no_csv_until_a_reload(page)


def test_with_no_connection_the_zip_says_so(page, host, tweaked_site):
    host.site = tweaked_site
    save(page, f"{host.address}offline.html")
    host.is_down = True
    page.reload()
    page.get_by_role("link", name="Download the site as a zip").click()
    expect(page.locator("#archive").get_by_role("alert")).to_contain_text("The zip needs a connection")
