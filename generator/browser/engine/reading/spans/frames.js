// Tells a stat block, a spell or a chat template from other text. Only inside such a frame may prose be left over.

import { data } from "../wording.js";
import { diceOf, hasRole, STARTS_A_ROLL } from "./claims.js";
/** @import { Claim } from "./claims.js" */

/**
 * Places among the claims: its heading, the sign of its bonus, and the last claim before the damage of a hit.
 * @typedef {{start: number, bonus?: number, hit?: number}} Attack
 */

const ASKS = ["ac", "advantage", "comparison", "test", "between", "versus"];
const LONGEST_NAME = 5; // Words.

/** @param {Claim[]} claims */
export function isFrame(claims) {
  /** @param {...string} roles */
  const has = (...roles) => claims.some((claim) => hasRole(claim, ...roles));
  if (has("template", "emote")) return true;
  const prose = claims.slice(openingName(claims).length, endOfProse(claims));
  if (prose.some(({ word }) => data().words.lists.asking.includes(word))) return false;
  if (claims.some((_, index) => attackStartsAt(claims, index))) return true;
  const d20s = claims.flatMap(({ role, value }, index) => (role === "dice" && diceOf(value).isOneD20 ? index : []));
  if (d20s.some((index) => claims[index - 1]?.role === "hit")) return false; // There "Hit:" labels the roll to hit.
  const isSentence = has("deals") && (claims.at(-1)?.word === "." || has("subject", "save", "average"));
  return (isSentence || has("hit", "failure", "half_on_success")) && has("damage", "average");
}

/** Where a question that was typed after the frame starts, such as "vs AC 15" or ">= 10". @param {Claim[]} claims */
export function endOfProse(claims) {
  /** @param {Claim} claim */
  const isAsked = (claim) =>
    hasRole(claim, ...ASKS, "number", "on", "separator", "question") || ["is", "at"].includes(claim.word);
  let start = claims.length - +(claims.at(-1)?.word === ".");
  while (start && isAsked(claims[start - 1])) start--;
  if (!start || start === claims.length) return claims.length;
  const [before, first] = [claims[start - 1], claims[start]];
  const isAfterABonus = before.role === "operator" && first.role === "number";
  const isAfterARoll = isAfterABonus || hasRole(before, "damage", "dice", "close") || before.word === ".";
  const isNoProse = /^(vs|>|<)/.test(first.word);
  const asksSomething = claims.slice(start).some((claim) => hasRole(claim, ...ASKS));
  return asksSomething && (isAfterARoll || isNoProse) ? start + +isAfterABonus : claims.length;
}

/** @param {Claim[]} claims @param {number} index */
function attackStartsAt(claims, index) {
  const [{ role, word }, before] = [claims[index], claims[index - 1]?.word];
  if (role === "heading") return bonusAt(claims, index + 1) || word.endsWith(":");
  if (role === "strike") return before !== "(" && before !== "," && strikeDamage(claims, index) !== undefined;
  const isHeadless = !index || before === "." || before === ":";
  const hasReach = ["attack", "separator", "reach"].every((each, i) => hasRole(claims[index + 2 + i], each));
  return isHeadless && bonusAt(claims, index) && hasReach;
}

/** @param {Claim[]} claims @param {number} index */
function bonusAt(claims, index) {
  return hasRole(claims[index + 1], "number") && ["+", "-"].includes(claims[index].word);
}

/** In "Melee jaws +11, Damage 2d8+4", the place of the word "Damage". @param {Claim[]} claims @param {number} start */
function strikeDamage(claims, start) {
  let hasBonus = false;
  for (let index = start + 1; index < claims.length - 1; index++) {
    const { role, word } = claims[index];
    if (word === "damage") {
      const roll = claims[index + 1 + +(claims[index + 1].word === ":")];
      return hasBonus && hasRole(roll, ...STARTS_A_ROLL) ? index : undefined;
    }
    if (role === "heading" || (word === "." && hasBonus)) return undefined;
    hasBonus ||= bonusAt(claims, index);
  }
}

/** @param {Claim[]} claims @returns {Attack | undefined} */
export function attackIn(claims) {
  const places = [...claims.keys()];
  const start = places.find((index) => attackStartsAt(claims, index));
  const hit = places.find((index) => claims[index].role === "hit" && claims[index].word.endsWith(":"));
  if (start === undefined) return hit === undefined ? undefined : { start: hit, hit };
  const damage = claims[start].role === "strike" && strikeDamage(claims, start);
  if (damage) {
    // A magic weapon has a bonus in its name, and the later attacks' bonuses follow a slash or a bracket.
    const bonuses = places.slice(start, damage).filter((index) => bonusAt(claims, index));
    const bonus = bonuses.find((index) => ["(", "/", ",", ";"].includes(claims[index + 2].word)) ?? bonuses.at(-1);
    return { start, bonus, hit: damage + +(claims[damage + 1].word === ":") };
  }
  const bonus = start + +(claims[start].role === "heading");
  const lastReach = places.filter((index) => claims[index].role === "reach").at(-1);
  // Some copies of the 2024 blocks have no "Hit:".
  return { start, bonus: bonusAt(claims, bonus) ? bonus : undefined, hit: hit ?? lastReach };
}

/** Each attack or saving throw of a longer paste, from its name on. @param {Claim[]} claims */
export function actions(claims) {
  const starts = [0];
  let hasAction = false;
  for (const [index, { role }] of claims.entries()) {
    const isSave = role === "save" && claims[index + 1]?.word === ":";
    if (isSave || attackStartsAt(claims, index)) {
      const name = nameBefore(claims, index);
      if (hasAction && (name.length || !isSave)) starts.push(index - name.length);
      hasAction = true;
    }
    hasAction ||= role === "failure";
  }
  return starts.map((start, i) => claims.slice(start, starts[i + 1])).filter((action) => action.length);
}

/** @param {Claim[]} claims */
export function openingName(claims) {
  return nameBefore(claims, claims.slice(0, -1).findIndex(({ word }) => word === ".") + 1);
}

/** The short sentence before a heading, with its stop. @param {Claim[]} claims @param {number} index */
export function nameBefore(claims, index) {
  if (![".", ":"].includes(claims[index - 1]?.word)) return [];
  let start = index - 1;
  while (start && claims[start - 1].word !== "." && !hasRole(claims[start - 1], "damage", "reach")) start--;
  const name = claims.slice(start, index);
  const [beforeBrackets] = name
    .slice(0, -1)
    .map(({ word }) => word)
    .join(" ")
    .split("(");
  const words = beforeBrackets.split(" ").filter(Boolean).length;
  const { kind, text } = name[0].tokens[0];
  const isNamed = kind === "word" && (/^\p{Lu}/u.test(text) || !start);
  return isNamed && words > 0 && words <= LONGEST_NAME && !name.some(({ role }) => role === "dice") ? name : [];
}
