// A program's outputs, wherever rolls are wanted.

import { Roll } from "../language/roll.js";
import { message, refusal } from "./errors.js";
import { emptyNote, labelsOf } from "./outputs.js";
import { run } from "./program.js";
/** @import { Distribution } from "../counting/distribution.js" */
/** @import { Output } from "./outputs.js" */

/** Its odds are already known. In every other way it is like a plain number: it has no condition and no depth. */
export class OutputRoll extends Roll {
  /** @param {Output} output @param {string} label @param {Distribution} odds */
  constructor(output, label, odds) {
    super("0");
    this.text = output.typed;
    this.output = output;
    this.label = label;
    this.odds = odds;
  }

  get distribution() {
    return this.odds;
  }

  get isTest() {
    return this.output.isTest;
  }

  get reading() {
    return message("reading");
  }
}

/** The outputs that have a result, and the program's notes. It is refused if none has. @param {string} text */
export function outputRolls(text) {
  const { outputs, notes } = run(text);
  const labels = labelsOf(outputs);
  const rolls = outputs.flatMap((each, at) =>
    each.distribution ? new OutputRoll(each, labels[at], each.distribution) : [],
  );
  if (!rolls.length) throw refusal("only_empty");
  return { rolls, notes: [...notes, emptyNote(outputs)].filter(Boolean) };
}
