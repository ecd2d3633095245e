// Finds the questions that are put to a named pool, so that they can be answered without listing its rolls.

import { is } from "../syntax/tree.js";
import { children, freeNames, namesBound, rollsDice } from "../syntax/walk.js";
/** @import { LetPool, Node, Pool, Question } from "../syntax/tree.js" */

/**
 * @typedef {[Question, number[]]} Placed With the places of its pools.
 * @typedef {object} Plan Pools that are rolled together, the questions put to them, and the body that uses the answers.
 * @property {Pool[]} pools
 * @property {Placed[]} early Those that can be asked before the roll.
 * @property {Placed[]} late Those whose numbers are known only once the body is running.
 * @property {Node} body
 */

const REPEATING = ["best", "worst", "repeat_pool", "repeat_record"];

/** Undefined if the dice themselves are needed, as they are to part a pool or to put it in another. @param {LetPool} node */
export function planned(node) {
  /** @type {Plan | undefined} */
  let best;
  for (const lets = [node]; ;) {
    best = new Planner(lets).plan() ?? best;
    if (best && !best.late.length) return best;
    // Perhaps it is set against the next pool, which can then be rolled with it.
    const inner = lets[lets.length - 1].body;
    if (!is(inner, "LetPool") || lets.some(({ name }) => inner.pool.flatMap(freeNames).includes(name))) return best;
    lets.push(inner);
  }
}

class Planner {
  /** @param {LetPool[]} lets */
  constructor(lets) {
    this.names = lets.map(({ name }) => name);
    /** @type {Plan} */
    this.found = { pools: lets.map(({ pool }) => pool), early: [], late: [], body: lets[lets.length - 1].body };
  }

  plan() {
    return this.visit(this.found.body, this.names, false) ? this.found : undefined;
  }

  /**
   * @param {Node} node @param {string[]} unknown The names bound since the roll.
   * @param {boolean} repeats Whether dice here are rolled afresh, or unseen. @returns {boolean}
   */
  visit(node, unknown, repeats) {
    if (is(node, "Name")) return !this.names.includes(node.name);
    if (is(node, "Query", "OverFaces") && node.pools.some((pool) => this.placeOf(pool) >= 0))
      return this.question(node, unknown, repeats);
    const afresh =
      is(node, "OverRange", "OverFaces", "OverSplits", "Where") ||
      (is(node, "Term") && !("faces" in node.source)) ||
      (is(node, "Call") && REPEATING.includes(node.function));
    return children(node).every((child, place, all) =>
      this.visit(child, place === all.length - 1 ? [...unknown, ...namesBound(node)] : unknown, repeats || afresh),
    );
  }

  /** @param {Pool} pool */
  placeOf([only, another]) {
    return is(only, "Name") && another === undefined ? this.names.indexOf(only.name) : -1;
  }

  /** @param {Question} node @param {string[]} unknown @param {boolean} repeats */
  question(node, unknown, repeats) {
    /** @param {string} name */
    const isUnknown = (name) => unknown.includes(name);
    const [places, { pools, early, late }] = [/** @type {number[]} */ ([]), this.found];
    for (const pool of node.pools) {
      if (this.placeOf(pool) >= 0) places.push(this.placeOf(pool));
      else if (pool.some((member) => freeNames(member).some(isUnknown) || (repeats && rollsDice(member)))) return false;
      else places.push(pools.push(pool) - 1);
    }
    const taken = node.numbers.flatMap(freeNames);
    if (node.kind === "OverFaces") taken.push(...freeNames(node.value).filter((name) => !node.names.includes(name)));
    const isLate = taken.some(isUnknown) || node.numbers.some(rollsDice);
    (isLate ? late : early).push([node, places]);
    if (!isLate) return true;
    if (!node.numbers.every((number) => this.visit(number, unknown, repeats))) return false;
    const before = late.length;
    // One late question cannot wait on another while the dice are being placed.
    return (
      node.kind === "Query" || (this.visit(node.value, [...unknown, ...node.names], true) && late.length === before)
    );
  }
}
