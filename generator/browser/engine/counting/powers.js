// Sums of many dice, by J. C. P. Miller's recurrence for a power of a polynomial.
//
// The ways P of n dice A satisfy P′·Q = P·R, with Q = A and R = n·A′, so each count follows from a few before it.
// A sum of such rolls satisfies the same, with Q = Q₁·Q₂ and R = R₁·Q₂ + R₂·Q₁.

import { charge, checkSize, productSteps } from "../budget.js";
import { Distribution, extent } from "./distribution.js";
import { bitLength } from "./integers.js";

/** @typedef {{low: number, step: number, length: number, first: bigint, q: bigint[], r: bigint[]}} Recurrence */

const ONE_LESS_X_SQUARED = [1n, -2n, 1n];

/** @param {bigint[]} a @param {bigint[]} b */
function times(a, b) {
  charge(a.length * b.length);
  const product = Array(a.length + b.length - 1).fill(0n);
  for (const [i, x] of a.entries()) if (x) for (const [j, y] of b.entries()) product[i + j] += x * y;
  return product;
}

/** @param {Distribution} die @param {number} count @param {number} step One that divides the die's own. @returns {Recurrence} */
export function recurrenceOf(die, count, step) {
  const { low, high } = extent(die);
  const q = Array.from({ length: (high - low) / step + 1 }, (_, i) => die.table.get(low + i * step) ?? 0n);
  const r = q.map((_, i) => BigInt(count * (i + 1)) * (q[i + 1] ?? 0n));
  return { low: low * count, step, length: (q.length - 1) * count + 1, first: q[0] ** BigInt(count), q, r };
}

/** @param {Recurrence} a @param {Recurrence} b With the same step. @returns {Recurrence} */
export function sumOfRecurrences(a, b) {
  const other = times(b.r, a.q);
  const r = times(a.r, b.q).map((n, i) => n + other[i]);
  return {
    low: a.low + b.low,
    step: a.step,
    length: a.length + b.length - 1,
    first: a.first * b.first,
    q: times(a.q, b.q),
    r,
  };
}

/** The terms that are not zero, each as how far it looks back, and its parts from Q and R. @param {bigint[]} q @param {bigint[]} r */
function termsOf(q, r) {
  const terms = r.map((n, i) => ({ back: i + 1, q: q[i + 1] ?? 0n, r: n }));
  return terms.filter((term) => term.q || term.r);
}

/** @param {Recurrence} recurrence @param {bigint} total */
export function expanded(recurrence, total) {
  const { low, step, length, first, q, r } = recurrence;
  // A run of equally likely faces cancels in its differences, which leaves four terms for a fair die of any size.
  const [plain, differences] = [termsOf(q, r), termsOf(times(q, ONE_LESS_X_SQUARED), times(r, ONE_LESS_X_SQUARED))];
  const terms = differences.length < plain.length ? differences : plain;
  const bits = bitLength(total);
  checkSize(length, bits);
  charge(length * (terms.length + 3) * (2 + productSteps(bits, bitLength(q[q.length >> 1]) + 64)));
  const ways = [first];
  for (let k = 1; k < length; k++) {
    let sum = 0n;
    for (const term of terms) {
      if (term.back > k) break;
      sum += (term.r - BigInt(k - term.back) * term.q) * ways[k - term.back];
    }
    ways.push(sum / (BigInt(k) * q[0]));
  }
  const roll = new Distribution(new Map(), total);
  for (const [k, n] of ways.entries()) if (n) roll.table.set(low + k * step, n);
  roll.recurrence = recurrence;
  return roll;
}
