// Resolves pools, and whatever takes one.

import { nearest } from "../../errors.js";
import { is } from "../syntax/tree.js";
import { message } from "../wording.js";
import { NUMBER, asParameter, binding, described, joined, kindOf, notANumber, spanOf, zero } from "./kinds.js";
import { withoutListing } from "./shortcuts.js";
import * as terms from "./terms.js";
/** @import { Span } from "../syntax/source.js" */
/** @import { Kept, Node, OverFaces, OverSplits, Pool, PoolOf, Query, Question, Where } from "../syntax/tree.js" */
/** @import { Context, Kind, Resolved } from "./kinds.js" */
/** @import { Resolver } from "./resolver.js" */

const ANY_POOL = kindOf("pool", { names: [""], isOpen: true }); // Its symbols are not known yet.

/** @param {Node} pool @returns {Pool} */
export function members(pool) {
  return is(pool, "PoolOf") ? pool.pool : [pool];
}

/** Where a pool belongs, a term stands for its dice. @param {Resolver} resolver @param {Node} written @param {Context} outer @returns {Resolved} */
export function asPool(resolver, written, outer) {
  const [node, context] = terms.spelledOut(resolver, written, outer);
  if (is(node, "If")) return resolver.conditional(node, context, true);
  if (is(node, "Let", "LetPool")) return resolver.let(node, context, true);
  const isDice = is(node, "Term") && !node.successes;
  const found = isDice ? terms.resolved(resolver, node, context) : resolver.value(node, context);
  if (isDice && is(found.node, "Term"))
    return { node: { kind: "PoolOf", pool: [found.node], span: node.span }, kind: terms.kindOfDice(found.node) };
  if (found.kind.sort === "pool") return found;
  if (found.kind.sort === "unknown") return { ...found, kind: ANY_POOL };
  const span = spanOf(outer, written);
  if (found.kind.sort !== "number") throw span.error("not_a_pool", { kind: described(found.kind) });
  if (is(node, "Name")) throw span.error("number_as_pool");
  const key = is(node, "Invoke") ? "rule_as_pool" : "not_a_term";
  throw span === outer.place ? span.error(key) : span.error(key, {}, [`repeat(1, ${span.typed})`, "as_one_die"]);
}

/** @param {Resolver} resolver @param {Pool} written @param {Context} context */
function poolOf(resolver, written, context) {
  const parts = written.map((member) => asPool(resolver, member, context));
  const kind = parts.map((part) => part.kind).reduce((a, b) => joined(a, b, context.place));
  return { pool: parts.flatMap((part) => members(part.node)), kind };
}

/** @param {Resolver} resolver @param {Question | PoolOf | Kept | Where | OverSplits} node @param {Context} context @returns {Resolved} */
export function resolved(resolver, node, context) {
  if (node.kind === "Query") return query(resolver, node, context);
  if (node.kind === "OverFaces") return overFaces(resolver, node, context);
  const { pool, kind } = poolOf(resolver, node.pool, context);
  if (node.kind === "PoolOf") return { node: { ...node, pool }, kind };
  if (node.kind === "Kept")
    return {
      node: { ...node, pool, keep: { ...node.keep, number: resolver.number(node.keep.number, context) } },
      kind,
    };
  if (node.kind === "Where") {
    const [names, inner] = binding(context, node.names, [NUMBER, NUMBER]);
    return { node: { ...node, pool, test: resolver.number(node.test, inner), names }, kind };
  }
  // The dice are rolled before they are parted. No one can type this name for them.
  const [[name, ...names], inner] = binding(context, ["the roll", ...node.names], [kind, kind, kind]);
  const over = { ...node, value: resolver.number(node.value, inner), names, pool };
  if (pool.length === 1 && is(pool[0], "Name")) return { node: over, kind: NUMBER };
  over.pool = [{ kind: "Name", name, span: node.span }];
  return { node: { kind: "LetPool", name, pool, body: over }, kind: NUMBER };
}

/** @param {Resolver} resolver @param {Query} node @param {Context} context @returns {Resolved} */
function query(resolver, node, context) {
  const found = node.pools.map((pool) => poolOf(resolver, pool, context));
  const word = node.comparison === "==" && loneWord(node.numbers[0]);
  if (word && found[0].kind.names.includes(word)) node = { ...node, numbers: [], comparison: "", symbol: word };
  if (node.symbol) checkSymbol(node, found[0].kind);
  else if (node.function !== "size") checkNumbered(found, node.span);
  const numbers = node.numbers.map((number) => resolver.number(number, context));
  return { node: withoutListing({ ...node, pools: found.map(({ pool }) => pool), numbers }), kind: NUMBER };
}

/** @param {Node} node */
function loneWord(node) {
  return is(node, "Invoke") && node.rule.heading.isBare ? node.rule.name : is(node, "Name") ? node.name : "";
}

/** A rule may count a symbol that only some of the pools given to it have. @param {Query} node @param {Kind} pool */
function checkSymbol({ symbol, span }, { names, isOpen }) {
  if (names.includes(symbol) || names.includes("")) return;
  const name = nearest(symbol, names);
  if (!name && isOpen && names.length) return;
  const key = name ? "did_you_mean" : names.length ? "symbols_are" : "no_symbols";
  const hint = message(key, { name, names: [...names].sort().join(", ") });
  const start = span.start + span.typed.toLowerCase().lastIndexOf(symbol);
  throw span.between(start, start + symbol.length).error("unknown_symbol", { hint });
}

/** @param {{kind: Kind}[]} pools @param {Span} span */
function checkNumbered(pools, span) {
  for (const { kind } of pools) if (!kind.isNumbered) throw span.error("only_symbols", { symbol: kind.names.at(-1) });
}

/** @param {Resolver} resolver @param {OverFaces} node @param {Context} context @returns {Resolved} */
function overFaces(resolver, node, context) {
  const [found, { span }] = [node.pools.map((pool) => poolOf(resolver, pool, context)), node];
  checkNumbered(found, span);
  const [pools, counts] = [found.map(({ pool }) => pool), [NUMBER, ...found.map(() => NUMBER)]];
  if (node.function === "fold") {
    const start = resolver.value(node.numbers[0], context);
    if (start.kind.sort === "pool") throw notANumber(start.kind, spanOf(context, node.numbers[0]));
    const [names, inner] = binding(context, node.names, [...counts, asParameter(start.kind)]);
    const next = resolver.value(node.value, inner);
    const kind = joined(start.kind, next.kind, spanOf(context, node.value));
    return { node: { ...node, value: next.node, names, pools, numbers: [start.node] }, kind };
  }
  const [names, inner] = binding(context, [...node.names, "the sum"], [...counts, NUMBER]);
  const { node: value, kind } = resolver.summand(node.function, node.value, inner);
  if (!kind.fields.length) return { node: { ...node, value, names: names.slice(0, -1), pools }, kind: NUMBER };
  /** @type {Node} */
  const added = {
    kind: "Chain",
    first: { kind: "Name", name: names[counts.length], span },
    rest: [["record+", value]],
    span,
  };
  return { node: { ...node, function: "fold", value: added, names, pools, numbers: [zero(kind, span)] }, kind };
}
