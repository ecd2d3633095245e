// One die, with its rerolls, explosion and clamps worked out in the order written.

import { charge } from "../../budget.js";
import { lowestTerms, plus, relabelled, weightedSum } from "../../counting/combine.js";
import { Explosion } from "../../counting/explosion.js";
import { face, numberOf } from "../../counting/faces.js";
import { sumOf, tally } from "../../counting/integers.js";
import { limits } from "../../limits.js";
import { grouped } from "../../words.js";
import { addsDice, explosionOf, varies } from "../syntax/tree.js";
import { faceTest } from "./arithmetic.js";
/** @import { Face, Faces } from "../../counting/faces.js" */

/**
 * @typedef {import("../syntax/tree.js").Die} Die
 * @typedef {import("../syntax/tree.js").Value} Value
 * @typedef {import("../syntax/tree.js").Explode} Explode
 * @typedef {import("../syntax/tree.js").Reroll | import("../syntax/tree.js").Clamp} Change
 * @typedef {import("../syntax/source.js").Span} Span
 */

export const LEAST_DEPTH = 10;
export const NEGLIGIBLE = 10n ** 8n;

/** How far an endless roll is followed. */
export class Depth {
  /** @param {number} [given] @param {bigint} negligible With no depth given, what is cut off has under one chance in this many. */
  constructor(given, negligible = NEGLIGIBLE) {
    this.given = given;
    this.negligible = negligible;
  }

  /** For a die that goes on in so many of its ways. @param {bigint} going @param {bigint} total @param {Span} span */
  ofDie(going, total, span) {
    if (this.given !== undefined) return this.given;
    let [cut, every] = [going ** BigInt(LEAST_DEPTH + 1) * this.negligible, total ** BigInt(LEAST_DEPTH + 1)];
    for (let depth = LEAST_DEPTH; depth <= limits.DEPTH.most; depth++) {
      if (cut < every) return depth;
      [cut, every] = [cut * going, every * total];
    }
    throw span.error("needs_a_depth", { most: grouped(limits.DEPTH.most) });
  }
}

/** The weight of each face, or the copies of each card. @param {Die | import("../syntax/tree.js").Deck} source @param {Value} value @param {Span} span */
export function bareFaces(source, value, span) {
  if (source.kind === "Die" && source.sides !== null)
    return relabelled(numbered(value(source.sides), span), (n) => face(n));
  /** @type {Faces} */
  const faces = new Map();
  for (const entry of source.faces) {
    const first = entry.first === null ? 0 : value(entry.first);
    const [last, weight] = [entry.last === null ? first : value(entry.last), value(entry.weight)];
    if (weight < 0) throw span.error("negative_weight");
    limits.SIDES.check(faces.size + Math.max(0, last - first + 1));
    charge(5 + 10 * Math.max(0, last - first + 1));
    for (let number = first; weight && number <= last; number++)
      tally(faces, face(number, entry.symbols), BigInt(weight));
  }
  if (!faces.size && source.kind === "Die") throw span.error("no_faces");
  return faces;
}

/** @param {number} sides @param {Span} span @returns {Map<number, bigint>} */
function numbered(sides, span) {
  if (sides < 1) throw span.error("no_sides");
  limits.SIDES.check(sides);
  charge(20 + 2 * sides);
  return new Map(Array.from({ length: sides }, (_, i) => [i + 1, 1n]));
}

/** A die whose numbers are known. */
export class RolledDie {
  /** @param {Die} die @param {Value} value @param {Span} span @param {Depth} depth */
  constructor(die, value, span, depth) {
    this.die = die;
    this.value = value;
    this.span = span;
    this.depth = depth;
  }

  /** Ways by the die's total, its extra rolls included. */
  totals() {
    const { sides, modifiers } = this.die;
    return sides !== null && !modifiers.length ? numbered(this.value(sides), this.span) : this.scores(numberOf, plus);
  }

  /** Ways by the face that stands, for a die that adds no dice. */
  faces() {
    return this.after(this.die.modifiers.length);
  }

  /**
   * Ways by the die's score. Extra dice that an explosion adds are scored one by one, and merged.
   * @template T @param {(shown: Face) => T} score @param {(a: T, b: T) => T} merge
   */
  scores(score, merge) {
    if (addsDice(this.die)) return this.explosion().scores(score, merge);
    const scores = relabelled(this.faces(), score);
    return varies(this.die) ? lowestTerms(scores) : scores;
  }

