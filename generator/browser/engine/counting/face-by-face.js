// Answers questions about pools together, without listing their rolls.
// It goes down the faces, choosing how many dice show each, and keeps only the dice left and each question's state.

import { FIRST_FORECAST, TRUST, charge, checkSize, foresee, paced, productSteps } from "../budget.js";
import { added, product, tally } from "./integers.js";
import { placing, together } from "./parts.js";

/**
 * @typedef {import("./parts.js").Seen} Seen
 * @typedef {import("./parts.js").Left[]} Lefts One for each part of a pool.
 * @typedef {import("./parts.js").Part} Part
 * @typedef {{question: import("./questions.js").Question, pools: number[], column: number}} Asked
 *   The column is what it counts, as a place in `Seen`.
 * @typedef {{left: number, seen: number, ways: bigint}} PoolMove By the numbers of what it leaves and shows.
 * @typedef {{lefts: number[], ways: Map<number, bigint>}} Waiting Each pool's dice left, and the ways by state.
 */

/** @param {Asked} asked @param {Seen[]} seen */
export function countsFor({ pools, column }, seen) {
  return pools.map((pool) => seen[pool][column]);
}

/** Gives lists of one shape a number each, which is quicker to look up. @template T */
class Numbering {
  /** @type {T[]} */
  values = [];
  /** @type {Map<string, number>} */
  numbers = new Map();

  /** @param {T} value */
  numberOf(value) {
    const key = String(value);
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.values.push(value) - 1));
    return number;
  }
}

/** The moves of a pool's parts, taken together. */
class Pool {
  /** @type {Numbering<Seen>} */
  seen = new Numbering();
  /** @type {PoolMove[][]} From each number of dice left. */
  moves = [];

  /** @param {Part[]} parts @param {string[]} symbols */
  constructor(parts, symbols) {
    this.parts = parts.map((part) => placing(part, symbols));
    checkSize(
      this.parts.reduce((count, part) => count * part.starts.length, 1),
      0,
    );
    const chosen = product(this.parts.map((part) => part.starts));
    this.starts = chosen.map((moves, left) => ({
      left,
      size: added(moves.map(({ seen }) => seen[0])),
      ways: moves.reduce((ways, move) => ways * move.ways, 1n),
    }));
    /** @type {Lefts[]} */
    this.lefts = chosen.map((moves) => moves.map(({ left }) => left));
  }

  /** @param {number} face */
  turnTo(face) {
    /** @type {Numbering<Lefts>} */
    const after = new Numbering();
    [this.seen, this.moves] = [new Numbering(), []];
    paced(this.lefts, (lefts) => {
      const choices = this.parts.map((part, i) => part.moves(lefts[i], face));
      charge(10 * choices.reduce((count, each) => count * each.length, 1));
      this.moves.push(
        product(choices).map((chosen) => ({
          left: after.numberOf(chosen.map((move) => move.left)),
          seen: this.seen.numberOf(chosen.map((move) => move.seen).reduce(together)),
          ways: chosen.reduce((ways, move) => ways * move.ways, 1n),
        })),
      );
    });
    this.lefts = after.values;
  }
}

/**
 * Ways by the last state of each question.
 * @param {Part[][]} parts @param {Asked[]} asked @param {string[]} symbols @returns {Map<any[], bigint>}
 */
export function faceByFace(parts, asked, symbols = []) {
  const pools = parts.map((each) => new Pool(each, symbols));
  const all = pools.flatMap((pool) => pool.parts);
  const bits = added(all.map((part) => part.bits));
  const stepsEach = 1 + 2 * asked.length + productSteps(bits / 2, bits / 4);
  const faces = [...new Set(all.flatMap((part) => part.faces))].sort((a, b) => b - a);
  const starts = pools.reduce((count, pool) => count * pool.starts.length, 1);
  checkSize(starts, 0);
  charge(20 * starts);
  /** @type {Numbering<any[]>} */
  const first = new Numbering();
  /** @type {Waiting[]} */
  let waiting = product(pools.map((pool) => pool.starts)).map((chosen) => {
    const state = first.numberOf(asked.map((each) => each.question.start(chosen[each.pools[0]].size)));
    const ways = chosen.reduce((n, start) => n * start.ways, 1n);
    return { lefts: chosen.map(({ left }) => left), ways: new Map([[state, ways]]) };
  });
  let states = first.values;
  paced([...faces.entries()], ([done, face]) => {
    for (const pool of pools) pool.turnTo(face);
    /** @type {Numbering<any[]>} */
    const after = new Numbering();
    const before = states;
    /** @param {Seen[]} seen */
    const stepper = (seen) => {
      const counts = asked.map((each) => countsFor(each, seen));
      return (/** @type {number} */ state) =>
        after.numberOf(asked.map((each, i) => each.question.step(before[state][i], face, ...counts[i])));
    };
    waiting = advance(waiting, pools, stepper, stepsEach, faces.length - done - 1);
    checkSize(statesIn(waiting), bits / 2);
    states = after.values;
  });
  return new Map([...waiting[0].ways].map(([state, n]) => [states[state], n]));
}

/** @param {Waiting[]} waiting */
function statesIn(waiting) {
  return added(waiting.map((each) => each.ways.size));
}

/**
 * Give one face to as many dice as can show it.
 * @param {Waiting[]} waiting @param {Pool[]} pools @param {(seen: Seen[]) => (state: number) => number} stepper
 * @param {number} stepsEach @param {number} facesLeft
 */
function advance(waiting, pools, stepper, stepsEach, facesLeft) {
  /** @param {Waiting} each */
  const choices = ({ lefts }) => pools.map((pool, i) => pool.moves[lefts[i]]);
  const steps = added(
    waiting.map((each) => choices(each).reduce((n, moves) => n * moves.length, 8 + each.ways.size * stepsEach)),
  );
  charge(steps);
  // Each state made here costs about the same again at every face but the last, where the dice have no choice.
  const stepsAhead = (steps / statesIn(waiting)) * Math.max(facesLeft - 1, 0) * TRUST;
  /** @type {Map<number, Waiting>} */
  const onward = new Map();
  /** @type {Map<number, {step: (state: number) => number, known: Map<number, number>}>} */
  const transitions = new Map();
  for (const each of waiting) {
    for (const chosen of product(choices(each))) {
      let [left, seen, weight] = [0, 0, 1n];
      for (const [i, move] of chosen.entries()) {
        left = left * pools[i].lefts.length + move.left;
        seen = seen * pools[i].seen.values.length + move.seen;
        weight *= move.ways;
      }
      let [target, transition] = [onward.get(left), transitions.get(seen)];
      if (!target) onward.set(left, (target = { lefts: chosen.map((move) => move.left), ways: new Map() }));
      if (!transition) {
        const step = stepper(chosen.map((move, i) => pools[i].seen.values[move.seen]));
        transitions.set(seen, (transition = { step, known: new Map() }));
      }
      const [{ known, step }, summed] = [transition, target.ways];
      each.ways.forEach((ways, state) => {
        let next = known.get(state);
        if (next === undefined) known.set(state, (next = step(state)));
        tally(summed, next, ways * weight);
      });
    }
    if (steps > FIRST_FORECAST) {
      const made = statesIn([...onward.values()]);
      checkSize(made, 0);
      foresee(made * stepsAhead);
    }
  }
  return [...onward.values()];
}
