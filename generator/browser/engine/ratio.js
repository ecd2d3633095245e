// An exact value that has not been reduced.

/**
 * An estimate is a chance that the cutting off of an endless roll may have moved, so that its 0 does not mean "never".
 * @typedef {{n: bigint, d: bigint, isEstimate?: boolean}} Ratio
 */

/** @param {bigint[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0n);
}

/** @param {Ratio} a @param {Ratio} b */
export function isLess(a, b) {
  return a.n * b.d < b.n * a.d;
}

/** Two decimals. 0% and 100% appear only when exactly true. @param {Ratio} chance */
export function percent({ n, d, isEstimate }) {
  if ((n === 0n || n === d) && !isEstimate) return n ? "100%" : "0%";
  const hundredths = (n * 10000n + d / 2n) / d;
  if (hundredths === 0n || hundredths >= 10000n) return hundredths ? ">99.99%" : "<0.01%";
  return `${hundredths / 100n}.${String(hundredths % 100n).padStart(2, "0")}%`;
}
