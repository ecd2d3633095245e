// The lookup page: an editor of several lines, and the whole answer to what is in it.

import { callables, signature } from "../engine/answers/dice/names.js";
import { loadData } from "../engine/data.js";
import { Refusal } from "../engine/refusal.js";
import { endEdit, followKeys, readKey, writeKeys } from "./address.js";
import { prepareToAsk } from "./asker.js";
import { all, clicked, element, fill } from "./dom.js";
import { Editor } from "./editor.js";
import { opening, Suggestions } from "./suggestions.js";
import { AnswerView } from "./view.js";
/** @import { Answer } from "../engine/display/answer.js" */
/** @import { Callable } from "../engine/answers/dice/names.js" */
/** @import { Place } from "../engine/refusal.js" */

export class Workbench {
  /** @type {Place | undefined} What the last refusal pointed at. */
  fault;

  /** @param {HTMLElement} bench */
  constructor(bench) {
    const [field, strip, depthRow, depth, result, detail] = all(
      bench,
      "textarea, .suggestions, .depth, #depth, #result, #result-detail",
    );
    this.bench = bench;
    this.field = /** @type {HTMLTextAreaElement} */ (field);
    this.depthRow = depthRow;
    this.depth = /** @type {HTMLInputElement} */ (depth);
    this.result = result;
    this.editor = new Editor(this.field);
    /** A long text pushes the answer off a phone's screen, so this repeats its first line above the editor. */
    this.glance = element("p", { class: "glance", "aria-hidden": "true" });
    field.parentElement?.before(this.glance);
    this.suggestions = new Suggestions(this.editor, strip);
    this.view = new AnswerView(result, detail, { figureId: "answer", onShown: (shown) => this.follow(shown) });
  }

  start() {
    prepareToAsk();
    takeOverFromBox(this.field);
    for (const control of [this.field, this.depth]) control.addEventListener("input", () => this.edited());
    this.bench.addEventListener("click", (event) => this.click(event));
    followKeys(["q", "depth"], () => this.restore());
    if (!this.field.value) this.field.focus();
    loadData("language").then(
      (language) => this.listNames(callables(language)),
      () => {}, // A question will report it.
    );
  }

  restore() {
    this.editor.load(readKey("q") ?? "");
    this.depth.value = readKey("depth") ?? this.depth.defaultValue;
    this.suggestions.withdraw();
    this.answer();
  }

  edited() {
    writeKeys({ q: this.field.value, depth: this.hasOwnDepth ? this.depth.value : undefined });
    this.answer();
  }

  get hasOwnDepth() {
    return this.depth.value !== this.depth.defaultValue;
  }

  answer() {
    const typed = this.field.value;
    this.glance.classList.add("stale");
    if (!typed.trim()) return this.view.clear();
    this.view.show(() => {
      const { value, validity, max } = this.depth;
      if (!validity.valid) throw new Refusal(`The number of explosions must be a whole number from 0 to ${max}.`);
      return { kind: "question", args: { typed, depth: value ? Number(value) : undefined } };
    });
  }

  /** @param {Answer | Refusal} shown */
  follow(shown) {
    const isRefusal = shown instanceof Refusal;
    this.fault = isRefusal ? shown.help.places?.[0] : undefined;
    if (isRefusal) this.editor.mark(shown.help.places);
    else this.editor.mark(shown.unused, "unused");
    this.glance.classList.remove("stale");
    fill(this.glance, isRefusal ? [shown.message] : [element("b", {}, shown.figure), ` ${shown.sentence}`]);
    const asksForOne = isRefusal && shown.message.includes("a depth");
    const isWanted = asksForOne || this.hasOwnDepth || document.activeElement === this.depth;
    if (isWanted || !isRefusal) this.depthRow.hidden = !isWanted && !("explodes" in shown && shown.explodes);
  }

  /** @param {MouseEvent} event */
  click(event) {
    if (this.fault && clicked(event, ".excerpt")) return this.editor.select(this.fault);
    const question = clicked(event, "[data-question]")?.dataset.question;
    if (!question || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    endEdit(); // So that Back returns to what was typed, however lately.
    this.editor.load(question);
    this.edited();
    if (!event.detail) this.field.focus(); // After a tap, that would bring up a phone's keyboard over the answer.
    if (this.result.getBoundingClientRect().top < 0) this.bench.scrollIntoView();
  }

  /** @param {Record<string, Callable[]>} lists */
  listNames(lists) {
    this.suggestions.known = Object.values(lists).flat();
    for (const holder of all(this.bench, "[data-names]")) {
      const names = lists[holder.dataset.names ?? ""];
      holder.hidden = !names.length;
      fill(
        all(holder, "ul")[0],
        names.map((callable) => this.nameItem(callable)),
      );
    }
  }

  /** @param {Callable} callable */
  nameItem(callable) {
    const button = element("button", { type: "button" }, element("code", {}, signature(callable)));
    button.onclick = () => this.editor.type(opening(callable));
    return element("li", {}, button, " ", element("span", { class: "note" }, callable.about));
  }
}

/** Any layout's box has the id that links and scripts know the question by. @param {HTMLTextAreaElement} field */
function takeOverFromBox(field) {
  const box = document.getElementById("question");
  box?.removeAttribute("id");
  (box?.closest("form") ?? box)?.setAttribute("hidden", "");
  field.id = "question";
}
