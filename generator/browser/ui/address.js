// Keeps a page's state in the hash, as named keys, so that links, reload and Back work.
// Each part of a page reads, writes and follows its own keys, and leaves the others alone.

const SAME_EDIT_MS = 1000;
const RETRY_MS = 2000;
let lastEdit = -Infinity;
let retry = 0;

/** Each key's value, as the address spells it. It outlasts a jump to an anchor. */
let spelled = parsed(location.hash);
/** @type {{keys: string[], restore: () => void}[]} */
const followers = [];

/** @param {string} hash */
function parsed(hash) {
  return new Map([...hash.slice(1).matchAll(/([^&=]+)=([^&]*)/g)].map(([, key, value]) => [decoded(key), value]));
}

/** Unlike decodeURIComponent, this forgives a stray %. A plus stays a plus. @param {string} text */
function decoded(text) {
  return new URLSearchParams(`text=${text.replaceAll("+", "%2B")}`).get("text") ?? "";
}

/** @param {string} text */
export function encoded(text) {
  return encodeURIComponent(text.replace(/\p{Cs}/gu, "�"));
}

/** @param {string} key */
export function readKey(key) {
  const value = spelled.get(key);
  return value && decoded(value);
}

/**
 * A burst of typing or tapping is one step in the history.
 * @param {Record<string, string | undefined>} values Undefined takes a key out.
 */
export function writeKeys(values) {
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) spelled.delete(key);
    else spelled.set(key, encoded(value));
  }
  const hash = [...spelled].map(([key, value]) => `${encoded(key)}=${value}`).join("&");
  if (hash === location.hash.slice(1)) return;
  const address = new URL(location.href);
  address.hash = hash;
  const now = performance.now();
  try {
    history[now - lastEdit < SAME_EDIT_MS ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // Caught up with below.
  }
  lastEdit = now;
  // Browsers limit how often the address may change. Safari then throws, and Chromium does nothing.
  clearTimeout(retry);
  if (location.href !== address.href) retry = setTimeout(() => writeKeys({}), RETRY_MS);
}

/** The next change is a new step in the history, however soon it comes. */
export function endEdit() {
  lastEdit = -Infinity;
}

/** Calls `restore` now, and when Back, Forward or a link changes a key. @param {string[]} keys @param {() => void} restore */
export function followKeys(keys, restore) {
  followers.push({ keys, restore });
  restore();
}

addEventListener("hashchange", () => {
  endEdit();
  if (location.hash && !location.hash.includes("=")) return; // An anchor.
  const before = spelled;
  spelled = parsed(location.hash);
  for (const { keys, restore } of followers) if (keys.some((key) => before.get(key) !== spelled.get(key))) restore();
});
