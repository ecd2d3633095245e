// What is worth saying about a roll. The twin of display/dice.py.

import { trueRange } from "../counting/distribution.js";
import { NEGLIGIBLE } from "../language/evaluate/die.js";
import { valuesInWords } from "../language/sweeps.js";
import { isLess } from "../ratio.js";
import { chanceOf } from "./answer.js";
import { counted, grouped, listed } from "../words.js";
import { decimal, oneIn, percent, whole } from "./numbers.js";
import { figuresOf } from "./sheets.js";
/** @import { Aside } from "./answer.js" */
/** @import { Distribution } from "../counting/distribution.js" */
/** @import { Roll } from "../language/roll.js" */
/** @import { Ratio } from "../ratio.js" */

const PERCENTILES = [1, 5, 10, 25, 50, 75, 90, 95, 99];
const ROOT_SCALE = 10n ** 12n;

/** A test's chance, a number's mean, or the first figure of anything else. @param {Roll} roll */
export function figureOf(roll) {
  const [{ name, value, isChance }] = figuresOf(roll);
  const unit = [!isChance && "on average", roll.kind.sort !== "number" && `for ${name}`];
  if (roll.sweep) unit.push(`at ${valuesInWords(roll.at)}`);
  return { figure: isChance ? percent(value) : decimal(value), unit: unit.filter(Boolean).join(" ") };
}

/** @param {Roll} roll @param {string} name */
export function headlineOf(roll, name) {
  const { mean, outcomes } = roll.distribution;
  if (roll.isTest) return chanceOf(roll.chance, `for ${name}.`);
  const isYesOrNo = outcomes.length === 2 && outcomes[0] === 0 && outcomes[1] === 1;
  const more = isYesOrNo ? ` It gives 1 in ${percent(mean)} of rolls, and otherwise 0.` : "";
  return { figure: decimal(mean), sentence: `on average for ${name}.${more}`, exact: mean };
}

/** @param {Distribution} odds */
export function summary(odds) {
  return {
    Mean: decimal(odds.mean),
    "Standard deviation": decimal(squareRoot(odds.variance)),
    Median: whole(odds.median),
    Mode: likeliest(odds),
    Range: rangeOf(odds),
  };
}

/** @param {Distribution} odds */
function rangeOf(odds) {
  const [truly, low, high] = [trueRange(odds), odds.outcomes[0], odds.outcomes[odds.outcomes.length - 1]];
  if (truly.low < low) return truly.high > high ? "any number" : `${whole(high)} or less`;
  return truly.high > high ? `${whole(low)} or more` : `${whole(low)} to ${whole(high)}`;
}

/** @param {Distribution} odds */
function likeliest({ outcomes, ways }) {
  const most = [...ways.values()].reduce((a, b) => (a > b ? a : b));
  const modes = outcomes.filter((outcome) => ways.get(outcome) === most).map(whole);
  if (modes.length <= 3) return listed(modes);
  if (modes.length === outcomes.length) return "all equally likely";
  return `${grouped(modes.length)} tie, from ${modes[0]} to ${modes[modes.length - 1]}`;
}

/** Cut off after twelve decimals, by Newton's method. @param {Ratio} value @returns {Ratio} */
export function squareRoot({ n, d }) {
  const square = (n * ROOT_SCALE ** 2n) / d;
  let root = square;
  for (let next = (root + 1n) / 2n; next < root; next = (root + square / root) / 2n) root = next;
  return { n: root, d: ROOT_SCALE };
}

/** @param {Distribution} odds */
export function percentilesNote(odds) {
  const each = PERCENTILES.map((p) => `${p}%: ${whole(odds.percentile({ n: BigInt(p), d: 100n }))}`);
  return `Percentiles: ${each.join(", ")}.`;
}

/** The depth at which explosions stop, and the chance of reaching it for the die likeliest to. @param {Roll[]} rolls */
export function depthNote(rolls) {
  const depth = rolls[0]?.depth;
  if (depth === undefined) {
    const isCut = rolls.some((roll) => roll.isCut);
    return isCut
      ? `A roll with no last outcome is followed until under 1 chance in ${grouped(NEGLIGIBLE)} is left.`
      : "";
  }
  const reached = rolls.flatMap((roll) => [...roll.depthChances]);
  if (!reached.length) return "";
  const [term, highest] = reached.reduce((best, each) => (isLess(best[1], each[1]) ? each : best));
  const others = reached.some(([, chance]) => isLess(chance, highest)) ? ", and less for the others" : "";
  return (
    `A die explodes at most ${counted(depth, "time")}, and its last roll stands. ` +
    `The chance of reaching that depth is ${oneIn(highest)} for a die of ${term}${others}.`
  );
}

/** @param {Roll} roll @param {string} name Empty if it is the only roll. @returns {Aside[]} */
export function conditionAside({ given }, name) {
  if (!given) return [];
  const { figure, sentence } = chanceOf(
    given,
    `of rolls meet the condition${name && ` of ${name}`}, and only those count.`,
  );
  return [{ figure, sentence }];
}
