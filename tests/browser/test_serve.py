"""oddsbook serve, as a real process."""

import re

from playwright.sync_api import expect

REBUILD_MS = 30_000


def test_saving_reloads_the_page_and_a_mistake_keeps_the_last_good_site(visit, project):
    server = project.start("serve", "--port", "0")
    try:
        address = next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+/", line)))
        page = visit(f"{address}risk/rules/classic.html")
        figure, error = page.locator(".headline strong"), page.locator("#preview-error")
        expect(figure).to_have_text("56.76%")

        project.edit("risk.toml", '"defender"', '"<b>both</b>"')
        expect(error).to_contain_text('risk.toml, line 10, rules.classic.ties: "<b>both</b>"', timeout=REBUILD_MS)
        page.reload()
        expect(figure).to_have_text("56.76%")

        project.edit("risk.toml", '"<b>both</b>"', '"attacker"')
        expect(figure).to_have_text("96.69%", timeout=REBUILD_MS)
        expect(error).to_have_count(0)

        (project.root / "templates/blocks").mkdir(parents=True)
        (project.root / "templates/blocks/text.html.j2").write_text("<p id='mine'>Mine</p>")
        expect(page.locator("#mine")).to_be_attached(timeout=REBUILD_MS)
        page.close()
    finally:
        server.terminate()
        out, _ = server.communicate(timeout=30)
    assert "classic, 10 v 10: 56.76% → 96.69%" in out
    assert not project.out.exists()
