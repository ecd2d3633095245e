// Cuts a program into tokens. A change of case ends a word, so `Nd4` is a variable, a sign and a number.

import { quoted } from "../errors.js";
import { refusal } from "./errors.js";

/** @typedef {{kind: string, text: string, at: number, end: number}} Token Its kind is one of PATTERNS, or "end". */

const PATTERNS = Object.entries({
  skipped: /[\s\u200b]+|\\[^\\]*\\/y,
  string: /"[^"]*"|["“][^"”]*["”]/y,
  number: /[0-9]+/y,
  word: /[a-z][a-z_]*|(?:Output|Function|Loop|Result|Set|If|Else)(?![a-z])/y,
  variable: /[A-Z_]+/y,
  sign: /\.\.|[<>!=]=|[-+*/^@#!&|<>=(){}[\],:?−–×÷≤≥≠]/y,
});
/** @type {Record<string, string>} */
const SAME_SIGNS = { "==": "=", "−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=" };
const NAMES_A_VARIABLE = /[A-Z_]\s*:|[Ll]oop|[Ff]unction/;
const STRING_OR_WORD = /"[^"]*"|[A-Za-z_]+/g;
const PLAIN_WORDS = "d output named highest lowest middle count absolute explode of and in".split(" ");

/** @param {string} text @returns {Token[]} */
export function tokens(text) {
  // With no variables, capitals can only be a way of typing, as in OUTPUT 3D6.
  if (!NAMES_A_VARIABLE.test(text))
    text = text.replace(STRING_OR_WORD, (word) =>
      PLAIN_WORDS.includes(word.toLowerCase()) ? word.toLowerCase() : word,
    );
  const found = [];
  for (let at = 0; at < text.length;) {
    const token = tokenAt(text, at);
    if (token.kind !== "skipped") found.push(token);
    at = token.end;
  }
  const end = found.length ? found[found.length - 1].end : 0;
  return [...found, { kind: "end", text: "", at: end, end }];
}

/** @param {string} text @param {number} at @returns {Token} */
function tokenAt(text, at) {
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = at;
    const typed = pattern.exec(text)?.[0];
    if (!typed) continue;
    const spelling = kind === "word" ? typed.toLowerCase() : (SAME_SIGNS[typed] ?? typed);
    return { kind: typed === "d" ? "sign" : kind, text: spelling, at, end: at + typed.length };
  }
  const [character] = text.slice(at, at + 2);
  const key = character === "\\" ? "open_comment" : '"“'.includes(character) ? "open_string" : "stray_character";
  throw refusal(key, at, { character: quoted(character) });
}
