// A button that a calculator's tools make.

import { element } from "../dom.js";

/** @param {string} text @param {() => void} act @param {string} [label] */
export function button(text, act, label) {
  const made = element("button", { type: "button", ...(label && { "aria-label": label }) }, text);
  made.onclick = act;
  return made;
}
