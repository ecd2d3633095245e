// A calculator's form. A control may have any name, even "action" or "elements", so none is reached through the form.

import { valueMeant } from "../../engine/answers/games/controls.js";
import { completed, itemOf, plainName, sizeOf } from "../../engine/answers/games/lists.js";
import { all, clicked } from "../dom.js";
import { focusOn } from "../keyboard.js";
import { afterTap, drawHand } from "./hand.js";
import { ItemList } from "./item-list.js";
import { Stops } from "./stops.js";
/** @import { GameSpec } from "../../engine/answers/games/calculator.js" */
/** @import { Values } from "../../engine/answers/games/controls.js" */

const HAS_A_NUMBER = /[-+−–]\s*\d+\s*(?:$|[-+−–]|\s[^d\s])|^\s*\d+\s*[-+−–]/i;

export class Controls {
  /** @type {HTMLInputElement | undefined} The bonus that the roll being typed has set to 0. */
  replaced;

  /** @param {HTMLElement} form @param {GameSpec} spec @param {(touched: Element) => void} changed */
  constructor(form, spec, changed) {
    this.form = form;
    this.spec = spec;
    this.changed = changed;
    this.stops = new Stops(form, spec);
    this.lists = all(form, "[data-list]").flatMap((holder) =>
      spec.groups.filter(({ heading }) => heading === holder.dataset.list).map((group) => new ItemList(holder, group)),
    );
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) this.moveBonus(target);
      if (target instanceof Element) changed(target);
    });
    form.addEventListener("change", () => (this.replaced = undefined));
    form.addEventListener("keydown", ({ key, target }) => {
      // Puts a phone's keyboard away.
      if (key === "Enter" && target instanceof HTMLInputElement && matchMedia("(hover: none)").matches) target.blur();
    });
    form.addEventListener("click", (event) => {
      const button = clicked(event, "button");
      if (button && this.stops.isStopped(button)) this.stops.explain();
      else if (button?.matches("[data-step]")) this.step(button);
      else if (button?.matches(".showing *")) this.tapDie(button);
      else if (button) this.rearrange(button);
    });
  }

  get inputs() {
    return /** @type {HTMLInputElement[]} */ (all(this.form, "[name]"));
  }

  /** @returns {Values} */
  get values() {
    const held = this.inputs.filter((input) => input.type !== "radio" || input.checked);
    return Object.fromEntries(
      held.map((input) => [input.name, input.type === "checkbox" ? String(Number(input.checked)) : input.value]),
    );
  }

  /** A number that is half typed stays as it is, beside its refusal. @param {Values} values One for every control. */
  set(values) {
    for (const list of this.lists) list.resize(sizeOf(list.group, values));
    for (const input of this.inputs) {
      const control = this.spec.controls[plainName(input.name)];
      const asked = values[input.name];
      const value = valueMeant(control, asked) ?? (control.kind === "stepper" ? asked : control.start);
      if (input.type === "checkbox" || input.type === "radio") input.checked = input.value === value;
      else input.value = value;
      if (control.kind === "showing") drawHand(input, control);
      // A choice that changes the figure must not be hidden.
      if (value !== control.start) input.closest("details")?.setAttribute("open", "");
    }
  }

  /**
   * A roll that is typed with a number of its own replaces the default bonus. That comes back if the number was only
   * the start of more dice.
   * @param {HTMLInputElement} typed
   */
  moveBonus(typed) {
    for (const input of this.inputs) {
      const control = this.spec.controls[plainName(input.name)];
      if (control.kind !== "stepper" || control.bonusOf !== plainName(typed.name)) continue;
      if (itemOf(input.name) !== itemOf(typed.name)) continue;
      const hasANumber = HAS_A_NUMBER.test(typed.value);
      if (hasANumber && input.value === control.start) [input.value, this.replaced] = ["0", input];
      else if (!hasANumber && this.replaced === input) input.value = control.start;
    }
  }

  /** @param {HTMLElement} button */
  step(button) {
    const input = button.parentElement?.querySelector("input");
    const control = input && this.spec.controls[plainName(input.name)];
    if (!input || control?.kind !== "stepper") return;
    const stepped = Math.round(Number(input.value || control.start)) + Number(button.dataset.step);
    const { least, most } = this.stops.rangeOf(input);
    input.value = String(Math.min(Math.max(stepped, least), most));
    this.changed(button);
  }

  /** @param {HTMLElement} button */
  tapDie(button) {
    const field = button.closest(".showing");
    const input = field?.querySelector("input");
    const control = input && this.spec.controls[plainName(input.name)];
    if (!field || !input || control?.kind !== "showing") return;
    input.value = afterTap(input.value, control, button);
    drawHand(input, control);
    this.changed(field);
  }

  /** @param {HTMLElement} button */
  rearrange(button) {
    const list = this.lists.find(({ holder }) => holder.contains(button));
    if (!list) return;
    const { values, place } = list.afterTap(
      button,
      this.values,
      this.stops.found.nextItems[list.group.heading] !== "default",
    );
    this.set(completed(this.spec, values));
    focusOn(list.items[place]);
    list.items[place].scrollIntoView({ block: "nearest" });
    this.changed(list.items[place]);
  }
}
