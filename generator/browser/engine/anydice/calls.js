// Calls. One that is given dice for a number or a sequence runs once for each roll, and mixes the results.

import { charge, foresee, paced } from "../budget.js";
import { tally } from "../counting/integers.js";
import { OddsbookError, nearest } from "../errors.js";
import { limits } from "../limits.js";
import { message, refusal } from "./errors.js";
import { LIBRARY, isDice } from "./library.js";
import { BYTES_PER_ROLL, sortedRolls } from "./rolls.js";
import { assigned, nodes } from "./scope.js";
import { Dice, EMPTY, asDice, asSequence, bytesIn, keyOf, mixture, summed } from "./values.js";
import { isFixed, looksAt, narrowed } from "./views.js";

/**
 * @typedef {import("./values.js").Value} Value
 * @typedef {import("./machine.js").Machine} Machine
 * @typedef {import("./machine.js").Code} Code
 * @typedef {[Value, bigint][]} Cases The values that one parameter takes, each with its ways.
 * @typedef {(node: import("./tree.js").Expression) => Code} Compile
 * @typedef {Map<number | Dice, bigint>} Results
 */

export const STEPS_PER_NODE = 0.7;
const STEPS_PER_RUN = 6;
const STEPS_PER_CALL = 25;
const STEPS_TO_REMEMBER = 100;

let functionsMade = 0;

/** @param {string} name @param {Machine} machine @param {Compile} compileValue @returns {(values: Value[]) => Value} */
export function functionNamed(name, machine, compileValue) {
  const [definition, builtIn] = [machine.definitions.get(name), LIBRARY.get(name)];
  if (definition) {
    const own = new OwnFunction(definition, machine, compileValue);
    return (values) => own.call(values);
  }
  if (builtIn) return (values) => callBuiltIn(name, builtIn, values, machine);
  const near = nearest(name, [...machine.definitions.keys(), ...LIBRARY.keys()]);
  throw refusal("no_function", undefined, { name, hint: message(near ? "did_you_mean" : "define_it", { name: near }) });
}

/**
 * Give each argument the kind of its parameter, and return the places of the dice that must be rolled for it.
 * @param {Value[]} values @param {string} kinds @param {Machine} machine
 */
function convert(values, kinds, machine) {
  const rolled = [];
  for (let place = 0; place < kinds.length; place++) {
    const [value, kind] = [values[place], kinds[place]];
    if (value instanceof Dice) {
      if (kind === "n" || kind === "s") rolled.push(place);
    } else if (kind === "n") values[place] = summed(value);
    else if (kind === "s") values[place] = asSequence(value);
    else if (kind === "d") values[place] = machine.recall(`as dice ${summed(value)}`, () => asDice(value));
  }
  return rolled;
}

/** @param {Value} dice @param {string} kind @param {Machine} machine @param {import("./views.js").Seen | null} seen @returns {Cases} */
function casesOf(dice, kind, machine, seen = null) {
  if (!(dice instanceof Dice) || dice === EMPTY) return [];
  if (kind === "n") return [...dice.summed.ways];
  const [ways, reach] = narrowed(dice, seen);
  const key = `rolls ${dice.count} ${reach} ${[...ways]}`;
  let rolls = machine.remembered.get(key);
  if (!rolls) {
    rolls = sortedRolls(ways, dice.count, machine.settings.highestFirst, reach);
    machine.remember(key, rolls, rolls.length * (BYTES_PER_ROLL + 8 * dice.count));
  }
  return rolls;
}

/**
 * No built-in function has two parameters that are rolled.
 * @param {string} name @param {import("./library.js").BuiltIn} builtIn @param {Value[]} values @param {Machine} machine
 */
function callBuiltIn(name, { kinds, run }, values, machine) {
  const [place] = convert(values, kinds, machine);
  if (!values.some(isDice)) return run(machine.settings, ...values);
  return machine.recall(`${name} ${values.map(keyOf)}`, () => {
    if (place === undefined) return run(machine.settings, ...values);
    const results = new Map();
    const runOne = (/** @type {Cases[0]} */ [value, ways]) => {
      charge(STEPS_PER_CALL);
      values[place] = value;
      tally(results, summed(run(machine.settings, ...values)), ways);
    };
    paced(casesOf(values[place], kinds[place], machine), runOne, message("fewer_rolls"));
    return mixture(results);
  });
}

/** One of the program's own, as it stands among the functions that are defined now. */
class OwnFunction {
  key = `f${functionsMade++}`;
  /** @type {Map<number, [import("./views.js").Look, Code][] | undefined>} */
  looks = new Map();

  /** @param {import("./tree.js").Definition} definition @param {Machine} machine @param {Compile} compileValue */
  constructor(definition, machine, compileValue) {
    const { name, parameters, body } = definition;
    const [outer, callees] = [[...machine.scopes.outerVariables(name)].sort(), machine.scopes.reachable(name)];
    this.definition = definition;
    this.machine = machine;
    this.compileValue = compileValue;
    this.body = machine.bodies.get(name) ?? (() => {});
    this.assigned = assigned(body);
    this.parameters = parameters.map((each) => machine.cell(each));
    this.own = [...new Set([...this.assigned, ...parameters])].map((each) => machine.cell(each));
    this.outer = outer.map((each) => machine.cell(each));
    // AnyDice does not clear a function's variables between rolls, so these may pass from one run to the next.
    this.carried = outer.filter((each) => this.assigned.has(each));
    this.isRecursive = callees.has(name);
    this.remembersRuns = callees.size > 0 && !this.carried.length;
    this.steps = STEPS_PER_RUN + STEPS_PER_NODE * nodes(body).length;
  }

