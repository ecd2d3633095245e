// What to do at the first `best` or `worst` that a roll comes to, for each case of what was rolled before it.

import { splits } from "../counting/hands.js";
import { inOrder } from "../counting/integers.js";
import { listed } from "../words.js";
import { written } from "./evaluate/calls.js";
import { LOOPS, casesOf, rolled } from "./evaluate/code.js";
import { Compiler } from "./evaluate/compiler.js";
import { withPoolsRolled } from "./evaluate/invoking.js";
import { handsCode, inAdvance } from "./evaluate/named-pools.js";
import { eachValue, wholeNumbers } from "./evaluate/options.js";
import { planned } from "./evaluate/planning.js";
import { isTest } from "./in-words.js";
import { is, sameness } from "./syntax/tree.js";
import { callsItself, children, descendants, namesBound, rollsDice, rulesReached } from "./syntax/walk.js";
import { words } from "./wording.js";
/** @import { Ratio } from "../ratio.js" */
/** @import { Calls } from "./evaluate/calls.js" */
/** @import { Scope } from "./evaluate/code.js" */
/** @import { Call, If, Given, Invoke, LetPool, Node, OverRange, OverSplits } from "./syntax/tree.js" */

/**
 * @typedef {object} Choice
 * @property {string} when What was rolled. Empty if it makes no difference.
 * @property {string[]} best More than one if they are exactly as good.
 * @property {{text: string, mean: Ratio}[]} options Best first. Empty if several cases were merged, as their means differ.
 * @property {boolean} isChance Whether each mean is the chance of a test.
 * @property {{name: string, value: string}[]} [rolled] Those in `when`.
 * @typedef {{name: string, value: unknown, roll?: Node}[]} Seen
 * @typedef {{compiler: Compiler, scope: Scope, seen: Seen, depth: number}} Place
 * @typedef {{seen: Seen, choice: Choice}} Case
 */

const MOST_CASES = 3000;
const DEEPEST = 100;
const TOO_MANY = Symbol(); // No reader would go through that many cases.

/** @param {Node} node */
function isChoice(node) {
  return is(node, "Call", "OverRange", "OverSplits") && (node.function === "best" || node.function === "worst");
}

/** @param {Node} node @param {Calls} calls Those that worked the node out, so that each option's worth is already known. */
export function choices(node, calls) {
  const search = new Search();
  try {
    search.visit(node, { compiler: new Compiler(calls.evaluation, calls), scope: emptyScope(), seen: [], depth: 0 });
  } catch (error) {
    if (error === TOO_MANY) return [];
    throw error;
  }
  return merged(search.found);
}

function emptyScope() {
  return new Map().set(LOOPS, new Map());
}

class Search {
  /** @type {Case[]} */
  found = [];
  cases = 0;
  visited = new Set();
  /** @type {Record<string, Map<Node, any>>} */
  known = {};

  /** @template T @param {string} what @param {Node} node @param {() => T} make @returns {T} */
  once(what, node, make) {
    const known = (this.known[what] ??= new Map());
    return (known.has(node) ? known : known.set(node, make())).get(node);
  }

  /** @param {Node} node @param {Place} place */
  code(node, { compiler }) {
    return this.once("code", node, () => compiler.code(node));
  }

  /** @param {Node} node */
  leadsToOne(node) {
    const bodies = () => [node, ...[...rulesReached(node)].map((rule) => rule.body)];
    return this.once("chooses", node, () => bodies().flatMap(descendants).some(isChoice));
  }

  /** @param {Node} node @param {Place} outer */
  visit(node, outer) {
    if (!this.leadsToOne(node)) return;
    if (outer.depth > DEEPEST) throw TOO_MANY;
    const place = { ...outer, depth: outer.depth + 1 };
    const earlier = namesBound(node).length ? children(node).slice(0, -1) : children(node);
    const first = earlier.find((each) => this.leadsToOne(each));
    if (is(node, "Call", "OverRange", "OverSplits") && ["best", "worst"].includes(node.function))
      this.atChoice(node, place);
    else if (is(node, "If", "Given")) this.branches(node, place);
    else if (first !== undefined) this.visit(first, place);
    else if (is(node, "LetPool")) this.afterPool(node, place);
    else if (is(node, "Invoke")) this.inRule(node, place);
    else if (is(node, "Let")) {
      const cases = casesOf([this.code(node.value, place)], place.scope).map(([values]) => values);
      this.each(node.body, place, [node.name], [node.name], [node.value], cases);
    }
  }

