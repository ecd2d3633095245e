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
