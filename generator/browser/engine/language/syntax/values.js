// Reads names and records, and what may follow any value: a field, a keep, a `where` or a power.

import { END } from "./any-of.js";
import { amount } from "./modifiers.js";
import * as pools from "./pools.js";
import { is } from "./tree.js";
/** @import { Parser } from "./parser.js" */
/** @import { Node } from "./tree.js" */

export const QUOTED = / ?["“„]([^"“”]*)["”“]/y;
export const FIELD_NAME = / ?([a-z_][a-z0-9_]*) ?:/y;
const FIELD = /\.([a-z_][a-z0-9_]*)/y;
const KEEP = / ?([kd])([hl])(?![a-z_])/y;
const WHERE = / where(?![a-z0-9_])/y;
const FACE_AND_COUNT = ["face", "n"];
const [EQUAL, UNEQUAL] = ["or", "(?:or|and)"].map(
  (word) => new RegExp(`${QUOTED.source}(?: ?,${QUOTED.source})*(?:,? ${word}${QUOTED.source})+${END}`, "y"),
);
const BETWEEN_NAMES = / ?,? ?(?:or|and)?/y;

/** After its closing quote. @param {Parser} parser @param {number} start @returns {Node} */
export function label(parser, start) {
  const span = parser.since(start);
  const text = span.typed.slice(1, -1).trim();
  if (!text) throw span.error("empty_name");
  return { kind: "Label", text, span };
}

/**
 * `x == "hit" or "mixed"` rolls x once, and compares it with each.
 * @param {Parser} parser @param {Node} subject @param {string} sign @param {number} start @returns {Node | undefined}
 */
export function anyName(parser, subject, sign, start) {
  const several = (sign === "==" || sign === "!=") && parser.peek(sign === "==" ? EQUAL : UNEQUAL);
  if (!several) return;
  const labels = [];
  for (const end = parser.at + several[0].length; parser.at < end;) {
    parser.take(BETWEEN_NAMES);
    const begins = parser.nextStart();
    parser.take(QUOTED);
    labels.push(label(parser, begins));
  }
  const span = parser.since(start);
  /** @type {Node} */
  const name =
    typeof subject === "object" && subject.kind === "Name" ? subject : { kind: "Name", name: "the result", span };
  /** @type {Node[]} */
  const [first, ...others] = labels.map((each) => ({ kind: "Chain", first: name, rest: [[sign, each]], span }));
  /** @type {Node} */
  const test = { kind: "Chain", first, rest: others.map((each) => [sign === "==" ? "or" : "and", each]), span };
  return name === subject ? test : { kind: "Let", name: name.name, value: subject, body: test };
}

/** After the opening bracket. @param {Parser} parser @param {number} start @returns {Node} */
export function record(parser, start) {
  /** @type {Map<string, Node>} */
  const fields = new Map();
  do {
    const found = parser.take(FIELD_NAME);
    if (!found) throw parser.expected("want_field");
    if (fields.has(found[1])) throw parser.spanOf(found).error("name_twice");
    fields.set(found[1], parser.expression());
  } while (parser.takeSign(","));
  parser.close(")");
  return { kind: "Record", fields: [...fields], span: parser.since(start) };
}

/** @param {Parser} parser @param {Node} node @param {number} start @returns {Node} */
export function withSuffixes(parser, node, start) {
  const before = parser.since(start);
  if (parser.takeSign("^"))
    return {
      kind: "Chain",
      first: node,
      rest: [["^", parser.nested(() => parser.operand())]],
      span: parser.since(start),
    };
  /** @type {Node} */
  let longer;
  let found = parser.take(FIELD);
  if (found) longer = { kind: "Field", record: node, name: found[1], span: parser.since(start), place: 0 };
  else if (pools.mayBeAPool(node) && !is(node, "Term") && (found = parser.take(KEEP))) {
    const [drops, highest, number] = [found[1] === "d", found[2] === "h", amount(parser) ?? 1];
    const pool = pools.members(node, before);
    longer = { kind: "Kept", pool, keep: { kind: "Keep", drops, highest, number }, span: parser.since(start) };
  } else if (parser.take(WHERE)) {
    const pool = pools.members(node, before);
    const test = parser.nested(() => pools.forEachFace(parser, FACE_AND_COUNT));
    return { kind: "Where", pool, test, names: FACE_AND_COUNT, span: parser.since(start) };
  } else return node;
  return parser.nested(() => withSuffixes(parser, longer, start));
}
