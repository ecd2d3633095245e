// A calculator's form. A control may have any name, even "action" or "elements", so none is reached through the form.

import { valueMeant } from "../../engine/answers/games/controls.js";
import { all, clicked } from "../dom.js";
/** @import { Control, Values } from "../../engine/answers/games/controls.js" */

export class Controls {
  /** @param {HTMLElement} box Holds the form. @param {Record<string, Control>} specs @param {(touched: Element) => void} changed */
  constructor(box, specs, changed) {
    this.specs = specs;
    this.inputs = /** @type {HTMLInputElement[]} */ (all(box, "form [name]"));
    box.addEventListener("submit", (event) => event.preventDefault());
    box.addEventListener("input", ({ target }) => target instanceof Element && changed(target));
    box.addEventListener("keydown", ({ key, target }) => {
      // Puts a phone's keyboard away.
      if (key === "Enter" && target instanceof HTMLInputElement && matchMedia("(hover: none)").matches) target.blur();
    });
    box.addEventListener("click", (event) => {
      const button = clicked(event, "[data-step]");
      const input = button?.parentElement?.querySelector("input");
      if (!button || !input) return;
      const stepped = Math.round(Number(input.value || input.defaultValue)) + Number(button.dataset.step);
      input.value = String(Math.min(Math.max(stepped, Number(input.min)), Number(input.max)));
      changed(button);
    });
  }

  /** @returns {Values} */
  get values() {
    const held = this.inputs.filter((input) => input.type !== "radio" || input.checked);
    return Object.fromEntries(
      held.map((input) => [input.name, input.type === "checkbox" ? String(Number(input.checked)) : input.value]),
    );
  }

  /** A value that its control cannot hold leaves it at its default. @param {Values} values */
  set(values) {
    for (const input of this.inputs.filter(({ name }) => name in values)) {
      const control = this.specs[input.name];
      const value = valueMeant(control, values[input.name]) ?? control.start;
      if (input.type === "checkbox" || input.type === "radio") input.checked = input.value === value;
      else input.value = value;
      // A choice that changes the figure must not be hidden.
      if (value !== control.start) input.closest("details")?.setAttribute("open", "");
    }
  }
}
