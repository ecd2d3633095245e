// Reads a call: of a named rule, of a built-in function, or over a range or a pool's faces.

import { counted } from "../../words.js";
import { nearest } from "../../errors.js";
import { FUNCTIONS, message } from "../wording.js";
import * as pools from "./pools.js";
import { rounded } from "./rounding.js";
import * as terms from "./terms.js";
import { Rule, headingOf, plainHeading } from "./tree.js";
import { hasDice } from "./walk.js";

/**
 * @typedef {import("./parser.js").Parser} Parser
 * @typedef {import("./tree.js").Node} Node
 * @typedef {import("./tree.js").Invoke} Invoke
 */

const SPLITS = / ?splits ?\(/y;
export const BRACKET_OR_FOR =
  /[(){}]|["“„][^"“”]*["”“]|\[[^[\]]*\]|\bfor ([a-z_][a-z0-9_]*(?: ?, ?[a-z_][a-z0-9_]*)*) in\b/g;

/** After the opening bracket. @param {Parser} parser @param {string} name @param {number} start @returns {Node} */
export function call(parser, name, start) {
  const builtIn = FUNCTIONS.get(name);
  const known = builtIn && parser.namedRoll(name) ? undefined : parser.rule(name);
  if (known || !builtIn) {
    const given = parser.takeSign(")") ? [] : parser.arguments(")");
    const rule = known ?? forwardReference(parser.earlyCalls ?? [], name);
    /** @type {Invoke} */
    const invoke = { kind: "Invoke", rule, arguments: given, span: parser.since(start) };
    checkCall(parser, invoke);
    return invoke;
  }
  if (name === "fold") return fold(parser, start);
  if (name === "splits") throw parser.since(start).error("splits_alone");
  const ahead = builtIn.over ? loopNames(parser) : [];
  if (ahead.length) return over(parser, name, ahead, start);
  if (name === "repeat" || name === "draw") return terms.repeatOrDraw(parser, name, start);
  if (builtIn.takes) return pools.query(parser, name, builtIn, start);
  if (name === "pool") {
    const pool = pools.several(parser).flat();
    parser.require(")");
    return { kind: "PoolOf", pool, span: parser.since(start) };
  }
  const given = parser.arguments(")");
  const span = parser.since(start);
  if (given.length !== builtIn.values && !(builtIn.over && given.length > 2)) {
    const wanted = builtIn.over ? "two or more values" : counted(builtIn.values ?? 0, "value");
    throw span.error("wrong_arguments", { name, wanted, example: builtIn.example, given: given.length });
  }
  if (name === "floor" || name === "ceil") return rounded(given[0], name, span);
  return { kind: "Call", function: name, arguments: given, span };
}

/** The rule of this name that has been called but not yet defined, or else a new one. @param {Invoke[]} earlyCalls @param {string} name */
export function forwardReference(earlyCalls, name) {
  return earlyCalls.find((each) => each.rule.name === name)?.rule ?? new Rule(plainHeading(name));
}

/** @param {Parser} parser @param {Invoke} invoke */
export function checkCall(parser, invoke) {
  const { rule, span } = invoke;
  const [{ name, parameters }, given] = [rule, invoke.arguments.length];
  if (parser.rule(name) === rule) {
    if (given === parameters.length) return;
    throw span.error("wrong_arguments", {
      name,
      wanted: counted(parameters.length, "value"),
      example: headingOf(rule),
      given,
    });
  }
  if (parser.earlyCalls) return void parser.earlyCalls.push(invoke);
  const close = nearest(name, [...parser.rules.keys(), ...parser.outerRules.keys(), ...FUNCTIONS.keys()]);
  let hint = close ? message("did_you_mean", { name: close }) : message("rule_hint", { name });
  if (parser.names.has(name)) hint = message("times_hint", { name });
  throw span.between(span.start, span.start + name.length).error("unknown_rule", { hint });
}

/** The names after the next `for` outside brackets, which its value uses before they are read. @param {Parser} parser */
function loopNames(parser) {
  let depth = 0;
  for (const [found, names] of parser.lowered.slice(parser.at).matchAll(BRACKET_OR_FOR)) {
    if (names && !depth) return names.replaceAll(" ", "").split(",");
    depth += +"({".includes(found) - +")}".includes(found);
    if (depth < 0) break;
  }
  return [];
}

/** @param {Parser} parser @param {string} name @param {string[]} ahead @param {number} start @returns {Node} */
function over(parser, name, ahead, start) {
  const valueStart = parser.nextStart();
  const value = parser.within(parser.names, ahead, () => parser.expression());
  const valueSpan = parser.since(valueStart);
  const names = afterFor(parser);
  if (!parser.rule("splits") && parser.take(SPLITS)) {
    const pool = pools.pool(parser);
    parser.require(")");
    parser.close(")");
    if (names.length !== 2) throw parser.since(start).error("names_for_splits");
    return { kind: "OverSplits", function: name, value, names, pool, span: parser.since(start) };
  }
  if (names.length === 1) {
    const first = parser.expression();
    if (!parser.take(terms.TO)) throw parser.expected("want_range");
    const last = parser.expression();
    parser.close(")");
    return {
      kind: "OverRange",
      function: name,
      value,
      name: names[0],
      first,
      last,
      span: parser.since(start),
      empty: 0,
    };
  }
  const read = poolsFor(parser, names, start);
  const span = parser.since(start);
  if (name === "best" || name === "worst") throw span.error("choice_over_faces", { name });
  if (hasDice(value)) throw valueSpan.error("dice_over_faces");
  return { kind: "OverFaces", function: name, value, names, pools: read, numbers: [], span };
}

/** @param {Parser} parser @param {number} start @returns {Node} */
function fold(parser, start) {
  const carried = parser.newName();
  parser.require("=");
  const numbers = [parser.expression()];
  parser.require(",");
  const value = pools.forEachFace(parser, [...loopNames(parser), carried]);
  const names = afterFor(parser);
  const read = poolsFor(parser, names, start);
  const span = parser.since(start);
  if (names.includes(carried)) throw span.error("name_twice");
  return { kind: "OverFaces", function: "fold", value, names: [...names, carried], pools: read, numbers, span };
}

/** @param {Parser} parser */
function afterFor(parser) {
  parser.close("for");
  const names = parser.newNames();
  parser.require("in");
  return names;
}

/** @param {Parser} parser @param {string[]} names @param {number} start */
function poolsFor(parser, names, start) {
  const read = pools.several(parser);
  parser.close(")");
  if (names.length !== read.length + 1) throw parser.since(start).error("names_for_pools");
  return read;
}
