// Links to files. A CSV must be of the same build as its page, and the zip needs a connection.

import { all, clicked, element } from "./dom.js";
import { IS_HOSTED, isStillPublished, offerNewerBuild, ownBuild, PAGE_STAMP, pastEveryCache } from "./scripts.js";

const OUTDATED = "This site has been updated, so that CSV would not match this page. Reload to get both.";
const NO_CSV = "That CSV could not be fetched. Reconnect, and try again.";
const NO_ZIP = "The zip needs a connection: it is not part of a saved copy. Try again when you have a signal.";
const ZIP_GONE = "The site no longer has that zip. Reload this page to see what it offers.";
const CRC_32 = 0xedb88320;

export function startDownloads() {
  if (!IS_HOSTED) document.getElementById("archive")?.remove();
  document.addEventListener("click", (event) => {
    const link = clicked(event, "a.csv, #archive a");
    if (!(link instanceof HTMLAnchorElement) || link.protocol !== location.protocol || event.defaultPrevented) return;
    event.preventDefault();
    explain(link, "");
    (link.matches(".csv") ? downloadCsv : downloadZip)(link);
  });
}

/** @param {HTMLAnchorElement} link */
async function downloadCsv(link) {
  if (!IS_HOSTED) {
    // A page in a folder cannot read the file, but its stamp covers its CSVs.
    const isCurrent = await isStillPublished().catch(() => true);
    return isCurrent ? save(link.href, link) : offerNewerBuild(OUTDATED);
  }
  const own = await ownBuild().catch(() => undefined);
  const checksums = PAGE_STAMP?.getAttribute("data-csv")?.split(" ").map(Number) ?? [];
  let response;
  // Fetched, because a link with `download` goes past the service worker and its saved copies.
  for (const query of [`build=${own?.build}`, pastEveryCache()]) {
    response = await fetch(`${link.href}?${query}`).catch(() => undefined);
    const bytes = response?.ok && (await response.arrayBuffer().catch(() => undefined));
    if (bytes && checksums.includes(crc32(new Uint8Array(bytes))))
      return save(URL.createObjectURL(new Blob([bytes], { type: "text/csv" })), link);
  }
  if (response && response.status < 500) offerNewerBuild(OUTDATED);
  else explain(link, NO_CSV);
}

/** @param {HTMLAnchorElement} link */
async function downloadZip(link) {
  const response = await fetch(link.href, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (!response) explain(link, NO_ZIP);
  else if (response.status === 404) explain(link, ZIP_GONE);
  else save(link.href, link);
}

/** @param {string} href @param {HTMLAnchorElement} link */
function save(href, { pathname }) {
  element("a", { href, download: decodeURIComponent(pathname.slice(pathname.lastIndexOf("/") + 1)) }).click();
}

/** Under the link, in place of anything said before. @param {HTMLAnchorElement} link @param {string} trouble */
function explain(link, trouble) {
  for (const earlier of all(document, ".no-download")) earlier.remove();
  if (trouble) link.parentElement?.after(element("p", { class: "refusal no-download", role: "alert" }, trouble));
}

/** SubtleCrypto has only hashes, and none at all over plain http. @param {Uint8Array} bytes */
function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? CRC_32 : 0);
  }
  return ~sum >>> 0;
}
