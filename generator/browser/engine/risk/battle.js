// Steps armies through tables of single rounds. A weight is over `scale` to the power of the armies lost,
// so every path to one position shares a denominator.

import { charge, foresee } from "../budget.js";
import { gcd } from "../counting/integers.js";
import { limits } from "../limits.js";
import { isCut } from "./round.js";
/** @import { Ratio } from "../ratio.js" */
/** @import { Rounds } from "./round.js" */

/**
 * @typedef {{lost: number, killed: number, weight: bigint}} Transition
 * @typedef {{territory: number, attackers: number, defenders: number, ways: bigint}} End Territories count from 1.
 */

const DIGITS_PER_BIT = 0.302;

/** An attack along a route. The reserve never rolls, but is among the attackers, the stop and the survivors. */
export class Attack {
  /** @param {{defenders: number, rules: Rounds}[]} route @param {number} stopAt @param {number} reserve */
  constructor(route, stopAt, reserve) {
    const ruleSets = [...new Set(route.map(({ rules }) => rules))];
    this.scale = ruleSets.map(({ scale }) => BigInt(scale)).reduce((a, b) => (a * b) / gcd(a, b));
    const rounds = new Map(ruleSets.map((rules) => [rules, rescaled(rules, this.scale)]));
    this.route = route.map(({ defenders, rules }) => ({ defenders, rules, rounds: rounds.get(rules) ?? [] }));
    this.defenders = route.reduce((all, { defenders }) => all + defenders, 0);
    this.stopAt = Math.max(0, stopAt - reserve);
    this.reserve = reserve;
    this.bits = this.scale.toString(2).length;
    this.powers = [1n];
  }

  /** Whether an endless die is cut off in the first so many territories. @param {number} attackers */
  isCut(attackers, territories = this.route.length) {
    return this.route
      .slice(0, territories)
      .some(({ rules, defenders }) => isCut(rules, attackers - this.reserve, defenders));
  }

  /** @param {number} armies */
  power(armies) {
    while (this.powers.length <= armies) this.powers.push(this.powers[this.powers.length - 1] * this.scale);
    return this.powers[armies];
  }

  /** None once the battle is over. @param {Transition[][][]} rounds @param {number} rolling @param {number} defenders */
  transitions(rounds, rolling, defenders) {
    if (rolling <= this.stopAt || !defenders) return [];
    const row = rounds[Math.min(rolling, rounds.length) - 1];
    return row[Math.min(defenders, row.length) - 1];
  }

  /** The work of one round from each position with so many attackers rolling. @param {number} rolling */
  rowSteps(rolling) {
    const length = (rolling + this.defenders / 2) * this.bits;
    const each = this.route.map(({ defenders, rounds }) => {
      const outcomes = this.transitions(rounds, Infinity, defenders).length || 1;
      return defenders * outcomes * (1 + (length / 3000) * (1 + Math.floor((this.bits * outcomes) / 128)));
    });
    return each.reduce((a, b) => a + b);
  }

  /**
   * Every way that the fight for each territory can end, best for the attacker first.
   * @param {number} attackers @returns {{stages: End[][], total: bigint}}
   */
  fight(attackers) {
    const rolling = attackers - this.reserve;
    const armies = rolling + this.defenders;
    limits.FRACTION.check(armies * this.bits * DIGITS_PER_BIT);
    limits.MEMORY.check(((armies + rolling * (this.route.length - 1)) * armies * this.bits) / 8e6);
    charge(rolling * this.rowSteps(rolling / 2));
    let arriving = new Map([[rolling, 1n]]);
    let ahead = this.defenders;
    const stages = this.route.map(({ defenders, rounds }, place) => {
      ahead -= defenders;
      const ends = this.endsFrom(arriving, defenders, rounds);
      // One army stays to hold the territory.
      arriving = new Map(ends.filter(([, d]) => !d).map(([a, , weight]) => [a - 1, weight * this.scale]));
      return ends.map(([a, d, weight]) => ({
        territory: place + 1,
        attackers: a + this.reserve,
        defenders: d,
        ways: weight * this.power(a + d + ahead),
      }));
    });
    return { stages, total: this.power(armies) };
  }

