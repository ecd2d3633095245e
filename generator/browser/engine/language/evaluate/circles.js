// Calls that lead back to themselves. circles.py has the method.

import { charge, checkSize, paced, productSteps } from "../../budget.js";
import { lowestTerms, relabelled, weightedSum } from "../../counting/combine.js";
import { added as sum, bitLength, gcd, sumOf, tally, tuple } from "../../counting/integers.js";
import { limits } from "../../limits.js";
import { grouped } from "../../words.js";
import { LEAST_DEPTH } from "./die.js";
/** @import { Span } from "../syntax/source.js" */
/** @import { Call } from "./calls.js" */
/** @import { Depth } from "./die.js" */

/**
 * @typedef {Map<any, bigint>} Row Ways by outcome, where an outcome may be pending.
 * @typedef {{row: Row, circle: number}} Endless The row of a call that has no last outcome, and which circle it is in.
 * @typedef {Map<Pending, bigint>[]} Going For each number of laps.
 */

/** The result of a call that is not known yet, plus a number or a record. Get one from `pending`. */
export class Pending {
  /** @param {Call} call @param {any} added */
  constructor(call, added) {
    this.call = call;
    this.added = added;
  }
}

/** @param {Call} call @param {any} added @returns {Pending} */
export function pending(call, added = 0) {
  const known = (call.pending ??= new Map());
  return known.get(added) ?? known.set(added, new Pending(call, added)).get(added);
}

/** @param {Row} row @returns {Pending[]} */
export function pendingIn(row) {
  return [...row.keys()].filter((outcome) => outcome instanceof Pending);
}

/** Of numbers or records, one of which may be pending. 0 also stands for a record of zeros. @param {any} a @param {any} b @returns {any} */
export function plus(a, b) {
  if (b instanceof Pending) [a, b] = [b, a];
  if (a instanceof Pending) {
    const added = plus(a.added, b);
    return pending(a.call, typeof added === "number" || added.some(Boolean) ? added : 0);
  }
  if (a === 0 || b === 0) return a === 0 ? b : a;
  return Array.isArray(a) ? tuple(a.map((field, i) => field + b[i])) : a + b;
}

/** @param {bigint[]} totals */
export function commonMultiple(totals) {
  return totals.reduce((common, total) => common * (total / gcd(total, common % total)), 1n);
}

/** The row with these pending results replaced by their calls' own rows. @param {Row} row @param {Map<Pending, Row>} rows */
export function substituted(row, rows) {
  const totals = [...rows.values()].map((each) => sumOf(each.values()));
  const common = commonMultiple(totals);
  /** @type {[bigint, Row][]} */
  const parts = [...rows].map(([waiting, each], i) => [
    (row.get(waiting) ?? 0n) * (common / totals[i]),
    waiting.added ? relabelled(each, (outcome) => plus(outcome, waiting.added)) : each,
  ]);
  const summed = weightedSum([[common, new Map([...row].filter(([outcome]) => !rows.has(outcome)))], ...parts]);
  const bits = bitLength(sumOf(summed.values()));
  charge(60 + 4 * summed.size + bits * (1 + bits / 5000));
  return lowestTerms(summed);
}

/**
 * Rewrite the rows of one circle so that none is another's result with nothing added.
 * @param {Map<Call, Row>} rows @param {(call: Call) => Error} neverEnds
 */
