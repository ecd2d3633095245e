// A position in an expression, and the forgiving of case, spaces and pasted signs.

import { quoted } from "../../errors.js";
import { limits } from "../../limits.js";
import { message } from "../wording.js";
import { Span } from "./source.js";

/** @typedef {import("./source.js").Source} Source */

/** @type {Record<string, string>} */
const PASTED = { "×": "*", "÷": "/", "＋": "+", "≥": ">=", "≤": "<=", "≠": " != ", "\u200b": "", "\ufeff": "" };
// With those of the Latin, Greek and Cyrillic alphabets, so that their words are quoted whole.
export const TWO_LETTERS = /[a-zÀ-ɏͰ-ӿ]{2}/y;
export const WORD = / ?([a-z_][a-z0-9_]*)/y;
export const SIGNED = / ?([-+]? ?[0-9]+)/y;

/** @param {string} typed */
export function tidied(typed) {
  return typed
    .replace(/[−–—‐‑‒﹣－]/g, "-")
    .replace(/[×÷＋≥≤≠\u200b\ufeff]/g, (sign) => PASTED[sign])
    .replace(/[\s\x1c-\x1f\x85]+/g, " ")
    .trim();
}

/** Only A to Z, so that every character keeps its place. @param {string} text */
export function lowered(text) {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Text whose refusals give a line number. @param {string} typed @param {string} file @param {number} firstLine @returns {Source} */
export function sourceOfLines(typed, file, firstLine) {
  let text = "";
  /** @type {[number, number][]} */
  const lines = [];
  for (const [place, line] of typed.split("\n").map(tidied).entries()) {
    if (!line) continue;
    text += text && " ";
    lines.push([text.length, firstLine + place]);
    text += line;
  }
  return { text, file, lines };
}

export class Scanner {
  at = 0;

  /** @param {Source} source */
  constructor(source) {
    limits.LENGTH.check([...source.text].length, "the expression");
    this.source = source;
    this.text = source.text;
    this.lowered = lowered(source.text);
  }

  /** @param {RegExp} pattern A sticky one. */
  peek(pattern, at = this.at) {
    pattern.lastIndex = at;
    return pattern.exec(this.lowered);
  }

  /** @param {RegExp} pattern */
  take(pattern) {
    const found = this.peek(pattern);
    if (found) this.at += found[0].length;
    return found;
  }

  /** @param {string} sign */
  takeSign(sign) {
    const start = this.nextStart();
    const found = this.lowered.startsWith(sign, start);
    if (found) this.at = start + sign.length;
    return found;
  }

  nextWord() {
    return this.peek(WORD)?.[1] ?? "";
  }

  /** @param {string} word */
  takeWord(word) {
    return this.nextWord() === word && this.takeSign(word);
  }

  /** @param {string} sign */
  require(sign) {
    if (!(/[a-z]/.test(sign) ? this.takeWord(sign) : this.takeSign(sign))) throw this.expected("want_sign", { sign });
  }

  nextStart() {
    return this.at + +(this.lowered[this.at] === " ");
  }

  /** The place after the bracket that closes this one. @param {number} opening */
  afterBrackets(opening) {
    for (let place = opening, depth = 0; place < this.text.length; place++) {
      depth += +(this.text[place] === "(") - +(this.text[place] === ")");
      if (!depth) return place + 1;
    }
    return this.text.length;
  }

  /** @param {number} start */
  since(start) {
    return new Span(this.source, start, this.at);
  }

  /** @param {RegExpExecArray} found */
  spanOf(found) {
    return new Span(this.source, found.index, found.index + found[0].length);
  }

  /** @param {string} typed */
  number(typed) {
    const digits = typed.replace(/[-+ ]/g, "");
    if (digits.length > limits.DIGITS.most) limits.DIGITS.check(digits.length, quoted(this.text));
    return typed.includes("-") ? 0 - Number(digits) : Number(digits);
  }

  /** Quotes from the start of a word, even if its first letters could be read. @param {string} key */
  expected(key, values = {}) {
    let start = this.nextStart();
    while (start && this.peek(TWO_LETTERS, start - 1)) start--;
    const [rest, wanted] = [this.text.slice(start), message(key, values)];
    const unread = new Span(this.source, start, start + rest.split(" ")[0].length);
    if (!rest) return unread.error("ends_early", { wanted });
    const character = [...this.text.slice(unread.context()[0].start, start)].length + 1;
    return unread.error("unreadable", { text: quoted(unread.typed, 40), character, wanted });
  }
}
