// How much of a sequence a function looks at. Rolls that it cannot tell apart need only one run between them.

import { charge } from "../budget.js";
import { tally } from "../counting/integers.js";
import { occurrences } from "./library.js";
import { COMPARISONS } from "./operators.js";
import { assigned, nodes } from "./scope.js";
import { operands, walk } from "./tree.js";
import { Dice, asSequence } from "./values.js";

/**
 * A look is one use of the sequence. `how` is "@", "count", or the sign of a comparison.
 * @typedef {{how: string, other: Expression, isOnLeft: boolean}} Look
 * @typedef {[Look, import("./values.js").Value][]} Seen Each look, with the value of its other side.
 * @typedef {import("./tree.js").Expression} Expression
 * @typedef {import("./tree.js").Definition} Definition
 * @typedef {import("./scope.js").Scopes} Scopes
 */

/**
 * Every use of a parameter, or null if one of them may see all of it.
 * @param {string} name @param {Definition} definition @param {Scopes} scopes @returns {Look[] | null}
 */
export function looksAt(name, definition, scopes) {
  if (assigned(definition.body).has(name)) return null;
  const looks = [];
  let unexplained = 0;
  for (const node of nodes(definition.body)) {
    const parts = operands(node);
    const places = parts.flatMap((part, place) => (part.kind === "Variable" && part.name === name ? place : []));
    const helper = node.kind === "Call" && scopes.definitions.get(node.name);
    if (node.kind === "Variable") unexplained += Number(node.name === name);
    else if (helper) {
      if (scopes.outerVariables(helper.name).has(name)) return null;
      for (const place of places) {
        const inner = looksOfHelper(helper, place, scopes);
        if (!inner) return null;
        looks.push(...inner);
        unexplained--;
      }
    } else if (node.kind === "Unary" && node.sign === "#") unexplained -= places.length;
    else if (places.length === 1 && howOf(node, places[0] === 0)) {
      looks.push({ how: howOf(node, places[0] === 0), other: parts[1 - places[0]], isOnLeft: places[0] === 0 });
      unexplained--;
    }
  }
  return unexplained ? null : looks;
}

/**
 * Those of a function that the sequence is passed on to, if they mean the same in its caller.
 * @param {Definition} helper @param {number} place @param {Scopes} scopes
 */
function looksOfHelper(helper, place, scopes) {
  if (!"s?".includes(helper.kinds[place]) || scopes.reachable(helper.name).size) return null;
  const looks = looksAt(helper.parameters[place], helper, scopes);
  const own = new Set([...assigned(helper.body), ...helper.parameters]);
  return looks?.every((look) => isFixed(look.other, own)) ? looks : null;
}

/** @param {Expression} node @param {boolean} isOnLeft */
function howOf(node, isOnLeft) {
  if (node.kind === "Binary") return COMPARISONS[node.sign] || (node.sign === "@" && !isOnLeft) ? node.sign : "";
  if (node.kind !== "Call") return "";
  return node.name === "count ? in ?" || (node.name === "? contains ?" && isOnLeft) ? node.name : "";
}

/** Whether it is the same in every run of one call. @param {Expression} value @param {Set<string>} varying */
export function isFixed(value, varying) {
  return !walk(value).some((node) => node.kind === "Call" || (node.kind === "Variable" && varying.has(node.name)));
}

/**
 * The faces worth telling apart, and how many dice matter.
 * @param {Dice} dice @param {Seen | null} seen @returns {[Map<number, bigint>, number]}
 */
export function narrowed({ die, count }, seen) {
  if (!seen) return [die.ways, count];
  const [positions, tests] = /** @type {[number[][], ((face: number) => unknown)[]]} */ ([[], []]);
  for (const [{ how, isOnLeft }, other] of seen) {
    if (other instanceof Dice) return [die.ways, count];
    if (how === "@") positions.push(asSequence(other));
    else if (how === "count ? in ?") tests.push((face) => occurrences(asSequence(other), face));
    else if (typeof other !== "number") return [die.ways, count];
    else if (how === "? contains ?") tests.push((face) => face === other);
    else tests.push((face) => (isOnLeft ? COMPARISONS[how](face, other) : COMPARISONS[how](other, face)));
  }
  if (!tests.length)
    return [die.ways, positions.flat().reduce((last, at) => (at > last && at <= count ? at : last), 1)];
  return [positions.length ? die.ways : withLikeFacesMerged(die.ways, tests), count];
}

/** @param {Map<number, bigint>} ways @param {((face: number) => unknown)[]} tests */
function withLikeFacesMerged(ways, tests) {
  charge(3 * ways.size * tests.length);
  const [firstWith, merged] = [new Map(), new Map()];
  for (const [face, n] of ways) {
    const answers = tests.map((test) => test(face)).join();
    if (!firstWith.has(answers)) firstWith.set(answers, face);
    tally(merged, firstWith.get(answers), n);
  }
  return merged;
}
