// Finds the spellings that another tool or a rulebook reads differently, and spells out that other meaning.

import { counting } from "../language/syntax/modifiers.js";
import { lowered, Scanner } from "../language/syntax/scanner.js";
import { Span } from "../language/syntax/source.js";
import { explosionOf, is } from "../language/syntax/tree.js";
import { descendants, hasDice, numberKept } from "../language/syntax/walk.js";
/** @import { Chain, Node, Term } from "../language/syntax/tree.js" */

/**
 * The key of a message, the text that is read differently, and the whole expression with the other meaning.
 * @typedef {{key: string, typed: string, notation: string}} Doubt
 * @typedef {[key: string, span: Span, spelling: string] | undefined} Respelling
 */

const CRITICALS = /(d20(?:k[hl]?1?)?)(?: ?c[sf](?:[<>]?=? ?[0-9]+)(?:f[<>]?=?[0-9]+)?)+/gi;
const DICE_IN_A_LABEL = / ?\[ ?([-+]?) ?([0-9]*d[0-9]+(?: ?[-+] ?[0-9d]+)*)(?: [a-z ]*)?\]/g;
const NAME_OR_BRACKET = /^([<>=]=?) ?(?:(\()|(?![dw][0-9%])([a-z_][a-z0-9_]*)(?![a-z0-9_(]))/;
/** @type {Record<number, string>} */
const TENS_AND_UNITS = { 66: "10*d6+d6", 666: "100*d6+10*d6+d6" };
const COMPARISONS = [">=", "<=", ">", "<", "=="];

/** In the order of the text. @param {Node} tree @param {string} text @returns {Doubt[]} */
export function doubts(tree, text) {
  const found = nodes(tree).flatMap((node) => {
    if (is(node, "Term")) return [tensAndUnits(node), criticals(node), explosionOrTotal(node)];
    return is(node, "Chain") ? [countedInRoll20(node), repeated(node), addedByAnd(node)] : [];
  });
  return [...found, ...diceInLabels(text)]
    .filter((each) => each !== undefined)
    .sort((a, b) => a[1].start - b[1].start || a[1].end - b[1].end)
    .map(([key, span, spelling]) => ({
      key,
      typed: span.typed.trim(),
      notation: text.slice(0, span.start) + spelling + text.slice(span.end),
    }));
}

/** In Roll20, cs and cf on a d20 only colour the result. @param {string} text */
export function withoutCriticals(text) {
  return text.replace(CRITICALS, "$1");
}

/** @param {Node} tree @returns {Node[]} */
function nodes(tree) {
  const inRules = (/** @type {Node} */ node) =>
    is(node, "Define") ? node.rules.flatMap(({ body }) => nodes(body)) : [];
  return descendants(tree).flatMap((node) => [node, ...inRules(node)]);
}

/** @param {Span} span */
function after(span) {
  return lowered(span.source.text.slice(span.end));
}

/** @param {string} text @returns {Respelling[]} */
function diceInLabels(text) {
  return [...lowered(text).matchAll(DICE_IN_A_LABEL)].map((found) => {
    const dice = found[1] === "-" && /\W/.test(found[2]) ? `(${found[2]})` : found[2];
    return ["note_label", new Span({ text }, found.index, found.index + found[0].length), (found[1] || "+") + dice];
  });
}

/** @param {Term} term @returns {Respelling} */
function tensAndUnits({ count, source: die, span }) {
  const digits =
    die.kind === "Die" && typeof die.sides === "number" && !die.modifiers.length && TENS_AND_UNITS[die.sides];
  const found = digits && /^(.*?) ?[dw] ?666?(.*)$/.exec(lowered(span.typed));
  if (!found) return;
  if (count !== 1 || found[2]) return ["note_digits", span, `repeat(${found[1] || 1}, ${digits})${found[2]}`];
  return ["note_digits", span, span.typed === span.source.text ? digits : `(${digits})`];
}

/** @param {Term} term @returns {Respelling} */
function criticals(term) {
  const { source, successes, span } = term;
  if (!successes || source.kind !== "Die" || source.sides !== 20) return;
  if (numberKept(term) === 1 || /^ ?[-+] ?[0-9]+(?![0-9]| ?[dw])/.test(after(span)))
    return ["note_criticals", span, span.typed.slice(0, lowered(span.typed).lastIndexOf("cs")).trim()];
}

/** @param {Term} term @returns {Respelling} */
function explosionOrTotal(term) {
  const explosion = term.source.kind === "Die" && explosionOf(term.source);
  const found = explosion && !explosion.condition && NAME_OR_BRACKET.exec(after(explosion.span));
  if (!found) return;
  const { source, start } = term.span;
  const opened = explosion.span.end + found[0].length;
  const end = found[2] ? new Scanner(source).afterBrackets(opened - 1) : opened;
  const number = found[3] ?? source.text.slice(opened, end - 1);
  const condition = { ">": `>=${number}+1`, "<": `<=${number}-1` }[found[1]] ?? found[1] + number;
  return [
    "note_explosion",
    new Span(source, start, end),
    `${source.text.slice(start, explosion.span.end)}(${condition})`,
  ];
}

/** @param {Chain} chain @returns {Respelling} */
function countedInRoll20({ first: term, rest: [[sign, number]], span }) {
  if (!is(term, "Term") || term.successes || term.span.start !== span.start) return;
  if (!COMPARISONS.includes(sign) || typeof number !== "number") return;
  const included = counting(sign.endsWith("=") ? sign : `${sign}=`, number); // Roll20's > and < include the number.
  const counted = countedDice(term);
  return counted ? ["note_counted", span, `${counted}cs${included}`] : undefined;
}

/** What Roll20 would test one by one, if anything. @param {Term} term */
function countedDice(term) {
  const { source, span } = term;
  if (source.kind === "Group" && source.members.length === 1) return eachDie(source.members[0]);
  const touchesAnExplosion = source.kind === "Die" && explosionOf(source) && after(span)[0] !== " ";
  return keepsSeveral(term) && (source.kind === "Group" || touchesAnExplosion) ? span.typed : "";
}

/** @param {Term} term */
function keepsSeveral(term) {
  return (numberKept(term) ?? 2) > 1;
}

/** In a group of one roll: {3d20+5} adds 5 to each die. @param {Node} member */
function eachDie(member) {
  const term = is(member, "Chain") ? member.first : member;
  if (!is(term, "Term") || term.successes || !keepsSeveral(term)) return "";
  if (!is(member, "Chain")) return term.span.typed;
  if (term.keeps.length || typeof term.count !== "number" || member.rest.some(([, each]) => typeof each !== "number"))
    return "";
  return `repeat(${term.count}, ${member.span.typed.replace(/^[0-9 ]*/, "")})`;
}

/** @param {Chain} chain @returns {Respelling} */
function repeated({ first: times, rest: [[sign, roll]], span }) {
  const found = typeof times === "number" && sign === "*" && hasDice(roll) && /^[0-9]+ ?x ?/.exec(lowered(span.typed));
  if (!found) return;
  const [start, { text }] = [span.start + found[0].length, span.source];
  if (is(roll, "Term") && roll.span.start === start) {
    const end = roll.span.end + (/^(?: ?[-+] ?[0-9]+(?![0-9]| ?[*/dwx]))*/.exec(after(roll.span))?.[0].length ?? 0);
    return ["note_repeat", span.between(span.start, end), `repeat(${times}, ${text.slice(start, end)})`];
  }
  if (text[start] !== "(") return;
  const end = new Scanner(span.source).afterBrackets(start);
  return ["note_repeat", span.between(span.start, end), `repeat(${times}, ${text.slice(start + 1, end)}`];
}

/** @param {Chain} chain @returns {Respelling} */
function addedByAnd({ first, rest, span }) {
  if (rest[0][0] === "and" && [first, ...rest.map(([, operand]) => operand)].every(isPlainSum))
    return ["note_and", span, lowered(span.typed).replace(/\band\b/g, "+")];
}

/** @param {Node} node @returns {boolean} */
function isPlainSum(node) {
  if (is(node, "Chain")) return node.rest.every(([sign]) => sign === "+") && isPlainSum(node.first);
  return is(node, "Term") && node.source.kind === "Die" && !node.source.faces.length && !node.successes;
}
