// Sets of scores that are rolled again until they pass a test. The twin of stats/keep_if.py.

import { withBudget } from "../budget.js";
import { Roll } from "../language/roll.js";
import { Rulebook } from "../language/syntax/rulebook.js";
import { NotationError } from "../language/syntax/source.js";
import { Refusal } from "../refusal.js";

export const SCORES = 6;
const EXAMPLE = "sum(scores) >= 70";

/** The best six of `rolls` scores, given that they pass every test. */
export class KeptSets {
  /** @param {Roll} score @param {number} rolls @param {{notation: string, inWords: string}[]} tests */
  constructor(score, rolls, tests) {
    // As a rule of its own, the score may end in a `given`.
    const text = `def one_rolled_score() = ${score.text}`;
    const own = { name: "one_rolled_score", text, file: "", line: 1, about: "" };
    this.rulebook = new Rulebook([...score.rules.definitions.values(), own]);
    this.pool = `pool(repeat(${rolls}, one_rolled_score())${rolls > SCORES ? `kh${SCORES}` : ""})`;
    for (const { notation } of tests) this.checkTest(notation);
    this.test = tests.map(({ notation }) => `(${notation})`).join(" and ");
    this.inWords = tests.map(({ inWords }) => inWords).join(" and ");
    this.passChance = withBudget("the test of the scores", () => this.roll(this.test).chance);
    if (!this.passChance.n)
      throw new Refusal(`The test that ${this.inWords} never passes with ${score.text}, so no set is kept. Loosen it.`);
  }

  /** Of some notation over the pool `scores`. @param {string} value */
  distribution(value) {
    return withBudget("the test of the scores", () => this.roll(`(${value}) given (${this.test})`).distribution);
  }

  /**
   * From the ways to give each minimum a score of its own, the highest minimum choosing first. The test sees no order,
   * so in order every such way is as likely as any other way to fill those abilities.
   * @param {number[]} minimums @param {boolean} inOrder
   */
  chance(minimums, inOrder) {
    const choices = [...minimums].sort((a, b) => b - a).map((m, taken) => `max(0, count(scores, >=${m}) - ${taken})`);
    const ways = this.distribution(choices.join(" * "));
    if (!inOrder) return { n: ways.waysAtLeast(1), d: ways.total };
    return { n: ways.mean.n, d: minimums.reduce((all, _, taken) => all * BigInt(SCORES - taken), ways.mean.d) };
  }

  /** @param {string} test */
  checkTest(test) {
    try {
      if (!this.roll(test).isTest) throw new Refusal(`“${test}” is not a test. Compare something, as in ${EXAMPLE}.`);
      this.roll(`(${test})`);
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      throw new Refusal(`In the test “${test}”, ${error.cause} A test is like ${EXAMPLE}.`);
    }
  }

  /** @param {string} value */
  roll(value) {
    return new Roll(`let scores = ${this.pool} in ${value}`, undefined, this.rulebook);
  }
}
