// Reads a whole statement, which may end in a sweep. sweep.py has the grammar.

import { BRACKET_OR_FOR } from "./calls.js";
import { CHAT_COMMAND, Parser } from "./parser.js";
import { TO } from "./terms.js";
/** @import { Ratio } from "../../ratio.js" */
/** @import { Rules } from "./parser.js" */
/** @import { Source, Span } from "./source.js" */
/** @import { Node } from "./tree.js" */

/**
 * @typedef {{node: Node, span: Span}} Written
 * @typedef {{name: string, numbers: Written[], isRange: boolean, span: Span}} Values A range has its first, its last and perhaps its step.
 * @typedef {{body: Node, span: Span, values: Values[], need?: {chance: Ratio, span: Span}}} Swept
 */

const NEED = /need (([0-9]{1,9})(?:\.([0-9]{1,9}))?) ?% ?/y;
const FOR = / ?for (?=[a-z_])/y;

/** Whether it asks for the value that reaches a chance. @param {string} text */
export function isANeed(text) {
  return /^\s*need [^ ]+ ?%/i.test(text);
}

/** Undefined if the text has no `for` outside its brackets. @param {Source} source @param {Rules} rules @returns {Swept | undefined} */
export function parseSweep(source, rules) {
  const parser = new Parser(source, rules);
  parser.take(CHAT_COMMAND);
  const names = sweptNames(parser);
  if (!names.length) return;
  const need = neededChance(parser);
  const start = parser.at;
  const body = parser.ruleBody(names, () => parser.body());
  const [span, values] = [parser.since(start), /** @type {Values[]} */ ([])];
  while (parser.take(FOR)) {
    values.push(valuesOf(parser));
    parser.names.set(values[values.length - 1].name, null);
  }
  if (parser.at < parser.text.length || values.length !== names.length) throw parser.expected("want_operator");
  if (new Set(names).size < names.length) throw parser.since(span.end).error("name_twice");
  return { body, span, values, need };
}

/** @param {Parser} parser */
function neededChance(parser) {
  const found = parser.take(NEED);
  if (!found) return;
  const [[, typed, whole, decimals = ""], start] = [found, found.index + "need ".length];
  const chance = { n: BigInt(whole + decimals), d: 100n * 10n ** BigInt(decimals.length) };
  return { chance, span: parser.spanOf(found).between(start, start + typed.length) };
}

/** @param {Parser} parser */
function sweptNames(parser) {
  let depth = 0;
  return [...parser.lowered.matchAll(BRACKET_OR_FOR)].flatMap(([found, name]) => {
    depth += +"({".includes(found) - +")}".includes(found);
    return name && !depth ? [name] : [];
  });
}

/** @param {Parser} parser @returns {Values} */
function valuesOf(parser) {
  const number = () => {
    const start = parser.nextStart();
    return { node: parser.arithmetic(), span: parser.since(start) };
  };
  const name = parser.newName();
  parser.require("in");
  const [start, isRange, numbers] = [parser.nextStart(), !parser.takeSign("{"), [number()]];
  if (isRange) {
    if (!parser.take(TO) && !parser.takeWord("to")) throw parser.expected("want_sweep");
    numbers.push(number());
    if (parser.takeWord("by")) numbers.push(number());
  } else {
    while (parser.takeSign(",")) numbers.push(number());
    parser.require("}");
  }
  return { name, numbers, isRange, span: parser.since(start) };
}
