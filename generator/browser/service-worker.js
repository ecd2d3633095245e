// Answers requests from the saved copy. Pages do the saving, because a browser ends a worker's event after a minute.

import { PACK_LIST, Store } from "./saved/store.js";
import { savedFile } from "./saved/unpack.js";
/** @import { Copy } from "./saved/store.js" */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const TOP = new URL(SCOPE).pathname;
const NO_SUCH_PAGE = "offline/no-such-page.part";
const PATIENCE_MS = 5000; // For the host to answer for a page that the copy does not have.
const store = new Store(SCOPE);

/** @type {Record<string, string>} */
const TYPES = {
  html: "text/html; charset=utf-8",
  css: "text/css; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  csv: "text/csv; charset=utf-8",
  txt: "text/plain; charset=utf-8",
  json: "application/json",
  webmanifest: "application/manifest+json",
  xml: "application/xml",
  pdf: "application/pdf",
  svg: "image/svg+xml",
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
};

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  const asked = new URL(request.url).searchParams;
  // A page that finds no connection should not log an error on every visit.
  if (path === PACK_LIST) return fetch(request).catch(() => new Response(null, { status: 204 }));

  const copies = await store.copies();
  const own = copies.find(({ build }) => build === asked.get("build"));
  const copy = own ?? copies[0];
  if (!copy) return fetch(request);
  if (asked.has("fresh") || (asked.has("build") && !own)) {
    return fetch(request).catch(async () => (await fromCopy(copy, path)) ?? Response.error());
  }
  return (await fromCopy(copy, path)) ?? (request.mode === "navigate" ? unsavedPage(request, copy) : fetch(request));
}

/** Addresses are read as static hosts read them. @param {Copy} copy @param {string} path */
async function fromCopy(copy, path) {
  for (const name of path === "" || path.endsWith("/") ? [`${path}index.html`] : [path, `${path}.html`]) {
    const file = await savedFile(store, copy, name);
    const type = TYPES[name.slice(name.lastIndexOf(".") + 1).toLowerCase()];
    if (file) return new Response(file, { headers: type ? { "Content-Type": type } : {} });
  }
  const isFolder = await savedFile(store, copy, `${path}/index.html`);
  return isFolder && Response.redirect(`${SCOPE}${encodeURI(path)}/`);
}

/** The host may have it: the zip, a file of the owner's, or a newer build's page. @param {Request} request @param {Copy} copy */
async function unsavedPage(request, copy) {
  const hosted = fetch(request);
  /** @type {Response | undefined} */
  const response = await Promise.race([hosted.catch(() => {}), new Promise((end) => setTimeout(end, PATIENCE_MS))]);
  if (response && response.status !== 404) return response;
  const page = await savedFile(store, copy, NO_SUCH_PAGE);
  if (!page) return hosted;
  const html = new TextDecoder().decode(page).replaceAll('="../', () => `="${TOP}`);
  return new Response(html, { status: 404, headers: { "Content-Type": TYPES.html } });
}

/** @param {string} address */
function pathInSite(address) {
  const path = new URL(address).pathname.slice(TOP.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE) || request.url.endsWith(".pack")) return;
  event.respondWith(answer(request, pathInSite(request.url)));
});
