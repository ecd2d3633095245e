// Reads a typed question about ability scores.

import { Refusal } from "../refusal.js";
import { Options } from "./typed.js";

/**
 * @typedef {object} Rolling What is left out is as the method has it.
 * @property {string} method The name of one, or the roll for a score. Empty for none.
 * @property {number} [rolls]
 * @property {number} [tries]
 * @typedef {Rolling & {minimums: (number | undefined)[], inOrder?: boolean}} MinimumsQuestion
 * @typedef {Rolling & {scores: number[]}} RateQuestion
 * @typedef {{kind: "minimums", args: MinimumsQuestion} | {kind: "rate", args: RateQuestion}} StatsRequest
 */

const OPENING = /^(?:(?:stats? )?(rate)(?: my)?(?: array| scores| stats)?|stats?|scores?):? ?(?=\[?-?\d+(?![\ddw]))/;
// A number before a sign, as in "6 + 2d6", is part of the roll.
const NUMBERS = /^\[?((?:-?\d+(?:\]? ?$|\]?[ ,;/]+(?![ +*]|- )))*)(.*)$/;

/** Undefined if it is not about ability scores. @param {string} text Tidied. @returns {StatsRequest | undefined} */
export function readStats(text) {
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const words = new Options(text.slice(opening[0].length));
  const [tries, rolls] = [count(words, "tries", "try"), count(words, "rolls", "roll")];
  const inOrder = words.take(/(in[- ]order)/)
    ? true
    : words.take(/(arranged(?: freely)?|(?:in )?any[- ]order)/)
      ? false
      : undefined;
  const [, list, rest] = NUMBERS.exec(words.rest) ?? [];
  if (/^[dw] ?\d/.test(rest) && /\d $/.test(list)) {
    const offers = [` 1${rest}`, rest].map((roll) => text.replace(` ${rest}`, roll));
    throw new Refusal(`The number before “${rest}” could be a score, or how many dice it rolls.`, { offers });
  }
  const numbers = (list.match(/-?\d+/g) ?? []).map(Number);
  const rolling = { method: rest.replace(/^(?:method|score)[ =]/, "").replace(/^(["'])(.*)\1$/, "$2"), rolls, tries };
  if (opening[1]) return { kind: "rate", args: { scores: numbers, ...rolling } };
  return { kind: "minimums", args: { minimums: numbers, inOrder, ...rolling } };
}

/** "6 tries" or "tries 6", but not the 15 of "3 tries 15 14". @param {Options} words @param {string} many @param {string} one */
function count(words, many, one) {
  const after = words.take(new RegExp(String.raw`${many}[ =]?(\d+)(?![\ddw]|[ ,]+\d+(?![\ddw]| ?tr[iy]| ?roll))`));
  const found = after ?? words.take(new RegExp(String.raw`(\d+) ?(?:${many}|${one})`));
  return found === undefined ? undefined : Number(found);
}
