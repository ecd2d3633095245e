// The joint odds of the questions put to some pools, by the quickest method that can answer them.

import { charge } from "../budget.js";
import * as combine from "./combine.js";
import { certain, extent, fromWays } from "./distribution.js";
import { countsFor, faceByFace } from "./face-by-face.js";
import { numberOf } from "./faces.js";
import { added, tuple } from "./integers.js";
import { keepHighest } from "./keep.js";
import { keepsAll, kindOf, nothing, sameWays, seenOn, sizeOf } from "./parts.js";
import { totalOf } from "./questions.js";

/**
 * @typedef {import("./parts.js").Part} Part
 * @typedef {import("./parts.js").Rolled} Rolled
 * @typedef {import("./parts.js").Hand} Hand
 * @typedef {import("./face-by-face.js").Asked} Asked
 * @typedef {import("./distribution.js").Distribution} Distribution
 * @typedef {Map<any[], bigint>} Joint Ways by a tuple, with a state or an answer for each question.
 */

/**
 * The total of the dice at these ranks.
 * @param {[Distribution, number][]} dice @param {import("./parts.js").Ranks} kept @returns {Distribution}
 */
export function keptTotal(dice, kept) {
  const [count, size] = [added(dice.map(([, n]) => n)), kept.stop - kept.start];
  if (size === count) return dice.length ? dice.map((each) => combine.repeat(...each)).reduce(combine.add) : certain(0);
  if (size === 1 && (kept.start === 0 || kept.stop === count)) return combine.extreme(dice, kept.start === 0);
  if (size && kept.stop === count) {
    // Going down from the top is quick only for the highest few, so the lowest are found upside down.
    return combine.negated(
      keptTotal(
        dice.map(([die, n]) => [combine.negated(die), n]),
        { start: 0, stop: size },
      ),
    );
  }
  if (size && kept.start === 0 && dice.length === 1 && isDense(dice[0][0])) return keepHighest(dice[0][0], count, size);
  return keptScore({ kind: "Rolled", kinds: dice.map((each) => kindOf(...each)), kept }, Number);
}

/** Whether it has few enough gaps to serve as a polynomial. @param {Distribution} die */
function isDense(die) {
  const { low, high, step } = extent(die);
  return high - low <= 3 * die.table.size * step;
}

/** @param {Rolled} part @param {(face: number) => number} score */
export function keptScore(part, score) {
  const states = faceByFace([[part]], [{ question: totalOf(score), pools: [0], column: 0 }]);
  return fromWays(combine.relabelled(states, ([total]) => total));
}

/** Ways by the answer to each question. @param {Part[][]} given @param {Asked[]} asked @param {string[]} symbols @returns {Joint} */
export function answers(given, asked, symbols) {
  const hands = given.flat().filter((part) => part.kind === "Hand");
  if (hands.length === given.length && given.every((pool) => pool.length === 1))
    return new Map().set(tuple(asked.map((each) => ofHands(hands, each, symbols))), 1n);
  const pools = given.map(merged);
  const total = pools.length === 1 && asked.length === 1 && asKeptTotal(pools[0], asked[0].question);
  if (total) return combine.relabelled(total.table, (outcome) => tuple([outcome]));
  let states;
  if (pools.length === 1 && asked.every((each) => each.question.merge) && pools[0].every(isLoose))
    states = dieByDie(pools[0], asked, symbols);
  else states = goingDown(pools, asked, symbols);
  charge(5 * asked.length * states.size);
  return combine.relabelled(states, (last) =>
    tuple(asked.map((each, i) => each.question.finish?.(last[i]) ?? last[i])),
  );
}

/** @param {Hand[]} shown @param {Asked} asked @param {string[]} symbols */
export function ofHands(shown, asked, symbols) {
  if (asked.question.ranks) {
    const { dice } = shown[asked.pools[0]];
    const { start, stop } = asked.question.ranks(dice.length);
    charge(20 + dice.length);
    return dice.slice(start, stop).reduce((total, [number]) => total + number, 0);
  }
  const [rows, none, { question }] = [shown.map((hand) => hand.counting(symbols)), nothing(symbols), asked];
  const faces = [...new Set(rows.flatMap((each) => [...each.keys()]))].sort((a, b) => b - a);
  charge(20 + 12 * faces.length);
  let state = question.start(sizeOf(shown[asked.pools[0]]));
  for (const face of faces)
    state = question.step(
      state,
      face,
      ...countsFor(
        asked,
        rows.map((each) => each.get(face) ?? none),
      ),
    );
  return question.finish?.(state) ?? state;
}

