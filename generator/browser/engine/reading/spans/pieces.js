// Claims a statement's labels, and its pieces that are notation already, before any of its words are looked at.

import { claimOf, claimsOf, diceOf, hasRole } from "./claims.js";
import { isProgramText } from "./statements.js";
import { depths, spelled } from "./tokens.js";
/** @import { Claim } from "./claims.js" */
/** @import { Lexicon } from "./lexicon.js" */
/** @import { Token } from "./tokens.js" */

const TARGETS = ["ac", "dc", "target", "versus"];

/** Each has a label with its colon, a body, and the comma, semicolon or "vs" that ends it. Any may be empty. @param {Token[]} tokens */
export function piecesOf(tokens) {
  const outside = depths(tokens).flatMap((depth, index) => (depth ? [] : [index]));
  const pieces = [];
  let [start, body] = [0, 0];
  for (const [position, index] of outside.entries()) {
    const { word } = tokens[index];
    const isBetweenLabels = word === "vs" && body > start && partsLabels(tokens, body, outside.slice(position));
    if (word === ":" && isLabel(tokens.slice(body, index), body === start) && index + 1 < tokens.length)
      body = index + 1;
    else if (word === "," || word === ";" || isBetweenLabels) {
      pieces.push({ label: tokens.slice(start, body), body: tokens.slice(body, index), end: [tokens[index]] });
      start = body = index + 1;
    }
  }
  return [...pieces, { label: tokens.slice(start, body), body: tokens.slice(body), end: [] }];
}

/** @param {Token[]} tokens @param {boolean} isFirst */
function isLabel(tokens, isFirst) {
  const words = tokens.map(({ word }) => word).join(" ");
  const isTarget = /(^| )(dc|ac|tn)$/.test(words);
  const hasLetter = tokens.some(({ kind, word }) => kind === "word" || /[^\0-\x7f]/.test(word));
  const hasDice = tokens.some(({ kind }) => kind === "dice");
  return (hasLetter || hasDice) && !isTarget && !/^\/ roll( |$)/.test(words) && (isFirst || !hasDice);
}

/** Whether a "vs" has a roll before it and a label after it. @param {Token[]} tokens @param {number} body @param {number[]} outside */
function partsLabels(tokens, body, outside) {
  const hasRoll = tokens.slice(body, outside[0]).some(({ kind }) => kind !== "word");
  return hasRoll && outside.map((index) => tokens[index].word).find((word) => [",", ";", ":"].includes(word)) === ":";
}

/**
 * @param {Token[]} tokens @param {Lexicon} lexicon
 * @param {(piece: Token[]) => string} notationOf Gives nothing for tokens that are not notation.
 * @param {boolean} hasRules Then a strange word may be a mistyped name.
 */
export function claimsIn(tokens, lexicon, notationOf, hasRules) {
  /** @type {Claim[]} */
  const claims = [];
  /** @type {Token[]} A phrase may run over a comma. */
  const worded = [];
  /** @param {...Claim} found */
  const claim = (...found) => claims.push(...claimsOf(lexicon.translated(worded.splice(0)), lexicon), ...found);
  for (let { label, body, end } of piecesOf(tokens)) {
    const dash = hasRules ? 0 : dashAfterWords(body, lexicon);
    if (dash && !notationOf(body)) [label, body] = [[...label, ...body.slice(0, dash + 1)], body.slice(dash + 1)];
    if (label.length) claim(...claimsOfLabel(label, body, lexicon));
    if (isProgramText(body)) {
      const rule = upToATest(body, lexicon);
      claim(claimOf("notation", spelled(rule), rule));
      worded.push(...body.slice(rule.length));
    } else {
      const notation = body.length && notationOf(body);
      if (notation && !isPlainSum(body)) claim(claimOf("notation", notation, body));
      else worded.push(...body);
    }
    worded.push(...end);
  }
  claim();
  return claims;
}

/** The place of the dash in "Fireball - 8d6", or else 0. @param {Token[]} body @param {Lexicon} lexicon */
function dashAfterWords(body, lexicon) {
  const place = body.findIndex(({ kind }) => kind !== "word");
  const [dash, next] = [body[place], body[place + 1]];
  if (place < 1 || dash.word !== "-" || !dash.isSpaced || !next?.isSpaced) return 0;
  const areWords = lexicon.translated(body.slice(0, place)).every(({ kind }) => kind === "word");
  return areWords && (next.kind === "dice" || next.word === "+") ? place : 0;
}

/**
 * In "Stealth: +6" the label also says that there is a d20, and in "DC 15: d20+6" it is no label at all.
 * @param {Token[]} label @param {Token[]} body @param {Lexicon} lexicon
 */
function claimsOfLabel(label, body, lexicon) {
  const name = label.slice(0, -1);
  const claims = claimsOf(name.slice(name.map(({ word }) => word).lastIndexOf(":") + 1), lexicon);
  /** @param {Claim[]} among */
  const finder =
    (among) =>
    (/** @type {string[]} */ ...roles) =>
      among.some((each) => hasRole(each, ...roles));
  const [says, bodyHas] = [finder(claims), finder(claimsOf(body, lexicon))];
  const named = claimOf("label", spelled(name), label);
  const isDamage = claims.length === 1 && ["damage", "dmg"].includes(claims[0].word);
  if (isDamage || claims.every((claim) => hasRole(claim, "attack", "check", "save"))) return [named, ...claims];
  if (says("unknown") || bodyHas("notation", "comparison", "test")) return [named];
  if (says("ac", "dc") && !bodyHas(...TARGETS)) return [{ ...named, value: "" }, ...claims];
  const dice = body.filter(({ kind }) => kind === "dice").map(({ text }) => diceOf(text));
  const isPlain = !dice.some(({ modifiers }) => modifiers) && !bodyHas("advantage", "change", "reroll");
  const ranks = [...lexicon.lists.highest, ...lexicon.lists.lowest]; // "Best" and "Low" are only names.
  const changes = claims.some(({ role, word }) => role === "change" && !ranks.includes(word));
  const isAD20 = !dice.length || dice[0].isOneD20;
  const turnsATarget = says("opposite", "comparison") && bodyHas(...TARGETS);
  const mayBeWords = turnsATarget || (isPlain && (changes || (says("advantage") && isAD20)));
  return mayBeWords ? [{ ...named, role: "label_or_words" }, ...claims] : [named];
}

/** Words elsewhere in the statement may need its parts. @param {Token[]} tokens */
function isPlainSum(tokens) {
  const kinds = ["dice", "number", "inline_open", "inline_close"];
  return tokens.every(({ kind, word }) => kinds.includes(kind) || ["+", "-", "and", "or"].includes(word));
}

/** A rule may end in words such as "at least 10". @param {Token[]} rule @param {Lexicon} lexicon */
function upToATest(rule, lexicon) {
  for (let index = Math.max(1, rule.length - 6); index < rule.length - 1; index++) {
    for (const { role, end } of lexicon.matches(rule, index)) {
      const isComparison = role === "comparison" && rule[index].kind === "word" && end === rule.length - 1;
      if ((role === "test" && end === rule.length) || (isComparison && rule[end].kind === "number"))
        return rule.slice(0, index);
    }
  }
  return rule;
}
