// Works out each call of a named rule once, without a stack that grows with the chain of calls.

import { charge } from "../../budget.js";
import { Distribution, fromWays, inLowestTerms } from "../../counting/distribution.js";
import { OddsbookError } from "../../errors.js";
import { limits } from "../../limits.js";
import { is } from "../syntax/tree.js";
import { callsItself, descendants } from "../syntax/walk.js";
import { LOOPS, charged } from "./code.js";

/**
 * @typedef {import("../syntax/tree.js").Rule} Rule
 * @typedef {import("../syntax/source.js").Span} Span
 * @typedef {{rule: Rule, values: number[], result?: Distribution, openedAt?: Span}} Call
 */

export const THIS_CALL = Symbol(); // In a rule's scope: its arguments together.
export const LEFT_OUT = new Distribution(new Map(), 1n); // A case that rolls again, or in which a condition fails.
const MAX_STACK_HEIGHT = 120; // The height of the code that may be running at once.
const STEPS_PER_CALL = 120;
const POSTPONED = Symbol(); // Thrown when the stack is tall enough. The open calls start again from the innermost.

export class Calls {
  /** @type {Map<Rule, import("./code.js").Code>} */
  bodies = new Map();
  /** @type {Map<string, Call>} */
  wanted = new Map();
  /** @type {Call[]} Outermost first. */
  open = [];
  height = 0;
  began = 0;

  /** @param {import("./code.js").Evaluation} evaluation @param {(rule: Rule) => import("./code.js").Code} compileBody */
  constructor(evaluation, compileBody) {
    this.evaluation = evaluation;
    this.compileBody = compileBody;
  }

  /** Counting calls as soon as they are known to be needed stops a runaway rule early. @param {Rule} rule @param {number[]} values */
  expect(rule, values) {
    const key = `${rule.id},${values}`;
    let call = this.wanted.get(key);
    if (!call) limits.CALLS.check(this.wanted.set(key, (call = { rule, values })).size);
    return call;
  }

  /** @param {Call} call @param {Span} span @returns {Distribution} */
  result(call, span) {
    if (call.result) return call.result;
    if (call.openedAt) throw span.error("circle", { call: written(call) });
    const [{ budget, outerLoops }, outermost] = [this.evaluation, !this.open.length];
    if (outermost) this.began = budget.spent;
    if (callsItself(call.rule)) limits.RECURSION.check(budget.spent - this.began);
    call.openedAt = span;
    this.open.push(call);
    const work = () => (outermost ? this.workOutAll() : this.workOutInnermost());
    if (callsItself(call.rule)) budget.once(outerLoops, work);
    else work();
    return this.result(call, span);
  }

  workOutAll() {
    try {
      while (this.open.length) {
        this.height = 0;
        try {
          this.workOutInnermost();
        } catch (error) {
          if (error !== POSTPONED) throw error;
        }
      }
    } finally {
      while (this.open.length) this.close();
    }
  }

  close() {
    const call = this.open.pop();
    if (call) call.openedAt = undefined;
  }

  workOutInnermost() {
    const [call, outerHeight] = [this.open[this.open.length - 1], this.height];
    const { rule, values } = call;
    const body = this.bodies.get(rule) ?? this.compileBody(rule);
    this.bodies.set(rule, body);
    this.height += body.height + 3;
    if (outerHeight && this.height > MAX_STACK_HEIGHT) throw POSTPONED;
    /** @type {import("./code.js").Scope} */
    const scope = new Map(rule.parameters.map((name, i) => [name, values[i]]));
    scope.set(THIS_CALL, String(values));
    scope.set(LOOPS, new Map([...scope.keys()].map((name) => [name, this.evaluation.budget.loops.length])));
    try {
      charge(STEPS_PER_CALL);
      // Rolling again, like a condition, just leaves cases out.
      const { table } = charged(body, scope);
      const conditional = () => descendants(rule.body).some((node) => is(node, "Given"));
      if (!table.size)
        throw call.openedAt?.error(conditional() ? "never_holds_in" : "never_ends", { call: written(call) });
      call.result = this.evaluation.remember(inLowestTerms(fromWays(table)));
    } catch (error) {
      if (error instanceof OddsbookError) this.close();
      throw error;
    }
    this.close();
    this.height = outerHeight;
  }
}

/** @param {Call} call */
function written({ rule, values }) {
  return `${rule.name}(${values.join(", ")})`;
}
