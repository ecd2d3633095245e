// The figures of names, records and sweeps, laid out once for their tables and their charts. The twin of display/sheets.py.

import { Joint, Names } from "../language/results.js";
import { valuesInWords } from "../language/sweeps.js";
import { tableRows } from "./rows.js";
/** @import { Distribution } from "../counting/distribution.js" */
/** @import { Roll } from "../language/roll.js" */
/** @import { Ratio } from "../ratio.js" */

/**
 * @typedef {number | string} Key
 * @typedef {{name: string, value: Ratio, isChance: boolean}} Figure
 * @typedef {{row: Key, column: Key, value: Ratio}} Cell
 * @typedef {object} Sheet
 * @property {"bars" | "lines" | "grid"} kind How it is drawn.
 * @property {string} rowTitle
 * @property {Cell[]} cells
 * @property {boolean} isChance
 * @property {string} [title]
 * @property {string} [columnTitle] Only a grid has one.
 * @property {string} [note]
 */

const MOST_ON_A_SIDE = 40;

/** A test's chance, a number's mean, each name's chance, or those of each field. @param {Roll} roll @returns {Figure[]} */
export function figuresOf(roll) {
  const { result } = roll;
  if (result instanceof Joint) return [...result.fields].flatMap(([name, field]) => figures(field, name));
  return roll.isTest ? [{ name: "Chance", value: roll.chance, isChance: true }] : figures(result, "");
}

/** @param {Distribution | Names} odds @param {string} field @returns {Figure[]} */
function figures(odds, field) {
  if (!(odds instanceof Names)) return [{ name: field || "Mean", value: odds.mean, isChance: false }];
  return odds.outcomes.map((name) => ({
    name: field ? `${field}: ${name}` : name,
    value: odds.chance(name),
    isChance: true,
  }));
}

/** Any roll of a sweep stands for it. Those with like axes share a sheet. @param {{name: string, roll: Roll}[]} rolls */
export function sheetsOf(rolls) {
  /** @type {Map<string, [string, Sheet][]>} */
  const alike = new Map();
  for (const { name: given, roll } of rolls)
    for (const sheet of roll.sweep ? swept(roll.sweep.rolls) : unswept(roll)) {
      const name = given === roll.sweep?.text ? roll.sweep.roll : given;
      const key = String(sheet.kind === "grid" ? [name, sheet.title] : [sheet.kind, sheet.rowTitle, sheet.isChance]);
      alike.set(key, [...(alike.get(key) ?? []), [name, sheet]]);
    }
  return [...alike.values()].map((each) => (rolls.length > 1 ? sideBySide(each) : each[0][1]));
}

/** Its figures by row and column. One that is missing was not asked for. @param {Sheet} sheet */
export function laidOut({ cells }) {
  const [rows, columns] = [cells.map(({ row }) => row), cells.map(({ column }) => column)].map(inOrder);
  const byPlace = new Map(cells.map(({ row, column, value }) => [`${row}\n${column}`, value]));
  return { rows, columns, values: rows.map((row) => columns.map((column) => byPlace.get(`${row}\n${column}`))) };
}

/** Numbers ascend, and names stay as they were written. @param {Key[]} keys */
function inOrder(keys) {
  const distinct = [...new Set(keys)];
  return typeof keys[0] === "number" ? distinct.sort((a, b) => Number(a) - Number(b)) : distinct;
}

/** @param {Roll} roll @returns {Generator<Sheet>} */
function* unswept({ result }) {
  if (result instanceof Joint && result.fields.size === 2) yield joint(result);
  for (const [rowTitle, odds] of result instanceof Joint ? result.fields : new Map([["Result", result]]))
    if (odds instanceof Names) {
      const cells = odds.outcomes.map((row) => ({ row, column: "Chance", value: odds.chance(row) }));
      yield { kind: "bars", rowTitle, cells, isChance: true };
    }
}

/** @param {Joint} odds @returns {Sheet} */
function joint(odds) {
  const [rowTitle, columnTitle] = odds.fields.keys();
  /** @type {{totals: Key[], note?: string}[]} */
  const [rows, columns] = [...odds.fields.values()].map((field) =>
    field instanceof Names ? { totals: field.outcomes } : tableRows([field], undefined, MOST_ON_A_SIDE),
  );
  const cells = rows.totals.flatMap((row) =>
    columns.totals.map((column) => ({ row, column, value: odds.chance([row, column]) })),
  );
  const note = (rows.note || columns.note) && "Not every value is shown. The CSV has them all.";
  const title = `Chance of each ${rowTitle} and ${columnTitle}`;
  return { kind: "grid", title, rowTitle, columnTitle, cells, isChance: true, note };
}

/** One parameter makes curves. With more, each figure has a grid, whose columns are the last. @param {Roll[]} rolls */
function swept(rolls) {
  const names = [...rolls[0].at.keys()];
  const [earlier, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
  /** @type {Map<string, Sheet>} */
  const found = new Map();
  for (const roll of rolls) {
    const [before, at] = [[...roll.at].slice(0, -1), Number(roll.at.get(last))];
    const row = before.length === 1 ? before[0][1] : valuesInWords(new Map(before));
    for (const { name, value, isChance } of figuresOf(roll)) {
      const key = earlier ? name : String(isChance);
      const title = `${name} for each ${earlier} and ${last}`;
      /** @type {Sheet} */
      const empty = earlier
        ? { kind: "grid", title, rowTitle: earlier, columnTitle: last, cells: [], isChance }
        : { kind: "lines", rowTitle: last, cells: [], isChance };
      const sheet = found.get(key) ?? empty;
      sheet.cells.push(earlier ? { row, column: at, value } : { row: at, column: name, value });
      found.set(key, sheet);
    }
  }
  return found.values();
}

/** @param {[string, Sheet][]} sheets @returns {Sheet} */
function sideBySide(sheets) {
  const [[name, first]] = sheets;
  if (first.kind === "grid") return { ...first, title: `${name}: ${first.title}` };
  const cells = sheets.flatMap(([name, { cells }]) => {
    const isOneColumn = cells.every(({ column }) => column === cells[0].column);
    return cells.map((cell) => ({ ...cell, column: isOneColumn ? name : `${name}: ${cell.column}` }));
  });
  return { ...first, cells, title: first.isChance ? "Chance" : "Mean" };
}
