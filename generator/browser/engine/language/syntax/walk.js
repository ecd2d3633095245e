// What can be told from a tree without working out its odds, as in walk.py.

import { is } from "./tree.js";
/** @import { Branch, Keep, Node, Rule, Term, Value } from "./tree.js" */

/** @type {WeakMap<Rule, boolean>} It is asked at every call of a rule. */
const recursive = new WeakMap();
/** @type {WeakMap<Rule, boolean>} */
const arithmetic = new WeakMap();

/** @param {Term} term */
export function listedFaces({ source }) {
  return "faces" in source ? source.faces : [];
}

/** Those of a term's numbers that are names or arithmetic. @param {Term} term @returns {Node[]} */
export function termNumbers(term) {
  const { count, source, keeps, successes } = term;
  /** @type {(Node | null | undefined)[]} */
  const numbers = [count];
  const conditions = [successes?.success, successes?.failure];
  if (source.kind === "Die") {
    numbers.push(source.sides);
    for (const each of source.modifiers) {
      if (each.kind === "Clamp") numbers.push(each.bound);
      else conditions.push(each.condition);
    }
  }
  for (const entry of listedFaces(term)) numbers.push(entry.first, entry.last, entry.weight);
  for (const each of [...keeps, ...conditions]) numbers.push(each?.number);
  return /** @type {Branch[]} */ (
    numbers.filter((number) => number && typeof number === "object" && number.kind !== "AnyOf")
  );
}

/** The rolls that serve as a term's dice. @param {Term} term */
export function innerRolls({ source }) {
  return "roll" in source ? [source.roll] : source.kind === "Group" ? source.members : [];
}

/** Not the bodies of rules, which see no name from here. @param {Node} node @returns {Node[]} */
export function children(node) {
  if (typeof node === "number") return [];
  switch (node.kind) {
    case "Term":
      return [...termNumbers(node), ...innerRolls(node)];
    case "Query":
      return [...node.pools.flat(), ...node.numbers];
    case "OverFaces":
      return [...node.pools.flat(), ...node.numbers, node.value];
    case "OverRange":
      return [node.first, node.last, node.value];
    case "OverSplits":
      return [...node.pool, node.value];
    case "PoolOf":
      return node.pool;
    case "Kept":
      return [...node.pool, node.keep.number];
    case "Where":
      return [...node.pool, node.test];
    case "Record":
      return node.fields.map(([, value]) => value);
    case "Field":
      return [node.record];
    case "Chain":
      return [node.first, ...node.rest.map(([, operand]) => operand)];
    case "Call":
    case "Invoke":
      return node.arguments;
    case "Let":
      return [node.value, node.body];
    case "LetPool":
      return [...node.pool, node.body];
    case "If":
      return [...node.rows.flat(), node.otherwise];
    case "Given":
      return [node.value, node.test];
    case "Define":
      return [node.body];
    case "AnyOf":
    case "Label":
    case "Name":
      return [];
  }
}

/** The names that a node gives to its last child. @param {Node} node */
export function namesBound(node) {
  return is(node, "Let", "LetPool", "OverRange")
    ? [node.name]
    : is(node, "OverFaces", "OverSplits", "Where")
      ? node.names
      : [];
}

/** The names that a node takes from outside. @param {Node} node @returns {string[]} */
export function freeNames(node) {
  if (is(node, "Name")) return [node.name];
  const [found, bound] = [children(node).map(freeNames), namesBound(node)];
  return [...new Set([...(found.pop() ?? []).filter((name) => !bound.includes(name)), ...found.flat()])];
}

/** The node and everything in it. @param {Node} node */
export function descendants(node) {
  const found = [node];
  for (const each of found) found.push(...children(each));
  return found;
}

/** @param {Node} node */
export function hasDice(node) {
  return descendants(node).some((each) => is(each, "Term"));
}

/** @param {Node} node */
export function mayRoll(node) {
  return descendants(node).some((each) => is(each, "Term", "Invoke"));
}

/** Unlike `mayRoll`, this looks into the rules that are called. @param {Node} node */
export function rollsDice(node) {
  return descendants(node).some((each) => is(each, "Term") || (is(each, "Invoke") && !isArithmetic(each.rule)));
}

/** What stands after its lets and defs. @param {Node} node */
export function final(node) {
  while (is(node, "Let", "LetPool", "Define")) node = node.body;
  return node;
}

/** Whether it only works out a value from its arguments: it has no dice and no condition. @param {Rule} rule */
export function isArithmetic(rule) {
  if (!arithmetic.has(rule)) {
    const nodes = [rule, ...rulesReached(rule.body)].flatMap((each) => descendants(each.body));
    arithmetic.set(rule, !nodes.some((node) => is(node, "Term", "Given")));
  }
  return Boolean(arithmetic.get(rule));
}

/** @param {Rule} rule */
export function callsItself(rule) {
  if (!recursive.has(rule)) recursive.set(rule, rulesReached(rule.body).has(rule));
  return recursive.get(rule);
}

/** The rules that it calls, directly or not. @param {Node} node */
export function rulesReached(node) {
  /** @param {Node} body */
  const called = (body) => descendants(body).flatMap((each) => (is(each, "Invoke") ? [each.rule] : []));
  const reached = new Set(called(node));
  for (const rule of reached) for (const next of called(rule.body)) reached.add(next);
  return reached;
}

/** @import { Ranks } from "../../counting/parts.js" */

/**
 * The ranks left after keeping and dropping; undefined if too few were rolled.
 * @param {Keep[]} keeps @param {number} count @param {Value} value @returns {Ranks | undefined}
 */
export function keptRanks(keeps, count, value = Number) {
  let [start, stop] = [0, count];
  for (const keep of keeps) {
    const number = value(keep.number);
    if (number < 0 || number > stop - start) return;
    const left = keep.drops ? stop - start - number : number;
    if (keep.highest !== keep.drops) stop = start + left;
    else start = stop - left;
  }
  return { start, stop };
}

/** How many dice the term keeps, where that is written out. @param {Term} term */
export function numberKept({ count, keeps }) {
  if (typeof count !== "number" || keeps.some((keep) => typeof keep.number !== "number")) return;
  const kept = keptRanks(keeps, count);
  return kept ? kept.stop - kept.start : 0;
}
