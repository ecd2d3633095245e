"""A real Chromium, in which any console error or outside request fails the test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.host import Host
from tests.browser.watched import watched
from tests.project import Project

# The headless shell is the same engine without a window, and opens a page in half the time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=30_000)  # No verdict may depend on the speed of the machine.


def find_chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@pytest.fixture(scope="session")
def browser():
    program = find_chromium()
    if not program:
        pytest.skip("needs Chromium or Chrome on PATH; on Debian or Ubuntu: apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(autouse=True)
def folder_outlives_tabs(tmp_path):
    """Set up first and so torn down last, or a tab could still be loading from a site that has been deleted."""


@pytest.fixture
def visit(browser, request):
    """Opens a page of the default site from file://, or any full address. Only the first needs that site built."""
    with watched(browser) as new_page:

        def open_page(path, width=1280, alone=False, script="", **options):
            page = new_page(width, alone or path.startswith("http"), **options)
            if script:  # It runs before the page's own.
                page.add_init_script(script)
            page.goto(path if "://" in path else f"{request.getfixturevalue('site').as_uri()}/{path}")
            return page

        yield open_page


@pytest.fixture(scope="session")
def tweaked_site(shared_folder):
    """The small site once the attacker wins ties, with its zip published."""

    def build(root):
        project = Project(root)
        project.edit("risk.toml", 'ties = "defender"', 'ties = "attacker"')
        project.build(archive=project.out / "oddsbook.zip")

    return shared_folder("tweaked", build) / "site"


@pytest.fixture
def host(small_site):
    with Host(small_site) as server:
        yield server


@pytest.fixture
def page(browser):
    """Unlike `visit`, it lets requests fail."""
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.on("weberror", lambda error: faults.append(str(error.error)))
        yield context.new_page()
    assert faults == []