export function solve(rows, neverEnds) {
  const calls = [...rows.keys()];
  const [users, done] = [
    new Map(calls.map((call) => [pending(call), /** @type {Set<Call>} */ (new Set())])),
    new Set(),
  ];
  /** @param {Call} call */
  const rowOf = (call) => rows.get(call) ?? new Map();
  for (const [call, row] of rows) for (const outcome of row.keys()) users.get(outcome)?.add(call);
  paced(calls, (call) => {
    const [itself, row] = [pending(call), new Map(rowOf(call))];
    row.delete(itself);
    if (!row.size) throw neverEnds(call);
    rows.set(call, row);
    done.add(call);
    for (const user of users.get(itself) ?? []) {
      if (done.has(user)) continue;
      rows.set(user, substituted(rowOf(user), new Map([[itself, row]])));
      for (const outcome of row.keys()) users.get(outcome)?.add(user);
    }
  });
  paced([...calls].reverse(), (call) => {
    const later = pendingIn(rowOf(call)).filter((each) => users.has(each));
    if (later.length) rows.set(call, substituted(rowOf(call), new Map(later.map((each) => [each, rowOf(each.call)]))));
  });
  if ([...rows.values()].every((row) => pendingIn(row).filter(({ call }) => rows.has(call)).length === row.size))
    throw neverEnds(calls[calls.length - 1]);
}

/** @param {Call} call */
function endlessOf(call) {
  return /** @type {Endless} */ (call.endless);
}

/**
 * The ways by outcome, and the least that any case had added when it was cut off. Such a case stands as it is.
 * @param {Call} first @param {Depth} depth @param {Span} span @returns {[Row, number]}
 */
export function followed(first, { given, negligible }, span) {
  /** @type {Going} */
  let going = [new Map([[pending(first), 1n]])];
  /** @type {[bigint, Row][]} For each step: what it multiplied the total by, and what it ended. */
  const ended = [];
  /** @type {Map<Call, bigint>} */
  const totals = new Map();
  for (let total = 1n, cases; (cases = going.flatMap((each) => [...each.keys()])).length;) {
    if (given === undefined && ended.length > LEAST_DEPTH && sumOf(going[0].values()) * negligible < total) break;
    if (given === undefined && ended.length > limits.DEPTH.most + totals.size)
      throw span.error("needs_a_depth", { most: grouped(limits.DEPTH.most) });
    const active = [...new Set(cases.map(({ call }) => call))];
    for (const call of active) if (!totals.has(call)) totals.set(call, sumOf(endlessOf(call).row.values()));
    const scale = commonMultiple(active.map((call) => totals.get(call) ?? 1n));
    checkSize(cases.length, bitLength(total));
    charge(
      sum(cases.map(({ call }) => endlessOf(call).row.size)) * (3 + productSteps(bitLength(total), bitLength(scale))),
    );
    const finished = new Map();
    going = step(going, finished, (call) => scale / (totals.get(call) ?? 1n), given);
    ended.push([scale, finished]);
    total *= scale;
  }
  const cut = relabelled(going[0] ?? new Map(), ({ added }) => added);
  /** @type {[bigint, Row][]} */
  const parts = [[1n, cut]];
  let later = 1n;
  for (const [scale, finished] of ended.reverse()) {
    parts.push([later, finished]);
    later *= scale;
  }
  const least = [...cut.keys()].reduce(
    (low, added) => Math.min(low, Array.isArray(added) ? -Infinity : added),
    Infinity,
  );
  return [weightedSum(parts), least];
}

/** @param {Going} going @param {Row} finished @param {(call: Call) => bigint} scaleOf @param {number} [most] Laps. */
function step(going, finished, scaleOf, most) {
  /** @type {Going} */
  const onward = [];
  going.forEach((cases, laps) => {
    for (const [{ call, added }, soFar] of cases) {
      const [{ row, circle }, ways] = [endlessOf(call), soFar * scaleOf(call)];
      for (const [outcome, n] of row) {
        if (!(outcome instanceof Pending)) {
          tally(finished, plus(added, outcome), ways * n);
          continue;
        }
        const more = laps + +(most !== undefined && endlessOf(outcome.call).circle === circle);
        if (most !== undefined && more > most) tally(finished, plus(added, outcome.added), ways * n);
        else tally((onward[more] ??= new Map()), pending(outcome.call, plus(added, outcome.added)), ways * n);
      }
    }
  });
  return onward;
}
