// Decides which of a named pool's questions can be asked in advance, as its dice are placed.

import { is } from "../syntax/tree.js";
import { children, descendants, freeNames, mayRoll, namesBound } from "../syntax/walk.js";

/**
 * @typedef {import("../syntax/tree.js").Node} Node
 * @typedef {import("../syntax/tree.js").LetPool} LetPool
 * @typedef {import("../syntax/tree.js").Question} Question
 * @typedef {{pools: import("../syntax/tree.js").Pool[], questions: [Question, number[]][], body: Node}} Plan
 *   Pools that are rolled together, the questions with the places of their pools, and the body that uses the answers.
 * @typedef {{node: Node, hidden: string[], repeats: boolean}} Use A question, or a pool that takes in a named one;
 *   the names bound between the pool and it; and whether a term there is rolled afresh, or is unknown to a choice.
 */

/** Undefined if a question depends on something that is not known until after the roll. @param {LetPool} node */
export function planned(node) {
  for (const lets = [node]; ;) {
    const plan = planOf(lets);
    if (plan) return plan;
    // Perhaps it is set against the next pool, which can then be rolled with it.
    const inner = lets[lets.length - 1].body;
    if (!is(inner, "LetPool")) return;
    const used = [inner.name, ...inner.pool.flatMap(freeNames)];
    if (lets.some((each) => used.includes(each.name))) return;
    lets.push(inner);
  }
}

/** @param {Node[]} nodes */
export function countedSymbols(nodes) {
  return [...new Set(nodes.map((each) => (is(each, "Query") ? each.symbol : "")))].filter(Boolean).sort();
}

/** @param {Node} node */
export function symbolsIn(node) {
  return countedSymbols(descendants(node));
}

/** @param {LetPool[]} lets */
function planOf(lets) {
  const names = lets.map((each) => each.name);
  /** @type {Plan} */
  const plan = { pools: lets.map((each) => each.pool), questions: [], body: lets[lets.length - 1].body };
  for (const { node, hidden, repeats } of uses(plan.body, names, [], false)) {
    if (!is(node, "Query", "OverFaces")) return;
    /** @param {string} name */
    const isUnknown = (name) => hidden.includes(name) || names.includes(name);
    if (takenByValues(node).some(isUnknown) || (node.kind === "Query" && node.numbers.some(mayRoll))) return;
    const places = [];
    for (const pool of node.pools) {
      const name = pool.length === 1 && pool[0].kind === "Name" ? pool[0].name : "";
      if (names.includes(name) && !hidden.includes(name)) places.push(names.indexOf(name));
      else if (pool.some((member) => freeNames(member).some(isUnknown) || (repeats && member.kind === "Term"))) return;
      else places.push(plan.pools.push(pool) - 1);
    }
    plan.questions.push([node, places]);
  }
  return plan;
}

/** @param {Question} question */
function takenByValues(question) {
  if (question.kind === "Query") return question.numbers.flatMap(freeNames);
  return freeNames(question.value).filter((name) => !question.names.includes(name));
}

/** @param {Node} node @param {string[]} names @param {string[]} hidden @param {boolean} repeats @returns {Use[]} */
function uses(node, names, hidden, repeats) {
  const members = is(node, "Query", "OverFaces") ? node.pools.flat() : is(node, "LetPool") ? node.pool : [];
  if (members.some((member) => member.kind === "Name" && names.includes(member.name) && !hidden.includes(member.name)))
    return [{ node, hidden, repeats }];
  const afresh =
    is(node, "OverRange", "OverFaces") ||
    (is(node, "Term") && !("faces" in node.source)) ||
    (is(node, "Call") && ["best", "worst"].includes(node.function));
  return children(node).flatMap((child, place, all) =>
    uses(child, names, place === all.length - 1 ? [...hidden, ...namesBound(node)] : hidden, repeats || afresh),
  );
}
