// The pieces that answers and refusals are drawn from.

import { Refusal } from "../engine/refusal.js";
import { encoded } from "./address.js";
import { Asker } from "./asker.js";
import { element } from "./dom.js";
import { marked } from "./editor.js";
import { gridTable } from "./grid.js";
import { ROOT } from "./scripts.js";
/** @import { Aside, Grid, Link } from "../engine/display/answer.js" */
/** @import { RollsQuestion } from "../engine/answers/dice/read.js" */
/** @import { Ratio } from "../engine/ratio.js" */
/** @import { Excerpt } from "../engine/refusal.js" */

const DOWNLOAD_MS = 60_000; // How long a browser may take to start saving a file.

/** @param {string} question @returns {Link} */
export function questionLink(question) {
  return { text: question, path: `lookup.html#q=${encoded(question)}` };
}

/** @param {HTMLElement} figure @param {string} sentence */
export function headline(figure, sentence) {
  return element("p", { class: "headline" }, figure, " ", element("span", {}, sentence));
}

/** @param {Link} link */
export function anchor({ text, path }) {
  return element("a", { href: ROOT + path }, text);
}

/** A link that the box and the forms follow in place. @param {NonNullable<Aside["instead"]>} instead */
export function offer({ spelling, question, field }) {
  const link = anchor({ ...questionLink(question), text: spelling });
  link.dataset.question = question;
  if (field !== undefined) link.dataset.field = String(field);
  return link;
}

/** @param {HTMLElement[]} anchors */
export function chips(anchors, label = "") {
  return anchors.length > 0 && element("p", { class: "chips" }, label !== "" && element("span", {}, label), ...anchors);
}

/** @param {Aside[]} asides */
export function asideList(asides) {
  const items = asides.map(({ figure, sentence, instead }) =>
    element("li", {}, element("b", {}, figure), " ", element("span", {}, sentence, " ", instead && offer(instead))),
  );
  return items.length > 0 && element("ul", { class: "asides" }, ...items);
}

/** The line at fault. @param {Excerpt} excerpt */
export function excerptOf({ text, places }) {
  return element("p", { class: "excerpt" }, element("code", {}, ...marked(text, places)));
}

/** @param {Link[]} found */
export function foundList(found) {
  const items = found.map((link) =>
    element("li", {}, anchor(link), element("span", { class: "note" }, link.description)),
  );
  return items.length > 0 && element("ul", { class: "found" }, ...items);
}

/** @param {[string, string]} fact */
export function factItem([name, value]) {
  return element("div", {}, element("dt", {}, name), element("dd", {}, value));
}

/** @param {Grid} grid */
export function titledTable(grid) {
  const table = gridTable(grid);
  const shown = grid.title ? element("section", { class: "titled" }, element("h2", {}, grid.title), table) : table;
  if (grid.view) shown.dataset.view = grid.view;
  return shown;
}

/** @param {Ratio} exact */
export function fractionOnRequest(exact) {
  const digits = element("code", { tabindex: "0" }, "…");
  const details = element("details", { class: "fraction" }, element("summary", {}, "Exact fraction"), digits);
  const reduce = async () => digits.replaceChildren(await new Asker().ask({ kind: "fraction", args: exact }));
  details.addEventListener("toggle", reduce, { once: true });
  return details;
}

/** @param {RollsQuestion} args */
export function csvOnRequest(args) {
  const button = element("button", { type: "button" }, "Save as CSV");
  const status = element("span", { class: "note", role: "status" });
  const asker = new Asker();
  button.onclick = async () => {
    status.textContent = "Working it out.";
    try {
      const { name, text } = await asker.ask({ kind: "csv", args });
      // The mark tells a spreadsheet that the text is UTF-8.
      const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
      element("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
      status.textContent = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      status.textContent = error.message;
    }
  };
  return element("p", { class: "save on-screen" }, button, " ", status);
}
