// A form that asks one of several questions. A button chooses, and the fields of the others are hidden.

import { readKey } from "./address.js";
import { all } from "./dom.js";
/** @import { Fields } from "./calculators.js" */

export class Modes {
  /** @param {Fields} fields */
  constructor(fields) {
    this.fields = fields;
    this.buttons = all(fields.form, "[data-ask]");
    for (const button of this.buttons) {
      button.addEventListener("click", () => {
        this.choose(button);
        fields.changed();
      });
    }
  }

  get chosen() {
    return this.fields.get("ask").value;
  }

  restore() {
    this.choose(this.buttons.find((button) => button.dataset.ask === readKey("ask")) ?? this.buttons[0]);
  }

  /** @param {HTMLElement} pressed */
  choose(pressed) {
    this.fields.get("ask").value = pressed.dataset.ask ?? "";
    for (const button of this.buttons) button.setAttribute("aria-pressed", String(button === pressed));
    for (const part of all(this.fields.form, "[data-for]"))
      part.hidden = !part.dataset.for?.split(" ").includes(this.chosen);
  }
}
