// The rule editor: a control for every key of a rule set. What differs from the chosen sets is kept in the address.

import { Refusal } from "../engine/refusal.js";
import {
  KEYS,
  asText,
  asToml,
  classicOf,
  differingKeys,
  ruleSetsNamed,
  stacked,
  withChanges,
} from "../engine/risk/keys.js";
import { all, clicked, fill } from "./dom.js";
import { SideControls, stepper, values } from "./rule-controls.js";
/** @import { Keys, NamedRules } from "../engine/risk/keys.js" */
/** @import { Fields } from "./calculators.js" */

const MOST_FACE = 999;
const STARTING_CLAMP = [1, 6];
const STARTING_HOLD = 4;

export class RuleEditor {
  /** @param {Fields} fields */
  constructor(fields) {
    this.fields = fields;
    this.holder = /** @type {HTMLDetailsElement} */ (all(fields.form, ".rule-editor")[0]);
    /** @type {NamedRules[]} */
    this.ruleSets = JSON.parse(this.holder.dataset.ruleSets ?? "");
    this.sides = [new SideControls(this.holder, "attacker"), new SideControls(this.holder, "defender")];
    this.clamp = all(this.holder, "[data-when=has-clamp]")[0];
    this.hold = all(this.holder, "[data-when=holds-back]")[0];
    this.status = all(this.holder, "[role=status]")[0];
    this.copied = all(this.holder, "pre")[0];
    this.holder.addEventListener("input", () => this.store());
    this.holder.addEventListener("toggle", () => this.wasCompared !== this.isCompared && fields.changed());
    this.holder.addEventListener("click", (event) => this.act(clicked(event, "[data-act]")?.dataset.act));
    this.wasCompared = false;
    this.shownRules = "";
  }

  /** @returns {Record<string, string>} */
  get changes() {
    return Object.fromEntries(KEYS.map((key) => [key, this.fields.get(key).value]).filter(([, value]) => value));
  }

  get isCompared() {
    const isClassic = this.fields.get("rules").value === classicOf(this.ruleSets).name;
    return Object.keys(this.changes).length > 0 || (this.holder.open && !isClassic);
  }

  /** The chosen rule sets' own keys. */
  chosenKeys() {
    return stacked(classicOf(this.ruleSets).keys, ruleSetsNamed(this.fields.get("rules").value, this.ruleSets));
  }

  restore() {
    if (Object.keys(this.changes).length || this.fields.get("name").value) this.holder.open = true;
    this.show();
  }

  /** After any input to the form. */
  follow() {
    if (this.shownRules !== this.fields.get("rules").value) this.show();
    this.wasCompared = this.isCompared;
    this.say("");
  }

  /** A key that cannot be read shows the chosen sets' value, and the answer says why. */
  show() {
    this.shownRules = this.fields.get("rules").value;
    this.wasCompared = this.isCompared;
    let keys = unlessRefused(() => this.chosenKeys()) ?? classicOf(this.ruleSets).keys;
    for (const [key, value] of Object.entries(this.changes))
      keys = unlessRefused(() => withChanges(keys, { [key]: value })) ?? keys;
    for (const controls of this.sides) controls.show(keys[`${controls.side}_dice`], keys[`${controls.side}_bonus`]);
    const [lowest, highest] = keys.clamp.length ? keys.clamp : STARTING_CLAMP;
    fill(this.clamp, [
      stepper("clamp-lowest", "Lowest it counts", lowest, -MOST_FACE, MOST_FACE),
      stepper("clamp-highest", "Highest it counts", highest, -MOST_FACE, MOST_FACE),
    ]);
    const holdLabel = "When the second-highest attack is at least";
    fill(this.hold, [stepper("holds-at", holdLabel, keys.defender_holds_at ?? STARTING_HOLD, -MOST_FACE, MOST_FACE)]);
    this.control("tie-winner").value = keys.ties;
    this.control("has-clamp").checked = keys.clamp.length > 0;
    this.control("matches-dice").checked = keys.attacker_matches_dice;
    this.control("holds-back").checked = keys.defender_holds_at !== null;
  }

  store() {
    for (const controls of this.sides) controls.followCount();
    const [attacker, defender] = this.sides;
    /** @type {Record<keyof Keys, string>} */
    const typed = {
      attacker_dice: asText(attacker.dice),
      defender_dice: asText(defender.dice),
      ties: this.control("tie-winner").value,
      attacker_bonus: attacker.bonus.join(),
      defender_bonus: defender.bonus.join(),
      clamp: this.control("has-clamp").checked ? values(this.clamp).join() : "none",
      attacker_matches_dice: String(this.control("matches-dice").checked),
      defender_holds_at: (this.control("holds-back").checked && values(this.hold)[0]) || "none",
    };
    const chosen = unlessRefused(() => this.chosenKeys()) ?? classicOf(this.ruleSets).keys;
    for (const key of KEYS) {
      const isSame = unlessRefused(() => !differingKeys(withChanges(chosen, { [key]: typed[key] }), chosen).length);
      this.fields.get(key).value = isSame ? "" : typed[key];
    }
  }

  /** @param {string | undefined} action */
  async act(action) {
    const title = this.fields.get("name").value.trim() || "House rule";
    if (action === "reset") {
      for (const key of [...KEYS, "name"]) this.fields.get(key).value = "";
      this.show();
      this.fields.changed();
    } else if (action === "share") {
      const isHandled = await navigator.share?.({ title, url: location.href }).then(
        () => true,
        (error) => error.name === "AbortError",
      );
      if (!isHandled) await this.copy(location.href, "The link is copied. It opens these rules.");
    } else if (action === "toml") {
      const toml = unlessRefused(() => asToml(title, withChanges(this.chosenKeys(), this.changes), this.ruleSets));
      if (toml) await this.copy(toml, "Copied. At the end of the site's risk.toml, this gives the rule its own page.");
      else this.say("These rules have a mistake, which the answer names.");
    }
  }

  /** The text is shown too, for a browser that keeps its clipboard to itself. @param {string} text @param {string} done */
  async copy(text, done) {
    try {
      await navigator.clipboard.writeText(text);
      this.say(done, text);
    } catch {
      this.say("Copy this:", text);
      getSelection()?.selectAllChildren(this.copied);
    }
  }

  /** @param {string} status */
  say(status, text = "") {
    [this.status.textContent, this.copied.textContent, this.copied.hidden] = [status, text, !text];
  }

  /** @param {string} id */
  control(id) {
    return /** @type {HTMLInputElement} */ (all(this.holder, `#${id}`)[0]);
  }
}

/** @template T @param {() => T} work */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
