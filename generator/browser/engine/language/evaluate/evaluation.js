// Works out a resolved expression from start to finish.

import { Distribution, fromWays, inLowestTerms } from "../../counting/distribution.js";
import { sumOf, useTuples } from "../../counting/integers.js";
import { is } from "../syntax/tree.js";
import { final } from "../syntax/walk.js";
import { Evaluation, LOOPS, rolled } from "./code.js";
import { Compiler } from "./compiler.js";
import { Depth, NEGLIGIBLE } from "./die.js";
import { reachOf } from "./reach.js";
/** @import { Budget } from "../../budget.js" */
/** @import { Interval } from "../../counting/intervals.js" */
/** @import { Ratio } from "../../ratio.js" */
/** @import { Node } from "../syntax/tree.js" */
/** @import { Calls } from "./calls.js" */
/** @import { RolledDie } from "./die.js" */

/**
 * @typedef {object} Evaluated
 * @property {Distribution} odds Its outcomes are of the expression's kind.
 * @property {Ratio} [given] The chance of the condition, if there is one.
 * @property {RolledDie[]} exploding
 * @property {(Interval | undefined)[]} [fieldCuts] For a record, where each field's own is known.
 * @property {Map<string, number>} [nameRanks]
 * @property {Calls} [calls]
 */

const RARE_CONDITION = 100n; // One that holds less often than once in this many would magnify what is cut off.

/**
 * Ways are out of the product of the dice's sides, or in lowest terms if the dice rolled can vary.
 * @param {Node} node @param {Depth} depth @param {Budget} budget
 * @param {Calls} calls Several expressions of one depth may share them, if no other is worked out in between.
 * @returns {Evaluated}
 */
export function evaluate(node, depth, budget, calls = sharedCalls(depth, budget)) {
  const [{ evaluation }, last] = [calls, final(node)];
  evaluation.exploding.clear();
  calls.earlier = calls.wanted.size;
  let roll = rolled(new Compiler(evaluation, calls).code(node))(new Map().set(LOOPS, new Map()));
  let given;
  if (is(last, "Given")) {
    const held = sumOf(roll.table.values());
    if (evaluation.hasCut && depth.negligible === NEGLIGIBLE && held * RARE_CONDITION < roll.total) {
      const deeper = new Depth(undefined, NEGLIGIBLE * (held ? roll.total / held : NEGLIGIBLE ** 3n));
      return evaluate(node, deeper, budget, new Compiler(new Evaluation(deeper, budget)).calls);
    }
    if (!held) throw last.span.error("never_holds");
    [given, roll] = [{ n: held, d: roll.total }, fromWays(roll.table)];
  }
  const [odds, exploding] = [evaluation.varies ? inLowestTerms(roll) : roll, [...evaluation.exploding.values()]];
  if (!evaluation.hasCut) return { odds, given, exploding, calls };
  const { cut, fields } = reachOf(node, evaluation);
  const fieldCuts = fields?.map((field) => field.cut);
  return {
    odds: new Distribution(odds.table, odds.total, cut),
    given,
    exploding,
    fieldCuts,
    nameRanks: evaluation.nameRanks,
    calls,
  };
}

/** @param {Depth} depth @param {Budget} budget */
export function sharedCalls(depth, budget) {
  useTuples(new Map());
  return new Compiler(new Evaluation(depth, budget)).calls;
}
