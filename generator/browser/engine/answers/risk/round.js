// Answers about one roll of the dice: before it is made, and after.

import { chanceOf } from "../../display/answer.js";
import { decimal, percent, whole } from "../../display/numbers.js";
import { sumOf } from "../../counting/integers.js";
import { interval, overlaps } from "../../counting/intervals.js";
import { Refusal } from "../../refusal.js";
import { isCut } from "../../risk/round.js";
import { mayAttack, paired } from "../../risk/rules.js";
import { counted, listed, spelled } from "../../words.js";
import { besideClassic } from "./comparison.js";
import { loadDice, loadRounds, loadRuleSet } from "./rule-set.js";
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Answer } from "../../display/answer.js" */
/** @import { RolledQuestion, RoundQuestion } from "../../reading/risk.js" */
/** @import { Side } from "../../risk/rules.js" */
/** @import { RuleSet } from "./rule-set.js" */

const MORE_DICE = { text: "One round with more dice", path: "risk/rounds.html" };

/** @param {RoundQuestion} question @returns {Promise<Answer>} */
export async function answerRound(question) {
  const { attackers, defenders, countsDice } = question;
  const ruleSet = await loadRuleSet(question);
  if (attackers < 1 || defenders < 1) throw new Refusal("Each side needs at least one die.");
  const attack = Math.min(attackers, ruleSet.keys.attacker_dice.length);
  const defence = Math.min(defenders, ruleSet.keys.defender_dice.length);
  const isCapped = attack < attackers || defence < defenders;
  if (isCapped && countsDice) throw new Refusal(tooManyDice(ruleSet), { found: [MORE_DICE] });
  checkMayAttack(attack, defence, ruleSet);
  const rules = await loadRounds(ruleSet.keys);
  const [{ rounds, scale }, isEstimate] = [rules, isCut(rules, attack, defence)];
  const d = BigInt(scale) ** BigInt(defence);
  const results = rounds[attack - 1][defence - 1].map(([lost, killed, weight]) => ({
    lost,
    killed,
    n: BigInt(weight) * BigInt(scale) ** BigInt(defence - lost - killed),
  }));
  const unhurt = sumOf(results.filter(({ lost }) => !lost).map(({ n }) => n));
  const [lost, killed] = /** @type {const} */ (["lost", "killed"]).map((side) =>
    decimal({ n: sumOf(results.map((result) => BigInt(result[side]) * result.n)), d }),
  );
  /** @type {Answer} */
  const answer = {
    ...chanceOf({ n: unhurt, d, isEstimate }, `that the attacker loses nothing, with ${diceText(attack, defence)}.`),
    reading: ruleSet.reading,
    notes: [`On average the attacker loses ${lost}, and the defender ${killed}.`],
    facts: (isEstimate ? withThoseRuledOut(results) : results).map(({ lost, killed, n }) => [
      lossesText(lost, killed),
      percent({ n, d, isEstimate }),
    ]),
    links: [...ruleSet.links, ...(isCapped ? [MORE_DICE] : [])],
  };
  if (!question.isCompared) return answer;
  return besideClassic(answer, question, () => answerRound({ attackers, defenders, countsDice, rules: "" }));
}

/** Only the cutting off of an endless die may have ruled them out. @param {{lost: number, killed: number, n: bigint}[]} results */
function withThoseRuledOut(results) {
  const every = [...new Set(results.map(({ lost, killed }) => lost + killed))].flatMap((pairs) =>
    Array.from({ length: pairs + 1 }, (_, lost) => ({ lost, killed: pairs - lost, n: 0n })),
  );
  return every
    .map((each) => results.find(({ lost, killed }) => lost === each.lost && killed === each.killed) ?? each)
    .sort((a, b) => a.lost - a.killed - (b.lost - b.killed));
}

