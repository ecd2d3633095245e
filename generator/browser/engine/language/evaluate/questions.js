// Compiles the questions that are put to pools.

import { relabelled } from "../../counting/combine.js";
import { fromWays } from "../../counting/distribution.js";
import { added } from "../../counting/integers.js";
import { countHands } from "../../counting/listing.js";
import { answers, ofHands } from "../../counting/pools.js";
import { QUESTIONS, fold, overFaces, totalOf } from "../../counting/questions.js";
import { is } from "../syntax/tree.js";
import { rollsDice } from "../syntax/walk.js";
import { checkDigits, faceTest, withinDigits } from "./arithmetic.js";
import { composed, keyOf, memoised } from "./code.js";
import { Operands, blaming, smallerPool } from "./operands.js";
import { forEachFace, poolCode } from "./pool-values.js";
/** @import { Asked } from "../../counting/face-by-face.js" */
/** @import { Node, Pool, Question, Value } from "../syntax/tree.js" */
/** @import { Code, Scope } from "./code.js" */
/** @import { Compiler } from "./compiler.js" */
/** @import { Placed } from "./planning.js" */

/** @param {Node[]} nodes */
export function countedSymbols(nodes) {
  return [...new Set(nodes.map((each) => (is(each, "Query") ? each.symbol : "")))].filter(Boolean).sort();
}

/** One question, which is made ready to put to pools once its numbers are known. */
export class Asker {
  /** @param {Compiler} compiler @param {Question} node @param {number[]} places @param {string[]} symbols */
  constructor(compiler, node, places, symbols) {
    this.compiler = compiler;
    this.node = node;
    this.places = places;
    this.symbols = symbols;
    this.numbers = node.numbers.filter((number) => typeof number !== "number" && number.kind !== "AnyOf");
    this.value = compiler.code(node.kind === "OverFaces" ? node.value : 0);
    /** What its value for each face takes from outside. */
    this.inner = composed(this.value.run, [this.value], true, node.kind === "OverFaces" ? node.names : []);
  }

  /** @param {Value} value @param {Scope} scope @returns {Asked} */
  asked(value, scope) {
    const column = this.node.kind === "Query" ? this.symbols.indexOf(this.node.symbol) + 1 : 0;
    return { question: this.question(value, scope), pools: this.places, column };
  }

  /** @param {Value} value @param {Scope} scope */
  question(value, scope) {
    const { node } = this;
    if (node.kind === "OverFaces") {
      const each = forEachFace(this.compiler, node.names, this.value, scope, node.span);
      return node.function === "fold" ? fold(value(node.numbers[0]), each) : overFaces(node.function, each);
    }
    if (node.symbol) return totalOf(() => 1);
    if (node.comparison) return totalOf(faceTest({ comparison: node.comparison, number: node.numbers[0] }, value));
    const [number] = node.numbers.map(value);
    if (number < 0) throw node.span.error("negative_rank");
    return QUESTIONS[node.function](number);
  }

  /** @param {any[]} values Those of its `numbers`. No question has more than one. @param {Scope} scope */
  given([value], scope) {
    return this.asked((number) => (typeof number === "number" ? number : value), scope);
  }
}

/** Some pools, and the questions that are put to them together. */
export class Asking {
  /** @param {Compiler} compiler @param {Pool[]} pools @param {Placed[]} placed @param {string[]} symbols */
  constructor(compiler, pools, placed, symbols) {
    this.pools = pools;
    this.symbols = symbols;
    this.askers = placed.map(([node, places]) => new Asker(compiler, node, places, symbols));
    this.operands = new Operands(
      compiler,
      pools.flat(),
      this.askers.flatMap((asker) => asker.numbers),
    );
    const code = composed(
      (scope) => this.ways(scope),
      [...this.operands.parts, ...this.askers.map((asker) => asker.inner)],
    );
    /** @type {Code} */
    this.code = { ...code, steps: code.steps + 60, height: code.height + 5 };
  }

  /** By the answer to each question, and then to each of these. @param {Scope} scope @param {Asked[]} more */
  ways(scope, more = []) {
    const { pools, symbols } = this;
    return blaming(smallerPool, () =>
      this.operands.mixed(scope, (each) => {
        const asked = [...this.askers.map((asker) => asker.asked(each.value, scope)), ...more];
        return answers(
          pools.map((pool) => each.pool(pool).parts(symbols)),
          asked,
          symbols,
        );
      }),
    );
  }

  /** @param {Scope} scope */
  countHands(scope) {
    const cases = this.operands.cases(scope);
    return added(cases.map(([each]) => this.pools.reduce((n, pool) => n * countHands(each.pool(pool).parts([])), 1)));
  }
}

/**
 * A question that was not asked in advance: of dice that are rolled for it, or of hands that have been listed.
 * @param {Compiler} compiler @param {Question} node @returns {Code}
 */
export function questionCode(compiler, node) {
  const [places, symbols] = [[...node.pools.keys()], countedSymbols([node])];
  const isRolled = ![...node.pools.flat(), ...node.numbers].some(rollsDice);
  const plain = isRolled && codeOfHands(compiler, new Asker(compiler, node, places, symbols));
  if (plain) return plain;
  const asking = new Asking(compiler, node.pools, [[node, places]], symbols);
  /** @param {Scope} scope */
  const run = (scope) => {
    const found = fromWays(relabelled(asking.ways(scope), ([answer]) => answer));
    return node.function === "fold" ? found : withinDigits(found);
  };
  return { ...asking.code, run };
}

/** @param {Compiler} compiler @param {Asker} asker */
function codeOfHands(compiler, asker) {
  const { pools, function: name } = asker.node;
  const parts = [...pools.map((pool) => poolCode(compiler, pool)), ...asker.numbers.map((each) => compiler.code(each))];
  if (!parts.every((part) => part.rollsNoDice)) return;
  if (name === "size") return composed((scope) => parts[0].run(scope).dice.length, parts, true);
  /** @param {any[]} values @param {Scope} scope */
  const answer = (values, scope) => {
    const found = ofHands(values.slice(0, pools.length), asker.given(values.slice(pools.length), scope), asker.symbols);
    return typeof found === "number" ? checkDigits(found) : found;
  };
  if (asker.node.kind === "Query") return memoised((values) => answer(values, new Map()), parts);
  const [outer, known] = [[...asker.inner.needs], new Map()];
  /** @param {Scope} scope */
  const run = (scope) => {
    const values = parts.map((part) => part.run(scope));
    const key = keyOf([...values, ...outer.map((each) => scope.get(each))]);
    if (!known.has(key)) known.set(key, answer(values, scope));
    return known.get(key);
  };
  return composed(run, [...parts, asker.inner], true);
}
