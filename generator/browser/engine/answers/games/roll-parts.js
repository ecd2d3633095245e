// Tells the dice of 1d8+4 from its bonus. The twin of content/games/roll_parts.py.

import { Roll } from "../../language/roll.js";
import { is } from "../../language/syntax/tree.js";
import { Refusal } from "../../refusal.js";
/** @import { Rulebook } from "../../language/syntax/rulebook.js" */
/** @import { Node } from "../../language/syntax/tree.js" */
/** @import { Choice } from "./controls.js" */

/** @param {Choice} choice @param {Rulebook} rules @returns {Record<string, Choice>} */
export function partsOf([label, notation], rules) {
  let [bonus, count, sides] = [0, 0, 1];
  /** @type {string[][]} */
  const [dice, others] = [[], []];
  for (const [sign, term] of termsOf(new Roll(notation, undefined, rules).tree, 1)) {
    if (typeof term === "number") {
      bonus += sign * term;
      continue;
    }
    if (!("span" in term)) throw new Refusal(`Cannot tell the dice of “${label}” from its bonus. Write it as 2d6 + 3.`);
    const { typed } = term.span;
    const flat = is(term, "Term") ? [] : new Roll(typed, undefined, rules).distribution.outcomes;
    if (flat.length === 1) {
      bonus += sign * flat[0];
      continue;
    }
    const signed = (sign > 0 ? "+" : "-") + (is(term, "Term") ? typed : `(${typed})`);
    const plain = sign > 0 && !count && plainDice(term);
    dice.push(signed);
    if (plain) [count, sides] = plain;
    else others.push(signed);
  }
  return {
    dice: added(dice),
    bonus: bonus < 0 ? [`−${-bonus}`, `(${bonus})`, false] : [`+${bonus}`, String(bonus), false],
    count: [String(count), String(count), false],
    sides: [String(sides), String(sides), false],
    others: added(others),
  };
}

/** @param {Node} node @param {number} sign @returns {[number, Node][]} */
function termsOf(node, sign) {
  if (is(node, "Chain") && ["+", "-"].includes(node.rest[0][0])) {
    const later = node.rest.flatMap(([operator, term]) => termsOf(term, operator === "+" ? sign : -sign));
    return [...termsOf(node.first, sign), ...later];
  }
  return is(node, "Call") && node.function === "negate" ? termsOf(node.arguments[0], -sign) : [[sign, node]];
}

/** @param {Node} term */
function plainDice(term) {
  if (!is(term, "Term") || term.source.kind !== "Die") return undefined;
  const { count, source, keeps, successes } = term;
  if (source.modifiers.length || keeps.length || successes) return undefined;
  return typeof count === "number" && typeof source.sides === "number" ? [count, source.sides] : undefined;
}

/** @param {string[]} terms Each with its sign. @returns {Choice} */
function added(terms) {
  const text = terms.join("").replace(/^\+/, "");
  if (!text) return ["0", "0", false];
  return terms.length === 1 && terms[0].startsWith("+") ? [text, text, true] : [text, `(${text})`, false];
}
