// What the three calculators share: steppers, state in the address, and an answer on every change.

import { Refusal } from "../engine/refusal.js";
import { followKeys, readKey, writeKeys } from "./address.js";
import { diceCalculator } from "./dice-calculator.js";
import { all, clicked } from "./dom.js";
import { riskCalculator } from "./risk-calculator.js";
import { statsCalculator } from "./stats-calculator.js";
import { AnswerView } from "./view.js";
/** @import { Answer } from "../engine/display/answer.js" */
/** @import { Question } from "./view.js" */

/**
 * @typedef {object} Calculator
 * @property {Question} question Reads the fields.
 * @property {() => void} [restoring] Called before the fields are filled from the address.
 * @property {(shown: Answer | Refusal) => void} [shown]
 * @property {() => void} [restored] Called once the fields have been filled from the address.
 */

export class Fields {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.inputs = /** @type {HTMLInputElement[]} */ (all(form, "[name]"));
    form.reset();
    this.initial = new Map(this.inputs.map((input) => [input, stateOf(input)]));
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

  /** A hidden field is kept too once it has been changed, so that another mode's values outlast a reload. */
  save() {
    /** @param {HTMLInputElement} input */
    const isKept = (input) => {
      if (input.matches(":disabled") || (input.type === "checkbox" && !input.checked)) return false;
      return stateOf(input) !== this.initial.get(input) || (input.value !== "" && !input.closest("[hidden]"));
    };
    writeKeys(Object.fromEntries(this.inputs.map((input) => [input.name, isKept(input) ? input.value : undefined])));
  }

  /** Returns what the address asked for that a field cannot hold. */
  restore() {
    this.form.reset();
    for (const input of this.inputs) {
      input.disabled = false;
      if (input.type === "hidden") input.value = ""; // A reset leaves these alone.
    }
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

/** @param {HTMLInputElement} input */
function stateOf(input) {
  return input.type === "checkbox" ? input.checked : input.value;
}

/** A part with data-when shows only while the box with that id is ticked. @param {HTMLFormElement} form */
function showDependentParts(form) {
  for (const part of all(form, "[data-when]")) part.hidden = !form.querySelector(`#${part.dataset.when}:checked`);
}

/** @param {HTMLFormElement} form */
export function startCalculator(form) {
  const [verdict, detail] = all(form.parentElement ?? form, ".verdict, .detail");
  const view = new AnswerView(verdict, detail, { notesInDetail: true, onShown: (shown) => calculator.shown?.(shown) });
  const fields = new Fields(form);
  /** @type {Record<string, (fields: Fields) => Calculator>} */
  const kinds = { dice: diceCalculator, stats: statsCalculator, risk: riskCalculator };
  const calculator = kinds[form.dataset.calculator ?? ""](fields);

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    showDependentParts(form);
    fields.save();
    view.show(calculator.question);
  });
  form.addEventListener("click", (event) => {
    const button = clicked(event, "[data-step]");
    const input = button?.parentElement?.querySelector("input");
    if (!button || !input || input.disabled) return;
    const now = Number(input.value);
    const stepped = Math.round(Number.isNaN(now) ? 0 : now) + Number(button.dataset.step);
    input.value = String(Math.min(Math.max(stepped, Number(input.min)), Number(input.max)));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const keys = fields.inputs.map((input) => input.name);
  followKeys(keys, () => {
    calculator.restoring?.();
    const rejected = fields.restore();
    calculator.restored?.();
    showDependentParts(form);
    if (!rejected.length) view.show(calculator.question);
    else
      view.show(() =>
        Promise.reject(new Refusal(`The address asks for ${rejected.join(" and ")}, which this site does not have.`)),
      );
  });
}
