// Reads whatever is typed or pasted, as pasted.py does for the command line.

import { withBudget } from "../budget.js";
import { OddsbookError, quoted } from "../errors.js";
import { definitionsIn, Rulebook } from "../language/syntax/rulebook.js";
import { tidied } from "../language/syntax/scanner.js";
import { NotationError, Span } from "../language/syntax/source.js";
import * as language from "../language/wording.js";
import { limits } from "../limits.js";
import { isProgram, programRolls } from "./programs.js";
import { OfferCheck, TypedError } from "./refusals.js";
import { siteLexicon } from "./spans/lexicon.js";
import { isDefinition, statements } from "./spans/statements.js";
import { spelled, tokensOf } from "./spans/tokens.js";
import { StatementReader } from "./statement-reader.js";
import { Roller, TypedRules } from "./typed-rolls.js";
import { message } from "./wording.js";
/** @import { Statement } from "./spans/statements.js" */
/** @import { TypedRoll } from "./typed-rolls.js" */

/**
 * One roll or more, in the order of the text. Their odds are computed on first use. A sweep's first roll stands for it.
 * @param {string} typed @param {number} [depth] @returns {TypedRoll[]}
 */
export function readRolls(typed, depth, rules = new Rulebook()) {
  if (isProgram(typed)) return programRolls(typed, rules);
  limits.PASTED.check(typed.length, "the text");
  const roller = new Roller(depth, rules);
  return withBudget(quoted(tidied(typed)), () => {
    try {
      // Plain notation does not wait for the words to load.
      if (!typed.trim().includes("\n")) return [roller.typedRoll(typed.trim())];
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
    }
    return readStatements(typed, roller);
  });
}

/** @param {string} typed */
export function statementsOf(typed) {
  return statements(tokensOf(typed), siteLexicon());
}

/** @param {string} typed @param {Roller} outer */
function readStatements(typed, outer) {
  const found = statementsOf(typed);
  const defs = found.filter(isDefinition);
  const definitions = defs.flatMap(({ tokens }) => definitionsIn(spelled(tokens), "", tokens[0].line));
  const roller = defs.length ? new Roller(outer.depth, new TypedRules(definitions, outer.rules)) : outer;
  /** @type {TypedRoll[]} */
  const rolls = [];
  for (const statement of new Set([...defs, ...found])) {
    try {
      rolls.push(...readStatement(typed, statement, roller));
    } catch (error) {
      throw error instanceof TypedError ? withReadableOffers(error, statement, typed, roller) : error;
    }
    limits.SEVERAL.check(rolls.length, "the text");
  }
  if (!rolls.length) throw new OddsbookError(defs.length ? message("only_rules") : language.message("empty"));
  return rolls;
}

/** @param {string} typed @param {Statement} statement @param {Roller} roller */
function readStatement(typed, statement, roller) {
  const reader = new StatementReader(typed, statement, roller);
  if (!isDefinition(statement)) return reader.rolls();
  reader.checkRules();
  return [];
}

/** @param {TypedError} error @param {Statement} statement @param {string} typed @param {Roller} roller */
function withReadableOffers({ span, cause, offers, key, place, replaces, unused }, { tokens }, typed, roller) {
  const check = new OfferCheck((text) => statementsOf(text).forEach((each) => readStatement(text, each, roller)));
  /** @type {[number, number][]} */
  const lines = typed.trim().includes("\n") ? [[0, tokens[0].line]] : [];
  const inItsLine = new Span({ text: span.source.text, lines }, span.start, span.end);
  return new TypedError({ span: inItsLine, cause, offers: check.readable(offers), key }, place, replaces, unused);
}
