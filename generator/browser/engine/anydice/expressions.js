// Turns each expression into a function. Plain numbers and sequences take a short way, since most work is theirs.

import { charge } from "../budget.js";
import { limits } from "../limits.js";
import { functionNamed } from "./calls.js";
import { placed, refusal } from "./errors.js";
import { ARITHMETIC, COMPARISONS } from "./operators.js";
import { walk } from "./tree.js";
import { Dice, SHORT, SURELY_SMALL, asSequence, kindInWords, range, summed } from "./values.js";

/**
 * @typedef {import("./machine.js").Machine} Machine
 * @typedef {import("./machine.js").Code} Code
 * @typedef {import("./values.js").Value} Value
 */

/** @param {import("./tree.js").Expression} node @param {Machine} machine @returns {Code} */
export function compileValue(node, machine) {
  switch (node.kind) {
    case "Number":
      return () => node.value;
    case "Variable":
      return variable(node, machine);
    case "Unary":
      return unary(node, machine);
    case "Binary":
      return binary(node, machine);
    case "Listing":
      return listing(node, machine);
    case "Call":
      return call(node, machine);
  }
}

/** @param {import("./tree.js").Variable} node @param {Machine} machine @returns {Code} */
function variable({ name, at }, machine) {
  const cell = machine.cell(name);
  return () => {
    if (cell.value === undefined) throw refusal("no_variable", at, { name });
    return cell.value;
  };
}

/** @param {import("./tree.js").Unary} node @param {Machine} machine @returns {Code} */
function unary({ sign, operand, at }, machine) {
  const value = compileValue(operand, machine);
  return () => machine.operate(sign, sign === "d" ? 1 : undefined, value(), at);
}

/** @param {import("./tree.js").Binary} node @param {Machine} machine @returns {Code} */
function binary(node, machine) {
  const { sign, at } = node;
  const [left, right] = [compileValue(node.left, machine), compileValue(node.right, machine)];
  const [calculate, holds] = [ARITHMETIC[sign], COMPARISONS[sign]];

  function arithmetic() {
    const a = left();
    const b = right();
    const value = typeof a === "number" && typeof b === "number" ? calculate(a, b) : Infinity;
    return Math.abs(value) < SURELY_SMALL ? value : machine.operate(sign, a, b, at);
  }
  function comparison() {
    const a = left();
    const b = right();
    if (typeof a === "number" && typeof b === "number") return holds(a, b) ? 1 : 0;
    return machine.operate(sign, a, b, at);
  }
  function position() {
    const a = left();
    const b = right();
    if (typeof a === "number" && Array.isArray(b)) return a > 0 && a <= b.length ? b[a - 1] : 0;
    return machine.operate(sign, a, b, at);
  }
  if (sign === "d" || sign === "^") return () => machine.operate(sign, left(), right(), at);
  return sign === "@" ? position : sign in COMPARISONS ? comparison : arithmetic;
}

/** @param {import("./tree.js").Listing} node @param {Machine} machine @returns {Code} */
function listing(node, machine) {
  const elements = node.elements.map((each) => element(each, machine));
  function joined() {
    const numbers = [];
    for (const each of elements) {
      const value = each();
      if (typeof value === "number") numbers.push(value);
      else {
        const more = numbersIn(value);
        if (numbers.length + more.length > SHORT) chargeFor(numbers.length + more.length, node.elements[0].at);
        for (const number of more) numbers.push(number);
      }
    }
    return numbers;
  }
  // A position inside it would depend on the setting of the order.
  const varies = walk(node).some(
    (part) => part.kind === "Variable" || part.kind === "Call" || (part.kind === "Binary" && part.sign === "@"),
  );
  /** @type {number[] | undefined} */
  let constant;
  return varies ? joined : () => (constant ??= joined());
}

/** @param {number} length @param {number} at */
function chargeFor(length, at) {
  try {
    limits.SEQUENCE.check(length);
    charge(length / 16);
  } catch (error) {
    throw placed(error, at);
  }
}

/** Dice give each of their totals once. @param {Value} value */
function numbersIn(value) {
  return value instanceof Dice ? (value.count ? value.summed.outcomes : []) : asSequence(value);
}

/** @param {import("./tree.js").Element} node @param {Machine} machine @returns {Code} */
function element(node, machine) {
  const first = compileValue(node.first, machine);
  const [last, copies] = [node.last, node.copies].map((part) => part && compileValue(part, machine));
  if (!last && !copies) return first;

  /** @param {Value} value */
  function number(value) {
    const sum = summed(value);
    if (sum instanceof Dice) throw refusal("range_not_number", node.at, { kind: kindInWords(value) });
    return sum;
  }
  return () => {
    const value = first();
    const [from, to] = last ? [number(value), number(last())] : [1, numbersIn(value).length];
    const times = copies ? number(copies()) : 1;
    const size = Math.max(to - from + 1, 0) * Math.max(times, 1);
    if (size > SHORT) chargeFor(size, node.at);
    const numbers = last ? range(from, to) : numbersIn(value);
    return times === 1 ? numbers : Array.from({ length: times > 0 ? size : 0 }, (_, i) => numbers[i % numbers.length]);
  };
}

/** @param {import("./tree.js").Call} node @param {Machine} machine @returns {Code} */
function call({ name, values, at }, machine) {
  const parts = values.map((value) => compileValue(value, machine));
  return () => {
    const given = [];
    for (const part of parts) given.push(part());
    try {
      let run = machine.functions.get(name);
      if (!run)
        machine.functions.set(name, (run = functionNamed(name, machine, (each) => compileValue(each, machine))));
      return run(given);
    } catch (error) {
      throw placed(error, at);
    }
  };
}
