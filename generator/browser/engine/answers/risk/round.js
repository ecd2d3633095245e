// Answers about one roll of the dice: before it is made, and after.

import { chanceOf } from "../../display/answer.js";
import { decimal, percent, whole } from "../../display/numbers.js";
import { counted } from "../../words.js";
import { sum } from "../../ratio.js";
import { Refusal } from "../../refusal.js";
import { linkTo, loadRuleSet, paired, readingOf } from "../../risk/rules.js";
/** @import { Answer } from "../../display/answer.js" */
/** @import { RolledQuestion, RoundQuestion } from "../../reading/risk.js" */
/** @import { Side } from "../../risk/rules.js" */

/** @param {RoundQuestion} question @returns {Promise<Answer>} */
export async function answerRound({ attackers, defenders, rules }) {
  const ruleSet = await loadRuleSet(rules);
  if (attackers < 1 || defenders < 1) throw new Refusal("Each side needs at least one die.");
  const [attack, defence] = [Math.min(attackers, ruleSet.rounds.length), Math.min(defenders, ruleSet.rounds[0].length)];
  const dice = `${counted(attack, "die", "dice")} against ${defence}`;
  const moves = ruleSet.rounds[attack - 1][defence - 1];
  if (!moves.length) throw new Refusal(`“${ruleSet.title}” allows no attack with ${dice}.`);
  const scale = BigInt(ruleSet.scale);
  const d = scale ** BigInt(defence);
  const results = moves.map(([lost, killed, weight]) => ({
    lost,
    killed,
    n: BigInt(weight) * scale ** BigInt(defence - lost - killed),
  }));
  const unhurt = sum(results.filter(({ lost }) => !lost).map(({ n }) => n));
  const [lost, killed] = /** @type {const} */ (["lost", "killed"]).map((side) =>
    decimal({ n: sum(results.map((result) => BigInt(result[side]) * result.n)), d }),
  );
  const isCapped = attack < attackers || defence < defenders;
  return {
    ...chanceOf({ n: unhurt, d }, `that the attacker loses nothing, with ${dice}.`),
    reading: readingOf(ruleSet),
    notes: [`On average the attacker loses ${lost}, and the defender ${killed}.`],
    facts: results.map(({ lost, killed, n }) => [lossesText(lost, killed), percent({ n, d })]),
    links: [linkTo(ruleSet), ...(isCapped ? [{ text: "One round with more dice", path: "risk/rounds.html" }] : [])],
  };
}

/** @param {RolledQuestion} question @returns {Promise<Answer>} */
export async function answerRolled({ attack, defence, rules }) {
  const ruleSet = await loadRuleSet(rules);
  checkFaces(attack, ruleSet.attacker, "attacker");
  checkFaces(defence, ruleSet.defender, "defender");
  const pairs = paired(attack, defence, ruleSet);
  const [lost, killed] = ["attacker", "defender"].map((side) => pairs.filter(({ loser }) => loser === side).length);
  const isChanged = [ruleSet.attacker, ruleSet.defender].some(({ bonus, clamp }) => clamp || bonus.some(Boolean));
  return {
    figure: `${lost} : ${killed}`,
    sentence: `${lossesText(lost, killed)}.`,
    pairs,
    reading: readingOf(ruleSet),
    notes: isChanged ? ["The dice are drawn as they count, after bonuses."] : [],
    links: [linkTo(ruleSet)],
  };
}

/** @param {number[]} faces @param {Side} side @param {string} who */
function checkFaces(faces, side, who) {
  if (!faces.length) throw new Refusal(`Tap each die that the ${who} rolled.`);
  const wrong = faces.find((face) => !side.faces.includes(face));
  if (wrong === undefined) return;
  throw new Refusal(
    `The ${who}'s dice (${side.dice.join(", ")}) cannot show ${whole(wrong)}. ` +
      "Put commas between faces, or choose other rules.",
  );
}

/** @param {number} lost @param {number} killed */
function lossesText(lost, killed) {
  if (lost && killed) return lost === killed ? `Each loses ${lost}` : `Attacker loses ${lost}, defender ${killed}`;
  return lost ? `Attacker loses ${lost}` : `Defender loses ${killed}`;
}
