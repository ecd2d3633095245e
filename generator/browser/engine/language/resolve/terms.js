// Resolves a term: its numbers, and the die, deck, pool or record that it repeats.

import { addsDice, is } from "../syntax/tree.js";
import { callsItself, final, listedFaces, rollsDice, termNumbers } from "../syntax/walk.js";
import { NUMBER, checkAddable, kindOf, mayBeANumber, meaningOf, notANumber, spanOf, zero } from "./kinds.js";
/** @import { Condition, Deck, Die, Node, Term } from "../syntax/tree.js" */
/** @import { Context, Resolved } from "./kinds.js" */
/** @import { Resolver } from "./resolver.js" */

/**
 * What a roll by name stands for, so that its dice can be seen.
 * @param {Resolver} resolver @param {Node} node @param {Context} context @returns {[Node, Context]}
 */
export function spelledOut(resolver, node, context) {
  const roll = is(node, "Name") && meaningOf(context, node.name);
  if (is(node, "Name") && roll && "node" in roll) {
    resolver.expand(node.span);
    return spelledOut(resolver, roll.node, { ...context, names: roll.names });
  }
  if (!is(node, "Invoke") || !node.rule.heading.isBare) return [node, context];
  if (callsItself(node.rule) || is(final(node.rule.body), "Given")) return [node, context];
  resolver.expand(node.span);
  return spelledOut(resolver, node.rule.body, { ...context, names: new Map(), place: node.span });
}

/** @param {Resolver} resolver @param {Term} term @param {Context} context */
export function asValue(resolver, term, context) {
  const found = resolved(resolver, term, context);
  if (is(found.node, "Term") && !kindOfDice(found.node).isNumbered)
    throw term.span.error("only_symbols", { symbol: listedFaces(found.node).at(-1)?.symbols[0] });
  return found;
}

/** @param {Term} term */
export function kindOfDice(term) {
  const faces = listedFaces(term);
  const names = [...new Set(faces.flatMap((entry) => entry.symbols))];
  return kindOf("pool", { names, isNumbered: !faces.length || faces.some((entry) => entry.first !== null) });
}

/** A term, unless it repeats a pool or a record. @param {Resolver} resolver @param {Term} written @param {Context} outer @returns {Resolved} */
export function resolved(resolver, written, outer) {
  // A copy, since each mention of a named roll is a roll of its own.
  if ("faces" in written.source && !termNumbers(written).length) return { node: { ...written }, kind: NUMBER };
  const context = { ...outer, place: written.span };
  const term = withNumbers(written, (number) => resolver.number(number, context));
  let { source } = term;
  if (source.kind === "Repeat") return repeated(resolver, term, source.roll, context);
  if (source.kind === "Group")
    source = { ...source, members: source.members.map((each) => resolver.number(each, context)) };
  else if (source.kind === "DeckOf") source = deck(resolver, source.roll, context);
  return { node: { ...term, source }, kind: NUMBER };
}

/** @param {Resolver} resolver @param {Node} roll @param {Context} context @returns {Deck} */
function deck(resolver, roll, context) {
  const [written, inner] = spelledOut(resolver, roll, context);
  const die = is(written, "Term") ? oneDie(resolved(resolver, written, inner).node) : undefined;
  if (!die || die.modifiers.length) throw spanOf(context, roll).error("not_a_deck");
  return {
    kind: "Deck",
    faces: die.faces.length ? die.faces : [{ first: 1, last: die.sides, symbols: [], weight: 1 }],
  };
}

/** The die, if that is all that it is. @param {Node} term @returns {Die | undefined} */
function oneDie(term) {
  if (!is(term, "Term") || term.count !== 1 || term.keeps.length || term.successes) return;
  return term.source.kind === "Die" ? term.source : undefined;
}

/** @param {Resolver} resolver @param {Term} term @param {Node} roll @param {Context} context @returns {Resolved} */
function repeated(resolver, term, roll, context) {
  const [[written, inner], { count, span }] = [spelledOut(resolver, roll, context), term];
  const isDice = is(written, "Term") && !written.successes;
  let { node, kind } = isDice ? resolved(resolver, written, inner) : resolver.value(roll, context);
  if (isDice && is(node, "Term") && kindOfDice(node).names.length) {
    const [die, symbols] = [oneDie(node), kindOfDice(node)];
    if (die && !addsDice(die) && !termNumbers(written).some(rollsDice))
      return { node: { ...term, source: die }, kind: NUMBER };
    if (!symbols.isNumbered) [node, kind] = [{ kind: "PoolOf", pool: [node], span: node.span }, symbols];
  }
  const isAdded = !term.keeps.length && !term.successes;
  if (mayBeANumber(kind))
    return { node: { ...term, source: { kind: "Repeat", roll: node } }, kind: isAdded ? kind : NUMBER };
  if (kind.sort === "name" || !isAdded) throw notANumber(kind, spanOf(context, roll));
  if (kind.sort === "pool")
    return { node: { kind: "Call", function: "repeat_pool", arguments: [count, node], span }, kind };
  checkAddable(kind, span);
  return { node: { kind: "Call", function: "repeat_record", arguments: [count, node, zero(kind, span)], span }, kind };
}

/** @param {Term} term @param {(number: Node) => Node} change @returns {Term} */
function withNumbers(term, change) {
  /** @param {Node | null} number */
  const maybe = (number) => (number === null ? null : change(number));
  /** @param {Condition} old */
  const condition = (old) => ({ ...old, number: change(old.number) });
  const count = change(term.count);
  const faces = listedFaces(term).map((each) => ({
    ...each,
    first: maybe(each.first),
    last: maybe(each.last),
    weight: change(each.weight),
  }));
  let { source, successes } = term;
  if (source.kind === "Die") {
    const sides = maybe(source.sides);
    const modifiers = source.modifiers.map((each) => {
      if (each.kind === "Clamp") return { ...each, bound: change(each.bound) };
      return each.condition ? { ...each, condition: condition(each.condition) } : each;
    });
    source = { kind: "Die", sides, faces, modifiers };
  } else if (source.kind === "Deck") source = { kind: "Deck", faces };
  const keeps = term.keeps.map((keep) => ({ ...keep, number: change(keep.number) }));
  if (successes) {
    const { success, failure } = successes;
    successes = { ...successes, success: condition(success), failure: failure && condition(failure) };
  }
  return { ...term, count, source, keeps, successes };
}
