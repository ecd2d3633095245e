// Two more views for a chart of several rolls, which run along the rolls and not along the totals.
// The twin of charts/overviews.py.

import { squareRoot } from "../display/dice.js";
import { coordinate, decimal, whole } from "../display/numbers.js";
import { tableRows } from "../display/rows.js";
import { series } from "./data.js";
/** @import { Distribution } from "../counting/distribution.js" */
/** @import { Ratio } from "../ratio.js" */
/** @import { PlotSpec } from "./data.js" */

export const TRANSPOSED = "Transposed";
export const SUMMARY = "Summary";
export const MANY_ROLLS = 12; // More curves than this are a tangle, so the summary comes first.
export const FEWEST_ROLLS = 3;
const MOST_LINES = 24;

/** @param {PlotSpec} chart @param {{name: string, odds: Distribution}[]} rolls @returns {PlotSpec} */
export function withOverviews(chart, rolls) {
  if (rolls.length < FEWEST_ROLLS) return chart;
  const [every, x] = [rolls.map(({ odds }) => odds), rolls.map(({ name }) => name)];
  const { totals, note } = tableRows(every, undefined, MOST_LINES);
  const axes = { x, xTitle: "", tails: [], thinned: false };
  const chancesOf = (/** @type {number} */ total) => every.map((odds) => odds.chance(total));
  const transposed = {
    name: TRANSPOSED,
    series: totals.map((total) => series(whole(total), chancesOf(total))),
    axes: { ...axes, legend: "Total", thinned: note !== "" },
  };
  const [means, deviations] = [every.map((odds) => odds.mean), every.map((odds) => squareRoot(odds.variance))];
  const summary = {
    name: SUMMARY,
    series: [amounts("Mean", means), amounts("Standard deviation", deviations)],
    axes: { ...axes, yTitle: chart.xTitle, unit: "" },
  };
  const views =
    rolls.length > MANY_ROLLS ? [summary, transposed, ...chart.views] : [...chart.views, transposed, summary];
  return { ...chart, views };
}

/** @param {string} name @param {Ratio[]} values */
function amounts(name, values) {
  return { name, y: values.map((value) => coordinate(value) / 100), text: values.map((value) => decimal(value)) };
}
