// The rules that a question is asked under: one of the site's sets, or several stacked and changed.

import { withBudget } from "../../budget.js";
import { loadCatalog, loadData } from "../../data.js";
import { OddsbookError } from "../../errors.js";
import { loadRules } from "../../language/load.js";
import { Roll } from "../../language/roll.js";
import { limits } from "../../limits.js";
import { Refusal } from "../../refusal.js";
import { rulesInWords } from "../../risk/in-words.js";
import { classicOf, differingKeys, ruleSetsNamed, stacked, withChanges } from "../../risk/keys.js";
import { everyRound } from "../../risk/round.js";
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Link } from "../../display/answer.js" */
/** @import { Ruling } from "../../reading/risk.js" */
/** @import { Keys } from "../../risk/keys.js" */
/** @import { Rounds } from "../../risk/round.js" */
/** @import { Side } from "../../risk/rules.js" */

/** @typedef {{title: string, keys: Keys, reading: string, links: Link[]}} RuleSet */

const MOST_REMEMBERED = 20;
/** @type {Map<string, Rounds>} By their keys, so that a change of armies does not work them out again. */
const remembered = new Map();

/** @param {Ruling} ruling @returns {Promise<RuleSet>} */
export async function loadRuleSet({ rules, changes = {} }) {
  const { ruleSets } = await loadCatalog();
  const parts = ruleSetsNamed(rules, ruleSets);
  const unchanged = stacked(classicOf(ruleSets).keys, parts);
  const keys = withChanges(unchanged, changes);
  const title =
    parts.map((each) => each.title).join(" + ") + (differingKeys(keys, unchanged).length ? ", changed" : "");
  const links = [...new Set(parts)].map((each) => ({
    text: `“${each.title}” tables`,
    path: `risk/rules/${each.slug}.html`,
  }));
  return { title, keys, reading: `${title}: ${rulesInWords(keys)}`, links };
}

/** From the site's table, where it has one for the same keys. @param {Keys} keys @returns {Promise<Rounds>} */
export async function loadRounds(keys) {
  const [{ ruleSets }] = await Promise.all([loadCatalog(), loadRules()]);
  const same = ruleSets.find((each) => !differingKeys(each.keys, keys).length);
  const [name, dice] = [JSON.stringify(keys), await loadDice(keys)];
  const isCut = [...dice.attacker, ...dice.defender].some((die) => die.cut);
  if (same && !isCut) return loadData(`rules/${same.slug}`);
  const rounds = remembered.get(name) ?? withBudget("a round with these dice", () => everyRound(keys, dice));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(name, rounds);
  return rounds;
}

/** @param {Keys} keys @returns {Promise<Record<Side, Distribution[]>>} */
export async function loadDice(keys) {
  const rulebook = await loadRules();
  /** @param {Side} side */
  const diceOf = (side) => {
    const dice = keys[`${side}_dice`];
    limits.ROUND_DICE.check(dice.length, `the ${side}`);
    try {
      const rolls = new Map(dice.map((die) => [die, new Roll(die, undefined, rulebook)]));
      return dice.map((die) => /** @type {Roll} */ (rolls.get(die)).distribution);
    } catch (error) {
      if (!(error instanceof OddsbookError)) throw error;
      throw new Refusal(`In the ${side}'s dice (${side}_dice), ${error.message}`);
    }
  };
  return { attacker: diceOf("attacker"), defender: diceOf("defender") };
}

/** Whatever any of a side's dice can show. @param {Distribution[]} dice */
function facesOf(dice) {
  return [...new Set(dice.flatMap(({ outcomes }) => outcomes))].sort((a, b) => a - b);
}

/** For the keys that a reader taps. @param {Ruling} ruling */
export async function riskFaces(ruling) {
  const { attacker, defender } = await loadDice((await loadRuleSet(ruling)).keys);
  return [attacker, defender].map(facesOf);
}
