// AnyDice's three kinds of value: a number, a sequence and dice.

import { charge } from "../budget.js";
import * as combine from "../counting/combine.js";
import { Distribution, certain, extent, fromWays, inLowestTerms, megabytes } from "../counting/distribution.js";
import { tally } from "../counting/integers.js";
import { TooLarge, limits } from "../limits.js";
import { message } from "./errors.js";

/** @typedef {number | number[] | Dice} Value No sequence is changed once it is made. */

export const SHORT = 50; // Work on a sequence no longer than this is covered by the charge for its statement.
export const SURELY_SMALL = 1e9; // No limit on digits is this low.
const WORTH_REDUCING = 20000; // In bits. For longer counts, looking for a common factor costs more than it saves.
const DIGITS_PER_BIT = 0.302;

let diceMade = 0;

/** Some like dice, rolled afresh at each use. */
export class Dice {
  key = `d${diceMade++}`;
  /** @type {Distribution | undefined} */
  knownSum;

  /** @param {Distribution} die */
  constructor(die, count = 1) {
    this.die = die;
    this.count = count;
    const digits = die.bits * count * DIGITS_PER_BIT;
    if (digits > limits.FRACTION.most)
      throw new TooLarge(limits.FRACTION, digits, "keeping its odds exact", message("fewer_rounds"));
  }

  get summed() {
    return (this.knownSum ??= combine.repeat(this.die, this.count));
  }

  /** No total is further from zero. */
  get largest() {
    const { low, high } = extent(this.die);
    return Math.max(-low, high) * this.count;
  }
}

/** The die with no faces, which a call with no result gives. */
export const EMPTY = new Dice(new Distribution(new Map(), 0n), 0);

/** Within the limit on digits, a double is exact. Adding 0 turns −0 into 0. @param {number} number */
export function checked(number) {
  if (Math.abs(number) > SURELY_SMALL && Math.abs(number) >= 10 ** limits.DIGITS.most)
    throw new TooLarge(limits.DIGITS, BigInt(Math.abs(number)).toString().length, "a result");
  return number + 0;
}

/** @param {number[]} numbers */
export function sumOfAll(numbers) {
  if (numbers.length > SHORT) charge(numbers.length / 8);
  let sum = 0;
  for (const number of numbers) sum = checked(sum + number);
  return sum;
}

/** A sequence counts as its sum wherever a number is wanted. @param {Value} value */
export function summed(value) {
  return Array.isArray(value) ? sumOfAll(value) : value;
}

/** @param {Value} value */
export function asDice(value) {
  const sum = summed(value);
  return sum instanceof Dice ? sum : new Dice(certain(sum));
}

/** @param {number | number[]} value */
export function asSequence(value) {
  return typeof value === "number" ? [value] : value;
}

/** @param {number[]} faces */
export function dieOf(faces) {
  charge(30 + 3 * faces.length);
  const ways = new Map();
  for (const face of faces) tally(ways, face, 1n);
  return faces.length ? new Dice(fromWays(combine.lowestTerms(ways))) : EMPTY;
}

/**
 * A choice between results by their weights. The empty die drops out, and the rest share its chance.
 * @param {Map<number | Dice, bigint>} results
 */
export function mixture(results) {
  /** @type {combine.Mixture<number>} */
  const mixed = new combine.Mixture();
  const numbers = new Map();
  for (const [result, weight] of results) {
    if (typeof result === "number") numbers.set(result, weight);
    else if (result !== EMPTY) mixed.add(weight, result.summed.table, result.summed.total, result.summed.bits);
  }
  if (numbers.size) mixed.add(1n, numbers, 1n);
  if (!mixed.weight) return EMPTY;
  const roll = fromWays(mixed.result()[0]);
  return new Dice(roll.bits < WORTH_REDUCING ? inLowestTerms(roll) : roll);
}

/** The same text for equal numbers and sequences, and for the very same dice. @param {Value | undefined} value */
export function keyOf(value) {
  return value instanceof Dice ? value.key : Array.isArray(value) ? `{${value}}` : `${value}`;
}

/** Roughly. Dice may come to hold their sum too. @param {Value} value */
export function bytesIn(value) {
  return value instanceof Dice ? 1e6 * megabytes(value.die) * value.count : Array.isArray(value) ? 8 * value.length : 0;
}

/** @param {Value} value */
export function kindInWords(value) {
  return message(value instanceof Dice ? "a_die" : Array.isArray(value) ? "a_sequence" : "a_number");
}

/** What [X] becomes in an output's name. @param {Value} value */
export function inAName(value) {
  if (!(value instanceof Dice)) return Array.isArray(value) ? "{?}" : `${value}`;
  if (value === EMPTY) return "d{}";
  const [{ table }, { low, high }] = [value.die, extent(value.die)];
  charge(table.size);
  const isFair = high - low + 1 === table.size && new Set(table.values()).size === 1;
  return `${value.count > 1 ? value.count : ""}d${!isFair ? "{?}" : low === 1 ? high : `{${low}..${high}}`}`;
}

/** The numbers from `first` to `last`. @param {number} first @param {number} last */
export function range(first, last) {
  const numbers = [];
  for (let number = first; number <= last; number++) numbers.push(number);
  return numbers;
}
