// Gives every token a role. A claim is a span of tokens with its role; one that nothing claims is "unknown".

import { data } from "../wording.js";
import { afterBrackets, spelled } from "./tokens.js";
/** @import { Lexicon, Match } from "./lexicon.js" */
/** @import { Token } from "./tokens.js" */

/**
 * @typedef {{role: string, value: string, tokens: Token[], numbers: string[], word: string}} Claim
 *   For a part of a roll, the value is its notation.
 * @typedef {{number: number, sides: number, modifiers: string, isOneD20: boolean}} Dice Fate dice have 0 sides.
 */

export const OPERANDS = ["dice", "number", "notation"];
export const STARTS_A_ROLL = [...OPERANDS, "open", "average"];
const PLAIN_DICE = /^([0-9]*) ?[dw]([0-9]+|%|f)(.*)$/i;
const OWN_ROLES = ["template", "field", "placeholder"]; // Kinds of token that are roles too.

/** @param {string} role @param {string} value @param {Token[]} tokens @param {string[]} numbers @returns {Claim} */
export function claimOf(role, value, tokens, numbers = []) {
  return { role, value, tokens, numbers, word: spelled(tokens).toLowerCase() };
}

/** @param {{role: string} | undefined} claim @param {...string} roles */
export function hasRole(claim, ...roles) {
  return roles.includes(claim?.role ?? "");
}

/** @param {string} term @returns {Dice} */
export function diceOf(term) {
  const [, count, size, modifiers] = PLAIN_DICE.exec(term) ?? [];
  const [number, sides] = [Number(count || 1), size === "%" ? 100 : Number(size) || 0];
  return {
    number,
    sides,
    modifiers,
    isOneD20: sides === 20 && (number === 1 || /k[hl]?1?(?![0-9hl])/i.test(modifiers)),
  };
}

/** @param {Token[]} tokens @param {Lexicon} lexicon */
export function claimsOf(tokens, lexicon) {
  /** @type {Claim[]} */
  const claims = [];
  for (let at = 0; at < tokens.length; at += claims[claims.length - 1].tokens.length)
    claims.push(notationAt(tokens, at, lexicon) ?? phraseAt(tokens, at, lexicon) ?? loneAt(tokens, at));
  return withAverages(withPlainBrackets(claims));
}

/**
 * A call, a group in braces or a die with listed faces, with whatever touches it. Only the parser looks inside.
 * @param {Token[]} tokens @param {number} at @param {Lexicon} lexicon
 */
function notationAt(tokens, at, lexicon) {
  /** @param {number} index */
  const touches = (index) => index < tokens.length && (index === at || !tokens[index].isSpaced);
  let opening = at;
  while (touches(opening) && ["word", "number"].includes(tokens[opening].kind)) opening++;
  if (!touches(opening) || tokens[opening].kind !== "sign") return undefined;
  const name = spelled(tokens.slice(at, opening)).toLowerCase();
  const isCall = tokens[opening].word === "(" && (tokens[at].kind === "word" || /[dw]$/.test(name));
  if (isCall && opening === at + 1 && lexicon.matches(tokens, at).some((each) => hasRole(each, "chance", "operator")))
    return undefined;
  const isBraced = tokens[opening].word === "{" && /^([0-9]*[dw])?$/.test(name);
  let end = (isCall || isBraced) && afterBrackets(tokens, opening);
  if (!end) return undefined;
  while (touches(end) && isModifier(tokens, end)) end++;
  return claimOf("notation", spelled(tokens.slice(at, end)), tokens.slice(at, end));
}

/** @param {Token[]} tokens @param {number} at */
function isModifier(tokens, at) {
  const { kind, word } = tokens[at];
  const isCondition = [">=", "<=", "="].includes(word) && /(cs|!|ro|rr)$/.test(tokens[at - 1].word);
  return ["word", "number", "tag"].includes(kind) || word === "!" || isCondition;
}

/** @param {Token[]} tokens @param {number} at @param {Lexicon} lexicon */
function phraseAt(tokens, at, lexicon) {
  const match = lexicon.matches(tokens, at).find((each) => !takesAnothersNumber(each, tokens, lexicon));
  return match && claimOf(match.role, match.value, tokens.slice(at, match.end), match.numbers);
}

