// What a chart shows, as plain data that JSON can carry. The twin of charts/data.py.

import { marked } from "../counting/distribution.js";
import { coordinate, percent, roundStep, whole } from "../display/numbers.js";
import { sum } from "../ratio.js";
/** @import { Ratio } from "../ratio.js" */

/**
 * @typedef {{name: string, y: number[], text: string[]}} Series A height and a readout for each of the chart's `x`.
 * @typedef {object} PlotSpec
 * @property {"bars" | "lines" | "stack"} kind
 * @property {string} xTitle
 * @property {string} yTitle
 * @property {string} unit
 * @property {number[] | string[]} x Shared, so that no series can lend a reading from some other total.
 * @property {{name: string, series: Series[], axes?: Partial<PlotSpec>}[]} views A view may have axes of its own.
 * @property {string} [legend] What the series run through.
 * @property {string[][]} [tails] The first and last totals of each tail that is left out.
 * @property {boolean} [thinned] Whether totals between those of `x` are left out.
 * @typedef {object} HeatSpec
 * @property {"heat" | "change" | "grid"} kind The first two part good from bad, and a grid only darkens.
 * @property {string} xTitle
 * @property {string} yTitle
 * @property {number[][]} z
 * @property {string[][]} text
 * @property {string} [unit] Of a grid.
 * @property {{x: string[], y: string[]}} [labels] Without them, both axes count from 1.
 * @typedef {PlotSpec | HeatSpec} ChartSpec
 * @typedef {{outcomes: number[], ways: bigint[], total: bigint, cut?: import("../counting/intervals.js").Interval}} Weights Lowest first. They may fall short of the total.
 */

export const VIEWS = ["Exactly", "At least", "At most"];
const MOST_POINTS = 250;
const FEWEST_POINTS_A_ROLL = 12;
const SHORT_AXIS = 20;
const THIN_TAIL = 1000n; // One roll in this many, or fewer.
const LONG_TAIL = 0.2; // Of the whole axis.

/** @param {string} name @param {Ratio[]} chances @returns {Series} */
export function series(name, chances) {
  return { name, y: chances.map(coordinate), text: chances.map(percent) };
}

/**
 * Named rolls, switching between exactly, at least and at most.
 * @param {"bars" | "lines"} kind @param {string} xTitle @param {[string, Weights][]} rolls @returns {PlotSpec}
 */
export function curves(kind, xTitle, rolls) {
  const every = ascending(rolls.flatMap(([, roll]) => roll.outcomes));
  const likely = rolls.map(([, roll]) => likelyOutcomes(roll));
  const [low, high] = axisEnds(every, ascending(likely.flat()));
  const within = every.filter((outcome) => low <= outcome && outcome <= high);
  const x = within.length > MOST_POINTS ? sampled(within, likely) : withGapsFilled(within);
  const chances = rolls.map(([, roll]) => chancesAt(x, roll));
  const tails = [every.filter((outcome) => outcome < low), every.filter((outcome) => outcome > high)];
  return {
    kind,
    xTitle,
    yTitle: "Chance",
    unit: "%",
    x,
    views: VIEWS.map((name, view) => ({ name, series: rolls.map(([roll], i) => series(roll, chances[i][view])) })),
    tails: tails.filter((tail) => tail.length).map((tail) => [tail[0], tail[tail.length - 1]].map(whole)),
    thinned: x.length < within.length,
  };
}

/** @param {number[]} numbers */
function ascending(numbers) {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** Those that are in neither thin tail. @param {Weights} roll */
function likelyOutcomes({ outcomes, ways, total }) {
  const [thin, allWays] = [total / THIN_TAIL, sum(ways)];
  let atMost = 0n;
  return outcomes.filter((_, i) => {
    const atLeast = allWays - atMost;
    atMost += ways[i];
    return atMost > thin && atLeast > thin;
  });
}

/** A thin tail is left out only if it is long. @param {number[]} every @param {number[]} likely */
function axisEnds(every, likely) {
  const [lowest, highest] = [every[0], every[every.length - 1]];
  if (highest - lowest <= SHORT_AXIS) return [lowest, highest];
  const [low, high] = [likely[0], likely[likely.length - 1]];
  const long = (highest - lowest) * LONG_TAIL;
  return [low - lowest > long ? low : lowest, highest - high > long ? high : highest];
}

/** A total that no roll can make reads 0%, if the axis has room for them all. @param {number[]} outcomes */
function withGapsFilled(outcomes) {
  /** @type {(a: number, b: number) => number} */
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const [low] = outcomes;
  const step = outcomes.reduce((common, outcome) => gcd(common, outcome - low), 0) || 1;
  const length = (outcomes[outcomes.length - 1] - low) / step + 1;
  return length > MOST_POINTS ? outcomes : Array.from({ length }, (_, i) => low + i * step);
}

/** Totals in round steps, and more where a narrow roll would fall between. @param {number[]} outcomes @param {number[][]} likely */
function sampled(outcomes, likely) {
  const common = new Set(inRoundSteps(outcomes, MOST_POINTS));
  const missed = likely.filter((own) => own.filter((outcome) => common.has(outcome)).length < FEWEST_POINTS_A_ROLL);
  return ascending([...common, ...missed.flatMap((own) => inRoundSteps(own, 2 * FEWEST_POINTS_A_ROLL))]);
}

/** @param {number[]} outcomes @param {number} most */
function inRoundSteps(outcomes, most) {
  const stride = roundStep(Math.max(1, outcomes.length / most));
  const round = outcomes.slice(0, stride).findIndex((outcome) => outcome % stride === 0);
  return outcomes.filter((_, i) => i % stride === Math.max(0, round));
}

/** For each view, the chance at each total. @param {number[]} totals @param {Weights} roll */
function chancesAt(totals, { outcomes, ways, total, cut }) {
  const allWays = sum(ways);
  let [next, below] = [0, 0n];
  const rows = totals.map((outcome) => {
    while (outcomes[next] < outcome) below += ways[next++];
    const exactly = outcomes[next] === outcome ? ways[next] : 0n;
    return [
      marked({ n: exactly, d: total }, cut, outcome, outcome),
      marked({ n: allWays - below, d: total }, cut, outcome, Infinity),
      marked({ n: below + exactly, d: total }, cut, -Infinity, outcome),
    ];
  });
  return VIEWS.map((_, view) => rows.map((row) => row[view]));
}
