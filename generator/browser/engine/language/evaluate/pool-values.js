// Compiles terms, and pools as values: joined, repeated, kept, filtered and parted.

import { charge } from "../../budget.js";
import { accumulated, mixed, relabelled } from "../../counting/combine.js";
import { fromWays } from "../../counting/distribution.js";
import { handOf, highestFirst, joined } from "../../counting/hands.js";
import { STEPS_TO_JOIN } from "../../counting/listing.js";
import { sizeOf } from "../../counting/parts.js";
import { merged } from "../../counting/pools.js";
import { quoted } from "../../errors.js";
import { limits } from "../../limits.js";
import { is } from "../syntax/tree.js";
import { keptRanks, rollsDice } from "../syntax/walk.js";
import { message } from "../wording.js";
import { withinDigits } from "./arithmetic.js";
import { casesOf, composed, keyOf, rolled } from "./code.js";
import { Case, Operands, Unrolled, blaming, handsOf, unrolled } from "./operands.js";
/** @import { Hand } from "../../counting/hands.js" */
/** @import { Ranks } from "../../counting/parts.js" */
/** @import { Span } from "../syntax/source.js" */
/** @import { Call, Keep, Kept, Pool, Term, Where } from "../syntax/tree.js" */
/** @import { Code, Scope } from "./code.js" */
/** @import { Compiler } from "./compiler.js" */

/** @typedef {Map<Hand | Unrolled, bigint>} Pools */

/** @param {Compiler} compiler @param {Term} term */
export function termCode(compiler, term) {
  const operands = new Operands(compiler, [term]);
  /** @param {Scope} scope */
  const total = (scope) =>
    operands.hasOneCase
      ? operands.cases(scope)[0][0].term(term).total()
      : fromWays(operands.mixed(scope, (each) => each.term(term).total().table));
  const fix = () => message("smaller_term", { term: quoted(term.span.typed, 40) });
  return composed((scope) => blaming(fix, () => withinDigits(total(scope))), operands.parts);
}

/** Gives a Hand if all its dice have been rolled, and otherwise an Unrolled. @param {Compiler} compiler @param {Pool} pool */
export function poolCode(compiler, pool) {
  if (pool.length === 1 && !is(pool[0], "Term")) return compiler.code(pool[0]);
  const [operands, isRolled, known] = [new Operands(compiler, pool), !pool.some(rollsDice), new Map()];
  /** Equal operands give the same object, so that a rule which is given it again knows it. @param {any[]} values @param {Scope} scope */
  const together = (values, scope) => {
    const key = keyOf(values);
    if (operands.rolls.length || !known.has(key)) {
      charge(150);
      known.set(key, isRolled ? values.reduce(joined) : new Case(operands, values, scope, new Map()).pool(pool));
    }
    return known.get(key);
  };
  if (operands.hasOneCase && !operands.rolls.length)
    return composed(
      (scope) =>
        together(
          operands.values.map((part) => part.run(scope)),
          scope,
        ),
      operands.parts,
      true,
    );
  /** @param {Scope} scope */
  const run = (scope) =>
    fromWays(relabelled(new Map(casesOf(operands.values, scope)), (each) => together(each, scope)));
  return composed(run, operands.parts);
}

/** @param {Compiler} compiler @param {Call} node */
export function repeatPoolCode(compiler, node) {
  const parts = compiler.parts(node.arguments);
  /** @param {number} number @param {Scope} scope @returns {Pools} */
  const copies = (number, scope) => {
    if (number < 0) throw node.span.error("negative_count");
    limits.DICE.check(number);
    if (!number) return new Map([[unrolled(handOf([])), 1n]]);
    const ways = [...rolled(parts[1])(scope).table];
    if (ways.length > 1)
      return accumulated(Array(number).fill(mixed(ways.map(([each, n]) => [n, handsOf(each)]))), joined, STEPS_TO_JOIN);
    const { placed } = unrolled(ways[0][0]);
    charge(20 * number * placed.length);
    return new Map([[new Unrolled(Array(number).fill(placed).flat()), 1n]]);
  };
  return composed(
    (scope) => fromWays(mixed(casesOf([parts[0]], scope).map(([[k], n]) => [n, copies(k, scope)]))),
    parts,
  );
}

