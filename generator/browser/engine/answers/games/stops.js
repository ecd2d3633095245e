// How far each of a calculator's numbers can go from where it stands, before its `where` would refuse the setup.

import { OddsbookError } from "../../errors.js";
import { loadRules } from "../../language/load.js";
import { Chosen } from "./chosen.js";
import { leadingQuestions } from "./leading.js";
import { keysIn, numbered, sizeOf } from "./lists.js";
/** @import { GameSpec } from "./calculator.js" */
/** @import { Values } from "./controls.js" */
/** @import { Group } from "./lists.js" */

/**
 * @typedef {object} Stops
 * @property {Record<string, {least: number, most: number}>} ranges By the key of each number that `where` mentions.
 * @property {Record<string, "copy" | "default" | "none">} nextItems What each list has room for, by its heading.
 */

/** A setup that is already refused has none, so that it can be mended in any order. @param {{spec: GameSpec, values: Values}} request @returns {Promise<Stops>} */
export async function stopsFor({ spec, values }) {
  const rules = await loadRules();
  const needed = leadingQuestions(spec);
  const chosen = new Chosen(spec, values, rules);
  /** @param {Values} changes */
  function isPossible(changes) {
    try {
      const changed = new Chosen(spec, { ...values, ...changes }, rules, chosen);
      return needed.some(({ where }) => changed.allows(where));
    } catch (error) {
      if (error instanceof OddsbookError) return false;
      throw error;
    }
  }

  /** @type {Stops} */
  const stops = { ranges: {}, nextItems: {} };
  if (!isPossible({})) return stops;
  for (const key of new Set(needed.flatMap(({ where }) => keysIn(spec, where, chosen.values)))) {
    const control = chosen.controls[key];
    if (control.kind !== "stepper") continue;
    const [least, most] = [control.least, control.most].map((end) =>
      furthest(Number(chosen.choices[key][1]), end, (number) => isPossible({ [key]: String(number) })),
    );
    stops.ranges[key] = { least, most };
  }
  for (const group of spec.groups.filter((each) => sizeOf(each, values) < each.most)) {
    const [copy, usual] = nextItems(spec, group, chosen.values);
    stops.nextItems[group.heading] = isPossible(copy) ? "copy" : isPossible(usual) ? "default" : "none";
  }
  return stops;
}

/** By halving, so a gap on the way to a possible end is no stop. @param {number} from @param {number} end @param {(number: number) => boolean} isPossible */
function furthest(from, end, isPossible) {
  if (from === end || isPossible(end)) return end;
  while (Math.abs(end - from) > 1) {
    const middle = Math.floor((from + end) / 2);
    if (isPossible(middle)) from = middle;
    else end = middle;
  }
  return from;
}

/** One more item: as a copy of the last, and at its defaults. @param {GameSpec} spec @param {Group} group @param {Values} values */
function nextItems({ controls }, group, values) {
  const size = sizeOf(group, values);
  /** @param {(name: string) => string} valueOf */
  const item = (valueOf) => Object.fromEntries(group.names.map((name) => [numbered(name, size + 1), valueOf(name)]));
  return [item((name) => values[numbered(name, size)]), item((name) => controls[name].start)];
}
