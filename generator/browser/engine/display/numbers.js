// Rounds exact values for people. The rounding matches the pages and the command line.

import { percent as inPercent } from "../ratio.js";
import { grouped } from "../words.js";
/** @import { Ratio } from "../ratio.js" */

/** @param {bigint} n @param {bigint} d */
function rounded(n, d) {
  return (n + d / 2n) / d;
}

/** @param {Ratio} value */
export function decimal({ n, d }, places = 2) {
  const digits = String(rounded((n < 0n ? -n : n) * 10n ** BigInt(places), d)).padStart(places + 1, "0");
  return `${n < 0n && /[1-9]/.test(digits) ? "−" : ""}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

export const percent = inPercent;

/** "1 in N" for a small chance, or for the small chance of missing a near certainty. @param {Ratio} chance */
export function rarity({ n, d, isEstimate }) {
  if (isEstimate && /^[<>]/.test(percent({ n, d, isEstimate }))) return "";
  if (n > 0n && n * 10n < d) return `That is 1 in ${large(rounded(d, n))}.`;
  return percent({ n, d }) === ">99.99%" ? `It fails 1 time in ${large(rounded(d, d - n))}.` : "";
}

/** "1 in 216", for a chance above zero. @param {Ratio} chance */
export function oneIn({ n, d }) {
  return `1 in ${d < 10n * n ? decimal({ n: d, d: n }, 1).replace(/\.0$/, "") : large(rounded(d, n))}`;
}

/** @param {bigint} number */
export function large(number) {
  if (number < 10n ** 15n) return grouped(number);
  const digits = String(number);
  const leading = String(rounded(BigInt(digits.slice(0, 3)), 10n));
  const power = String(digits.length + leading.length - 3).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit]);
  return `${leading[0]}.${leading[1]} × 10${power}`;
}

/** The only float: a point on a chart, in percent. @param {Ratio} chance */
export function coordinate({ n, d }) {
  // Dividing long numbers is slow, and only their leading bits can show.
  const spare = BigInt(Math.max(0, 4 * d.toString(16).length - 96));
  return Number(((n >> spare) * 10n ** 8n) / (d >> spare)) / 1e6;
}

/** @param {number} number */
export function whole(number) {
  return String(number).replace("-", "−");
}

/** The first of 1, 2, 5, 10, 20… or of their tenths that is at least this. @param {number} least */
export function roundStep(least) {
  const power = Math.floor(Math.log10(least));
  return [1, 2, 5].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least) ?? 10 ** (power + 1);
}
