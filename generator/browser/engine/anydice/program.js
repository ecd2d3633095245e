// Runs a whole program.

import { withBudget } from "../budget.js";
import { limits } from "../limits.js";
import { ProgramError, refusal } from "./errors.js";
import { Machine } from "./machine.js";
import { parse } from "./parser.js";
import { compileBlock } from "./statements.js";

/** @param {string} text @returns {{outputs: import("./outputs.js").Output[], notes: string[]}} */
export function run(text) {
  limits.PROGRAM.check(text.length, "the program");
  try {
    return withBudget("the program", (budget) => {
      const machine = new Machine(budget);
      compileBlock(parse(text), machine)();
      if (!machine.outputs.length) throw refusal("no_output");
      return { outputs: machine.outputs, notes: [...machine.notes] };
    });
  } catch (error) {
    if (error instanceof ProgramError) error.text = text;
    // Firefox has an error of its own for a full stack.
    const isStackFull = error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
    throw isStackFull ? refusal("too_deep") : error;
  }
}
