// Reads one statement as rolls, and points any refusal at what was typed.

import { parse } from "../language/syntax/parser.js";
import { definitionsIn } from "../language/syntax/rulebook.js";
import { sourceOfLines } from "../language/syntax/scanner.js";
import { NotationError } from "../language/syntax/source.js";
import { parseSweep } from "../language/syntax/sweep.js";
import { limits } from "../limits.js";
import { labelNote } from "./label-notes.js";
import { commentOffers, joined, Reading } from "./meanings.js";
import { oddities } from "./oddities/find.js";
import { withoutCriticals } from "./oddities/other-rollers.js";
import { expressionRoll } from "./programs.js";
import { located, quotedPlaces, refusal, runsOfWords, TypedError } from "./refusals.js";
import { claimsOf } from "./spans/claims.js";
import { siteLexicon } from "./spans/lexicon.js";
import { claimsIn, piecesOf } from "./spans/pieces.js";
import { placeOf, spelled } from "./spans/tokens.js";
import { TypedRules } from "./typed-rolls.js";
import { message } from "./wording.js";
/** @import { Offer } from "../language/syntax/source.js" */
/** @import { Question } from "./assembly/questions.js" */
/** @import { Statement } from "./spans/statements.js" */
/** @import { Token } from "./spans/tokens.js" */
/** @import { Roller, TypedRoll } from "./typed-rolls.js" */

const ABOUT_WORDS = ["unreadable", "unknown_name", "needs_brackets", "ends_early"]; // What the parser says of prose.

export class StatementReader {
  /** @type {{piece: Token[], error: NotationError}[]} For each piece that is not notation. */
  parseErrors = [];
  /** @type {Map<string, TypedRoll | undefined>} By the text of such a piece. */
  ofAnyDice = new Map();

  /** @param {string} typed @param {Statement} statement @param {Roller} roller */
  constructor(typed, statement, roller) {
    this.typed = typed;
    this.statement = statement;
    this.roller = roller;
    this.tokens = statement.tokens;
    this.hasRules = roller.rules instanceof TypedRules; // Then a strange word is more likely a mistyped name.
  }

  checkRules() {
    const rules = new TypedRules(definitionsIn(spelled(this.tokens), "", 1), this.roller.rules);
    try {
      for (const [name, { text }] of rules.definitions) {
        const found = oddities(rules.get(name)?.body ?? 0, sourceOfLines(text, "", 1));
        for (const oddity of found) if (!oddity.isNote) throw oddity.error();
      }
    } catch (error) {
      throw error instanceof NotationError ? this.placed(error, error.offers, this.tokens) : error;
    }
  }

