// The parts of a pool, and the ways in which each can show a face, going from the highest face down.

import { charge, checkSize, productSteps } from "../budget.js";
import { accumulated, relabelled } from "./combine.js";
import { face as faceOf } from "./faces.js";
import { added, comb, log2, sumOf, tally, tuple } from "./integers.js";

/**
 * @typedef {number[]} Left For each kind, the dice not yet given a face.
 * @typedef {number[]} Seen How many dice show a number, and then how many of each counted symbol they show.
 * @typedef {{left: Left, seen: Seen, ways: bigint}} Move
 * @typedef {{faces: import("./faces.js").Faces, number: number, dealt?: boolean}} Kind Like dice, or cards from one deck.
 * @typedef {import("./hands.js").Hand} Hand
 * @typedef {{kind: "Exploding", die: import("./explosion.js").Explosion, number: number}} Exploding Dice that add more dice.
 * @typedef {{kind: "Rolled", kinds: Kind[], kept: Ranks}} Rolled
 * @typedef {Rolled | Hand | Exploding} Part
 * @typedef {{start: number, stop: number}} Ranks With 0 the highest die.
 */

/** @param {import("./distribution.js").Distribution} die @param {number} number @returns {Kind} */
export function kindOf(die, number) {
  return { faces: relabelled(die.table, (n) => faceOf(n)), number };
}

/** @param {import("./faces.js").Face} face @param {string[]} symbols @returns {Seen} */
export function seenOn(face, symbols) {
  return [1, ...symbols.map((symbol) => face[1].filter((each) => each === symbol).length)];
}

/** @param {string[]} symbols @returns {Seen} */
export function nothing(symbols) {
  return [0, ...symbols.map(() => 0)];
}

/** @param {Seen} first @param {Seen} second */
export function together(first, second) {
  return first.map((n, i) => n + second[i]);
}

/** @param {Rolled | Hand} part */
export function sizeOf(part) {
  return part.kind === "Hand" ? part.dice.length : part.kept.stop - part.kept.start;
}

/** @param {Rolled} part */
export function keepsAll(part) {
  return sizeOf(part) === added(part.kinds.map((kind) => kind.number));
}

/** Gives faces to dice, and yields the moves from each number of dice left. */
export class Placing {
  /** @param {Rolled} part @param {string[]} symbols */
  constructor(part, symbols) {
    this.kinds = part.kinds;
    this.kept = part.kept;
    this.keepsAll = keepsAll(part);
    this.start = part.kinds.map((kind) => kind.number);
    /** @type {Move[]} Each shows the size of the part. */
    this.starts = [{ left: this.start, seen: [sizeOf(part)], ways: 1n }];
    this.nothing = nothing(symbols);
    this.showing = part.kinds.map((kind) => byNumber(kind, symbols));
    this.faces = [...new Set(this.showing.flatMap((showing) => [...showing.keys()]))].sort((a, b) => a - b);
    charge(100 + this.faces.length * part.kinds.length * (20 + part.kinds.length));
    this.places = new Map(this.faces.map((face, place) => [face, place]));
    /** For each kind, the weight of its faces that are lower than each number, and then of all. */
    this.below = this.showing.map((showing) => {
      let soFar = 0n;
      return [0n, ...this.faces.map((face) => (soFar += sumOf(showing.get(face)?.values() ?? [])))];
    });
    this.bits = added(part.kinds.map((kind, i) => kind.number * log2(this.below[i][this.faces.length] || 1n)));
    this.joins = this.findJoins();
  }

  /** @param {Left} left @param {number} face @returns {Move[]} */
  moves(left, face) {
    const [place, waiting] = [this.places.get(face), added(left)];
    if (!waiting || place === undefined) return [{ left, seen: this.nothing, ways: 1n }];
    if (this.keepsAll) return this.placements(left, place, waiting).map((move) => this.joined(move, face));
    // The rolls that fill the last kept rank all answer alike, so they are counted by subtraction.
    const placed = added(this.start) - waiting;
    let filling = this.ways(left, place + 1);
    const moves = this.placements(left, place, this.kept.stop - placed - 1).map((move) => {
      filling -= move.ways * this.ways(move.left, place);
      return this.joined({ ...move, seen: this.keptOf(placed, placed + move.seen[0], face) }, face);
    });
    if (filling)
      moves.push({ left: left.map(() => 0), seen: this.keptOf(placed, this.kept.stop, face), ways: filling });
    return moves;
  }

  /**
   * Each way for up to `most` of the dice left to show the face at this place, and for the others to show less.
   * @param {Left} left @param {number} place @param {number} most
   */
  placements(left, place, most) {
    /** @type {Move[]} */
    let moves = most >= 0 ? [{ left, seen: this.nothing, ways: 1n }] : [];
    for (const [k, { dealt }] of this.kinds.entries()) {
      let rest = this.below[k][place + 1];
      for (const [one, weight] of (left[k] && this.showing[k].get(this.faces[place])) || []) {
        rest -= weight;
        const count = moves.length * (Math.min(left[k], most) + 1);
        checkSize(count, 0);
        charge(count * (11 + left.length + 2 * productSteps(this.bits / 2, 64)));
        moves = moves.flatMap((move) =>
          picks(Boolean(dealt), move.left[k], weight, rest, most - move.seen[0]).map(([n, ways]) => ({
            left: move.left.map((dice, i) => (i === k ? dice - n : dice)),
            seen: move.seen.map((count, i) => count + n * one[i]),
            ways: move.ways * ways,
          })),
        );
      }
    }
    return moves;
  }

