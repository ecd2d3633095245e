// The tables that Python precomputed.

import { tidy } from "./reading/typed.js";

/**
 * @typedef {{name: string, title: string, slug: string}} Named
 * @typedef {Named & {score: string, rolls: number, tries: number, inOrder: boolean}} Method
 * @typedef {{methods: Method[], ruleSets: (Named & {isDefault: boolean})[]}} Catalog
 */

const NEEDED_BY_ANSWERS = ["catalog", "language"];

/** @type {(name: string) => Promise<any>} */
let loader;

/** Whatever runs the engine says how a table is fetched. @param {typeof loader} load */
export function loadDataWith(load) {
  loader = load;
}

/** @param {string} name */
export function loadData(name) {
  return loader(name);
}

/** Fetches them side by side, ahead of a question. That will report any that is missing. */
export function loadAhead() {
  return Promise.allSettled(NEEDED_BY_ANSWERS.map(loadData));
}

/** @returns {Promise<Catalog>} */
export function loadCatalog() {
  return loadData("catalog");
}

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
