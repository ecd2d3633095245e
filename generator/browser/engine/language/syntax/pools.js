// Reads pools, and the questions that are put to them.

import { nearest } from "../../errors.js";
import { message } from "../wording.js";
import { afterSign } from "./any-of.js";
import { WORD } from "./scanner.js";
import { is } from "./tree.js";
import { listedFaces } from "./walk.js";

/**
 * @typedef {import("./parser.js").Parser} Parser
 * @typedef {import("./tree.js").Pool} Pool
 * @typedef {import("./tree.js").Term} Term
 */

const POOL = / ?pool ?\(/y;
const COMPARISON = / ?(>=|<=|==|!=|>|<|=)/y;
const LONE_WORD = / ?([a-z_][a-z0-9_]*) ?(?=[,)]|$)/y;

/** @param {Parser} parser */
export function startsHere(parser) {
  return Boolean(parser.peek(POOL)) && !parser.rule("pool");
}

/** Whether a pool(…) or the name of a pool comes next. @param {Parser} parser */
export function isNext(parser) {
  return startsHere(parser) || Boolean(parser.names.get(parser.peek(LONE_WORD)?.[1] ?? ""));
}

/** A pool(…), the name of a pool, or one term. @param {Parser} parser @returns {Pool} */
export function pool(parser) {
  if (startsHere(parser)) {
    parser.take(POOL);
    const members = parser.nested(() => several(parser));
    parser.require(")");
    return members.flat();
  }
  if (isNext(parser)) return [{ kind: "Name", name: parser.take(WORD)?.[1] ?? "" }];
  const start = parser.nextStart();
  const node = parser.expression();
  const span = parser.since(start);
  if (is(node, "Name")) throw span.error("number_as_pool");
  if (!is(node, "Term") || node.successes)
    throw span.error("not_a_term", {}, [`repeat(1, ${span.typed})`, "as_one_die"]);
  return [node];
}

/** @param {Parser} parser */
export function several(parser) {
  const pools = [pool(parser)];
  while (parser.takeSign(",")) pools.push(pool(parser));
  return pools;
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
  const span = parser.since(start);
  if (!symbol) checkNumbered(parser, pools, span);
  return { kind: "Query", function: name, pools, numbers, comparison, symbol, span };
}

/** @param {Parser} parser @param {Pool[]} pools @param {import("./source.js").Span} span */
export function checkNumbered(parser, pools, span) {
  for (const terms of pools.map((each) => flattened(parser, each)))
    if (terms.every(hasOnlySymbols))
      throw span.error("only_symbols", { symbol: listedFaces(terms[0]).at(-1)?.symbols[0] });
}

/** @param {Term} term */
export function hasOnlySymbols(term) {
  const faces = listedFaces(term);
  return faces.length > 0 && faces.every((entry) => entry.first === null);
}

/** The symbol that is counted, if it is one that comes next. @param {Parser} parser @param {Pool} counted */
function countedSymbol(parser, counted) {
  const word = parser.peek(LONE_WORD)?.[1];
  if (!word) return "";
  const entries = flattened(parser, counted).flatMap(listedFaces);
  const symbols = [...new Set(entries.flatMap((entry) => entry.symbols))].sort();
  const start = parser.nextStart();
  if (!symbols.includes(word) && (parser.names.has(word) || /^[dw][0-9]/.test(word))) return "";
  parser.take(WORD);
  if (symbols.includes(word)) return word;
  const name = nearest(word, symbols);
  const hint = message(name ? "did_you_mean" : symbols.length ? "symbols_are" : "no_symbols", {
    name,
    names: symbols.join(", "),
  });
  throw parser.since(start).error("unknown_symbol", { hint });
}

/** Every term behind a pool, as its name should remember them. @param {Parser} parser @param {Pool} members */
export function flattened(parser, members) {
  const terms = members.flatMap((member) =>
    member.kind === "Term" ? [member] : (parser.names.get(member.name) ?? []),
  );
  return /** @type {Term[]} */ ([...new Set(terms)]);
}
