// A table that a script makes, in the markup of blocks/table.html.j2.

import { element } from "./dom.js";
/** @import { Grid } from "../engine/display/answer.js" */

const LONG_NAME = 12; // Characters.

/** @param {Grid} grid */
export function gridTable({ header, rows, marked, note }) {
  const head = header.map((name, i) => (i ? columnName(name) : element("th", { scope: "col", class: "label" }, name)));
  const body = rows.map(([name, ...figures]) =>
    element("tr", name === marked ? { class: "marked" } : {}, rowName(name), ...figures.map(figureCell)),
  );
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body));
  return element(
    "div",
    { class: rows.some(([name]) => name.length > LONG_NAME) ? "table bars" : "table narrow" },
    note ? element("p", { class: "note" }, note) : false,
    element("div", { class: "scroll" }, table),
  );
}

/** One with a long run of characters is told where to wrap. @param {string} name */
function columnName(name) {
  if (name.split(" ").every((word) => word.length <= LONG_NAME)) return element("th", { scope: "col" }, name);
  return element("th", { scope: "col", class: "unspaced" }, ...breakable(name));
}

/** A long one wraps. @param {string} name */
function rowName(name) {
  if (name.length <= LONG_NAME) return element("th", { scope: "row" }, name);
  return element("th", { scope: "row", class: "long" }, ...breakable(name));
}

/** Lets a roll wrap between its terms. @param {string} name */
function breakable(name) {
  return name.split(/(?=[-+−])/).flatMap((term) => [term, element("wbr")]);
}

/** @param {string} text */
function figureCell(text) {
  return element("td", text.endsWith("%") ? { style: `--bar:${text.replace(/[<>]/, "")}` } : {}, text);
}
