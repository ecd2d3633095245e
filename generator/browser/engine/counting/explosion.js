// A die that is rolled again for as long as it shows certain faces.

import { charge, checkSize, paced, productSteps } from "../budget.js";
import { lowestTerms, paired, plus, relabelled, repeat, weightedSum } from "./combine.js";
import { fromWays } from "./distribution.js";
import { face } from "./faces.js";
import { bitLength, sumOf, tally, tuple } from "./integers.js";
/** @import { Face, Faces } from "./faces.js" */

const LONG_CHAIN = 30; // From this depth on, the closed form is quicker than going roll by roll.

export class Explosion {
  /**
   * @param {Faces} going Those that add another roll. @param {Faces} stopping
   * @param {number} depth The most rolls that are added. The last one stands, whatever it shows.
   * @param {number} penalty Taken off each added roll.
   */
  constructor(going, stopping, depth, penalty = 0) {
    this.going = going;
    this.stopping = stopping;
    this.depth = depth;
    this.penalty = penalty;
  }

  /** The faces as they count on an added roll. @param {Faces} faces */
  added(faces) {
    return this.penalty ? relabelled(faces, ([number, symbols]) => face(number - this.penalty, symbols)) : faces;
  }

  /**
   * Ways by the merged scores of all its rolls. The chain is built from its end.
   * @template T @param {(shown: Face) => T} score @param {(a: T, b: T) => T} merge @returns {Map<T, bigint>}
   */
  scores(score, merge) {
    const first = [this.going, this.stopping].map((faces) => relabelled(faces, score));
    const extra = [this.going, this.stopping].map((faces) => relabelled(this.added(faces), score));
    const adds = merge === /** @type {unknown} */ (plus);
    const isLong = adds && this.depth >= LONG_CHAIN && isDense(extra.flatMap((ways) => [...ways.keys()]));
    const [last, ...earlier] = [...Array.from({ length: isLong ? 1 : this.depth }, () => extra), first];
    let chain = isLong ? longChain(extra[0], extra[1], this.depth) : weightedSum(last.map((faces) => [1n, faces]));
    paced(earlier, ([going, stopping]) => {
      const unrolled = sumOf(chain.values());
      chain = paired(going, chain, merge, adds ? 0 : 12);
      for (const [outcome, n] of stopping) tally(chain, outcome, n * unrolled);
    });
    return lowestTerms(chain);
  }

  /**
   * One die as a pool: the kinds of dice that it can hold, and the ways to have each number of each kind.
   * Once it is known how many rolls went on and whether the last stopped, those rolls are independent dice.
   */
  shapes() {
    const total = sumOf(this.going.values()) + sumOf(this.stopping.values());
    const kinds = [this.going, this.stopping];
    if (this.penalty) kinds.push(this.added(this.going), this.added(this.stopping));
    /** @type {Map<number[], bigint>} */
    const shapes = new Map();
    for (let going = 0; going <= this.depth + 1; going++) {
      const stops = +(going <= this.depth);
      const shape = !this.penalty ? [going, stops] : going ? [1, 0, going - 1, stops] : [0, 1, 0, 0];
      if (shape.every((n, kind) => !n || kinds[kind].size))
        shapes.set(tuple(shape), stops ? total ** BigInt(this.depth - going) : 1n);
    }
    return { kinds, shapes };
  }
}

/** @param {any[]} scores */
function isDense(scores) {
  const most = 4 * new Set(scores).size;
  return scores.every((score) => score >= 0 && score <= most);
}

/**
 * Up to this many rolls, added. With T ways a roll, it is the geometric series S·(Tⁿ − Gⁿ) / (T − G) + Gⁿ.
 * @param {Map<any, bigint>} going @param {Map<any, bigint>} stopping @param {number} rolls @returns {Map<any, bigint>}
 */
function longChain(going, stopping, rolls) {
  const total = sumOf(going.values()) + sumOf(stopping.values());
  const [length, bits] = [Math.max(...going.keys()) * (rolls - 1) + 1, rolls * bitLength(total)];
  checkSize(length, bits);
  charge(length * (going.size + 1) * productSteps(bits, 64));
  const unstopped = repeat(fromWays(going), rolls).table;
  /** @type {Map<number, bigint>} */
  const series = new Map();
  for (let score = 0; score < length; score++) {
    let ways = (score ? 0n : total ** BigInt(rolls)) - (unstopped.get(score) ?? 0n);
    for (const [step, n] of going) if (step) ways += n * (series.get(score - step) ?? 0n);
    if (ways) series.set(score, ways / (total - (going.get(0) ?? 0n)));
  }
  return weightedSum([
    [1n, paired(stopping, series, plus)],
    [1n, unstopped],
  ]);
}
