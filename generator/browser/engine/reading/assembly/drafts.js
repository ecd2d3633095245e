// One roll while it is being assembled: its parts so far, and the words that bear on it.

import { diceOf, hasRole, OPERANDS } from "../spans/claims.js";
import { Misfit } from "./doubts.js";
/** @import { Claim } from "../spans/claims.js" */

/** @typedef {{role: string, value: string, isSpaced?: boolean}} Part */

const SIDE_ENDS = ["comparison", "and", "or"];

/** @param {Claim} claim @returns {Part} */
export function partOf({ role, value, tokens }) {
  return { role, value, isSpaced: tokens[0].isSpaced };
}

/** @param {string} sign @param {string} number @returns {Part[]} */
export function testParts(sign, number) {
  return [
    { role: "comparison", value: sign, isSpaced: true },
    { role: "number", value: number, isSpaced: true },
  ];
}

export class Draft {
  /** @type {Record<string, Claim>} Words about the whole roll, by role. */
  marks = {};
  /** @type {{claim: Claim, end: number}[]} Each with the number of parts before it. */
  advantages = [];
  /** @type {Part[]} A test that came before the dice. */
  asked = [];

  /** @param {Part[]} parts */
  constructor(parts = [], label = "", isAside = false) {
    this.parts = parts;
    this.label = label;
    this.isAside = isAside;
  }

  get isComplete() {
    return hasRole(this.parts.at(-1), ...OPERANDS, "close");
  }

  get hasDice() {
    return this.parts.some((part) => hasRole(part, "dice", "notation"));
  }

  get hasTest() {
    return this.parts.some(({ role }) => role === "comparison");
  }

  /** The parts before any test. */
  get total() {
    const end = this.parts.findIndex((part) => hasRole(part, ...SIDE_ENDS));
    return this.parts.slice(0, end < 0 ? undefined : end);
  }

  get dice() {
    return this.total.filter(({ role }) => role === "dice").map(({ value }) => diceOf(value));
  }

  get hasD20() {
    return this.dice.some(({ isOneD20 }) => isOneD20);
  }

  /** Whether it starts with a signed number, as what is added to an unwritten d20 does. */
  get isBonus() {
    return ["+", "-"].includes(this.parts[0]?.value) && hasRole(this.parts[1], "number") && !this.hasD20;
  }

  /** Whether its parts are just these. @param {...string} roles */
  is(...roles) {
    return this.parts.length === roles.length && this.parts.every(({ role }, index) => role === roles[index]);
  }

  /** @param {...string} roles */
  isMarked(...roles) {
    return roles.some((role) => role in this.marks);
  }

  /** A second DC, say, would leave the first unread. @param {Claim} claim */
  mark(claim) {
    if (claim.role in this.marks && (claim.value || claim.numbers.length || claim.role === "half"))
      throw new Misfit(claim.tokens);
    this.marks[claim.role] = claim;
  }

  /** The places of the dice in the last sum that has any. @param {number} end */
  diceBefore(end) {
    const found = [];
    for (let index = end - 1; index >= 0; index--) {
      if (hasRole(this.parts[index], ...SIDE_ENDS) && found.length && this.hasTest) break;
      if (hasRole(this.parts[index], "dice")) found.unshift(index);
    }
    return found;
  }

  /** @param {number} index @param {string} value */
  respell(index, value, role = this.parts[index].role) {
    this.parts[index] = { ...this.parts[index], value, role };
  }

  /** Puts the whole total inside some notation. @param {Claim} claim @param {string} before @param {string} after */
  wrap(claim, before, after) {
    if (!this.isComplete || this.hasTest) throw new Misfit(claim.tokens);
    const [first, ...rest] = withoutNeedlessBrackets(this.parts);
    this.parts = [
      { role: "open", value: before },
      { ...first, isSpaced: false },
      ...rest,
      { role: "close", value: after },
    ];
  }
}

/** @param {Part[]} parts */
export function notationOf(parts) {
  const spelling = withoutNeedlessBrackets(parts).map(({ value, isSpaced }) => (isSpaced ? " " : "") + value);
  return spelling.join("").trimStart();
}

/** Stat blocks and macros put them around sums that are only added. @param {Part[]} parts */
export function withoutNeedlessBrackets(parts) {
  /** @type {Part[]} */
  const kept = [];
  /** @type {number[]} */
  const opened = [];
  for (const [index, part] of parts.entries()) {
    const start = part.role === "close" ? opened.pop() : undefined;
    if (start !== undefined && part.value === ")" && isOnlyAdded(kept, start, parts[index + 1])) {
      kept.splice(start, 2, { ...kept[start + 1], isSpaced: kept[start].isSpaced });
      continue;
    }
    if (part.role === "open") opened.push(kept.length);
    kept.push(part);
  }
  return kept;
}

/** @param {Part[]} parts @param {number} opening @param {Part | undefined} following */
function isOnlyAdded(parts, opening, following) {
  const inner = parts.slice(opening + 1);
  if (!inner.length || parts[opening].value !== "(") return false;
  const isSum = inner.every((part) => hasRole(part, "dice", "number") || ["+", "-"].includes(part.value));
  const isAdded = !opening || ["+", "("].includes(parts[opening - 1].value);
  // Around a lone term they say that a test is of its total.
  const endsThere =
    !following || ["+", "-", ")"].includes(following.value) || (opening > 0 && following.role === "comparison");
  return (!opening && !following) || (isSum && isAdded && endsThere);
}
