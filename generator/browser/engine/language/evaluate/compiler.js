// Turns each node of a resolved tree into code.

import { Mixture, apply, relabelled } from "../../counting/combine.js";
import { Distribution, certain, fromWays } from "../../counting/distribution.js";
import { tuple } from "../../counting/integers.js";
import { limits } from "../../limits.js";
import { KEEP_FRACTIONS } from "../syntax/rounding.js";
import { is } from "../syntax/tree.js";
import { children, descendants } from "../syntax/walk.js";
import { message } from "../wording.js";
import * as arithmetic from "./arithmetic.js";
import { Calls, LEFT_OUT } from "./calls.js";
import { casesOf, composed, lookup, rolled } from "./code.js";
import { callExactly, fractions, operateExactly, roundedOnce } from "./fractions.js";
import { invokeCode, loopingSumCode } from "./invoking.js";
import { letPoolCode } from "./named-pools.js";
import { forCode } from "./options.js";
import { keptCode, poolCode, repeatPoolCode, termCode, whereCode } from "./pool-values.js";
import { questionCode } from "./questions.js";
import { Walks } from "./walks.js";
/** @import { Evaluation } from "./code.js" */

/**
 * @typedef {import("../syntax/tree.js").Node} Node
 * @typedef {import("./code.js").Code} Code
 * @typedef {import("./code.js").Scope} Scope
 */

export class Compiler {
  /** @type {Walks | undefined} Where this compiles one step of a walk. */
  stepOf;

  /**
   * @param {Evaluation} evaluation @param {Calls} [calls] @param {import("../syntax/tree.js").Rule} [rule] Whose body this is.
   * @param {Map<Node, (compiler: Compiler) => Code>} answered Compiles each question that a named pool takes on.
   */
  constructor(evaluation, calls, rule, answered = new Map()) {
    this.evaluation = evaluation;
    this.rule = rule;
    this.answered = answered;
    /** @type {Calls} */
    this.calls =
      calls ??
      new Calls(evaluation, (called) => {
        evaluation.varies = true;
        return new Compiler(evaluation, this.calls, called).code(called.body, true);
      });
  }

  /** @param {import("../syntax/tree.js").Rule} rule */
  walksOf(rule) {
    const { evaluation, calls } = this;
    evaluation.varies = true;
    const walks =
      calls.walks.get(rule) ??
      new Walks(rule, evaluation, (stepOf) =>
        Object.assign(new Compiler(evaluation, calls, rule), { stepOf }).code(rule.body),
      );
    calls.walks.set(rule, walks);
    return walks;
  }

  /** @param {Map<Node, (compiler: Compiler) => Code>} answered */
  knowing(answered) {
    return new Compiler(this.evaluation, this.calls, this.rule, new Map([...this.answered, ...answered]));
  }

  /** @param {Node} node @param {boolean} last Whether its result is the whole result of its rule, or is only added to. @returns {Code} */
  code(node, last = false) {
    if (typeof node === "number") return composed(() => node, [], true);
    if ("function" in node) this.evaluation.hasChoice ||= node.function === "best" || node.function === "worst";
    switch (node.kind) {
      case "Term":
        return termCode(this, node);
      case "Chain":
        return (last && loopingSumCode(this, node)) || this.chain(node);
      case "Name":
        return lookup(node.name);
      case "Query":
      case "OverFaces":
        return this.answered.get(node)?.(this) ?? questionCode(this, node);
      case "Call":
        if (node.function === "repeat_pool") return repeatPoolCode(this, node);
        return node.function === "repeat_record" ? this.repeatRecord(node) : this.call(node);
      case "If":
        return this.conditional([...node.rows, [1, node.otherwise]], last);
      case "Given":
        return this.conditional([[node.test, node.value]], last);
      case "Let":
        return this.let(node, last);
      case "LetPool":
        return letPoolCode(this, node, last);
      case "Invoke":
        return invokeCode(this, node, last);
      case "OverRange":
      case "OverSplits":
        return forCode(this, node);
      case "PoolOf":
        return poolCode(this, node.pool);
      case "Kept":
        return keptCode(this, node);
      case "Where":
        return whereCode(this, node);
      case "Label":
        return composed(() => node.text, [], true);
      case "Record":
        return this.record(node);
      case "Field":
        return this.changed(node.record, (fields) => fields[node.place]);
    }
    throw new Error(`${node.kind} is not in a resolved tree, or is compiled with its comparison.`);
  }

