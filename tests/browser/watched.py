"""Tabs in which any console error or outside request is a failure."""

from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path


@cache
def _shared_context(browser, **options):
    """Its tabs have one process, which an idle tab keeps alive, so scripts such as plotly are compiled only once."""
    context = browser.new_context(**options)
    context.new_page().goto(Path(__file__).with_name("clipped.js").as_uri())
    return context


@contextmanager
def watched(browser):
    """Gives a function that opens a tab. One that is `alone` shares no storage or clock with any other."""
    faults = []

    def check_message(message):
        if message.type == "error":
            faults.append(f"{message.text} ({message.location['url']})")

    def new_page(width=1280, alone=False, **options):
        def check_request(sent):
            if not sent.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:")):
                faults.append(f"outside request: {sent.url}")

        context = opened.enter_context(browser.new_context(**options)) if alone else _shared_context(browser, **options)
        page = opened.enter_context(context.new_page())
        page.set_viewport_size({"width": width, "height": 800})
        page.on("console", check_message)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append("a script opened a dialog"), dialog.dismiss()))
        context.on("request", check_request)
        opened.callback(context.remove_listener, "request", check_request)
        return page

    with ExitStack() as opened:
        yield new_page
    assert not faults, faults  # pytest explains a failed assertion only in a test module.
