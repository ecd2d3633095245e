// What terms and pools need before their dice are rolled: their numbers, their inner rolls, and other pools.

import { charge, paced, spread } from "../../budget.js";
import { Mixture } from "../../counting/combine.js";
import { hands, marked } from "../../counting/listing.js";
import { keepsAll } from "../../counting/parts.js";
import { TooLarge } from "../../limits.js";
import { is, sameness } from "../syntax/tree.js";
import { innerRolls, termNumbers } from "../syntax/walk.js";
import { message } from "../wording.js";
import { casesOf, rolled } from "./code.js";
import { KnownTerm } from "./terms.js";
/** @import { Hand } from "../../counting/hands.js" */
/** @import { Part } from "../../counting/parts.js" */
/** @import { Span } from "../syntax/source.js" */
/** @import { Node, Pool, Term } from "../syntax/tree.js" */
/** @import { Scope } from "./code.js" */
/** @import { Compiler } from "./compiler.js" */
/** @import { Dice } from "./terms.js" */

let serials = 0;

/** A pool whose dice have no faces yet. Whatever takes it rolls it afresh, or asks its questions face by face. */
export class Unrolled {
  order = [1, serials++];
  /** @type {Map<Hand, bigint> | undefined} */
  listed;

  /** @param {{part: Part, span?: Span}[]} placed Each part, with the place that kept some of its dice. */
  constructor(placed) {
    this.placed = placed;
  }

  toString() {
    return `@${this.order[1]}`;
  }

  /** Refuses to keep one of two equal numbers, where that would choose between these symbols. @param {string[]} [symbols] */
  parts(symbols) {
    for (const { part, span } of this.placed) {
      if (!span || symbols?.length === 0 || part.kind !== "Rolled" || keepsAll(part)) continue;
      const faces = new Set(part.kinds.flatMap((kind) => [...kind.faces.keys()].map((each) => marked(each, symbols))));
      if (faces.size > new Map(faces).size) throw span.error("tied_symbols");
    }
    return this.placed.map(({ part }) => part);
  }

  get hands() {
    return (this.listed ??= blaming(smallerPool, () => hands(this.parts())));
  }
}

/** @param {Hand | Unrolled} pool */
export function unrolled(pool) {
  return pool instanceof Unrolled ? pool : new Unrolled([{ part: pool }]);
}

/** @param {Hand | Unrolled} pool */
export function handsOf(pool) {
  return pool instanceof Unrolled ? pool.hands : new Map([[pool, 1n]]);
}

/** Says what to make smaller, unless something inside has. @template T @param {() => string} fix @param {() => T} work */
export function blaming(fix, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLarge) error.fix ||= fix();
    throw error;
  }
}

export function smallerPool() {
  return message("smaller_pool");
}

/** The code of everything that the members of some pools need, and of some more numbers. */
export class Operands {
  /** @param {Compiler} compiler @param {Pool} members @param {Node[]} numbers */
  constructor(compiler, members, numbers = []) {
    this.evaluation = compiler.evaluation;
    /** @type {Node[]} */
    this.nodes = [...members.flatMap((each) => (is(each, "Term") ? termNumbers(each) : [each])), ...numbers];
    this.rolls = [...new Set(members)].flatMap((term) =>
      is(term, "Term") ? alike(innerRolls(term)).map((each) => ({ term, ...each })) : [],
    );
    this.parts = compiler.parts([...this.nodes, ...this.rolls.map((each) => each.roll)]);
    this.values = this.parts.slice(0, this.nodes.length);
    this.hasOneCase = this.values.every((part) => part.rollsNoDice);
  }

  /** @param {Scope} scope @returns {[Case, bigint][]} */
  cases(scope) {
    const made = new Map();
    return casesOf(this.values, scope).map(([values, weight]) => [new Case(this, values, scope, made), weight]);
  }

  /** Do the work for each case. @template T @param {Scope} scope @param {(each: Case) => Map<T, bigint>} work @returns {Map<T, bigint>} */
  mixed(scope, work) {
    const cases = this.cases(scope);
    if (cases.length === 1 && cases[0][1] === 1n) return work(cases[0][0]);
    const mixture = new Mixture();
    paced(spread(cases), ([each, weight]) => {
      charge(100);
      mixture.add(weight, work(each));
    });
    return this.evaluation.mixed(mixture)[0];
  }
}

/** One value for each of the operands. */
export class Case {
  /** @param {Operands} operands @param {any[]} values @param {Scope} scope @param {Map<Term, Dice>} made */
  constructor(operands, values, scope, made) {
    this.operands = operands;
    /** @param {Node} node */
    this.value = (node) => (typeof node === "number" ? node : values[operands.nodes.indexOf(node)]);
    this.scope = scope;
    this.made = made;
  }

  /** @param {Term} term */
  term(term) {
    const { rolls, parts, nodes, evaluation } = this.operands;
    const dice = () => {
      const found = this.made.get(term) ?? [];
      for (const [i, each] of this.made.has(term) ? [] : rolls.entries())
        if (each.term === term) found.push([rolled(parts[nodes.length + i])(this.scope), each.times]);
      this.made.set(term, found);
      return found;
    };
    return new KnownTerm(term, this.value, dice, evaluation);
  }

  /** @param {Pool} members */
  pool(members) {
    return new Unrolled(
      members.flatMap((each) =>
        is(each, "Term") ? [{ part: this.term(each).part(), span: each.span }] : unrolled(this.value(each)).placed,
      ),
    );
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