  /** @param {Node} value @param {(outcome: any) => unknown} change */
  changed(value, change) {
    const part = this.code(value);
    if (part.rollsNoDice) return composed((scope) => change(part.run(scope)), [part], true);
    return composed((scope) => apply(part.run(scope), change), [part]);
  }

  /** @param {import("../syntax/tree.js").RecordNode} node */
  record(node) {
    const parts = this.parts(children(node));
    if (parts.every((part) => part.rollsNoDice))
      return composed((scope) => tuple(parts.map((part) => part.run(scope))), parts, true);
    return composed((scope) => fromWays(relabelled(new Map(casesOf(parts, scope)), tuple)), parts);
  }

  /** @param {import("../syntax/tree.js").Call} node */
  repeatRecord(node) {
    const parts = this.parts(node.arguments);
    const [, record, zero] = parts.map(rolled);
    /** @param {number} number @param {Scope} scope */
    const total = (number, scope) => {
      if (number < 0) throw node.span.error("negative_count");
      limits.DICE.check(number);
      return number ? arithmetic.addedRecords([[record(scope), number]]) : zero(scope);
    };
    return composed((scope) => this.mix(casesOf([parts[0]], scope).map(([[k], n]) => [n, total(k, scope)])), parts);
  }

  /** @param {Node[]} nodes @param {string[]} binds */
  parts(nodes, binds = []) {
    return this.evaluation.shared(
      nodes.map((node) => this.code(node)),
      binds,
    );
  }

  /** @param {import("../syntax/tree.js").Chain} node */
  chain(node) {
    const [[comparison, number]] = node.rest;
    if (is(number, "AnyOf")) return this.changed(node.first, arithmetic.faceTest({ comparison, number }, Number));
    const [parts, signs] = [this.parts(children(node)), node.rest.map(([sign]) => sign)];
    // A rule on the right is not called once the left has decided, so `n == 0 or f(n - 1)` comes to an end.
    const lazy = node.rest.map(
      ([sign, operand]) => ["and", "or"].includes(sign) && descendants(operand).some((each) => is(each, "Invoke")),
    );
    if (parts.every((part) => part.rollsNoDice) && !lazy.includes(true))
      return composed(
        arithmetic.plainChain(
          parts.map((part) => part.run),
          signs,
          node.span,
        ),
        parts,
        true,
      );
    const [first, ...others] = parts.map(rolled);
    /** @param {Scope} scope */
    const run = (scope) =>
      signs.reduce((result, sign, i) => {
        const decided = lazy[i] && result.outcomes.every((outcome) => Boolean(outcome) === (sign === "or"));
        return arithmetic.operate(result, sign, decided ? certain(0) : others[i](scope), node.span);
      }, first(scope));
    return composed(run, parts);
  }

  /** @param {import("../syntax/tree.js").Call} node */
  call({ function: name, arguments: values, span }) {
    if (name === "floor" || name === "ceil") {
      const exact = this.exact(values[0]);
      return composed((scope) => roundedOnce(exact.run(scope), name), [exact]);
    }
    const parts = this.parts(values);
    const [runs, rolls] = [parts.map((part) => part.run), parts.map(rolled)];
    if (!parts.every((part) => part.rollsNoDice))
      return composed(
        (scope) =>
          arithmetic.functionOf(
            name,
            rolls.map((roll) => roll(scope)),
            span,
          ),
        parts,
      );
    if (name === "mod") return composed(arithmetic.plainChain(runs, ["mod"], span), parts, true);
    const [plain, [first, second]] = [arithmetic.PLAIN_FUNCTIONS[name], runs];
    if (runs.length === 2) return composed((scope) => plain(first(scope), second(scope)), parts, true);
    return composed((scope) => plain(...runs.map((run) => run(scope))), parts, true);
  }

