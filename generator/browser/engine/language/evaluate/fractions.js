// The exact arithmetic inside floor and ceil. Numerators are BigInt, because a common denominator can be long.

import { paired, relabelled } from "../../counting/combine.js";
import { fromWays } from "../../counting/distribution.js";
import { gcd } from "../../counting/integers.js";
import { withinDigits } from "./arithmetic.js";

/** @typedef {{ways: Map<bigint, bigint>, denominator: bigint}} Fractions Ways by numerator. */

/** @type {Record<string, (a: bigint, b: bigint) => bigint>} */
const OVER_ONE_DENOMINATOR = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
};
const STEPS_TO_MERGE = 3;

/** @param {import("../../counting/distribution.js").Distribution} roll @returns {Fractions} */
export function fractions(roll) {
  return { ways: relabelled(roll.table, BigInt), denominator: 1n };
}

/** @param {bigint} n */
function abs(n) {
  return n < 0n ? -n : n;
}

/** @param {bigint} a @param {bigint} b */
function lcm(a, b) {
  return (abs(a) / gcd(abs(a), abs(b))) * abs(b);
}

/**
 * @param {Fractions} left @param {string} sign An operator, min or max. @param {Fractions} right
 * @param {import("../syntax/source.js").Span} span @returns {Fractions}
 */
export function operateExactly(left, sign, right, span) {
  if (sign in OVER_ONE_DENOMINATOR) {
    const denominator = lcm(left.denominator, right.denominator);
    const [a, b] = [left, right].map((each) => relabelled(each.ways, (n) => n * (denominator / each.denominator)));
    return { ways: paired(a, b, OVER_ONE_DENOMINATOR[sign], STEPS_TO_MERGE), denominator };
  }
  if (sign === "exact/") {
    if (right.ways.has(0n)) throw span.error("zero_divisor");
    const denominator = [...right.ways.keys()].reduce(lcm, 1n);
    const scale = denominator * right.denominator;
    right = { ways: relabelled(right.ways, (n) => scale / n), denominator };
  }
  const ways = paired(left.ways, right.ways, (a, b) => a * b, STEPS_TO_MERGE);
  return { ways, denominator: left.denominator * right.denominator };
}

/** @param {string} name @param {Fractions[]} values @param {import("../syntax/source.js").Span} span */
export function callExactly(name, values, span) {
  if (name === "min" || name === "max") return values.reduce((a, b) => operateExactly(a, name, b, span));
  return { ...values[0], ways: relabelled(values[0].ways, name === "abs" ? abs : (n) => -n) };
}

/** @param {Fractions} value @param {string} name floor or ceil. */
export function roundedOnce({ ways, denominator }, name) {
  /** @param {bigint} n */
  const down = (n) => n / denominator - (n % denominator < 0n ? 1n : 0n);
  return withinDigits(fromWays(relabelled(ways, (n) => Number(name === "floor" ? down(n) : -down(-n)))));
}
