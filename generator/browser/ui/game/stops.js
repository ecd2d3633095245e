// Stops a calculator's buttons where the next tap would be refused, and says why when one is tapped.

import { leadingQuestions } from "../../engine/answers/games/leading.js";
import { plainName } from "../../engine/answers/games/lists.js";
import { Refusal } from "../../engine/refusal.js";
import { Asker } from "../asker.js";
import { all, element } from "../dom.js";
/** @import { GameSpec } from "../../engine/answers/games/calculator.js" */
/** @import { Stepper, Values } from "../../engine/answers/games/controls.js" */
/** @import { Stops as Found } from "../../engine/answers/games/stops.js" */

const READING_MS = 8000;
const NONE = { ranges: {}, nextItems: {} };

export class Stops {
  asker = new Asker();
  showing = 0;
  /** @type {Found} A number's own range does not depend on it, so quick taps on one button never outrun this. */
  found = NONE;

  /** @param {HTMLElement} form @param {GameSpec} spec */
  constructor(form, spec) {
    this.form = form;
    this.spec = spec;
    this.reason = element("p", { class: "echo stopped", role: "alert" });
  }

  /** @param {Values} values */
  async update(values) {
    const { spec } = this;
    this.reason.remove();
    if (!leadingQuestions(spec).some(({ where }) => where.length > 1)) return;
    this.draw();
    try {
      this.found = await this.asker.ask({ kind: "gameStops", args: { spec, values } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.found = NONE; // The answer shows the same refusal.
    }
    this.draw();
  }

  /** Arrow keys stop where the buttons do. */
  draw() {
    for (const input of /** @type {HTMLInputElement[]} */ (all(this.form, ".stepper input"))) {
      const { least, most } = this.rangeOf(input);
      Object.assign(input, { min: least, max: most });
    }
    for (const button of all(this.form, "[data-step], .add"))
      button.ariaDisabled = this.isStopped(button) ? "true" : null;
  }

  /** @param {HTMLInputElement} input */
  ownRange({ name }) {
    return /** @type {Stepper} */ (this.spec.controls[plainName(name)]);
  }

  /** @param {HTMLInputElement} input */
  rangeOf(input) {
    return this.found.ranges[input.name] ?? this.ownRange(input);
  }

  /** The end of a control's own range needs no reason. @param {HTMLElement} button */
  isStopped(button) {
    if (button.matches(".add")) return this.found.nextItems[button.parentElement?.dataset.list ?? ""] === "none";
    const input = button.parentElement?.querySelector("input");
    if (!input || !button.dataset.step) return false;
    const [value, { least, most }, own] = [Number(input.value), this.rangeOf(input), this.ownRange(input)];
    return Number(button.dataset.step) > 0 ? value >= most && most < own.most : value <= least && least > own.least;
  }

  /** At the foot of the screen, so that nothing moves under the reader's finger. */
  explain() {
    document.body.append(this.reason);
    this.reason.textContent = this.spec.otherwise;
    clearTimeout(this.showing);
    this.showing = setTimeout(() => this.reason.remove(), READING_MS);
  }
}
