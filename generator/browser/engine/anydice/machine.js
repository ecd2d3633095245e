// The state of a running program, and the results that it remembers.

import { charge } from "../budget.js";
import { placed } from "./errors.js";
import { binary, unary } from "./operators.js";
import { Scopes } from "./scope.js";
import { DEFAULT_SETTINGS } from "./settings.js";
import { Dice, bytesIn, keyOf } from "./values.js";

/**
 * @typedef {import("./values.js").Value} Value
 * @typedef {() => Value} Code
 * @typedef {() => Value | void} Step A statement gives a value only when it is a function's result.
 * @typedef {{value: Value | undefined}} Cell
 */

const MOST_BYTES = 60e6; // Past this, everything is forgotten, and worked out again if it is needed.
const ENTRY_BYTES = 150;

export class Machine {
  /** A call sets its own variables here, and puts the old values back at its end. @type {Map<string, Cell>} */
  variables = new Map();
  settings = DEFAULT_SETTINGS;
  /** @type {Map<string, import("./tree.js").Definition>} */
  definitions = new Map();
  /** @type {Map<string, Step>} */
  bodies = new Map();
  scopes = new Scopes(this.definitions);
  /** Those that have been called. @type {Map<string, (values: Value[]) => Value>} */
  functions = new Map();
  depth = 0;
  deepest = 0; // The deepest call that the innermost open one has tried.
  /** The steps spent before the outermost open one. @type {number | undefined} */
  recursionBegan;
  /** @type {import("./outputs.js").Output[]} */
  outputs = [];
  outputMegabytes = 0;
  /** @type {Set<string>} */
  notes = new Set();
  /** @type {Map<string, any>} */
  remembered = new Map();
  bytes = 0;

  /** @param {import("../budget.js").Budget} budget */
  constructor(budget) {
    this.budget = budget;
  }

  /** @param {string} name */
  cell(name) {
    let cell = this.variables.get(name);
    if (!cell) this.variables.set(name, (cell = { value: undefined }));
    return cell;
  }

  /** @param {import("./tree.js").Definition} definition @param {Step} body */
  define(definition, body) {
    if (this.definitions.get(definition.name) === definition) return;
    this.definitions.set(definition.name, definition);
    this.bodies.set(definition.name, body);
    this.scopes = new Scopes(this.definitions);
    this.functions.clear();
  }

  /** @param {import("./settings.js").Settings} settings */
  change(settings) {
    if (JSON.stringify(settings) !== JSON.stringify(this.settings)) this.forget();
    this.settings = settings;
  }

  forget() {
    this.remembered.clear();
    this.bytes = 0;
  }

  /** @param {string} key @param {unknown} entry @param {number} size */
  remember(key, entry, size) {
    this.bytes += ENTRY_BYTES + key.length + size;
    if (this.bytes > MOST_BYTES) this.forget();
    this.remembered.set(key, entry);
  }

  /** The value that this key had before, so that the same dice can be keys in their turn. @param {string} key @param {Code} work @returns {Value} */
  recall(key, work) {
    charge(3 + key.length / 8);
    let value = this.remembered.get(key);
    if (value === undefined) {
      charge(100);
      this.remember(key, (value = work()), bytesIn(value));
    }
    return value;
  }

  /** A sign, with no left side if it is unary. @param {string} sign @param {Value | undefined} left @param {Value} right @param {number} at */
  operate(sign, left, right, at) {
    const work = () =>
      left === undefined ? unary(sign, right) : binary(sign, left, right, this.settings.highestFirst);
    try {
      const hasDice = sign === "d" || left instanceof Dice || right instanceof Dice;
      return hasDice ? this.recall(`${keyOf(left)} ${sign} ${keyOf(right)}`, work) : work();
    } catch (error) {
      throw placed(error, at);
    }
  }
}