  /**
   * Push the weight of each position down to the ends: attackers rolling, defenders and weight.
   * @param {Map<number, bigint>} arriving @param {number} defenders @param {Transition[][][]} rounds
   */
  endsFrom(arriving, defenders, rounds) {
    /** @type {[number, number, bigint][]} */
    const ends = [];
    /** @type {bigint[][]} */
    const rows = [];
    /** @param {number} a */
    const row = (a) => (rows[a] ??= [...Array(defenders).fill(0n), arriving.get(a) ?? 0n]);
    for (let a = Math.max(-1, ...arriving.keys()); a >= 0; a--) {
      for (let d = defenders; d >= 0; d--) {
        const here = row(a)[d];
        if (!here) continue;
        const transitions = this.transitions(rounds, a, d);
        for (const { lost, killed, weight } of transitions) row(a - lost)[d - killed] += here * weight;
        if (!transitions.length) ends.push([a, d, here]);
      }
      rows.length = a;
    }
    return ends.sort((first, second) => first[1] - second[1] || second[0] - first[0]);
  }

  /**
   * For each target, the fewest attackers that take the whole route; undefined past the limit on armies.
   * Every number is tried in turn, because under some rules one more army lowers the chance.
   * @param {Ratio[]} targets
   */
  attackersNeeded(targets) {
    /** @type {({attackers: number, win: Ratio} | undefined)[]} */
    const needed = targets.map(() => undefined);
    const most = limits.ARMIES.most - this.reserve;
    const expectedLosses = Math.min(most, this.expectedLosses());
    limits.FRACTION.check((expectedLosses + this.defenders) * this.bits * DIGITS_PER_BIT);
    const rows = this.winningWeights();
    for (let a = 0; a <= most && needed.includes(undefined); a++) {
      foresee(Math.max(0, expectedLosses - a) * this.rowSteps((a + expectedLosses) / 2));
      const [attackers, n] = [a + this.reserve, rows.next().value[this.route[0].defenders]];
      const win = { n, d: this.power(a + this.defenders), isEstimate: this.isCut(attackers) };
      targets.forEach(({ n, d }, i) => {
        if (win.n * d >= win.d * n) needed[i] ??= { attackers, win };
      });
    }
    return needed;
  }

  /** The chance of taking one territory, by attackers and then defenders, from 1. @param {number} attackers The most. */
  table(attackers) {
    const rows = this.winningWeights();
    rows.next();
    return Array.from({ length: attackers }, (_, fewer) =>
      rows
        .next()
        .value.map((n, d) => ({ n, d: this.power(fewer + 1 + d) }))
        .slice(1),
    );
  }

  /** By the defenders left in the first territory: with no attackers rolling, then one, and so on. @returns {Generator<bigint[], never>} */
  *winningWeights() {
    const mostLost = Math.max(...this.route.map(({ rounds }) => rounds.length));
    /** @type {bigint[][][]} By attackers rolling, territory and defenders. */
    const wins = [];
    for (let a = 0; ; a++) {
      charge(this.rowSteps(a));
      wins[a] = this.route.map(() => []);
      this.route.forEach(({ defenders, rounds }, place) => {
        const [row, next] = [wins[a][place], this.route[place + 1]];
        row[0] = !a ? 0n : next ? wins[a - 1][place + 1][next.defenders] * this.scale : this.power(a);
        for (let d = 1; d <= defenders; d++) {
          row[d] = 0n;
          for (const { lost, killed, weight } of this.transitions(rounds, a, d))
            row[d] += wins[a - lost][place][d - killed] * weight;
        }
      });
      yield wins[a][0];
      if (a >= mostLost) wins[a - mostLost] = [];
    }
  }

  /** About how many attackers the defenders will cost. It only sizes a job. */
  expectedLosses() {
    const each = this.route.map(({ defenders, rounds }) => {
      let [allLost, allKilled] = [0n, 0n];
      for (const { lost, killed, weight } of this.transitions(rounds, Infinity, defenders)) {
        const ways = weight * this.power(rounds.length - lost - killed);
        [allLost, allKilled] = [allLost + BigInt(lost) * ways, allKilled + BigInt(killed) * ways];
      }
      return allKilled ? Number((BigInt(defenders) * allLost) / allKilled) : 0;
    });
    return each.reduce((a, b) => a + b);
  }
}

/** The same chances over a multiple of the rules' own scale. @param {Rounds} rules @param {bigint} scale */
function rescaled(rules, scale) {
  const times = scale / BigInt(rules.scale);
  return rules.rounds.map((row) =>
    row.map((transitions) =>
      transitions.map(([lost, killed, weight]) => ({
        lost,
        killed,
        weight: BigInt(weight) * times ** BigInt(lost + killed),
      })),
    ),
  );
}
