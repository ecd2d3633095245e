// The questions that can be put to a pool. Each is a start, a step for each face from the highest down, and a finish.

import { plus } from "./combine.js";

/**
 * @typedef {import("./parts.js").Ranks} Ranks
 * @typedef {object} Question Its state is a number, null or a list of numbers, and as small as it can be.
 * @property {(size: number) => any} start From the number of dice in the pool.
 * @property {(state: any, face: number, ...counts: any[]) => any} step With how many dice in each pool show the face.
 * @property {(state: any) => any} [finish] Without one, the state is the answer.
 * @property {(a: any, b: any) => any} [merge] Joins the states of two pools, if that can be done.
 * @property {(size: number) => Ranks} [ranks] If the answer is the total of these ranks, in a pool of this size.
 */

/** @param {(face: number) => number} score @returns {Question} */
export function totalOf(score) {
  return { start: () => 0, step: (total, face, n) => total + score(face) * n, merge: plus };
}

/** @type {Record<string, (number: number) => Question>} */
export const QUESTIONS = {
  sum: () => ({ ...totalOf(Number), ranks: (size) => ({ start: 0, stop: size }) }),

  size: () => totalOf(() => 1),

  highest(dice) {
    const question = ranked((size) => ({ start: 0, stop: Math.min(dice, size) }));
    return dice === 1 ? oneEnd(Math.max, question) : question;
  },

  lowest(dice) {
    const question = ranked((size) => ({ start: Math.max(0, size - dice), stop: size }));
    return dice === 1 ? oneEnd(Math.min, question) : question;
  },

  nth: (rank) => ranked((size) => (rank > 0 && rank <= size ? { start: rank - 1, stop: rank } : { start: 0, stop: 0 })),

  largest_set: () => ({ start: () => 0, step: (largest, _, n) => Math.max(largest, n) }),

  sets: (alike) => ({ start: () => 0, step: (found, _, n) => found + +(n >= Math.max(alike, 1)) }),

  straight: () => ({
    start: () => [0, 0, 0],
    step([last, before, longest], face, n) {
      const run = !n ? 0 : last === face + 1 ? before + 1 : 1;
      return [face, run, Math.max(run, longest)];
    },
    finish: (state) => state[2],
  }),

  // The lead is our dice that are higher than this face, and still wait for a partner.
  wins: () => ({
    start: () => [0, 0],
    step: ([lead, won], _, ours, theirs) => [lead + ours - theirs, won + Math.max(0, Math.min(lead, theirs))],
    finish: (state) => state[1],
  }),
};

/**
 * The sum, max or min of a value of each face that shows and of its counts.
 * @param {string} name @param {(...shown: number[]) => number} value @returns {Question}
 */
export function overFaces(name, value) {
  const join = name === "sum" ? plus : name === "max" ? Math.max : Math.min;
  return {
    start: () => null,
    step(soFar, face, ...counts) {
      if (!counts.some(Boolean)) return soFar;
      return soFar === null ? value(face, ...counts) : join(soFar, value(face, ...counts));
    },
    finish: (soFar) => soFar ?? 0,
  };
}

/**
 * Carries a value down the faces that show. `following` takes the face, its counts, and then that value.
 * @param {unknown} start @param {(...shown: any[]) => unknown} following @returns {Question}
 */
export function fold(start, following) {
  return {
    start: () => start,
    step: (state, face, ...counts) => (counts.some(Boolean) ? following(face, ...counts, state) : state),
  };
}

/**
 * The highest or lowest die needs no count of the others, so it can be merged.
 * @param {(a: number, b: number) => number} pick @param {Question} byRank @returns {Question}
 */
function oneEnd(pick, { ranks }) {
  return {
    start: () => null,
    step: (soFar, face, n) => (n ? pick(soFar ?? face, face) : soFar),
    finish: (face) => face ?? 0,
    merge: pick,
    ranks,
  };
}

/** @param {(size: number) => Ranks} ranks @returns {Question} */
function ranked(ranks) {
  return {
    start: (size) => [ranks(size).start, ranks(size).stop - ranks(size).start, 0],
    step([toSkip, toAdd, total], face, n) {
      const added = Math.min(toAdd, Math.max(0, n - toSkip));
      return [Math.max(0, toSkip - n), toAdd - added, total + face * added];
    },
    finish: (state) => state[2],
    ranks,
  };
}
