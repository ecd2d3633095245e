// A text area that grows with its text, numbers its lines, and can mark stretches of them.

import { element, fill } from "./dom.js";
/** @import { Place } from "../engine/refusal.js" */

const SHORT_TEXT = 6; // Lines.

export class Editor {
  /** A copy of the text lies behind the field. It gives the height, and carries the numbers and marks. @param {HTMLTextAreaElement} field */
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
    let start = 0;
    const lines = this.field.value.split("\n").map((text) => {
      /** @type {Place[]} */
      const own = places.map(([from, to]) => [Math.max(from - start, 0), Math.min(to - start, text.length)]);
      start += text.length + 1;
      // The space keeps an empty line open.
      return element(
        "div",
        {},
        ...marked(
          `${text} `,
          own.filter(([from, to]) => from < to),
          kind,
        ),
      );
    });
    fill(this.backdrop, lines);
    this.field.parentElement?.classList.toggle("numbered", lines.length > 1);
    this.field.parentElement?.classList.toggle("long", lines.length > SHORT_TEXT);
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
