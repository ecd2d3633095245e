// The precomputed tables that belong to a calculator. A tapped cell is in the address as cell=TABLE.ROW.COLUMN.

import { plain } from "../../engine/answers/games/controls.js";
import { inASentence } from "../../engine/answers/games/lists.js";
import { all, clicked } from "../dom.js";
/** @import { Values } from "../../engine/answers/games/controls.js" */

/**
 * @typedef {object} Settings From pages/games/tables.py.
 * @property {string} calculator
 * @property {Values} assumed
 * @property {Values[]} rows
 * @property {Values[]} columns
 * @property {string[]} large For each row, a 1 for each cell that is the calculator's large figure.
 * @typedef {object} Cell
 * @property {string} id
 * @property {HTMLElement} element
 * @property {Values} values What the controls hold in its case.
 * @property {Values} assumed Those of them that its row and column do not say.
 * @property {boolean} isLarge
 * @property {string} figure
 * @property {string} sentence
 */

const IMPOSSIBLE = "–";
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string} calculator Its name. @param {(cell: Cell) => void} tapped */
export function tablesOf(calculator, tapped) {
  return all(document, "[data-sets]").flatMap((section) => {
    /** @type {Settings} */
    const settings = JSON.parse(section.dataset.sets ?? "");
    const body = section.querySelector("tbody");
    return body && settings.calculator === calculator ? [new Cells(section, body, settings, tapped)] : [];
  });
}

/** @param {Values} values @param {Values} wanted */
export function holds(values, wanted) {
  return Object.entries(wanted).every(([name, value]) => plain(value) === plain(values[name] ?? value));
}

/** Its row, and its column among the figures. @param {HTMLElement} cell @returns {[number, number]} */
function placeOf(cell) {
  const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  return [row.sectionRowIndex, all(row, "td").indexOf(cell)];
}

class Cells {
  /** @param {HTMLElement} section @param {HTMLTableSectionElement} body @param {Settings} settings @param {(cell: Cell) => void} tapped */
  constructor(section, body, settings, tapped) {
    this.section = section;
    this.body = body;
    this.settings = settings;
    body.classList.add("tappable");
    body.addEventListener("click", (event) => {
      const element = clicked(event, "td");
      const cell = element && this.at(...placeOf(element));
      if (cell) tapped(cell);
    });
    body.querySelector("td")?.setAttribute("tabindex", "0");
    body.addEventListener("keydown", (event) => this.press(event));
  }

  /** The table is one stop for Tab. Arrows move from cell to cell, and Enter or Space taps one. @param {KeyboardEvent} event */
  press(event) {
    const from = event.target;
    if (!(from instanceof HTMLTableCellElement) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") from.click();
    else if (event.key in ARROWS) {
      const [row, column] = placeOf(from).map((index, axis) => index + ARROWS[event.key][axis]);
      const to = this.body.rows[row] && all(this.body.rows[row], "td")[column];
      if (!to) return;
      to.tabIndex = 0;
      to.focus();
      from.removeAttribute("tabindex");
    } else return;
    event.preventDefault();
  }

  /** @param {string} id */
  find(id) {
    const [table, row, column] = id.split(".");
    return table === this.section.id ? this.at(Number(row), Number(column)) : undefined;
  }

  /** @param {number} row @param {number} column @returns {Cell | undefined} */
  at(row, column) {
    const line = this.body.rows[row];
    const element = line && all(line, "td")[column];
    const figure = element?.firstChild?.textContent ?? IMPOSSIBLE;
    if (figure === IMPOSSIBLE) return undefined;
    const { assumed, rows, columns, large } = this.settings;
    return {
      id: `${this.section.id}.${row}.${column}`,
      element,
      values: { ...assumed, ...rows[row], ...columns[column] },
      assumed,
      isLarge: large[row][column] === "1",
      figure,
      sentence: this.sentence(line, column),
    };
  }

  /** "Chance of a glitch: dice 6, threshold 3." @param {HTMLElement} line @param {number} column */
  sentence(line, column) {
    /** @param {ParentNode} parent @param {string} selector */
    const texts = (parent, selector) => all(parent, selector).map((each) => each.textContent ?? "");
    const [[title], header, labels] = [
      texts(this.section, "h2"),
      texts(this.body.parentElement ?? line, "thead th"),
      texts(line, "th"),
    ];
    const across = (texts(this.section, ".across")[0] ?? "").replace(" →", "");
    const down = labels.map((label, i) => `${inASentence(header[i])} ${label}`);
    const own = this.settings.columns.length > 1 ? [`${inASentence(across)} ${header[labels.length + column]}`] : [];
    const place = [...down, ...own].map((each) => each.trim()).join(", ");
    return /[?.!]$/.test(title) ? `${title} For ${place}.` : `${title}: ${place}.`;
  }

  /** The tapped cell, or with none, those that are the reader's very case. @param {Values | undefined} values @param {Cell} [tapped] */
  mark(values, tapped) {
    for (const cell of all(this.body, "[aria-current]")) cell.removeAttribute("aria-current");
    if (tapped && this.body.contains(tapped.element)) return tapped.element.setAttribute("aria-current", "true");
    const { assumed, rows, columns } = this.settings;
    if (!values || !holds(values, assumed)) return;
    for (const row of [...this.body.rows].filter((_, i) => holds(values, rows[i]))) {
      const cells = all(row, "td").filter((cell, i) => holds(values, columns[i]) && cell.textContent !== IMPOSSIBLE);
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
