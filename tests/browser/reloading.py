"""A reload that keeps the address which the page has just written."""


def reload(page):
    """Playwright's own can reach the browser before that change does, and then loads the address before it."""
    with page.expect_event("load"):
        page.evaluate("location.reload()")
