// Finds the sums of dice in a frame's prose, and what the words around each say of it.

import { hasRole } from "../spans/claims.js";
/** @import { Claim } from "../spans/claims.js" */

/**
 * @typedef {object} Amount Its numbers are places among the claims.
 * @property {number} start With any printed average, and words such as "an extra".
 * @property {number[]} parts
 * @property {number} end After its words for damage.
 * @property {number[]} used
 * @property {number} sentence
 * @property {string} joiner What comes just before it: plus, and, or, comma, or nothing.
 * @property {boolean} isAdjacent Only the joiner lies between it and the last amount.
 * @property {boolean} followsAClause A verb or a save does.
 * @property {boolean} isDamage
 * @property {boolean} isDirect It comes straight after "Hit:".
 * @property {boolean} isLater
 * @property {boolean} isExtra
 * @property {number} [conditionBefore]
 * @property {number} [conditionAfter]
 */

const MOST_TYPE_WORDS = 3; // Between the dice and "damage", for a type that is not known.
const CONDITIONS = ["condition", "timing"];
/** @type {Record<string, string>} */
const JOINERS = { plus: "plus", and: "and", or: "or", separator: "comma" };

/** @param {number} start @param {number} end */
function range(start, end) {
  return Array.from({ length: Math.max(0, end - start) }, (_, i) => start + i);
}

/** @param {Claim[]} claims @param {number | undefined} hit @param {Set<number>} taken */
export function amountsIn(claims, hit, taken) {
  /** @type {Amount[]} */
  const amounts = [];
  for (let index = 0; index < claims.length;) {
    const first = index + +(claims[index].role === "average");
    const parts = range(first, taken.has(index) ? first : endOfSum(claims, first));
    const last = amounts.at(-1);
    const amount = parts.length > 0 && amountAt(claims, index, parts, hit, last);
    if (amount && (parts.some((each) => claims[each].role === "dice") || isFlatDamage(claims, amount, last))) {
      amounts.push(amount);
      index = amount.end;
    } else index++;
  }
  return amounts;
}

/** Other numbers are prose, as in "dealing 5 slashing damage to the net". @param {Claim[]} claims @param {Amount} amount @param {Amount} [last] */
function isFlatDamage(claims, { start, parts, end, sentence, joiner, isDirect }, last) {
  const isTyped = parts.length === 1 && hasRole(claims[parts[0] + 1], "damage", "later");
  const isAdded = last?.sentence === sentence && ["plus", "and", "comma"].includes(joiner);
  return isTyped && (isDirect || hasRole(claims[start - 1], "failure") || isAdded || hasRole(claims[end], "plus"));
}

/** After the longest run of dice, numbers, signs and whole brackets. @param {Claim[]} claims @param {number} start */
function endOfSum(claims, start) {
  let [end, depth, wantsOperand] = [start, 0, true];
  for (let index = start; index < claims.length; index++) {
    const { role, tokens } = claims[index];
    const countsDice = role === "dice" && hasRole(claims[index - 1], "close") && !tokens[0].isSpaced;
    if (wantsOperand && (role === "dice" || role === "number")) wantsOperand = false;
    else if (wantsOperand && role === "open") depth++;
    else if (!wantsOperand && role === "close" && depth) depth--;
    else if (!wantsOperand && (role === "operator" || (role === "plus" && depth))) wantsOperand = true;
    else if (wantsOperand || !countsDice) break;
    if (!wantsOperand && !depth) end = index + 1;
  }
  return end;
}

/** @param {Claim[]} claims @param {number} first @param {number[]} parts @param {number | undefined} hit @param {Amount} [last] @returns {Amount} */
function amountAt(claims, first, parts, hit, last) {
  let start = first;
  while (start && (claims[start - 1].role === "extra" || ["a", "an"].includes(claims[start - 1].word))) start--;
  const afterParts = parts[parts.length - 1] + 1;
  const end = endOfDamageWords(claims, afterParts);
  let sentence = start;
  while (sentence && claims[sentence - 1].word !== "." && claims[sentence - 1].role !== "field") sentence--;
  const before = claims[Math.max(0, start - 1)];
  const joiner = before.word === "+" ? "plus" : (JOINERS[before.role] ?? "");
  const between = last ? claims.slice(last.end, start) : [];
  const afterHit = hit !== undefined && hit < start ? hit + 1 : 0;
  const isNamedDamage = hasRole(before, "damage", "field") && /damage|dmg/.test(before.word);
  const words = range(afterParts, end).filter((index) => hasRole(claims[index], "damage", "later"));
  return {
    start,
    parts,
    end,
    used: [...range(start, first), ...(claims[first].value ? [first] : []), ...parts, ...words],
    sentence,
    joiner,
    isAdjacent: Boolean(last) && between.every(({ role }) => role in JOINERS || role === "operator"),
    followsAClause: joiner !== "plus" && between.some((claim) => hasRole(claim, "deals", "save", "dc", "subject")),
    isDamage: words.length > 0 || isNamedDamage,
    isDirect: afterHit > 0 && claims.slice(afterHit, start).every(isPadding),
    isLater: words.some((index) => claims[index].role === "later"),
    isExtra: start < first && claims[first - 1].role === "extra" && !joiner,
    conditionBefore: range(Math.max(sentence, afterHit), first).find((index) => hasRole(claims[index], ...CONDITIONS)),
    conditionAfter: conditionFrom(claims, end),
  };
}

/** @param {Claim} claim */
function isPadding(claim) {
  return hasRole(claim, "subject", "deals") || [".", ",", ":"].includes(claim.word);
}

/** @param {Claim[]} claims @param {number} start */
function endOfDamageWords(claims, start) {
  let end = start;
  for (let index = start; index < claims.length; index++) {
    const isFinished = end > start && claims[end - 1].role === "damage";
    if (hasRole(claims[index], "damage", "later")) end = index + 1;
    else if (isFinished || index - end >= MOST_TYPE_WORDS || !hasRole(claims[index], "unknown", "close")) break;
  }
  return end;
}

/** The place of any, up to the end of the clause. @param {Claim[]} claims @param {number} start */
function conditionFrom(claims, start) {
  const [first, second] = claims.slice(start, start + 2).map(({ tokens }) => tokens[0].word);
  // "to undead"
  if (first === "to" && second && !["the", "a", "each", "all", "that", "it", "you"].includes(second)) return start;
  for (let index = start; index < claims.length; index++) {
    const claim = claims[index];
    if (hasRole(claim, ...CONDITIONS, "versus")) return index;
    if ([".", "("].includes(claim.word) || claim.role in JOINERS || hasRole(claim, "failure", "half_on_success", "hit"))
      break;
  }
}
