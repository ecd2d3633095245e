// A precomputed table that belongs to a calculator: it marks the chosen cell, and a tap on another sets the controls.

import { plain } from "../../engine/answers/games/controls.js";
import { all, clicked } from "../dom.js";
/** @import { Values } from "../../engine/answers/games/controls.js" */

/** @typedef {{calculator: string, assumed: Values, rows: Values[], columns: Values[]}} Settings From pages/odds.py. */

const IMPOSSIBLE = "–";

/** @param {string} calculator Its name. @param {(values: Values, cell: Element) => void} tapped */
export function tablesOf(calculator, tapped) {
  return all(document, "[data-sets]").flatMap((section) => {
    /** @type {Settings} */
    const settings = JSON.parse(section.dataset.sets ?? "");
    const body = section.querySelector("tbody");
    return body && settings.calculator === calculator ? [new Cells(body, settings, tapped)] : [];
  });
}

class Cells {
  /** @param {HTMLTableSectionElement} body @param {Settings} settings @param {(values: Values, cell: Element) => void} tapped */
  constructor(body, settings, tapped) {
    this.body = body;
    this.settings = settings;
    body.classList.add("tappable");
    body.addEventListener("click", (event) => {
      const cell = clicked(event, "td");
      const row = cell?.parentElement;
      if (!cell || !(row instanceof HTMLTableRowElement) || cell.textContent === IMPOSSIBLE) return;
      const { assumed, rows, columns } = settings;
      tapped({ ...assumed, ...rows[row.sectionRowIndex], ...columns[all(row, "td").indexOf(cell)] }, cell);
    });
  }

  /** No cell is marked unless it is the reader's very case. @param {Values} values */
  mark(values) {
    /** @param {Values} wanted */
    const holds = (wanted) =>
      Object.entries(wanted).every(([name, value]) => plain(value) === plain(values[name] ?? value));
    for (const cell of all(this.body, "[aria-current]")) cell.removeAttribute("aria-current");
    const { assumed, rows, columns } = this.settings;
    if (!holds(assumed)) return;
    for (const row of [...this.body.rows].filter((_, i) => holds(rows[i]))) {
      const cells = all(row, "td").filter((cell, i) => holds(columns[i]) && cell.textContent !== IMPOSSIBLE);
      for (const cell of cells) cell.setAttribute("aria-current", "true");
    }
  }

  /** A wide table scrolls sideways to its marked cell. */
  reveal() {
    const [cell, another] = all(this.body, "[aria-current]");
    const scroller = this.body.closest(".scroll");
    if (!cell || another || !scroller) return;
    const [box, at] = [scroller, cell].map((each) => each.getBoundingClientRect());
    const left = cell.parentElement?.firstElementChild?.getBoundingClientRect().right ?? box.left;
    if (at.right > left && at.left + at.width / 2 < box.right) return;
    const neighbour = cell.previousElementSibling?.closest("td") ?? cell;
    scroller.scrollLeft += neighbour.getBoundingClientRect().left - left;
  }
}
