// The dice that were just rolled in a Risk battle: tapping them in, and carrying the battle on from their losses.

import { whole } from "../engine/display/numbers.js";
import { readFaces } from "../engine/reading/risk.js";
import { tidy } from "../engine/reading/typed.js";
import { Refusal } from "../engine/refusal.js";
import { Asker } from "./asker.js";
import { all, clicked, element, fill } from "./dom.js";
/** @import { RolledQuestion, Ruling } from "../engine/reading/risk.js" */
/** @import { Pair } from "../engine/risk/rules.js" */
/** @import { Fields } from "./calculators.js" */
/** @import { Modes } from "./modes.js" */
/** @import { RouteList } from "./route-list.js" */

const MOST_KEYS = 20; // Higher faces are typed.

export class RolledDice {
  asker = new Asker();
  /** The rules that the keys are for. */
  keyedRules = "";

  /** @param {Fields} fields @param {RouteList} route @param {Modes} modes */
  constructor(fields, route, modes) {
    this.fields = fields;
    this.route = route;
    this.modes = modes;
    this.carryOn = /** @type {HTMLButtonElement} */ (all(fields.form, "[data-carry-on]")[0]);
    fields.form.addEventListener("click", (event) => this.tapped(event));
  }

  /** @param {Ruling} ruling @returns {RolledQuestion} */
  question({ rules, changes }) {
    // The roll is for the first territory, which may have rules of its own.
    const ruling = { rules: this.fields.get("first-rules").value || rules, changes };
    this.carryOn.onclick = null;
    this.showFaces(ruling);
    const [attack, defence] = ["attack", "defence"].map((side) => readFaces(tidy(this.fields.get(side).value)));
    return { ...ruling, attack, defence, onlyAllowedDice: true };
  }

  /** @param {Event} event */
  tapped(event) {
    const key = clicked(event, "[data-face], [data-undo], [data-new-roll]");
    if (!key) return;
    const { face, newRoll } = key.dataset;
    if (newRoll !== undefined) this.clear();
    else {
      const field = this.fields.get(key.closest("fieldset")?.dataset.side ?? "");
      const dice = field.value.split(/[ ,]+/).filter(Boolean);
      field.value = (face ? [...dice, face] : dice.slice(0, -1)).join(", ");
    }
    this.fields.changed();
  }

  clear() {
    for (const side of ["attack", "defence"]) this.fields.get(side).value = "";
  }

  /** A key for each face that a side's dice can show. @param {Ruling} ruling */
  async showFaces(ruling) {
    if (this.keyedRules === JSON.stringify(ruling)) return; // Keys made afresh would lose the focus.
    this.keyedRules = JSON.stringify(ruling);
    const sides = await this.asker.ask({ kind: "riskFaces", args: ruling }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.keyedRules = "";
      return [[], []]; // The answer says why.
    });
    all(this.fields.form, ".faces").forEach((keys, place) => {
      const who = place ? "Defender" : "Attacker";
      const key = (/** @type {number} */ face) =>
        element(
          "button",
          { type: "button", "data-face": `${face}`, "aria-label": `${who} rolled ${face}` },
          whole(face),
        );
      fill(keys, sides[place].slice(0, MOST_KEYS).map(key));
    });
  }

  /** @param {Pair[] | undefined} pairs Of the roll whose answer is showing. */
  offerToCarryOn(pairs) {
    const next = pairs && this.battleAfter(pairs);
    const isOver = typeof next === "string";
    this.carryOn.disabled = !next || isOver;
    this.carryOn.textContent = isOver
      ? next
      : `Carry on the battle${next ? `: ${next.attackers} against ${next.defenders}` : ""}`;
    if (!next || isOver) return;
    this.carryOn.onclick = () => {
      if (next.isConquered) this.route.remove(this.route.rows[0]);
      this.fields.get("attackers").value = String(next.attackers);
      this.fields.get("defenders").value = String(next.defenders);
      this.clear();
      this.modes.choose(this.modes.buttons[0]);
      this.modes.buttons[0].focus({ preventScroll: true });
      this.route.changed();
    };
  }

  /** What is left of the battle in the form, or why it cannot go on. @param {Pair[]} pairs */
  battleAfter(pairs) {
    const [lost, killed] = ["attacker", "defender"].map((side) => pairs.filter(({ loser }) => loser === side).length);
    const [before, [held, next]] = [Number(this.fields.get("attackers").value), this.route.defenders];
    const stays = Number(this.fields.get("on-territory").checked);
    if (!(before - stays >= lost && held >= killed)) return undefined;
    const isConquered = held === killed;
    if (isConquered && !next) return "The territory is taken";
    const attackers = before - lost - Number(isConquered); // One stays to hold a conquered territory.
    if (attackers <= stays) return "No army is left to attack";
    return { attackers, defenders: isConquered ? next : held - killed, isConquered };
  }
}
