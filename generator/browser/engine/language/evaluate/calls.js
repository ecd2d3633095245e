// Works out each call of a named rule once, without a stack that grows with the chain of calls.
// A call that leads back to one still open stays unsolved until the first call of its circle is finished, as in
// Tarjan's search for strongly connected components.

import { charge } from "../../budget.js";
import { Distribution, certain, fromWays, inLowestTerms } from "../../counting/distribution.js";
import { Hand } from "../../counting/hands.js";
import { OddsbookError } from "../../errors.js";
import { limits } from "../../limits.js";
import { callsItself, isArithmetic } from "../syntax/walk.js";
import { followed, pending, pendingIn, solve, substituted } from "./circles.js";
import { LOOPS } from "./code.js";
/** @import { Span } from "../syntax/source.js" */
/** @import { Rule } from "../syntax/tree.js" */
/** @import { Endless, Pending, Row } from "./circles.js" */
/** @import { Code, Evaluation, Scope } from "./code.js" */

/**
 * @typedef {object} Call
 * @property {Rule} rule
 * @property {any[]} values
 * @property {Distribution} [result]
 * @property {Opened} [opened] While it is open or unsolved.
 * @property {Endless} [endless]
 * @property {Distribution} [followed] Its result, if it is endless.
 * @property {Map<unknown, any>} [pending] By what is added.
 * @typedef {object} Opened
 * @property {Call} call
 * @property {Span} span Of the place that made the call.
 * @property {number} order
 * @property {number} earliest The order of the first open call that it leads back to.
 * @property {Row} row Once its body has run.
 */

export const LEFT_OUT = new Distribution(new Map(), 1n); // A case in which a condition fails.
const MAX_STACK_HEIGHT = 120; // Of the code that may be running at once.
const STEPS_PER_CALL = 120;
const POSTPONED = Symbol(); // Thrown when the stack is tall enough. The open calls start again from the innermost.

export class Calls {
  /** @type {Map<Rule, Code>} */
  bodies = new Map();
  /** @type {Map<string, Call>} */
  wanted = new Map();
  /** @type {Opened[]} Outermost first. */
  open = [];
  /** @type {Opened[]} In the order that they were finished. */
  unsolved = [];
  /** @type {Map<Rule, import("./walks.js").Walks>} */
  walks = new Map();
  earlier = 0; // How many calls other expressions wanted.
  hasCircles = false;
  orders = 0;
  height = 0;
  began = 0;

  /** @param {Evaluation} evaluation @param {(rule: Rule) => Code} compileBody */
  constructor(evaluation, compileBody) {
    this.evaluation = evaluation;
    this.compileBody = compileBody;
  }

  /** Counting calls as soon as they are known to be needed stops a runaway rule early. @param {Rule} rule @param {any[]} values */
  expect(rule, values) {
    const key = `${rule.id}\0${values.join("\0")}`;
    let call = this.wanted.get(key);
    if (!call) limits.CALLS.check(this.wanted.set(key, (call = { rule, values })).size - this.earlier);
    return call;
  }

  /** It may be pending where it is its caller's whole result, or is only added to. @param {Call} call @param {Span} span @returns {Distribution} */
  result(call, span, mayBePending = false) {
    if (!call.result && !call.opened && !call.endless) this.workOut(call, span);
    if (call.result) return call.result;
    if (mayBePending) {
      this.hasCircles = true;
      return certain(pending(call));
    }
    if (!call.endless) throw span.error(isArithmetic(call.rule) ? "never_ends" : "circle", { call: writtenCall(call) });
    if (!call.followed) {
      const { evaluation } = this;
      const [ways, least] = evaluation.budget.once(evaluation.outerLoops, () => followed(call, evaluation.depth, span));
      evaluation.hasCut ||= evaluation.depth.given === undefined;
      evaluation.cutRules.set(call.rule, Math.min(least, evaluation.cutRules.get(call.rule) ?? least));
      call.followed = evaluation.remember(inLowestTerms(fromWays(ways)));
    }
    return call.followed;
  }

  /** @param {Distribution} roll */
  isPending(roll) {
    return this.hasCircles && pendingIn(roll.table).length > 0;
  }

  /** The roll with nothing pending, which is refused if it waits on a circle that is still open. @param {Distribution} roll @param {Span} span */
  settled({ table }, span) {
    return fromWays(
      substituted(table, new Map(pendingIn(table).map((each) => [each, this.result(each.call, span).table]))),
    );
  }

