// A program's outputs, and what they are called.

import { quoted } from "../errors.js";
import { message } from "./errors.js";

/**
 * @typedef {object} Output
 * @property {string} name Empty if the program gives it none.
 * @property {string} typed
 * @property {boolean} isTest It is written as a comparison, and gives only 0 or 1.
 * @property {import("../counting/distribution.js").Distribution | null} distribution Null for the empty die.
 */

const LONGEST_EXPRESSION = 40; // That can stand for a name.
const MOST_LISTED = 3;

/** No two are alike. An output with no name has its expression, or its number where that would not do. @param {Output[]} outputs */
export function namesOf(outputs) {
  const names = outputs.map(
    ({ name, typed }) => name.trim().replace(/\s+/g, " ") || (typed.length <= LONGEST_EXPRESSION ? typed : ""),
  );
  return names.map((name, place) => {
    if (name && names.indexOf(name) === names.lastIndexOf(name)) return name;
    let numbered = outputs[place].name.trim() ? `${name} (${place + 1})` : `output ${place + 1}`;
    while (names.includes(numbered)) numbered += "′";
    return numbered;
  });
}

/** Each name as it was given. An output with none has a label only if its expression would not do. @param {Output[]} outputs */
export function labelsOf(outputs) {
  return namesOf(outputs).map((name, place) => outputs[place].name || (name === outputs[place].typed ? "" : name));
}

/** Empty if every output has a result. @param {Output[]} outputs */
export function emptyNote(outputs) {
  const empty = namesOf(outputs).flatMap((name, place) => (outputs[place].distribution ? [] : quoted(name)));
  const names = empty.slice(0, MOST_LISTED).join(", ") + (empty.length > MOST_LISTED ? ", …" : "");
  return empty.length ? message("no_result", { names }) : "";
}