  /** @param {If | Given} node @param {Place} place */
  branches(node, place) {
    for (const [test, then] of node.kind === "If" ? [...node.rows, [1, node.otherwise]] : [[node.test, node.value]]) {
      if (this.leadsToOne(test)) return this.visit(test, place);
      const { outcomes } = rolled(this.code(test, place))(place.scope);
      if (outcomes.some(Boolean)) this.visit(then, place);
      if (outcomes.every(Boolean)) return;
    }
  }

  /** @param {Invoke} node @param {Place} place */
  inRule({ rule, arguments: given }, place) {
    const every = casesOf(
      given.map((each) => this.code(each, place)),
      place.scope,
    ).flatMap(([values]) => withPoolsRolled(values));
    const calls = [...new Set(every.map(([values]) => place.compiler.calls.expect(rule, values)))];
    const cases = calls.filter((call) => !this.visited.has(call) || !callsItself(rule)).map(({ values }) => values);
    for (const call of calls) this.visited.add(call);
    this.each(
      rule.body,
      { ...place, scope: emptyScope() },
      rule.parameters,
      rule.parameters,
      given,
      cases.sort(inOrder),
    );
  }

  /** @param {LetPool} node @param {Place} place */
  afterPool(node, place) {
    const plan = this.once("plan", node, () => planned(node));
    if (!plan || plan.late.length) {
      const cases = handsCode(place.compiler, node)
        .run(place.scope)
        .map((/** @type {any[]} */ [values]) => values);
      return this.each(node.body, place, [node.name], [node.name], [], cases);
    }
    const { asking, names, knowing } = this.once("asking", node, () => inAdvance(place.compiler, plan));
    const [typed, cases] = [names.map(({ span }) => span.typed), [...asking.ways(place.scope).keys()].sort(inOrder)];
    this.each(plan.body, { ...place, compiler: knowing }, names, typed, names, cases);
  }

  /**
   * The body for each case of some values. Those that never differ were not rolled.
   * @param {Node} body @param {Place} place @param {unknown[]} keys @param {string[]} names @param {Node[]} rolls @param {unknown[][]} cases
   */
  each(body, place, keys, names, rolls, cases) {
    const varying = [...keys.keys()].filter((i) => cases.some((values) => String(values[i]) !== String(cases[0][i])));
    for (const values of cases) {
      if (varying.length && ++this.cases > MOST_CASES) throw TOO_MANY;
      const scope = new Map(place.scope);
      keys.forEach((key, i) => scope.set(key, values[i]));
      const seen = varying.map((i) => ({ name: names[i].replaceAll("'", ""), value: values[i], roll: rolls[i] }));
      this.visit(body, { ...place, scope, seen: [...place.seen, ...seen] });
    }
  }

  /** @param {Call | OverRange | OverSplits} node @param {Place} place */
  atChoice(node, place) {
    const options = node.kind === "Call" ? this.listedOptions(node, place) : this.optionsFor(node, place);
    if (!options.length) return;
    /** @type {(a: {mean: Ratio}, b: {mean: Ratio}) => number} */
    const byWorth = ({ mean: a }, { mean: b }) => inOrder(a.n * b.d, b.n * a.d) * (node.function === "best" ? -1 : 1);
    options.sort(byWorth);
    const best = [...new Set(options.filter((each) => !byWorth(each, options[0])).map(({ text }) => text))];
    const isChance = this.once("test", node, () => isTest(node));
    this.found.push({ seen: place.seen, choice: { when: "", best, options, isChance } });
  }

  /** @param {Call} node @param {Place} place */
  listedOptions(node, place) {
    return typedArguments(node).map((typed, i) => ({
      text: spelled(node.arguments[i], typed, place.seen),
      mean: rolled(this.code(node.arguments[i], place))(place.scope).mean,
    }));
  }