  /** @param {Value[]} values */
  call(values) {
    const { machine } = this;
    const most = machine.settings.functionDepth;
    if (machine.depth < most) return this.recall(values, convert(values, this.definition.kinds, machine));
    machine.deepest = machine.depth + 1;
    machine.notes.add(message("cut_off", { depth: most }));
    return EMPTY;
  }

  /**
   * A result holds at any depth that leaves room for the calls it made, or if it was cut off, at its own.
   * @param {Value[]} values @param {number[]} rolled @returns {Value}
   */
  recall(values, rolled) {
    const { machine } = this;
    const [depth, most] = [machine.depth + 1, machine.settings.functionDepth];
    let key = this.key;
    for (const value of values) key += ` ${keyOf(value)}`;
    for (const cell of this.outer) key += ` ${keyOf(cell.value)}`;
    charge(3 + key.length / 8);
    let entry = machine.remembered.get(key);
    if (!entry || depth + entry.height > most) entry = machine.remembered.get(`${key} at ${depth}`);
    if (!entry) {
      const outerDeepest = machine.deepest;
      machine.deepest = depth;
      entry = { value: this.workOut(values, rolled), height: machine.deepest - depth };
      machine.remember(machine.deepest <= most ? key : `${key} at ${depth}`, entry, bytesIn(entry.value));
      machine.deepest = outerDeepest;
    }
    machine.deepest = Math.max(machine.deepest, depth + entry.height);
    return entry.value;
  }

  /** If a parameter is named twice, the first one counts. @param {Value[]} values */
  bind(values) {
    for (let place = values.length - 1; place >= 0; place--) this.parameters[place].value = values[place];
  }

  /** @param {Value[]} values @returns {Value} */
  run(values) {
    charge(this.steps);
    this.bind(values);
    limits.CALL_DEPTH.check(++this.machine.depth, "the program");
    const result = this.body();
    this.machine.depth--;
    return result ?? EMPTY;
  }

  /** @param {Value[]} values @param {number[]} rolled @returns {Value} */
  workOut(values, rolled) {
    const { machine, definition } = this;
    charge(STEPS_TO_REMEMBER);
    const saved = this.own.map((cell) => cell.value);
    let value;
    if (rolled.length) {
      value = mixture(this.overRolls(values, rolled));
      for (const variable of this.carried) {
        const [cell, before] = [machine.cell(variable), saved[this.own.indexOf(machine.cell(variable))]];
        if (before !== undefined && keyOf(before) !== keyOf(cell.value))
          machine.notes.add(message("carried", { name: definition.name, variable }));
      }
    } else value = this.isRecursive ? this.runRecursively(values) : this.run(values);
    this.own.forEach((cell, place) => (cell.value = saved[place]));
    return value;
  }

  /** Its first runs do the work that later ones remember, so they are no guide to the cost of the rest. @param {Value[]} values */
  runRecursively(values) {
    const { budget, recursionBegan: began } = this.machine;
    if (began === undefined) this.machine.recursionBegan = budget.spent;
    else limits.RECURSION.check(budget.spent - began, "the program");
    const value = budget.once(0, () => this.run(values));
    this.machine.recursionBegan = began;
    return value;
  }

  /** The ways of each result. The first parameter changes fastest, as in AnyDice. @param {Value[]} values @param {number[]} rolled */
  overRolls(values, rolled) {
    const [{ kinds }, fix] = [this.definition, message("fewer_rolls")];
    this.bind(values);
    const cases = rolled.map((place) => casesOf(values[place], kinds[place], this.machine, this.seen(place, rolled)));
    foresee(cases.reduce((runs, each) => runs * each.length, STEPS_PER_RUN));
    const byMemory = this.remembersRuns && rolled.every((place) => kinds[place] === "n");
    /** @type {Results} */
    const results = new Map();
    const goThrough = (/** @type {number} */ level, /** @type {bigint} */ weight) => {
      const runOne = (/** @type {Cases[0]} */ [value, ways]) => {
        values[rolled[level]] = value;
        if (level) goThrough(level - 1, weight * ways);
        else tally(results, summed(byMemory ? this.recall(values, []) : this.run(values)), weight * ways);
      };
      paced(cases[level], runOne, fix);
    };
    goThrough(rolled.length - 1, 1n);
    return results;
  }

  /**
   * Each look at a sequence, with the value of its other side, if those are the same for every roll.
   * @param {number} place @param {number[]} rolled @returns {import("./views.js").Seen | null}
   */
  seen(place, rolled) {
    const { kinds, parameters } = this.definition;
    if (kinds[place] !== "s" || this.carried.length) return null;
    if (!this.looks.has(place)) {
      const looks = looksAt(parameters[place], this.definition, this.machine.scopes);
      this.looks.set(
        place,
        looks?.map((look) => [look, this.compileValue(look.other)]),
      );
    }
    const [compiled, varying] = [
      this.looks.get(place),
      new Set([...this.assigned, ...rolled.map((at) => parameters[at])]),
    ];
    if (!compiled?.every(([look]) => isFixed(look.other, varying))) return null;
    try {
      return compiled.map(([look, other]) => [look, other()]);
    } catch (error) {
      if (error instanceof OddsbookError) return null; // It is a fault only if a run gets as far as that look.
      throw error;
    }
  }
}