  rolls() {
    limits.LENGTH.check([...spelled(this.tokens)].length, "the expression");
    const { comment } = this.statement;
    const doubt = comment && commentOffers(this.tokens, comment);
    if (doubt)
      throw refusal([...this.tokens, comment], placeOf([comment]), message(doubt.key), doubt.offers, doubt.key);
    const { questions, unused: leftOver, notes } = this.meaning();
    limits.SEVERAL.check(questions.length, "the text");
    const rolls = questions.map((_, index) => this.roll(questions, index));
    for (const { index, text, notation } of notes) rolls[index].notes.push(...this.roller.notes(text, notation));
    const [main, unused] = [rolls.find(({ isAside }) => !isAside), runsOfWords(leftOver, this.tokens)];
    const isOneTotal = main && rolls.filter(({ isAside }) => !isAside).length === 1 && !main.roll.isTest;
    const obeyed = isOneTotal && labelNote(this.tokens, main.roll.text, siteLexicon());
    if (obeyed) main.notes.push(...this.roller.notes(...obeyed));
    if (main && unused.length) {
      main.notes.push({ text: message("unused", { words: quotedPlaces(this.typed, unused) }) });
      main.unused = unused;
    }
    if (comment && rolls.length === 1) rolls[0].label ||= comment.text.replace(/^[#/ ]+/, "");
    return rolls;
  }

  meaning() {
    const { frame } = this.statement;
    const claims = frame ?? claimsIn(this.tokens, siteLexicon(), (piece) => this.notationOf(piece), this.hasRules);
    try {
      return new Reading(this.typed, this.tokens, claims, Boolean(frame)).meaning(siteLexicon());
    } catch (error) {
      throw (error instanceof TypedError && this.parserError(error)) || error;
    }
  }

  /** @param {Token[]} piece */
  notationOf(piece) {
    const text = spelled(piece);
    try {
      void (parseSweep({ text }, this.roller.rules) ?? parse({ text }, this.roller.rules));
      return /^[/!.]/.test(text) || piece[0].kind === "inline_open" ? "" : text;
    } catch (error) {
      if (!(error instanceof NotationError) || error.span.source.file) throw error;
      const mayBeOfTotal = error.key === "count_or_total" && error.span.typed.includes(" ");
      // It is refused in its turn, with the other rolls in its offers.
      if (!ABOUT_WORDS.includes(error.key) && !mayBeOfTotal && !hasProse(piece)) return text;
      this.parseErrors.push({ piece, error });
    }
    try {
      this.ofAnyDice.set(text, expressionRoll(text));
      return this.ofAnyDice.get(text) ? text : "";
    } catch (error) {
      throw error instanceof NotationError ? this.placed(error, [], piece) : error;
    }
  }

  /** @param {Question[]} questions @param {number} index @returns {TypedRoll} */
  roll(questions, index) {
    const { label, notation, isAside } = questions[index];
    const bodies = piecesOf(this.tokens).map(({ body }) => body);
    const body = bodies.length === questions.length && !this.statement.frame ? bodies[index] : this.tokens;
    try {
      return {
        ...(this.ofAnyDice.get(notation) ?? this.roller.typedRoll(notation)),
        label,
        typed: spelled(body),
        isAside,
      };
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      /** @param {string} text */
      const withIt = (text) =>
        questions.map((each, i) => (i === index ? { label, notation: text, isAside: false } : each));
      const offers = offersOf(error).map(({ text, meaning }) => ({ text: joined(withIt(text)), meaning }));
      throw this.placed(error, offers, body);
    }
  }

  /** Of notation with a fault, the parser knows best what is wrong. @param {TypedError} refused */
  parserError({ key, place: [at], offers: found }) {
    if (!["unknown_words", "misplaced", "no_dice"].includes(key)) return undefined;
    for (const { piece, error } of this.parseErrors) {
      const [start, end] = placeOf(piece);
      const isNotation = !ABOUT_WORDS.includes(error.key) || this.hasRules || !hasProse(piece);
      if (at < start || at >= end || !isNotation) continue;
      const before = spelled(this.tokens.filter((token) => token.end <= start));
      const after = spelled(this.tokens.filter((token) => token.start >= end));
      const offers = offersOf(error).map(({ text, meaning }) => ({
        text: `${before} ${text}${after}`.trim(),
        meaning,
      }));
      return this.placed(error, offers.length ? offers : found, piece);
    }
  }

  /** @param {NotationError} error @param {Offer[]} offers @param {Token[]} within */
  placed(error, offers, within) {
    if (error.span.source.file) return error; // The fault is in one of the content's rules.
    const [place, cause] = [located(error.span, within.length ? within : this.tokens), String(error.cause)];
    const ofTyped = place ? cause : cause.replaceAll(`"${error.span.typed.trim()}"`, "it");
    return refusal(this.tokens, place ?? placeOf(this.tokens), ofTyped, offers, error.key);
  }
}

/** @param {NotationError} error */
function offersOf({ span, key, offers }) {
  const text = withoutCriticals(span.source.text);
  const isAboutCriticals = ["strict_condition", "unreadable"].includes(key) && text !== span.source.text;
  return isAboutCriticals ? [...offers, { text, meaning: message("without_criticals") }] : offers;
}

/** A word that is no part of a call, and touches no dice. @param {Token[]} piece */
function hasProse(piece) {
  const claims = claimsOf(piece, siteLexicon());
  /** @param {Token} token */
  const isWord = ({ kind, word }) => kind === "word" && !["and", "or", "given", "where"].includes(word);
  return claims.some(
    ({ role, tokens }, index) =>
      role !== "notation" &&
      tokens.some((token) => isWord(token) && (token.isSpaced || claims[index - 1]?.role !== "dice")),
  );
}
