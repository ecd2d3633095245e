// Every sorted roll of a pool, for whatever cannot be asked of it in advance.

import { charge } from "../budget.js";
import { limits } from "../limits.js";
import { accumulated, multisets, relabelled } from "./combine.js";
import { faceByFace } from "./face-by-face.js";
import { face } from "./faces.js";
import { handOf, highestFirst, joined } from "./hands.js";
import { comb, sumOf } from "./integers.js";
import { keepsAll, sizeOf } from "./parts.js";
import { merged } from "./pools.js";
/** @import { Face } from "./faces.js" */
/** @import { Hand } from "./hands.js" */
/** @import { Kind, Part, Rolled } from "./parts.js" */
/** @import { Question } from "./questions.js" */

export const STEPS_TO_JOIN = 14;

/** Given some `symbols`, the dice lose any others. @param {Part[]} pool @param {string[]} [symbols] @returns {Map<Hand, bigint>} */
export function hands(pool, symbols) {
  const lists = merged(pool).flatMap((part) => {
    if (part.kind === "Hand") return [new Map([[part, 1n]])];
    if (part.kind === "Exploding")
      return Array(part.number).fill(part.die.scores((each) => handOf([marked(each, symbols)]), joined));
    const kinds = part.kinds.map((kind) => ({
      ...kind,
      faces: relabelled(kind.faces, (each) => marked(each, symbols)),
    }));
    return keepsAll(part) ? kinds.map(allOf) : [kept({ ...part, kinds })];
  });
  return accumulated(lists.length ? lists : [new Map([[handOf([]), 1n]])], joined, STEPS_TO_JOIN);
}

/** About how many there are, and no fewer. @param {Part[]} pool */
export function countHands(pool) {
  const counts = merged(pool).flatMap((part) => {
    if (part.kind !== "Rolled") return [part.kind === "Hand" ? 1 : Infinity];
    return part.kinds.map((kind) => multisets(Math.min(kind.number, sizeOf(part)), kind.faces.size || 1));
  });
  return counts.reduce((a, b) => a * b, 1);
}

/** @param {Face} shown @param {string[]} [symbols] */
export function marked(shown, symbols) {
  return symbols && shown[1].length
    ? face(
        shown[0],
        shown[1].filter((each) => symbols.includes(each)),
      )
    : shown;
}

/** @param {Kind} kind */
function allOf({ faces, number, dealt }) {
  if (!dealt) limits.OUTCOMES.check(multisets(number, faces.size));
  /** @type {[Face[], bigint][]} */
  let begun = [[[], 1n]];
  /** @type {Map<Hand, bigint>} */
  const finished = new Map();
  let lower = sumOf(faces.values());
  for (const [shown, weight] of [...faces].sort(([a], [b]) => highestFirst(a, b))) {
    lower -= weight;
    const before = begun;
    begun = [];
    for (const [dice, ways] of before) {
      const left = number - dice.length;
      const fewest = dealt ? Math.max(0, left - Number(lower)) : lower ? 0 : left;
      const most = dealt ? Math.min(left, Number(weight)) : left;
      charge((most - fewest + 1) * (10 + number));
      for (let n = fewest; n <= most; n++) {
        const picks = dealt ? comb(weight, n) : comb(BigInt(left), n) * weight ** BigInt(n);
        const longer = dice.concat(Array(n).fill(shown));
        if (n < left) begun.push([longer, ways * picks]);
        else finished.set(handOf(longer), ways * picks);
      }
    }
    limits.OUTCOMES.check(begun.length + finished.size);
  }
  return finished;
}

/** Face by face, with each face numbered by its rank so that its symbols stay with it. @param {Rolled} part */
function kept(part) {
  const faces = [...new Set(part.kinds.flatMap((kind) => [...kind.faces.keys()]))].sort((a, b) => highestFirst(b, a));
  if (part.kinds.length === 1 && !part.kinds[0].dealt) limits.OUTCOMES.check(multisets(sizeOf(part), faces.length));
  const ranks = new Map(faces.map((each, rank) => [each, face(rank)]));
  const kinds = part.kinds.map((kind) => ({
    ...kind,
    faces: relabelled(kind.faces, (each) => ranks.get(each) ?? each),
  }));
  /** @type {Question} */
  const question = { start: () => [], step: (dice, rank, n) => dice.concat(Array(n).fill(rank)) };
  const states = faceByFace([[{ ...part, kinds }]], [{ question, pools: [0], column: 0 }]);
  return relabelled(states, ([dice]) => handOf(dice.map((/** @type {number} */ rank) => faces[rank])));
}
