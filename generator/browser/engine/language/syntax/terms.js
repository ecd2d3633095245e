// Reads a term: dice, a group, a repeated roll or a draw of cards, with its list of faces.

import { quoted } from "../../errors.js";
import { limits } from "../../limits.js";
import { readModifiers } from "./modifiers.js";
import { SIGNED, WORD } from "./scanner.js";
import { FATE_FACES, is, plainEntry, sameness } from "./tree.js";
import { descendants, hasDice } from "./walk.js";

/**
 * @typedef {import("./parser.js").Parser} Parser
 * @typedef {import("./tree.js").Node} Node
 * @typedef {import("./tree.js").Entry} Entry
 */

export const DIE = / ?[dw](?: ?(?:([0-9]+)|(%)|(f)|(\{))|(\())/y;
export const TO = / ?(?:\.\.\.?|…)/y;

/** @param {Parser} parser @param {Node} count @param {import("./tree.js").TermSource} source @param {number} start */
function term(parser, count, source, start, dieStart = 0) {
  const span = parser.since(start);
  return readModifiers(parser, { kind: "Term", count, source, keeps: [], successes: null, span }, dieStart);
}

/** The dice that `count` counts, or `count` itself if no die follows. @param {Parser} parser @param {Node} count @param {number} start */
export function diceOr(parser, count, start) {
  const found = parser.take(DIE);
  if (!found) return count;
  const listed = found[3] ? FATE_FACES : found[4] ? faces(parser) : [];
  const sides = listed.length
    ? null
    : found[5]
      ? bracketedSides(parser, start, found)
      : parser.number(found[1] ?? "100");
  if (typeof sides === "number" && (sides < 1 || sides > limits.SIDES.most)) {
    limits.SIDES.check(sides, quoted(parser.text));
    throw parser.since(start).error("no_sides");
  }
  return term(parser, count, { kind: "Die", sides, faces: listed, modifiers: [] }, start, found.index);
}

/** @param {Parser} parser @param {Node} inner @param {number} start */
export function afterBrackets(parser, inner, start) {
  const found = parser.peek(DIE);
  if (found?.[0].startsWith(" ") && hasDice(inner)) {
    const space = parser.spanOf(found).between(parser.at, parser.at + 1);
    throw space.error("brackets_beside_dice", {}, ["+", "to_add_them"], ["", "that_many_dice"]);
  }
  return diceOr(parser, inner, start);
}

/** @param {Parser} parser @param {number} start */
export function group(parser, start) {
  const members = parser.nested(() => parser.arguments("}"));
  const read = term(parser, members.length, { kind: "Group", members }, start);
  if (members.length === 1 && (read.keeps.length || read.successes)) throw read.span.error("group_of_one");
  return read;
}

/** After the opening bracket. @param {Parser} parser @param {string} name @param {number} start */
export function repeatOrDraw(parser, name, start) {
  const count = parser.expression();
  parser.require(",");
  /** @type {import("./tree.js").TermSource} */
  const source =
    name === "draw" && parser.takeSign("{")
      ? { kind: "Deck", faces: faces(parser) }
      : { kind: name === "draw" ? "DeckOf" : "Repeat", roll: parser.expression() };
  parser.close(")");
  return term(parser, count, source, start);
}

/** @param {Parser} parser @param {number} start @param {RegExpExecArray} die */
function bracketedSides(parser, start, die) {
  const sides = parser.bracketed();
  if (!hasDice(sides)) return sides;
  const count = parser.text.slice(start, die.index).trim();
  const inner = parser.text.slice(die.index + die[0].length, parser.at - 1).trim();
  const used = [...descendants(sides).map((each) => (is(each, "Name") ? each.name : "")), ...parser.names.keys()];
  const name = "s".repeat(1 + Math.max(...used.map((each) => (/^s+$/.test(each) ? each.length : 0))));
  const afterSides = parser.at;
  const { source, span } = term(parser, 1, { kind: "Die", sides, faces: [], modifiers: [] }, start);
  const modifiers = parser.text.slice(afterSides, parser.at);
  /** @type {[string, string][]} */
  const offers = [[`(let ${name} = ${inner} in ${count}d(${name})${modifiers})`, "to_roll_the_size"]];
  if (source.kind === "Die" && !source.modifiers.length)
    offers.push([`repeat(${count || 1}, ${inner})${modifiers}`, "to_repeat_the_roll"]);
  throw span.error("rolled_sides", {}, ...offers);
}

/** A list of faces, after its opening brace. @param {Parser} parser */
function faces(parser) {
  const [start, entries] = [parser.at - 1, [entry(parser)]];
  while (parser.takeSign(",")) entries.push(entry(parser));
  parser.require("}");
  if (entries.every((each) => typeof each.first === "number" && sameness(each) === sameness(plainEntry(each.first))))
    return entries.sort((a, b) => Number(a.first) - Number(b.first));
  return withNamesAsNumbers(parser, entries, start);
}

/** @param {Parser} parser */
function entry(parser) {
  const [start, read] = [parser.nextStart(), plainEntry(null)];
  do {
    const word = parser.peek(WORD);
    if (word && !parser.peek(TO, parser.at + word[0].length)) {
      parser.take(WORD);
      read.symbols.push(word[1]);
    } else if (read.first !== null) throw parser.since(start).error("two_numbers_on_a_face");
    else {
      read.first = faceNumber(parser);
      read.last = parser.take(TO) ? faceNumber(parser) : null;
    }
  } while (parser.takeSign("+"));
  const { first, last } = read;
  if (typeof first === "number" && typeof last === "number" && first > last)
    throw parser.since(start).error("backward_range", { low: last, high: first });
  if (parser.takeSign(":")) read.weight = parser.nested(() => parser.arithmetic());
  read.symbols.sort();
  return read;
}

/** @param {Parser} parser @returns {Node} */
function faceNumber(parser) {
  const found = parser.take(SIGNED);
  if (found) return parser.number(found[1]);
  if (parser.takeSign("(")) return parser.bracketed();
  const named = parser.namedValue();
  if (!named) throw parser.expected("want_face");
  return named;
}

/**
 * A word that names a number is that number in d{x, 0}, but a symbol in {land: land, spell: 36}.
 * @param {Parser} parser @param {Entry[]} entries @param {number} start @returns {Entry[]}
 */
function withNamesAsNumbers(parser, entries, start) {
  const symbols = entries.flatMap((each) => each.symbols);
  const named = symbols.filter((symbol) => parser.names.get(symbol) === null).sort();
  const mixed = named.length < symbols.length;
  if (!named.length || (mixed && entries.every((each) => each.first === null))) return entries;
  if (mixed || entries.some((each) => each.symbols.length + +(each.first !== null) > 1))
    throw parser.since(start).error("name_or_symbol", { name: named[0] });
  return entries.map((each) =>
    each.symbols.length
      ? { ...plainEntry({ kind: "Name", name: each.symbols[0], span: parser.since(start) }), weight: each.weight }
      : each,
  );
}
