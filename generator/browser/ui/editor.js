// A text area that grows with its text, and can mark a stretch of it.

import { element, fill } from "./dom.js";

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

  /** With no place, this takes the mark away. @param {{start: number, end: number}} [place] */
  mark(place) {
    const text = `${this.field.value} `; // The space keeps a last empty line open.
    if (place) fill(this.backdrop, marked(text, place));
    else fill(this.backdrop, [text]);
    this.field.setAttribute("aria-invalid", String(Boolean(place)));
  }

  /** @param {{start: number, end: number}} place */
  select({ start, end }) {
    this.field.focus();
    this.field.setSelectionRange(start, end);
  }

  /** As if it were typed, so that Undo takes it back. @param {string} text @param {number} start @param {number} end */
  type(text, start = this.field.selectionStart, end = this.field.selectionEnd) {
    this.select({ start, end });
    if (document.execCommand("insertText", false, text)) return;
    this.field.setRangeText(text, start, end, "end");
    this.field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {string} text @param {{start: number, end: number}} place */
export function marked(text, { start, end }) {
  return [text.slice(0, start), element("mark", {}, text.slice(start, end)), text.slice(end)];
}
