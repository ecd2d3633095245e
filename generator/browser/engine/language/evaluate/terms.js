// One term whose numbers are known: its total, or its dice as a part of a pool.

import * as combine from "../../counting/combine.js";
import { fromWays } from "../../counting/distribution.js";
import { sumOf } from "../../counting/integers.js";
import { kindOf } from "../../counting/parts.js";
import { keptScore, keptTotal } from "../../counting/pools.js";
import { limits } from "../../limits.js";
import { addsDice, explosionOf, varies } from "../syntax/tree.js";
import { keptRanks, termNumbers } from "../syntax/walk.js";
import { faceTest } from "./arithmetic.js";
import { RolledDie, bareFaces } from "./die.js";

/** @typedef {[import("../../counting/distribution.js").Distribution, number][]} Dice Each die, and how many of it. */

export class KnownTerm {
  /**
   * `rolls` gives those of a group or a repeat, which are not made if there are none to make.
   * @param {import("../syntax/tree.js").Term} term @param {import("../syntax/tree.js").Value} value @param {() => Dice} rolls
   * @param {import("./code.js").Evaluation} evaluation
   */
  constructor(term, value, rolls, evaluation) {
    this.term = term;
    this.value = value;
    this.rolls = rolls;
    this.evaluation = evaluation;
    const count = (this.count = value(term.count));
    if (count < 0) throw term.span.error("negative_count");
    limits.DICE.check(count);
    const kept = keptRanks(term.keeps, count, value);
    if (!kept)
      throw term.span.error(term.keeps.some((keep) => value(keep.number) < 0) ? "negative_keep" : "too_few_rolled", {
        count,
      });
    this.kept = kept;
    this.drops = kept.stop - kept.start < count;
  }

  total() {
    const [{ source, successes }, kept] = [this.term, this.kept];
    const score = successes ? this.score(successes) : Number;
    if (source.kind === "Deck") return keptScore({ kind: "Rolled", kinds: [this.cards(source)], kept }, score);
    if (!successes) return keptTotal(this.dice(), kept);
    if (this.drops)
      return keptScore({ kind: "Rolled", kinds: this.dice().map((each) => kindOf(...each)), kept }, score);
    if (source.kind !== "Die")
      return keptTotal(
        this.dice().map(([die, n]) => [combine.apply(die, score), n]),
        kept,
      );
    return combine.repeat(fromWays(this.die(source).scores((face) => score(face[0]), combine.plus)), this.count);
  }

  /** @returns {import("../../counting/parts.js").Part} */
  part() {
    const [{ source }, number] = [this.term, this.count];
    if (source.kind === "Die" && addsDice(source))
      return { kind: "Exploding", die: this.die(source).explosion(), number };
    let kinds;
    if (source.kind === "Die") kinds = [{ faces: this.die(source).faces(), number }];
    else kinds = source.kind === "Deck" ? [this.cards(source)] : this.dice().map((each) => kindOf(...each));
    return { kind: "Rolled", kinds, kept: this.kept };
  }

  /** @returns {Dice} */
  dice() {
    const { source } = this.term;
    if (source.kind === "Die") return [[fromWays(this.die(source).totals()), this.count]];
    if (source.kind === "Group") return this.rolls();
    return this.count ? [[this.rolls()[0][0], this.count]] : [];
  }

  /** @param {import("../syntax/tree.js").Die} die */
  die(die) {
    const { term, value, evaluation } = this;
    const rolled = new RolledDie(die, value, term.span, evaluation.depth);
    evaluation.varies ||= varies(die);
    evaluation.hasCut ||= evaluation.depth.given === undefined && (explosionOf(die)?.style ?? "xo") !== "xo";
    if (explosionOf(die)) evaluation.exploding.set(`${term.span.typed} ${termNumbers(term).map(value)}`, rolled);
    return rolled;
  }

  /** @param {import("../syntax/tree.js").Deck} deck */
  cards(deck) {
    const faces = bareFaces(deck, this.value, this.term.span);
    const cards = sumOf(faces.values());
    if (this.count > cards) throw this.term.span.error("too_few_cards", { count: this.count, cards });
    return { faces, number: this.count, dealt: true };
  }

  /** @param {import("../syntax/tree.js").Successes} successes @returns {(face: number) => number} */
  score({ success, failure }) {
    const [succeeds, fails] = [faceTest(success, this.value), failure && faceTest(failure, this.value)];
    return (face) => succeeds(face) - (fails?.(face) ?? 0);
  }
}
