// What Python's whole numbers and tuples give for nothing.

/** Rounded up to a multiple of four once it is long. @param {bigint} n At least 0. */
export function bitLength(n) {
  return n < 0x100000000n ? 32 - Math.clz32(Number(n)) : n.toString(16).length * 4;
}

/** @param {bigint} n At least 1. */
export function log2(n) {
  return Number(n) < Infinity ? Math.log2(Number(n)) : bitLength(n);
}

/** Lehmer's method: many of Euclid's steps are found from the leading digits, and applied at once. @param {bigint} a @param {bigint} b */
export function gcd(a, b) {
  if (a < b) [a, b] = [b, a];
  for (let bits = 0; b > 0xffffffffffffffffn;) {
    bits ||= bitLength(a);
    let shift = BigInt(bits - 48);
    const slack = 48 - Math.ceil(Math.log2(Number(a >> shift) + 1));
    bits -= slack;
    shift -= BigInt(slack);
    let [x, y, p, q, r, s] = [Number(a >> shift), Number(b >> shift), 1, 0, 0, 1];
    while (y + r && y + s) {
      const quotient = Math.floor((x + p) / (y + r));
      if (quotient !== Math.floor((x + q) / (y + s))) break;
      [x, y, p, q, r, s] = [y, x - quotient * y, r, s, p - quotient * r, q - quotient * s];
    }
    if (q) [a, b] = [BigInt(p) * a + BigInt(q) * b, BigInt(r) * a + BigInt(s) * b];
    else [a, b, bits] = [b, a % b, 0];
  }
  while (b) [a, b] = [b, a % b];
  return a;
}

/** @param {Iterable<bigint>} numbers */
export function gcdOfAll(numbers) {
  let divisor = 0n;
  for (const n of numbers) if ((divisor = gcd(divisor, n)) === 1n) break;
  return divisor;
}

/** @param {bigint} n @param {number} k */
export function comb(n, k) {
  let ways = 1n;
  for (let i = 0n; i < k; i++) ways = (ways * (n - i)) / (i + 1n);
  return ways;
}

/** @param {Iterable<bigint>} numbers */
export function sumOf(numbers) {
  let sum = 0n;
  for (const n of numbers) sum += n;
  return sum;
}

/** @param {readonly number[]} numbers */
export function added(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/** @template K @param {Map<K, bigint>} ways @param {K} outcome @param {bigint} n */
export function tally(ways, outcome, n) {
  const before = ways.get(outcome);
  ways.set(outcome, before === undefined ? n : before + n);
}

/** One from each list, in every way, with the last changing fastest. @template T @param {readonly (readonly T[])[]} lists */
export function product(lists) {
  /** @type {T[][]} */
  let chosen = [[]];
  for (const list of lists) chosen = chosen.flatMap((some) => list.map((each) => [...some, each]));
  return chosen;
}

/** The order of Python's numbers, strings and tuples. Any other value has its own `order`. @param {any} a @param {any} b @returns {number} */
export function inOrder(a, b) {
  if (typeof a !== "object") return a < b ? -1 : +(a > b);
  if (!Array.isArray(a)) return inOrder(a.order, b.order);
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = a[i] === b[i] ? 0 : inOrder(a[i], b[i]);
    if (order) return order;
  }
  return a.length - b.length;
}

/** @type {Map<string, any>} */
let tuples = new Map();

/** Equal lists become one object, so that they can be keys of a Map. @template {readonly any[]} T @param {T} list @returns {T} */
export function tuple(list) {
  const key = JSON.stringify(list);
  return tuples.get(key) ?? (tuples.set(key, list), list);
}

/** The one object with this key. @template T @param {string} key @param {() => T} make @returns {T} */
export function interned(key, make) {
  return tuples.get(key) ?? tuples.set(key, make()).get(key);
}

/** Only rolls that share results share tuples. @param {Map<string, any>} table */
export function useTuples(table) {
  tuples = table;
}

/** @param {import("../ratio.js").Ratio} value @returns {string} */
export function lowestTerms({ n, d }) {
  const common = gcd(n < 0n ? -n : n, d);
  return d === common ? `${n / common}` : `${n / common}/${d / common}`;
}
