// One budget of work, as in budget.py. Each operation charges it from its real operands, just before it runs.

import { TooLarge, limits } from "./limits.js";

/** @typedef {{size: number, begun: number, start: number, fix: string}} Loop */

export const FIRST_FORECAST = 3e6; // Before this many steps, too few cases have run to judge by.
const BETWEEN_FORECASTS = 5e5;
export const TRUST = 0.5; // Later cases may be cheaper, so only this share of a forecast counts.
const FEW_CASES = 16;

export class Budget {
  spent = 0;
  nextForecast = FIRST_FORECAST;
  /** @type {Loop[]} */
  loops = [];

  /** Refuse if the work so far, and the rest of each loop at the same rate, is past the limit. */
  forecast() {
    this.nextForecast = this.spent + BETWEEN_FORECASTS;
    limits.WORK.check(this.spent);
    let ahead = 0;
    for (const { size, begun, start, fix } of [...this.loops].reverse()) {
      ahead += ((this.spent + ahead - start) / Math.max(begun, 1)) * (size - begun);
      if (this.spent + ahead * TRUST > limits.WORK.most) throw new TooLarge(limits.WORK, this.spent + ahead, "", fix);
    }
  }

  /**
   * Do work that will be remembered, and so is not repeated by any but the first `outerLoops` loops.
   * @template T @param {number} outerLoops @param {() => T} work
   */
  once(outerLoops, work) {
    const [paused, start] = [this.loops.splice(outerLoops), this.spent];
    try {
      return work();
    } finally {
      for (const loop of paused) loop.start += this.spent - start;
      this.loops.push(...paused);
    }
  }
}

/** @type {Budget | undefined} */
let open;

/** One opened inside another joins it. @template T @param {string} subject @param {(budget: Budget) => T} work */
export function withBudget(subject, work) {
  const outer = open;
  try {
    return work((open = outer ?? new Budget()));
  } catch (error) {
    if (error instanceof TooLarge && (error.limit !== limits.WORK || !outer)) error.subject ||= subject;
    throw error;
  } finally {
    open = outer;
  }
}

/**
 * A loop whose cases cost about the same. `fix` says how to shorten it.
 * @template T @param {readonly T[]} cases @param {(each: T) => void} work
 */
export function paced(cases, work, fix = "") {
  const budget = open ?? new Budget();
  const loop = { size: cases.length, begun: 0, start: budget.spent, fix };
  budget.loops.push(loop);
  try {
    while (loop.begun < loop.size) work(cases[loop.begun++]);
  } finally {
    budget.loops.pop();
  }
}

/** @param {number} steps */
export function charge(steps) {
  const budget = open ?? new Budget();
  budget.spent += steps;
  if (budget.spent > budget.nextForecast) budget.forecast();
}

/** Refuse now if this much work is sure to follow. @param {number} steps */
export function foresee(steps) {
  if (open && open.spent > FIRST_FORECAST) limits.WORK.check(open.spent + steps);
}

/** Refuse a table of this many counts, each this long. @param {number} outcomes @param {number} bits */
export function checkSize(outcomes, bits) {
  limits.OUTCOMES.check(outcomes);
  limits.MEMORY.check((outcomes * (bits + 64)) / 8e6);
}

/** The steps to multiply two whole numbers and add the product to a table. @param {number} a @param {number} b In bits. */
export function productSteps(a, b) {
  return 2 + (a + b) / 300 + (a * b) / 60000;
}

/** The same cases in an order whose first few are a fair sample. @template T @param {readonly T[]} cases */
export function spread(cases) {
  const size = cases.length;
  if (size <= FEW_CASES) return cases;
  let stride = Math.floor((size * 5) / 13);
  while (smallGcd(stride, size) > 1) stride++;
  return cases.map((_, place) => cases[((size >> 1) + place * stride) % size]);
}

/** @param {number} a @param {number} b */
export function smallGcd(a, b) {
  while (b) [a, b] = [b, a % b];
  return Math.abs(a);
}