/** @param {Compiler} compiler @param {Kept} node */
export function keptCode(compiler, node) {
  const { keep, span } = node;
  const parts = compiler.evaluation.shared([poolCode(compiler, node.pool), compiler.code(keep.number)]);
  return changing(node, parts, (_, [pool, number]) => {
    if (number < 0) throw span.error("negative_keep");
    const [first, another] = pool instanceof Unrolled ? merged(pool.parts()) : [];
    if (first?.kind !== "Rolled" || another)
      return relabelled(handsOf(pool), (hand) => keptOf(hand, ranksOf(keep, number, hand.dice.length), span));
    const { start, stop } = ranksOf(keep, number, sizeOf(first));
    const part = { ...first, kept: { start: first.kept.start + start, stop: first.kept.start + stop } };
    return new Map().set(new Unrolled([{ part, span }]), 1n);
  });
}

/** A pool's size may vary, so keeping more than it has keeps all. @param {Keep} keep @param {number} number @param {number} size */
function ranksOf(keep, number, size) {
  return keptRanks([{ ...keep, number: Math.min(number, size) }], size) ?? { start: 0, stop: 0 };
}

/** @param {Hand} hand @param {Ranks} ranks @param {Span} span */
function keptOf({ dice }, { start, stop }, span) {
  for (const edge of [start, stop]) {
    const isATie = edge > 0 && edge < dice.length && dice[edge - 1][0] === dice[edge][0];
    if (isATie && dice.some((die) => die[0] === dice[edge][0] && highestFirst(die, dice[edge])))
      throw span.error("tied_symbols");
  }
  return handOf(dice.slice(start, stop));
}

/** @param {Compiler} compiler @param {Where} node */
export function whereCode(compiler, node) {
  const [pool, test] = [poolCode(compiler, node.pool), compiler.code(node.test)];
  const code = changing(node, [pool], (scope, [value]) => {
    const passes = forEachFace(compiler, node.names, test, scope, node.span);
    return relabelled(handsOf(value), (hand) => {
      charge(10 + 4 * hand.dice.length);
      const shown = hand.counting([]);
      return handOf(hand.dice.filter(([number]) => passes(number, shown.get(number)?.[0])));
    });
  });
  return composed(code.run, [code, test], code.rollsNoDice, node.names);
}

/** @param {Kept | Where} node @param {Code[]} parts @param {(scope: Scope, values: any[]) => Pools} change */
function changing(node, parts, change) {
  if (rollsDice(node) || !parts.every((part) => part.rollsNoDice))
    return composed(
      (scope) => fromWays(mixed(casesOf(parts, scope).map(([values, n]) => [n, change(scope, values)]))),
      parts,
    );
  return composed(
    (scope) =>
      [
        ...change(
          scope,
          parts.map((part) => part.run(scope)),
        ).keys(),
      ][0],
    parts,
    true,
  );
}

/**
 * The code as a function of these names. It must not roll.
 * @param {Compiler} compiler @param {string[]} names @param {Code} code @param {Scope} scope @param {Span} span
 */
export function forEachFace(compiler, names, code, scope, span) {
  const [inner, known] = [compiler.evaluation.innerScope(scope, names), new Map()];
  return (/** @type {any[]} */ ...shown) => {
    let byLast = known; // A map for each name in turn, which is quicker than a key made of them all.
    for (let i = 0; i < shown.length - 1; i++)
      byLast = byLast.get(shown[i]) ?? byLast.set(shown[i], new Map()).get(shown[i]);
    const last = shown[shown.length - 1];
    if (!byLast.has(last)) {
      charge(code.steps + 10);
      for (let i = 0; i < names.length; i++) inner.set(names[i], shown[i]);
      const outcomes = code.rollsNoDice ? [code.run(inner)] : [...code.run(inner).table.keys()];
      if (outcomes.length > 1) throw span.error("dice_over_faces");
      byLast.set(last, outcomes[0]);
    }
    return byLast.get(last);
  };
}
