// Loads scripts on demand. Data comes as scripts too, because a page opened from a folder cannot fetch.
// A page uses data only from its own build, which it knows by the stamps that publish/stamps.py describes.

import { loadAhead } from "../engine/data.js";
import { Refusal } from "../engine/refusal.js";
import { element } from "./dom.js";
import { hideNotice, showNotice } from "./notice.js";

/** @typedef {{build: string, pages: string, scripts: Record<string, string>}} BuildIndex */

export const ROOT = document.documentElement.dataset.root ?? "";
/** @type {((path: string) => Promise<string>) | undefined} From single-file/open.js, if the site is all in one file. */
const addressInFile = Reflect.get(window, "oddsbookAddressOf");
export const IS_ONE_FILE = Boolean(addressInFile);
export const IS_HOSTED = location.protocol.startsWith("http") && !IS_ONE_FILE;
const [INDEX, BUNDLE, STYLES] = ["data/build.js", "static/oddsbook.js", "static/oddsbook.css"];
const BUNDLE_STAMP = Promise.resolve().then(takeStamp); // It follows this code.
export const PAGE_STAMP = document.querySelector("meta[name=oddsbook-stamp]");

/** @type {Map<string, Promise<any>>} */
const loading = new Map();
/** @type {Map<string, any>} */
const tables = new Map();
Object.assign(window, { oddsbookData: tables.set.bind(tables) });

/** @param {string} path From the top of the site. */
export function loadScript(path) {
  return once(path, () => run(path, ""));
}

/** @param {string} name @returns {Promise<any>} */
export async function loadDataScript(name) {
  await loadOwn(`data/${name}.js`);
  return tables.get(name);
}

/** The index of this page's build. @returns {Promise<BuildIndex>} */
export function ownBuild() {
  return once(INDEX, async () => {
    let index = await loadIndex();
    if (!(await listsThisPage(index))) index = await loadIndex(`?${pastEveryCache()}`);
    if (!(await listsThisPage(index))) throw anotherBuild();
    hideNotice();
    return index;
  });
}

/** Settles the page's build while the host still has it, and takes the data behind the page's own tables. */
export async function joinBuild() {
  const own = PAGE_STAMP?.getAttribute("data-own");
  const data = own ? [...own.split(" ").map(loadOwn), loadAhead()] : [];
  await Promise.allSettled([ownBuild(), ...data]); // Whatever needs them will report it.
}

/** Whether the site, as it is now, still has this very page. */
export async function isStillPublished() {
  return listsThisPage(await loadIndex());
}

export async function lookForNewerBuild() {
  try {
    if ((await ownBuild()).build !== (await loadIndex()).build) offerNewerBuild();
  } catch {
    // With no connection there is nothing to offer.
  }
}

export function offerNewerBuild(message = "A newer build of this site is available.") {
  showNotice(message, async () => {
    // A reload alone may take these from the browser's cache.
    if (IS_HOSTED) await Promise.allSettled([BUNDLE, STYLES].map((path) => fetch(ROOT + path, { cache: "reload" })));
    location.reload();
  });
}

/** @param {string} path */
function loadOwn(path) {
  return once(path, async () => {
    const { build, scripts } = await ownBuild();
    if (!scripts[path]) throw notLoaded(path);
    try {
      if ((await run(path, `?build=${build}`)) === scripts[path]) return;
      if ((await run(path, `?build=${build}&${pastEveryCache()}`)) === scripts[path]) return;
    } catch (error) {
      lookForNewerBuild(); // It may have been renamed.
      throw error;
    }
    throw anotherBuild();
  });
}

/** @param {BuildIndex | undefined} index */
async function listsThisPage(index) {
  if (!index?.pages.split(" ").includes(PAGE_STAMP?.getAttribute("content") ?? "")) return false;
  return index.scripts[BUNDLE] === (await BUNDLE_STAMP);
}

/** Fetched where it can be, because only a fetch can ask a cache to check with the host. @returns {Promise<BuildIndex>} */
async function loadIndex(query = "") {
  if (!IS_HOSTED) return run(INDEX, `?${pastEveryCache()}`).then(() => tables.get("build"));
  try {
    const script = await (await fetch(ROOT + INDEX + query, { cache: "no-cache" })).text();
    return JSON.parse(script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1));
  } catch {
    throw notLoaded(INDEX);
  }
}

/** Gives the script's stamp. @param {string} path @param {string} query @returns {Promise<string | undefined>} */
async function run(path, query) {
  const src = addressInFile ? await addressInFile(path) : ROOT + path + query;
  return new Promise((resolve, reject) => {
    const script = element("script", { src });
    script.onload = () => resolve(takeStamp());
    script.onerror = () => reject(notLoaded(path));
    document.head.append(script);
  });
}

/** The stamp of the script that has just run. @returns {string | undefined} */
function takeStamp() {
  const stamp = Reflect.get(window, "oddsbookStamp");
  Reflect.deleteProperty(window, "oddsbookStamp");
  return stamp;
}

/** A failure is forgotten, so that asking again tries again. @template T @param {string} path @param {() => Promise<T>} load */
function once(path, load) {
  /** @type {Promise<T> | undefined} */
  let promise = loading.get(path);
  if (!promise) {
    loading.set(path, (promise = load()));
    promise.catch(() => loading.delete(path));
  }
  return promise;
}

export function pastEveryCache() {
  return `fresh=${Date.now()}`;
}

/** @param {string} path */
function notLoaded(path) {
  return new Refusal(`${path} could not be loaded. Reconnect, or unpack the whole site, and try again.`);
}

function anotherBuild() {
  offerNewerBuild("This site has been updated, or is being updated.");
  return new Refusal("This page and the site's data are from different builds. Reload, or try again in a minute.");
}
