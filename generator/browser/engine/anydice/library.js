// AnyDice's built-in functions. Each takes the settings, and then its arguments.

import { charge, checkSize, productSteps } from "../budget.js";
import * as combine from "../counting/combine.js";
import { Distribution, extent } from "../counting/distribution.js";
import { added, tally } from "../counting/integers.js";
import { keptTotal } from "../counting/pools.js";
import { COMPARISONS, compared } from "./operators.js";
import { totalOfRanks } from "./ranks.js";
import { Dice, EMPTY, SHORT, asDice, asSequence, checked, range, sumOfAll, summed } from "./values.js";

/**
 * @typedef {import("./values.js").Value} Value
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {{kinds: string, run: (settings: Settings, ...values: any[]) => Value}} BuiltIn
 *   The kinds are as for a function of the program's own. With ?, it counts dice whole, and does not list their rolls.
 */

/** @param {Settings} _ @param {Value} value */
function absolute(_, value) {
  const sum = summed(value);
  if (typeof sum === "number") return Math.abs(sum);
  return sum === EMPTY ? sum : new Dice(combine.apply(sum.summed, Math.abs));
}

/** @param {number[]} numbers @param {number} wanted */
export function occurrences(numbers, wanted) {
  if (numbers.length > SHORT) charge(numbers.length / 16);
  let count = 0;
  for (const number of numbers) if (number === wanted) count++;
  return count;
}

/** @param {Settings} _ @param {number[]} wanted @param {Value} among @returns {Value} */
function count(_, wanted, among) {
  if (among === EMPTY) return EMPTY;
  if (among instanceof Dice) {
    const scored = combine.apply(among.die, (face) => occurrences(wanted, face));
    return new Dice(combine.repeat(scored, among.count));
  }
  if (wanted.length > SHORT) charge(wanted.length);
  let found = 0;
  for (const number of wanted) found += occurrences(asSequence(among), number);
  return found;
}

/** @param {Settings} settings @param {Value} among @param {number} wanted */
function contains(settings, among, wanted) {
  return compared(COMPARISONS[">"], count(settings, [wanted], among), 0);
}

/** The highest total is rolled again and added, as many times as the depth allows. @param {Settings} settings @param {Dice} dice */
function explode({ explodeDepth: depth }, dice) {
  if (dice === EMPTY) return EMPTY;
  const [{ table, total }, top, bits] = [dice.summed, extent(dice.summed).high, dice.summed.bits * (depth + 1)];
  checked(dice.largest * (depth + 1));
  checkSize(table.size * (depth + 1), bits);
  charge((depth + 1) * (table.size + 2) * productSteps(bits, dice.summed.bits));
  const exploded = new Map();
  for (let before = 0, weight = total ** BigInt(depth); before <= depth; before++) {
    for (const [face, n] of table)
      if (face !== top || before === depth) tally(exploded, face + before * top, n * weight);
    weight = (weight / total) * (table.get(top) ?? 0n);
  }
  return new Dice(new Distribution(exploded, total ** BigInt(depth + 1)));
}

/** @param {Settings} _ @param {number} number @param {Dice} dice */
function highest(_, number, dice) {
  return totalOfRanks(dice, range(0, Math.min(number, dice.count) - 1));
}

/** @param {Settings} _ @param {number} number @param {Dice} dice */
function lowest(_, number, dice) {
  return totalOfRanks(dice, range(Math.max(dice.count - number, 0), dice.count - 1));
}

/** Where the dice left out cannot be split evenly, the odd one is the last. @param {Settings} settings @param {number} number @param {Dice} dice */
function middle({ highestFirst }, number, dice) {
  const kept = Math.min(number, dice.count);
  const skipped = Math.floor((dice.count - kept + (highestFirst ? 0 : 1)) / 2);
  return totalOfRanks(dice, range(skipped, skipped + kept - 1));
}

/** @param {boolean} isHighest @returns {BuiltIn} */
function ofTwo(isHighest) {
  /** @param {Settings} _ @param {Value} left @param {Value} right */
  function run(_, left, right) {
    const [first, second] = [summed(left), summed(right)];
    if (typeof first === "number" && typeof second === "number") return first > second === isHighest ? first : second;
    if (first === EMPTY || second === EMPTY) return EMPTY;
    const both = [first, second].map((each) => /** @type {[Distribution, number]} */ ([asDice(each).summed, 1]));
    return new Dice(combine.extreme(both, isHighest));
  }
  return { kinds: "??", run };
}

/** The highest or lowest few of several sequences or pools, taken together. @param {boolean} isHighest @param {number} pools @returns {BuiltIn} */
function ofPools(isHighest, pools) {
  /** @param {Settings} _ @param {number} number @param {Value[]} values */
  function run(_, number, ...values) {
    const [all, rolled] = [values.flatMap((each) => (each instanceof Dice ? [] : each)), values.filter(isDice)];
    charge(3 * all.length);
    const numbers = all.sort((a, b) => (isHighest ? b - a : a - b)).slice(0, Math.max(number, 0));
    if (!rolled.length) return sumOfAll(numbers);
    if (rolled.includes(EMPTY)) return EMPTY;
    const dice = [...rolled, ...numbers.map(asDice)];
    checked(added(dice.map((each) => each.largest)));
    const size = added(dice.map((each) => each.count));
    const kept = Math.min(Math.max(number, 0), size);
    const ranks = isHighest ? { start: 0, stop: kept } : { start: size - kept, stop: size };
    const kinds = dice.map((each) => /** @type {[Distribution, number]} */ ([each.die, each.count]));
    return kept ? new Dice(keptTotal(kinds, ranks)) : asDice(0);
  }
  return { kinds: `n${"?".repeat(pools)}`, run };
}

/** @param {Value} value */
export function isDice(value) {
  return value instanceof Dice;
}

/** @param {Settings} _ @param {Dice} dice */
function maximum(_, dice) {
  return dice === EMPTY ? 0 : extent(dice.die).high * dice.count;
}

/** @param {Settings} _ @param {number[]} numbers */
function reverse(_, numbers) {
  charge(numbers.length / 8);
  return [...numbers].reverse();
}

/** @param {Settings} settings @param {number[]} numbers */
function sort({ highestFirst }, numbers) {
  charge(numbers.length);
  return [...numbers].sort((a, b) => (highestFirst ? b - a : a - b));
}

/** @type {Map<string, BuiltIn>} */
export const LIBRARY = new Map(
  Object.entries({
    "absolute ?": { kinds: "?", run: absolute },
    "? contains ?": { kinds: "?n", run: contains },
    "count ? in ?": { kinds: "s?", run: count },
    "explode ?": { kinds: "d", run: explode },
    "highest ? of ?": { kinds: "nd", run: highest },
    "lowest ? of ?": { kinds: "nd", run: lowest },
    "middle ? of ?": { kinds: "nd", run: middle },
    "highest of ? and ?": ofTwo(true),
    "lowest of ? and ?": ofTwo(false),
    "highest ? of ? and ?": ofPools(true, 2),
    "lowest ? of ? and ?": ofPools(false, 2),
    "highest ? of ? and ? and ?": ofPools(true, 3),
    "lowest ? of ? and ? and ?": ofPools(false, 3),
    "maximum of ?": { kinds: "d", run: maximum },
    "reverse ?": { kinds: "s", run: reverse },
    "sort ?": { kinds: "s", run: sort },
  }),
);
