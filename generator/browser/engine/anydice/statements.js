// Turns each statement into a function.

import { charge, paced } from "../budget.js";
import { megabytes } from "../counting/distribution.js";
import { limits } from "../limits.js";
import { STEPS_PER_NODE } from "./calls.js";
import { message, placed, refusal } from "./errors.js";
import { compileValue } from "./expressions.js";
import { COMPARISONS } from "./operators.js";
import { hasLoop, nodes } from "./scope.js";
import { changed } from "./settings.js";
import { EMPTY, SHORT, asDice, dieOf, inAName, kindInWords } from "./values.js";

/**
 * @typedef {import("./machine.js").Machine} Machine
 * @typedef {import("./machine.js").Step} Step
 */

/** @param {import("./tree.js").Block} block @param {Machine} machine @returns {Step} */
export function compileBlock(block, machine) {
  const steps = block.map((each) => statement(each, machine));
  function run() {
    for (const step of steps) {
      const result = step();
      if (result !== undefined) return result;
    }
  }
  return steps.length === 1 ? steps[0] : run;
}

/** @param {import("./tree.js").Statement} node @param {Machine} machine @returns {Step} */
function statement(node, machine) {
  switch (node.kind) {
    case "Result":
      return compileValue(node.value, machine);
    case "Assignment": {
      const [cell, value] = [machine.cell(node.name), compileValue(node.value, machine)];
      return () => void (cell.value = value());
    }
    case "If":
      return conditional(node, machine);
    case "Loop":
      return loop(node, machine);
    case "Definition": {
      const body = compileBlock(node.body, machine);
      return () => machine.define(node, body);
    }
    case "Print":
      return output(node, machine);
    case "Setting":
      return setting(node, machine);
  }
}

/** @param {import("./tree.js").If} node @param {Machine} machine @returns {Step} */
function conditional(node, machine) {
  const branches = node.branches.map(([test, block, at]) => ({
    test: compileValue(test, machine),
    block: compileBlock(block, machine),
    at,
  }));
  const otherwise = compileBlock(node.otherwise, machine);
  return () => {
    for (const { test, block, at } of branches) {
      const value = test();
      if (typeof value !== "number") throw refusal("test_not_number", at, { kind: kindInWords(value) });
      if (value) return block();
    }
    return otherwise();
  };
}

/** @param {import("./tree.js").Loop} node @param {Machine} machine @returns {Step} */
function loop(node, machine) {
  const [cell, values] = [machine.cell(node.name), compileValue(node.values, machine)];
  const [body, steps] = [compileBlock(node.body, machine), STEPS_PER_NODE * (1 + nodes(node.body).length)];
  const isOuter = hasLoop(node.body);

  /** @param {number[]} numbers */
  function pacedLoop(numbers) {
    /** @type {ReturnType<Step>} */
    let result = undefined;
    const runOne = (/** @type {number} */ number) => {
      if (result !== undefined) return;
      charge(steps);
      cell.value = number;
      result = body();
    };
    paced(numbers, runOne, message("shorter_loop"));
    return result;
  }
  return () => {
    const numbers = values();
    if (!Array.isArray(numbers)) throw refusal("loop_not_sequence", node.at, { kind: kindInWords(numbers) });
    try {
      if (isOuter || numbers.length > SHORT) return pacedLoop(numbers);
      charge(steps * numbers.length);
      for (cell.value of numbers) {
        const result = body();
        if (result !== undefined) return result;
      }
    } catch (error) {
      throw placed(error, node.at);
    }
  };
}

/** @param {import("./tree.js").Print} node @param {Machine} machine @returns {Step} */
function output({ value, name, typed, at }, machine) {
  const code = compileValue(value, machine);
  const asks = "sign" in value && (value.sign in COMPARISONS || "&|!".includes(value.sign));
  /** @type {(found: string, name: string) => string} */
  const shown = (_, name) => inAName(compileValue({ kind: "Variable", name, at }, machine)());
  return () => {
    try {
      limits.OUTPUTS.check(machine.outputs.length + 1, "the program");
      charge(10 * (name ?? "").length);
      const result = code();
      const dice = Array.isArray(result) ? dieOf(result) : asDice(result);
      const distribution = dice === EMPTY ? null : dice.summed;
      limits.MEMORY.check((machine.outputMegabytes += distribution ? megabytes(distribution) : 0), "the program");
      const isTest = asks && Boolean(distribution?.outcomes.every((outcome) => outcome === 0 || outcome === 1));
      machine.outputs.push({ name: (name ?? "").replace(/\[([A-Z_]+)\]/g, shown), typed, isTest, distribution });
    } catch (error) {
      throw placed(error, at);
    }
  };
}

/** @param {import("./tree.js").Setting} node @param {Machine} machine @returns {Step} */
function setting({ name, value, at }, machine) {
  const code = typeof value === "string" ? () => value : compileValue(value, machine);
  return () => {
    try {
      machine.change(changed(machine.settings, name, code()));
    } catch (error) {
      throw placed(error, at);
    }
  };
}
