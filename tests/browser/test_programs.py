"""A whole AnyDice program, from file://."""

from playwright.sync_api import expect


def test_a_program_is_pasted_charted_and_shared(visit, small_site):
    program = "\\ a comment \\\n" * 80 + "function: hits in ROLL:s { result: ROLL >= 5 }\n"
    program += 'loop N over {3..6} { output [hits in N d6] named "[N] dice" }'
    page = visit((small_site / "index.html").as_uri())
    page.set_viewport_size({"width": 360, "height": 740})
    page.focus("#question")
    page.keyboard.insert_text(program)
    expect(page.locator("#answer")).to_have_text("1.00")
    expect(page.locator("#answer")).to_be_in_viewport()
    page.get_by_role("button", name="Transposed").click()
    shared = visit(page.url)
    expect(shared.locator("#question")).to_have_value(program)
    expect(shared.locator(".chart .x-tick")).to_have_text(["3 dice", "4 dice", "5 dice", "6 dice"])
    expect(shared.locator("[data-view=Transposed] tbody tr").first).to_contain_text("29.63%")
