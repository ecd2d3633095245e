// Reads a typed question about Risk.

import { Refusal } from "../refusal.js";
import { Options } from "./typed.js";

/**
 * @typedef {{defenders: number, rules: string}} Territory With no rules of its own, it has the plan's.
 * @typedef {object} Plan
 * @property {Territory[]} route
 * @property {string} rules
 * @property {boolean} onTerritory Whether the attackers count the army that stays behind.
 * @property {number} stopAt In armies that can roll.
 * @property {number} reserve
 * @typedef {Plan & {attackers: number, otherStop?: string}} BattleQuestion `otherStop` asks it with the stop counted alike.
 * @typedef {Plan & {target: string}} NeedQuestion
 * @typedef {{attackers: number, defenders: number, rules: string}} RoundQuestion
 * @typedef {{attack: number[], defence: number[], rules: string}} RolledQuestion
 * @typedef {{kind: "battle", args: BattleQuestion} | {kind: "need", args: NeedQuestion}
 *   | {kind: "round", args: RoundQuestion} | {kind: "rolled", args: RolledQuestion}} RiskRequest
 */

const VERSUS = String.raw` ?(?:versus|against|vs|v)\.? ?`;
const ON_TERRITORY = String.raw`on[- ](?:the )?territory`;
const ARMIES = String.raw`\d{1,3}(?:,\d{3})+|\d+`;
const FACES = String.raw`-?\d+(?:[ ,;/]+-?\d+)*`;
const THEN_RULES = String.raw`(?:[ ,]+(?:(?:--)?rules[ =])?(.+))?$`;
const THEN_ROUTE = String.raw`(?=\d+(?![\ddw]))(.*)`;
const TERRITORY = String.raw`(\d+)(?: ?: ?([^ ,;/]+))?(?:(?: then |[ ,;/])+|$)`;

const NEED = new RegExp(String.raw`^need:? ?([\d.,]+ ?%|[\d.,]+)(?:${VERSUS}| )${THEN_ROUTE}`);
const BATTLE = new RegExp(String.raw`^(?:battle )?(${ARMIES})( ${ON_TERRITORY})?${VERSUS}${THEN_ROUTE}`);
const BATTLE_COMMAND = new RegExp(String.raw`^battle (${ARMIES})() ${THEN_ROUTE}`);
const ROUND = new RegExp(String.raw`^(?:one )?round:? (\d+)(?:${VERSUS}| )(\d+)(?: ?: ?(.+)|${THEN_RULES})`);
const ROUND_OF_DICE = new RegExp(String.raw`^(\d+) (?:dice|die)${VERSUS}(\d+)(?: dice| die)?()${THEN_RULES}`);
const ROLLED = new RegExp(`^(?:rolled:? ?)?(${FACES})${VERSUS}(${FACES})${THEN_RULES}`);
const ROLLED_COMMAND = new RegExp(String.raw`^rolled:? (-?\d[-\d,]*) (-?\d[-\d,]*)(?![ ,]+\d)${THEN_RULES}`);

/** @type {Record<string, string>} */
const HOW_TO_ASK = {
  need: "Give the chance that you want and then the defenders, as in need 80% v 25.",
  round: "Give the attackers and then the defenders, as in round 3 v 2.",
  rolled: "Give each side's dice with a v between, as in rolled 6,3,2 v 5,3.",
};

/** Undefined if it is not about Risk. @param {string} tidied @returns {RiskRequest | undefined} */
export function readRisk(tidied) {
  const text = tidied.replace(/^risk:? /, "");
  const need = NEED.exec(text);
  if (need) return { kind: "need", args: { target: need[1], ...readPlan(need[2], false) } };
  const battle = BATTLE.exec(text) ?? BATTLE_COMMAND.exec(text);
  if (battle) {
    const [, armies, counted, rest] = battle;
    const plan = readPlan(rest, Boolean(counted));
    const alike = tidied.replace(/(?:--)?stop(?:ping)?(?:[- ]at)?[ =]?(?=\d)/, "stop with ");
    const otherStop = plan.onTerritory && !counted && alike !== tidied ? alike : undefined;
    return { kind: "battle", args: { attackers: Number(armies.replaceAll(",", "")), ...plan, otherStop } };
  }
  const round = ROUND.exec(text) ?? ROUND_OF_DICE.exec(text);
  if (round) {
    const [, attackers, defenders, own, rules] = round;
    return { kind: "round", args: { attackers: +attackers, defenders: +defenders, rules: own || (rules ?? "") } };
  }
  const rolled = ROLLED.exec(text) ?? ROLLED_COMMAND.exec(text);
  if (rolled && /^rolled|^\d+[ ,;/]+\d/.test(text)) {
    const [, attack, defence, rules = ""] = rolled;
    return { kind: "rolled", args: { attack: readFaces(attack), defence: readFaces(defence), rules } };
  }
  const unfinished = /^(need|round|rolled):? \d[\d %,.;/v]*$/.exec(text);
  if (unfinished) throw new Refusal(HOW_TO_ASK[unfinished[1]]);
}

/**
 * "stop with" counts as the attackers do. "stop at" counts armies that can roll, unless the attackers were given as
 * "11 on the territory".
 * @param {string} text @param {boolean} countsAlike @returns {Plan}
 */
function readPlan(text, countsAlike) {
  const words = new Options(text);
  const stopWith = words.take(/stop(?:ping)?[- ]with[ =]?(\d+)/);
  const stopAt = words.take(/stop(?:ping)?(?:[- ]at)?[ =]?(\d+)/);
  if (stopWith && stopAt) throw new Refusal("That says when to stop twice. Give one stop.");
  const reserve = Number(words.take(/reserve[ =]?(\d+)/) ?? words.take(/keep(?:ing)? (\d+) back/) ?? 0);
  const onTerritory = Boolean(words.take(new RegExp(`(${ON_TERRITORY})`))) || countsAlike;
  const stays = Number(onTerritory && (countsAlike || stopWith !== undefined));
  const route = new RegExp(`^(?:${TERRITORY})*`).exec(words.rest)?.[0] ?? "";
  return {
    route: readRoute(route),
    rules: words.rest.slice(route.length).replace(/^rules[ =]/, ""),
    onTerritory,
    stopAt: Math.max(0, Number(stopWith ?? stopAt ?? 0) - stays),
    reserve,
  };
}

/** @param {string} text Such as "5, 3:capital, 4". @returns {Territory[]} */
export function readRoute(text) {
  const thousands = /\d+,\d{3}(?!\d)/.exec(text)?.[0];
  if (thousands)
    throw new Refusal(`“${thousands}” could be one number or two. Drop the comma, or put a space after it.`);
  const territories = new RegExp(TERRITORY, "g");
  if (/[^ ,;/]/.test(text.replace(territories, "")))
    throw new Refusal(`“${text}” is not a route. List its defenders, as in 3, 4.`);
  return [...text.matchAll(territories)].map(([, defenders, rules = ""]) => ({ defenders: +defenders, rules }));
}

/** @param {string} text Such as "6, 3, 2". */
export function readFaces(text) {
  const faces = text.split(/[ ,;/]+/).filter(Boolean);
  if (faces.some((face) => !/^-?\d+$/.test(face)))
    throw new Refusal(`“${text}” is not a roll. List its faces, as in 6, 3, 2.`);
  return faces.map(Number);
}
