// An expression that has been read, and its odds.

import { withBudget } from "../budget.js";
import { OddsbookError, quoted } from "../errors.js";
import { limits } from "../limits.js";
import { evaluate, sharedCalls } from "./evaluate/compiler.js";
import { Depth } from "./evaluate/die.js";
import { isTest, reading } from "./in-words.js";
import { parse } from "./syntax/parser.js";
import { Rulebook } from "./syntax/rulebook.js";
import { tidied } from "./syntax/scanner.js";
import { message } from "./wording.js";

/** Creating one is quick, and refuses bad notation. The odds are computed on first use, within the limits. */
export class Roll {
  /** @type {ReturnType<typeof evaluate> | undefined} */
  known;

  /** @param {string} text @param {number} [depth] With none, an endless roll is followed until what is left is too unlikely to show. */
  constructor(text, depth, rules = new Rulebook()) {
    if ((depth ?? 0) < 0) throw new OddsbookError(message("negative_depth", { depth }));
    limits.DEPTH.check(depth ?? 0, "the depth");
    this.text = text.trim();
    this.depth = depth;
    this.rules = rules;
    this.tree = parse({ text: tidied(text) }, rules);
  }

  get evaluated() {
    return (this.known ??= withBudget(quoted(this.text), (budget) =>
      evaluate(this.tree, new Depth(this.depth), budget),
    ));
  }

  get distribution() {
    return this.evaluated.distribution;
  }

  /** The chance of its condition, if it has one. */
  get given() {
    return this.evaluated.given;
  }

  /** Of a test being true. @returns {import("../ratio.js").Ratio} */
  get chance() {
    const { outcomes } = this.distribution;
    if (outcomes.some((outcome) => outcome !== 0 && outcome !== 1))
      throw new OddsbookError(message("not_a_test", { text: quoted(this.text) }));
    return this.distribution.chance(1);
  }

  get isTest() {
    return isTest(this.tree);
  }

  get reading() {
    return reading(this.tree);
  }

  /** For each exploding term as typed, the highest chance that one of its dice reaches the depth. */
  get depthChances() {
    /** @type {Map<string, import("../ratio.js").Ratio>} */
    const chances = new Map();
    for (const die of this.evaluated.exploding) {
      const [chance, before] = [die.chanceOfDepth(), chances.get(die.span.typed)];
      if (chance && (!before || chance.n * before.d > before.n * chance.d)) chances.set(die.span.typed, chance);
    }
    return chances;
  }
}

/**
 * They have one depth and one budget, and each call of a rule is worked out once for them all.
 * A die that explodes inside a call is in the `depthChances` of only the first roll to make that call.
 * @param {Roll[]} rolls
 */
export function workOutTogether(rolls) {
  withBudget("the rolls", (budget) => {
    const calls = sharedCalls(new Depth(rolls[0].depth), budget);
    for (const roll of rolls) roll.known = evaluate(roll.tree, calls.evaluation.depth, budget, calls);
  });
}
