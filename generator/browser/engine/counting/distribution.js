// An exact distribution: whole numbers of ways, over one total.

import { charge, smallGcd } from "../budget.js";
import { bitLength, gcdOfAll, inOrder, sumOf } from "./integers.js";
import { hull, interval, overlaps, straddles } from "./intervals.js";
/** @import { Interval } from "./intervals.js" */

/**
 * @typedef {import("../ratio.js").Ratio} Ratio
 * @typedef {Map<any, bigint>} Ways While a roll is worked out, an outcome may also be a name, a record or a pool.
 */

export const TABLE_ENTRY_BITS = 400; // What a Map spends on an entry, beside its digits.

export class Distribution {
  /** @type {{ways?: Ways, outcomes?: any[], running?: bigint[], bits?: number, mean?: Ratio}} */
  known = {};
  /** @type {import("./powers.js").Recurrence | undefined} For a sum of many dice: how more can be added quickly. */
  recurrence;

  /**
   * @param {Ways} table In any order. @param {bigint} total
   * @param {Interval} [cut] If an endless roll was cut off: bounds on the outcomes of the cases that were, both here and in truth.
   */
  constructor(table, total, cut) {
    this.cut = cut;
    this.table = table;
    this.total = total;
  }

  /** Every possible outcome, lowest first. @returns {number[]} */
  get outcomes() {
    return (this.known.outcomes ??= [...this.table.keys()].sort(inOrder));
  }

  /** Lowest outcome first. @returns {Ways} */
  get ways() {
    return (this.known.ways ??= new Map(this.outcomes.map((outcome) => [outcome, this.table.get(outcome) ?? 0n])));
  }

  get bits() {
    return (this.known.bits ??= bitLength(this.total));
  }

  /** The ways below each outcome, and then all of them. */
  get running() {
    let soFar = 0n;
    return (this.known.running ??= [0n, ...this.outcomes.map((outcome) => (soFar += this.table.get(outcome) ?? 0n))]);
  }

  /** @param {number} outcome */
  waysAtMost(outcome) {
    return this.running[firstPlace(this.outcomes, (each) => each > outcome)];
  }

  /** @param {number} outcome */
  waysAtLeast(outcome) {
    return this.total - this.waysAtMost(outcome - 1);
  }

  /** Of an outcome from `low` to `high`. @param {number} low @param {number} high @returns {Ratio} */
  chance(low, high = low) {
    const n = low === high ? (this.table.get(low) ?? 0n) : this.waysAtMost(high) - this.waysAtMost(low - 1);
    return marked({ n, d: this.total }, this.cut, low, high);
  }

  /** Not in lowest terms. @returns {Ratio} */
  get mean() {
    return (this.known.mean ??= { n: this.moment(1n), d: this.total });
  }

  /** @returns {Ratio} */
  get variance() {
    return { n: this.moment(2n) * this.total - this.mean.n ** 2n, d: this.total ** 2n };
  }

  /** @param {bigint} power */
  moment(power) {
    let sum = 0n;
    for (const [outcome, n] of this.table) sum += BigInt(outcome) ** power * n;
    return sum;
  }

  get median() {
    return this.percentile({ n: 1n, d: 2n });
  }

  /** The lowest outcome that at least this share of all rolls do not exceed. @param {Ratio} share From 0 to 1. */
  percentile({ n, d }) {
    const needed = (this.total * n + d - 1n) / d;
    return this.outcomes[
      Math.max(
        1,
        firstPlace(this.running, (ways) => ways >= needed),
      ) - 1
    ];
  }
}

/** @template T @param {T[]} sorted @param {(each: T) => boolean} isPast */
function firstPlace(sorted, isPast) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(sorted[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The chance of an outcome from `low` to `high`, as an estimate if the cut may have moved it.
 * @param {Ratio} chance @param {Interval | undefined} cut @param {number} low @param {number} high @returns {Ratio}
 */
export function marked(chance, cut, low, high) {
  return cut && straddles(cut, interval(low, high)) ? { ...chance, isEstimate: true } : chance;
}

/** With whatever its cut may have left out. @param {Distribution} roll */
export function trueRange({ outcomes, cut }) {
  const own = interval(outcomes[0], outcomes[outcomes.length - 1]);
  return cut ? hull(own, cut) : own;
}

/** Whether which of the two is higher can depend on a case that was cut off. @param {Distribution} a @param {Distribution} b */
export function cutMayReorder(a, b) {
  return Boolean((a.cut && overlaps(a.cut, trueRange(b))) || (b.cut && overlaps(b.cut, trueRange(a))));
}

/** @param {Ways} ways All above zero. */
export function fromWays(ways) {
  return new Distribution(ways, sumOf(ways.values()));
}

/** @param {unknown} outcome */
export function certain(outcome) {
  return new Distribution(new Map().set(outcome, 1n), 1n);
}

/** @param {Distribution} roll */
export function megabytes(roll) {
  return (roll.table.size * (roll.bits + TABLE_ENTRY_BITS)) / 8e6;
}

/** @param {Distribution} roll */
export function inLowestTerms(roll) {
  charge(roll.table.size + roll.bits * (1 + roll.bits / 5000));
  const divisor = gcdOfAll(roll.table.values());
  if (divisor === 1n) return roll;
  return new Distribution(new Map([...roll.table].map(([outcome, n]) => [outcome, n / divisor])), roll.total / divisor);
}

/** Where the outcomes lie. `step` is 0 for a single outcome. @param {Distribution} roll */
export function extent(roll) {
  let [low, high, step] = [Infinity, -Infinity, 0];
  for (const outcome of roll.table.keys()) {
    if (step !== 1 && low < Infinity) step = smallGcd(step, outcome - low);
    low = Math.min(low, outcome);
    high = Math.max(high, outcome);
  }
  return { low, high, step };
}
