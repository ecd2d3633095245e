// `/` rounds down at once, so floor and ceil reach into their argument and put its divisions off.

import { is } from "./tree.js";
import { children } from "./walk.js";

/** @typedef {import("./tree.js").Node} Node */

export const KEEP_FRACTIONS = ["negate", "abs", "min", "max"];

/**
 * The node's exact value, rounded once by floor or ceil.
 * @param {Node} node @param {string} name @param {import("./source.js").Span} span @returns {Node}
 */
export function rounded(node, name, span) {
  if (is(node, "Let", "LetPool")) return { ...node, body: rounded(node.body, name, span) };
  if (is(node, "If")) {
    const otherwise = rounded(node.otherwise, name, span);
    return { ...node, rows: node.rows.map(([test, result]) => [test, rounded(result, name, span)]), otherwise };
  }
  const count = divisions(node);
  if (count === 1 && is(node, "Chain") && node.rest.at(-1)?.[0] === "/")
    return { ...node, rest: node.rest.map(([sign, operand]) => [sign === "/" ? `${name}/` : sign, operand]) };
  return count ? { kind: "Call", function: name, arguments: [exact(node)], span } : node;
}

/** @param {Node} node */
function passesFractions(node) {
  if (is(node, "Chain")) return node.rest.every(([sign]) => "+-*/".includes(sign));
  return is(node, "Call") && KEEP_FRACTIONS.includes(node.function);
}

/** @param {Node} node @returns {number} */
function divisions(node) {
  if (!passesFractions(node)) return 0;
  const own = is(node, "Chain") ? node.rest.filter(([sign]) => sign === "/").length : 0;
  return children(node).reduce((/** @type {number} */ sum, child) => sum + divisions(child), own);
}

/** @param {Node} node @returns {Node} */
function exact(node) {
  if (!passesFractions(node)) return node;
  if (!is(node, "Chain")) return is(node, "Call") ? { ...node, arguments: node.arguments.map(exact) } : node;
  const first = exact(node.first);
  return { ...node, first, rest: node.rest.map(([sign, operand]) => [sign === "/" ? "exact/" : sign, exact(operand)]) };
}
