// A calculator's figures for several setups: those that are pinned, or the points of a curve.

import { coordinate, decimal } from "../../display/numbers.js";
import { loadRules } from "../../language/load.js";
import { Refusal } from "../../refusal.js";
import { totalsChart } from "../dice/tables.js";
import { TOO_LARGE, chartOf, inPlayersWords, shown, workedOut } from "./calculator.js";
import { valueOf } from "./measures.js";
/** @import { PlotSpec } from "../../charts/data.js" */
/** @import { Rulebook } from "../../language/syntax/rulebook.js" */
/** @import { Ratio } from "../../ratio.js" */
/** @import { Asked, GameSpec } from "./calculator.js" */
/** @import { Measure } from "./measures.js" */
/** @import { Values } from "./controls.js" */

/**
 * @typedef {{label: string, isChance: boolean, value: Ratio, text: string}} Figure
 * @typedef {Awaited<ReturnType<typeof comparePins>>} Comparison
 * @typedef {Awaited<ReturnType<typeof curvePoint>>} Point
 */

/** Each figure of each setup, and how far it is from the first setup's. @param {{spec: GameSpec, setups: {name: string, values: Values}[]}} request */
export async function comparePins({ spec, setups }) {
  const rules = await loadRules();
  const found = setups.map(({ name, values }) => ({ name, ...figuresOf(spec, values, rules) }));
  const labels = [...new Set(found.flatMap(({ figures }) => figures.map(({ label }) => label)))];
  const rows = labels.map((label) => {
    const figures = found.map((each) => each.figures.find((figure) => figure.label === label));
    const [first] = figures;
    const cells = figures.map((figure, place) => ({
      shown: figure?.text ?? "–",
      difference: figure && first && place > 0 ? difference(figure, first) : "",
    }));
    return { label, cells };
  });
  return { rows, refusals: found.map(({ refusal }) => refusal), chart: () => pinsChart(spec, found) };
}

/** The large figure comes first. @param {{spec: GameSpec, values: Values}} request */
export async function curvePoint({ spec, values }) {
  const { figures, refusal } = figuresOf(spec, values, await loadRules());
  return {
    figures: figures.map((figure) => ({
      label: figure.label,
      isChance: figure.isChance,
      y: height(figure),
      text: figure.text,
    })),
    isTooLarge: refusal === TOO_LARGE,
  };
}

/** @param {GameSpec} spec @param {Values} values @param {Rulebook} rules @returns {{figures: Figure[], charted: Asked[], refusal: string}} */
function figuresOf(spec, values, rules) {
  /** @param {Asked} asked @param {Measure} measure @param {string} label */
  const figure = ({ roll }, measure, label) => ({
    label,
    isChance: measure.statistic === "chance",
    value: valueOf(roll, measure),
    text: shown(roll, measure),
  });
  try {
    return inPlayersWords(() => {
      const { asked, leading, charted } = workedOut(spec, values, rules);
      const { measure } = spec.figure;
      const large = figure(leading, measure, spec.best ? "Best play" : nameOf(leading, measure));
      const every = asked.flatMap((each) => each.question.measures.map((own) => figure(each, own, nameOf(each, own))));
      return { figures: [large, ...every.filter(({ label }) => label !== large.label)], charted, refusal: "" };
    });
  } catch (error) {
    if (error instanceof Refusal) return { figures: [], charted: [], refusal: error.message };
    throw error;
  }
}

/** @param {Asked} asked @param {Measure} measure */
function nameOf({ question: { label, measures } }, measure) {
  const own = measure.label || "Chance";
  if (!label) return own;
  return measures.length === 1 && measures[0].label === measure.label ? label : `${label}: ${own.toLowerCase()}`;
}

/** @param {Figure} figure */
function height({ isChance, value }) {
  return coordinate(value) / (isChance ? 1 : 100);
}

/** Of the exact values, rounded once. Chances differ by percentage points. @param {Figure} figure @param {Figure} first */
function difference({ isChance, value }, { value: base }) {
  const n = value.n * base.d - base.n * value.d;
  if (n === 0n) return "the same";
  const size = decimal({ n: (n < 0n ? -n : n) * (isChance ? 100n : 1n), d: value.d * base.d });
  if (size === "0.00") return n < 0n ? "a shade less" : "a shade more";
  return `${n < 0n ? "−" : "+"}${size}${isChance ? " points" : ""}`;
}

/** Their distributions if they have any, or else their large figures. @param {GameSpec} spec @param {{name: string, figures: Figure[], charted: Asked[]}[]} found @returns {PlotSpec} */
function pinsChart(spec, found) {
  const answered = found.filter(({ figures }) => figures.length);
  const lead = answered.find(({ charted }) => charted[0]?.roll.isOneNumber)?.charted[0];
  const curves = answered.flatMap(({ name, charted }) =>
    charted
      .filter(({ question }) => question === lead?.question)
      .map(({ roll }) => ({ name, odds: roll.distribution })),
  );
  if (lead && curves.length === answered.length)
    return { ...totalsChart(curves), xTitle: chartOf([lead], spec).xTitle };
  const large = answered.map(({ figures }) => figures[0]);
  const [yTitle, unit] = [large[0]?.label ?? "", large[0]?.isChance ? "%" : ""];
  const bars = { name: yTitle, y: large.map(height), text: large.map(({ text }) => text) };
  const x = answered.map(({ name }) => name);
  return { kind: "bars", xTitle: "", yTitle, unit, x, views: [{ name: "", series: [bars] }] };
}
