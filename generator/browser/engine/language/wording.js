// The language's messages, readings and built-in functions: the same data that Python loads.

import { setLimits } from "../limits.js";

/**
 * @typedef {{example: string, about: string, values?: number, over?: boolean, takes?: string[], reading?: string,
 *   reading_of_one?: string}} BuiltIn
 * @typedef {{messages: Record<string, string>, words: Record<string, string>, functions: Record<string, BuiltIn>,
 *   anydice: Record<string, string>,
 *   limits: Record<string, [number, string, string]>, definitions: import("./syntax/rulebook.js").Definition[],
 *   reading: unknown}} Language
 * @typedef {Record<string, unknown>} Values
 */

/** @type {Language} */
let language;

/** @type {Map<string, BuiltIn>} */
export const FUNCTIONS = new Map();

/** Call it before anything else, with the site's data/language.js. @param {Language} data */
export function loadLanguage(data) {
  language = data;
  setLimits(data.limits);
  for (const [name, each] of Object.entries(data.functions)) FUNCTIONS.set(name, each);
}

/** The words of the reader of typed text, which come in the same file. */
export function readingData() {
  return language.reading;
}

export function anydiceMessages() {
  return language.anydice;
}

/** @param {string} template @param {Values} values */
export function filled(template, values) {
  return template.replace(/\$([a-z]+)/g, (_, slot) => String(values[slot]));
}

/** @param {string} key @param {Values} values */
export function message(key, values = {}) {
  return filled(language.messages[key], values);
}

/** @param {string} key @param {Values} values */
export function words(key, values = {}) {
  return filled(language.words[key], values);
}