  /** Where dice are kept, a number has the same symbols on all of them. @param {number} before @param {number} after @param {number} face */
  keptOf(before, after, face) {
    const kept = Math.max(0, after - Math.max(before, this.kept.start));
    const [one] =
      this.showing
        .find((showing) => showing.has(face))
        ?.get(face)
        ?.keys() ?? [];
    return one.map((n) => kept * n);
  }

  /** For the dice left to show less than the face at this place. @param {Left} left @param {number} place */
  ways(left, place) {
    charge(left.length * (6 + productSteps(this.bits / 2, this.bits / 2)));
    return left.reduce((ways, n, k) => {
      const weight = this.below[k][place];
      return ways * (this.kinds[k].dealt ? comb(weight, n) : weight ** BigInt(n));
    }, 1n);
  }

  /** A d8 that shows less than 7 is a d6, so kinds are joined as they come to be the same. @param {Move} move @param {number} face */
  joined(move, face) {
    const left = [...move.left];
    for (const { differs, kept, gone } of this.joins)
      if (face <= differs) [left[kept], left[gone]] = [left[kept] + left[gone], 0];
    return { ...move, left };
  }

  /** For two kinds of dice that start alike: the first number at which they differ, and their places. */
  findJoins() {
    const joins = [];
    for (let gone = this.kinds.length - 1; gone > 0; gone--) {
      for (let kept = 0; kept < gone; kept++) {
        if (this.kinds[kept].dealt || this.kinds[gone].dealt) continue;
        const [a, b] = [this.showing[kept], this.showing[gone]];
        const place = this.faces.findIndex((face) => !sameWays(a.get(face), b.get(face)));
        if (place) joins.push({ differs: this.faces[place] ?? Infinity, kept, gone });
      }
    }
    return joins;
  }
}

/** A hand, with the one move that it has. */
export class Replay {
  bits = 0;

  /** @param {Hand} hand @param {string[]} symbols */
  constructor(hand, symbols) {
    /** @type {Move[]} */
    this.starts = [{ left: [], seen: [sizeOf(hand)], ways: 1n }];
    this.seen = hand.counting(symbols);
    this.nothing = nothing(symbols);
    this.faces = [...this.seen.keys()];
  }

  /** @param {Left} left @param {number} face @returns {Move[]} */
  moves(left, face) {
    return [{ left, seen: this.seen.get(face) ?? this.nothing, ways: 1n }];
  }
}

/** @param {Part} part @param {string[]} symbols */
export function placing(part, symbols) {
  if (part.kind !== "Exploding") return part.kind === "Hand" ? new Replay(part, symbols) : new Placing(part, symbols);
  const { kinds, shapes } = part.die.shapes();
  const none = new Map([[kinds.map(() => 0), 1n]]);
  const starts = [...accumulated([none, ...Array(part.number).fill(shapes)], (a, b) => tuple(together(a, b)), 12)];
  const most = kinds.map((faces, k) => ({ faces, number: starts.reduce((n, [left]) => Math.max(n, left[k]), 0) }));
  const kept = { start: 0, stop: added(most.map(({ number }) => number)) };
  const dice = new Placing({ kind: "Rolled", kinds: most, kept }, symbols);
  dice.starts = starts.map(([left, ways]) => ({ left, seen: [added(left)], ways }));
  return dice;
}

/** @template T @param {Map<T, bigint>} [a] @param {Map<T, bigint>} [b] */
export function sameWays(a, b) {
  return a?.size === b?.size && [...(a ?? [])].every(([outcome, n]) => b?.get(outcome) === n);
}

/** For each number, the weight of its faces by what they show. @param {Kind} kind @param {string[]} symbols */
function byNumber(kind, symbols) {
  /** @type {Map<number, Map<Seen, bigint>>} */
  const found = new Map();
  for (const [face, weight] of kind.faces) {
    const faces = found.get(face[0]) ?? new Map();
    found.set(face[0], faces);
    tally(faces, tuple(seenOn(face, symbols)), weight);
  }
  return found;
}

/**
 * How many of those left can show a face of this weight, with its ways. The faces after it weigh `rest`.
 * @param {boolean} dealt @param {number} left @param {bigint} weight @param {bigint} rest @param {number} most
 */
function picks(dealt, left, weight, rest, most) {
  /** @type {[number, bigint][]} */
  const found = [];
  if (!dealt && !rest) return left <= most ? [...found, /** @type {const} */ ([left, weight ** BigInt(left)])] : found;
  for (let n = 0, ways = 1n; ways && n <= Math.min(left, most); n++) {
    if (!dealt || left - n <= rest) found.push([n, ways]);
    ways = (ways * (dealt ? weight - BigInt(n) : BigInt(left - n) * weight)) / BigInt(n + 1);
  }
  return found;
}
