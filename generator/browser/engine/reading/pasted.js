// Reads whatever is typed or pasted, as pasted.py does for the command line.

import { isProgram, Translator, withoutComments } from "../anydice/translator.js";
import { withBudget } from "../budget.js";
import { OddsbookError, quoted } from "../errors.js";
import { definitionsIn, Rulebook } from "../language/syntax/rulebook.js";
import { lowered, sourceOfLines, tidied } from "../language/syntax/scanner.js";
import { NotationError, Span } from "../language/syntax/source.js";
import { message } from "../language/wording.js";
import { limits } from "../limits.js";
import { isDefinition, joined, statements } from "./lines.js";
import { isProse, OfferCheck, rollsWithin } from "./offers.js";
import { extent, StatementReader } from "./statement.js";
/** @import { Offer, Source } from "../language/syntax/source.js" */
/** @import { Statement } from "./lines.js" */
/** @import { TypedRoll } from "./statement.js" */

/** @typedef {[start: number, end: number]} Place In the text as it was typed. */

/** A refusal that knows its place in the text as it was typed. Each of its offers can be read. */
export class TypedError extends NotationError {
  /**
   * @param {{span: Span, cause: string, offers: Offer[], key: string}} fault
   * @param {Place} place Of the fault. @param {Place} replaces What each offer stands in for.
   */
  constructor({ span, cause, offers, key }, place, replaces) {
    super(span, cause, offers, key);
    this.place = place;
    this.replaces = replaces;
  }

  /** The whole text with an offer taken, to be read again. @param {string} typed @param {Offer} offer */
  withOffer(typed, offer) {
    return typed.slice(0, this.replaces[0]) + offer.text + typed.slice(this.replaces[1]);
  }
}

/**
 * One roll or more, each with its label, its plain notation and its notes. Their odds are computed on first use.
 * @param {string} typed @returns {TypedRoll[]}
 */
export function readRolls(typed, depth = /** @type {number | undefined} */ (undefined), rules = new Rulebook()) {
  limits.PASTED.check(typed.length, "the text");
  const reader = new StatementReader(depth, rules);
  return withBudget(quoted(tidied(typed)), () => {
    const whole = !typed.trim().includes("\n") && reader.plain(typed.trim());
    if (whole) return [whole];
    return isProgram(typed) ? anydiceOutputs(typed, reader) : lines(typed, reader);
  });
}

/** @param {TypedRoll[]} rolls */
function notationOf(rolls) {
  return joined(rolls.map(({ label, roll }) => ({ label, text: roll.text })));
}

/** The defs in a text. They hide the content's rules from that text, but not from each other. */
class TypedRules extends Rulebook {
  /** @param {import("../language/syntax/rulebook.js").Definition[]} definitions @param {Rulebook} outer */
  constructor(definitions, outer) {
    super(definitions);
    this.outer = outer;
  }

  /** @param {string} name */
  get(name) {
    return super.get(name) ?? this.outer.get(name);
  }

  keys() {
    return new Set([...super.keys(), ...this.outer.keys()]).keys();
  }
}

/** @param {string} typed @param {StatementReader} outer */
function lines(typed, outer) {
  const found = statements(typed);
  const defs = found.filter(isDefinition);
  const definitions = defs.flatMap(({ text, line }) => definitionsIn(text, "", line));
  const reader = defs.length ? new StatementReader(outer.depth, new TypedRules(definitions, outer.rules)) : outer;
  /** @type {TypedRoll[]} */
  const rolls = [];
  for (const each of new Set([...defs, ...found])) {
    try {
      if (isDefinition(each)) readDefinition(reader.rules, each.text);
      else rolls.push(...labelledByComment(reader.rolls(each.text), each.comment));
    } catch (error) {
      if (!(error instanceof NotationError) || error.span.source.file) throw error;
      throw placed(withReadableOffers(error, each, reader), each, typed);
    }
    limits.SEVERAL.check(rolls.length, "the text");
  }
  if (!rolls.length) throw new OddsbookError(message(defs.length ? "only_rules" : "empty"));
  return rolls;
}

