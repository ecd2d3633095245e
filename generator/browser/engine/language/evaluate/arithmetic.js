// What each operator does, to plain numbers and to rolls.

import { charge, paced, productSteps } from "../../budget.js";
import * as combine from "../../counting/combine.js";
import { extent } from "../../counting/distribution.js";
import { limits } from "../../limits.js";
import { is } from "../syntax/tree.js";
/** @import { Condition, Value } from "../syntax/tree.js" */

/**
 * @typedef {import("../../counting/distribution.js").Distribution} Distribution
 * @typedef {import("../syntax/source.js").Span} Span
 * @typedef {Record<string, (a: number, b: number) => number>} Operators
 */

/** @type {Operators} */
export const COMPARISONS = {
  ">=": (a, b) => +(a >= b),
  "<=": (a, b) => +(a <= b),
  ">": (a, b) => +(a > b),
  "<": (a, b) => +(a < b),
  "==": (a, b) => +(a === b),
  "!=": (a, b) => +(a !== b),
};
/** @type {Operators} Within the limit on digits, a double holds each of these exactly. */
const OPERATORS = {
  ...COMPARISONS,
  "+": combine.plus,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => Math.floor(a / b),
  "floor/": (a, b) => Math.floor(a / b),
  "ceil/": (a, b) => Math.ceil(a / b),
  mod: (a, b) => ((a % b) + b) % b,
  and: (a, b) => (a && b ? 1 : 0),
  or: (a, b) => (a || b ? 1 : 0),
};
/** @type {Record<string, (...values: number[]) => number>} */
export const PLAIN_FUNCTIONS = {
  min: Math.min,
  max: Math.max,
  worst: Math.min,
  best: Math.max,
  abs: Math.abs,
  negate: (a) => 0 - a,
};

/** Gives 1 for a number that meets the condition, and otherwise 0. @param {Condition} condition @param {Value} value @returns {(face: number) => number} */
export function faceTest({ comparison, number }, value) {
  if (is(number, "AnyOf"))
    return (face) => +(number.ranges.some(([low, high]) => low <= face && face <= high) === (comparison === "=="));
  const [holds, wanted] = [COMPARISONS[comparison], value(number)];
  return (face) => holds(face, wanted);
}

/** @param {string} sign */
function divides(sign) {
  return sign.endsWith("/") || sign === "mod";
}

/** @param {number} number */
function checkDigits(number) {
  if (Math.abs(number) >= 1e9) limits.DIGITS.check(String(BigInt(Math.abs(number))).length);
  return number;
}

/** @param {Distribution} roll */
export function withinDigits(roll) {
  const { low, high } = extent(roll);
  checkDigits(Math.max(-low, high));
  return roll;
}

/** @param {Distribution} left @param {string} sign @param {Distribution} right @param {Span} span */
export function operate(left, sign, right, span) {
  if (sign in COMPARISONS) return combine.compare(left, right, COMPARISONS[sign]);
  if (sign === "+" || sign === "-")
    return withinDigits(combine.add(left, sign === "+" ? right : combine.negated(right)));
  if (divides(sign) && right.table.has(0)) throw span.error("zero_divisor");
  if (sign === "and" || sign === "or")
    [left, right] = [left, right].map((roll) => combine.apply(roll, (n) => +(n !== 0)));
  return withinDigits(combine.pairwise(left, right, OPERATORS[sign]));
}

/** @param {string} name @param {Distribution[]} rolls @param {Span} span */
export function functionOf(name, rolls, span) {
  let [result] = rolls;
  if (name === "min" || name === "max")
    return combine.extreme(
      rolls.map((roll) => [roll, 1]),
      name === "max",
    );
  if (name === "mod") return operate(result, "mod", rolls[1], span);
  if (name === "abs") return combine.apply(result, Math.abs);
  if (name === "negate") return combine.negated(result);
  if (name === "sum") paced(rolls.slice(1), (roll) => (result = operate(result, "+", roll, span)));
  else {
    for (const roll of rolls) {
      charge(40 + roll.table.size * 4 + 2 * productSteps(roll.bits, result.bits));
      const lead = roll.mean.n * result.total - result.mean.n * roll.total;
      if (name === "best" ? lead > 0n : lead < 0n) result = roll;
    }
  }
  return result;
}

/**
 * The operators applied to plain numbers, which is most of the work in the body of a let.
 * @template Scope @param {((scope: Scope) => number)[]} operands @param {string[]} signs @param {Span} span
 * @returns {(scope: Scope) => number}
 */
export function plainChain([first, ...others], signs, span) {
  const [operators, divisions] = [signs.map((sign) => OPERATORS[sign]), signs.map(divides)];
  return (scope) => {
    let result = first(scope);
    for (let i = 0; i < others.length; i++) {
      const operand = others[i](scope);
      if (divisions[i] && !operand) throw span.error("zero_divisor");
      result = checkDigits(operators[i](result, operand));
    }
    return result;
  };
}
