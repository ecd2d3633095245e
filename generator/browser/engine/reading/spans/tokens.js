// Cuts typed text into tokens, each of which knows where it was typed.

import { lowered, tidied } from "../../language/syntax/scanner.js";
import { data } from "../wording.js";

/**
 * @typedef {[start: number, end: number]} Place
 * @typedef {object} Token
 * @property {string} kind One of those in tokens.toml.
 * @property {string} text As typed, with pasted signs in their plain form.
 * @property {string} word The same in lower case.
 * @property {number} start
 * @property {number} end
 * @property {boolean} isSpaced Whether a space or a line break comes before it.
 * @property {number} line
 */

const PASSED_OVER = "\0";
export const OPENERS = ["(", "{", "["];
export const CLOSERS = [")", "}", "]"];
/** @type {Record<string, string>} */
const INLINE = { inline_open: "(", inline_close: ")" };

/** @type {{markup: RegExp[], kinds: string[], anyToken: RegExp} | undefined} */
let patterns;

function compiled() {
  const { markup, kinds } = data().tokens;
  const groups = Object.values(kinds).map((pattern) => `(${pattern})`);
  return {
    markup: markup.map((pattern) => new RegExp(pattern, "g")),
    kinds: Object.keys(kinds),
    anyToken: new RegExp(`(?![\\s\\0])(?:${groups.join("|")})`, "g"),
  };
}

/** @param {string} typed @returns {Token[]} */
export function tokensOf(typed) {
  const { markup, kinds, anyToken } = (patterns ??= compiled());
  let plain = lowered(typed.replace(/[^\0-\x7f]/g, plainCharacter));
  for (const pattern of markup) plain = plain.replace(pattern, (_, a, inner, b) => masked(a) + inner + masked(b));
  let [start, end, line] = [0, 0, 1];
  return [...plain.matchAll(anyToken)].map((found) => {
    const kind = kinds[found.slice(1).findIndex((group) => group !== undefined)];
    const isSpaced = /\s/.test(plain.slice(end, found.index));
    line += typed.slice(start, found.index).split("\n").length - 1;
    [start, end] = [found.index, found.index + found[0].length];
    const text = INLINE[kind] ?? tidied(typed.slice(start, end));
    return { kind, text, word: text.toLowerCase(), start, end, isSpaced, line };
  });
}

/** One character for one, so that each keeps its place. @param {string} character */
function plainCharacter(character) {
  if (/[^\S\ufeff]|\x85/.test(character)) return " ";
  const plain = tidied(character) || PASSED_OVER;
  return plain.length === 1 ? plain : character;
}

/** @param {string} markup */
function masked(markup) {
  return markup.replace(/\S/g, PASSED_OVER);
}

/** On one line, with single spaces. @param {Token[]} tokens */
export function spelled(tokens) {
  return tokens.map((token, index) => (index && token.isSpaced ? " " : "") + token.text).join("");
}

/** @param {Token[]} tokens @returns {Place} */
export function placeOf(tokens) {
  return [tokens[0].start, tokens[tokens.length - 1].end];
}

/** Where each token starts in their spelling. @param {Token[]} tokens */
export function offsets(tokens) {
  let end = 0;
  return tokens.map((token, index) => {
    const start = end + +(index > 0 && token.isSpaced);
    end = start + token.text.length;
    return start;
  });
}

/** Where a stretch of their spelling was typed. @param {Token[]} tokens @param {number} start @param {number} end @returns {Place} */
export function typedPlace(tokens, start, end) {
  const touched = offsets(tokens)
    .map((at, index) => ({ at, token: tokens[index] }))
    .filter(({ at, token }) => at < end && at + token.text.length > start);
  if (!touched.length) return [placeOf(tokens)[1], placeOf(tokens)[1]];
  const [first, last] = [touched[0], touched[touched.length - 1]];
  const beyond = last.at + last.token.text.length - end;
  return [first.token.start + Math.max(0, start - first.at), last.token.end - Math.max(0, beyond)];
}

/** 1 for an opening bracket, and −1 for a closing one. @param {Token} token */
export function deepens({ word }) {
  return +OPENERS.includes(word) - +CLOSERS.includes(word);
}

/** How many brackets hold each token. A bracket lies outside itself. @param {Token[]} tokens */
export function depths(tokens) {
  let depth = 0;
  return tokens.map((token) => {
    const outer = Math.max(0, depth + Math.min(0, deepens(token)));
    depth = outer + Math.max(0, deepens(token));
    return outer;
  });
}

/** The index after the bracket that closes this one. @param {Token[]} tokens @param {number} opening */
export function afterBrackets(tokens, opening) {
  for (let index = opening, depth = 0; index < tokens.length; index++) {
    depth += deepens(tokens[index]);
    if (!depth) return index + 1;
  }
}
