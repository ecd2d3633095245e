// Offers a newer build, wherever the reader is on the page. Nothing reloads by itself in the middle of a turn.

import { element } from "./dom.js";

/** @type {HTMLElement | undefined} */
let notice;

/** @param {string} message @param {() => void} reload */
export function showNotice(message, reload) {
  if (notice?.firstChild?.textContent === message) return;
  const accept = element("button", { type: "button" }, "Reload");
  const later = element("button", { type: "button" }, "Later");
  const words = element("span", { role: "alert" }, message);
  notice?.remove();
  notice = element("aside", { id: "newer-build", class: "on-screen", "aria-label": "Update" }, words, accept, later);
  accept.onclick = reload;
  later.onclick = () => notice?.remove();
  document.body.append(notice);
}

export function hideNotice() {
  notice?.remove();
  notice = undefined;
}
