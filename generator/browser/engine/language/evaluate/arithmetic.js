// What each operator does, to plain numbers and to rolls.

import { charge, paced, productSteps } from "../../budget.js";
import * as combine from "../../counting/combine.js";
import { extent, fromWays } from "../../counting/distribution.js";
import { tuple } from "../../counting/integers.js";
import { asDigits } from "../../counting/pools.js";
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
  "^": power,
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
/** @type {Record<string, (a: any, b: any) => any>} These take or give names and records. */
export const VALUE_OPERATORS = {
  is: (a, b) => +(String(a) === String(b)),
  "is not": (a, b) => +(String(a) !== String(b)),
  "record+": (/** @type {number[]} */ a, b) => tuple(a.map((field, i) => checkDigits(field + b[i]))),
  "record-": (/** @type {number[]} */ a, b) => tuple(a.map((field, i) => checkDigits(field - b[i]))),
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

/** @param {number} base @param {number} exponent */
function power(base, exponent) {
  if (Math.abs(base) > 1) limits.DIGITS.check(Math.floor(exponent * Math.log10(Math.abs(base))));
  return Math.abs(base) > 1 ? Number(BigInt(base) ** BigInt(exponent)) : base ** exponent;
}

/** A number or a record. @param {any} value */
export function negated(value) {
  return Array.isArray(value) ? tuple(value.map((field) => 0 - field)) : 0 - value;
}

/** Refuses a right-hand operand that the operator cannot take. @param {string} sign @param {Span} span @returns {((operand: number) => void) | undefined} */
function operandCheck(sign, span) {
  if (sign !== "^" && !sign.endsWith("/") && sign !== "mod") return;
  return (operand) => {
    if (sign === "^" ? operand < 0 : !operand) throw span.error(sign === "^" ? "negative_exponent" : "zero_divisor");
  };
}

/** The sum of some rolls of records, each made a number of times. @param {[Distribution, number][]} dice */
export function addedRecords(dice) {
  const [first] = dice[0][0].table.keys();
  const packed = asDigits(
    dice.map(([roll, n]) => [roll.table, n]),
    first.length,
  );
  if (packed) return fromWays(combine.relabelled(packed, (fields) => tuple(fields.map(checkDigits))));
  const each = dice.flatMap(([roll, n]) => Array(n).fill(roll.table));
  return fromWays(combine.accumulated(each, VALUE_OPERATORS["record+"], 12));
}

/** @param {number} number */
export function checkDigits(number) {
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
  if (sign.startsWith("record") && left.table.size * right.table.size > combine.FEW_PAIRS)
    return addedRecords([
      [left, 1],
      [sign === "record+" ? right : combine.apply(right, negated), 1],
    ]);
  if (sign in VALUE_OPERATORS) return combine.pairwise(left, right, VALUE_OPERATORS[sign]);
  if (sign in COMPARISONS) return combine.compare(left, right, COMPARISONS[sign]);
  if (sign === "+" || sign === "-")
    return withinDigits(combine.add(left, sign === "+" ? right : combine.negated(right)));
  const check = operandCheck(sign, span);
  if (check) right.outcomes.forEach(check);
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
  if (name === "record_sum") return addedRecords(rolls.map((roll) => [roll, 1]));
  if (name === "mod") return operate(result, "mod", rolls[1], span);
  if (name === "abs") return combine.apply(result, Math.abs);
  if (name === "negate") return combine.negated(result);
  if (name === "sum") paced(rolls.slice(1), (roll) => (result = operate(result, "+", roll, span)));
  else {
    for (const roll of rolls) {
      charge(20 + roll.table.size + 2 * productSteps(roll.bits, result.bits));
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
  if (signs[0] in VALUE_OPERATORS)
    return (scope) =>
      others.reduce((soFar, operand, i) => VALUE_OPERATORS[signs[i]](soFar, operand(scope)), first(scope));
  const [operators, checks] = [signs.map((sign) => OPERATORS[sign]), signs.map((sign) => operandCheck(sign, span))];
  return (scope) => {
    let result = first(scope);
    for (let i = 0; i < others.length; i++) {
      const operand = others[i](scope);
      checks[i]?.(operand);
      result = checkDigits(operators[i](result, operand));
    }
    return result;
  };
}
