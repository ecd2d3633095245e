// Reading what was typed, whatever kind of question it is.

/** Forgive case, spaces and pasted signs, as the command line does. @param {string} typed */
export function tidy(typed) {
  /** @type {Record<string, string>} */
  const signs = { "×": "*", "÷": "/", "＋": "+", "≥": ">=", "≤": "<=", "≠": " != ", "\u200b": "", "\ufeff": "" };
  return typed
    .replace(/[−–—‐‑‒﹣－]/g, "-")
    .replace(/[×÷＋≥≤≠\u200b\ufeff]/g, (sign) => signs[sign])
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/\s+/g, " ")
    .trim();
}

/** Takes options such as "6 tries" out of a question, wherever they stand. */
export class Options {
  /** @param {string} text */
  constructor(text) {
    this.rest = text.replace(/(^| )--(?=[a-z])/g, "$1");
  }

  /** @param {RegExp} pattern @returns {string | undefined} Its first group. */
  take(pattern) {
    const found = new RegExp(`(?:^|[ ,]+)${pattern.source}(?=$|[ ,])`).exec(this.rest);
    if (found) this.rest = this.rest.replace(found[0], "").replace(/^[ ,]+|[ ,]+$/g, "");
    return found?.[1];
  }
}
