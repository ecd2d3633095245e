// An exact value that has not been reduced.

/** @typedef {{n: bigint, d: bigint}} Ratio */

/** @param {bigint[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0n);
}
