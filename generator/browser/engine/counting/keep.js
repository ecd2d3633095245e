// The sum of the highest few of many like dice, without listing the rolls.
// Condition on the face of the last kept die and on how many dice beat it. Those dice are a power of the polynomial of
// the better faces, and the other kept dice all show that face.

import { charge, checkSize, paced, productSteps, spread } from "../budget.js";
import { Distribution, extent } from "./distribution.js";
import { comb, log2 } from "./integers.js";

/** @param {Distribution} die @param {number} count @param {number} keep */
export function keepHighest(die, count, keep) {
  const { low, high, step: spacing } = extent(die);
  const [step, bits] = [spacing || 1, count * log2(die.total)];
  checkSize(((high - low) / step) * keep + 1, bits);
  const faces = Array.from({ length: (high - low) / step + 1 }, (_, i) => die.table.get(low + i * step) ?? 0n);
  const totals = Array((faces.length - 1) * keep + 1).fill(0n);
  paced(spread(die.outcomes), (outcome) => {
    const face = (outcome - low) / step;
    charge(faces.length + (keep + 3) * productSteps(bits, bits / 8));
    const ways = waysByBetter(faces[face], die.waysAtMost(outcome - 1), count, keep);
    for (const [i, n] of composed(ways, faces.slice(face + 1), bits).entries()) totals[face * keep + i] += n;
  });
  const table = new Map();
  for (const [i, n] of totals.entries()) if (n) table.set(low * keep + i * step, n);
  return new Distribution(table, die.total ** BigInt(count));
}

/**
 * For each number of dice that beat the last kept one: ways to pick them and to roll all the others.
 * @param {bigint} level @param {bigint} below @param {number} count @param {number} keep @returns {bigint[]}
 */
function waysByBetter(level, below, count, keep) {
  const [dropped, ways] = [BigInt(count - keep), Array(keep)];
  let [others, overflow, picks] = [(level + below) ** dropped, below ** (dropped + 1n), comb(BigInt(count), keep - 1)];
  for (let tied = 1; tied <= keep; tied++) {
    // One more die that is level or below, less the rolls in which too many are now below.
    others = others * (level + below) - overflow;
    overflow = (overflow * level * (dropped + BigInt(tied))) / BigInt(tied);
    ways[keep - tied] = picks * others;
    picks = (picks * BigInt(keep - tied)) / BigInt(count - keep + tied + 1);
  }
  return ways;
}

/**
 * The sum of ways[n] times the nth power of the better faces, by Horner's rule. Multiplying by their differences and
 * then taking running sums costs two terms for a run of equally likely faces, however long it is.
 * @param {bigint[]} ways @param {bigint[]} better From one above the last kept face. @param {number} bits
 */
function composed(ways, better, bits) {
  const changes = [...better, 0n]
    .map((n, i) => ({ shift: i + 1, by: n - (better[i - 1] ?? 0n) }))
    .filter(({ by }) => by);
  charge(((ways.length ** 2 * better.length) / 2) * (changes.length + 1) * (productSteps(bits, 64) - 1));
  let sum = ways.slice(-1);
  for (let n = ways.length - 2; n >= 0; n--) {
    const next = [ways[n]];
    for (let i = 1, running = 0n; i < sum.length + better.length; i++) {
      for (const { shift, by } of changes) if (shift <= i && i - shift < sum.length) running += by * sum[i - shift];
      next.push(running);
    }
    sum = next;
  }
  return sum;
}
