// One number from a roll: a statistic, or the chance of a band. The twin of `Measure`, and of content/games/bands.py.

import { squareRoot } from "../../display/dice.js";
import { Joint, Names } from "../../language/results.js";
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Roll } from "../../language/roll.js" */
/** @import { Ratio } from "../../ratio.js" */

/**
 * @typedef {any[]} Band Stretches as [low, high], where null is open; or names; or [field, band] for each of some fields.
 * @typedef {{label: string, statistic: "chance" | keyof typeof STATISTICS, band: Band | null, field?: string}} Measure
 */

const STATISTICS = {
  mean: (/** @type {Distribution} */ odds) => odds.mean,
  median: (/** @type {Distribution} */ odds) => ({ n: BigInt(odds.median), d: 1n }),
  deviation: (/** @type {Distribution} */ odds) => squareRoot(odds.variance),
};

/** @param {Roll} roll @param {Measure} measure @returns {Ratio} */
export function valueOf(roll, { statistic, band, field = "" }) {
  const { result } = roll;
  if (band) return chanceWithin(result, band);
  if (statistic === "chance") return roll.chance;
  const odds = result instanceof Joint && result.fields.get(field);
  return STATISTICS[statistic](odds && !(odds instanceof Names) ? odds : roll.distribution);
}

/** @param {Distribution | Names | Joint} odds @param {Band} band @returns {Ratio} */
function chanceWithin(odds, band) {
  if (odds instanceof Joint) {
    const [names, fields] = [[...odds.fields.keys()], [...odds.fields.values()]];
    const tests = band.map(([name, each]) => ({ place: names.indexOf(name), each }));
    const held = odds.ways.filter(([values]) => tests.every(({ place, each }) => holds(each, values[place])));
    const isEstimate = tests.some(({ place, each }) => chanceWithin(fields[place], each).isEstimate);
    return { n: held.reduce((ways, [, n]) => ways + n, 0n), d: odds.total, isEstimate };
  }
  if (odds instanceof Names) return odds.chance(...band);
  const each = band.map(([low, high]) => odds.chance(low ?? -Infinity, high ?? Infinity));
  return each.reduce((a, b) => ({ n: a.n + b.n, d: a.d, isEstimate: a.isEstimate || b.isEstimate }));
}

/** @param {Band} band @param {number | string} value */
export function holds(band, value) {
  if (typeof value === "string") return band.includes(value);
  return band.some(([low, high]) => (low ?? value) <= value && value <= (high ?? value));
}
