// Dice that have been rolled, as a value: joined, kept, and parted in two.

import { charge } from "../budget.js";
import { limits } from "../limits.js";
import { inOrder, interned } from "./integers.js";
/** @import { Face } from "./faces.js" */

/** Get one from `handOf`, so that equal hands are one object. */
export class Hand {
  /** @readonly */
  kind = "Hand";

  /** @param {Face[]} dice Highest first. @param {string} key */
  constructor(dice, key) {
    this.dice = dice;
    this.key = key;
  }

  get order() {
    return [0, this.dice];
  }

  toString() {
    return this.key;
  }

  /** For each number that shows: on how many dice, and then how many of each symbol those dice have. @param {string[]} symbols */
  counting(symbols) {
    /** @type {Map<number, number[]>} */
    const rows = new Map();
    for (const [number, marks] of this.dice) {
      const row = rows.get(number) ?? [0, ...symbols.map(() => 0)];
      row[0]++;
      for (const mark of marks) if (symbols.includes(mark)) row[1 + symbols.indexOf(mark)]++;
      rows.set(number, row);
    }
    return rows;
  }
}

/** @param {Face[]} dice Highest first. */
export function handOf(dice) {
  let key = "#";
  for (const [number, marks] of dice) key += marks.length ? `${number}+${marks.join("+")} ` : `${number} `;
  return interned(key, () => new Hand(dice, key));
}

/** @param {Face} a @param {Face} b */
export function highestFirst(a, b) {
  return b[0] - a[0] || inOrder(b[1], a[1]);
}

/** @param {Hand} first @param {Hand} second */
export function joined(first, second) {
  return handOf(first.dice.concat(second.dice).sort(highestFirst));
}

/** Hands that end in the same dice share the parts of those. */
export class Splitter {
  /** @type {Map<Hand, Hand[]>} */
  known = new Map();
  /** @type {Map<Hand, Map<Hand, Hand>>} By some high dice, and then by lower ones: the hand of both. */
  joins = new Map();

  /** Each different part of a hand, starting with all of it. What each leaves is as far from the other end. @param {Hand} hand @returns {Hand[]} */
  parts(hand) {
    const [known, { dice }] = [this.known.get(hand), hand];
    if (known || !dice.length) return known ?? [hand];
    const ends = [];
    for (let i = 1; i <= dice.length; i++) if (i === dice.length || highestFirst(dice[i - 1], dice[i])) ends.push(i);
    const count = ends.reduce((ways, end, i, all) => ways * (end - (i && all[i - 1]) + 1), 1);
    limits.OUTCOMES.check(count);
    const lower = this.parts(handOf(dice.slice(ends[0])));
    /** @type {Hand[]} */
    const parts = [];
    charge((count - lower.length) * (6 + dice.length));
    for (let taken = ends[0]; taken; taken--) {
      const top = handOf(dice.slice(0, taken));
      const joins = this.joins.get(top) ?? new Map();
      this.joins.set(top, joins);
      for (const part of lower)
        parts.push(joins.get(part) ?? joins.set(part, handOf(top.dice.concat(part.dice))).get(part));
    }
    const all = parts.concat(lower);
    this.known.set(hand, all);
    return all;
  }
}

/** Each different way to part it in two, starting with all of it in the first part. @param {Hand} hand */
export function splits(hand, splitter = new Splitter()) {
  return splitter.parts(hand).map((part, i, parts) => [part, parts[parts.length - 1 - i]]);
}
