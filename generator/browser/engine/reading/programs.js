// Tells AnyDice's programs and expressions from our notation.

import { ProgramError } from "../anydice/errors.js";
import { outputRolls } from "../anydice/roll.js";
import { OddsbookError } from "../errors.js";
import { NotationError, Span } from "../language/syntax/source.js";
import { message } from "./wording.js";
/** @import { Rulebook } from "../language/syntax/rulebook.js" */
/** @import { TypedRoll } from "./typed-rolls.js" */

const OUTPUT = "(?:[Oo]utput|OUTPUT(?![A-Z]))(?![a-z_]| ?:)"; // With a colon it is a label.
const OPENS_A_LINE = new RegExp(
  String.raw`(?:^|[\n\\])[^\S\n]*(?:${OUTPUT}|[Ll]oop [A-Z_]+ over|[Ff]unction ?:(?! ?[0-9]*d[0-9{])|[Ss]et ["“])`,
);
const OPENS_THE_TEXT = new RegExp(String.raw`^\s*(?:[A-Z_]+\s*:|if\b|\\|loop|function|set\b)[^]*?[^a-z]${OUTPUT}`);
const NAMES_ITS_OWN = /(?:^|\s)(?:def|let) output\b/i;
const MAY_CALL_A_RULE = /^\s*output\s*(?:[-+*/(<>=,]|$)/i;
const BUILT_IN = /\[ ?(?:highest|lowest|middle|count|absolute|explode|maximum|sort|reverse) |\[[^[]* contains /i;
const POSITION_OR_COMMENT = /[0-9}] ?@ ?\(?[0-9]* ?d|\\.*\\/i;

/** @param {string} typed */
export function isProgram(typed) {
  return (OPENS_A_LINE.test(typed) || OPENS_THE_TEXT.test(typed)) && !NAMES_ITS_OWN.test(typed);
}

/** @param {string} typed @param {Rulebook} rules */
export function programRolls(typed, rules) {
  if (MAY_CALL_A_RULE.test(typed) && rules.get("output")) throw new OddsbookError(message("rule_or_program"));
  return rollsOf(typed);
}

/** Undefined unless the text is an expression that only AnyDice would write. @param {string} text */
export function expressionRoll(text) {
  const joinsTests = /[&|]/.test(text) && /[<>=]/.test(text);
  if (!joinsTests && !BUILT_IN.test(text) && !POSITION_OR_COMMENT.test(text)) return undefined;
  try {
    const [found] = rollsOf(text);
    found.roll.text = text; // Its comment may be all that marks it as AnyDice's.
    return found;
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    const start = Math.min(error.at ?? 0, text.length - 1);
    throw new NotationError(new Span({ text }, start, start + 1), error.cause, [], "anydice");
  }
}

/** @param {string} text @returns {TypedRoll[]} */
function rollsOf(text) {
  const { rolls, notes } = outputRolls(text);
  const ofTheFirst = notes.map((note) => ({ text: note }));
  return rolls.map((roll, place) => ({ label: roll.label, typed: roll.text, roll, notes: place ? [] : ofTheFirst }));
}
