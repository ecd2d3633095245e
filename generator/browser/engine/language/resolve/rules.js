// Resolves a call. A rule is resolved once for each set of kinds that it is given.

import { Rule, is, plainHeading, sameness } from "../syntax/tree.js";
import { callsItself, final, freeNames } from "../syntax/walk.js";
import { UNKNOWN, asParameter, binding, joined, meaningOf, mention, spanOf } from "./kinds.js";
import * as pools from "./pools.js";
/** @import { Invoke, Node } from "../syntax/tree.js" */
/** @import { Bound, Closure, Context, Kind, Resolved } from "./kinds.js" */
/** @import { Resolver } from "./resolver.js" */

/**
 * @typedef {{of: Rule, takesRolls: boolean, rule: Rule, kind: Kind, isFinished: boolean, calledItself: boolean}} Instance
 * @typedef {{name: string, mark: string, node: Node}} Argument
 */

const MOST_NESTED_ROLLS = 12;

/**
 * So that the rolls of a table call the same rules, and can share their results.
 * @param {Map<string, Instance>} instances @param {Map<string, Instance>} shared For those that take a roll, of which there is no end.
 */
export function remember(instances, shared) {
  for (const [signature, instance] of instances)
    (instance.takesRolls ? shared : instance.of.instances).set(signature, instance);
}

/** @param {string} name @param {Resolved} value @param {Node} body @returns {Node} */
export function bound(name, { node, kind }, body) {
  if (kind.sort === "pool") return { kind: "LetPool", name, pool: pools.members(node), body };
  return { kind: "Let", name, value: node, body };
}

/** @param {Resolver} resolver @param {Invoke} call @param {Context} context @returns {Resolved} */
export function invoked(resolver, call, context) {
  const { rule, span } = call;
  const all = rule.parameters.map((name, i) => ({ name, mark: rule.heading.marks[i], node: call.arguments[i] }));
  const rolls = new Map(
    all.filter(({ mark }) => mark === "roll").map(({ name, node }) => [name, closure(node, context)]),
  );
  const written = all.filter(({ mark }) => mark !== "roll");
  if (rule.heading.marks.includes("pool") && !callsItself(rule) && !is(final(rule.body), "Given"))
    return writtenOut(resolver, call, written, rolls, context);
  const given = written.map((each) => argument(resolver, call, each, context));
  // The names that a roll uses go in with it, as more arguments.
  const carried = new Map([...rolls.values()].flatMap(valuesIn).map((each) => [each.name, each]));
  const kinds = given.map(({ kind }) => asParameter(kind));
  const signature = sameness([rule, kinds, [...rolls.values()].map(identity)]);
  /** @type {Instance | undefined} */
  let instance = rule.instances.get(signature) ?? resolver.shared.get(signature) ?? resolver.instances.get(signature);
  if (!instance) {
    const empty = { names: rolls, taken: new Set(carried.keys()), place: span };
    const [names, inner] = binding(
      empty,
      written.map(({ name }) => name),
      kinds,
    );
    instance = newInstance(resolver, rule, signature, [...names, ...carried.keys()], inner);
  }
  instance.calledItself ||= !instance.isFinished;
  const values = [...given.map(({ node }) => node), ...[...carried.values()].map((each) => mention(each, span))];
  return { node: { kind: "Invoke", rule: instance.rule, arguments: values, span }, kind: instance.kind };
}

/** @param {Resolver} resolver @param {Rule} of @param {string} signature @param {string[]} names @param {Context} inner */
function newInstance(resolver, of, signature, names, inner) {
  const unfinished = [...resolver.instances.values()].filter((each) => each.of === of && !each.isFinished);
  if (unfinished.length > MOST_NESTED_ROLLS) throw inner.place.error("roll_grows");
  resolver.expand(inner.place);
  const [assumed, takesRolls] = [resolver.assumed.get(signature) ?? UNKNOWN, of.heading.marks.includes("roll")];
  const rule = new Rule(plainHeading(of.name, names));
  const instance = { of, takesRolls, rule, kind: assumed, isFinished: false, calledItself: false };
  resolver.instances.set(signature, instance);
  ({ node: rule.knownBody, kind: instance.kind } = resolver.value(of.body, inner));
  instance.isFinished = true;
  const wider = instance.calledItself ? joined(assumed, instance.kind, inner.place) : assumed;
  if (sameness(wider) !== sameness(assumed)) {
    resolver.assumed.set(signature, wider);
    resolver.assumedWrongly = true;
  }
  return instance;
}

/**
 * The rule's body in place of the call, so that its questions are put to the pool before that is rolled.
 * @param {Resolver} resolver @param {Invoke} call @param {Argument[]} written @param {Map<string, Closure>} rolls @param {Context} context
 * @returns {Resolved}
 */
function writtenOut(resolver, call, written, rolls, context) {
  resolver.expand(call.span);
  /** @type {Context} */
  let inner = { ...context, names: rolls };
  /** @type {[string, Resolved][]} */
  const lets = [];
  for (const each of [...written].sort((a, b) => +(a.mark === "pool") - +(b.mark === "pool"))) {
    const value = argument(resolver, call, each, { ...context, taken: inner.taken });
    const [[same, another], kind] = [pools.members(value.node), asParameter(value.kind)];
    if (is(same, "Name") && another === undefined)
      inner = { ...inner, names: new Map(inner.names).set(each.name, { name: same.name, kind }) };
    else {
      const [[fresh], wider] = binding(inner, [each.name], [kind]);
      lets.push([fresh, value]);
      inner = wider;
    }
  }
  const { node, kind } = resolver.value(call.rule.body, inner);
  return { node: lets.reduceRight((body, [name, value]) => bound(name, value, body), node), kind };
}

/** @param {Resolver} resolver @param {Invoke} call @param {Argument} written @param {Context} outer */
function argument(resolver, call, { name, mark, node }, outer) {
  const context = { ...outer, place: call.span };
  if (mark === "pool") return pools.asPool(resolver, node, context);
  const found = resolver.value(node, context);
  if (found.kind.sort !== "pool") return found;
  const span = spanOf(context, node);
  throw span.error("pool_for_a_value", { name, rule: call.rule.name }, [`sum(${span.typed})`, "its_total"]);
}

/** @param {Node} node @param {Context} context @returns {Closure} */
function closure(node, context) {
  const passedOn = is(node, "Name") && meaningOf(context, node.name);
  if (passedOn && "node" in passedOn) return passedOn;
  return {
    node,
    names: new Map(
      freeNames(node)
        .sort()
        .map((name) => [name, meaningOf(context, name)]),
    ),
  };
}

/** @param {Closure} roll @returns {Bound[]} */
function valuesIn({ names }) {
  return [...names.values()].flatMap((each) => ("node" in each ? valuesIn(each) : [each]));
}

/** @param {Closure} roll @returns {unknown} */
function identity({ node, names }) {
  return [node, ...[...names.values()].map((each) => ("node" in each ? identity(each) : each))];
}
