// What a calculator's control can hold. The twin of content/games/controls.py.

import { whole } from "../../display/numbers.js";
import { Refusal } from "../../refusal.js";
import { facesIn, showingChoice } from "./showing.js";

/**
 * @typedef {[label: string, notation: string, isRoll: boolean]} Choice
 * @typedef {{heading: string, start: string, folded: boolean, formerly?: Record<string, string[]>}} Headed `start` is the default, as the address would spell it.
 * @typedef {Headed & {kind: "stepper", least: number, most: number, step: number, signed: boolean, bonusOf?: string}} Stepper
 * @typedef {Headed & {kind: "buttons" | "list" | "switch" | "roll", choices: Choice[]}} Chooser
 * @typedef {Headed & {kind: "showing", least: number, most: number, sides: number, choices: Choice[]}} Showing
 * @typedef {Stepper | Chooser | Showing} Control
 * @typedef {Record<string, string>} Values What each control holds: a number, a label, "0" or "1", a roll, or faces.
 */

/** Capitals, spaces and the kind of dash do not tell two values apart. @param {string} text */
export function plain(text) {
  return text.toLowerCase().replace(/\s+/g, "").replace(/[−–]/g, "-");
}

/** The value that an address means, or undefined if the control has no such value. @param {Control} control @param {string} text */
export function valueMeant(control, text) {
  const wanted = plain(text);
  if (control.kind === "roll") return text;
  if (control.kind === "showing") return facesIn(control, text)?.join(" ");
  if (control.kind === "stepper") return /^[-+]?\d{1,15}$/.test(wanted) ? String(Number(wanted)) : undefined;
  if (control.kind === "switch")
    return /^(1|on|yes|true)$/.test(wanted) ? "1" : /^(0|off|no|false)$/.test(wanted) ? "0" : undefined;
  const { choices } = control;
  const found =
    choices.find(([label]) => label === text) ??
    choices.find(([label]) => plain(label) === wanted) ??
    choices.find(([, notation]) => plain(notation) === wanted);
  return found?.[0];
}

/** For any control but a "roll", whose text must be read. @param {Control} control @param {string} text @returns {Choice} */
export function choiceOf(control, text) {
  if (control.kind === "showing") return showingChoice(control, text);
  const value = valueMeant(control, text);
  if (control.kind === "stepper") {
    const { heading, least, most } = control;
    /** @param {number} number */
    const label = (number) => numberLabel(control, number);
    if (value === undefined || Number(value) < least || Number(value) > most) {
      throw new Refusal(`${heading}: choose a whole number from ${label(least)} to ${label(most)}.`);
    }
    return [label(Number(value)), value, false];
  }
  const choice = control.choices.find(([label], i) => (control.kind === "switch" ? String(i) : label) === value);
  if (!choice) throw new Refusal(`${control.heading}: there is no “${text}” here. Choose another.`);
  return choice;
}

/** "Armour class: 16. Bless: Yes." @param {Record<string, Control>} controls @param {Values} values */
export function inWords(controls, values) {
  const held = Object.entries(controls).filter(([name]) => name in values);
  return held.map(([name, control]) => `${control.heading}: ${labelOf(control, values[name])}.`).join(" ");
}

/** @param {Control} control @param {string} text */
export function labelOf(control, text) {
  const value = valueMeant(control, text);
  if (value === undefined) return text;
  if (control.kind === "stepper") return numberLabel(control, Number(value));
  return control.kind === "switch" ? ["No", "Yes"][Number(value)] : value.trim() || "none";
}

/** @param {Stepper} stepper @param {number} number */
function numberLabel({ signed }, number) {
  return signed && number >= 0 ? `+${number}` : whole(number);
}
