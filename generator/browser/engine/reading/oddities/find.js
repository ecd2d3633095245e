// Finds notation that parses, but that is seldom meant as it reads, and spells out what it may mean.

import { lowered } from "../../language/syntax/scanner.js";
import { is, sameness } from "../../language/syntax/tree.js";
import { descendants, freeNames, hasDice } from "../../language/syntax/walk.js";
import { COMPARISONS, Oddity } from "./oddity.js";
import { diceInLabels, OF_CHAINS, OF_TERMS } from "./other-rollers.js";
/** @import { Source } from "../../language/syntax/source.js" */
/** @import { Call, Chain, Given, Node, Query, Term } from "../../language/syntax/tree.js" */

/** In the order of the text. @param {Node} tree @param {Source} source */
export function oddities(tree, source) {
  const found = nodes(tree).flatMap((node) => {
    if (is(node, "Term")) return [...OF_TERMS, repeatedNumber].map((check) => check(node));
    if (is(node, "Chain")) return [...OF_CHAINS, joinedRolls, constantAsTest, unsignedDice].map((check) => check(node));
    if (is(node, "Query")) return rolledRank(node);
    if (is(node, "Call")) return choiceOfTheSame(node);
    return is(node, "Given") ? conditionApart(node) : [];
  });
  return [...diceInLabels(source), ...found.filter((each) => each !== undefined)].sort(
    (a, b) => a.span.start - b.span.start || a.span.end - b.span.end,
  );
}

/** @param {Node} tree @returns {Node[]} */
function nodes(tree) {
  return descendants(tree).flatMap((node) => [
    node,
    ...(is(node, "Define") ? node.rules.flatMap(({ body }) => nodes(body)) : []),
  ]);
}

/** @param {Chain} chain */
function operands({ first, rest }) {
  return [first, ...rest.map(([, operand]) => operand)];
}

/** @param {Node} node @returns {boolean} */
function isSumOfDice(node) {
  if (is(node, "Chain")) return node.rest.every(([sign]) => sign === "+" || sign === "-") && isSumOfDice(node.first);
  return is(node, "Term") && !node.successes && /^[0-9 ]*[dw][0-9%]/i.test(node.span.typed);
}

/** 1d8 or 1d10, and 2d6 and 1d4. @param {Chain} chain */
function joinedRolls(chain) {
  const [[[word]], { span }] = [chain.rest, chain];
  if (!["and", "or"].includes(word) || !operands(chain).every(isSumOfDice)) return undefined;
  const rolls = span.typed.split(new RegExp(`\\b${word}\\b`, "i")).map((roll) => roll.trim());
  const apart = span.typed === span.source.text ? [[rolls.join(", "), "side_by_side"]] : [];
  if (word === "and") return new Oddity("odd_and", span, [rolls.join(" + "), "to_add"], ...apart);
  return new Oddity("odd_or", span, ...apart, [`max(${rolls.join(", ")})`, "the_higher"]);
}

/** 2d6 <= 3 or 12. @param {Chain} chain */
function constantAsTest({ first, rest, span }) {
  const [word, last] = rest[rest.length - 1];
  const isTest = is(first, "Chain") && COMPARISONS.includes(first.rest[0][0]);
  if (!["and", "or"].includes(word) || typeof last !== "number" || last === 0 || last === 1 || !isTest)
    return undefined;
  const found = /^(.+?) ?([<>=!]=?.*) (?:and|or) (-?[0-9]+)$/i.exec(span.typed);
  const spellings = found ? [[`let r = ${found[1]} in r ${found[2]} or r == ${found[3]}`, "one_roll_for_both"]] : [];
  return new Oddity("odd_constant", span, ...spellings);
}

/** Dice side by side are added, but not so plainly after a name or a bonus: n d8, and d20+5 1d8. @param {Chain} chain */
function unsignedDice(chain) {
  const before = operands(chain);
  for (const [index, [sign, term]] of chain.rest.entries()) {
    if (sign !== "+" || !is(term, "Term")) continue;
    const [left, { start, source }] = [before[index], term.span];
    if (!/\w $/.test(source.text.slice(Math.max(0, start - 2), start))) continue;
    if (is(left, "Name")) {
      const span = term.span.between(start - 1 - left.name.length, start);
      return new Oddity("odd_name", span, [`(${left.name})`, "that_many_dice"], [`${left.name} + `, "to_add"]);
    }
    if (typeof left === "number")
      return new Oddity("odd_beside", term.span.between(start - 1, start), [", ", "side_by_side"], [" + ", "to_add"]);
  }
}

/** highest(d20, d20). @param {Query} query */
function rolledRank({ function: name, numbers, span }) {
  if (!["highest", "lowest"].includes(name) || !numbers.length || !isSumOfDice(numbers[0])) return undefined;
  const [, pool, number] = /\((.*),(.*)\)$/.exec(span.typed) ?? [];
  const [other, meaning] = name === "highest" ? ["max", "the_higher"] : ["min", "the_lower"];
  const asWritten = `(let rank = ${number.trim()} in ${name}(${pool}, rank))`;
  return new Oddity("odd_rank", span, [`${other}(${pool},${number})`, meaning], [asWritten, "as_written"]);
}

/** best(d20, d20). @param {Call} call */
function choiceOfTheSame({ function: name, arguments: options, span }) {
  if (!["best", "worst"].includes(name) || !hasDice(options[0]) || new Set(options.map(sameness)).size > 1)
    return undefined;
  const [other, meaning] = name === "best" ? ["max", "the_higher"] : ["min", "the_lower"];
  return new Oddity("odd_choice", span, [other + span.typed.slice(name.length), meaning]);
}

/** 2d6 given 2d6 >= 7. @param {Given} given */
function conditionApart({ value, test, span }) {
  if (!is(value, "Term", "Chain") || !hasDice(value) || !hasDice(test) || freeNames(test).length) return undefined;
  const [roll, condition] = [value.span.typed, span.typed.slice("given".length).trim()];
  const shared = condition.includes(roll)
    ? [[`let r = ${roll} in r given ${condition.replaceAll(roll, "r")}`, "one_roll_for_both"]]
    : [];
  return new Oddity("odd_condition", span.between(value.span.start, span.end), ...shared, [roll, "this_roll"]);
}

/** repeat(2, x)kh1, where x was rolled once. @param {Term} term */
function repeatedNumber({ source, keeps, span }) {
  if (source.kind !== "Repeat" || !keeps.length || !is(source.roll, "Name")) return undefined;
  const { name } = source.roll;
  const binding = new RegExp(`([(,] ?)${name} ?[,)][^=]*=|let ${name} ?= ?(.+?) in `, "g");
  const bound = [...lowered(span.source.text.slice(0, span.start)).matchAll(binding)].at(-1);
  if (!bound) return undefined;
  if (bound[1]) {
    const fromParameter = span.between(bound.index + bound[1].length, span.end);
    return new Oddity("odd_same", fromParameter, [`roll ${fromParameter.typed}`, "rolled_afresh"]);
  }
  const afresh = lowered(span.typed).replace(new RegExp(`, ?${name} ?\\)`), () => `, ${bound[2]})`);
  return new Oddity("odd_same", span, [afresh, "rolled_afresh"], [name, "this_roll"]);
}
