// The two sides of a test such as 2d6+3 >= 10, which say more in a chart than its yes and no.

import { withBudget } from "../../budget.js";
import { quoted } from "../../errors.js";
import { Roll } from "../../language/roll.js";
import { is } from "../../language/syntax/tree.js";
/** @import { Node } from "../../language/syntax/tree.js" */
/** @import { Curve } from "./tables.js" */

/** @type {Record<string, string>} */
export const COMPARISON_WORDS = {
  ">=": "at least",
  "<=": "at most",
  ">": "more than",
  "<": "less than",
  "==": "exactly",
  "!=": "anything but",
};

/** Undefined unless the whole roll is one comparison, of sides that have spellings of their own. @param {Roll} roll */
export function sidesOf({ tree, resolved, depth, rules, text }) {
  if (!is(tree, "Chain") || !is(resolved, "Chain") || !COMPARISON_WORDS[resolved.rest[0][0]]) return undefined;
  const [left, [[sign, right]]] = [tree.first, tree.rest];
  const [leftName, rightName] = [left, right].map(spelling);
  if (typeof left === "number") return undefined;
  // The span of ceil(d6/2) is only its division, and a let has none.
  if (bare(tree.span.typed) !== bare(leftName + sign + rightName)) return undefined;
  /** @type {[string, Node][]} */
  const rolled = [[leftName, left]];
  if (typeof right !== "number" && rightName !== leftName) rolled.push([rightName, right]);
  /** @type {Curve[] | undefined} */
  let curves;
  return {
    claim: `${leftName} is ${COMPARISON_WORDS[sign]} ${rightName}`,
    target: typeof right === "number" ? right : undefined,
    curves: () =>
      (curves ??= withBudget(quoted(text), () =>
        rolled.map(([name, node]) => ({
          name,
          tree: node,
          odds: new Roll(name, depth, rules, { node, span: tree.span }).distribution,
        })),
      )),
  };
}

/** @param {string} text */
function bare(text) {
  return text.replace(/[ ()=]/g, "");
}

/** @param {Node} node */
function spelling(node) {
  return typeof node === "number" ? String(node) : "span" in node ? node.span.typed.trim() : "";
}
