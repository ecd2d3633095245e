// Checks the kind of every value, and gives the tree that is evaluated. resolver.py says how that tree differs.

import { nearest } from "../../errors.js";
import { limits } from "../../limits.js";
import { is } from "../syntax/tree.js";
import { children } from "../syntax/walk.js";
import { message } from "../wording.js";
import * as kinds from "./kinds.js";
import { NUMBER, UNKNOWN, binding, joined, kindOf, mayBeANumber, notANumber, spanOf } from "./kinds.js";
import * as pools from "./pools.js";
import * as rules from "./rules.js";
import * as terms from "./terms.js";
/** @import { Span } from "../syntax/source.js" */
/** @import { Chain, Field, If, Let, LetPool, Node, OverRange, RecordNode } from "../syntax/tree.js" */
/** @import { Instance } from "./rules.js" */
/** @import { Context, Kind, Resolved } from "./kinds.js" */

/** @type {Record<string, string>} */
const EQUALITY = { "==": "is", "!=": "is not" };

/**
 * A whole expression, which may give anything but a pool.
 * @param {Node} node @param {Span} whole @param {Map<string, Instance>} shared Of the rules that take a roll. It gains this one's.
 * @returns {Resolved}
 */
export function resolve(node, whole, shared = new Map()) {
  const context = { names: new Map(), taken: new Set(), place: whole };
  // A rule that calls itself is first taken to give anything, and then whatever the pass before found.
  for (const assumed = new Map(); ;) {
    const resolver = new Resolver(assumed, shared);
    const found = resolver.value(node, context);
    if (resolver.assumedWrongly) continue;
    rules.remember(resolver.instances, shared);
    if (found.kind.sort === "pool") throw notANumber(found.kind, spanOf(context, node));
    return found.kind.sort === "unknown" ? { ...found, kind: NUMBER } : found;
  }
}

export class Resolver {
  assumedWrongly = false;
  /** @type {Map<string, Instance>} */
  instances = new Map();
  expansions = 0;

  /** @param {Map<string, Kind>} assumed @param {Map<string, Instance>} shared */
  constructor(assumed, shared) {
    this.assumed = assumed;
    this.shared = shared;
  }

  /** Count a rule or a roll that is written out where it is used. @param {Span} span */
  expand(span) {
    limits.EXPANSIONS.check(++this.expansions, span.typed);
  }

  /** @param {Node} node @param {Context} context */
  number(node, context) {
    const found = this.value(node, context);
    if (!mayBeANumber(found.kind)) throw notANumber(found.kind, spanOf(context, node));
    return found.node;
  }

  /** @param {Node} node @param {Context} context @returns {Resolved} */
  value(node, context) {
    if (typeof node === "number" || node.kind === "AnyOf") return { node, kind: NUMBER };
    switch (node.kind) {
      case "Term":
        return terms.asValue(this, node, context);
      case "Chain":
        return this.chain(node, { ...context, place: node.span });
      case "Name": {
        const meaning = kinds.meaningOf(context, node.name);
        if ("kind" in meaning) return { node: kinds.mention(meaning, node.span), kind: meaning.kind };
        this.expand(node.span);
        return this.value(meaning.node, { ...context, names: meaning.names });
      }
      case "Invoke":
        return rules.invoked(this, node, context);
      case "Label":
        return { node, kind: kindOf("name", { names: [node.text] }) };
      case "Record":
        return this.record(node, context);
      case "Field":
        return this.field(node, context);
      case "Call":
        return { node: { ...node, arguments: node.arguments.map((each) => this.number(each, context)) }, kind: NUMBER };
      case "If":
        return this.conditional(node, context);
      case "Given": {
        const { node: value, kind } = this.value(node.value, context);
        return { node: { ...node, value, test: this.number(node.test, context) }, kind };
      }
      case "Define":
        return this.value(node.body, context);
      case "Let":
      case "LetPool":
        return this.let(node, context);
      case "OverRange":
        return this.overRange(node, context);
    }
    return pools.resolved(this, node, { ...context, place: node.span });
  }

  /** @param {Let | LetPool} node @param {Context} context @returns {Resolved} */
  let(node, context, asPool = false) {
    /** @type {Node} */
    const written = node.kind === "Let" ? node.value : { kind: "PoolOf", pool: node.pool, span: context.place };
    const value = this.value(written, context);
    const [[name], inner] = binding(context, [node.name], [value.kind]);
    const body = asPool ? pools.asPool(this, node.body, inner) : this.value(node.body, inner);
    return { node: rules.bound(name, value, body.node), kind: body.kind };
  }

