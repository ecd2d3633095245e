// A statement as its rolls: one, or one for each value of a sweep, or the first that meets a need.

import { withBudget } from "../budget.js";
import { quoted } from "../errors.js";
import { limits } from "../limits.js";
import { isLess, percent } from "../ratio.js";
import { listed } from "../words.js";
import { Depth } from "./evaluate/die.js";
import { sharedCalls } from "./evaluate/evaluation.js";
import { reading } from "./in-words.js";
import { Roll } from "./roll.js";
import { Rulebook } from "./syntax/rulebook.js";
import { tidied } from "./syntax/scanner.js";
import { parseSweep } from "./syntax/sweep.js";
import { words } from "./wording.js";
/** @import { Ratio } from "../ratio.js" */
/** @import { Swept, Values, Written } from "./syntax/sweep.js" */
/** @import { Node } from "./syntax/tree.js" */

/**
 * @typedef {object} Sweep
 * @property {string} text The whole statement.
 * @property {string} roll What is swept, as typed.
 * @property {string} reading
 * @property {Ratio} [need]
 * @property {Roll[]} rolls For a need, those that were tried, ending with the one that met it.
 * @typedef {Map<string, number>} At
 */

/**
 * Each roll of a sweep has its values in `at`, and the whole in `sweep`. A need is worked out here.
 * @param {string} text @param {number} [depth]
 */
export function rollsOf(text, depth, rules = new Rulebook()) {
  const swept = /for/i.test(text) ? parseSweep({ text: tidied(text) }, rules) : undefined;
  if (!swept) return [new Roll(text, depth, rules)];
  const ranges = swept.values.map(({ name, span }) =>
    words("swept", { name, values: span.typed.replaceAll("..", " to ") }),
  );
  const inWords = words("sweep", { roll: reading(swept.body), ranges: listed(ranges) });
  /** @type {Sweep} */
  const sweep = { text: text.trim(), roll: swept.span.typed, reading: inWords, need: swept.need?.chance, rolls: [] };
  /** @param {At} at */
  const rollAt = (at) => {
    const notation = [...at].map(([name, value]) => `let ${name} = ${value} in `).join("") + sweep.roll;
    const roll = new Roll(notation, depth, rules, { node: withValues(swept.body, at), span: swept.span });
    sweep.rolls.push(Object.assign(roll, { at, sweep }));
    return roll;
  };
  const every = places(swept, rules);
  if (!swept.need) return every.map(rollAt);
  const { chance: wanted, span } = swept.need;
  if (!wanted.n || wanted.n > wanted.d) throw span.error("bad_need");
  return withBudget(quoted(sweep.text), (budget) => {
    const calls = sharedCalls(new Depth(depth), budget);
    for (const at of every) {
      const roll = rollAt(at);
      if (roll.kind.sort !== "number" || roll.workOut(calls).odds.outcomes.some((each) => each !== 0 && each !== 1))
        throw swept.span.error("need_a_test");
      if (!isLess(roll.chance, wanted) && !(wanted.n === wanted.d && roll.chance.isEstimate)) return [roll];
    }
    const best = sweep.rolls.reduce((a, b) => (isLess(a.chance, b.chance) ? b : a));
    throw span.error("never_enough", {
      wanted: `${span.typed}%`,
      chance: percent(best.chance),
      at: valuesInWords(best.at),
    });
  });
}

/** @param {At} at */
export function valuesInWords(at) {
  return [...at].map(([name, value]) => words("pick", { name, value })).join(", ");
}

/** Every set of values, with the last name running fastest. @param {Swept} swept @param {Rulebook} rules */
function places(swept, rules) {
  /** @type {At[]} */
  let found = [new Map()];
  for (const values of swept.values) {
    let count = 0;
    /** @param {number} more */
    const check = (more) => limits.SWEEP.check((count += more), quoted(values.span.source.text));
    found = found.flatMap((at) =>
      valuesOf(values, at, rules, check).map((value) => new Map(at).set(values.name, value)),
    );
  }
  if (found.length) return found;
  const { numbers, span } = swept.values[swept.values.length - 1];
  throw span.error("backward_range", { low: numbers[1].span.typed, high: numbers[0].span.typed });
}

/** @param {Values} values @param {At} at @param {Rulebook} rules @param {(count: number) => void} check */
function valuesOf({ numbers, isRange, span }, at, rules, check) {
  const given = numbers.map((number) => plain(number, at, rules));
  const [first, last, step = 1] = given;
  if (isRange && step < 1) throw numbers[2].span.error("bad_step");
  if (isRange && first > last && !at.size) throw span.error("backward_range", { low: last, high: first });
  const length = isRange ? Math.max(0, Math.floor((last - first) / step) + 1) : new Set(given).size;
  check(length);
  return isRange ? Array.from({ length }, (_, i) => first + i * step) : [...new Set(given)];
}

/** @param {Written} number @param {At} at @param {Rulebook} rules */
function plain({ node, span }, at, rules) {
  if (typeof node === "number") return node;
  const { outcomes } = new Roll(span.typed, undefined, rules, { node: withValues(node, at), span }).distribution;
  if (outcomes.length > 1) throw span.error("rolled_range");
  return outcomes[0];
}

/** @param {Node} node @param {At} at @returns {Node} */
function withValues(node, at) {
  return [...at].reduceRight((/** @type {Node} */ body, [name, value]) => ({ kind: "Let", name, value, body }), node);
}
