// Paper cannot scroll, so a table that is too wide for it is printed in parts, each with the rows' names.

import { all, element, fill } from "./dom.js";

const PAPER_WIDTH = 700; // Pixels: A4, the narrower of the usual papers, less its margins.
const USUAL_TO_PART = 1.25; // How much larger a table's usual type is than a part's.

export function startPrintedTables() {
  addEventListener("beforeprint", splitTables);
  addEventListener("afterprint", joinTables);
  matchMedia("print").addEventListener("change", ({ matches }) => (matches ? splitTables() : joinTables()));
}

function joinTables() {
  for (const parts of all(document, ".parts")) parts.remove();
  for (const scroller of all(document, ".in-parts")) scroller.classList.remove("in-parts");
}

function splitTables() {
  joinTables();
  // A sheet has its own styles, which fit it to one page.
  for (const scroller of all(document, "body:not(.sheet) .table > .scroll")) {
    const table = scroller.querySelector("table");
    if (!table) continue;
    const parts = element("div", { class: "parts measuring" }, table.cloneNode(true));
    scroller.after(parts);
    const widths = all(parts, "thead th").map((heading) => heading.getBoundingClientRect().width);
    if (sum(widths) * USUAL_TO_PART <= PAPER_WIDTH) {
      parts.remove();
      continue;
    }
    const labels = all(table, "thead .label").length;
    const groups = columnGroups(widths, labels);
    fill(
      parts,
      groups.map((group, i) => part(table, labels, group, i > 0 && `part ${i + 1} of ${groups.length}`)),
    );
    parts.classList.remove("measuring");
    scroller.classList.add("in-parts");
  }
}

/** The fewest groups that fit, of about equal size. @param {number[]} widths @param {number} labels */
function columnGroups(widths, labels) {
  const room = PAPER_WIDTH - sum(widths.slice(0, labels));
  const columns = [...widths.keys()].slice(labels);
  for (let count = 1; ; count++) {
    const size = Math.ceil(columns.length / count);
    const groups = columns.filter((_, i) => i % size === 0).map((_, i) => columns.slice(i * size, (i + 1) * size));
    if (size <= 1 || groups.every((group) => sum(group.map((column) => widths[column])) <= room)) return groups;
  }
}

/** @param {HTMLTableElement} table @param {number} labels @param {number[]} columns @param {string | false} continued */
function part(table, labels, columns, continued) {
  const copy = /** @type {HTMLTableElement} */ (table.cloneNode(true));
  for (const row of copy.rows)
    row.replaceChildren(...[...row.cells].filter((_, i) => i < labels || columns.includes(i)));
  if (continued) {
    const caption = copy.createCaption();
    caption.className = "";
    caption.append(caption.textContent ? ` (${continued})` : continued);
  }
  return copy;
}

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}
