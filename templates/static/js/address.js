// Keeps a question in the address, so that links, reload and Back work.

const SAME_EDIT_MS = 1000;
let lastEdit = -Infinity;

/** A burst of typing or tapping is one step in the history. @param {string} hash */
function remember(hash) {
  if (location.hash === `#${hash}`) return;
  const now = performance.now();
  try {
    history[now - lastEdit < SAME_EDIT_MS ? "replaceState" : "pushState"](null, "", `#${hash}`);
  } catch {
    // Safari limits how often the address may change; the next edit catches up.
  }
  lastEdit = now;
}

/** Calls `restore` now, and after Back, Forward or a link. @param {(hash: string) => void} restore */
function followAddress(restore) {
  addEventListener("hashchange", () => {
    lastEdit = -Infinity;
    if (!location.hash || location.hash.includes("=")) restore(location.hash.slice(1)); // Anything else is an anchor.
  });
  restore(location.hash.slice(1));
}
