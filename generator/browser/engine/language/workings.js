// Keeps the results of rules from one question to the next, so that a tap only works out what it changed.

import { withBudget } from "../budget.js";
import { useTuples } from "../counting/integers.js";
import { Depth } from "./evaluate/die.js";
import { sharedCalls } from "./evaluate/evaluation.js";
import { Roll } from "./roll.js";
/** @import { Calls } from "./evaluate/calls.js" */
/** @import { Instance } from "./resolve/rules.js" */
/** @import { Rulebook } from "./syntax/rulebook.js" */

const MOST_MEGABYTES = 30;
const MOST_CALLS = 200_000;

/** @type {Workings | undefined} */
let last;

/** The last ones, if they can go on. @param {number | undefined} depth @param {Rulebook} rules */
export function workingsFor(depth, rules) {
  if (!last?.canGoOn || last.depth !== depth || last.rules !== rules) last = new Workings(depth, rules);
  return last;
}

class Workings {
  canGoOn = true;
  megabytes = 0;
  /** @type {Map<string, Instance>} Of the rules that take a roll, which would otherwise be new in each expression. */
  instances = new Map();
  /** @type {Map<string, unknown>} The records and pools among the results. */
  tuples = new Map();
  /** @type {Calls | undefined} */
  calls;

  /** @param {number | undefined} depth @param {Rulebook} rules */
  constructor(depth, rules) {
    this.depth = depth;
    this.rules = rules;
  }

  /** @param {string} text */
  roll(text) {
    return new Roll(text, this.depth, this.rules, undefined, this.instances);
  }

  /** Its own rolls, under one budget. @param {Roll[]} rolls */
  workOut(rolls) {
    this.canGoOn = false; // A refusal leaves calls half done.
    withBudget("the rolls", (budget) => {
      const calls = (this.calls ??= sharedCalls(new Depth(this.depth), budget));
      const evaluation = Object.assign(calls.evaluation, { budget, outerLoops: budget.loops.length, megabytes: 0 });
      useTuples(this.tuples);
      calls.walks.clear(); // A walk cannot cross an earlier one.
      // With no forecast, as the first roll does most of the others' work.
      for (const roll of rolls) roll.workOut(calls);
      this.megabytes += evaluation.megabytes;
      // Only the first roll to make a call learns that it explodes.
      const explodes = evaluation.hasCut || rolls.some((roll) => roll.evaluated.exploding.length);
      this.canGoOn = !explodes && this.megabytes < MOST_MEGABYTES && calls.wanted.size < MOST_CALLS;
    });
  }
}
