// What a question gives back when it has no answer.

/** @import { Aside, Link } from "./display/answer.js" */

/**
 * @typedef {[start: number, end: number]} Place
 * @typedef {{text: string, places: Place[]}} Excerpt The lines at fault, and the faults' places in them.
 * @typedef {object} Help
 * @property {Place[]} [places] Of the faults, in what was typed.
 * @property {Excerpt} [excerpt]
 * @property {Aside[]} [readings] What the text could mean.
 * @property {string[]} [offers] Other questions.
 * @property {Link[]} [found]
 */

/** Why there is no figure, and what to do instead. */
export class Refusal extends Error {
  /** @param {string} message @param {Help} help */
  constructor(message, help = {}) {
    super(message);
    this.help = help;
  }
}

/** For a `catch` that lets any other error through. @param {unknown} error */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** The language's messages are worded to follow a prefix. @param {string} message */
export function capitalised(message) {
  return message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}
