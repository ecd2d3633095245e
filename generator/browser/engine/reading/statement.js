// Reads one statement of typed text as labelled rolls, each with its notes.

import { isExpression, Translator, withoutComments } from "../anydice/translator.js";
import { OddsbookError } from "../errors.js";
import { Roll } from "../language/roll.js";
import { tidied } from "../language/syntax/scanner.js";
import { NotationError } from "../language/syntax/source.js";
import { message } from "../language/wording.js";
import { limits } from "../limits.js";
import { joined, labelledRolls } from "./lines.js";
import { doubts } from "./notes.js";
import { asTyped, checkDice, offersFor } from "./offers.js";
import { phrasebook } from "./phrases.js";
/** @import { Doubt } from "./notes.js" */

/**
 * A note's text ends with the other spelling, which is its `roll`.
 * @typedef {{text: string, roll: Roll}} Note
 * A label is empty if none was given. The text of the `roll` is the plain notation for what was `typed`.
 * @typedef {{label: string, typed: string, roll: Roll, notes: Note[]}} TypedRoll
 */

const MOST_NOTES = 10;

/**
 * What `read` gives, or nothing if it is refused with an error of this kind.
 * @template T @param {new (...parts: any[]) => OddsbookError} kind @param {() => T} read
 */
export function unless(kind, read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof kind)) throw error;
  }
}

/** @param {string} notation @returns {[number, number]} */
export function extent(notation) {
  const { outcomes } = new Roll(notation).distribution;
  return [outcomes[0], outcomes[outcomes.length - 1]];
}

export class StatementReader {
  /** @param {number | undefined} depth @param {import("../language/syntax/rulebook.js").Rulebook} rules */
  constructor(depth, rules) {
    this.depth = depth;
    this.rules = rules;
  }

  /** @param {string} notation */
  roll(notation) {
    const roll = new Roll(notation, this.depth, this.rules);
    checkDice(roll);
    return roll;
  }

  /** The text as notation, if it is that already. @param {string} text */
  plain(text) {
    return unless(NotationError, () => this.noted(text, this.roll(text)));
  }

  /** @param {string} typed @param {Roll} roll @param {Doubt[]} more @returns {TypedRoll} */
  noted(typed, roll, more = []) {
    return { label: "", typed, roll, notes: this.notes([...more, ...doubts(roll.tree, tidied(roll.text))]) };
  }

  /** No note is better than one whose spelling is refused. @param {Doubt[]} found @returns {Note[]} */
  notes(found) {
    return found.slice(0, MOST_NOTES).flatMap(({ key, typed, notation }) => {
      const roll = unless(OddsbookError, () => this.totalled(notation, true));
      return roll ? [{ text: message(key, { typed, notation: roll.text }), roll }] : [];
    });
  }

  /** A refusal's offers are whole statements, though not yet ones that are sure to be read. @param {string} text */
  rolls(text) {
    const plain = !/^[/!.]/.test(text) && this.plain(text);
    if (plain) return [plain];
    const book = phrasebook();
    const line = book.rephrased(text, book.line);
    const pieces = labelledRolls(line.text);
    if (!pieces.length) pieces.push({ label: "", text });
    limits.SEVERAL.check(pieces.length, "the text");
    const rolls = pieces.map((_, place) => this.piece(pieces, place, text));
    for (const phrase of line.used) {
      if (!phrase.note) continue;
      const others = labelledRolls(book.rephrased(text, book.line, phrase).text);
      for (const [place, other] of others.slice(0, pieces.length).entries()) {
        if (other.text === pieces[place].text) continue;
        const notation = book.rephrased(other.text, book.roll).text;
        rolls[place].notes.push(...this.notes([{ key: phrase.note, typed: "", notation }]));
      }
    }
    return rolls;
  }

  /** @param {import("./lines.js").Labelled[]} pieces @param {number} place @param {string} statement */
  piece(pieces, place, statement) {
    const { label, text } = pieces[place];
    try {
      return { ...this.oneRoll(text), label, typed: pieces.length === 1 && !label ? statement : text };
    } catch (error) {
      if (!(error instanceof NotationError) || error.span.source.lines?.length) throw error; // Or it is in a named rule.
      const offers = offersFor(error).map((offer) => ({
        text: joined(pieces.map((piece, at) => (at === place ? { label, text: offer.text } : piece))),
        meaning: offer.meaning,
      }));
      const { span, cause, key } = asTyped(error, statement);
      throw new NotationError(span, cause, offers, key);
    }
  }

  /** @param {string} text @returns {TypedRoll} */
  oneRoll(text) {
    const plain = this.plain(text);
    if (plain) return plain;
    if (isExpression(text)) {
      const translator = new Translator({ text: tidied(withoutComments(text)) }, extent);
      return { label: "", typed: text, roll: this.roll(translator.loneExpression()), notes: [] };
    }
    const book = phrasebook();
    const rephrased = book.rephrased(text, book.roll);
    const others = rephrased.used.flatMap((phrase) =>
      phrase.note ? [{ key: phrase.note, typed: "", notation: book.rephrased(text, book.roll, phrase).text }] : [],
    );
    const isInWords = rephrased.used.some((phrase) => phrase.total) && !/[<>=]/.test(text);
    return this.noted(text, this.totalled(rephrased.text || text, isInWords), others);
  }

  /**
   * Words such as "at least" are about the total, so they gain the brackets that say so.
   * @param {string} notation @param {boolean} comparesTotals
   */
  totalled(notation, comparesTotals) {
    for (;;) {
      try {
        return this.roll(notation);
      } catch (error) {
        const isInDoubt = error instanceof NotationError && error.key === "count_or_total" && error.offers.length > 1;
        if (!comparesTotals || !isInDoubt || error.span.source.lines?.length) throw error;
        notation = error.offers[1].text;
      }
    }
  }
}
