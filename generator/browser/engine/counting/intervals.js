// Interval arithmetic on whole numbers. An end may be infinite.

/** @typedef {{low: number, high: number}} Interval */

/** @param {number} low @param {number} high @returns {Interval} */
export function interval(low, high = low) {
  return { low, high };
}

export const EVERYTHING = interval(-Infinity, Infinity);
export const ZERO = interval(0);
export const ONE = interval(1);

/** @param {Interval} a @param {Interval} b */
export function overlaps(a, b) {
  return a.low <= b.high && b.low <= a.high;
}

/** Whether the first has numbers both inside the second and outside it. @param {Interval} a @param {Interval} b */
export function straddles(a, b) {
  return overlaps(a, b) && (a.low < b.low || a.high > b.high);
}

/** @param {...Interval} intervals */
export function hull(...intervals) {
  return intervals.reduce((a, b) => interval(Math.min(a.low, b.low), Math.max(a.high, b.high)));
}

/** @param {Interval} a @param {Interval} b */
export function plus(a, b) {
  return interval(a.low + b.low, a.high + b.high);
}

/** @param {Interval} a */
export function negated(a) {
  return interval(0 - a.high, 0 - a.low);
}

/** @param {Interval} a @param {Interval} b */
export function times(a, b) {
  const products = [a.low, a.high].flatMap((x) => [b.low, b.high].map((y) => (x && y ? x * y : 0)));
  return interval(Math.min(...products), Math.max(...products));
}

/** Wide enough for a quotient that is rounded either way. @param {Interval} a @param {Interval} b */
export function divided(a, b) {
  if (b.low <= 0 || b.high === Infinity) return b.low >= 0 ? hull(a, ZERO) : hull(a, negated(a), ZERO);
  const [low, high] = [Math.min(a.low / b.low, a.low / b.high), Math.max(a.high / b.low, a.high / b.high)];
  return interval(Math.floor(low), Math.ceil(high));
}

/** @param {...Interval} intervals */
export function highest(...intervals) {
  return intervals.reduce((a, b) => interval(Math.max(a.low, b.low), Math.max(a.high, b.high)));
}

/** @param {...Interval} intervals */
export function lowest(...intervals) {
  return intervals.reduce((a, b) => interval(Math.min(a.low, b.low), Math.min(a.high, b.high)));
}

/** @param {Interval} a */
export function truth(a) {
  return interval(+!overlaps(a, ZERO), +(a.low !== 0 || a.high !== 0));
}
