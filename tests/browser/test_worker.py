"""Questions are answered in a worker, or in the page where a host forbids workers."""

import shutil

from playwright.sync_api import expect


def test_the_late_parts_of_a_heavy_answer_give_way_to_the_next_question(visit, small_site):
    page = visit((small_site / "lookup.html").as_uri())
    page.fill("#question", "\n".join(f"{dice}d6" for dice in range(671, 701)))  # Who beats whom takes seconds.
    expect(page.locator("#answer")).to_have_text("2348.50")
    page.fill("#question", "d6 >= 4")
    expect(page.locator("#answer")).to_have_text("50.00%")
    expect(page.locator(".sketch .series")).to_have_count(1)
    expect(page.locator("#result")).not_to_contain_text("671d6")


def test_the_page_answers_where_a_worker_cannot_start(visit, small_site):
    for forbidden in ("throw new Error()", "setTimeout(() => this.onerror())"):
        script = f"window.Worker = class {{ constructor() {{ {forbidden} }} postMessage() {{}} terminate() {{}} }}"
        page = visit((small_site / "lookup.html").as_uri(), script=script)
        page.fill("#question", "d6 >= 4")
        expect(page.locator("#answer")).to_have_text("50.00%")


def test_missing_data_is_named(browser, small_site, tmp_path):
    site = shutil.copytree(small_site, tmp_path / "site", ignore=shutil.ignore_patterns("catalog.js", "plotly*"))
    with browser.new_page() as page:
        page.goto(f"{(site / 'lookup.html').as_uri()}#q=3%20v%203")
        expect(page.locator(".refusal")).to_contain_text("data/catalog.js could not be loaded")