  /** @param {Call} call @param {Span} span */
  workOut(call, span) {
    const [{ budget, outerLoops }, outermost, order] = [this.evaluation, !this.open.length, this.orders++];
    if (outermost) this.began = budget.spent;
    if (callsItself(call.rule)) limits.RECURSION.check(budget.spent - this.began);
    this.open.push((call.opened = { call, span, order, earliest: order, row: LEFT_OUT.table }));
    const work = () => (outermost ? this.workOutAll() : this.workOutInnermost());
    if (callsItself(call.rule)) budget.once(outerLoops, work);
    else work();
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
      for (const { call } of [...this.open.splice(0), ...this.unsolved.splice(0)]) call.opened = undefined;
    }
  }

  workOutInnermost() {
    const [opened, outerHeight] = [this.open[this.open.length - 1], this.height];
    const { rule, values } = opened.call;
    const body = this.bodies.get(rule) ?? this.compileBody(rule);
    this.bodies.set(rule, body);
    this.height += body.height + 3;
    if (outerHeight && this.height > MAX_STACK_HEIGHT) throw POSTPONED;
    /** @type {Scope} */
    const scope = new Map(rule.parameters.map((name, i) => [name, values[i]]));
    scope.set(LOOPS, new Map(rule.parameters.map((name) => [name, this.evaluation.budget.loops.length])));
    try {
      charge(body.steps + STEPS_PER_CALL);
      if (body.rollsNoDice) opened.call.result = certain(body.run(scope));
      else this.finish(opened, body.run(scope));
    } catch (error) {
      if (error instanceof OddsbookError) {
        this.takeCircle(opened.order);
        this.open.pop();
        opened.call.opened = undefined;
      }
      throw error;
    }
    this.open.pop();
    this.height = outerHeight;
  }

  /** A condition just leaves cases out, so only the proportions of the ways matter. @param {Opened} opened @param {Distribution} roll */
  finish(opened, roll) {
    if (!roll.table.size) throw opened.span.error("never_holds_in", { call: writtenCall(opened.call) });
    if (!this.isPending(roll)) return this.know(opened.call, roll.table);
    opened.row = withWhatIsSolved(roll.table);
    for (const { call } of pendingIn(opened.row))
      opened.earliest = Math.min(opened.earliest, call.opened?.earliest ?? Infinity);
    this.unsolved.push(opened);
    if (opened.earliest < opened.order) return;
    const circle = new Map(this.takeCircle(opened.order).map((each) => [each.call, each]));
    const rows = new Map([...circle].map(([call, { row }]) => [call, row]));
    solve(rows, (call) => (circle.get(call) ?? opened).span.error("never_ends", { call: writtenCall(call) }));
    const isEndless = [...rows.values()].some((row) => pendingIn(row).length);
    for (const [call, row] of rows) {
      if (isEndless) call.endless = { row: this.evaluation.remember(fromWays(row)).table, circle: opened.order };
      else this.know(call, row);
    }
  }

  /** @param {number} first The order of its first call. */
  takeCircle(first) {
    let start = this.unsolved.length;
    while (start && this.unsolved[start - 1].order >= first) this.unsolved[--start].call.opened = undefined;
    return this.unsolved.splice(start);
  }

  /** @param {Call} call @param {Row} ways */
  know(call, ways) {
    call.result = this.evaluation.remember(inLowestTerms(fromWays(ways)));
    call.opened = undefined;
  }
}

/** A part that was remembered may still name a call that has since been solved. @param {Row} row */
function withWhatIsSolved(row) {
  /** @type {Map<Pending, Row>} */
  const rows = new Map();
  for (const each of pendingIn(row)) {
    const solved = each.call.result?.table ?? (each.added ? undefined : each.call.endless?.row);
    if (solved) rows.set(each, solved);
  }
  return rows.size ? substituted(row, rows) : row;
}

/** A value as a reader would write it. A pool is its faces, lowest first. @param {unknown} value @returns {string} */
export function written(value) {
  if (value instanceof Hand) {
    const faces = value.dice.map(([number, marks]) =>
      [...(number || !marks.length ? [number] : []), ...marks].join("+"),
    );
    return faces.reverse().join(" ") || "nothing";
  }
  if (Array.isArray(value)) return `(${value.map(written).join(", ")})`;
  return typeof value === "string" ? `"${value}"` : String(value);
}

/** @param {Call} call */
function writtenCall({ rule, values }) {
  return `${rule.name}(${values.map(written).join(", ")})`;
}
