// Bounds the outcomes that cutting off an endless roll may have changed, by interval arithmetic on the tree.
// The bounds may be too wide, which shows an impossible result as "<0.01%", but are never too narrow.

import { charge } from "../../budget.js";
import * as intervals from "../../counting/intervals.js";
import { EVERYTHING, ZERO, hull, interval, negated, overlaps, plus, times, truth } from "../../counting/intervals.js";
import { NotationError } from "../syntax/source.js";
import { addsDice, explosionOf, is } from "../syntax/tree.js";
import { callsItself, children, innerRolls, listedFaces, namesBound } from "../syntax/walk.js";
import { COMPARISONS } from "./arithmetic.js";
import { LEAST_DEPTH, RolledDie } from "./die.js";
/** @import { Faces } from "../../counting/faces.js" */
/** @import { Interval } from "../../counting/intervals.js" */
/** @import { Node, Pool, Query, Rule, Term } from "../syntax/tree.js" */
/** @import { Evaluation } from "./code.js" */

/**
 * @typedef {{every: Interval, cut?: Interval, fields?: Reach[]}} Reach In the true game, in the cases that were cut off,
 *   and for each field of a record.
 * @typedef {{size: Reach, face: Reach}} Dice A pool: how many dice it has, and what each may show.
 * @typedef {Map<string, any>} Names A Reach or Dice for each.
 */

const PASSES_BEFORE_WIDENING = 3;
const COUNT = interval(0, Infinity);

/** A rule that calls itself is gone over again, until its bounds stop growing. @param {Node} node @param {Evaluation} evaluation */
export function reachOf(node, evaluation) {
  for (const bounds = new Bounds(evaluation); ; bounds.passes++) {
    [bounds.grew, bounds.visited] = [false, new Set()];
    const reach = bounds.of(node, new Map());
    if (!bounds.grew) return reach;
  }
}

/** A case is cut off if any one of the parts is. @param {(...parts: Interval[]) => Interval} apply @param {...Reach} parts @returns {Reach} */
function lifted(apply, ...parts) {
  const every = parts.map((part) => part.every);
  const cuts = parts.flatMap(({ cut }, i) => (cut ? [apply(...every.map((each, j) => (i === j ? cut : each)))] : []));
  return { every: apply(...every), cut: cuts.length ? hull(...cuts) : undefined };
}

/** @param {...Reach} parts @returns {Reach} */
function either(...parts) {
  const cuts = parts.flatMap(({ cut }) => cut ?? []);
  const each = parts.flatMap(({ fields }) => (fields ? [fields] : []));
  const fields = each.length < parts.length ? undefined : each[0].map((_, i) => either(...each.map((all) => all[i])));
  return { every: hull(...parts.map((part) => part.every)), cut: cuts.length ? hull(...cuts) : undefined, fields };
}

/** @param {Interval} every @param {...Reach} parts @returns {Reach} */
function anywhere(every, ...parts) {
  return { every, cut: parts.some((part) => part.cut) ? every : undefined };
}

/** @param {Reach[]} fields @returns {Reach} */
function record(fields) {
  return { ...anywhere(EVERYTHING, ...fields), fields };
}

/** @param {Reach} reach @returns {Reach} */
function allCut({ every, fields }) {
  return { every, cut: every, fields: fields?.map(allCut) };
}

/** @param {Reach} left @param {string} sign @param {Reach} right @returns {Reach} */
function operation(left, sign, right) {
  const [ours, theirs] = [left.fields, right.fields];
  if (!sign.startsWith("record") || !ours || !theirs) return lifted(operator(sign), left, right);
  return record(ours.map((field, i) => operation(field, sign.slice(-1), theirs[i])));
}

