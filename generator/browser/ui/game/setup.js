// A calculator's values as a link or a saved setup has them, which may be under names that its controls had before.

import { completed, everyKey, itemOf, plainName } from "../../engine/answers/games/lists.js";
/** @import { GameSpec } from "../../engine/answers/games/calculator.js" */
/** @import { Values } from "../../engine/answers/games/controls.js" */

/** @param {GameSpec} spec @param {string} key */
function formerKeys({ controls }, key) {
  const [{ formerly = {} }, item] = [controls[plainName(key)], itemOf(key)];
  return [...(formerly[""] ?? []).map((former) => former + item), ...((item && formerly[item]) || [])];
}

/** Every key that `valuesFrom` reads. @param {GameSpec} spec */
export function keysRead(spec) {
  return everyKey(spec).flatMap((key) => [key, ...formerKeys(spec, key)]);
}

/** A value for every control. @param {GameSpec} spec @param {(key: string) => string | undefined} read @returns {Values} */
export function valuesFrom(spec, read) {
  const found = everyKey(spec).map((key) => [key, read(key) ?? formerValue(spec, key, read)]);
  return completed(spec, Object.fromEntries(found.filter(([, value]) => value !== undefined)));
}

/** Several former names of dice showing were one die each. @param {GameSpec} spec @param {string} key @param {(key: string) => string | undefined} read */
function formerValue(spec, key, read) {
  const { kind, start } = spec.controls[plainName(key)];
  const held = formerKeys(spec, key).map(read);
  const first = held.find((value) => value !== undefined);
  if (kind !== "showing" || held.length < 2 || first === undefined) return first;
  const faces = held.map((face, place) => face ?? start.split(" ")[place] ?? "");
  return faces.filter((face) => /^\d+$/.test(face)).join(" ");
}