/** Terms that keep all their dice become one part. @param {Part[]} pool @returns {Part[]} */
export function merged(pool) {
  /** @type {import("./parts.js").Kind[]} */
  const kinds = [];
  const others = [];
  for (const part of pool) {
    if (part.kind !== "Rolled" || !keepsAll(part)) others.push(part);
    else {
      for (const kind of part.kinds.filter((each) => each.number)) {
        const same = kinds.find((each) => !each.dealt && !kind.dealt && sameWays(each.faces, kind.faces));
        if (same) same.number += kind.number;
        else kinds.push({ ...kind });
      }
    }
  }
  const kept = { start: 0, stop: added(kinds.map((kind) => kind.number)) };
  return kinds.length || !others.length ? [{ kind: "Rolled", kinds, kept }, ...others] : others;
}

/** @param {Part[]} pool @param {import("./questions.js").Question} question */
function asKeptTotal([part, other], { ranks }) {
  if (other || part.kind !== "Rolled" || !ranks || part.kinds.some((kind) => kind.dealt)) return;
  const { start, stop } = ranks(sizeOf(part));
  return keptTotal(
    part.kinds.map((kind) => [fromWays(combine.relabelled(kind.faces, numberOf)), kind.number]),
    { start: part.kept.start + start, stop: part.kept.start + stop },
  );
}

/** @param {Part[][]} pools @param {Asked[]} asked @param {string[]} symbols */
function goingDown(pools, asked, symbols) {
  const placed = pools.map((pool, place) => {
    const [part, other] = pool;
    const ranks = asked.filter((each) => each.pools.includes(place)).map((each) => each.question.ranks);
    if (other || part.kind !== "Rolled" || !ranks.every(Boolean)) return pool;
    // Dice below every rank that is asked for need no face.
    const reach = Math.max(0, ...ranks.map((each) => each?.(sizeOf(part)).stop ?? 0));
    return [{ ...part, kept: { start: part.kept.start, stop: part.kept.start + reach } }];
  });
  return faceByFace(placed, asked, symbols);
}

/** Whether its dice are rolled apart and all kept. @param {Part} part */
function isLoose(part) {
  return part.kind === "Rolled" ? keepsAll(part) && !part.kinds.some((kind) => kind.dealt) : part.kind === "Exploding";
}

/** Add one die at a time. This serves when no die is compared with another. @param {Part[]} pool @param {Asked[]} asked @param {string[]} symbols @returns {Joint} */
function dieByDie(pool, asked, symbols) {
  const starts = asked.map((each) => each.question.start(0));
  /** @param {import("./faces.js").Face} face */
  const score = (face) =>
    tuple(asked.map((each, i) => each.question.step(starts[i], face[0], ...countsFor(each, [seenOn(face, symbols)]))));
  /** @param {any[]} a @param {any[]} b */
  const merge = (a, b) => tuple(asked.map((each, i) => each.question.merge?.(a[i], b[i])));
  /** @type {[Joint, number][]} */
  const all = [];
  for (const part of pool) {
    if (part.kind === "Exploding") all.push([part.die.scores(score, merge), part.number]);
    for (const kind of part.kind === "Rolled" ? part.kinds : [])
      all.push([combine.relabelled(kind.faces, score), kind.number]);
  }
  const dice = all.filter(([, number]) => number);
  if (!dice.length) return new Map().set(starts, 1n);
  const steps = 8 + 2 * asked.length;
  const summed = asked.every((each) => each.question.merge === combine.plus) && asDigits(dice, asked.length);
  return (
    summed ||
    combine.accumulated(
      dice.flatMap(([die, number]) => Array(number).fill(die)),
      merge,
      steps,
    )
  );
}

/**
 * Several totals are the digits of one number, in bases so wide that adding never carries. Undefined if it is too long.
 * @param {[Joint, number][]} dice @param {number} totals
 */
export function asDigits(dice, totals) {
  let unit = 1;
  const digits = Array.from({ length: totals }, (_, place) => {
    const [lows, highs] = [Math.min, Math.max].map((pick) =>
      dice.map(([die]) => [...die.keys()].map((scores) => scores[place]).reduce((a, b) => pick(a, b))),
    );
    const base = 1 + added(dice.map(([, n], i) => (highs[i] - lows[i]) * n));
    unit *= base;
    return { lows, base, unit: unit / base, offset: added(dice.map(([, n], i) => lows[i] * n)) };
  });
  if (unit > Number.MAX_SAFE_INTEGER / 2) return;
  /** @type {[Distribution, number][]} */
  const packed = dice.map(([die, n], i) => [
    fromWays(
      combine.relabelled(die, (scores) =>
        added(digits.map((digit, place) => (scores[place] - digit.lows[i]) * digit.unit)),
      ),
    ),
    n,
  ]);
  const { table } = keptTotal(packed, { start: 0, stop: added(dice.map(([, n]) => n)) });
  return combine.relabelled(table, (number) =>
    digits.map((digit) => (Math.floor(number / digit.unit) % digit.base) + digit.offset),
  );
}
