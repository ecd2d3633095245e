// The chart of names, a record or a sweep. The twin of charts/sheets.py.

import { coordinate } from "../display/numbers.js";
import { laidOut } from "../display/sheets.js";
import { label, shown } from "../display/values.js";
/** @import { Sheet } from "../display/sheets.js" */
/** @import { ChartSpec } from "./data.js" */

const MOST_SERIES = 30;

/** @param {Sheet} sheet @returns {ChartSpec} */
export function sheetChart(sheet) {
  const { kind, rowTitle, columnTitle = "", isChance } = sheet;
  const { rows, columns, values } = laidOut(sheet);
  const unit = isChance ? "%" : "";
  const missing = kind === "lines" ? NaN : 0; // A curve has no point where it was not swept.
  const z = values.map((row) => row.map((value) => (value ? coordinate(value) / (isChance ? 1 : 100) : missing)));
  const text = values.map((row) => row.map((value) => shown({ value, isChance })));
  if (kind === "grid") {
    const labels = { x: columns.map(label), y: rows.map(label) };
    return { kind, xTitle: columnTitle, yTitle: rowTitle, unit, labels, z, text };
  }
  const series = columns.slice(0, MOST_SERIES).map((column, i) => ({
    name: label(column),
    y: z.map((row) => row[i]),
    text: text.map((row) => row[i]),
  }));
  const x = /** @type {number[] | string[]} */ (rows);
  return { kind, xTitle: rowTitle, yTitle: isChance ? "Chance" : "Mean", unit, x, views: [{ name: "", series }] };
}
