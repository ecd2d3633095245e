"""A tapped cell answers for that cell, and undoes nothing that the reader entered."""

from playwright.sync_api import expect

from tests.browser.reloading import reload

# For each table: a cell from inside it, and what the bar and the headline say once it is tapped.
TAP_EVERY_TABLE = """async () => {
  const found = [];
  for (const table of document.querySelectorAll("[data-sets]")) {
    const calculator = document.getElementById(JSON.parse(table.dataset.sets).calculator);
    const cells = [...table.querySelectorAll("tbody td")].filter((cell) => cell.textContent !== "–");
    const cell = cells[Math.floor(cells.length / 3) + 1];
    const link = calculator.querySelector(".open");
    link.removeAttribute("href"); // Each answer puts it back.
    cell.click();
    while (!link.href && calculator.querySelector(".refusal").hidden) await new Promise((go) => setTimeout(go, 5));
    const texts = (root, selector) => [...root.querySelectorAll(selector)].map((each) => each.textContent);
    const [headline, bar] = [texts(calculator, ".headline :is(output, .advice)"), texts(document, ".echo")];
    found.push({ table: table.id, cell: cell.firstChild.textContent, headline, bar });
  }
  return found;
}"""


def test_every_table_of_every_game(visit, site):
    page, tables = visit("games/index.html", 360), set()
    for file in sorted((site / "games").glob("*.html")):
        page.goto(file.as_uri())
        for tap in page.evaluate(TAP_EVERY_TABLE):
            [bar] = tap["bar"]
            assert tap["cell"] in tap["headline"] and bar.startswith(tap["cell"]), (file.name, tap)
            tables.add((file.name, tap["table"]))
    assert len(tables) > 50


def test_what_was_entered_stays_until_the_reader_takes_the_cells_values(visit):
    page = visit("games/dnd-attack.html", 360)
    calculator, bar = page.locator(".odds").first, page.locator(".echo")
    bonus = calculator.locator("[name=bonus]")
    bonus.fill("19")
    cell = page.locator("#table-average-damage-of-one-attack td").first
    cell.click()
    for _ in ("as tapped", "as reloaded"):
        expect(bar.locator("b")).to_have_text(cell.inner_text())
        expect(bar).to_contain_text("Average damage of one attack: ")
        expect(bonus).to_have_value("19")
        reload(page)
    cell.scroll_into_view_if_needed()
    bar.get_by_role("button", name="Use these values").click()
    expect(calculator.locator("output")).to_have_text(cell.inner_text())
    expect(bonus).not_to_have_value("19")

    bonus.fill("3")
    expect(calculator.locator(".headline")).to_contain_text("to hit")
    expect(bar).to_have_count(0)


def test_a_cell_is_chosen_by_keyboard(visit):
    page = visit("games/dnd-attack.html", 360)
    rows = page.locator("#table-average-damage-of-one-attack tbody tr")
    rows.first.locator("td").first.focus()
    for key in ("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    cell = rows.nth(1).locator("td").nth(2)
    expect(cell).to_be_focused()
    expect(page.locator(".echo b")).to_have_text(cell.inner_text())
    expect(rows.locator("[tabindex]")).to_have_count(1)
