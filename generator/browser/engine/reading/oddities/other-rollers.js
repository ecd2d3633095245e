// Finds notation that another roller or a rulebook reads differently.

import { counting } from "../../language/syntax/modifiers.js";
import { lowered, Scanner } from "../../language/syntax/scanner.js";
import { Span } from "../../language/syntax/source.js";
import { explosionOf, is } from "../../language/syntax/tree.js";
import { hasDice, numberKept } from "../../language/syntax/walk.js";
import { COMPARISONS, Oddity } from "./oddity.js";
/** @import { Source } from "../../language/syntax/source.js" */
/** @import { Chain, Node, Term } from "../../language/syntax/tree.js" */

const CRITICALS = /(d20(?:k[hl]?1?)?)(?: ?c[sf](?:[<>]?=? ?[0-9]+)(?:f[<>]?=?[0-9]+)?)+/gi;
const DICE_IN_A_LABEL = / ?\[ ?([-+]?) ?([0-9]*d[0-9]+(?: ?[-+] ?[0-9d]+)*)(?: [a-z ]*)?\]/g;
const NAME_OR_BRACKET = /^([<>=]=?) ?(?:(\()|(?![dw][0-9%])([a-z_][a-z0-9_]*)(?![a-z0-9_(]))/;
const SLASHED_ROLLS = /^(?:\d*d\d+(?: ?[-+] ?\d+)?|\+\d+|[0-3])(?: ?\/ ?\d*d\d+(?: ?[-+] ?\d+)?)+$/;
const ONE_TERM = /^[a-z0-9]+$/i;
/** @type {Map<Node | null, string>} */
const TENS_AND_UNITS = new Map([
  [66, "10*d6+d6"],
  [666, "100*d6+10*d6+d6"],
]);

export const OF_TERMS = [tensAndUnits, criticals, explosionOrTotal];
export const OF_CHAINS = [countedInRoll20, repeated, rulebookSpelling];

/** In Roll20, cs and cf on a d20 only colour the result. @param {string} text */
export function withoutCriticals(text) {
  return text.replace(CRITICALS, "$1");
}

/** @param {Source} source */
export function diceInLabels(source) {
  return [...lowered(source.text).matchAll(DICE_IN_A_LABEL)].map((found) => {
    const dice = found[1] === "-" && !ONE_TERM.test(found[2]) ? `(${found[2]})` : found[2];
    const span = new Span(source, found.index, found.index + found[0].length);
    return new Oddity("odd_label", span, [(found[1] || "+") + dice, "to_roll_them"], ["", "as_label"]);
  });
}

/** @param {Span} span */
function after(span) {
  return lowered(span.source.text.slice(span.end));
}

/** @param {Term} term */
function tensAndUnits({ source, span, count }) {
  let digits = source.kind === "Die" && !source.modifiers.length && TENS_AND_UNITS.get(source.sides);
  const found = digits && /^(.*?) ?[dw] ?(666?)(.*)$/.exec(lowered(span.typed));
  if (!digits || !found) return undefined;
  if (count !== 1 || found[3]) digits = `repeat(${found[1] || 1}, ${digits})${found[3]}`;
  else if (span.typed !== span.source.text) digits = `(${digits})`;
  return new Oddity(
    "odd_digits",
    span,
    [digits, "tens_and_units"],
    [`${found[1]}d(${found[2]})${found[3]}`, "that_many_sides"],
  );
}

/** @param {Term} term */
function criticals(term) {
  const { source, span } = term;
  if (!term.successes || source.kind !== "Die" || source.sides !== 20) return undefined;
  const plain = span.typed.slice(0, lowered(span.typed).lastIndexOf("cs")).trim();
  if (/^ ?[-+] ?[0-9]+(?![0-9]| ?[dw])/.test(after(span)))
    return new Oddity("odd_criticals", span, [plain, "without_criticals"], [`(${span.typed})`, "to_count"]);
  const isBare = numberKept(term) === 1 && !after(span).startsWith(")");
  return isBare ? new Oddity("note_criticals", span, [plain, ""]) : undefined;
}

/** @param {Term} term */
function explosionOrTotal(term) {
  const explosion = term.source.kind === "Die" ? explosionOf(term.source) : undefined;
  const found = explosion && !explosion.condition && NAME_OR_BRACKET.exec(after(explosion.span));
  if (!found) return undefined;
  const { source, start } = term.span;
  const opened = explosion.span.end + found[0].length;
  const end = found[2] ? new Scanner(source).afterBrackets(opened - 1) : opened;
  const number = found[3] ?? source.text.slice(opened, end - 1);
  const condition = { ">": `>=${number}+1`, "<": `<=${number}-1` }[found[1]] ?? found[1] + number;
  const spelling = `${source.text.slice(start, explosion.span.end)}(${condition})`;
  return new Oddity("note_explosion", new Span(source, start, end), [spelling, ""]);
}

/** @param {Chain} chain */
function countedInRoll20({ first: term, rest: [[sign, number]], span }) {
  if (!is(term, "Term") || term.successes || term.span.start !== span.start) return undefined;
  const dice = COMPARISONS.includes(sign) && sign !== "!=" && countedDice(term);
  if (!dice || typeof number !== "number") return undefined;
  const counted = `${dice}cs${counting(sign.endsWith("=") ? sign : `${sign}=`, number)}`; // Roll20's > and < include the number.
  if (term.source.kind !== "Group") return new Oddity("note_counted", span, [counted, ""]);
  const total = `(${term.span.typed})${span.typed.slice(term.span.typed.length)}`;
  return new Oddity("odd_counted", span, [counted, "to_count"], [total, "the_total"]);
}

/** What Roll20 would test one by one, if anything. @param {Term} term */
function countedDice(term) {
  const { source, span } = term;
  if (source.kind === "Group" && source.members.length === 1) return eachDie(source.members[0]);
  const touchesAnExplosion = source.kind === "Die" && explosionOf(source) && !after(span).startsWith(" ");
  const isWholeGroup = source.kind === "Group" && !term.keeps.length;
  return keepsSeveral(term) && (isWholeGroup || touchesAnExplosion) ? span.typed : "";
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
  return `repeat(${term.count}, ${member.span.typed.replace(/^[0-9 ]+/, "")})`;
}

/** 6x4d6kh3. @param {Chain} chain */
function repeated({ first: count, rest: [[sign, roll]], span }) {
  const found = /^[0-9]+ ?x ?/i.exec(span.typed);
  if (typeof count !== "number" || sign !== "*" || !found || !hasDice(roll)) return undefined;
  const [start, { text }] = [span.start + found[0].length, span.source];
  if (is(roll, "Term") && roll.span.start === start) {
    const bonus = /^(?: ?[-+] ?[0-9]+(?![0-9]| ?[*/dwx]))+/.exec(after(roll.span));
    const end = roll.span.end + (bonus?.[0].length ?? 0);
    return times(span.between(span.start, end), "odd_repeat", count, text.slice(start, end));
  }
  if (text[start] !== "(") return undefined;
  const end = new Scanner(span.source).afterBrackets(start);
  return times(span.between(span.start, end), "odd_repeat", count, text.slice(start + 1, end - 1));
}

/** @param {Span} span @param {string} key @param {number} count @param {string} roll */
function times(span, key, count, roll) {
  const multiplied = ONE_TERM.test(roll) ? `${count}*${roll}` : `${count}*(${roll})`;
  return new Oddity(key, span, [`repeat(${count}, ${roll})`, "to_total_repeats"], [multiplied, "to_multiply"]);
}

/** How weapon tables write several attacks, a choice of dice or a critical range. Each is a whole sum. @param {Chain} chain */
function rulebookSpelling({ span }) {
  const typed = lowered(span.typed);
  let found;
  if ((found = /^(.*d[0-9].*[-+] ?[0-9]+) ?x ?([0-9]+)$/.exec(typed)))
    return times(span, "odd_times", Number(found[2]), found[1]);
  if ((found = /^(.*d[0-9][^/]*?) ?\/ ?1[0-9] ?- ?20$/.exec(typed)))
    return new Oddity("odd_threat", span, [found[1], "this_roll"]);
  if ((found = /^(1?d20 ?)([-+][0-9]+(?: ?\/ ?[-+][0-9]+)+)$/.exec(typed))) {
    const [, die, bonuses] = found;
    const rolls = bonuses.split("/").map((bonus) => die + bonus.trim());
    return new Oddity("odd_bonuses", span, [rolls.join(", "), "side_by_side"]);
  }
  if (SLASHED_ROLLS.test(typed)) {
    const parts = typed.split("/").map((part) => part.trim());
    const sideBySide = parts.map((part) => (part.startsWith("+") ? `d20${part}` : part)).join(", ");
    const divided = parts.map((part) => `(${part})`).join("/");
    return new Oddity("odd_slash", span, [sideBySide, "side_by_side"], [divided, "to_divide"]);
  }
}
