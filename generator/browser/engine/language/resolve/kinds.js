// The four kinds of value, and what the resolver knows at a place in the tree.

import { is } from "../syntax/tree.js";
import { final } from "../syntax/walk.js";
import { message } from "../wording.js";
/** @import { Span } from "../syntax/source.js" */
/** @import { Node } from "../syntax/tree.js" */

/**
 * @typedef {object} Kind
 * @property {string} sort number, name, pool or record. It is unknown for a call of a rule that is still being resolved.
 * @property {string[]} names What a name can be, or the symbols in a pool, in the order written.
 * @property {[string, Kind][]} fields Of a record, in the order written.
 * @property {boolean} isOpen It came in as an argument, so other callers may give it other names.
 * @property {boolean} isNumbered Whether any of a pool's faces has a number.
 * @typedef {{node: Node, kind: Kind}} Resolved
 * @typedef {{name: string, kind: Kind}} Bound A value that has been rolled, under a name that hides no other.
 * @typedef {{node: Node, names: Meanings}} Closure The argument of a `roll` parameter, with the names that it uses.
 * @typedef {Map<string, Bound | Closure>} Meanings
 * @typedef {object} Context
 * @property {Meanings} names
 * @property {Set<string>} taken Every resolved name that has a value here, including those of a rule's caller.
 * @property {Span} place To blame for a node that has no span of its own.
 */

/** @param {string} sort @param {Partial<Kind>} details @returns {Kind} */
export function kindOf(sort, details = {}) {
  return { sort, names: [], fields: [], isOpen: false, isNumbered: true, ...details };
}

export const NUMBER = kindOf("number");
export const UNKNOWN = kindOf("unknown", { isOpen: true });

/** @param {Kind} kind */
export function mayBeANumber({ sort }) {
  return sort === "number" || sort === "unknown";
}

/** The order of the values in a record, which does not depend on how it was written. @param {Kind} kind */
export function storedFields({ fields }) {
  return fields.map(([name]) => name).sort();
}

/** @param {Kind} kind */
export function described({ sort, fields }) {
  return message(`a_${sort}`, { fields: fields.map(([name]) => name).join(", ") });
}

/** @param {Kind} kind @returns {Kind} */
export function asParameter(kind) {
  if (kind.sort === "record") return { ...kind, fields: kind.fields.map(([name, each]) => [name, asParameter(each)]) };
  return kind.sort === "number" ? kind : { ...kind, names: kind.sort === "name" ? [] : kind.names, isOpen: true };
}

/** The kind of a value that may be either. @param {Kind} first @param {Kind} second @param {Span} place @returns {Kind} */
export function joined(first, second, place) {
  if (first.sort === "unknown") return second;
  if (first === second || second.sort === "unknown") return first;
  if (first.sort !== second.sort || String(storedFields(first)) !== String(storedFields(second)))
    throw place.error("mixed_kinds", { first: described(first), second: described(second) });
  return kindOf(first.sort, {
    names: [...new Set([...first.names, ...second.names])],
    fields: first.fields.map(([name, kind]) => [name, joined(kind, new Map(second.fields).get(name) ?? kind, place)]),
    isOpen: first.isOpen || second.isOpen,
    isNumbered: first.isNumbered || second.isNumbered,
  });
}

/** @param {Kind} kind @param {Span} span */
export function notANumber({ sort, names, fields }, span) {
  if (sort === "pool") return span.error("pool_as_number", {}, [`sum(${span.typed})`, "its_total"]);
  if (sort === "name") return span.error("name_as_number", { name: names[0] ?? "hit" });
  /** @type {[string, string][]} */
  const offers = fields.map(([name]) => [`${span.typed}.${name}`, "that_field"]);
  return span.error("record_as_number", {}, ...offers);
}

/** @param {Kind} kind @param {Span} span @returns {Node} */
export function zero(kind, span) {
  return kind.fields.length ? { kind: "Record", fields: storedFields(kind).map((name) => [name, 0]), span } : 0;
}

/** @param {Kind} record @param {Span} span */
export function checkAddable({ fields }, span) {
  for (const [name, { sort }] of fields) if (sort === "name") throw span.error("named_field_added", { name });
}

/** @param {Bound} bound @param {Span} span @returns {Node} */
export function mention({ name, kind }, span) {
  /** @type {Node} */
  const node = { kind: "Name", name, span };
  return kind.sort === "pool" ? { kind: "PoolOf", pool: [node], span } : node;
}

/** The parser has checked that there is one. @param {Context} context @param {string} name */
export function meaningOf(context, name) {
  return /** @type {Bound | Closure} */ (context.names.get(name));
}

/**
 * A name that is taken gains a prime, so that code can be moved without one name capturing another.
 * @param {Context} context @param {string[]} wanted @param {Kind[]} kinds @returns {[string[], Context]}
 */
export function binding(context, wanted, kinds) {
  const inner = { names: new Map(context.names), taken: new Set(context.taken), place: context.place };
  const given = wanted.map((name, i) => {
    let fresh = name;
    while (inner.taken.has(fresh)) fresh += "'";
    inner.taken.add(fresh);
    inner.names.set(name, { name: fresh, kind: kinds[i] });
    return fresh;
  });
  return [given, inner];
}

/** Where the node's result is written. @param {Context} context @param {Node} node @returns {Span} */
export function spanOf(context, node) {
  const last = final(node);
  if (is(last, "If", "Given")) return spanOf(context, last.kind === "If" ? last.rows[0][1] : last.value);
  return typeof last === "object" && "span" in last ? last.span : context.place;
}
