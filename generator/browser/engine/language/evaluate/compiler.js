// Turns a tree into its exact distribution.

import { charge, paced, spread } from "../../budget.js";
import { Mixture, apply } from "../../counting/combine.js";
import { Distribution, certain, fromWays, inLowestTerms, megabytes } from "../../counting/distribution.js";
import { forgetTuples, sumOf } from "../../counting/integers.js";
import { limits } from "../../limits.js";
import { KEEP_FRACTIONS } from "../syntax/rounding.js";
import { is } from "../syntax/tree.js";
import { children, descendants } from "../syntax/walk.js";
import { message } from "../wording.js";
import * as arithmetic from "./arithmetic.js";
import { Calls, LEFT_OUT, THIS_CALL } from "./calls.js";
import { Evaluation, LOOPS, composed, casesOf, lookup, rolled } from "./code.js";
import { Depth, NEGLIGIBLE } from "./die.js";
import { callExactly, fractions, operateExactly, roundedOnce } from "./fractions.js";
import { letPoolCode, questionCode, termCode } from "./pool-code.js";
import { cutOutcomes } from "./reach.js";

/**
 * @typedef {import("../syntax/tree.js").Node} Node
 * @typedef {import("./code.js").Code} Code
 * @typedef {import("./code.js").Scope} Scope
 */

const RARE_CONDITION = 100n; // One that holds less often than once in this many would magnify what is cut off.

/**
 * Ways are out of the product of the dice's sides, or in lowest terms if the dice rolled can vary.
 * @param {Node} node @param {Depth} depth @param {import("../../budget.js").Budget} budget
 * @param {Calls} calls Several expressions of one depth may share them, if no other is worked out in between.
 * @returns {{distribution: Distribution, given?: import("../../ratio.js").Ratio, exploding: import("./die.js").RolledDie[]}}
 */
export function evaluate(node, depth, budget, calls = sharedCalls(depth, budget)) {
  const { evaluation } = calls;
  evaluation.exploding.clear();
  let roll = rolled(new Compiler(evaluation, calls).code(node))(new Map().set(LOOPS, new Map()));
  let [last, given] = [node, /** @type {import("../../ratio.js").Ratio | undefined} */ (undefined)];
  while (is(last, "Let", "LetPool", "Define")) last = last.body;
  if (is(last, "Given")) {
    const held = sumOf(roll.table.values());
    if (evaluation.hasCut && depth.negligible === NEGLIGIBLE && held * RARE_CONDITION < roll.total) {
      const deeper = new Depth(undefined, NEGLIGIBLE * (held ? roll.total / held : NEGLIGIBLE ** 3n));
      return evaluate(node, deeper, budget, new Compiler(new Evaluation(deeper, budget)).calls);
    }
    if (!held) throw last.span.error("never_holds");
    const all = roll.total;
    roll = fromWays(roll.table);
    given = { n: roll.total, d: all };
  }
  if (evaluation.varies) roll = inLowestTerms(roll);
  const distribution = evaluation.hasCut ? new Distribution(roll.table, roll.total, cutOutcomes(node, depth)) : roll;
  return { distribution, given, exploding: [...evaluation.exploding.values()] };
}

/** @param {Depth} depth @param {import("../../budget.js").Budget} budget */
export function sharedCalls(depth, budget) {
  forgetTuples();
  return new Compiler(new Evaluation(depth, budget)).calls;
}

export class Compiler {
  /**
   * @param {Evaluation} evaluation @param {Calls} [calls] @param {import("../syntax/tree.js").Rule} [rule] Whose body this is.
   * @param {Map<Node, Node>} answered For a question asked in advance, the equal one that holds its answer in the scope.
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

  /** @param {Map<Node, Node>} answered */
  knowing(answered) {
    return new Compiler(this.evaluation, this.calls, this.rule, new Map([...this.answered, ...answered]));
  }

