// The territories of a route, as a list to add to. The first has its own keys in the address, and the rest share one.

import { readRoute } from "../engine/reading/risk.js";
import { tidy } from "../engine/reading/typed.js";
import { Refusal } from "../engine/refusal.js";
import { readKey } from "./address.js";
import { all, clicked } from "./dom.js";
import { offerRules } from "./rule-picker.js";
/** @import { Territory } from "../engine/reading/risk.js" */
/** @import { Fields } from "./calculators.js" */

export class RouteList {
  /** @param {Fields} fields */
  constructor(fields) {
    this.fields = fields;
    this.list = all(fields.form, ".route")[0];
    this.addButton = all(fields.form, "[data-add-territory]")[0];
    this.addButton.addEventListener("click", () => {
      this.addAfter(this.rows[this.rows.length - 1], "1");
      this.changed();
    });
    this.list.addEventListener("click", (event) => {
      const row = clicked(event, "[data-remove]")?.closest("li");
      if (!row) return;
      this.remove(row);
      this.addButton.focus({ preventScroll: true });
      this.changed();
    });
    this.list.addEventListener("change", () => this.splitLists() && this.changed());
    fields.form.addEventListener("input", () => this.store());
  }

  get rows() {
    return all(this.list, "li");
  }

  /** Of each row. NaN where it is not one number. */
  get defenders() {
    return this.rows.map((row) => Number(controlsOf(row).defenders.value));
  }

  /** @returns {Territory[]} */
  read() {
    return this.rows.flatMap((row) => {
      const { defenders, rules } = controlsOf(row);
      const typed = defenders.value.trim() ? readRoute(tidy(defenders.value)) : [{ defenders: 0, rules: "" }];
      return typed.map((each) => ({ ...each, rules: each.rules || rules.value }));
    });
  }

  restore() {
    const [first, ...later] = this.rows;
    for (const row of later) row.remove();
    const route = readKey("route")?.trim();
    if (route) this.addAfter(first, route);
    this.splitLists();
    this.relabel();
  }

  store() {
    const later = this.rows.slice(1).map(controlsOf);
    const written = later.map(({ defenders, rules }) => defenders.value + (rules.value && `:${rules.value}`));
    this.fields.get("route").value = written.join(", ");
  }

  changed() {
    this.relabel();
    this.fields.changed();
  }

  /** @param {HTMLElement} before @param {string} typed */
  addAfter(before, typed) {
    const row = /** @type {HTMLElement} */ (this.rows[0].cloneNode(true));
    for (const control of all(row, "[name]")) control.removeAttribute("name");
    const { defenders, rules } = controlsOf(row);
    [defenders.value, rules.value] = [typed, ""];
    before.after(row);
    return row;
  }

  /** The first row holds the named fields, so it takes the place of the second. @param {HTMLElement} row */
  remove(row) {
    const [first, second] = this.rows;
    if (row !== first) return row.remove();
    const [kept, moved] = [controlsOf(first), controlsOf(second)];
    offerRules(kept.rules, moved.rules.value);
    [kept.defenders.value, kept.rules.value] = [moved.defenders.value, moved.rules.value];
    second.remove();
  }

  /** "5, 3:capital, 4" in one field becomes three rows, and "ten" becomes 10. Returns whether any did. */
  splitLists() {
    let isSplit = false;
    for (let row of this.rows) {
      const { defenders, rules } = controlsOf(row);
      const territories = readIfSound(defenders.value, rules);
      if (!territories.length || defenders.value === String(territories[0].defenders)) continue;
      isSplit = true;
      territories.forEach((territory, place) => {
        if (place) row = this.addAfter(row, "");
        controlsOf(row).defenders.value = String(territory.defenders);
        if (!territory.rules) return;
        offerRules(controlsOf(row).rules, territory.rules);
        controlsOf(row).rules.value = territory.rules;
      });
    }
    return isSplit;
  }

  relabel() {
    const { rows } = this;
    rows.forEach((row, place) => {
      const { defenders, rules } = controlsOf(row);
      const [label, less, more, remove] = all(row, "label, button");
      const name = rows.length > 1 ? `Territory ${place + 1} defenders` : "Defenders";
      defenders.id = place ? `defenders${place + 1}` : "defenders";
      label.setAttribute("for", defenders.id);
      label.textContent = name;
      less.setAttribute("aria-label", `${name}: one less`);
      more.setAttribute("aria-label", `${name}: one more`);
      rules.setAttribute("aria-label", `Territory ${place + 1} rules`);
      remove.setAttribute("aria-label", `Remove territory ${place + 1}`);
      all(row, "[data-add-rules]")[0].setAttribute("aria-label", `Add rules to territory ${place + 1}`);
      rules.hidden = rows.length === 1 && !rules.value;
      remove.hidden = rows.length === 1;
    });
  }
}

/** @param {HTMLElement} row */
function controlsOf(row) {
  const [defenders, rules] = all(row, "input, select");
  return { defenders: /** @type {HTMLInputElement} */ (defenders), rules: /** @type {HTMLSelectElement} */ (rules) };
}

/** What cannot become rows stays as typed, for the answer to explain. @param {string} typed @param {HTMLSelectElement} choices */
function readIfSound(typed, choices) {
  try {
    const territories = readRoute(tidy(typed));
    const trial = /** @type {HTMLSelectElement} */ (choices.cloneNode(true));
    return territories.every(({ rules }) => offerRules(trial, rules)) ? territories : [];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
