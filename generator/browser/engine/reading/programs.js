// Reads AnyDice's programs and expressions.

import * as translator from "../anydice/translator.js";
import { OddsbookError } from "../errors.js";
import { Roll } from "../language/roll.js";
import { sourceOfLines, tidied } from "../language/syntax/scanner.js";
import { NotationError } from "../language/syntax/source.js";
import { message } from "../language/wording.js";
import { limits } from "../limits.js";
import { TypedError } from "./refusals.js";
/** @import { Place } from "./spans/tokens.js" */
/** @import { Roller, TypedRoll } from "./typed-rolls.js" */

export const isProgram = translator.isProgram;

/** Empty unless the text is an expression that only AnyDice would write. @param {string} text */
export function expressionNotation(text) {
  if (!translator.isExpression(text)) return "";
  return new translator.Translator({ text: tidied(translator.withoutComments(text)) }, extent).loneExpression();
}

/** @param {string} typed @param {Roller} roller @returns {TypedRoll[]} */
export function programRolls(typed, roller) {
  const code = translator.withoutComments(typed);
  const source = typed.trim().includes("\n") ? sourceOfLines(code, "", 1) : { text: tidied(code) };
  try {
    const outputs = new translator.Translator(source, extent).program();
    limits.SEVERAL.check(outputs.length, "the text");
    if (!outputs.length) throw new OddsbookError(message("empty"));
    return outputs.map(({ label, notation, span }) => ({
      label,
      typed: span.typed,
      roll: roller.roll(notation),
      notes: [],
    }));
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    const start = typed.indexOf(error.span.typed);
    /** @type {Place} */
    const place = start < 0 ? [0, typed.length] : [start, start + error.span.typed.length];
    throw new TypedError({ span: error.span, cause: error.cause, offers: [], key: error.key }, place, place);
  }
}

/** @param {string} notation @returns {[number, number]} */
function extent(notation) {
  const { outcomes } = new Roll(notation).distribution;
  return [outcomes[0], outcomes[outcomes.length - 1]];
}
