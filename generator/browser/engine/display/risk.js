// What is worth saying about how an attack ends. The twin of display/risk.py.

import { interval } from "../counting/intervals.js";
import { sum } from "../ratio.js";
import { decimal, percent } from "./numbers.js";
import { counted } from "../words.js";
/** @import { Grid } from "./answer.js" */
/** @import { Weights } from "../charts/data.js" */
/** @import { End } from "../risk/battle.js" */

const MOST_ROWS = 80;
const RARE = 20000n; // One in this many, which rounds to 0.00%.

export class Endings {
  /**
   * @param {{stages: End[][], total: bigint}} fight @param {number[]} route @param {boolean} onTerritory
   * @param {boolean} isCut Whether an endless die was cut off.
   */
  constructor({ stages, total }, route, onTerritory, isCut) {
    this.isCut = isCut;
    /** Best for the attacker first. */
    this.all = [...stages].reverse().flatMap((ends, back) => ends.filter((end) => end.defenders || !back));
    this.won = this.all.filter((end) => !end.defenders);
    this.total = total;
    this.route = route;
    this.stays = Number(onTerritory);
  }

  /** Survivors are counted as the attackers were. @param {number} attackers That can roll. */
  facts(attackers) {
    const left = (/** @type {End} */ end) => end.attackers + this.stays;
    /** @type {[string, string][]} */
    const facts = [["Attackers left, on average", mean(this.all, left)]];
    if (this.won.length) {
      facts.push(["After a conquest, on average", mean(this.won, left)]);
      facts.push(["Likeliest after a conquest", String(left(likeliest(this.won)))]);
    }
    const defenders = this.route.reduce((a, b) => a + b);
    facts.push([
      "Attackers lost, on average",
      mean(this.all, (end) => attackers - end.attackers - (end.territory - 1)),
    ]);
    facts.push(["Defenders lost, on average", mean(this.all, (end) => defenders - this.defendersLeft(end))]);
    return facts;
  }

  /** Those of territories never reached survive too. @param {End} end */
  defendersLeft({ territory, defenders }) {
    return this.route.slice(territory).reduce((a, b) => a + b, defenders);
  }

  /** @param {End} end */
  text(end) {
    const [attackers, defenders] = [
      counted(end.attackers + this.stays, "attacker"),
      counted(end.defenders, "defender"),
    ];
    if (!end.defenders) return `Conquered, ${attackers} left`;
    const where = this.route.length > 1 ? ` at territory ${end.territory}` : "";
    return end.attackers ? `Called off${where}, ${attackers} and ${defenders} left` : `Held${where}, ${defenders} left`;
  }

  /** Every ending or, if there are many, evenly spaced ones of those that are not rare. @returns {Grid} */
  table() {
    let orBetter = 0n;
    let ends = this.all.map((end) => ({ end, orBetter: (orBetter += end.ways) }));
    if (ends.length > MOST_ROWS) {
      const likely = ends.filter(({ end }) => end.ways * RARE >= this.total);
      const pool = likely.length ? likely : ends;
      ends = pool.filter((_, i) => i % Math.ceil(pool.length / MOST_ROWS) === 0);
    }
    const share = (/** @type {bigint} */ n) => percent({ n, d: this.total, isEstimate: this.isCut });
    /** @param {End} end @param {bigint} orBetter */
    const isTheWorst = (end, orBetter) =>
      end.territory === 1 && end.defenders === this.route[0] && orBetter === this.total;
    const top = likeliest(this.all);
    const notes = [
      `The likeliest ending, at ${share(top.ways)}: ${this.text(top).toLowerCase()}.`,
      this.stays ? "Attackers left count the one that stays behind." : "",
      this.route.length > 1 ? "One more holds each territory on the way." : "",
      ends.length < this.all.length ? `This table shows ${ends.length} of the ${this.all.length} endings.` : "",
    ];
    return {
      title: "How it ends",
      header: ["End", "Chance", "This or better"],
      rows: ends.map(({ end, orBetter }) => [
        this.text(end),
        share(end.ways),
        isTheWorst(end, orBetter) ? "100%" : share(orBetter),
      ]),
      marked: this.text(top),
      note: notes.filter(Boolean).join(" "),
      isOpen: true,
    };
  }

  survivors() {
    /** @type {Record<string, bigint[]>} Ways by the armies left. */
    const sides = { "Attacker conquers": [], "Called off": [], "Defender holds": [] };
    for (const end of this.all) {
      const side = sides[!end.defenders ? "Attacker conquers" : end.attackers ? "Called off" : "Defender holds"];
      const left = end.defenders ? this.defendersLeft(end) : end.attackers + this.stays;
      side[left] = (side[left] ?? 0n) + end.ways;
    }
    const cut = this.isCut ? interval(0, Infinity) : undefined;
    /** @type {[string, Weights][]} */
    const rolls = Object.entries(sides)
      .filter(([, ways]) => ways.length)
      .map(([name, ways]) => [
        name,
        { outcomes: Object.keys(ways).map(Number), ways: Object.values(ways), total: this.total, cut },
      ]);
    const axis = sides["Called off"].length ? "Left: attackers if won, else defenders" : "Armies the winner has left";
    return { axis, rolls };
  }
}

/** @param {End[]} ends @param {(end: End) => number} value */
function mean(ends, value) {
  return decimal({ n: sum(ends.map((end) => end.ways * BigInt(value(end)))), d: sum(ends.map((end) => end.ways)) });
}

/** @param {End[]} ends */
function likeliest(ends) {
  return ends.reduce((best, end) => (end.ways > best.ways ? end : best));
}
