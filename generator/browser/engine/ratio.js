// An exact value that has not been reduced.

import { gcd } from "./counting/integers.js";

/** @typedef {{n: bigint, d: bigint}} Ratio */

/** @param {bigint[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0n);
}

/** @param {Ratio} value @returns {string} */
export function lowestTerms({ n, d }) {
  const common = gcd(n < 0n ? -n : n, d);
  return d === common ? `${n / common}` : `${n / common}/${d / common}`;
}
