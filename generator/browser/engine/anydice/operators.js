// What each sign does to numbers, sequences and dice.

import { charge, paced } from "../budget.js";
import * as combine from "../counting/combine.js";
import { certain } from "../counting/distribution.js";
import { inOrder } from "../counting/integers.js";
import { limits } from "../limits.js";
import { refusal } from "./errors.js";
import { totalOfRanks } from "./ranks.js";
import { Dice, EMPTY, SHORT, asDice, asSequence, checked, dieOf, mixture, range, sumOfAll, summed } from "./values.js";

/** @typedef {import("./values.js").Value} Value */

/** @param {number} base @param {number} exponent */
function power(base, exponent) {
  if (Math.abs(base) > 1) {
    limits.DIGITS.check(Math.trunc(exponent * Math.log10(Math.abs(base))), "a result");
    return exponent >= 0 ? checked(Number(BigInt(base) ** BigInt(exponent))) : 0;
  }
  if (base === 0 && exponent < 0) throw refusal("zero_to_negative");
  return exponent === 0 ? 1 : exponent % 2 ? base : Math.abs(base);
}

/** Division is towards zero, and dividing by zero gives zero. @type {Record<string, (a: number, b: number) => number>} */
export const ARITHMETIC = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b + 0,
  "/": (a, b) => (b ? (a - (a % b)) / b + 0 : 0),
  "^": power,
  "&": (a, b) => (a && b ? 1 : 0),
  "|": (a, b) => (a || b ? 1 : 0),
};
/** @type {Record<string, (a: number, b: number) => boolean>} */
export const COMPARISONS = {
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

/** @param {string} sign @param {Value} left @param {Value} right @param {boolean} highestFirst @returns {Value} */
export function binary(sign, left, right, highestFirst) {
  if (sign === "d") return rolled(summed(left), right);
  if (sign === "@") return atPositions(left, right, highestFirst);
  return COMPARISONS[sign] ? compared(COMPARISONS[sign], left, right) : calculated(sign, summed(left), summed(right));
}

/** @param {string} sign @param {Value} value @returns {Value} */
export function unary(sign, value) {
  if (sign === "#")
    return value instanceof Dice ? value.count : (Array.isArray(value) ? value : `${Math.abs(value)}`).length;
  if (sign === "+" || value === EMPTY) return value;
  const sum = summed(value);
  if (typeof sum === "number") return sign === "-" ? 0 - sum : Number(!sum);
  return new Dice(sign === "-" ? combine.negated(sum.summed) : combine.apply(sum.summed, (total) => Number(!total)));
}

/** @param {string} sign @param {number | Dice} left @param {number | Dice} right @returns {Value} */
function calculated(sign, left, right) {
  if (typeof left === "number" && typeof right === "number") return checked(ARITHMETIC[sign](left, right));
  if (left === EMPTY || right === EMPTY) {
    if (!"+-|".includes(sign) || left === right) return EMPTY;
    [left, right] = [left === EMPTY ? 0 : left, right === EMPTY ? 0 : right];
  }
  const [first, second] = [asDice(left).summed, asDice(sign === "-" ? unary("-", right) : right).summed];
  const dice = new Dice(
    "+-".includes(sign) ? combine.add(first, second) : combine.pairwise(first, second, ARITHMETIC[sign]),
  );
  checked(dice.largest);
  return dice;
}

/** @param {(a: number, b: number) => boolean} holds @param {Value} left @param {Value} right @returns {Value} */
export function compared(holds, left, right) {
  if (left instanceof Dice || right instanceof Dice) {
    if (left === EMPTY || right === EMPTY) return EMPTY;
    return new Dice(combine.compare(asDice(left).summed, asDice(right).summed, holds));
  }
  const [ours, theirs] = [asSequence(left), asSequence(right)];
  if (ours.length + theirs.length > SHORT) charge((ours.length + theirs.length) / 8);
  if (Array.isArray(left) && Array.isArray(right)) return Number(holds(inOrder(left, right), 0));
  let count = 0;
  for (const a of ours) for (const b of theirs) if (holds(a, b)) count++;
  return count;
}

/** @param {number | Dice} count @param {Value} faces */
function rolled(count, faces) {
  const die = oneDie(faces);
  if (die === EMPTY || count === EMPTY) return EMPTY;
  if (typeof count === "number") return pool(count, die.summed);
  const totals = new Map();
  paced([...count.summed.table], ([number, ways]) => totals.set(new Dice(pool(number, die.summed).summed), ways));
  return mixture(totals);
}

/** @param {Value} faces */
function oneDie(faces) {
  if (typeof faces !== "number") return faces instanceof Dice ? faces : dieOf(faces);
  limits.SIDES.check(Math.abs(faces), "a die");
  return dieOf(faces > 0 ? range(1, faces) : faces < 0 ? range(faces, -1) : [0]);
}

/** @param {number} count @param {import("../counting/distribution.js").Distribution} die */
function pool(count, die) {
  limits.DICE.check(Math.abs(count), "a roll");
  if (!count) return new Dice(certain(0));
  const dice = new Dice(count > 0 ? die : combine.negated(die), Math.abs(count));
  checked(dice.largest);
  return dice;
}

/** @param {Value} positions @param {Value} value @param {boolean} highestFirst @returns {Value} */
function atPositions(positions, value, highestFirst) {
  if (positions instanceof Dice) throw refusal("position_is_die");
  const places = asSequence(positions);
  if (value instanceof Dice)
    return totalOfRanks(
      value,
      places.map((place) => (highestFirst ? place - 1 : value.count - place)),
    );
  const numbers = Array.isArray(value) ? value : highestFirst ? digits(value) : digits(value).reverse();
  return sumOfAll(places.map((place) => (place > 0 && place <= numbers.length ? numbers[place - 1] : 0)));
}

/** @param {number} number */
function digits(number) {
  return [...`${Math.abs(number)}`].map((digit) => (number > 0 ? Number(digit) : 0 - Number(digit)));
}