  /** @param {Node} node @param {boolean} last Whether its result is the whole result of its rule. @returns {Code} */
  code(node, last = false) {
    if (typeof node === "number") return composed(() => node, [], true);
    switch (node.kind) {
      case "AnyOf":
        throw new Error("A list of numbers is compiled with its comparison.");
      case "Term":
        return termCode(this, node);
      case "Chain":
        return this.chain(node);
      case "Name":
        return lookup(node.name);
      case "Query":
      case "OverFaces":
        return this.answered.has(node) ? lookup(this.answered.get(node)) : questionCode(this, node);
      case "Call":
        return this.call(node);
      case "If":
        return this.conditional([...node.rows, [1, node.otherwise]], last);
      case "Given":
        return this.conditional([[node.test, node.value]], last);
      case "Let":
        return this.let(node, last);
      case "LetPool":
        return letPoolCode(this, node, last);
      case "OverRange":
        return this.overRange(node);
      case "Define":
        return this.code(node.body, last);
      case "Invoke":
        return this.invoke(node, last && node.rule === this.rule);
    }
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
    if (is(number, "AnyOf")) {
      const [part, holds] = [this.code(node.first), arithmetic.faceTest({ comparison, number }, Number)];
      if (part.rollsNoDice) return composed((scope) => holds(part.run(scope)), [part], true);
      return composed((scope) => apply(part.run(scope), holds), [part]);
    }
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
    return composed((scope) => arithmetic.PLAIN_FUNCTIONS[name](...runs.map((run) => run(scope))), parts, true);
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
    const withPlainTests = (scope) => results[tests.findIndex((test) => test.run(scope))]?.(scope) ?? LEFT_OUT;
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
    const [[value, body], fix] = [parts, message("smaller_let", { name })];
    /** @param {Scope} scope */
    const run = (scope) => {
      if (!value.rollsNoDice) return evaluation.overCases(casesOf([value], scope), [name], body, scope, fix);
      return body.run(
        (body.rollsNoDice ? new Map(scope) : evaluation.innerScope(scope, [name])).set(name, value.run(scope)),
      );
    };
    return composed(run, parts, value.rollsNoDice && body.rollsNoDice, [name]);
  }

  /** @param {import("../syntax/tree.js").OverRange} node */
  overRange(node) {
    const { name } = node;
    const parts = this.parts(children(node), [name]);
    const [value, fix] = [parts[2], message("smaller_range", { name })];
    /** @param {number} first @param {number} last @param {Scope} scope */
    const between = (first, last, scope) => {
      if (first > last) return certain(0);
      limits.OUTCOMES.check(last - first + 1);
      const [rolls, inner] = [Array(last - first + 1), this.evaluation.innerScope(scope, [name], 1)];
      let held = 0;
      /** @param {number} place */
      const work = (place) => {
        charge(value.steps + 25);
        rolls[place] = rolled(value)(inner.set(name, first + place));
        limits.REMEMBERED.check((held += megabytes(rolls[place])));
      };
      paced(spread([...rolls.keys()]), work, fix);
      return arithmetic.functionOf(node.function, rolls, node.span);
    };
    /** @param {Scope} scope */
    const run = (scope) => {
      /** @type {[bigint, Distribution][]} */
      const branches = [];
      paced(
        spread(casesOf(parts.slice(0, 2), scope)),
        ([[first, last], n]) => branches.push([n, between(first, last, scope)]),
        fix,
      );
      return this.mix(branches);
    };
    return composed(run, parts, false, [name]);
  }

  /** @param {import("../syntax/tree.js").Invoke} node @param {boolean} mayRollAgain */
  invoke({ rule, arguments: values, span }, mayRollAgain) {
    const [parts, { calls }, fix] = [this.parts(values), this, message("smaller_call", { name: rule.name })];
    /** @param {Scope} scope */
    const run = (scope) => {
      const cases = casesOf(parts, scope).map(([given, weight]) => ({ call: calls.expect(rule, given), weight }));
      const again = mayRollAgain && calls.open[calls.open.length - 1];
      /** @param {import("./calls.js").Call} call */
      const result = (call) => (call === again ? LEFT_OUT : calls.result(call, span));
      if (cases.length === 1) return result(cases[0].call);
      const mixture = new Mixture();
      /** @param {(typeof cases)[0]} each */
      const work = ({ call, weight }) => {
        const roll = result(call);
        mixture.add(weight, roll.table, roll.total, roll.bits);
      };
      paced(spread(cases), work, fix);
      return new Distribution(...mixture.result());
    };
    const code = composed(run, parts);
    if (mayRollAgain) code.needs.add(THIS_CALL); // So that no other call remembers its result.
    return code;
  }
}
