// A tree made ready to run: each node becomes a function of the names in scope.
// A part that rolls no dice gives a plain number. A part that rolls dice is remembered by the names that it uses.

import { charge, paced, spread } from "../../budget.js";
import { Mixture } from "../../counting/combine.js";
import { Distribution, certain, fromWays, megabytes } from "../../counting/distribution.js";
import { tally } from "../../counting/integers.js";
import { limits } from "../../limits.js";

/**
 * @typedef {Map<unknown, any>} Scope Values by name, and answers by their question.
 * @typedef {object} Code
 * @property {(scope: Scope) => any} run Gives a Distribution, or a plain value if it `rollsNoDice`.
 * @property {Set<unknown>} needs
 * @property {boolean} rollsNoDice
 * @property {number} steps To run its own nodes once, apart from the work on distributions.
 * @property {number} height
 * @typedef {[any[], bigint]} Case Some values, and their ways.
 */

export const LOOPS = Symbol(); // In a scope, for each name: how many loops were open where it was bound.
const STEPS_PER_NODE = 2;
const STEPS_PER_ROLL = 25;

/** The same for equal values. @param {unknown[]} values */
export function keyOf(values) {
  return values.length === 1 ? values[0] : values.join("\0");
}

/** Does the work once for each set of values that these parts give. They roll no dice. @param {(values: any[]) => unknown} work @param {Code[]} parts */
export function memoised(work, parts) {
  const known = new Map();
  /** @param {Scope} scope */
  const ofOne = (scope) => {
    const value = parts[0].run(scope);
    return known.get(value) ?? known.set(value, work([value])).get(value);
  };
  /** @param {Scope} scope */
  const ofAny = (scope) => {
    const values = parts.map((part) => part.run(scope));
    const key = keyOf(values);
    return known.get(key) ?? known.set(key, work(values)).get(key);
  };
  return composed(parts.length === 1 ? ofOne : ofAny, parts, true);
}

/** @param {Code} code @returns {(scope: Scope) => Distribution} */
export function rolled({ run, rollsNoDice }) {
  return rollsNoDice ? (scope) => certain(run(scope)) : run;
}

/** Code that runs its parts. It gives some names to the last of them. @param {Code["run"]} run @param {Code[]} parts @param {unknown[]} binds @returns {Code} */
export function composed(run, parts, rollsNoDice = false, binds = []) {
  const code = { run, needs: new Set(), rollsNoDice, steps: rollsNoDice ? STEPS_PER_NODE : STEPS_PER_ROLL, height: 1 };
  for (const [place, part] of parts.entries()) {
    for (const name of part.needs) if (place < parts.length - 1 || !binds.includes(name)) code.needs.add(name);
    code.steps += part.steps;
    code.height = Math.max(code.height, part.height + 1);
  }
  return code;
}

/** @param {unknown} name @returns {Code} */
export function lookup(name) {
  return { ...composed((scope) => scope.get(name), [], true), needs: new Set([name]) };
}

/** @param {Code} code @param {Scope} scope */
export function charged(code, scope) {
  charge(code.steps);
  return rolled(code)(scope);
}

/** Every combination of the parts' values, with its ways. @param {Code[]} parts @param {Scope} scope @returns {Case[]} */
export function casesOf(parts, scope) {
  const results = parts.map((part) => part.run(scope));
  /** @type {Case[]} */
  let cases = [[results, 1n]];
  if (parts.every((part) => part.rollsNoDice)) return cases;
  const count = results.reduce((n, result, place) => (parts[place].rollsNoDice ? n : n * result.table.size), 1);
  limits.OUTCOMES.check(count);
  charge(count * (4 + 2 * parts.length));
  for (const [place, part] of parts.entries()) {
    if (part.rollsNoDice) continue;
    /** @type {Case[]} */
    const wider = [];
    for (const [values, ways] of cases) {
      for (const [value, n] of results[place].ways) {
        const chosen = values.slice();
        chosen[place] = value;
        wider.push([chosen, ways * n]);
      }
    }
    cases = wider;
  }
  return cases;
}

/** What one expression's code shares while it runs. */
export class Evaluation {
  varies = false; // Whether the dice that are rolled can vary from case to case.
  hasCut = false; // Whether an endless roll has been cut off, with no depth given.
  hasChoice = false;
  /** @type {Map<import("../syntax/tree.js").Rule, number>} For a rule whose loop was cut off: the least it had added by then. */
  cutRules = new Map();
  /** @type {Map<string, number>} What stands for each name, in the bounds on what was cut off. */
  nameRanks = new Map();
  megabytes = 0;
  /** @type {Map<string, import("./die.js").RolledDie>} */
  exploding = new Map();

  /** @param {import("./die.js").Depth} depth @param {import("../../budget.js").Budget} budget */
  constructor(depth, budget) {
    this.depth = depth;
    this.budget = budget;
    this.outerLoops = budget.loops.length;
  }

  /** @param {Distribution} roll */
  remember(roll) {
    limits.REMEMBERED.check((this.megabytes += megabytes(roll)));
    return roll;
  }

  /** The parts of one node, with those remembered that use fewer names than it does. @param {Code[]} parts @param {unknown[]} binds */
  shared(parts, binds = []) {
    const needs = parts.flatMap((part) => [...part.needs]);
    return parts.map((part, place) => {
      const wider = new Set(place === parts.length - 1 ? [...needs, ...binds] : needs);
      return !part.rollsNoDice && part.needs.size < wider.size ? this.remembered(part) : part;
    });
  }

  /** @param {Code} code @returns {Code} */
  remembered(code) {
    const [names, known] = [[...code.needs], new Map()];
    /** @param {Scope} scope */
    const run = (scope) => {
      const key = keyOf(names.map((name) => scope.get(name)));
      if (!known.has(key)) {
        const loops = Math.max(this.outerLoops, ...names.map((name) => scope.get(LOOPS).get(name) ?? 0));
        known.set(key, this.remember(this.budget.once(loops, () => charged(code, scope))));
      }
      return known.get(key);
    };
    return { run, needs: code.needs, rollsNoDice: false, steps: 4 * STEPS_PER_NODE, height: code.height + 2 };
  }

  /** A scope to give these names their values in. @param {Scope} scope @param {unknown[]} names @param {number} opening Loops about to open. */
  innerScope(scope, names, opening = 0) {
    const loops = new Map(scope.get(LOOPS));
    for (const name of names) loops.set(name, this.budget.loops.length + opening);
    return new Map(scope).set(LOOPS, loops);
  }

  /** @template T @param {Mixture<T>} mixture */
  mixed(mixture) {
    this.varies ||= mixture.byTotal.size > 1;
    return mixture.result();
  }

  /**
   * Run the body with the names set to each case's values, and mix the results by the cases' ways.
   * @param {Case[]} cases @param {unknown[]} names @param {Code} body @param {Scope} scope @param {string} fix
   */
  overCases(cases, names, body, scope, fix) {
    const [inner, mixture, plain] = [this.innerScope(scope, names, 1), new Mixture(), new Map()];
    /** @param {Case} each */
    const work = ([values, weight]) => {
      charge(body.steps + 3 + names.length);
      for (let i = 0; i < names.length; i++) inner.set(names[i], values[i]);
      const result = body.run(inner);
      if (body.rollsNoDice) tally(plain, result, weight);
      else mixture.add(weight, result.table, result.total, result.bits);
    };
    paced(spread(cases), work, fix);
    return body.rollsNoDice ? fromWays(plain) : new Distribution(...this.mixed(mixture));
  }
}
