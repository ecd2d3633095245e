// Reads what follows a die: rerolls, explosions, clamps, keeps and counting.
// Where dice rollers disagree on a spelling, it is refused with the unambiguous ones.

import { afterModifier } from "./any-of.js";
import { TWO_LETTERS } from "./scanner.js";
import { is } from "./tree.js";
import { numberKept } from "./walk.js";

/**
 * @typedef {import("./parser.js").Parser} Parser
 * @typedef {import("./source.js").Span} Span
 * @typedef {import("./tree.js").Node} Node
 * @typedef {import("./tree.js").Die} Die
 * @typedef {import("./tree.js").Term} Term
 * @typedef {import("./tree.js").Condition} Condition
 * @typedef {import("./tree.js").Modifier | import("./tree.js").Keep | import("./tree.js").Successes} Meaning
 * @typedef {{meaning: Meaning, span: Span, stage: number}} Written Each die is changed, then kept, then counted.
 */

const MODIFIER =
  / ?(kh|kl|dh|dl|ro|rr|xo|cs|min|max|!!|!p|!|k|r(?![a-z])|x(?=[<>=]|$|[ ]?[-+*/),}]))|(d)(?=[0-9(])| ?- ?([lh])(?![a-z0-9_(])/y;
export const LABEL = /(?: ?\[[^[\]]*\])+/y;
const CONDITION = /(>=|<=|==?|>|<) ?(-?[0-9]+)|([0-9]+)/y;
const NEGATIVE_FACE = /-[0-9]+/y;
const VARIABLE_CONDITION = /(>=|<=|==?|>|<) ?(?=[(a-z_])|(?=\()/y;
const BRACKETED_CONDITION = /\( ?(>=|<=|==?)/y;
const SIGN_AND_BRACKET = /[<>=]+ ?(\()?/y;
const TOUCHING_MODIFIER = /k|d[hl]|cs|r[or]|min|max/y;
const AMOUNT = /(?: (?![0-9]+ ?[dw]))?([0-9]+)/y;
const BOUND = / ?(-?[0-9]+)/y;
const OPENING = /\(/y;
const FAILURE = / ?f(?![a-z])/y;
const NOT_EQUAL = / ?!(!?)=(?!=) ?(-?[0-9]+)?/y;
const SPACED_D1 = / d1(?![0-9])/y;
const TIMES_FACE = / ?x([0-9]+)(?![0-9]| ?[dw])/y;

/** The term with every modifier that follows it. @param {Parser} parser @param {Term} bare @param {number} dieStart @returns {Term} */
export function readModifiers(parser, bare, dieStart) {
  const die = bare.source.kind === "Die" ? bare.source : undefined;
  /** @type {Written[]} */
  const written = [];
  while (parser.at < parser.text.length) {
    parser.take(LABEL);
    const start = parser.nextStart();
    if (isNotEqual(parser, Boolean(die) && !written.some((each) => each.stage))) break;
    const found = parser.peek(MODIFIER);
    if (!found || (found[3] && (parser.names.has(found[3]) || parser.namedRoll(found[3])))) {
      refuseAmbiguousEnding(parser, die);
      break;
    }
    parser.at += found[0].length;
    const meaning = meaningOf(parser, found[1] ?? found[2] ?? `-${found[3]}`, start, die);
    const stage = meaning.kind === "Successes" ? 2 : +(meaning.kind === "Keep");
    written.push({ meaning, span: parser.since(start), stage });
  }
  if (!written.length) return bare;
  checkOrder(written, bare.span, dieStart);
  const meanings = written.map((each) => each.meaning);
  const modifiers = meanings.filter((each) => each.kind !== "Keep" && each.kind !== "Successes");
  return {
    ...bare,
    source: die ? { ...die, modifiers } : bare.source,
    keeps: meanings.filter((each) => each.kind === "Keep"),
    successes: meanings.find((each) => each.kind === "Successes") ?? null,
    span: parser.since(bare.span.start),
  };
}

/** @param {Parser} parser @param {string} word @param {number} start @param {Die | undefined} die @returns {Meaning} */
function meaningOf(parser, word, start, die) {
  if (["kh", "kl", "dh", "dl", "k", "d"].includes(word)) {
    const kept = amount(parser);
    if (kept === undefined && word === "k") {
      refuseLongerWord(parser);
      throw parser.since(start).error("bare_k", {}, ["kh1", "to_keep_one"]);
    }
    return { kind: "Keep", drops: word[0] === "d", highest: ["kh", "k", "dh"].includes(word), number: kept ?? 1 };
  }
  if (word[0] === "-") return { kind: "Keep", drops: true, highest: word === "-h", number: 1 };
  if (word === "cs") {
    const success = requiredCondition(parser, start, "cs>=5");
    const failure = parser.take(FAILURE) && requiredCondition(parser, start, "cs>=5f1");
    return { kind: "Successes", success, failure };
  }
  if (!die) {
    refuseLongerWord(parser);
    throw parser.since(start).error("not_for_a_group");
  }
  if (word === "min" || word === "max") {
    const bound = number(parser, BOUND);
    if (bound === undefined) refuseLongerWord(parser);
    if (bound === undefined) throw parser.expected("want_bound", { word, example: `${word}3` });
    return { kind: "Clamp", side: word, bound };
  }
  if (word === "ro" || word === "rr") {
    const faces = requiredCondition(parser, start, `${word}1`);
    return { kind: "Reroll", condition: faces, untilClear: word === "rr", span: parser.since(start) };
  }
  if (word === "!!" && die.faces.some((entry) => entry.symbols.length))
    throw parser.since(start).error("compound_symbols", {}, ["!", "to_explode"]);
  if (word[0] === "!" || word === "xo") {
    const faces = comparesTotal(parser) ? null : condition(parser);
    return { kind: "Explode", style: word, condition: faces, span: parser.since(start) };
  }
  refuseLongerWord(parser);
  const touching = parser.take(CONDITION)?.[0] ?? "";
  const span = parser.since(start);
  if (word === "x") throw span.error("bare_x", {}, [`!${touching[0] === "=" ? "=" : ""}${touching}`, "to_explode"]);
  throw span.error("bare_r", {}, [`rr${touching || 1}`, "until_clear"], [`ro${touching || 1}`, "once"]);
}

/** How many dice are kept or dropped. @param {Parser} parser */
export function amount(parser) {
  return number(parser, AMOUNT);
}

/** @param {Parser} parser @param {RegExp} digits */
function number(parser, digits) {
  const found = parser.take(digits);
  return found ? parser.number(found[1]) : parser.take(OPENING) ? parser.bracketed() : undefined;
}

/** @param {Parser} parser @returns {Condition | null} */
function condition(parser) {
  const start = parser.at;
  const numbers = !parser.peek(NEGATIVE_FACE) && afterModifier(parser);
  if (numbers) return { comparison: "==", number: numbers };
  let found = parser.take(CONDITION);
  /** @type {Node | undefined} */
  let number;
  if (found) number = parser.number(found[2] ?? found[3]);
  else if ((found = parser.take(BRACKETED_CONDITION))) number = parser.bracketed();
  else if ((found = parser.take(VARIABLE_CONDITION)) && parser.take(OPENING)) number = parser.bracketed();
  else if (found) number = parser.namedValue();
  if (!found || number === undefined) {
    parser.at = start;
    return null;
  }
  const sign = found[1] ?? "=";
  if (sign !== "<" && sign !== ">") return { comparison: sign === "=" ? "==" : sign, number };
  const typed = typeof number === "number" ? number : parser.text.slice(start + found[0].length, parser.at);
  const beyond = typeof typed === "number" ? typed + (sign === ">" ? 1 : -1) : `(${typed}${sign === ">" ? "+" : "-"}1)`;
  throw parser
    .since(start)
    .error(
      "strict_condition",
      { sign, number: typed },
      [`${sign}=${typed}`, "included"],
      [`${sign}=${beyond}`, "left_out"],
    );
}

/** `d6!>=(t)` compares the total, unless another modifier shows that the term goes on. @param {Parser} parser */
function comparesTotal(parser) {
  const found = !parser.peek(CONDITION) && parser.peek(SIGN_AND_BRACKET);
  return found && !(found[1] && parser.peek(TOUCHING_MODIFIER, parser.afterBrackets(parser.at + found[0].length - 1)));
}

/** @param {Parser} parser @param {number} start @param {string} example @returns {Condition} */
function requiredCondition(parser, start, example) {
  const numbers = afterModifier(parser);
  if (numbers) return { comparison: "==", number: numbers };
  const negative = parser.take(NEGATIVE_FACE); // After an explosion, which needs no condition, this is a subtraction.
  const found = negative ? { comparison: "==", number: parser.number(negative[0]) } : condition(parser);
  if (found) return found;
  refuseLongerWord(parser);
  throw parser.since(start).error("no_condition", { example });
}

/** The "k" of "keep" is no modifier. @param {Parser} parser */
function refuseLongerWord(parser) {
  if (parser.peek(TWO_LETTERS, parser.at - 1)) throw parser.expected("want_operator");
}

/** Whether != comes next. Straight after a die it could also be an explosion. @param {Parser} parser @param {boolean} canExplode */
function isNotEqual(parser, canExplode) {
  const found = parser.peek(NOT_EQUAL);
  if (!found) return false;
  const [typed, compounds, number] = found;
  if (!canExplode || !number || typed.startsWith(" != ")) return !compounds;
  const [explode, compare] = [`!${compounds}${number[0] === "-" ? "==" : ""}${number}`, `${compounds} != ${number}`];
  throw parser
    .spanOf(found)
    .error("explode_or_unequal", { number }, [explode, "to_explode_on"], [compare, "to_compare_total"]);
}

/** @param {Parser} parser @param {Die | undefined} die */
function refuseAmbiguousEnding(parser, die) {
  const [spaced, times] = [parser.peek(SPACED_D1), parser.peek(TIMES_FACE)];
  if (spaced) throw parser.spanOf(spaced).error("spaced_d1", {}, ["dl1", "to_drop_lowest"], ["+1", "to_add_one"]);
  if (!die || !times || !shows(die, parser.number(times[1]))) return;
  const number = parser.number(times[1]);
  const explode = number === (die.faces.at(-1)?.first ?? die.sides) ? "!" : `!${number}`;
  throw parser
    .spanOf(times)
    .error("times_or_explode", { number }, [`*${number}`, "to_multiply_by"], [explode, "to_explode_on"]);
}

/** Whether the face is written on the die. @param {Die} die @param {number} face */
export function shows(die, face) {
  const ranges = die.faces.length ? die.faces.map(({ first, last }) => [first, last ?? first]) : [[1, die.sides]];
  return ranges.some(
    ([low, high]) => typeof low === "number" && typeof high === "number" && low <= face && face <= high,
  );
}

/**
 * `5d10>=8` counts successes in Roll20 and compares the total in Avrae.
 * @param {Node} left @param {string} sign @param {Node} right @param {Span} span
 */
export function refuseCountOrTotal(left, sign, right, span) {
  if (!is(left, "Term") || typeof right !== "number" || left.span.start !== span.start) return;
  if (sign === "!=" || left.successes || (numberKept(left) ?? 2) < 2) return;
  if (left.source.kind !== "Die" || !shows(left.source, right)) return;
  const [term, rest] = [left.span.typed, span.between(left.span.end, span.end).typed];
  /** @type {[string, string][]} */
  const offers = [[joined([term, `cs${counting(sign, right)}`]), "to_count"]];
  const hasFailures = /^ ?f(?![a-z])/i.test(span.source.text.slice(span.end)); // Only a count has them.
  if (!hasFailures) offers.push([`(${term})${rest}`, "to_compare_total"]);
  throw span.error("count_or_total", {}, ...offers);
}

/** -L and -H would run into a word that touched them. @param {string[]} modifiers */
function joined(modifiers) {
  return modifiers.join("").replace(/(- ?[lh])(?=[a-z])/gi, "$1 ");
}

/** A comparison, as the condition of `cs`. @param {string} sign @param {number} number */
export function counting(sign, number) {
  return { "==": `=${number}`, ">": `>=${number + 1}`, "<": `<=${number - 1}` }[sign] ?? `${sign}${number}`;
}

/** @param {Written[]} written @param {Span} bare @param {number} dieStart */
function checkOrder(written, bare, dieStart) {
  const span = bare.between(written[0].span.start, written[written.length - 1].span.end);
  const styles = written.flatMap(({ meaning }) => (meaning.kind === "Explode" ? [meaning.style] : []));
  if (styles.length > 1) throw span.error("two_explosions");
  if (written.filter((each) => each.stage === 2).length > 1) throw span.error("two_counts");
  const ordered = [...written].sort((a, b) => a.stage - b.stage);
  const inOrder = ordered.every((each, place) => each === written[place]);
  const splits = written.some((each) => each.stage === 1) && styles.some((style) => style !== "!!");
  if (inOrder && !splits) return;
  const cause = inOrder ? "keep_loses_explosion" : "modifier_order";
  if (splits && styles[0] !== "!") {
    // No compounding explosion penetrates, or stops after one roll.
    const [count, die] = [bare.between(bare.start, dieStart).typed, bare.between(dieStart, bare.end).typed.trim()];
    const [changes, rest] = [false, true].map((late) =>
      ordered.map((each) => (Boolean(each.stage) === late ? each.span.typed : "")).join(""),
    );
    const offer = `repeat(${count || 1}, ${die}${changes})${rest}`;
    throw bare.between(bare.start, span.end).error(cause, {}, [offer, "to_total_then_keep"]);
  }
  const respelled = ordered.map((each) => (splits && each.meaning.kind === "Explode" ? "!" : "") + each.span.typed);
  throw span.error(cause, {}, [joined(respelled), inOrder ? "to_total_then_keep" : "in_order"]);
}
