// Which variables a function sets, and which it reads from outside.
// A function sees its callers' variables, so what it reads includes whatever the functions that it calls may read.

import { charge } from "../budget.js";
import { walk } from "./tree.js";

/**
 * @typedef {import("./tree.js").Block} Block
 * @typedef {import("./tree.js").Statement} Statement
 */

/** Those of the block, and of the blocks inside it. @param {Block} block @returns {Statement[]} */
function statements(block) {
  return block.flatMap((statement) => [statement, ...blocks(statement).flatMap(statements)]);
}

/** @param {Statement} statement @returns {Block[]} */
function blocks(statement) {
  if (statement.kind === "If") return [...statement.branches.map(([, block]) => block), statement.otherwise];
  return statement.kind === "Loop" ? [statement.body] : [];
}

/** Its own, without those of its blocks. @param {Statement} statement @returns {import("./tree.js").Expression[]} */
function expressions(statement) {
  if (statement.kind === "If") return statement.branches.map(([test]) => test);
  if (statement.kind === "Loop") return [statement.values];
  return statement.kind === "Definition" || typeof statement.value === "string" ? [] : [statement.value];
}

/** @param {Block} block */
export function nodes(block) {
  return statements(block).flatMap(expressions).flatMap(walk);
}

/** @param {Block} block */
export function hasLoop(block) {
  return statements(block).some((each) => each.kind === "Loop");
}

/** @param {Block} block */
export function assigned(block) {
  return new Set(
    statements(block).flatMap((each) => (each.kind === "Assignment" || each.kind === "Loop" ? each.name : [])),
  );
}

/** For the functions that are defined at one moment. */
export class Scopes {
  /** What each may read before it has set it, apart from its parameters. @type {Map<string, Set<string>>} */
  reads = new Map();
  /** @type {Map<string, string[]>} */
  callees = new Map();

  /** @param {Map<string, import("./tree.js").Definition>} definitions */
  constructor(definitions) {
    this.definitions = definitions;
  }

  /** The functions that a call of this one may lead to. @param {string} name */
  reachable(name) {
    const found = new Set(this.calledBy(name));
    for (const caller of found) for (const callee of this.calledBy(caller)) found.add(callee);
    charge(10 * found.size);
    return found;
  }

  /** @param {string} name */
  calledBy(name) {
    let callees = this.callees.get(name);
    if (!callees) {
      const own = nodes(this.definitions.get(name)?.body ?? []);
      callees = own.flatMap((node) => (node.kind === "Call" && this.definitions.has(node.name) ? node.name : []));
      this.callees.set(name, callees);
    }
    return callees;
  }

  /** @param {string} name @returns {Set<string>} */
  outerVariables(name) {
    if (!this.reads.has(name)) {
      const unsettled = [name, ...this.reachable(name)].filter((each) => !this.reads.has(each));
      while (unsettled.filter((each) => this.grows(each)).length);
    }
    return this.reads.get(name) ?? new Set();
  }

  /** @param {string} name */
  grows(name) {
    const [definition, before, unset] = [this.definitions.get(name), this.reads.get(name)?.size, new Set()];
    if (definition) this.follow(definition.body, new Set(definition.parameters), unset);
    this.reads.set(name, unset);
    return unset.size !== before;
  }

  /**
   * Gives the variables that are sure to be set after the block, or null if it always ends in a result.
   * @param {Block} block @param {Set<string>} before @param {Set<string>} unset @returns {Set<string> | null}
   */
  follow(block, before, unset) {
    let known = new Set(before);
    for (const statement of block) {
      for (const node of expressions(statement).flatMap(walk)) {
        charge(10);
        const read = node.kind === "Variable" ? [node.name] : node.kind === "Call" ? this.reads.get(node.name) : [];
        for (const name of read ?? []) if (!known.has(name)) unset.add(name);
      }
      if (statement.kind === "Result") return null;
      if (statement.kind === "Assignment") known.add(statement.name);
      else if (statement.kind === "Loop") this.follow(statement.body, new Set(known).add(statement.name), unset);
      else if (statement.kind === "If") {
        const ends = blocks(statement).flatMap((each) => this.follow(each, known, unset) ?? []);
        if (!ends.length) return null;
        known = new Set([...ends[0]].filter((name) => ends.every((end) => end.has(name))));
      }
    }
    return known;
  }
}
