// What is worth saying about names, records, sweeps and choices. The twin of display/values.py.

import { Joint, Names } from "../language/results.js";
import { valuesInWords } from "../language/sweeps.js";
import { listed } from "../words.js";
import { decimal, percent, whole } from "./numbers.js";
import { figuresOf, laidOut } from "./sheets.js";
/** @import { Choice } from "../language/choices.js" */
/** @import { Roll } from "../language/roll.js" */
/** @import { Ratio } from "../ratio.js" */
/** @import { Grid } from "./answer.js" */
/** @import { Figure, Key, Sheet } from "./sheets.js" */
/** @import { Field } from "./spreadsheet.js" */

const MOST_IN_A_SENTENCE = 4;
const MOST_ROLLS_ADVISED = 100;

/** @param {{value?: Ratio, isChance: boolean}} figure */
export function shown({ value, isChance }) {
  return value ? (isChance ? percent(value) : decimal(value)) : "–";
}

/** @param {Key} key */
export function label(key) {
  return typeof key === "string" ? key : whole(key);
}

/** @param {Sheet} sheet @returns {Grid} */
export function tableOf(sheet) {
  const { title, note, rowTitle, columnTitle, isChance } = sheet;
  const { rows, columns, values } = laidOut(sheet);
  return {
    title,
    note,
    header: [columnTitle ? `${rowTitle} \\ ${columnTitle}` : rowTitle, ...columns.map(label)],
    rows: rows.map((row, i) => [label(row), ...values[i].map((value) => shown({ value, isChance }))]),
  };
}

/** The figure that leads, and the words after it. @param {Roll} roll */
export function headline(roll) {
  const [first, ...others] = figuresOf(roll);
  const [{ sweep }, at] = [roll, valuesInWords(roll.at)];
  /** @param {string} sentence */
  const led = (sentence) => ({ figure: shown(first), sentence, exact: first.value });
  if (sweep?.need) {
    const [[name, value], more] = roll.at;
    const reaches = `to reach ${percent(sweep.need).replace(".00", "")}, with ${shown(first)}.`;
    return { ...led(`is the first ${more ? "" : `${name} `}${reaches}`), figure: more ? at : whole(value) };
  }
  if (sweep) {
    const last = sweep.rolls[sweep.rolls.length - 1];
    const end = last === roll ? "" : `, and ${shown(figuresOf(last)[0])} at ${valuesInWords(last.at)}`;
    const what = roll.kind.sort !== "number" ? whose(first) : first.isChance ? "" : "on average";
    return led(`${what} at ${at}${end}.`.trim());
  }
  const rest = others.map((each) => `${shown(each)} ${whose(each)}`);
  if (rest.length > MOST_IN_A_SENTENCE) return led(`${whose(first)}, the first of ${rest.length + 1}.`);
  return led(`${listed([whose(first), ...rest])}.`);
}

/** @param {Figure} figure */
function whose({ name, isChance }) {
  return isChance ? `for ${name}` : `on average for ${name}`;
}

/** @param {Roll} roll */
export function numericFields({ result, sweep }) {
  const fields = result instanceof Joint && !sweep ? [...result.fields] : [];
  return fields.flatMap(([name, odds]) => (odds instanceof Names ? [] : { name, odds }));
}

/**
 * What to do at its choice: a sentence if that is short, and a table if there is more to say.
 * @param {Roll} roll @returns {{sentence?: string, table?: Grid}}
 */
export function advice(roll) {
  const rolls = roll.sweep && !roll.sweep.need ? roll.sweep.rolls : [roll];
  if (rolls.length > MOST_ROLLS_ADVISED) return {};
  const cases = rolls.flatMap(({ choices, at }) => choices.map((choice) => ({ rolled: [], ...choice, at })));
  if (!cases.length) return {};
  const [first] = cases;
  if (cases.length === 1 && !first.when) {
    const rows = first.options.map(({ text, mean }) => [text, shown({ value: mean, isChance: first.isChance })]);
    const table = { header: ["Option", first.isChance ? "Chance" : "Mean"], rows };
    return { sentence: `What to do: ${best(first)}.`, table: rows.length ? table : undefined };
  }
  const name = first.rolled[0]?.name;
  if (rolls.length === 1 && cases.every(({ rolled }) => rolled.length === 1 && rolled[0].name === name)) {
    const rows = cases.map((each) => [each.rolled[0].value, best(each)]);
    if (rows.length > MOST_IN_A_SENTENCE)
      return { table: { title: "What to do", header: [`When ${name} is`, "Best"], rows } };
    const parts = rows.reverse().map(([value, option]) => `${option} on ${value}`);
    return { sentence: `What to do with ${name}: ${parts.join(", ")}.` };
  }
  const rows = cases.map((each) => [[valuesInWords(each.at), each.when].filter(Boolean).join(", "), best(each)]);
  return { table: { title: "What to do", header: ["When", "Best"], rows } };
}

/** @param {Choice} choice */
function best({ best }) {
  const more = best.length - MOST_IN_A_SENTENCE;
  const named = [...best.slice(0, MOST_IN_A_SENTENCE), ...(more > 0 ? [`${more} more`] : [])];
  return named.join(" or ") + (named.length > 1 ? " (equal)" : "");
}

/** Of a sweep, a row for each roll. Of any other, a row for each outcome. @param {Roll} roll @returns {Field[][]} */
export function csvRows(roll) {
  const { sweep, result, at, kind } = roll;
  if (sweep) {
    const names = figuresOf(roll).map(({ name }) => (kind.sort === "number" ? name.toLowerCase() : name));
    const rows = sweep.rolls.map((each) => [...each.at.values(), ...figuresOf(each).map(({ value }) => value)]);
    return [[...at.keys(), ...names], ...rows];
  }
  const names = result instanceof Joint ? result.fields.keys() : [result instanceof Names ? "result" : "total"];
  const rows = [...result.ways].map(([outcome, n]) => [...[outcome].flat(), n, { n, d: result.total }]);
  return [[...names, "ways", "exactly"], ...rows];
}