  /** Inside floor or ceil, where the code gives Fractions. @param {Node} node @returns {Code} */
  exact(node) {
    if (is(node, "Chain") && ["+", "-", "*", "exact/"].includes(node.rest[node.rest.length - 1][0])) {
      const parts = children(node).map((each) => this.exact(each));
      /** @param {Scope} scope */
      const run = (scope) =>
        node.rest.reduce(
          (soFar, [sign], i) => operateExactly(soFar, sign, parts[i + 1].run(scope), node.span),
          parts[0].run(scope),
        );
      return composed(run, parts);
    }
    if (is(node, "Call") && KEEP_FRACTIONS.includes(node.function)) {
      const parts = node.arguments.map((each) => this.exact(each));
      return composed(
        (scope) =>
          callExactly(
            node.function,
            parts.map((part) => part.run(scope)),
            node.span,
          ),
        parts,
      );
    }
    const whole = this.code(node);
    return composed((scope) => fractions(rolled(whole)(scope)), [whole]);
  }

  /** The result of the first test that holds. A case in which none does is left out. @param {[Node, Node][]} rows @param {boolean} last */
  conditional(rows, last) {
    const parts = this.evaluation.shared(rows.flatMap(([test, then]) => [this.code(test), this.code(then, last)]));
    const rollsNoDice = parts.every((part) => part.rollsNoDice) && rows[rows.length - 1][0] === 1;
    const tests = parts.filter((_, i) => i % 2 === 0);
    const results = parts.filter((_, i) => i % 2).map((part) => (rollsNoDice ? part.run : rolled(part)));
    /** @param {Scope} scope */
    const withPlainTests = (scope) => {
      for (let i = 0; i < tests.length; i++) if (tests[i].run(scope)) return results[i](scope);
      return LEFT_OUT;
    };
    /** @param {Scope} scope */
    const withRolledTests = (scope) => {
      const reached = [];
      for (const test of tests) {
        const { table, total } = rolled(test)(scope);
        const fails = table.get(0) ?? 0n;
        reached.push({ holds: total - fails, fails });
        if (!fails) break;
      }
      return reached.reduceRight(
        (rest, { holds, fails }, i) =>
          this.mix([
            [fails, rest],
            [holds, holds ? results[i](scope) : LEFT_OUT],
          ]),
        LEFT_OUT,
      );
    };
    return composed(tests.every((test) => test.rollsNoDice) ? withPlainTests : withRolledTests, parts, rollsNoDice);
  }

  /** @param {[bigint, Distribution][]} all */
  mix(all) {
    const branches = all.filter(([weight]) => weight);
    if (branches.length === 1 && branches[0][0] === 1n) return branches[0][1];
    const mixture = new Mixture();
    for (const [weight, roll] of branches) mixture.add(weight, roll.table, roll.total, roll.bits);
    return new Distribution(...this.evaluation.mixed(mixture));
  }

  /** @param {import("../syntax/tree.js").Let} node @param {boolean} last */
  let(node, last) {
    const [{ name }, { evaluation }] = [node, this];
    const parts = evaluation.shared([this.code(node.value), this.code(node.body, last)], [name]);
    const [[value, body], fix] = [parts, message("smaller_let", { name: name.replaceAll("'", "") })];
    /** @param {Scope} scope */
    const run = (scope) => {
      if (!value.rollsNoDice) return evaluation.overCases(casesOf([value], scope), [name], body, scope, fix);
      // No name hides another, so the scope need not be copied.
      return body.run((body.rollsNoDice ? scope : evaluation.innerScope(scope, [name])).set(name, value.run(scope)));
    };
    return composed(run, parts, value.rollsNoDice && body.rollsNoDice, [name]);
  }
}
