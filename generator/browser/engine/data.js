// The tables that Python precomputed.

/**
 * @typedef {{name: string, title: string, slug: string}} Named
 * @typedef {Named & {score: string, rolls: number, tries: number, inOrder: boolean, keepIf: string}} Method
 * @typedef {{methods: Method[], ruleSets: (Named & {isDefault: boolean, keys: any})[]}} Catalog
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