/**
 * In "drop lowest 15 or more" the 15 is the test's, and in "take 7 (2d6)" the 7 is the damage's.
 * @param {Match} match @param {Token[]} tokens @param {Lexicon} lexicon
 */
function takesAnothersNumber({ role, end }, tokens, lexicon) {
  if (tokens[end - 1].kind !== "number" || !["change", "test", "faces"].includes(role)) return false;
  const isDamage = role === "change" && lexicon.matches(tokens, end).some((each) => each.role === "damage");
  return isDamage || tokens[end]?.word === "(" || lexicon.matches(tokens, end - 1).some((each) => each.role === "test");
}

/** @param {Token[]} tokens @param {number} at */
function loneAt(tokens, at) {
  let [token, end] = [tokens[at], at + 1];
  const countsADie = token.kind === "number" && tokens[end]?.kind === "dice" && /^[dw]/.test(tokens[end].word);
  if (countsADie && /^\d+$/.test(token.word)) token = { ...tokens[end], text: token.word + tokens[end++].text };
  const label = tokens[end]?.kind === "tag" && !/\d/.test(tokens[end].text) ? tokens[end] : undefined;
  if (token.kind === "dice" || token.kind === "number") {
    const value = respelled(token.kind === "number" ? token.word : token.text);
    const tag = label ? (label.isSpaced ? " " : "") + label.text : "";
    return claimOf(token.kind, value + tag, tokens.slice(at, label ? end + 1 : end));
  }
  if (token.word === ")") return claimOf("close", ")", tokens.slice(at, label ? end + 1 : end));
  const role = token.word === "(" ? "open" : OWN_ROLES.includes(token.kind) ? token.kind : "unknown";
  return claimOf(role, token.text, [token]);
}

/** With Avrae's modifiers in our spelling. @param {string} dice */
function respelled(dice) {
  return dice.replace(/[a-z]+(?=[0-9])/gi, (letters) => data().words.modifiers[letters.toLowerCase()] ?? letters);
}

/** Brackets around words and no dice, as in "(DC 15)", are only punctuation. @param {Claim[]} claims */
function withPlainBrackets(claims) {
  /** @type {number[]} */
  const opened = [];
  for (const [index, claim] of claims.entries()) {
    if (claim.role === "open") opened.push(index);
    const start = claim.role === "close" ? opened.pop() : undefined;
    if (start === undefined) continue;
    const inner = claims.slice(start + 1, index);
    const isArithmetic = inner.every((each) => hasRole(each, "number", "operator", "open", "close", "placeholder"));
    if (!isArithmetic && !inner.some((each) => hasRole(each, "dice", "notation")))
      claims[start].role = claim.role = "filler";
  }
  return claims;
}

/** A stat block prints the average before the dice: 7 (2d6). The claim's value is empty if it is not the average. @param {Claim[]} claims */
function withAverages(claims) {
  for (const [index, claim] of claims.entries()) {
    const doubled =
      claim.role === "number" && hasRole(claims[index + 1], "open") ? doubledMean(claims, index + 2) : undefined;
    if (doubled === undefined) continue;
    const whole = Math.floor(doubled / 2);
    const isRight = [`${whole}`, `${whole}.${doubled % 2 ? 5 : 0}`].includes(claim.value);
    Object.assign(claim, { role: "average", value: isRight ? claim.value : "" });
  }
  return claims;
}

/** Of the dice and numbers up to a closing bracket, if that is all that stands there. @param {Claim[]} claims @param {number} start */
function doubledMean(claims, start) {
  let [doubled, sign, hasDice] = [0, 1, false];
  for (let index = start; index < claims.length; index++) {
    const { role, value } = claims[index];
    if (role === "close") return hasDice ? doubled : undefined;
    if (role === "dice") {
      const { number, sides } = diceOf(value);
      [doubled, hasDice] = [doubled + sign * number * (sides + 1), true];
    } else if (role === "number" && /^\d+$/.test(value)) doubled += sign * 2 * Number(value);
    else if (value === "+" || value === "-") sign = value === "-" ? -1 : 1;
    else return undefined;
  }
}
