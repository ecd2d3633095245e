// What the three calculators share: steppers, state in the address, and an answer on every change.

import { Refusal } from "../engine/refusal.js";
import { followKeys, readKey, writeKeys } from "./address.js";
import { diceCalculator } from "./dice-calculator.js";
import { all, clicked } from "./dom.js";
import { riskCalculator } from "./risk-calculator.js";
import { statsCalculator } from "./stats-calculator.js";
import { AnswerView } from "./view.js";
/** @import { Question } from "./view.js" */

/**
 * @typedef {object} Calculator
 * @property {Question} question Reads the fields.
 * @property {() => void} [restored] Called once the fields have been filled from the address.
 */

export class Fields {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.inputs = /** @type {HTMLInputElement[]} */ (all(form, "[name]"));
  }

  /** @param {string} name */
  get(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  /** Undefined if the field is empty. @param {string} name */
  number(name) {
    const { value, validity, labels } = this.get(name);
    if (!validity.badInput && /^(-?\d{1,12})?$/.test(value)) return value ? Number(value) : undefined;
    throw new Refusal(`${labels?.[0].textContent} must be a whole number.`);
  }

  changed() {
    this.form.dispatchEvent(new Event("input"));
  }

  save() {
    /** @param {HTMLInputElement} input */
    const isKept = (input) => !input.closest("[hidden], :disabled") && (input.type !== "checkbox" || input.checked);
    writeKeys(Object.fromEntries(this.inputs.map((input) => [input.name, isKept(input) ? input.value : undefined])));
  }

  /** Returns what the address asked for that a field cannot hold. */
  restore() {
    this.form.reset();
    for (const input of this.inputs) input.disabled = false;
    const rejected = [];
    for (const input of this.inputs) {
      const value = readKey(input.name);
      if (value === undefined) continue;
      if (input.type === "checkbox") input.checked = !/^(0|off|no|false)$/.test(value);
      else {
        input.value = value;
        if (input.value !== value) rejected.push(`${input.name} “${value}”`);
      }
    }
    return rejected;
  }
}

/** @param {HTMLFormElement} form */
export function startCalculator(form) {
  const [verdict, detail] = all(form.parentElement ?? form, ".verdict, .detail");
  const view = new AnswerView(verdict, detail, { notesInDetail: true });
  const fields = new Fields(form);
  /** @type {Record<string, (fields: Fields) => Calculator>} */
  const kinds = { dice: diceCalculator, stats: statsCalculator, risk: riskCalculator };
  const calculator = kinds[form.dataset.calculator ?? ""](fields);

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    fields.save();
    view.show(calculator.question);
  });
  form.addEventListener("click", (event) => {
    const button = clicked(event, "[data-step]");
    const input = button?.parentElement?.querySelector("input");
    if (!button || !input || input.disabled) return;
    const stepped = Math.round(Number(input.value)) + Number(button.dataset.step);
    input.value = String(Math.min(Math.max(stepped, Number(input.min)), Number(input.max)));
    fields.changed();
  });
  const keys = fields.inputs.map((input) => input.name);
  followKeys(keys, () => {
    const rejected = fields.restore();
    calculator.restored?.();
    if (!rejected.length) view.show(calculator.question);
    else
      view.show(() =>
        Promise.reject(new Refusal(`The address asks for ${rejected.join(" and ")}, which this site does not have.`)),
      );
  });
}
