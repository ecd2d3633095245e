// An expression that has been read, and its odds.

import { paced, spread, withBudget } from "../budget.js";
import { OddsbookError, quoted } from "../errors.js";
import { TooLarge, limits } from "../limits.js";
import { choices } from "./choices.js";
import { Depth } from "./evaluate/die.js";
import { evaluate, sharedCalls } from "./evaluate/evaluation.js";
import { isTest, reading } from "./in-words.js";
import { described } from "./resolve/kinds.js";
import { resolve } from "./resolve/resolver.js";
import { resultOf } from "./results.js";
import { parse } from "./syntax/parser.js";
import { Rulebook } from "./syntax/rulebook.js";
import { tidied } from "./syntax/scanner.js";
import { Span } from "./syntax/source.js";
import { message } from "./wording.js";
/** @import { Calls } from "./evaluate/calls.js" */
/** @import { Evaluated } from "./evaluate/evaluation.js" */
/** @import { Sweep } from "./sweeps.js" */
/** @import { Node } from "./syntax/tree.js" */

/** Creating one is quick, and refuses bad notation. The odds are computed on first use, within the limits. */
export class Roll {
  /** Its `choices` will be asked for, even if it is worked out with others. */
  isAdvised = false;
  /** @type {Sweep | undefined} That it is one of, */
  sweep;
  /** @type {Map<string, number>} and its values there. */
  at = new Map();
  /** @type {{evaluated?: Evaluated, result?: ReturnType<typeof resultOf>, choices?: ReturnType<typeof choices>}} */
  known = {};

  /**
   * @param {string} text @param {number} [depth] With none, an endless roll is followed until what is left is too unlikely to show.
   * @param {Rulebook} rules @param {{node: Node, span: Span}} [parsed]
   * @param {Map<string, import("./resolve/rules.js").Instance>} [shared] Rules that take a roll, as other rolls resolved them.
   */
  constructor(text, depth, rules = new Rulebook(), parsed, shared) {
    if ((depth ?? 0) < 0) throw new OddsbookError(message("negative_depth", { depth }));
    limits.DEPTH.check(depth ?? 0, "the depth");
    this.text = text.trim();
    this.depth = depth;
    this.rules = rules;
    const source = { text: tidied(text) };
    this.tree = parsed?.node ?? parse(source, rules);
    const { node, kind } = resolve(this.tree, parsed?.span ?? new Span(source, 0, source.text.length), shared);
    this.resolved = node;
    this.kind = kind;
  }

  /** @param {Calls} [calls] */
  workOut(calls) {
    return (this.known.evaluated ??= withBudget(quoted(this.text), (budget) => {
      const found = evaluate(this.resolved, new Depth(this.depth), budget, calls);
      // What the calls remember is kept only to say what to choose.
      const mayChoose = this.sweep || this.isAdvised || !calls;
      return mayChoose && found.calls?.evaluation.hasChoice ? found : { ...found, calls: undefined };
    }));
  }

  get evaluated() {
    return this.workOut();
  }

  /** Its odds, whatever kind of value it gives. */
  get result() {
    if (this.kind.sort === "number") return this.distribution;
    return (this.known.result ??= resultOf(this.evaluated, this.kind));
  }

  /** Of a roll that gives a number. */
  get distribution() {
    const { sort, fields, names } = this.kind;
    if (sort === "number") return this.evaluated.odds;
    const hint = message(fields.length ? "take_a_field" : "test_a_name", { name: fields[0]?.[0] ?? names[0] ?? "hit" });
    throw new OddsbookError(message("not_a_number", { text: quoted(this.text), kind: described(this.kind), hint }));
  }

  /** Its text, or that of the whole sweep. */
  get statement() {
    return this.sweep?.text ?? this.text;
  }

  get isOneNumber() {
    return this.kind.sort === "number" && !this.sweep;
  }

  /** Whether it has no last outcome, and was followed only until the rest was negligible. */
  get isCut() {
    return Boolean(this.evaluated.odds.cut);
  }

  /** What to do at its first `best` or `worst`. Empty if it has none, or if there are too many cases to say. */
  get choices() {
    const { calls } = this.evaluated;
    if (!calls) return [];
    return (this.known.choices ??= withBudget("", (budget) => {
      calls.evaluation.budget = budget;
      try {
        return choices(this.resolved, calls);
      } catch (error) {
        if (error instanceof TooLarge) return [];
        throw error;
      }
    }));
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
    return isTest(this.resolved);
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
 * @param {Roll[]} rolls @param {string} [fix] How to have fewer.
 */
export function workOutTogether(rolls, fix) {
  withBudget("the rolls", (budget) => {
    const calls = sharedCalls(new Depth(rolls[0].depth), budget);
    paced(spread(rolls), (roll) => roll.workOut(calls), fix);
  });
}
