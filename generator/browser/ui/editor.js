// A text area that grows with its text, and can mark stretches of it.

import { element, fill } from "./dom.js";
/** @import { Place } from "../engine/refusal.js" */

export class Editor {
  /** A copy of the text lies behind the field. It gives the height, and carries the mark. @param {HTMLTextAreaElement} field */
  constructor(field) {
    this.field = field;
    this.backdrop = element("div", { class: "backdrop", "aria-hidden": "true" });
    field.before(this.backdrop);
    field.addEventListener("input", () => this.mark());
  }

  /** @param {string} text */
  load(text) {
    this.field.value = text;
    this.mark();
  }

  /** With no places, this takes the marks away. @param {Place[]} places @param {"fault" | "unused"} kind */
  mark(places = [], kind = "fault") {
    fill(this.backdrop, marked(`${this.field.value} `, places, kind)); // The space keeps a last empty line open.
    this.field.setAttribute("aria-invalid", String(places.length > 0 && kind === "fault"));
  }

  /** @param {Place} place */
  select([start, end]) {
    this.field.focus();
    this.field.setSelectionRange(start, end);
  }

  /** As if it were typed, so that Undo takes it back. @param {string} text @param {number} start @param {number} end */
  type(text, start = this.field.selectionStart, end = this.field.selectionEnd) {
    this.select([start, end]);
    if (document.execCommand("insertText", false, text)) return;
    this.field.setRangeText(text, start, end, "end");
    this.field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {string} text @param {Place[]} places In order. */
export function marked(text, places, kind = "fault") {
  const pieces = places.flatMap(([start, end], index) => [
    text.slice(places[index - 1]?.[1] ?? 0, start),
    element("mark", { class: kind }, text.slice(start, end)),
  ]);
  return [...pieces, text.slice(places.at(-1)?.[1] ?? 0)];
}
