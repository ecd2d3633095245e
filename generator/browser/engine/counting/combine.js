// Arithmetic on independent rolls.

import { charge, checkSize, foresee, productSteps } from "../budget.js";
import { Distribution, TABLE_ENTRY_BITS, certain, extent } from "./distribution.js";
import { bitLength, gcd, gcdOfAll, log2, sumOf, tally } from "./integers.js";
import { expanded, recurrenceOf, sumOfRecurrences } from "./powers.js";

export const FEW_PAIRS = 400;

/** How many rolls differ when order is ignored, near enough to choose a method by. @param {number} dice @param {number} faces */
export function multisets(dice, faces) {
  const fewer = Math.min(dice, faces - 1);
  let rolls = 1;
  for (let i = 1; i <= fewer && rolls < 1e30; i++) rolls = (rolls * (dice + faces - 1 - fewer + i)) / i;
  return Math.round(rolls);
}

/** @param {Map<unknown, bigint>} ways */
function bitsOf(ways) {
  let most = 0n;
  for (const n of ways.values()) if (n > most) most = n;
  return bitLength(most);
}

/** @template A, B @param {Map<A, bigint>} ways @param {(outcome: A) => B} change @returns {Map<B, bigint>} */
export function relabelled(ways, change) {
  charge(3 * ways.size);
  const changed = new Map();
  for (const [outcome, n] of ways) tally(changed, change(outcome), n);
  return changed;
}

/**
 * Merge every outcome of one roll with every outcome of another.
 * @template T @param {Map<T, bigint>} first @param {Map<T, bigint>} second @param {(a: T, b: T) => T} merge
 * @returns {Map<T, bigint>}
 */
export function paired(first, second, merge, stepsToMerge = 0) {
  const [firstBits, secondBits] = [bitsOf(first), bitsOf(second)];
  charge(30 + first.size * second.size * (stepsToMerge + productSteps(firstBits, secondBits)));
  const [merged, outcomes, ways] = [new Map(), [...second.keys()], [...second.values()]];
  for (const [outcome, n] of first) {
    for (let i = 0; i < outcomes.length; i++) tally(merged, merge(outcome, outcomes[i]), n * ways[i]);
    checkSize(merged.size, firstBits + secondBits);
  }
  return merged;
}

/** Merge the dice one at a time. @template T @param {Map<T, bigint>[]} dice @param {(a: T, b: T) => T} merge */
export function accumulated(dice, merge, stepsToMerge = 0) {
  let [ways, growth] = [dice[0], 0];
  for (let left = dice.length - 2; left >= 0; left--) {
    const [die, before] = [dice[dice.length - 1 - left], ways.size];
    ways = paired(ways, die, merge, stepsToMerge);
    const steady = Math.min(growth, ways.size - before);
    growth = ways.size - before;
    const each = die.size * (stepsToMerge + productSteps((left * log2(sumOf(die.values()))) / 4, 0));
    foresee(left * (ways.size + (steady * left) / 2) * each);
  }
  return ways;
}

/** @template T @param {[bigint, Map<T, bigint>][]} parts @returns {Map<T, bigint>} */
export function weightedSum(parts) {
  const summed = new Map();
  for (const [weight, ways] of parts) {
    if (!weight) continue;
    charge(ways.size * productSteps(bitLength(weight), bitsOf(ways)));
    for (const [outcome, n] of ways) tally(summed, outcome, weight * n);
  }
  return summed;
}

/** A choice between branches by their weights, and then the branch's own roll. @template T */
export class Mixture {
  /** @type {Map<bigint, Map<T, bigint>>} */
  byTotal = new Map();
  weight = 0n;
  counts = 0;
  bits = 0;

  /**
   * The ways may add up to less than the total, where some cases are left out.
   * @param {bigint} weight @param {Map<T, bigint>} ways @param {bigint} total
   */
  add(weight, ways, total = sumOf(ways.values()), bits = bitLength(total)) {
    charge(8 + ways.size * productSteps(64, bits));
    let summed = this.byTotal.get(total);
    if (!summed) this.byTotal.set(total, (summed = new Map()));
    const before = summed.size;
    for (const [outcome, n] of ways) tally(summed, outcome, weight * n);
    this.weight += weight;
    this.counts += summed.size - before;
    this.bits = Math.max(this.bits, bits);
    checkSize(summed.size, bits);
    checkSize(1, this.counts * (bits + TABLE_ENTRY_BITS));
  }

  /** The ways and their total. @returns {[Map<T, bigint>, bigint]} */
  result() {
    // Largest first, because the others then mostly divide what has been found.
    const totals = [...this.byTotal].sort(([a], [b]) => (a > b ? -1 : 1));
    let [[common, summed]] = totals;
    if (totals.length === 1) return [summed, common * this.weight];
    charge((3 * totals.length + this.counts) * productSteps(this.bits, this.bits / 4));
    for (const [total] of totals) common *= total / gcd(total, common % total);
    summed = new Map();
    for (const [total, ways] of totals) {
      const scale = common / total;
      for (const [outcome, n] of ways) tally(summed, outcome, scale * n);
    }
    return [summed, common * this.weight];
  }
}

