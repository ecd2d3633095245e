// Finds a rule set or a method by what a reader calls it.

import { tidy } from "./typed.js";
/** @import { Named } from "../data.js" */

/**
 * The rule set or method that some words name, ignoring case, and spaces in place of hyphens.
 * @template {Named} T
 * @param {T[]} known @param {string} words
 */
export function findNamed(known, words) {
  /** @param {string} text */
  const plain = (text) =>
    tidy(text)
      .toLowerCase()
      .replace(/(\d-(?=\d))|([a-z]{2})!|[- _,]/g, "$1$2");
  return (
    known.find((each) => each.name === words) ??
    known.find((each) => plain(each.name) === plain(words)) ??
    known.find((each) => plain(each.title) === plain(words))
  );
}

/** @param {Named[]} known */
export function names(known) {
  return known.map((each) => each.name).join(", ");
}
