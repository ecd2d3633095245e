// Answers about dice: one roll, a test, or several rolls side by side.

import { FEWEST_ROLLS, MANY_ROLLS, SUMMARY, withOverviews } from "../../charts/overviews.js";
import { chanceOf } from "../../display/answer.js";
import { loadData } from "../../data.js";
import { conditionAside, depthNote, figureOf, headlineOf, percentilesNote, summary } from "../../display/dice.js";
import { reading } from "../../language/in-words.js";
import { loadRules } from "../../language/load.js";
import { listed } from "../../words.js";
import { LONGEST_NAME, RollReader } from "./read.js";
import { sidesOf } from "./sides.js";
import * as tables from "./tables.js";
import { aboutValues, adviceOn, valuesCsv } from "./values.js";
/** @import { Answer, Aside, Grid, Link } from "../../display/answer.js" */
/** @import { Named, Read, RollsQuestion } from "./read.js" */
/** @import { Curve, Goal } from "./tables.js" */

const MOST_CHARTED = 30;
const ONLY_THE_FIRST = `Exactly, At least and At most show the first ${MOST_CHARTED} rolls.`;
const MOST_IN_A_SENTENCE = 3;

/** @param {RollsQuestion} question @returns {Promise<Answer>} */
export async function answerDice(question) {
  const read = new RollReader(await loadRules(), question.depth).read(question.typed);
  return { ...aboutRolls(read), asText: question };
}

/** Every total, with those that a long table skips. @param {RollsQuestion} question */
export async function diceCsv({ typed, depth }) {
  const { rolls } = new RollReader(await loadRules(), depth).read(typed);
  const words = rolls.flatMap(({ name }) => name.match(/[\p{L}\p{N}]+/gu) ?? []);
  const name = [...words.join("-")].slice(0, LONGEST_NAME).join("") || "rolls";
  if (!areNumbers(rolls)) return { name: `${name}.csv`, text: valuesCsv(rolls) };
  const sides = rolls.length === 1 ? sidesOf(rolls[0].roll) : undefined;
  return { name: `${name}.csv`, text: tables.totalsCsv(sides?.curves() ?? rolls) };
}

/** @param {Named[]} rolls */
export function areNumbers(rolls) {
  return rolls.every(({ roll }) => roll.isOneNumber);
}

/** @param {Read} read @param {Goal} [goal] @returns {Answer} */
export function aboutRolls(read, goal) {
  const { rolls, asides, notes = [], unused } = read;
  if (!areNumbers(rolls)) return aboutValues(read);
  const isAlone = rolls.length === 1;
  const own = isAlone ? aboutOne(rolls[0], goal) : aboutSeveral(rolls, goal);
  const conditions = rolls.flatMap(({ roll, name }) => conditionAside(roll, isAlone ? "" : name));
  const explosions = depthNote(rolls.map(({ roll }) => roll));
  const advice = adviceOn(rolls);
  return {
    ...own,
    ...(advice.tables.length > 0 && { lateTables: () => [...advice.tables, ...(own.lateTables?.() ?? [])] }),
    asides: [...(own.asides ?? []), ...conditions, ...asides],
    notes: [...advice.sentences, ...notes, ...(own.notes ?? []), explosions],
    unused,
    explodes: Boolean(explosions),
  };
}

/** @param {Named} named @param {Goal} [goal] @returns {Answer} */
function aboutOne(named, goal) {
  const { roll, name, label, odds } = named;
  const readAs = `Read as${isRewritten(named) ? ` ${roll.text}` : ""}: ${roll.reading}.`.replace(/\?\.$/, "?");
  const answer = { ...headlineOf(roll, name), reading: readAs };
  if (!roll.isTest) {
    const facts = Object.entries(summary(odds)).filter(([fact]) => goal || fact !== "Mean");
    return { ...answer, facts, footnotes: [percentilesNote(odds)], ...drawn(() => [named], goal?.target) };
  }
  const sides = sidesOf(roll);
  if (!sides) return answer;
  /** @returns {[string, string][]} */
  const lateFacts = () => {
    const [{ odds: left }, right] = sides.curves();
    const { Mean, Median, Range } = summary(left);
    return right ? [] : Object.entries({ Mean, Median, Range });
  };
  const isPlain = !label && sides.claim.length <= 2 * LONGEST_NAME;
  return {
    ...answer,
    ...(isPlain && chanceOf(roll.chance, `that ${sides.claim}.`)),
    lateFacts,
    ...drawn(sides.curves, sides.target),
  };
}