  /** For a die that explodes. If it adds dice, each of them has had the later rerolls and clamps. @returns {Explosion} */
  explosion() {
    const [{ modifiers }, explode] = [this.die, /** @type {Explode} */ (explosionOf(this.die))];
    const place = modifiers.indexOf(explode);
    const roll = this.after(place);
    let parts = [...this.splitByExplosion(roll, explode), roll];
    const depth =
      explode.style === "xo"
        ? +(this.depth.given !== 0)
        : this.depth.ofDie(sumOf(parts[0].values()), sumOf(roll.values()), this.span);
    for (const later of addsDice(this.die) ? modifiers.slice(place + 1) : [])
      if (later.kind !== "Explode") parts = parts.map((part, _, all) => this.adjusted(part, later, all[2]));
    return new Explosion(parts[0], parts[1], depth, +(explode.style === "!p"));
  }

  /** The chance that one roll of the die explodes as often as it may; undefined if the depth never stops it. */
  chanceOfDepth() {
    const explode = explosionOf(this.die);
    if (!explode || (explode.style === "xo" && this.depth.given !== 0)) return;
    const { going, stopping, depth } = this.explosion();
    const [goes, stops] = [sumOf(going.values()), sumOf(stopping.values())];
    return { n: goes ** BigInt(depth), d: (goes + stops) ** BigInt(depth) };
  }

  /** The die after its first few modifiers, none of which adds dice. @param {number} modifiers */
  after(modifiers) {
    let roll = bareFaces(this.die, this.value, this.span);
    for (const each of this.die.modifiers.slice(0, modifiers)) {
      if (each.kind === "Explode") roll = relabelled(this.explosion().scores(numberOf, plus), (n) => face(n));
      else roll = this.adjusted(roll, each, roll);
      if (each.kind === "Reroll") roll = lowestTerms(roll);
    }
    return roll;
  }

  /**
   * Clamp or reroll the faces shown, which may be only some of those on the `fresh` die.
   * @param {Faces} shown @param {Change} change @param {Faces} fresh
   */
  adjusted(shown, change, fresh) {
    if (change.kind === "Clamp") {
      const [limit, bound] = [change.side === "min" ? Math.max : Math.min, this.value(change.bound)];
      return relabelled(shown, ([number, symbols]) => face(limit(number, bound), symbols));
    }
    const [matching, clear] = this.split(fresh, change.condition);
    if (!matching.size && this.isWrittenOut(change.condition))
      throw change.span.error("matches_no_face", {}, ["", "no_reroll"]);
    if (change.untilClear && !clear.size) throw change.span.error("rerolls_for_ever");
    const again = change.untilClear ? clear : fresh;
    const [rerolled, standing] = this.split(shown, change.condition);
    return weightedSum([
      [sumOf(again.values()), standing],
      [sumOf(rerolled.values()), again],
    ]);
  }

  /** @param {Faces} roll @param {Explode} explosion */
  splitByExplosion(roll, { style, condition, span }) {
    condition ??= { comparison: "==", number: [...roll.keys()].reduce((most, [n]) => Math.max(most, n), -Infinity) };
    const [goes, stops] = this.split(roll, condition);
    if (!goes.size && this.isWrittenOut(condition)) {
      const goesOn = /^ ?(?!and|or|then|else|in|given|for)[a-z]/i.test(span.source.text.slice(span.end));
      const comparing = `${style} ${condition.comparison} ${condition.number}`;
      throw span.error(
        "matches_no_face",
        {},
        goesOn ? [style, "to_explode_highest"] : [comparing, "to_explode_then_compare"],
      );
    }
    if (!stops.size && style !== "xo") throw span.error("explodes_for_ever");
    return [goes, stops];
  }

  /** A condition that matches nothing is then a mistake. With names, it may match in another case. @param {import("../syntax/tree.js").Condition} condition */
  isWrittenOut(condition) {
    const numbers = this.die.faces.flatMap((entry) => [entry.first, entry.last, entry.weight]);
    return [condition.number, this.die.sides, ...numbers].every(
      (number) => number === null || typeof number === "number",
    );
  }

  /** @param {Faces} roll @param {import("../syntax/tree.js").Condition} condition @returns {Faces[]} */
  split(roll, condition) {
    charge(4 * roll.size);
    const holds = faceTest(condition, this.value);
    const [matching, others] = [new Map(), new Map()];
    for (const [shown, n] of roll) (holds(shown[0]) ? matching : others).set(shown, n);
    return [matching, others];
  }
}
