// Reads a list of numbers to match: `7 or 11`, `2, 3 or 12`, `{5, 6}` or `{2..4, 9}`.
// Only numbers that are written out count, so `x == 7 or (1)` and `d6 == {d4, d4}` keep their usual meanings.

/** @import { Scanner } from "./scanner.js" */
/** @import { AnyOf } from "./tree.js" */

const NUMBER = "-?[0-9]+";
const RANGE = `(${NUMBER})(?: ?(?:\\.\\.\\.?|…) ?(${NUMBER}))?`;
const BRACES = `\\{ ?${RANGE}(?: ?, ?${RANGE})* ?\\}`;
export const END = "(?= ?(?:$|[,)}[]|(?:and|or|then|else|in|given|for)\\b))";
// After a modifier, whatever follows the braces is the next modifier or an operator.
const TOUCHING = new RegExp(`(?:==?)?(?:${BRACES}|${NUMBER}(?:,? or ${NUMBER})+${END})`, "y");
const [EQUAL, UNEQUAL] = ["or", "(?:or|and)"].map(
  (word) => new RegExp(` ?(?:${BRACES}|${NUMBER}(?: ?, ?${NUMBER})*(?:,? ${word} ${NUMBER})+)${END}`, "y"),
);

/** @param {Scanner} scanner @param {string} sign */
export function afterSign(scanner, sign) {
  return sign === "==" || sign === "!=" ? listedNumbers(scanner, sign === "==" ? EQUAL : UNEQUAL) : undefined;
}

/** @param {Scanner} scanner */
export function afterModifier(scanner) {
  return listedNumbers(scanner, TOUCHING);
}

/** @param {Scanner} scanner @param {RegExp} pattern @returns {AnyOf | undefined} */
function listedNumbers(scanner, pattern) {
  const found = scanner.take(pattern);
  if (!found) return;
  /** @type {[number, number][]} */
  const written = [...found[0].matchAll(new RegExp(RANGE, "g"))].map(([, first, last]) => [
    scanner.number(first),
    scanner.number(last ?? first),
  ]);
  written.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  for (const [first, last] of written)
    if (first > last) throw scanner.spanOf(found).error("backward_range", { low: last, high: first });
  return { kind: "AnyOf", ranges: written.filter((each, i) => String(each) !== String(written[i - 1])) };
}
