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

/** Each different way to part it in two, starting with all of it in the first part. @param {Hand} hand */
export function splits({ dice }) {
  const starts = [...dice.keys()].filter((i) => !i || highestFirst(dice[i - 1], dice[i]));
  const alike = starts.map((start, i) => dice.slice(start, starts[i + 1]));
  const count = alike.reduce((ways, each) => ways * (each.length + 1), 1);
  limits.OUTCOMES.check(count);
  charge(count * (6 + dice.length));
  /** @type {Face[][]} */
  let parts = [[]];
  for (const each of alike)
    parts = parts.flatMap((part) => [...each.keys(), each.length].map((i) => part.concat(each.slice(i))));
  const held = parts.map(handOf);
  return held.map((hand, i) => [hand, held[count - 1 - i]]);
}
