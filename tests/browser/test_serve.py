"""oddsbook serve, as a real process."""

import re
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.host import Host
from tests.project import Project


@contextmanager
def previewing(project, port=0):
    process, preview = project.start("serve", "--port", str(port)), SimpleNamespace()
    try:
        lines = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in process.stderr)
        preview.address = next(found[0] for found in lines if found)
        yield preview
    finally:
        process.terminate()
        preview.printed, _ = process.communicate(timeout=30)


def test_saving_reloads_the_page_and_a_mistake_keeps_the_last_good_site(visit, project):
    with previewing(project) as preview:
        page = visit(f"{preview.address}risk/rules/classic.html")
        figure, error = page.locator(".headline strong"), page.locator("#preview-error")
        expect(figure).to_have_text("56.76%")
        expect(page.locator("#preview-changes, #offline:visible")).to_have_count(0)

        project.edit("risk.toml", '"defender"', '"<b>both</b>"')
        expect(error).to_contain_text('risk.toml, line 10, rules.classic.ties: "<b>both</b>"')
        expect(error).to_contain_text("This is the last good build")
        page.reload()
        expect(figure).to_have_text("56.76%")

        project.edit("risk.toml", '"<b>both</b>"', '"attacker"')
        expect(figure).to_have_text("96.69%")
        expect(error).to_have_count(0)

        page.get_by_role("link", name="See what moved").click()
        classic = page.locator("section", has=page.get_by_role("heading", name="Classic", exact=True))
        expect(classic.locator(".headline")).to_have_text("56.76% → 96.69% 10 v 10")
        with page.expect_download() as download:
            page.get_by_role("link", name="Save this as a file").click()
        assert "96.69%" in (saved := download.value.path().read_text("utf-8")) and "<script" not in saved
        classic.get_by_role("link", name="Classic").click()

        (project.root / "templates/blocks").mkdir(parents=True)
        (project.root / "templates/blocks/text.html.j2").write_text("<p id='mine'>Mine</p>")
        expect(page.locator("#mine")).to_be_attached()
        page.close()
    assert "classic, 10 v 10: 56.76% → 96.69%" in preview.printed
    assert not project.out.exists()


def test_broken_content_at_the_start_and_then_unknown_addresses(visit, project):
    project.edit("risk.toml", "ties =", "tie =")
    with previewing(project) as preview:
        page = visit(preview.address)
        expect(page.locator("#preview-error")).to_contain_text('unknown key "tie"')
        assert "last good build" not in page.locator("body").inner_text()
        project.edit("risk.toml", "tie =", "ties =")
        expect(page.locator("h1")).to_have_text("Small")
        page.close()

        for path in ("games", "games/move"):
            with urlopen(preview.address + path) as response:
                assert b"Move" in response.read()
        for path in ("nothing", "no/such/page.html", "static/", "gone.csv", "x" * 300):
            with pytest.raises(HTTPError) as refusal:
                urlopen(preview.address + path)
            with refusal.value as response:
                html = response.read().decode()
            assert response.status == 404 and "<h1>Page not found</h1>" in html and '"/static/oddsbook.css"' in html


def test_a_copy_saved_from_the_same_port_gives_way(browser, project, small_site):
    project.edit("risk.toml", '"defender"', '"attacker"')
    with browser.new_context() as context:
        page = context.new_page()
        with Host(small_site, top="/") as host:
            page.goto(host.address)
            page.get_by_role("button", name="Save for offline").click()
            expect(page.locator("#offline")).to_contain_text("Saved for offline use")
        with previewing(project, host.server_port) as preview:
            page.goto(f"{preview.address}risk/rules/classic.html")
            expect(page.locator(".headline strong")).to_have_text("96.69%")
            project.edit("risk.toml", '"attacker"', '"defender"')
            expect(page.locator(".headline strong")).to_have_text("56.76%")
            assert page.evaluate("async () => [await caches.keys(), navigator.serviceWorker.controller]") == [[], None]


def test_the_baseline_stays_until_it_is_reset_and_a_linked_file_is_watched(visit, tmp_path):
    block = (
        'title = "Damage"\ncalculator = false\nroll = "${weapon.damage}"\nshow = "mean"\nparameters.weapon = "w.csv"'
    )
    project = Project(
        tmp_path, {"w.csv": "Weapon,Damage\nAxe,d8\n", "../drafts/blow.md": f"Tpyo\n\n```odds\n{block}\n```"}
    )
    (project.content / "blow.md").symlink_to(tmp_path / "drafts/blow.md")
    with previewing(project) as preview:
        page = visit(f"{preview.address}blow.html")
        project.edit("w.csv", "d8", "d10")
        expect(page.locator("td")).to_have_text("5.50")
        project.edit("../drafts/blow.md", "Tpyo", "Typo")
        expect(page.locator("main")).to_contain_text("Typo")
        for word in ("Renamed", "Again"):  # As an editor saves that writes a new file and renames it.
            project.write("../drafts/new", f"{word}\n\n```odds\n{block}\n```")
            (tmp_path / "drafts/new").replace(tmp_path / "drafts/blow.md")
            expect(page.locator("main")).to_contain_text(word)

        page.get_by_role("link", name="See what moved: 1 figure").click()
        expect(page.locator("td").filter(has_text=".")).to_have_text(["4.50", "5.50", "+1.00"])
        page.get_by_role("button", name="Reset the baseline").click()
        expect(page.locator("main")).to_contain_text("No figure differs from the baseline")
        project.edit("w.csv", "d10", "d12")
        expect(page.locator("td").filter(has_text=".")).to_have_text(["5.50", "6.50", "+1.00"])
        page.close()