  /** Dice in one branch are a pool if another branch is. @param {If} node @param {Context} context @returns {Resolved} */
  conditional(node, context, asPool = false) {
    const written = [...node.rows.map(([, then]) => then), node.otherwise];
    const results = written.map((each) => (asPool ? pools.asPool(this, each, context) : this.value(each, context)));
    const sorts = results.map(({ kind }) => kind.sort);
    if (!asPool && sorts.includes("pool") && sorts.includes("number")) return this.conditional(node, context, true);
    const kind = results.reduce((soFar, each, i) => joined(soFar, each.kind, spanOf(context, written[i])), UNKNOWN);
    /** @type {[Node, Node][]} */
    const rows = node.rows.map(([test], i) => [this.number(test, context), results[i].node]);
    return { node: { kind: "If", rows, otherwise: results[rows.length].node }, kind };
  }

  /** @param {Chain} node @param {Context} context @returns {Resolved} */
  chain(node, context) {
    const written = children(node);
    const parts = written.map((each) => this.value(each, context));
    let signs = node.rest.map(([sign]) => sign);
    const [known, adds] = [parts.filter(({ kind }) => kind.sort !== "unknown"), ["+", "-"].includes(signs[0])];
    let kind = known.length || !adds ? NUMBER : UNKNOWN;
    const other = parts.find((part) => !mayBeANumber(part.kind));
    if (other && signs[0] in EQUALITY && other.kind.sort !== "pool") {
      joined(parts[0].kind, parts[1].kind, node.span);
      checkComparable(parts[0], parts[1]);
      checkComparable(parts[1], parts[0]);
      signs = [EQUALITY[signs[0]]];
    } else if (other && adds && known.every((each) => each.kind.sort === "record")) {
      for (const each of known) kind = joined(other.kind, each.kind, node.span);
      kinds.checkAddable(kind, node.span);
      signs = signs.map((sign) => `record${sign}`);
    } else if (other) throw notANumber(other.kind, spanOf(context, written[parts.indexOf(other)]));
    return { node: { ...node, first: parts[0].node, rest: signs.map((sign, i) => [sign, parts[i + 1].node]) }, kind };
  }

  /** @param {RecordNode} node @param {Context} context @returns {Resolved} */
  record(node, context) {
    const fields = node.fields.map(([name, written]) => ({ name, written, ...this.value(written, context) }));
    for (const { written, kind } of fields)
      if (kind.sort === "pool" || kind.sort === "record") throw notANumber(kind, spanOf(context, written));
    const kind = kindOf("record", { fields: fields.map((each) => [each.name, each.kind]) });
    fields.sort((a, b) => (a.name < b.name ? -1 : 1));
    return { node: { ...node, fields: fields.map((each) => [each.name, each.node]) }, kind };
  }

  /** @param {Field} node @param {Context} context @returns {Resolved} */
  field(node, context) {
    const [found, { name, span }] = [this.value(node.record, context), node];
    if (found.kind.sort === "unknown") return found;
    if (found.kind.sort !== "record") throw span.error("not_a_record", { kind: kinds.described(found.kind), name });
    const fields = new Map(found.kind.fields);
    const kind = fields.get(name);
    if (!kind) throw span.error("unknown_field", { name, names: [...fields.keys()].join(", ") });
    return { node: { ...node, record: found.node, place: kinds.storedFields(found.kind).indexOf(name) }, kind };
  }

  /** @param {OverRange} node @param {Context} context @returns {Resolved} */
  overRange(node, context) {
    const [first, last] = [node.first, node.last].map((end) => this.number(end, context));
    const [[name], inner] = binding(context, [node.name], [NUMBER]);
    const { node: value, kind } = this.summand(node.function, node.value, inner);
    const [adding, empty] = [kind.fields.length ? "record_sum" : node.function, kinds.zero(kind, node.span)];
    return { node: { ...node, function: adding, value, name, first, last, empty }, kind };
  }

  /** The value in a `for`: a number, or for a sum also a record. @param {string} name @param {Node} node @param {Context} context */
  summand(name, node, context) {
    const found = this.value(node, context);
    if (name === "sum" && found.kind.sort === "record") kinds.checkAddable(found.kind, spanOf(context, node));
    else if (!mayBeANumber(found.kind)) throw notANumber(found.kind, spanOf(context, node));
    return found;
  }
}

/** A name that a roll can never give is a slip of the pen, and not a chance of 0%. @param {Resolved} result @param {Resolved} wanted */
function checkComparable({ kind: { names, isOpen } }, { node: label }) {
  if (!is(label, "Label") || names.length < 2 || isOpen || names.includes(label.text)) return;
  const name = nearest(label.text, names);
  const hint = message(name ? "did_you_mean" : "names_are", { name, names: names.join(", ") });
  throw label.span.error("unknown_result", { hint });
}
