// Compiles a `for` over a range or over the splits of a pool.

import { charge, paced, spread } from "../../budget.js";
import { certain, megabytes } from "../../counting/distribution.js";
import { Splitter, splits } from "../../counting/hands.js";
import { limits } from "../../limits.js";
import { message } from "../wording.js";
import { PLAIN_FUNCTIONS, VALUE_OPERATORS, checkDigits, functionOf } from "./arithmetic.js";
import { casesOf, composed } from "./code.js";
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { OverRange, OverSplits } from "../syntax/tree.js" */
/** @import { Code, Scope } from "./code.js" */
/** @import { Compiler } from "./compiler.js" */

const FEW_VALUES = 32; // Too few to fill the memory.

/** @param {string} name */
function smallerRange(name) {
  return message("smaller_range", { name: name.replaceAll("'", "") });
}

/**
 * What the code gives with the names set to each case.
 * @param {Compiler} compiler @param {Code} value @param {string[]} names @param {unknown[][]} cases @param {Scope} scope
 */
export function eachValue(compiler, value, names, cases, scope) {
  const [found, inner] = [Array(cases.length), compiler.evaluation.innerScope(scope, names, 1)];
  let held = 0;
  /** @param {number} place */
  const work = (place) => {
    charge(value.steps + 10);
    for (let i = 0; i < names.length; i++) inner.set(names[i], cases[place][i]);
    found[place] = value.run(inner);
    if (!value.rollsNoDice) limits.REMEMBERED.check((held += megabytes(found[place])));
  };
  paced(spread([...cases.keys()]), work, smallerRange(names[0]));
  return found;
}

/** @param {number} first @param {number} last */
export function wholeNumbers(first, last) {
  limits.OUTCOMES.check(last - first + 1);
  charge(Math.max(0, last - first));
  return Array.from({ length: last - first + 1 }, (_, i) => [first + i]);
}

/** @param {OverRange | OverSplits} node @param {Code} value @param {any[]} values */
function combined({ function: name, span }, value, values) {
  if (!value.rollsNoDice) return functionOf(name, values, span);
  if (name === "record_sum") return values.reduce(VALUE_OPERATORS["record+"]);
  return values.reduce((a, b) => (name === "sum" ? checkDigits(a + b) : PLAIN_FUNCTIONS[name](a, b)));
}

/** @param {Compiler} compiler @param {OverRange | OverSplits} node */
export function forCode(compiler, node) {
  return node.kind === "OverRange" ? overRange(compiler, node) : overSplits(compiler, node);
}

/** @param {Compiler} compiler @param {OverRange} node */
function overRange(compiler, node) {
  const [names, empty] = [[node.name], compiler.code(node.empty).run(new Map())];
  const parts = compiler.parts([node.first, node.last, node.value], names);
  const [first, last, value] = parts;
  /** @param {number} low @param {number} high @param {Scope} scope */
  const between = (low, high, scope) => {
    if (low > high) return value.rollsNoDice ? empty : certain(empty);
    return combined(node, value, eachValue(compiler, value, names, wholeNumbers(low, high), scope));
  };
  if (first.rollsNoDice && last.rollsNoDice)
    return composed((scope) => between(first.run(scope), last.run(scope), scope), parts, value.rollsNoDice, names);
  /** @param {Scope} scope */
  const run = (scope) => {
    /** @type {[bigint, Distribution][]} */
    const branches = [];
    /** @param {import("./code.js").Case} each */
    const work = ([[low, high], n]) => {
      const result = between(low, high, scope);
      branches.push([n, value.rollsNoDice ? certain(result) : result]);
    };
    paced(spread(casesOf([first, last], scope)), work, smallerRange(node.name));
    return compiler.mix(branches);
  };
  return composed(run, parts, false, names);
}

/** @param {Compiler} compiler @param {OverSplits} node */
function overSplits(compiler, node) {
  const [codes, splitter] = [[compiler.code(node.pool[0]), compiler.code(node.value)], new Splitter()];
  // A value that uses both parts is never wanted twice, so it is not remembered.
  const usesBoth = node.names.every((name) => codes[1].needs.has(name));
  const parts = usesBoth ? codes : compiler.evaluation.shared(codes, node.names);
  const [[pool, value], [held, rest]] = [parts, node.names];
  /** @param {Scope} scope */
  const run = (scope) => {
    const hand = pool.run(scope);
    const all = splitter.parts(hand);
    if (all.length > FEW_VALUES)
      return combined(node, value, eachValue(compiler, value, node.names, splits(hand, splitter), scope));
    charge(all.length * (value.steps + 10));
    const inner = value.rollsNoDice ? new Map(scope) : compiler.evaluation.innerScope(scope, node.names);
    const found = all.map((part, i) => value.run(inner.set(held, part).set(rest, all[all.length - 1 - i])));
    return combined(node, value, found);
  };
  return composed(run, parts, value.rollsNoDice, node.names);
}
