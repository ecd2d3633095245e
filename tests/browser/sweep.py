"""`make sweep`: opens every page of a built site at a phone's width, and lists whatever is clipped."""

import sys
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET, find_chromium

CLIPPED = Path(__file__).with_name("clipped.js").read_text("utf-8")
# Tables that only a script makes.
LIVE = [
    f"lookup.html#q={quote('20 v 5,3,4')}",
    f"lookup.html#q={quote('100d100+1000000')}",
    f"dice/index.html#roll1={quote('2d6+1d8+1d4+1d10+1d12+1d20+100')}&roll2=4d6kh3&roll3=30d20&target=1000",
    f"dice/index.html#roll1={quote('2d6*1d8*1d4*1d10*1d2*1d3*1d2*1d2*1d2*100')}&roll2=4d6kh3",
]


def wait_for_answer(page):
    if "#q=" in page.url or page.locator(".calculator").count():
        page.wait_for_selector("#result-detail table" if "#q=" in page.url else ".detail > *", state="attached")


def clipped(page, address):
    if "#" in address:
        page.goto("about:blank")  # Or else a change of hash alone would leave the last answer showing.
    page.goto(address)
    wait_for_answer(page)
    return page.evaluate(CLIPPED)


def main(site):
    paths = sorted(file.relative_to(site).as_posix() for file in site.rglob("*.html")) + LIVE
    faults = 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = browser.new_page(viewport={"width": 360, "height": 800})
        for path in paths:
            for fault in clipped(page, f"{site.as_uri()}/{path}"):
                faults += 1
                print(f"{path}: {fault}", flush=True)
    print(f"{len(paths):,} pages at 360 px: {faults or 'nothing'} clipped.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