/** @param {Rulebook} rules @param {string} text */
function readDefinition(rules, text) {
  const own = new TypedRules(definitionsIn(text, "", 1), rules);
  for (const name of own.definitions.keys()) void own.get(name)?.body;
  return text;
}

/** @param {TypedRoll[]} rolls @param {string} comment */
function labelledByComment(rolls, comment) {
  return rolls.length === 1 ? [{ ...rolls[0], label: rolls[0].label || comment }] : rolls;
}

/** @param {NotationError} error @param {Statement} statement @param {StatementReader} reader */
function withReadableOffers(error, statement, reader) {
  const check = new OfferCheck((text) =>
    isDefinition(statement) ? readDefinition(reader.rules, text) : notationOf(reader.rolls(text)),
  );
  const forAWord = isProse(error);
  let offers = check.readable(error.offers, forAWord);
  if (!offers.length && forAWord) offers = check.readable(rollsWithin(statement.text), forAWord);
  else if (!offers.length && check.deadEnd) return check.deadEnd; // Whichever was meant, this is the fault to mend first.
  return new NotationError(error.span, error.cause, offers, error.key);
}

/** @param {NotationError} error @param {Statement} statement @param {string} typed */
function placed({ span, cause, offers, key }, { line, start, end }, typed) {
  /** @type {Source} */
  const source = { text: span.source.text, lines: typed.trim().includes("\n") ? [[0, line]] : [] };
  const fault = { span: new Span(source, span.start, span.end), cause, offers, key };
  return new TypedError(fault, placeOf(span, typed, [start, end]), [start, end]);
}

/**
 * Where the span was typed, within a place. It is all of that if phrases have rewritten the span.
 * @param {Span} span @param {string} typed @param {Place} within @returns {Place}
 */
function placeOf(span, typed, [start, end]) {
  const fault = lowered(span.typed).trim();
  if (!fault) return span.start === span.source.text.length ? [end, end] : [start, end];
  const earlier = lowered(span.source.text.slice(0, span.start)).split(fault).length - 1;
  const between = lowered(typed.slice(start, end)).split(fault);
  if (between.length === 1) return [start, end];
  const first = start + between.slice(0, Math.min(earlier + 1, between.length - 1)).join(fault).length;
  return [first, first + fault.length];
}

/** @param {string} typed @param {StatementReader} reader @returns {TypedRoll[]} */
function anydiceOutputs(typed, reader) {
  const code = withoutComments(typed);
  const source = typed.trim().includes("\n") ? sourceOfLines(code, "", 1) : { text: tidied(code) };
  try {
    const outputs = new Translator(source, extent).program();
    limits.SEVERAL.check(outputs.length, "the text");
    if (!outputs.length) throw new OddsbookError(message("empty"));
    return outputs.map(({ label, notation, span }) => ({
      label,
      typed: span.typed,
      roll: reader.roll(notation),
      notes: [],
    }));
  } catch (error) {
    throw error instanceof NotationError ? placedInProgram(error, source, typed, reader) : error;
  }
}

/**
 * A fault may be in the program, or in the notation that an output became.
 * @param {NotationError} error @param {Source} source @param {string} typed @param {StatementReader} reader
 */
function placedInProgram({ span, cause, offers: own, key }, source, typed, reader) {
  const [context, line] = span.context();
  const all = typed.split("\n");
  const start = all.slice(0, Math.max(line - 1, 0)).reduce((sum, each) => sum + each.length + 1, 0);
  /** @type {Place} */
  const replaces = line ? [start, start + all[line - 1].length] : [0, typed.length];
  const offers = span.source === source ? [...own] : [];
  const plain = key === "unreadable" && !line && /^output (.*?)(?: named ".*")?$/.exec(lowered(context.typed));
  if (plain) offers.push({ text: plain[1], meaning: message("as_notation") });
  const check = new OfferCheck((text) => {
    const rolls = isProgram(text) ? anydiceOutputs(text, reader) : reader.rolls(text);
    return line ? text : notationOf(rolls);
  });
  const place = placeOf(new Span({ text: span.typed }, 0, span.typed.length), typed, replaces);
  return new TypedError({ span, cause, offers: check.readable(offers, true), key }, place, replaces);
}
