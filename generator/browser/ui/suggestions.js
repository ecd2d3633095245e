// The strip under the editor: names that would finish the word being typed, or the arguments of the call around it.
// It has a place of its own, so that it never covers the answer.

import { callAround, completions, signature } from "../engine/answers/dice/names.js";
import { element, fill } from "./dom.js";
/** @import { Callable } from "../engine/answers/dice/names.js" */
/** @import { Editor } from "./editor.js" */

export class Suggestions {
  /** @type {Callable[]} */
  known = [];
  /** @type {Callable[]} */
  offered = [];
  wordStart = 0;
  /** Where the caret was when the names were offered. */
  wordEnd = -1;
  /** The one that the arrow keys have reached. Until they are used, Enter still starts a new line. */
  chosen = -1;

  /** @param {Editor} editor @param {HTMLElement} strip Holds a hint, for when there is nothing to suggest. */
  constructor(editor, strip) {
    this.editor = editor;
    this.strip = strip;
    this.hint = [...strip.childNodes];
    const { field } = editor;
    field.addEventListener("input", () => this.offer());
    field.addEventListener("keydown", (event) => this.choose(event));
    field.addEventListener("blur", () => this.withdraw());
    for (const kind of ["keyup", "click"]) {
      field.addEventListener(kind, () => field.selectionStart === this.wordEnd || this.withdraw());
    }
    strip.addEventListener("mousedown", (event) => event.preventDefault()); // A phone's keyboard stays up.
  }

  offer() {
    const { value, selectionStart } = this.editor.field;
    const { start, names } = completions(value, selectionStart, this.known);
    Object.assign(this, { offered: names, wordStart: start, wordEnd: selectionStart, chosen: -1 });
    this.draw();
  }

  withdraw() {
    Object.assign(this, { offered: [], wordEnd: -1, chosen: -1 });
    this.draw();
  }

  /** As "farkle" is, though farkle_score begins with it. Tab then moves on. */
  get isWholeWord() {
    const word = this.editor.field.value.slice(this.wordStart, this.wordEnd).toLowerCase();
    return this.offered.some(({ name }) => name.split("_").includes(word));
  }

  /** @param {KeyboardEvent} event */
  choose(event) {
    const { length } = this.offered;
    if (!length || event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      this.chosen = (Math.max(this.chosen, -step) + step + length) % length;
      this.draw();
    } else if (this.chosen >= 0 ? ["Tab", "Enter"].includes(event.key) : event.key === "Tab" && !this.isWholeWord) {
      this.accept(this.offered[Math.max(0, this.chosen)]);
    } else if (event.key === "Escape") this.withdraw();
    else return;
    event.preventDefault();
  }

  /** @param {Callable} callable */
  accept(callable) {
    this.editor.type(opening(callable), this.wordStart, this.wordEnd);
  }

  draw() {
    const { field } = this.editor;
    const options = this.offered.map((each, place) => this.option(each, place));
    const call = document.activeElement === field && callAround(field.value, field.selectionStart, this.known);
    const list = { id: "suggestions", role: "listbox", "aria-label": "Rules and functions" };
    if (options.length) fill(this.strip, [element("div", list, ...options)]);
    else fill(this.strip, call ? [argumentsOf(call.callable, call.argument)] : this.hint);

    const chosen = options[this.chosen];
    chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const [name, id] of [
      ["aria-controls", options[0] && list.id],
      ["aria-activedescendant", chosen?.id],
    ]) {
      if (id) field.setAttribute(name, id);
      else field.removeAttribute(name);
    }
  }

  /** @param {Callable} callable @param {number} place */
  option(callable, place) {
    const option = element(
      "div",
      { id: `suggestion-${place}`, role: "option", "aria-selected": String(place === this.chosen) },
      element("code", {}, signature(callable)),
      element("small", {}, callable.about),
    );
    option.onclick = () => this.accept(callable);
    return option;
  }
}

/** What to type for a call, up to its first argument. @param {Callable} callable */
export function opening({ name, parameters, isBare }) {
  return isBare ? name : parameters.length ? `${name}(` : `${name}()`;
}

/** @param {Callable} callable @param {number} argument */
function argumentsOf({ name, parameters, about }, argument) {
  const listed = parameters.flatMap((each, i) => [i > 0 && ", ", i === argument ? element("b", {}, each) : each]);
  return element(
    "p",
    { class: "signature" },
    element("code", {}, `${name}(`, ...listed, ")"),
    element("small", {}, about),
  );
}