/** @param {Named[]} rolls @param {Goal} [goal] @returns {Answer} */
function aboutSeveral(rolls, goal) {
  const [first, ...others] = rolls;
  const [tests, totals] = [true, false].map((isTest) => rolls.filter(({ roll }) => roll.isTest === isTest));
  const { figure, unit } = figureOf(first.roll);
  const rest = others.map(({ roll, name }) => `${figureOf(roll).figure} for ${name}`);
  const against = rest.length <= MOST_IN_A_SENTENCE ? `against ${listed(rest)}` : `the first of ${rolls.length} rolls`;
  const rewritten = rolls.filter(isRewritten).map(({ label, roll }) => (label ? `${label}: ${roll.text}` : roll.text));
  const isOneReading = !rewritten.length && rolls.every(({ roll }) => roll.reading === first.roll.reading);
  const isFew = totals.length > 1 && totals.length <= tables.MOST_IN_PAIRS;
  const isMany = (totals.length || tests.length) > MANY_ROLLS;
  // A long table would push the chart out of sight, so it follows it.
  const ofTests = tests.length ? [tables.testsTable(tests)] : [];
  return {
    figure,
    sentence: `${unit} for ${first.name}, ${against}.`.trim(),
    exact: first.odds.mean,
    reading: rewritten.length
      ? `Read as ${rewritten.join("; ")}.`
      : isOneReading
        ? `Each is read as: ${first.roll.reading}.`
        : "",
    asides: totals.length === 2 ? [headToHead(totals[0], totals[1])] : [],
    notes:
      totals.length > MOST_CHARTED ? [`${ONLY_THE_FIRST} The other views and the CSV have all ${totals.length}.`] : [],
    tables: [
      ...(totals.length && !isMany ? [tables.summaryTable(totals, goal)] : []),
      ...(isMany ? [] : ofTests),
      ...(isFew ? [tables.duelsTable(totals)] : []),
    ],
    footnotes: isOneReading ? [] : rolls.map(({ name, roll }) => `${name}: ${roll.reading}.`.replace(/\?\.$/, "?")),
    ...(totals.length ? drawnTogether(totals, goal, isMany ? ofTests : []) : { chart: () => tables.testsChart(tests) }),
    ...(isMany && !totals.length && { lateTables: () => ofTests }),
  };
}

/** @param {Named[]} totals @param {Goal | undefined} goal @param {Grid[]} last */
function drawnTogether(totals, goal, last) {
  const charted = totals.slice(0, MOST_CHARTED);
  const hasDuels = totals.length > tables.MOST_IN_PAIRS && totals.length <= MOST_CHARTED;
  return {
    chart: () => withOverviews(tables.totalsChart(charted), totals),
    lateTables: () => [
      ...(totals.length > MANY_ROLLS ? [{ ...tables.summaryTable(totals, goal), view: SUMMARY }] : []),
      ...tables.totalsTables(charted, goal?.target),
      ...(totals.length >= FEWEST_ROLLS ? [tables.transposedTable(totals)] : []),
      ...(hasDuels ? [tables.duelsTable(totals)] : []),
      ...last,
    ],
    lateLinks: () => pagesOf(charted),
  };
}

/** @param {Named} first @param {Named} second @returns {Aside & Pick<Answer, "exact">} */
export function headToHead(first, second) {
  return chanceOf(tables.duel(first.odds, second.odds)[0], `that ${first.name} beats ${second.name}.`);
}

/** Whether the reader has yet to see its plain notation. @param {Named} named */
function isRewritten({ typed, roll }) {
  return typed.replace(/\s/g, "") !== roll.text.replace(/\s/g, "");
}

/** @param {() => Curve[]} curves @param {number} [target] */
function drawn(curves, target) {
  return {
    chart: () => tables.totalsChart(curves()),
    lateTables: () => tables.totalsTables(curves(), target),
    lateLinks: () => pagesOf(curves()),
  };
}

/** @param {Curve[]} rolls @returns {Promise<Link[]>} */
async function pagesOf(rolls) {
  if (rolls.length > MOST_IN_A_SENTENCE) return [];
  /** @type {Map<string, [string, string]>} */
  const pages = new Map(await loadData("rolls"));
  const found = new Set(rolls.map(({ tree }) => (tree ? pages.get(reading(tree)) : undefined)));
  return [...found].filter((page) => page !== undefined).map(([text, path]) => ({ text: `The ${text} page`, path }));
}
