// Compiles a call of a rule, and a sum that may go round a loop.

import { charge, paced, spread } from "../../budget.js";
import { apply, pairwise } from "../../counting/combine.js";
import { fromWays } from "../../counting/distribution.js";
import { product } from "../../counting/integers.js";
import { limits } from "../../limits.js";
import { children, isArithmetic, rollsDice, rulesReached } from "../syntax/walk.js";
import { message } from "../wording.js";
import { negated, operate } from "./arithmetic.js";
import { plus } from "./circles.js";
import { casesOf, composed, keyOf, memoised, rolled } from "./code.js";
import { Unrolled, handsOf } from "./operands.js";
import { onlyGoesOn } from "./walks.js";
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Chain, Invoke, Node, Rule } from "../syntax/tree.js" */
/** @import { Case, Scope } from "./code.js" */
/** @import { Compiler } from "./compiler.js" */

const ADDING = ["+", "-", "record+", "record-"];

/** @param {Node} node @param {Rule} [rule] */
function leadsBack(node, rule) {
  return rule !== undefined && rulesReached(node).has(rule);
}

/** @param {unknown[]} values */
function hasUnrolled(values) {
  return values.some((value) => value instanceof Unrolled);
}

/** Each way that some arguments can be once their pools have faces. @param {any[]} values @returns {Case[]} */
export function withPoolsRolled(values) {
  const tables = values.map((value) => [...handsOf(value)]);
  const count = tables.reduce((n, table) => n * table.length, 1);
  limits.OUTCOMES.check(count);
  charge(count * (4 + 2 * values.length));
  return product(tables).map((chosen) => [
    chosen.map(([value]) => value),
    chosen.reduce((ways, [, n]) => ways * n, 1n),
  ]);
}

/** @param {Compiler} compiler @param {Invoke} node @param {boolean} last */
export function invokeCode(compiler, node, last) {
  const [{ rule, span }, { calls, evaluation }, parts] = [node, compiler, compiler.parts(node.arguments)];
  const [mayBePending, fix] = [last && leadsBack(node, compiler.rule), message("smaller_call", { name: rule.name })];
  const withPools = new Map();
  /** @param {Case[]} cases @returns {Distribution} */
  const mixed = (cases) => {
    const wanted = cases.map(([values, n]) => ({
      values,
      n,
      call: !hasUnrolled(values) && calls.expect(rule, values),
    }));
    /** @type {[bigint, Distribution][]} */
    const branches = [];
    paced(
      spread(wanted),
      ({ values, n, call }) => branches.push([n, call ? calls.result(call, span, mayBePending) : called(values)]),
      fix,
    );
    return compiler.mix(branches);
  };
  /** @param {any[]} values @returns {Distribution} */
  const called = (values) => {
    if (!hasUnrolled(values)) return calls.result(calls.expect(rule, values), span, mayBePending);
    const key = keyOf(values);
    if (!withPools.has(key))
      withPools.set(
        key,
        evaluation.remember(evaluation.budget.once(evaluation.outerLoops, () => mixed(withPoolsRolled(values)))),
      );
    return withPools.get(key);
  };
  const { stepOf } = compiler;
  if (stepOf?.rule === rule) return composed((scope) => fromWays(stepOf.stopsAt(casesOf(parts, scope))), parts);
  if (rule !== compiler.rule && onlyGoesOn(rule)) {
    /** @param {Case[]} cases */
    const walked = (cases) => compiler.walksOf(rule).result(cases) ?? mixed(cases);
    return composed((scope) => walked(casesOf(parts, scope)), parts);
  }
  /** @param {Scope} scope */
  const given = (scope) => parts.map((part) => part.run(scope));
  if (!parts.every((part) => part.rollsNoDice)) return composed((scope) => mixed(casesOf(parts, scope)), parts);
  if (!isArithmetic(rule) || node.arguments.some(rollsDice)) return composed((scope) => called(given(scope)), parts);
  return memoised((values) => calls.result(calls.expect(rule, values), span).outcomes[0], parts);
}

/** For a sum that is its rule's whole result, and adds a call that may lead back to that rule. @param {Compiler} compiler @param {Chain} node */
export function loopingSumCode(compiler, node) {
  const [{ calls, rule }, operands, signs] = [compiler, children(node), ["+", ...node.rest.map(([sign]) => sign)]];
  const loops = operands.map((operand, i) => signs[i].endsWith("+") && leadsBack(operand, rule));
  if (!ADDING.includes(signs[1]) || !loops.includes(true) || !rule || isArithmetic(rule)) return;
  const parts = compiler.evaluation.shared(operands.map((operand, i) => compiler.code(operand, loops[i])));
  const [first, ...others] = parts.map(rolled);
  /** @param {Scope} scope */
  const run = (scope) =>
    others.reduce((result, operand, i) => {
      let [sign, other] = [signs[i + 1], operand(scope)];
      if (calls.isPending(result) && calls.isPending(other))
        [result, other] = [calls.settled(result, node.span), calls.settled(other, node.span)];
      if (!calls.isPending(result) && !calls.isPending(other)) return operate(result, sign, other, node.span);
      return pairwise(result, sign.endsWith("-") ? apply(other, negated) : other, plus);
    }, first(scope));
  return composed(run, parts);
}
