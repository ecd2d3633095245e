// Reads pools, and the questions that are put to them.

import { afterSign } from "./any-of.js";
import { WORD } from "./scanner.js";
import { is } from "./tree.js";
import { hasDice, listedFaces } from "./walk.js";
/** @import { Parser } from "./parser.js" */
/** @import { Span } from "./source.js" */
/** @import { Node, Pool, Term } from "./tree.js" */

const COMPARISON = / ?(>=|<=|==|!=|>|<|=)/y;
const LONE_WORD = / ?([a-z_][a-z0-9_]*) ?(?=[,)]|$)/y;

/** Whether it is one in the end is for the resolver to say. @param {Node} node @returns {boolean} */
export function mayBeAPool(node) {
  if (is(node, "Term")) return !node.successes;
  return is(node, "Name", "PoolOf", "Kept", "Where", "Invoke", "If", "Let", "LetPool", "Define");
}

/** @param {Node} node @param {Span} span @returns {Pool} */
export function members(node, span) {
  if (!mayBeAPool(node)) throw span.error("not_a_term", {}, [`repeat(1, ${span.typed})`, "as_one_die"]);
  return is(node, "PoolOf") ? node.pool : [node];
}

/** @param {Parser} parser */
export function pool(parser) {
  const start = parser.nextStart();
  return members(parser.expression(), parser.since(start));
}

/** @param {Parser} parser */
export function several(parser) {
  const pools = [pool(parser)];
  while (parser.takeSign(",")) pools.push(pool(parser));
  return pools;
}

/** A value that is worked out for each face, knowing these names. @param {Parser} parser @param {string[]} names */
export function forEachFace(parser, names) {
  const start = parser.nextStart();
  const value = parser.within(parser.names, names, () => parser.expression());
  if (hasDice(value)) throw parser.since(start).error("dice_over_faces");
  return value;
}

/**
 * After the opening bracket.
 * @param {Parser} parser @param {string} name @param {import("../wording.js").BuiltIn} builtIn @param {number} start
 * @returns {import("./tree.js").Query}
 */
export function query(parser, name, { takes = [], example }, start) {
  /** @type {Pool[]} */
  const pools = [];
  const numbers = [];
  let [comparison, symbol] = ["", ""];
  for (const [place, kind] of takes.entries()) {
    if (place && !parser.takeSign(",")) {
      if (kind !== "number or 1") throw parser.expected("want_argument", { example });
      numbers.push(1);
    } else if (kind === "pool") pools.push(pool(parser));
    else if (kind !== "condition") numbers.push(parser.expression());
    else if (!(symbol = countedSymbol(parser, pools[0]))) {
      comparison = (parser.take(COMPARISON)?.[1] ?? "=").replace(/^=$/, "==");
      numbers.push(afterSign(parser, comparison) ?? parser.expression());
    }
  }
  parser.close(")");
  return { kind: "Query", function: name, pools, numbers, comparison, symbol, span: parser.since(start) };
}

/** The symbol that is counted, if one comes next. A word with a value is one only if the dice show it. @param {Parser} parser @param {Pool} counted */
function countedSymbol(parser, counted) {
  const word = parser.peek(LONE_WORD)?.[1];
  if (!word) return "";
  const entries = termsIn(parser, counted).flatMap(listedFaces);
  const isShown = entries.some((entry) => entry.symbols.includes(word));
  if (!isShown && (parser.names.has(word) || parser.namedRoll(word) || /^[dw][0-9]/.test(word))) return "";
  parser.take(WORD);
  return word;
}

/** The terms that are written in a pool, or in the pools that it names. @param {Parser} parser @param {Pool} pool @returns {Term[]} */
export function termsIn(parser, pool) {
  const terms = pool.flatMap((each) =>
    is(each, "Term") ? [each] : (is(each, "Name") && parser.names.get(each.name)) || [],
  );
  return [...new Set(terms)];
}