/** Choose a branch by its weight, then roll it. @template T @param {[bigint, Map<T, bigint>][]} branches @returns {Map<T, bigint>} */
export function mixed(branches) {
  const mixture = new Mixture();
  for (const [weight, ways] of branches) mixture.add(weight, ways);
  return mixture.result()[0];
}

/** @template T @param {Map<T, bigint>} ways @returns {Map<T, bigint>} */
export function lowestTerms(ways) {
  const divisor = gcdOfAll(ways.values());
  return divisor === 1n ? ways : new Map([...ways].map(([outcome, n]) => [outcome, n / divisor]));
}

/** @param {Distribution} roll @param {(outcome: any) => unknown} change */
export function apply(roll, change) {
  return new Distribution(relabelled(roll.table, change), roll.total);
}

/** @param {Distribution} first @param {Distribution} second @param {(a: any, b: any) => unknown} merge */
export function pairwise(first, second, merge) {
  return new Distribution(paired(first.table, second.table, merge), first.total * second.total);
}

/** @param {number} a @param {number} b */
export function plus(a, b) {
  return a + b;
}

/** @param {Distribution} roll */
export function negated(roll) {
  const opposite = apply(roll, (outcome) => 0 - outcome);
  if (roll.recurrence) {
    // Read from the other end, x becomes 1/x.
    const { step, length, q, r } = roll.recurrence;
    const { high } = extent(roll);
    const last = q.length - 1;
    const mirrored = q.map((_, i) => (i < last ? BigInt(length - 1) * q[last - 1 - i] - (r[last - 2 - i] ?? 0n) : 0n));
    const first = roll.table.get(high) ?? 0n;
    opposite.recurrence = { low: 0 - high, step, length, first, q: [...q].reverse(), r: mirrored };
  }
  return opposite;
}

/** @param {Distribution} first @param {Distribution} second */
export function add(first, second) {
  const step = first.recurrence?.step ?? second.recurrence?.step;
  const [a, b] = [first, second].map((roll) =>
    step && roll.table.size === 1 ? recurrenceOf(roll, 1, step) : roll.recurrence,
  );
  const fewest = Math.min(first.table.size, second.table.size);
  if (a && b && a.step === b.step) {
    const both = () => sumOfRecurrences(a, b);
    if (2 * (a.q.length + b.q.length) < fewest) return expanded(both(), first.total * second.total);
    if (fewest === 1) return Object.assign(pairwise(first, second, plus), { recurrence: both() });
  }
  return pairwise(first, second, plus);
}

/** The sum of `count` such dice. @param {Distribution} die @param {number} count */
export function repeat(die, count) {
  if (count <= 1) return count ? die : certain(0);
  const { low, high, step } = extent(die);
  const [length, rolls] = [((high - low) * count) / (step || 1) + 1, multisets(count, die.table.size)];
  const dense = rolls * count > FEW_PAIRS && length <= rolls;
  checkSize(dense ? length : 1, log2(die.total) * count);
  const total = die.total ** BigInt(count);
  if (dense) return expanded(recurrenceOf(die, count, step || 1), total);
  return new Distribution(accumulated(Array(count).fill(die.table), plus), total);
}

/**
 * 1 where the comparison holds and 0 where it does not.
 * @param {Distribution} first @param {Distribution} second @param {(a: number, b: number) => number | boolean} holds
 * @returns {Distribution}
 */
export function compare(first, second, holds) {
  if (first.table.size > second.table.size) return compare(second, first, (b, a) => holds(a, b));
  charge(20 + 3 * second.table.size + 2 * first.table.size * (5 + productSteps(first.bits, second.bits)));
  const total = first.total * second.total;
  let [over, level] = [0n, 0n];
  for (const [outcome, n] of first.table) {
    over += n * second.waysAtMost(outcome - 1);
    level += n * (second.table.get(outcome) ?? 0n);
  }
  const yes = (holds(1, 0) ? over : 0n) + (holds(0, 0) ? level : 0n) + (holds(0, 1) ? total - over - level : 0n);
  const ways = new Map();
  if (yes < total) ways.set(0, total - yes);
  if (yes) ways.set(1, yes);
  return new Distribution(ways, total);
}

/** The highest or lowest of several rolls, each made a given number of times. @param {[Distribution, number][]} rolls @param {boolean} highest */
export function extreme(rolls, highest) {
  const outcomes = [...new Set(rolls.flatMap(([roll]) => roll.outcomes))].sort((a, b) => (highest ? a - b : b - a));
  const bits = rolls.reduce((sum, [roll, times]) => sum + log2(roll.total) * times, 0);
  checkSize(outcomes.length, bits);
  charge(outcomes.length * rolls.length * (5 + productSteps(bits / 2, bits / 2 / rolls.length)));
  const [ways, running] = [new Map(), rolls.map(() => 0n)];
  let before = 0n;
  for (const outcome of outcomes) {
    let within = 1n; // Ways for no roll to go past this outcome.
    for (const [i, [roll, times]] of rolls.entries())
      within *= (running[i] += roll.table.get(outcome) ?? 0n) ** BigInt(times);
    if (within > before) ways.set(outcome, within - before);
    before = within;
  }
  return new Distribution(ways, before);
}
