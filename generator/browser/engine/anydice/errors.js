// Refusals of a program, with their line and column.

import { OddsbookError, quoted } from "../errors.js";
import { anydiceMessages, filled } from "../language/wording.js";

const QUOTED_AROUND = 40; // The most characters of a line that are shown on either side of the place.

/** @param {string} key @param {Record<string, unknown>} values */
export function message(key, values = {}) {
  return filled(anydiceMessages()[key], values);
}

/** Code further out, which knows more, fills in the place and the text. */
export class ProgramError extends OddsbookError {
  text = "";

  /** @param {string} cause @param {number} [at] */
  constructor(cause, at) {
    super();
    this.cause = cause;
    this.at = at;
  }

  get lineAndColumn() {
    const lines = this.text.slice(0, this.at).split("\n");
    return `line ${lines.length}, column ${[...lines[lines.length - 1]].length + 1}`;
  }

  get message() {
    if (this.at === undefined) return this.cause;
    const [before, after] = [
      this.text.slice(0, this.at).split("\n").pop() ?? "",
      this.text.slice(this.at).split("\n")[0],
    ];
    const excerpt = [...[...before].slice(-QUOTED_AROUND), ...[...after].slice(0, QUOTED_AROUND)].join("");
    return `${this.lineAndColumn}: in ${quoted(excerpt.trim().replace(/\s+/g, " "))}, ${this.cause}`;
  }
}

/** @param {string} key @param {number} [at] @param {Record<string, unknown>} values */
export function refusal(key, at, values = {}) {
  return new ProgramError(message(key, values), at);
}

/** The same refusal, at this place unless it has one. Any other error is left as it is. @param {unknown} error @param {number} at */
export function placed(error, at) {
  if (error instanceof ProgramError) return error.at === undefined ? new ProgramError(error.cause, at) : error;
  return error instanceof OddsbookError ? new ProgramError(error.message, at) : error;
}
