// A question, a phrase or a label as a list of words, so that the ways of spelling one thing come out alike.

import { siteLexicon } from "../spans/lexicon.js";
import { tokensOf } from "../spans/tokens.js";
import { data } from "../wording.js";
/** @import { Token } from "../spans/tokens.js" */

/** @typedef {{text: string, start: number, end: number, isSpaced: boolean}} Word */

/**
 * @param {string} typed
 * @param {(word: string) => boolean} isName Letters and digits stay apart, as in ac16, but not in a name such as pf2e.
 * @returns {Word[]}
 */
export function wordsOf(typed, isName = () => true) {
  const tokens = siteLexicon().translated(tokensOf(typed));
  /** @type {Word[]} */
  const words = [];
  for (let at = 0; at < tokens.length;) {
    const [text, length] = nameAt(tokens, at, isName) ?? signedAt(tokens, at) ?? [plain(tokens[at].word), 1];
    const { start, isSpaced } = tokens[at];
    if (!isPunctuation(tokens, at) || length > 1)
      words.push({ text, start, end: tokens[at + length - 1].end, isSpaced });
    at += length;
  }
  return words;
}

/** @param {string} text */
export function textsOf(text) {
  return wordsOf(text).map((word) => word.text);
}

/** @param {Token[]} tokens @param {number} at @param {(word: string) => boolean} isName @returns {[string, number] | undefined} */
function nameAt(tokens, at, isName) {
  if (["d", "&", "d"].every((word, i) => tokens[at + i]?.word === word)) return ["dnd", 3];
  let end = at;
  while (["word", "number"].includes(tokens[end]?.kind) && (end === at || !tokens[end].isSpaced)) end++;
  const name = plain(tokens.slice(at, end).reduce((text, { word }) => text + word, ""));
  return end > at + 1 && isName(name) ? [name, end - at] : undefined;
}

/** A sign stays with its number: +2, d8 - 2, and the 3+ of "3+ 4+". @param {Token[]} tokens @param {number} at @returns {[string, number] | undefined} */
function signedAt(tokens, at) {
  const [before, { kind, word, isSpaced }, next, afterNext] = [-1, 0, 1, 2].map((step) => tokens[at + step]);
  if (kind === "number" && next?.word === "+" && !next.isSpaced && afterNext?.isSpaced) return [`${word}+`, 2];
  if (kind === "face" && before?.word === "on") return [`${parseInt(word)}+`, 1]; // "Hitting on 3s"
  const isInARange = before?.kind === "number" && !isSpaced;
  return ["+", "-"].includes(word) && next?.kind === "number" && !isInARange ? [word + next.word, 2] : undefined;
}

/** @param {Token[]} tokens @param {number} at */
function isPunctuation(tokens, at) {
  const isHyphen = tokens[at].word === "-" && tokens[at + 1]?.kind === "word";
  return isHyphen || data().words.games.punctuation.includes(tokens[at].word);
}

/** Without accents, in the singular, and in its usual spelling. @param {string} word */
function plain(word) {
  const bare = word.normalize("NFKD").replace(/\p{M}|['’]/gu, "");
  const { synonyms } = data().words.games;
  return Object.hasOwn(synonyms, bare) ? synonyms[bare] : bare.replace(/(ss)es$|(\p{L}{2}[^s])s$/u, "$1$2");
}

/** @param {string} word */
export function isNumber(word) {
  return /^[-+]?\d+$/.test(word);
}

/** @param {string} word */
export function isDice(word) {
  return /^\d*d\d/.test(word);
}

/** It may be left over from a question that is still understood. @param {string} word */
export function isFiller(word) {
  return data().words.games.filler.includes(word);
}
