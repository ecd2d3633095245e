// The setups that a reader has saved: in this browser's storage, and in a file.
// Each has a key of its own, so that a failed write or another tab can harm no other. The offline copy is kept elsewhere.

import { choiceOf, labelOf } from "../../engine/answers/games/controls.js";
import { controlsFor, everyKey, plainName } from "../../engine/answers/games/lists.js";
import { Refusal } from "../../engine/refusal.js";
import { keysRead, valuesFrom } from "./setup.js";
/** @import { GameSpec } from "../../engine/answers/games/calculator.js" */
/** @import { Values } from "../../engine/answers/games/controls.js" */

/**
 * @typedef {{page: string, calculator: string, title: string}} Place
 * @typedef {{key: string, heading: string, value: string, label: string}} SavedValue
 * @typedef {Place & {format: number, name: string, values: SavedValue[]}} Saved
 *   It has every value, so that a new default does not change it, and every heading, to know a control that is renamed.
 */

export const FORMAT = 1;
const PREFIX = "oddsbook-setup ";
const FILE_MARK = "Oddsbook setups";

/** @type {Map<string, Saved>} Those that storage would not take. They last as long as the page, and go in the file. */
const unstored = new Map();

/** @param {Saved} saved */
function keyOf({ page, calculator, name }) {
  return PREFIX + JSON.stringify([page, calculator, name]);
}

/** Of a later format, only its place and its name are known. @param {any} found @returns {found is Saved} */
function isSetup(found) {
  /** @param {any} record @param {string[]} keys */
  const hasTexts = (record, keys) => keys.every((key) => typeof record?.[key] === "string");
  if (!hasTexts(found, ["page", "calculator", "name"])) return false;
  /** @param {any} each */
  const isValue = (each) => hasTexts(each, ["key", "heading", "value", "label"]);
  return (
    found.format > FORMAT || (found.format === FORMAT && Array.isArray(found.values) && found.values.every(isValue))
  );
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** By name. An entry that cannot be read is counted, and left where it is. */
export function savedSetups() {
  /** @type {[string, string][]} */
  let entries = [];
  try {
    entries = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    // The browser forbids storage, which `save` reports.
  }
  const found = entries.filter(([key]) => !unstored.has(key)).map(([, text]) => parsed(text));
  const setups = [...found.filter(isSetup), ...unstored.values()].sort((a, b) => a.name.localeCompare(b.name));
  return { setups, damaged: found.filter((each) => !isSetup(each)).length };
}

/** @param {Saved} saved @returns {boolean} Whether storage took it. */
export function save(saved) {
  try {
    localStorage.setItem(keyOf(saved), JSON.stringify(saved));
    unstored.delete(keyOf(saved));
    return true;
  } catch {
    unstored.set(keyOf(saved), saved);
    return false;
  }
}

/** @param {Saved} saved */
export function isStored(saved) {
  return !unstored.has(keyOf(saved));
}

/** @param {Saved} saved */
export function remove(saved) {
  if (!unstored.delete(keyOf(saved))) localStorage.removeItem(keyOf(saved));
}

export function asFile() {
  return JSON.stringify({ kind: FILE_MARK, format: FORMAT, setups: savedSetups().setups }, null, 1);
}

/** A setup whose name is taken by a different one gets a number, so that both are kept. @param {string} text */
export function addFromFile(text) {
  const file = parsed(text);
  if (file?.kind !== FILE_MARK || !Array.isArray(file.setups))
    throw new Refusal("That is not a file of setups. Choose one that “Write to a file” made.");
  const counts = { added: 0, known: 0, unstored: 0, damaged: 0 };
  for (const setup of file.setups) {
    if (!isSetup(setup)) {
      counts.damaged++;
      continue;
    }
    const held = new Map(savedSetups().setups.map((each) => [keyOf(each), JSON.stringify(each.values)]));
    const isOther = (/** @type {Saved} */ each) =>
      held.has(keyOf(each)) && held.get(keyOf(each)) !== JSON.stringify(setup.values);
    let named = setup;
    for (let copy = 2; isOther(named); copy++) named = { ...setup, name: `${setup.name} (${copy})` };
    counts[held.has(keyOf(named)) && isStored(named) ? "known" : save(named) ? "added" : "unstored"]++;
  }
  return counts;
}

/** @param {Place} place @param {string} name @param {GameSpec} spec @param {Values} values @returns {Saved} */
export function setupOf(place, name, spec, values) {
  const saved = Object.entries(values).map(([key, value]) => {
    const control = spec.controls[plainName(key)];
    return { key, heading: control.heading, value, label: labelOf(control, value) };
  });
  return { format: FORMAT, ...place, name, values: saved };
}

/** Its values for the controls as they are now, and in words those that no control can hold. @param {Saved} saved @param {GameSpec} spec */
export function opened(saved, spec) {
  const known = new Set(keysRead(spec));
  const free = everyKey(spec).filter((key) => saved.values.every((each) => each.key !== key));
  /** @param {string} key */
  const item = (key) => key.slice(plainName(key).length);
  /** @param {SavedValue} each */
  const keyNow = ({ key, heading }) => {
    const alike = free.filter(
      (other) => spec.controls[plainName(other)].heading === heading && item(other) === item(key),
    );
    return known.has(key) ? key : alike.length === 1 ? alike[0] : undefined;
  };
  const held = new Map(saved.values.map((each) => [keyNow(each), each.value]));
  const values = valuesFrom(spec, (key) => held.get(key));
  const unused = saved.values.filter((each) => !keyNow(each)).map(({ heading, label }) => `${heading}: ${label}`);
  for (const [key, control] of Object.entries(controlsFor(spec, values))) {
    try {
      if (control.kind !== "roll") choiceOf(control, values[key]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unused.push(`${control.heading}: ${values[key]}`);
      values[key] = control.start;
    }
  }
  return { values, unused };
}
