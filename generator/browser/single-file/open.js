// Opens a page of a site that is all in one file. publish/single_file.py has the other side.
//
// The address names the page with one more key, as in #strike.dice=4&page=games/duel.html. Only the hash is used, because
// an attachment's address may not take a query. Going to another page reloads the file, so each starts as it would alone.
(() => {
  const ROOT = "#page="; // What scripts put before a path. A link is then #page=PATH#STATE, until `settle` rewrites it.
  const [HOME, NO_SUCH_PAGE, STYLES] = ["index.html", "offline/no-such-page.part", "static/oddsbook.css"];
  const TOP = "https://site.invalid/"; // Only for resolving relative paths.
  if (!("DecompressionStream" in window)) return; // The plain pages stay.
  document.documentElement.hidden = true;

  /** @type {Record<string, [type: string, gzipped: string]>} */
  let files = {};
  let shown = "";
  let isLeaving = false;

  /** @param {string} path */
  async function read(path) {
    const [type, gzipped] = files[path];
    const binary = atob(gzipped);
    const bytes = new Uint8Array(binary.length);
    for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Blob([await new Response(stream).arrayBuffer()], { type });
  }

  /** @param {string} path */
  async function addressOf(path) {
    return URL.createObjectURL(await read(path));
  }

  /** @param {string} hash */
  function parsed(hash) {
    const link = /^#page=([^#&]*)#(.*)$/s.exec(hash);
    if (link) return { page: link[1], state: link[2], isLink: true };
    const keys = hash.slice(1).split("&");
    const page = keys.find((key) => key.startsWith("page="))?.slice("page=".length) ?? (shown || HOME);
    return { page, state: keys.filter((key) => !key.startsWith("page=")).join("&"), isLink: false };
  }

  /** Spells the address as the page's scripts expect it, and goes to any anchor or calculator that it names. */
  function settle() {
    const { page, state, isLink } = parsed(location.hash);
    const isAnchor = !state.includes("=");
    history.replaceState(null, "", `#${isAnchor ? "" : `${state}&`}page=${page}`);
    const target = document.getElementById(isAnchor ? decodeURIComponent(state) : state.split(".")[0]);
    if (isLink) scrollTo(0, 0);
    if (!target || !(isAnchor || isLink)) return;
    if (isAnchor || target.getBoundingClientRect().top > innerHeight / 2) target.scrollIntoView();
  }

  /** The browser would restore the place before the page is there. @param {string} hash @param {number} [place] */
  function placeIn(hash, place) {
    try {
      if (place !== undefined) sessionStorage.setItem(hash, String(place));
      return Number(sessionStorage.getItem(hash));
    } catch {
      return 0; // A viewer may allow no storage.
    }
  }

  /** The file that an address in `from` means, if it is one of the site's. @param {string} address @param {string} from */
  function resolved(address, from) {
    if (/^(#|\/\/|[a-z][a-z0-9+.-]*:)/i.test(address)) return undefined;
    const { pathname, hash } = new URL(address, TOP + from);
    return { path: decodeURIComponent(pathname.slice(1)), hash: hash.slice(1) };
  }

  /** @param {Element} part @param {string} attribute @param {string} page */
  async function redirect(part, attribute, page) {
    const target = resolved(part.getAttribute(attribute) ?? "", page);
    if (!target) return;
    const { path, hash } = target;
    if (path.endsWith(".html")) return part.setAttribute(attribute, `${ROOT}${path}#${hash}`);
    if (!(path in files)) return part.removeAttribute(attribute);
    if (part.matches("script")) {
      // In the page itself, so that it has run before the reader can type.
      part.textContent = await (await read(path)).text();
      return part.removeAttribute(attribute);
    }
    part.setAttribute(attribute, await addressOf(path));
    if (part.matches("a")) part.setAttribute("download", path.slice(path.lastIndexOf("/") + 1));
  }

  /** In the page itself, so that it is never seen without them. */
  async function styles() {
    let textContent = await (await read(STYLES)).text();
    for (const [written, address] of textContent.matchAll(/url\(\s*["']?([^"')]+?)["']?\s*\)/g)) {
      const path = resolved(address, STYLES)?.path ?? "";
      if (path in files) textContent = textContent.replace(written, `url("${await addressOf(path)}")`);
    }
    return Object.assign(document.createElement("style"), { textContent });
  }

  /** @param {string} path */
  async function show(path) {
    const page = new DOMParser().parseFromString(await (await read(path)).text(), "text/html");
    for (const part of page.querySelectorAll("noscript")) part.remove();
    page.querySelector(`link[href$="${STYLES}"]`)?.replaceWith(await styles());
    const linking = ["href", "src"].flatMap((attribute) =>
      [...page.querySelectorAll(`[${attribute}]`)].map((part) => redirect(part, attribute, path)),
    );
    await Promise.all(linking);
    page.documentElement.dataset.root = ROOT;
    document.documentElement.replaceWith(page.documentElement);
  }

  /** A script that was only parsed does not run. */
  function runScripts() {
    for (const inert of document.querySelectorAll("script:not([type='application/json'])")) {
      const script = Object.assign(document.createElement("script"), { async: false, text: inert.textContent });
      for (const { name, value } of inert.attributes) script.setAttribute(name, value);
      inert.replaceWith(script);
    }
  }

  addEventListener("hashchange", (event) => {
    if (parsed(location.hash).page === shown) return settle();
    event.stopImmediatePropagation();
    if (parsed(location.hash).isLink) placeIn(new URL(event.oldURL).hash, scrollY);
    isLeaving = true;
    location.reload();
  });
  addEventListener("pagehide", () => isLeaving || placeIn(location.hash, scrollY));
  addEventListener("DOMContentLoaded", async () => {
    try {
      files = JSON.parse(document.getElementById("files")?.textContent ?? "");
      Object.assign(window, { oddsbookAddressOf: addressOf });
      const { page, isLink } = parsed(location.hash);
      await show(Object.hasOwn(files, (shown = page)) ? page : NO_SUCH_PAGE);
      if (!isLink) scrollTo(0, placeIn(location.hash));
      settle();
      runScripts();
    } finally {
      document.documentElement.hidden = false;
    }
  });
})();
