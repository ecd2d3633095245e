// The controls for one side's dice and bonuses, in the rule editor.

import { rankName } from "../engine/risk/in-words.js";
import { all, element, fill } from "./dom.js";
/** @import { Side } from "../engine/risk/rules.js" */

const USUAL_DICE = ["d4", "d6", "d8", "d10", "d12", "d20"];
const MOST_BONUS = 99;

export class SideControls {
  /** @param {HTMLElement} editor @param {Side} side */
  constructor(editor, side) {
    this.side = side;
    const [holder] = all(editor, `[data-rules-of="${side}"]`);
    this.dieList = all(holder, ".dice-list")[0];
    this.bonusList = all(holder, ".six")[0];
    this.mostDice = Number(editor.dataset.mostDice);
    this.dieList.before(stepper(`${side}-dice`, `${this.who} rolls up to`, 1, 1, this.mostDice));
    this.count = /** @type {HTMLInputElement} */ (all(holder, "input")[0]);
    this.dieList.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLSelectElement) || target.value) return;
      const typed = this.typedDie("d6", target.getAttribute("aria-label") ?? "");
      target.replaceWith(typed);
      typed.select();
    });
  }

  get who() {
    return this.side === "attacker" ? "Attacker" : "Defender";
  }

  get dice() {
    return values(this.dieList);
  }

  get bonus() {
    return values(this.bonusList).map((value) => value || "0");
  }

  /** @param {string[]} dice @param {(number | string)[]} bonus */
  show(dice, bonus) {
    if (Number(this.count.value) !== dice.length) this.count.value = String(dice.length);
    fill(
      this.dieList,
      dice.map((die, place) => this.die(die, `${this.who}'s die ${place + 1}`)),
    );
    /** @param {number} rank */
    const bonusAt = (rank) =>
      stepper(
        `${this.side}-bonus${rank + 1}`,
        rankName(rank).replace(/^./, (letter) => letter.toUpperCase()),
        bonus[rank] ?? 0,
        -MOST_BONUS,
        MOST_BONUS,
        `${this.who}'s bonus`,
      );
    fill(this.bonusList, [...dice.keys()].map(bonusAt));
  }

  /** A die that is added is like the last. */
  followCount() {
    const [count, { dice }] = [Number(this.count.value), this];
    if (!Number.isInteger(count) || count < 1 || count > this.mostDice || count === dice.length) return;
    this.show(
      Array.from({ length: count }, (_, place) => dice[Math.min(place, dice.length - 1)]),
      this.bonus,
    );
  }

  /** @param {string} die @param {string} label */
  die(die, label) {
    if (!USUAL_DICE.includes(die)) return this.typedDie(die, label);
    const options = USUAL_DICE.map((each) => element("option", each === die ? { selected: "" } : {}, each));
    return element("select", { "aria-label": label }, ...options, element("option", { value: "" }, "Other…"));
  }

  /** @param {string} die @param {string} label */
  typedDie(die, label) {
    return element("input", {
      type: "text",
      value: die,
      "aria-label": label,
      autocapitalize: "off",
      spellcheck: "false",
    });
  }
}

/**
 * As in controls.html.j2, but with no name: the address holds the rule's key, and not its controls.
 * @param {string} id @param {string} label @param {number | string} value @param {number} least @param {number} most
 */
export function stepper(id, label, value, least, most, whose = "") {
  const name = whose ? `${whose}: ${label}` : label;
  /** @param {number} step */
  const button = (step) =>
    element(
      "button",
      { type: "button", "data-step": `${step}`, "aria-label": `${name}: one ${step < 0 ? "less" : "more"}` },
      step < 0 ? "−" : "+",
    );
  const input = element("input", {
    id,
    type: "number",
    value: `${value}`,
    min: `${least}`,
    max: `${most}`,
    "aria-label": name,
  });
  const control = element("span", { class: "stepper" }, button(-1), input, button(1));
  return element("div", { class: "field" }, element("label", { for: id }, label), control);
}

/** @param {HTMLElement} holder */
export function values(holder) {
  return /** @type {HTMLInputElement[]} */ (all(holder, "input, select")).map(({ value }) => value.trim());
}
