// The dice calculator: rolls built by tapping dice, or typed, side by side.

import { withDie } from "../engine/answers/dice/taps.js";
import { Refusal } from "../engine/refusal.js";
import { all, clicked } from "./dom.js";
import { focusOn } from "./keyboard.js";
/** @import { Calculator, Fields } from "./calculators.js" */

/** @type {Record<string, string>} */
const TESTS = { "at-least": ">=", "at-most": "<=", exactly: "==" };

/** One roll's field, modifier and keys. */
class RollRow {
  /** @param {Fields} fields @param {HTMLElement} holder @param {number} place */
  constructor(fields, holder, place) {
    this.holder = holder;
    this.dice = fields.get(`roll${place + 1}`);
    this.modifier = fields.get(`modifier${place + 1}`);
    this.subtract = all(holder, "[data-subtract]")[0];
    const named = holder.querySelector("select");
    named?.addEventListener("input", () => ([this.dice.value, named.value] = [named.value || this.dice.value, ""]));
  }

  get isSubtracting() {
    return this.subtract.getAttribute("aria-pressed") === "true";
  }

  set isSubtracting(isOn) {
    this.subtract.setAttribute("aria-pressed", String(isOn));
    this.holder.classList.toggle("subtracting", isOn);
  }

  /** @param {number} sides */
  tap(sides) {
    this.dice.value = withDie(this.dice.value, sides, this.isSubtracting ? -1 : 1);
    // With the last die gone, the next tap starts a new roll.
    if (!this.dice.value) this.isSubtracting = false;
  }

  /** The modifier belongs to the character, and outlasts the dice. */
  clear() {
    this.dice.value = "";
    this.isSubtracting = false;
  }

  remove() {
    this.clear();
    this.modifier.value = "0";
    this.holder.hidden = true;
  }
}

/** @param {Fields} fields @returns {Calculator} */
export function diceCalculator(fields) {
  const { form } = fields;
  const rows = all(form, ".roll").map((holder, place) => new RollRow(fields, holder, place));
  const [addRoll] = all(form, "[data-add-roll]");
  const spareRow = () => rows.find(({ holder }) => holder.hidden);

  for (const row of rows) {
    row.holder.addEventListener("click", (event) => {
      const { die, subtract, clear } = clicked(event, ".keys button")?.dataset ?? {};
      if (subtract !== undefined) row.isSubtracting = !row.isSubtracting;
      if (die) row.tap(Number(die));
      else if (clear === undefined) return;
      else if (row === rows[0]) row.clear();
      else {
        row.remove();
        addRoll.hidden = false;
        addRoll.focus();
      }
      fields.changed();
    });
  }
  addRoll.addEventListener("click", (event) => {
    const spare = spareRow();
    if (!spare) return;
    spare.dice.value = "1d12";
    spare.holder.hidden = false;
    addRoll.hidden = !spareRow();
    // After a tap, focus in the field would bring up a phone's keyboard over the dice.
    if (event.detail) focusOn(spare.holder);
    else spare.dice.focus();
    fields.changed();
  });
  form.parentElement?.addEventListener("click", (event) => {
    const { field, question } = clicked(event, "[data-field]")?.dataset ?? {};
    if (!field || !question) return;
    event.preventDefault();
    rows[Number(field)].dice.value = question;
    fields.changed();
  });

  return {
    restored: () => {
      for (const row of rows) {
        row.holder.hidden = row !== rows[0] && !row.dice.value;
        row.isSubtracting = false;
      }
      addRoll.hidden = !spareRow();
    },
    question: () => {
      const rolls = rows.map(({ dice, modifier }) => ({
        typed: dice.value,
        modifier: fields.number(modifier.name) ?? 0,
      }));
      if (!rolls.some(({ typed }) => typed.trim())) throw new Refusal("Tap a die, or type a roll.");
      const comparison = TESTS[fields.get("test").value] ?? ">=";
      return { kind: "rolls", args: { rolls, comparison, target: fields.number("target") } };
    },
  };
}
