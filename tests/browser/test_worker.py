"""Questions are answered in a worker, or in the page where a host forbids workers."""

import shutil

from playwright.sync_api import expect

COUNT_WORKERS = """
    window.workers = { started: 0, ended: 0 };
    window.Worker = class extends Worker {
      constructor(address) { super(address); workers.started++; }
      terminate() { super.terminate(); workers.ended++; }
    };
"""


def watched_lookup(visit, small_site):
    return visit((small_site / "lookup.html").as_uri(), script=COUNT_WORKERS)


def test_quick_questions_share_a_worker(visit, small_site):
    page = watched_lookup(visit, small_site)
    for question, figure in {
        "d6 >= 4": "50.00%",
        "1 v 1": "41.67%",
        "stats 3": "100%",
        "2d6": "7.00",
        "d4": "2.50",
    }.items():
        page.fill("#question", question)
        expect(page.locator("#answer")).to_have_text(figure)
    assert page.evaluate("workers.started") <= 3  # On a busy machine, a spare or two.


def test_a_heavy_question_is_ended_by_the_next(visit, small_site):
    page = watched_lookup(visit, small_site)
    page.fill("#question", "\n".join(f"{dice}d6" for dice in range(671, 701)))  # Who beats whom takes seconds.
    expect(page.locator("#answer")).to_have_text("2348.50")
    page.fill("#question", "d6 >= 4")
    expect(page.locator("#answer")).to_have_text("50.00%")
    page.wait_for_function("workers.ended > 0")
    expect(page.locator("#answer")).to_have_text("50.00%")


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