/** @param {string} sign @returns {(a: Interval, b: Interval) => Interval} */
function operator(sign) {
  if (sign.startsWith("is")) sign = sign === "is" ? "==" : "!=";
  if (sign in COMPARISONS)
    return (a, b) => {
      const gap = plus(a, negated(b));
      const orders = [gap.low < 0, overlaps(gap, ZERO), gap.high > 0].flatMap((may, i) => (may ? [i - 1] : []));
      return hull(...orders.map((order) => interval(COMPARISONS[sign](order, 0))));
    };
  if (sign === "^") return ({ low }) => (low >= 0 ? interval(Math.min(low, 1), Infinity) : EVERYTHING);
  if (sign === "and" || sign === "or") return (a, b) => FUNCTIONS[sign === "and" ? "min" : "max"](truth(a), truth(b));
  if (sign === "+" || sign === "-") return (a, b) => plus(a, sign === "+" ? b : negated(b));
  return sign === "*" ? times : sign.endsWith("/") ? intervals.divided : () => EVERYTHING;
}

/** @type {Record<string, (...parts: Interval[]) => Interval>} */
const FUNCTIONS = {
  min: intervals.lowest,
  max: intervals.highest,
  negate: negated,
  abs: (a) => intervals.highest(a, negated(a), ZERO),
  mod: (_, b) => interval(Math.min(b.low + 1, 0), Math.max(b.high - 1, 0)),
  floor: hull,
  ceil: hull,
  best: hull,
  worst: hull,
};

/** @param {unknown} bounds */
function written(bounds) {
  return JSON.stringify(bounds, (_, value) => (typeof value === "number" ? String(value) : value));
}

class Bounds {
  passes = 1;
  grew = false;
  /** @type {Map<string, Reach>} */
  calls = new Map();
  /** @type {Set<string>} */
  visited = new Set();
  /** @type {Map<Rule, Reach[]>} The arguments of each rule's innermost call. */
  open = new Map();

  /** @param {Evaluation} evaluation */
  constructor({ depth, cutRules, nameRanks }) {
    this.nameRanks = nameRanks;
    this.depth = depth;
    this.cutRules = cutRules;
  }

  /** @param {Node} node @param {Names} names @returns {Reach} */
  of(node, names) {
    charge(40);
    if (typeof node === "number") return { every: interval(node) };
    switch (node.kind) {
      case "AnyOf":
        return { every: hull(...node.ranges.map(([low, high]) => interval(low, high))) };
      case "Name": {
        const known = names.get(node.name);
        return known.every ? known : anywhere(EVERYTHING, known.size, known.face);
      }
      case "Term":
        return this.total(node, names);
      case "Chain":
        return node.rest.reduce(
          (reach, [sign, operand]) => operation(reach, sign, this.of(operand, names)),
          this.of(node.first, names),
        );
      case "Label":
        if (!this.nameRanks.has(node.text)) this.nameRanks.set(node.text, this.nameRanks.size);
        return { every: interval(Number(this.nameRanks.get(node.text))) };
      case "Record":
        return record(this.each(children(node), names));
      case "Field": {
        const whole = this.of(node.record, names);
        return whole.fields?.[node.place] ?? anywhere(EVERYTHING, whole);
      }
      case "Call": {
        const parts = this.each(node.arguments, names);
        if (node.function in FUNCTIONS) return lifted(FUNCTIONS[node.function], ...parts);
        const [count, { fields }] = parts;
        if (!fields) return anywhere(EVERYTHING, ...parts);
        return record(fields.map((field) => anywhere(times(count.every, field.every), count, field)));
      }
      case "Let":
        return this.of(node.body, new Map(names).set(node.name, this.of(node.value, names)));
      case "LetPool":
        return this.of(node.body, new Map(names).set(node.name, this.pool(node.pool, names)));
      case "If":
        return this.conditional([...node.rows, [1, node.otherwise]], names);
      case "Given":
        return this.conditional([[node.test, node.value]], names);
      case "Query":
        return this.query(node, names);
      case "Invoke":
        return this.invoke(node.rule, this.each(node.arguments, names));
    }
    const [inner, parts] = [new Map(names), children(node)];
    for (const name of namesBound(node)) inner.set(name, { every: EVERYTHING });
    return anywhere(EVERYTHING, ...this.each(parts.slice(0, -1), names), ...this.each(parts.slice(-1), inner));
  }