  /** @param {OverRange | OverSplits} node @param {Place} place */
  optionsFor(node, place) {
    const [{ compiler, scope }, value] = [place, this.code(node.value, place)];
    let cases;
    if (node.kind === "OverSplits") cases = splits(this.code(node.pool[0], place).run(scope));
    else {
      const [[[first, last]], another] = casesOf(
        [node.first, node.last].map((end) => this.code(end, place)),
        scope,
      );
      cases = another ? [] : wholeNumbers(first, last);
    }
    return eachValue(compiler, value, namesBound(node), cases, scope).map((found, i) => ({
      text:
        node.kind === "OverSplits"
          ? words("hold", { dice: written(cases[i][0]) })
          : words("pick", { name: node.name.replaceAll("'", ""), value: cases[i][0] }),
      mean: /** @type {Ratio} */ (value.rollsNoDice ? { n: BigInt(found), d: 1n } : found.mean),
    }));
  }
}

/** An option as typed, unless it plainly keeps the last roll or makes it again. @param {Node} option @param {string} typed @param {Seen} seen */
function spelled(option, typed, seen) {
  const last = seen.at(-1);
  const isSame = is(option, "Name")
    ? option.name.replaceAll("'", "") === last?.name
    : sameness(option) === sameness(last?.roll);
  return isSame ? words(rollsDice(option) ? "roll_again" : "keep") : typed;
}

/** @param {Call} call */
function typedArguments({ span: { typed } }) {
  const [text, starts] = [typed.slice(typed.indexOf("(") + 1, -1), [0]];
  let depth = 0;
  for (const found of text.matchAll(/"[^"]*"|[[\](){},]/g)) {
    depth += +"([{".includes(found[0]) - +")]}".includes(found[0]);
    if (found[0] === "," && !depth) starts.push(found.index + 1);
  }
  return starts.map((start, i) => text.slice(start, (starts[i + 1] ?? text.length + 1) - 1).trim());
}

/** @param {Seen} seen @param {unknown} [more] */
function keyFor(seen, more) {
  return JSON.stringify([seen.map(({ name, value }) => [name, String(value)]), more]);
}

/** Leaves out each roll that makes no difference, and then joins neighbouring values of the last one left. @param {Case[]} cases */
function merged(cases) {
  for (const name of new Set(cases.flatMap(({ seen }) => seen.map((each) => each.name)))) {
    const without = cases.map(({ seen, choice }) => ({ seen: seen.filter((each) => each.name !== name), choice }));
    const decided = new Set(without.map(({ seen, choice }) => keyFor(seen, choice.best)));
    if (decided.size === new Set(without.map(({ seen }) => keyFor(seen))).size) cases = without;
  }
  /** @type {Map<string, Case>} */
  const distinct = new Map();
  for (const { seen, choice } of cases) {
    const first = distinct.get(keyFor(seen, choice.best))?.choice ?? choice;
    const isSame = choice.options.every(({ text, mean }, i) => {
      const other = first.options[i];
      return other?.text === text && other.mean.n * mean.d === mean.n * other.mean.d;
    });
    distinct.set(keyFor(seen, choice.best), { seen, choice: isSame ? first : { ...choice, options: [] } });
  }
  /** @type {Case[][]} */
  const runs = [];
  for (const each of distinct.values()) {
    const run = runs.at(-1);
    if (run && neighbourhood(run[0]) === neighbourhood(each)) run.push(each);
    else runs.push([each]);
  }
  return runs.map(ofRun);
}

/** @param {Case} each */
function neighbourhood({ seen, choice }) {
  const last = seen.at(-1);
  return typeof last?.value === "number"
    ? keyFor(seen.slice(0, -1), [last.name, choice.best])
    : keyFor(seen, choice.best);
}

/** @param {Case[]} run @returns {Choice} */
function ofRun(run) {
  const [{ seen, choice }] = run;
  const values = seen.map(({ value }) => written(value));
  if (run.length > 1)
    values.push(words("range", { first: values.pop(), last: written(run.at(-1)?.seen.at(-1)?.value) }));
  const rolled = seen.map(({ name }, i) => ({ name, value: values[i] }));
  const when = listed(rolled.map((each) => words("rolled_as", each)));
  return { ...choice, when, rolled, options: run.length > 1 ? [] : choice.options };
}
