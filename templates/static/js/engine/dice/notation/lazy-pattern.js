// Compiling every phrase's pattern takes longer than any ordinary answer, and most need a word that the text lacks.

/** @typedef {(string | Needs)[][]} Needs For each of a pattern's alternatives, all that the text must contain. */

// Its groups are plain text, an escaped sign, and a quantifier that allows none.
const PIECE = /(?:([a-z ,;:]+(?![?*{]))|\\(\W)|\\x..|\\.|\[(?:\\.|[^\]\\])*\]|\(\?.|\{[\d,]+\}|.)([?*]|\{0,\d*\})?/g;
const NO_MATCH = /[]/g;

export class LazyPattern {
  /** @type {RegExp | undefined} */
  compiled;

  /** @param {string} source */
  constructor(source) {
    this.source = source;
    this.needs = needsOf(source.matchAll(PIECE)).needs;
  }

  /** A pattern that finds the same in this text. @param {string} text In lower case. */
  for(text) {
    if (!this.compiled && contains(text, this.needs)) this.compiled = new RegExp(this.source, "gi");
    return this.compiled ?? NO_MATCH;
  }
}

/** Reads to the end of a group. @param {Iterator<RegExpMatchArray>} pieces @returns {{needs: Needs, isOptional: boolean}} */
function needsOf(pieces) {
  /** @type {Needs} */
  const needs = [[]];
  for (let next = pieces.next(); !next.done; next = pieces.next()) {
    const [piece, words, sign, quantifier] = next.value;
    if (piece[0] === ")") return { needs, isOptional: Boolean(quantifier) };
    if (piece[0] === "|") needs.unshift([]);
    else if (piece[0] === "(") {
      const group = needsOf(pieces);
      if (!group.isOptional && piece !== "(?!") needs[0].push(group.needs);
    } else if (piece === "[]") needs[0].push([]);
    else if (!quantifier) needs[0].push(words ?? sign ?? "");
  }
  return { needs, isOptional: false };
}

/** @param {string} text @param {string | Needs} needs @returns {boolean} */
function contains(text, needs) {
  if (typeof needs === "string") return text.includes(needs);
  return needs.some((all) => all.every((each) => contains(text, each)));
}