  /** @param {Node[]} nodes @param {Names} names */
  each(nodes, names) {
    return nodes.map((node) => this.of(node, names));
  }

  /** @param {[Node, Node][]} rows @param {Names} names */
  conditional(rows, names) {
    const results = [];
    let afterACut = false;
    for (const [test, then] of rows) {
      const holds = lifted(truth, this.of(test, names));
      if (holds.every.high) {
        const result = this.of(then, names);
        results.push(afterACut || holds.cut?.high ? allCut(result) : result);
      }
      if (holds.every.low) break;
      afterACut ||= holds.cut?.low === 0;
    }
    return results.length ? either(...results) : { every: ZERO };
  }

  /** @param {Rule} rule @param {Reach[]} given */
  invoke(rule, given) {
    const [recursive, outer] = [callsItself(rule), this.open];
    // An argument that changes on the way round may come to anything.
    const old = outer.get(rule) ?? given;
    const values = given.map((each, i) => (written(each) === written(old[i]) ? each : anywhere(EVERYTHING, each)));
    const call = written([rule.id, values]);
    const before = this.calls.get(call) ?? { every: ZERO };
    if (this.visited.has(call)) return before;
    this.visited.add(call);
    this.open = new Map(outer).set(rule, values);
    let after = this.of(rule.body, new Map(rule.parameters.map((name, i) => [name, values[i]])));
    this.open = outer;
    const least = this.cutRules.get(rule);
    if (least !== undefined)
      after = either(after, { every: after.every, cut: interval(after.every.low >= 0 ? least : -Infinity, Infinity) });
    if (recursive && written((after = either(before, after))) !== written(before)) {
      this.grew = true;
      if (this.passes > PASSES_BEFORE_WIDENING)
        after = { every: widened(before.every, after.every), cut: after.cut && widened(before.cut, after.cut) };
    }
    this.calls.set(call, after);
    return after;
  }

  /** @param {Query} node @param {Names} names */
  query(node, names) {
    const [pools, numbers] = [node.pools.map((pool) => this.pool(pool, names)), this.each(node.numbers, names)];
    const [size, face] = [pools[0].size.every, pools[0].face.every];
    const least = ["largest_set", "straight"].includes(node.function) ? Math.min(size.low, 1) : 0;
    let every = node.function === "nth" ? hull(face, ZERO) : interval(least, node.symbol ? Infinity : size.high);
    if (["sum", "highest", "lowest"].includes(node.function))
      every = times(intervals.lowest(size, ...numbers.map((each) => each.every)), face);
    return anywhere(every, ...numbers, ...pools.flatMap((pool) => [pool.size, pool.face]));
  }

  /** @param {Pool} pool @param {Names} names @returns {Dice} */
  pool(pool, names) {
    return pool
      .map((each) => this.member(each, names))
      .reduce((a, b) => ({ size: lifted(plus, a.size, b.size), face: either(a.face, b.face) }));
  }

  /** @param {Node} member @param {Names} names @returns {Dice} */
  member(member, names) {
    if (is(member, "Term")) return this.dice(member, names);
    const found = is(member, "Name") ? names.get(member.name) : this.of(member, names);
    return found.size ? found : { size: anywhere(COUNT, found), face: anywhere(EVERYTHING, found) };
  }

  /** @param {Term} term @param {Names} names @returns {Dice} */
  dice(term, names) {
    const [size, total] = [this.kept(term, names), this.die(term, names)];
    if (term.source.kind !== "Die" || !addsDice(term.source)) return { size, face: total };
    const face = anywhere(this.face(term, names).every, total);
    return { size: anywhere(interval(size.every.low, Infinity), size, total), face };
  }

  /** @param {Term} term @param {Names} names */
  kept(term, names) {
    const count = this.of(term.count, names);
    const size = term.keeps.reduce((left, { drops, number }) => {
      return drops ? lifted(operator("-"), left, this.of(number, names)) : this.of(number, names);
    }, count);
    return anywhere(intervals.highest(size.every, ZERO), size, count);
  }

