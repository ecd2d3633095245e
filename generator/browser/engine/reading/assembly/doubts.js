// What keeps a text from having one meaning: a span that fits nowhere, or one that fits in several ways.

/** @import { Token } from "../spans/tokens.js" */

/** @typedef {{key: string, tokens: Token[], meanings: string[]}} Doubt With no meanings, its first sense is plain, and the second only noted. */

export class Misfit extends Error {
  /** @param {Token[]} tokens */
  constructor(tokens, key = "misplaced") {
    super(key);
    this.tokens = tokens;
    this.key = key;
  }
}

/** A text is assembled once with the first meaning of each doubt, and then again for each other meaning. */
export class Doubts {
  /** @type {Doubt[]} */
  met = [];

  /** @param {Record<number, number>} picks By the order in which the doubts are met. */
  constructor(picks = {}) {
    this.picks = picks;
  }

  /** @param {string} key @param {Token[]} tokens @param {...string} meanings */
  choose(key, tokens, ...meanings) {
    return meanings[this.picks[this.met.push({ key, tokens, meanings }) - 1] ?? 0];
  }

  /** Whether to take the second sense of words that have one plain sense. @param {string} key @param {Token[]} tokens */
  isStretched(key, tokens) {
    return this.met.push({ key, tokens, meanings: [] }) - 1 in this.picks;
  }
}
