// A rule set as Python packed it, and what it makes of dice already rolled.

import { loadCatalog, loadData } from "../data.js";
import { findNamed, names } from "../reading/names.js";
import { Refusal } from "../refusal.js";
/** @import { Link } from "../display/answer.js" */
/** @import { Named } from "../data.js" */

/**
 * @typedef {{dice: string[], faces: number[], bonus: number[], clamp: [number, number] | null}} Side
 * @typedef {object} PackedRules
 * @property {string} scale
 * @property {[number, number, string][][][]} rounds By the dice of each side: the losses of each, and their weight.
 * @property {string} reading
 * @property {"attacker" | "defender"} ties
 * @property {Side} attacker
 * @property {Side} defender
 * @typedef {Named & PackedRules} RuleSet
 * @typedef {{attack?: number, defence?: number, loser?: "attacker" | "defender"}} Pair
 */

/** @param {string} name Empty for the usual rules. @returns {Promise<RuleSet>} */
export async function loadRuleSet(name) {
  const { ruleSets } = await loadCatalog();
  if (!ruleSets.length) throw new Refusal("This site does not cover Risk.");
  const found = name
    ? (ruleSets.find((each) => each.slug === name) ?? findNamed(ruleSets, name))
    : ruleSets.find((each) => each.isDefault);
  if (!found) throw new Refusal(`“${name}” is not a rule set. They are: ${names(ruleSets)}.`);
  return { ...found, ...(await loadData(`rules/${found.slug}`)) };
}

/** @param {RuleSet} ruleSet */
export function readingOf({ title, reading }) {
  return `${title}: ${reading}`;
}

/** @param {RuleSet} ruleSet @returns {Link} */
export function linkTo({ title, slug }) {
  return { text: `“${title}” tables`, path: `risk/rules/${slug}.html` };
}

/**
 * Pair the dice from the highest down; a die without a partner does nothing.
 * @param {number[]} attack @param {number[]} defence @param {PackedRules} rules @returns {Pair[]}
 */
export function paired(attack, defence, rules) {
  const [attacking, defending] = [ranked(attack, rules.attacker), ranked(defence, rules.defender)];
  return Array.from({ length: Math.max(attack.length, defence.length) }, (_, rank) => {
    const pair = { attack: attacking[rank], defence: defending[rank] };
    if (rank >= Math.min(attack.length, defence.length)) return pair;
    const beats = pair.attack > pair.defence || (pair.attack === pair.defence && rules.ties === "attacker");
    return { ...pair, loser: beats ? "defender" : "attacker" };
  });
}

/** Sorted, given their bonuses, and sorted again. @param {number[]} faces @param {Side} side */
function ranked(faces, { bonus, clamp }) {
  const [lowest, highest] = clamp ?? [-Infinity, Infinity];
  return [...faces]
    .sort((a, b) => b - a)
    .map((face, rank) => Math.min(Math.max(face + (bonus[rank] ?? 0), lowest), highest))
    .sort((a, b) => b - a);
}