  /** @param {Term} term @param {Names} names @returns {Reach} */
  total(term, names) {
    const [size, die, { source, successes, keeps }] = [this.kept(term, names), this.die(term, names), term];
    if (successes) {
      const tests = [successes.success, successes.failure].flatMap((each) => (each ? this.of(each.number, names) : []));
      const dice = source.kind === "Die" && addsDice(source) ? COUNT : size.every;
      return anywhere(times(dice, interval(successes.failure ? -1 : 0, 1)), size, die, ...tests);
    }
    const every = times(size.every, die.every);
    if (size.cut || !die.cut || keeps.some((keep) => keep.highest === keep.drops)) return anywhere(every, size, die);
    // The die that was cut off is kept, or else one that is higher still.
    const others = times(intervals.highest(plus(size.every, interval(-1)), ZERO), die.every);
    const cut = plus(keeps.length ? interval(die.cut.low, die.every.high) : die.cut, others);
    return { every, cut: size.every.low ? cut : hull(cut, ZERO) };
  }

  /** Whatever one roll of one of its dice may show. @param {Term} term @param {Names} names */
  face(term, names) {
    const { source } = term;
    if (!("faces" in source)) return either(...this.each(innerRolls(term), names));
    const listed = listedFaces(term).flatMap(({ first, last }) => [first ?? 0, last ?? first ?? 0]);
    const modifiers = source.kind === "Die" ? source.modifiers : [];
    const ends = source.kind === "Die" && source.sides !== null ? [1, source.sides] : listed;
    const bounds = modifiers.flatMap((each) => (each.kind === "Clamp" ? [each.bound] : []));
    const { low, high } = hull(...this.each([...ends, ...bounds], names).map((each) => each.every));
    const penalty = +modifiers.some((each) => each.kind === "Explode" && each.style === "!p");
    return anywhere(interval(low - penalty, high), ...this.each(children(term), names));
  }

  /** The total of one of its dice. @param {Term} term @param {Names} names @returns {Reach} */
  die(term, names) {
    const [face, die] = [this.face(term, names), term.source];
    const explode = die.kind === "Die" && explosionOf(die);
    if (!explode) return face;
    if (explode.style === "xo") return anywhere(times(interval(1, 2), face.every), face);
    let [first, going, rolls] = [face.every, face.every, LEAST_DEPTH + 1];
    const numbers = children(term).filter((number) => number !== term.count);
    try {
      if (this.each(numbers, names).every(({ every }) => every.low === every.high)) {
        const rolled = new RolledDie(die, (number) => this.of(number, names).every.low, term.span, this.depth);
        const explosion = rolled.explosion();
        if (!explosion.going.size) return face;
        first = extent(new Map([...explosion.going, ...explosion.stopping]));
        [going, rolls] = [extent(explosion.added(explosion.going)), explosion.depth + 1];
      }
    } catch (error) {
      if (!(error instanceof NotationError)) throw error; // Otherwise the die is one that was never rolled.
    }
    const more = times(COUNT, face.every);
    const every = plus(first, more);
    /** @type {Reach} */
    let total = { every, cut: face.cut ? every : plus(times(interval(rolls), going), more) };
    for (const later of addsDice(die) ? [] : die.modifiers.slice(die.modifiers.indexOf(explode) + 1)) {
      if (later.kind !== "Clamp") total = allCut(total);
      else total = lifted(FUNCTIONS[later.side === "min" ? "max" : "min"], total, this.of(later.bound, names));
    }
    return total;
  }
}

/** @param {Faces} faces */
function extent(faces) {
  return [...faces.keys()].map(([number]) => interval(number)).reduce((a, b) => hull(a, b));
}

/** @param {Interval | undefined} before @param {Interval} after */
function widened(before, after) {
  const { low, high } = before ?? after;
  return interval(after.low < low ? -Infinity : after.low, after.high > high ? Infinity : after.high);
}
