"""The lookup page as a place to work."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.reloading import reload
from tests.project import Project, read_csv

RULES = "```define\n# Two attacks.\ndef flurry(needs, damage) = ((d20 >= needs) + (d20 >= needs)) * damage\n```\n"
OWN_LAYOUT = """<!doctype html><html lang="en" data-root="{{ root }}"><meta charset="utf-8"><title>Mine</title>
<link rel="icon" href="data:,"><script src="{{ root }}static/oddsbook.js" defer></script>
<form class="box"><input id="question" type="search">
{% if path != "lookup.html" %}<div id="panel" hidden><div id="result"></div></div>{% endif %}</form>
<main id="main">{% block main %}{% endblock %}</main>
"""


@pytest.fixture(scope="module")
def own_site(shared_folder):
    def fill(root):
        project = Project(root)
        project.write("rules.md", f"# Rules\n\n{RULES}")
        project.build()

    return shared_folder("with-rules", fill) / "site"


@pytest.fixture
def bench(visit, own_site):
    return lambda typed="", **options: visit(f"{(own_site / 'lookup.html').as_uri()}#q={quote(typed)}", **options)


def test_a_whole_job_by_keyboard(bench, tmp_path):
    page = bench()
    page.keyboard.type("d")
    assert page.evaluate("location.href").endswith("#q=d")
    page.keyboard.type("ef axe() = d12\nSword: 2d6\nAxe: ax")
    expect(page.get_by_role("option")).to_have_text("axe()Your own rule")
    page.keyboard.press("Tab")
    for _ in ("as typed", "after a reload"):
        expect(page.locator("#question")).to_have_value("def axe() = d12\nSword: 2d6\nAxe: axe()")
        expect(page.locator("#answer")).to_have_text("7.00")
        expect(page.locator(".asides")).to_contain_text("50.00% that Sword beats Axe")
        expect(page.locator(".sketch .series")).to_have_count(2)
        reload(page)
    page.get_by_role("button", name="At least").press("Enter")
    expect(page.locator(".titled:visible h2")).to_have_text(["Chance of at least each total"])
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as CSV").press("Enter")
    saved.value.save_as(tmp_path / "saved.csv")
    assert read_csv(tmp_path / "saved.csv")[7][:3] == ["7", "0.583333333333", "0.5"]


def test_the_contents_rules_are_suggested_and_answered(bench):
    page = bench(width=360, has_touch=True)
    page.keyboard.type("flu")
    expect(page.get_by_role("option")).to_have_text("flurry(needs, damage)Two attacks.")
    page.get_by_role("option").tap()
    page.keyboard.type("11, ")
    expect(page.locator(".signature b")).to_have_text("damage")
    page.keyboard.type("4)")
    expect(page.locator("#answer")).to_have_text("4.00")


def test_enter_takes_a_suggestion_only_after_an_arrow(bench):
    page = bench()
    for keys in (["Enter"], ["ArrowDown", "Enter"]):
        page.keyboard.type("d6 + lo")
        expect(page.get_by_role("option")).to_have_count(1)
        for key in keys:
            page.keyboard.press(key)
    expect(page.locator("#question")).to_have_value("d6 + lo\nd6 + lowest(")


def test_tab_moves_on_after_plain_words(bench):
    for typed in ("4d6 drop lowest", "3d20 drop highest and lowest"):
        page = bench()
        page.keyboard.type(typed)
        expect(page.locator("#answer")).to_be_visible()
        page.keyboard.press("Tab")
        expect(page.locator("#question")).to_have_value(typed)
        expect(page.locator("#question")).not_to_be_focused()


def test_enter_starts_a_new_line_even_when_pages_were_found(bench):
    page = bench()
    page.keyboard.type("Fireball: 8d6 move")
    expect(page.locator("#result .asides")).to_contain_text("28.00")
    expect(page.locator("#result .asides ~ .found a").first).to_have_text("Move")
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_have_value("Fireball: 8d6 move\n")


def test_a_stat_block_leads_with_its_damage_and_marks_what_was_not_used(bench):
    page = bench("Nip. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage.")
    expect(page.locator("#answer")).to_have_text("7.00")
    expect(page.locator(".asides li")).to_have_text("14.50 on average. Nip to hit: d20+4")
    expect(page.locator(".backdrop mark")).to_have_text("reach 5 ft., one target")


def test_a_fault_is_marked_and_an_offer_mends_it(bench):
    page = bench("2d6\nStat: 4d6 d1")
    expect(page.locator(".refusal")).to_contain_text("Line 2")
    expect(page.locator(".backdrop mark")).to_contain_text("d1")
    page.get_by_role("link", name="Stat: 4d6dl1").click()
    expect(page.locator("#question")).to_have_value("2d6\nStat: 4d6dl1")
    expect(page.locator(".headline")).to_contain_text("12.24 for Stat")
    expect(page.locator("mark")).to_have_count(0)
    page.go_back()
    expect(page.locator("#question")).to_have_value("2d6\nStat: 4d6 d1")


def test_the_depth_of_explosions_is_in_the_address(bench):
    page = bench("d2!")
    page.fill("#depth", "1")
    reload(page)
    expect(page.locator("#answer")).to_have_text("2.25")
    page.fill("#depth", "1001")
    expect(page.locator(".refusal")).to_contain_text("0 to 100")


def test_every_example_in_the_help_has_an_answer(bench):
    page = bench()
    for example in page.locator(".help [data-question]").all():
        page.fill("#question", "")
        example.click()
        expect(page.locator("#answer")).to_be_visible()


def test_lines_pasted_into_the_box_are_compared_and_not_added(visit, own_site):
    page = visit((own_site / "index.html").as_uri())
    page.focus("#question")
    page.keyboard.insert_text("2d6\nd12")
    expect(page.locator(".headline")).to_contain_text("7.00 on average for 2d6, against 6.50 for d12")


def test_a_layout_with_a_box_of_its_own(visit, project):
    (project.root / "templates").mkdir()
    (project.root / "templates/layout.html.j2").write_text(OWN_LAYOUT)
    project.build()
    for path in ("index.html", "lookup.html"):
        page = visit((project.out / path).as_uri())
        page.fill("#question", "2d6*2")
        expect(page.locator("#answer")).to_have_text("14.00")


def test_the_form_takes_a_die_off_and_keeps_its_modifier(visit, own_site):
    page = visit(f"{(own_site / 'dice/index.html').as_uri()}#roll1=3d6&modifier1=2", width=360)

    def tap(*names):
        for name in names:
            page.get_by_role("button", name=name, exact=True).first.click()

    tap("Subtract", "d6")
    expect(page.locator("#roll1")).to_have_value("2d6")
    tap("Clear", "d8")
    expect(page.locator(".verdict")).to_contain_text("50.00% that 1d8+2 is at least 7")
    page.fill("#roll1", "d8r1")
    page.get_by_role("link", name="d8rr1").click()
    expect(page.locator(".verdict")).to_contain_text("57.14% that d8rr1+2 is at least 7")


@pytest.mark.parametrize("width", [360, 1280])
def test_a_long_design_has_line_numbers_and_keeps_its_figure_in_sight(bench, width):
    page = bench("def die = d6\n" + "\n".join(f"Roll {n}: die + {n}" for n in range(39)))
    page.set_viewport_size({"width": width, "height": 640})
    expect(page.locator("#answer")).to_have_text("3.50")
    expect(page.locator(".numbered .backdrop div")).to_have_count(40)
    page.locator("#question").focus()
    page.keyboard.press("Control+End")
    page.keyboard.type("\nLast: di")
    expect(page.get_by_role("option").first).to_have_text("dieYour own rule")
    page.keyboard.press("Tab")
    expect(page.locator(".glance b" if width == 360 else "#answer")).to_be_in_viewport()
    expect(page.locator(".backdrop div").last).to_be_in_viewport()
    expect(page.locator("header nav a[aria-current]")).to_have_text("Workbench")