/** @param {RolledQuestion} question @returns {Promise<Answer>} */
export async function answerRolled({ attack, defence, onlyAllowedDice, ...ruling }) {
  const ruleSet = await loadRuleSet(ruling);
  const [{ keys }, dice] = [ruleSet, await loadDice(ruleSet.keys)];
  const hasTooMany = attack.length > dice.attacker.length || defence.length > dice.defender.length;
  if (hasTooMany && onlyAllowedDice) throw new Refusal(`${tooManyDice(ruleSet)} Undo a die, or choose other rules.`);
  checkFaces(attack, dice.attacker, "attacker", ruleSet);
  checkFaces(defence, dice.defender, "defender", ruleSet);
  if (onlyAllowedDice) {
    checkOneDieEach(attack, dice.attacker, "attacker", ruleSet);
    checkOneDieEach(defence, dice.defender, "defender", ruleSet);
    checkMayAttack(attack.length, defence.length, ruleSet);
  }
  const pairs = paired(attack, defence, keys);
  const [lost, killed] = ["attacker", "defender"].map((side) => pairs.filter(({ loser }) => loser === side).length);
  const isChanged = keys.clamp.length > 0 || [...keys.attacker_bonus, ...keys.defender_bonus].some(Boolean);
  return {
    figure: `${lost} : ${killed}`,
    sentence: `${lossesText(lost, killed)}.`,
    pairs,
    reading: ruleSet.reading,
    notes: [
      ...(isChanged ? ["The dice are drawn as they count, after bonuses."] : []),
      ...(hasTooMany ? [`${tooManyDice(ruleSet)} All that you gave are paired.`] : []),
    ],
    links: ruleSet.links,
  };
}

/** @param {RuleSet} ruleSet */
function tooManyDice({ title, keys }) {
  const [attack, defence] = [keys.attacker_dice, keys.defender_dice].map(({ length }) => spelled(length));
  return `The rules allow ${attack} and ${defence}: “${title}” gives the attacker and the defender no more dice than that.`;
}

/** @param {number} attack @param {number} defence @param {RuleSet} ruleSet */
function checkMayAttack(attack, defence, { title, keys }) {
  if (!mayAttack(attack, defence, keys))
    throw new Refusal(`“${title}” allows no attack with ${diceText(attack, defence)}.`);
}

/** @param {number[]} faces @param {Distribution[]} dice @param {Side} side @param {RuleSet} ruleSet */
function checkFaces(faces, dice, side, { keys }) {
  if (!faces.length) throw new Refusal(`Tap each die that the ${side} rolled.`);
  const wrong = faces.find((face) => !dice.some((die) => canShow(die, face)));
  if (wrong === undefined) return;
  throw new Refusal(
    `The ${side}'s dice (${[...new Set(keys[`${side}_dice`])].join(", ")}) cannot show ${whole(wrong)}. ` +
      "Put commas between faces, or choose other rules.",
  );
}

/**
 * A d8 and a d6 cannot both show 8. Each face looks for a die of its own, and may move an earlier face to another.
 * @param {number[]} faces @param {Distribution[]} dice @param {Side} side @param {RuleSet} ruleSet
 */
function checkOneDieEach(faces, dice, side, { keys }) {
  /** @type {(number | undefined)[]} */
  const showing = faces.map(() => undefined);
  /** @param {number} face @param {Set<number>} tried @returns {boolean} */
  const findsDie = (face, tried) =>
    showing.some((other, die) => {
      if (tried.has(die) || !canShow(dice[die], face)) return false;
      tried.add(die);
      if (other !== undefined && !findsDie(other, tried)) return false;
      showing[die] = face;
      return true;
    });
  if (faces.every((face) => findsDie(face, new Set()))) return;
  const rolled = listed(keys[`${side}_dice`].slice(0, faces.length));
  throw new Refusal(`The ${side} rolls ${rolled}, which cannot show ${listed(faces.map(whole))}. Undo a die.`);
}

/** @param {Distribution} die @param {number} face */
function canShow({ ways, cut }, face) {
  return ways.has(face) || Boolean(cut && overlaps(cut, interval(face, face)));
}

/** @param {number} attack @param {number} defence */
function diceText(attack, defence) {
  return `${counted(attack, "die", "dice")} against ${defence}`;
}

/** @param {number} lost @param {number} killed */
function lossesText(lost, killed) {
  if (lost && killed) return lost === killed ? `Each loses ${lost}` : `Attacker loses ${lost}, defender ${killed}`;
  return lost ? `Attacker loses ${lost}` : `Defender loses ${killed}`;
}
