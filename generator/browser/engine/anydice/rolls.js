// The cases that a call goes through when it is given dice for a sequence.

import { charge, productSteps } from "../budget.js";
import { multisets } from "../counting/combine.js";
import { bitLength, sumOf } from "../counting/integers.js";
import { TooLarge, limits } from "../limits.js";
import { message } from "./errors.js";

/** @typedef {[number[], bigint][]} Rolls Each with its number of ways. */

export const BYTES_PER_ROLL = 100;

/**
 * The rolls of `count` dice, in AnyDice's order.
 * Rolls that agree in their first `reach` dice are one case, whose later dice repeat the last of those.
 * @param {Map<number, bigint>} ways @param {number} count @param {boolean} highestFirst @param {number} reach
 */
export function sortedRolls(ways, count, highestFirst, reach) {
  const faces = [...ways].sort(([a], [b]) => (highestFirst && count > 1 ? b - a : a - b));
  const [size, bits] = [multisets(reach, faces.length), count * bitLength(sumOf(ways.values()))];
  const megabytes = (size * (BYTES_PER_ROLL + 8 * count + bits / 8)) / 1e6;
  if (megabytes > limits.MEMORY.most)
    throw new TooLarge(limits.MEMORY, megabytes, "listing the rolls", message("fewer_rolls"));
  charge(size * (5 + count / 10 + 2 * productSteps(bits / 2, bits / 2)));
  /** @type {Rolls} */
  const rolls = [];
  const roll = Array(count).fill(0);

  /** The dice from `placed` on show the faces from `first` on, which have `later` ways between them. */
  function finish(/** @type {number} */ placed, /** @type {number} */ first, later = 0n, weight = 1n) {
    const left = BigInt(count - placed);
    for (let place = first; place < faces.length; place++) {
      const [face, n] = faces[place];
      later -= n;
      const picks = [1n]; // The ways for each number of the dice left to show this face.
      for (let k = 1n; later && k < reach - placed; k++)
        picks.push((picks[picks.length - 1] * n * (left - k + 1n)) / k);
      const tooFew = reach < count ? sumOf(picks.map((each, k) => each * later ** (left - BigInt(k)))) : 0n;
      rolls.push([
        roll.fill(face, placed).slice(),
        weight * (reach < count ? (n + later) ** left - tooFew : n ** left),
      ]);
      for (let showing = picks.length - 1; showing > 0; showing--)
        finish(placed + showing, place + 1, later, weight * picks[showing]);
    }
  }
  finish(0, 0, sumOf(ways.values()));
  return rolls;
}
