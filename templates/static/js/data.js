// Loads the tables that Python precomputed. They are scripts, because a page opened from a folder cannot fetch.

/**
 * @typedef {{outcomes: string[], ways: string[]}} PackedOdds
 * @typedef {{name: string, title: string, slug: string}} Named
 * @typedef {Named & {rolls: number, tries: number, inOrder: boolean, fixesTries: boolean,
 *   fixesOrder: boolean}} Method
 * @typedef {{methods: Method[], ruleSets: (Named & {isDefault: boolean})[]}} Catalog
 */

const ROOT = document.documentElement.dataset.root ?? "";

/** @type {Map<string, Promise<void>>} */
const scripts = new Map();
/** @type {Map<string, any>} */
const tables = new Map();
Object.assign(window, { oddsbookData: tables.set.bind(tables) });

/** @param {string} path From the top of the site. */
function loadScript(path) {
  let loading = scripts.get(path);
  if (!loading) {
    loading = new Promise((resolve, reject) => {
      const script = element("script", { src: ROOT + path });
      script.onload = () => resolve();
      script.onerror = () => {
        scripts.delete(path);
        reject(new Refusal(`${path} could not be loaded. Reconnect, or unpack the whole site, and try again.`));
      };
      document.head.append(script);
    });
    scripts.set(path, loading);
  }
  return loading;
}

/** @param {string} name @returns {Promise<any>} */
async function loadData(name) {
  await loadScript(`data/${name}.js`);
  return tables.get(name);
}

/** @returns {Promise<Catalog>} */
function loadCatalog() {
  return loadData("catalog");
}

/**
 * The rule set or method that some words name, ignoring case, and spaces in place of hyphens.
 * @template {Named} T
 * @param {T[]} known @param {string} words
 */
function findNamed(known, words) {
  /** @param {string} text */
  const plain = (text) =>
    tidy(text)
      .toLowerCase()
      .replace(/(?<!\d)-|-(?!\d)|[ _,]|(?<=[a-z]{2})!/g, "");
  return (
    known.find((each) => each.name === words) ??
    known.find((each) => plain(each.name) === plain(words)) ??
    known.find((each) => plain(each.title) === plain(words))
  );
}
