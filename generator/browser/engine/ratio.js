// An exact value that has not been reduced.

/**
 * An estimate is a chance that the cutting off of an endless roll may have moved, so that its 0 does not mean "never".
 * @typedef {{n: bigint, d: bigint, isEstimate?: boolean}} Ratio
 */

/** @param {bigint[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0n);
}
