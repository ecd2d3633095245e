// Follows a rule forwards when each call only goes on to another, as the rounds of a battle do. walks.py has the method.

import { charge, checkSize, foresee, productSteps } from "../../budget.js";
import { lowestTerms } from "../../counting/combine.js";
import { fromWays } from "../../counting/distribution.js";
import { bitLength, sumOf, tally } from "../../counting/integers.js";
import { limits } from "../../limits.js";
import { is } from "../syntax/tree.js";
import { callsItself, isArithmetic, rulesReached } from "../syntax/walk.js";
import { commonMultiple } from "./circles.js";
import { LOOPS, keyOf, rolled } from "./code.js";
import { Unrolled } from "./operands.js";
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Node, Rule } from "../syntax/tree.js" */
/** @import { Row } from "./circles.js" */
/** @import { Case, Code, Evaluation, Scope } from "./code.js" */

const FEWEST_WAYS_ON = 16; // With fewer, working backwards costs little, and its results serve other questions too.

/** Whether it calls itself, and only ever as its whole result. @param {Rule} rule */
export function onlyGoesOn(rule) {
  /** @param {Node} node */
  const isClear = (node) => !rulesReached(node).has(rule);
  /** @param {Node} node @returns {boolean} */
  function goesOn(node) {
    if (is(node, "If"))
      return node.rows.every(([test, then]) => isClear(test) && goesOn(then)) && goesOn(node.otherwise);
    if (is(node, "Let")) return isClear(node.value) && goesOn(node.body);
    return is(node, "Invoke") && node.rule === rule ? node.arguments.every(isClear) : isClear(node);
  }
  return callsItself(rule) && !isArithmetic(rule) && goesOn(rule.body);
}

/** One call on the way. */
class Stop {
  /** @type {Row | undefined} Where it leads, apart from back to itself. */
  row;
  loops = false;
  total = 1n;
  /** The most calls that can follow, with it, of those that never repeat themselves. */
  plainSteps = 0;
  /** @type {"new" | "open" | "ordered" | "walked"} */
  state = "new";

  /** @param {any[]} values */
  constructor(values) {
    this.values = values;
  }

  get onward() {
    return [...(this.row?.keys() ?? [])].filter((outcome) => outcome instanceof Stop);
  }
}

/** Of one rule. */
export class Walks {
  /** @type {Map<string, Distribution>} */
  known = new Map();
  /** @type {Map<unknown, Stop>} */
  stops = new Map();
  suits = true;

  /** @param {Rule} rule @param {Evaluation} evaluation @param {(walks: Walks) => Code} compileStep Its body, with each call of itself left as a stop. */
  constructor(rule, evaluation, compileStep) {
    this.rule = rule;
    this.evaluation = evaluation;
    this.step = compileStep(this);
  }

  /** @param {Case[]} cases @returns {Row} */
  stopsAt(cases) {
    const row = new Map();
    for (const [values, n] of cases) {
      const key = keyOf(values);
      row.set(this.stops.get(key) ?? this.stops.set(key, new Stop(values)).get(key), n);
    }
    return row;
  }

  /** Undefined if working backwards suits it better: its calls are few, go round a circle, or are shared. @param {Case[]} cases */
  result(cases) {
    if (!this.suits && !this.known.size) return undefined;
    const [key, { evaluation }] = [cases.map(([values, n]) => `${keyOf(values)} ${n}`).join("\n"), this];
    if (!this.known.has(key) && this.suits) {
      evaluation.budget.once(evaluation.outerLoops, () => {
        const starts = this.stopsAt(cases);
        const lastFirst = this.explored(starts);
        if (lastFirst) this.known.set(key, evaluation.remember(fromWays(spread(starts, lastFirst))));
        else this.suits = false;
      });
    }
    return this.known.get(key);
  }

  /** Each stop, after all that it leads to. @param {Row} starts */
  explored(starts) {
    /** @type {Stop[][]} */
    const [lastFirst, waiting] = [[], [...starts.keys()]];
    const { budget } = this.evaluation;
    const began = budget.spent;
    let isWide = starts.size >= FEWEST_WAYS_ON;
    try {
      for (let stop; (stop = waiting.at(-1));) {
        if (stop.state === "walked" || stop.values.some((value) => value instanceof Unrolled)) return undefined;
        if (stop.state !== "new") {
          if (stop.state === "open") lastFirst.push(Object.assign(stop, { state: "ordered" }));
          waiting.pop();
          continue;
        }
        limits.RECURSION.check(budget.spent - began);
        stop.row ??= this.rowOf(stop);
        const { onward } = stop;
        isWide ||= onward.length + +stop.loops >= FEWEST_WAYS_ON;
        if (!isWide || !stop.row.size || onward.some(({ state }) => state === "open")) return undefined;
        stop.state = "open";
        for (const next of onward) if (next.state !== "ordered") waiting.push(next);
      }
    } catch (error) {
      // The work may have been postponed, and will start again.
      for (const stop of [...lastFirst, ...waiting]) if (stop.state !== "walked") stop.state = "new";
      throw error;
    }
    for (const stop of lastFirst) stop.state = "walked";
    return lastFirst;
  }

  /** @param {Stop} stop */
  rowOf(stop) {
    limits.CALLS.check(this.stops.size);
    charge(this.step.steps);
    const { parameters } = this.rule;
    /** @type {Scope} */
    const scope = new Map(parameters.map((name, i) => [name, stop.values[i]]));
    scope.set(LOOPS, new Map(parameters.map((name) => [name, this.evaluation.budget.loops.length])));
    const row = new Map(lowestTerms(rolled(this.step)(scope).table));
    charge(3 * row.size);
    stop.loops = row.delete(stop);
    stop.total = sumOf(row.values());
    return row;
  }
}

/** The total is a multiple of the totals along any path, so every division is exact. @param {Row} starts @param {Stop[]} lastFirst */
function spread(starts, lastFirst) {
  let longest = 0;
  for (const stop of lastFirst) {
    stop.plainSteps = +!stop.loops + stop.onward.reduce((most, { plainSteps }) => Math.max(most, plainSteps), 0);
    longest = Math.max(longest, stop.plainSteps);
  }
  const looping = lastFirst.filter(({ loops }) => loops).map(({ total }) => total);
  const plainTotal = commonMultiple([...new Set(lastFirst.flatMap(({ loops, total }) => (loops ? [] : total)))]);
  const bits = looping.reduce((sum, total) => sum + bitLength(total), bitLength(plainTotal) * longest);
  checkSize(lastFirst.length, bits);
  const steps =
    lastFirst.reduce((sum, { row, total }) => sum + (row?.size ?? 0) * productSteps(bits, bitLength(total)), 0) / 4;
  foresee(steps);
  charge(steps);
  const common = looping.reduce((product, total) => product * total, plainTotal ** BigInt(longest));
  const reached = new Map([...starts].map(([stop, n]) => [stop, common * n]));
  for (const stop of [...lastFirst].reverse()) {
    const share = (reached.get(stop) ?? 0n) / stop.total;
    reached.delete(stop);
    for (const [outcome, n] of stop.row ?? []) tally(reached, outcome, share * n);
    stop.row = undefined;
  }
  return reached;
}
