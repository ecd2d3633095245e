// CSV that is safe to open in a spreadsheet. The twin of display/spreadsheet.py.

/** @import { Ratio } from "../ratio.js" */

/** @typedef {string | number | bigint | Ratio} Field */

const FIGURES = 12;

/** Whole numbers are written in full, and other values to 12 significant digits. @param {Field[][]} rows */
export function csvText(rows) {
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}

/** @param {Field} value */
function field(value) {
  if (typeof value === "object") return significant(value);
  if (typeof value !== "string") return String(value);
  const text = value.replaceAll("−", "-");
  const runsAsFormula = /^\s*[-=+@]/.test(text) && !/^[-+]?\d+(\.\d+)?$/.test(text);
  const safe = runsAsFormula ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** It is 0 or 1 only when the value is exactly that. @param {Ratio} value @returns {string} */
function significant({ n, d }) {
  if (n < 0n) return `-${significant({ n: -n, d })}`;
  if (n === 0n || n === d) return n ? "1" : "0";
  // Lengths in hex are quick to find, and give a power of ten that leaves a few digits to spare.
  const shift = Math.max(0, FIGURES + 3 + Math.ceil((d.toString(16).length - n.toString(16).length) * Math.log10(16)));
  const leading = String((n * 10n ** BigInt(shift)) / d);
  const rounded = String((BigInt(leading.slice(0, FIGURES + 1)) + 5n) / 10n);
  const exponent = leading.length - 1 - shift + rounded.length - FIGURES;
  if (exponent === 0 && n < d) return `0.${"9".repeat(FIGURES)}`;
  const digits = rounded.replace(/0+$/, "");
  if (exponent < -6 || exponent >= FIGURES)
    return `${digits[0]}${digits.length > 1 ? "." : ""}${digits.slice(1)}e${exponent}`;
  if (exponent < 0) return `0.${"0".repeat(-exponent - 1)}${digits}`;
  const [integer, rest] = [digits.slice(0, exponent + 1).padEnd(exponent + 1, "0"), digits.slice(exponent + 1)];
  return rest ? `${integer}.${rest}` : integer;
}
