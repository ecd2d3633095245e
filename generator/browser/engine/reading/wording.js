// The reader's words and messages: the same data that Python loads.

import { readingData } from "../language/wording.js";

/**
 * @typedef {{damage_types: string[], means: [string, string][]}} Vocabulary The words that a content folder adds.
 * @typedef {Record<"filler" | "punctuation" | "own_rules" | "negations" | "neutral" | "vague" | "before_results" | "asks_chance", string[]>
 *   & {synonyms: Record<string, string>}} GameWords
 * @typedef {object} Data
 * @property {{markup: string[], kinds: Record<string, string>}} tokens
 * @property {{numbers: Record<string, string>, modifiers: Record<string, string>, lines: Record<string, string[]>,
 *   lists: Record<string, string[]>, roles: Record<string, Record<string, string>>, notation: Record<string, string>,
 *   games: GameWords}} words
 * @property {Record<string, string>} messages
 * @property {Vocabulary} vocabulary
 * @typedef {Record<string, unknown>} Values
 */

export function data() {
  return /** @type {Data} */ (readingData());
}

/** @param {string} template @param {Values} values */
function filled(template, values) {
  return template.replace(/\$\{?([a-z]+)\}?/g, (_, slot) => String(values[slot]));
}

/** @param {string} key @param {Values} values */
export function message(key, values = {}) {
  return filled(data().messages[key], values);
}

/** @param {string} key @param {Values} values */
export function notation(key, values) {
  return filled(data().words.notation[key], values);
}

/** The label of one of an action's rolls. @param {string} key @param {string} name @param {Values} values */
export function labelled(key, name, values = {}) {
  return message(`label_${key}`, { name: name && `${name} `, ...values });
}
