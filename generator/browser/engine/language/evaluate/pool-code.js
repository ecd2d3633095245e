// Compiles terms, pools and the questions put to them.

import { charge, paced, spread } from "../../budget.js";
import { Mixture, relabelled } from "../../counting/combine.js";
import { fromWays } from "../../counting/distribution.js";
import { inOrder } from "../../counting/integers.js";
import * as pools from "../../counting/pools.js";
import { QUESTIONS, overFaces, totalOf } from "../../counting/questions.js";
import { quoted } from "../../errors.js";
import { TooLarge } from "../../limits.js";
import { hasOnlySymbols } from "../syntax/pools.js";
import { NotationError } from "../syntax/source.js";
import { is, sameness } from "../syntax/tree.js";
import { innerRolls, listedFaces, termNumbers } from "../syntax/walk.js";
import { message } from "../wording.js";
import { faceTest, withinDigits } from "./arithmetic.js";
import { composed, casesOf, rolled } from "./code.js";
import { countedSymbols, planned, symbolsIn } from "./pool-questions.js";
import { KnownTerm } from "./terms.js";

/**
 * @typedef {import("./compiler.js").Compiler} Compiler
 * @typedef {import("./code.js").Code} Code
 * @typedef {import("./code.js").Scope} Scope
 * @typedef {import("../syntax/tree.js").Node} Node
 * @typedef {import("../syntax/tree.js").Term} Term
 * @typedef {import("../syntax/tree.js").Pool} Pool
 * @typedef {import("../syntax/tree.js").Value} Value
 * @typedef {(term: Term) => KnownTerm} Known
 */

/** The code of everything that some terms and questions need before their dice are rolled. */
class Operands {
  /** @param {Compiler} compiler @param {Pool} members @param {Node[]} numbers */
  constructor(compiler, members, numbers = []) {
    const terms = members.filter((member) => member.kind === "Term");
    this.evaluation = compiler.evaluation;
    this.numbers = [...terms.flatMap(termNumbers), ...numbers.filter((number) => !is(number, "AnyOf"))];
    this.rolls = terms.flatMap((term) => alike(innerRolls(term)).map((each) => ({ term, ...each })));
    const hands = members.filter((member) => member.kind === "Name");
    this.parts = compiler.parts([...this.numbers, ...this.rolls.map((each) => each.roll), ...hands]);
  }

  /** @param {Scope} scope */
  cases(scope) {
    /** @type {Map<Term, import("./terms.js").Dice>} */
    const made = new Map();
    /** @param {Term} term */
    const rollsOf = (term) => {
      const dice = made.get(term) ?? [];
      for (const [i, each] of made.has(term) ? [] : this.rolls.entries())
        if (each.term === term) dice.push([rolled(this.parts[this.numbers.length + i])(scope), each.times]);
      made.set(term, dice);
      return dice;
    };
    return casesOf(this.parts.slice(0, this.numbers.length), scope).map(([values, weight]) => {
      /** @type {Value} */
      const value = (number) => (typeof number === "number" ? number : values[this.numbers.indexOf(number)]);
      /** @type {Known} */
      const known = (term) => new KnownTerm(term, value, () => rollsOf(term), this.evaluation);
      return { value, known, weight };
    });
  }

  /**
   * Do the work for each value that the numbers can take.
   * @template T @param {Scope} scope @param {(value: Value, known: Known) => Map<T, bigint>} work @returns {Map<T, bigint>}
   */
  mixed(scope, work) {
    const cases = this.cases(scope);
    if (cases.length === 1 && cases[0].weight === 1n) return work(cases[0].value, cases[0].known);
    const mixture = new Mixture();
    paced(spread(cases), ({ value, known, weight }) => {
      charge(100);
      mixture.add(weight, work(value, known));
    });
    return this.evaluation.mixed(mixture)[0];
  }
}

/** Each different roll, with how often it is listed. @param {Node[]} rolls */
function alike(rolls) {
  /** @type {Map<string, {roll: Node, times: number}>} */
  const found = new Map();
  for (const roll of rolls) {
    const key = rolls.length > 1 ? sameness(roll) : "";
    const each = found.get(key) ?? { roll, times: 0 };
    found.set(key, { ...each, times: each.times + 1 });
  }
  return [...found.values()];
}

/** Says what to make smaller, unless something inside has. @template T @param {() => string} fix @param {() => T} work */
function blaming(fix, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLarge) error.fix ||= fix();
    throw error;
  }
}

const smallerPool = () => message("smaller_pool");

/** @param {Compiler} compiler @param {Term} term */
export function termCode(compiler, term) {
  if (hasOnlySymbols(term)) throw term.span.error("only_symbols", { symbol: listedFaces(term).at(-1)?.symbols[0] });
  const operands = new Operands(compiler, [term]);
  const plain = operands.parts.slice(0, operands.numbers.length).every((part) => part.rollsNoDice);
  /** @param {Scope} scope */
  const total = (scope) =>
    plain
      ? operands.cases(scope)[0].known(term).total()
      : fromWays(operands.mixed(scope, (_, known) => known(term).total().table));
  const fix = () => message("smaller_term", { term: quoted(term.span.typed, 40) });
  return composed((scope) => blaming(fix, () => withinDigits(total(scope))), operands.parts);
}

/**
 * A question that was not asked in advance: of terms, or of hands that have been listed.
 * @param {Compiler} compiler @param {import("../syntax/tree.js").Question} question @returns {Code}
 */
