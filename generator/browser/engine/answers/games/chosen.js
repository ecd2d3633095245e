// What a calculator's controls hold, as the values that fill its rolls and its sentence.

import { OutputRoll } from "../../anydice/roll.js";
import { OddsbookError } from "../../errors.js";
import { Roll } from "../../language/roll.js";
import { NotationError } from "../../language/syntax/source.js";
import { is } from "../../language/syntax/tree.js";
import { readRolls } from "../../reading/pasted.js";
import { Refusal } from "../../refusal.js";
import { choiceOf } from "./controls.js";
import { completed, controlsFor, plainName, unrolled } from "./lists.js";
import { filled } from "./parameters.js";
import { partsOf } from "./roll-parts.js";
/** @import { Rulebook } from "../../language/syntax/rulebook.js" */
/** @import { GameSpec } from "./calculator.js" */
/** @import { Choice, Values } from "./controls.js" */

const UNFINISHED = /(?:(?:^|[^a-z])d|[-+*(])\s*$/i;

export class Chosen {
  /** @type {Values} */
  values = {};
  /** @type {Record<string, Choice>} */
  choices = {};
  /** @type {Map<Choice, Record<string, Choice>>} Of the typed rolls. */
  parts = new Map();

  /**
   * Refuses a value that its control cannot hold.
   * @param {GameSpec} spec @param {Values} values @param {Rulebook} rules @param {Chosen} [earlier] What it has read is not read again.
   */
  constructor(spec, values, rules, earlier) {
    this.spec = spec;
    this.rules = rules;
    this.controls = controlsFor(spec, values);
    this.values = completed(spec, values);
    if (earlier) this.parts = earlier.parts;
    for (const [key, control] of Object.entries(this.controls)) {
      const value = this.values[key];
      if (value === earlier?.values[key]) this.choices[key] = earlier.choices[key];
      else if (control.kind === "roll") this.choices[key] = typedChoice(control.heading, value, rules);
      else this.choices[key] = choiceOf(control, value);
    }
  }

  /** @param {string[]} template */
  notation(template) {
    const pieces = unrolled(this.spec, template, this.values);
    const slots = pieces.filter((_, i) => i % 2);
    return filled(pieces, Object.fromEntries(slots.map((slot) => [slot, this.fillerOf(slot)])));
  }

  /** @param {string[]} where The template of a test, which is empty if there is none. */
  allows(where) {
    const test = this.notation(where);
    return !test || new Roll(test, undefined, this.rules).distribution.outcomes.some((outcome) => outcome !== 0);
  }

  /** @param {string[]} template */
  words(template) {
    return unrolled(this.spec, template, this.values, true)
      .map((piece, i) => (i % 2 ? this.fillerOf(piece)[0] : piece))
      .join("")
      .replace(/(^|\s)1 dice\b/g, (_, before) => `${before}1 die`)
      .replace(/(\d)\+0\b/g, "$1");
  }

  /** A control's value, a cell of its row, or a part of its roll. @param {string} slot */
  fillerOf(slot) {
    const [key, part] = slot.split(/\.(.*)/);
    const choice = this.choices[key];
    if (!part) return choice;
    const rows = this.spec.cells?.[`${plainName(key)}.${part}`];
    if (rows) return rows[choice[1]];
    const parts = this.parts.get(choice) ?? partsOf(choice, this.rules);
    this.parts.set(choice, parts);
    return parts[part];
  }
}

/** It is read by itself first, so that it can only be a value. @param {string} heading @param {string} typed @param {Rulebook} rules @returns {Choice} */
function typedChoice(heading, typed, rules) {
  if (!typed.trim()) throw new Refusal(`${heading}: type some dice, such as 2d6, or a number.`);
  if (UNFINISHED.test(typed)) throw new Refusal(`${heading}: finish the roll, as in 2d6+1.`);
  try {
    const [{ roll }, another] = readRolls(typed, undefined, rules);
    if (another) throw new Refusal(`${heading}: that is several rolls. Add them with +, or keep one.`);
    if (roll instanceof OutputRoll) throw new Refusal(`${heading}: that is AnyDice. Write dice here as in 4d6kh3+1.`);
    const { text, tree } = roll;
    if (typeof tree === "number") return [text, String(tree), false];
    const isOneTerm = is(tree, "Term", "Call", "Invoke", "Query") && !/^\+/.test(text);
    return [text, isOneTerm ? text : `(${text})`, isOneTerm];
  } catch (error) {
    if (error instanceof OddsbookError) throw new Refusal(`${heading}: ${causeOf(error)}`);
    throw error;
  }
}

/** Without the text around it, which the reader did not write. @param {OddsbookError} error */
export function causeOf(error) {
  if (!(error instanceof NotationError)) return error.message;
  const offers = error.span.source.file ? [] : error.offers.map(({ text, meaning }) => `${text} ${meaning}`);
  return offers.length ? `${error.cause} Write ${offers.join(", or ")}.` : String(error.cause);
}