export function questionCode(compiler, question) {
  const ask = asking(compiler, { pools: question.pools, questions: [[question, [...question.pools.keys()]]], body: 0 });
  if (ask.rollsNoDice && question.pools.flat().every((member) => member.kind === "Name"))
    return { ...ask, run: (scope) => [...ask.run(scope).keys()][0][0] };
  return {
    ...ask,
    rollsNoDice: false,
    run: (scope) => withinDigits(fromWays(relabelled(ask.run(scope), ([answer]) => answer))),
  };
}

/** @param {Compiler} compiler @param {import("../syntax/tree.js").LetPool} node @param {boolean} last */
export function letPoolCode(compiler, node, last) {
  const plan = planned(node);
  if (!plan) return listing(compiler, node, last);
  const keys = plan.questions.map(sameness);
  const answered = new Map(plan.questions.map(([each], i) => [each, plan.questions[keys.indexOf(keys[i])][0]]));
  const questions = plan.questions.filter(([each]) => answered.get(each) === each);
  const [ask, names] = [asking(compiler, { ...plan, questions }), questions.map(([each]) => each)];
  const [, body] = compiler.evaluation.shared(
    [{ ...ask, rollsNoDice: true }, compiler.knowing(answered).code(plan.body, last)],
    names,
  );
  /** @type {Code | undefined} */
  let listed;
  /** @param {Scope} scope */
  const run = (scope) => {
    let cases;
    try {
      cases = [...ask.run(scope)].sort(([a], [b]) => inOrder(a, b));
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      // The question at fault may be one that the body never comes to.
      return (listed ??= listing(compiler, node, last)).run(scope);
    }
    return compiler.evaluation.overCases(cases, names, body, scope, smallerPool());
  };
  return composed(run, [ask, body], false, names);
}

/** @param {Compiler} compiler @param {import("../syntax/tree.js").LetPool} node @param {boolean} last */
function listing(compiler, node, last) {
  const [operands, symbols] = [new Operands(compiler, node.pool), symbolsIn(node.body)];
  const [body] = compiler.evaluation.shared([...operands.parts, compiler.code(node.body, last)], [node.name]).slice(-1);
  /** @param {Scope} scope */
  const run = (scope) => {
    const hands = blaming(smallerPool, () =>
      operands.mixed(scope, (_, known) => pools.hands(partsOf(node.pool, known, scope, symbols), symbols)),
    );
    const sorted = [...hands]
      .map(([rows, n]) => ({ rows, n, flat: rows.flat(2) }))
      .sort((a, b) => inOrder(a.flat, b.flat));
    /** @type {import("./code.js").Case[]} */
    const cases = sorted.map(({ rows, n }) => [[{ kind: "Hand", rows, symbols }], n]);
    return compiler.evaluation.overCases(cases, [node.name], body, scope, smallerPool());
  };
  return composed(run, [...operands.parts, body], false, [node.name]);
}

/**
 * Its code gives the ways by each question's answer. It has `rollsNoDice` if its numbers are all plain.
 * @param {Compiler} compiler @param {import("./pool-questions.js").Plan} plan @returns {Code}
 */
function asking(compiler, plan) {
  const asked = plan.questions.map(([each]) => each);
  const operands = new Operands(
    compiler,
    plan.pools.flat(),
    asked.flatMap((each) => (each.kind === "Query" ? each.numbers : [])),
  );
  const values = asked.map((each) => compiler.code(each.kind === "OverFaces" ? each.value : 0));
  const symbols = countedSymbols(asked);
  /** @param {Scope} scope @param {Value} value @param {Known} known */
  const work = (scope, value, known) => {
    const made = plan.questions.map(([each, places], i) => ({
      question:
        each.kind === "Query"
          ? query(each, value)
          : overFaces(each.function, faceValue(compiler, each, values[i], scope)),
      pools: places,
      column: each.kind === "Query" ? symbols.indexOf(each.symbol) + 1 : 0,
    }));
    return pools.answers(
      plan.pools.map((pool) => partsOf(pool, known, scope, symbols)),
      made,
      symbols,
    );
  };
  const inner = asked.map((each, i) =>
    composed(values[i].run, [values[i]], true, each.kind === "OverFaces" ? each.names : []),
  );
  const code = composed(
    (scope) => blaming(smallerPool, () => operands.mixed(scope, (value, known) => work(scope, value, known))),
    [...operands.parts, ...inner],
  );
  return {
    ...code,
    rollsNoDice: operands.parts.every((part) => part.rollsNoDice),
    steps: code.steps + 60,
    height: code.height + 5,
  };
}

/** @param {Pool} pool @param {Known} known @param {Scope} scope @param {string[]} symbols @returns {import("../../counting/parts.js").Part[]} */
function partsOf(pool, known, scope, symbols) {
  return pool.map((member) => (member.kind === "Name" ? scope.get(member.name) : known(member).part(symbols)));
}

/** @param {import("../syntax/tree.js").Query} node @param {Value} value */
function query(node, value) {
  if (node.symbol) return totalOf(() => 1);
  if (node.comparison) return totalOf(faceTest({ comparison: node.comparison, number: node.numbers[0] }, value));
  const [number] = node.numbers.map(value);
  if (number < 0) throw node.span.error("negative_rank");
  return QUESTIONS[node.function](number);
}

/** @param {Compiler} compiler @param {import("../syntax/tree.js").OverFaces} node @param {Code} code @param {Scope} scope */
function faceValue(compiler, node, code, scope) {
  const inner = compiler.evaluation.innerScope(scope, node.names);
  return (/** @type {number[]} */ ...shown) => {
    charge(code.steps + 10);
    node.names.forEach((name, i) => inner.set(name, shown[i]));
    const { outcomes } = rolled(code)(inner);
    if (outcomes.length > 1) throw node.span.error("dice_over_faces");
    return outcomes[0];
  };
}
