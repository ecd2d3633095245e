// What six scores are worth, and where they stand among rolled characters. The twin of stats/rating.py.

import { withBudget } from "../../budget.js";
import { keptTotal } from "../../counting/pools.js";
import { loadCatalog } from "../../data.js";
import { percent, whole } from "../../display/numbers.js";
import { SCORES } from "../../stats/keep-if.js";
import { counted } from "../../words.js";
import { loadRules } from "../../language/load.js";
import { Roll } from "../../language/roll.js";
import { Refusal } from "../../refusal.js";
import { loadMethod, loadStatsData, methodInWords, passFacts } from "./method.js";
/** @import { Answer, Grid } from "../../display/answer.js" */
/** @import { RateQuestion } from "../../reading/stats.js" */
/** @import { Method, PointBuy } from "./method.js" */

/** @param {RateQuestion} question @returns {Promise<Answer>} */
export async function answerRate({ scores, ...rolling }) {
  if (scores.length !== SCORES)
    throw new Refusal(`That is ${counted(scores.length, "score")}. Give all six, such as 16 14 13 12 10 8.`);
  const [{ methods: known }, { modifier, pointBuys, ratingMethod }] = await Promise.all([
    loadCatalog(),
    loadStatsData(),
  ]);
  const method = await loadMethod({ ...rolling, method: rolling.method || ratingMethod });
  const others = await Promise.all(known.map(({ name }) => loadMethod({ method: name })));
  const total = scores.reduce((a, b) => a + b);
  const { less, same, more } = standing(total, method);
  const modifiers = modifier ? await modifiersOf(scores, modifier) : [];
  /** @type {[string, string][]} */
  const modifierFacts = [
    ["Modifiers", modifiers.map(signed).join(", ")],
    ["Total modifier", signed(modifiers.reduce((a, b) => a + b, 0))],
  ];
  const how = [method.title, ...methodInWords(method), ...(method.tries > 1 ? [highestOfTries(method)] : [])];
  const isListed = others.some((other) => inWords(other) === inWords(method));
  const title = isListed ? method.title : "Your method";
  return {
    figure: percent(less),
    exact: less,
    sentence: `of characters rolled by “${method.title}”${isListed || how.length === 1 ? "" : ", as you set it,"} total less than your ${whole(total)}.`,
    reading: `Read as: ${scores.map(whole).join(", ")}, against ${how.join("; ")}.`,
    facts: [
      ["Total", whole(total)],
      ["The same total", percent(same)],
      ["A higher total", percent(more)],
      ...passFacts(method),
      ...(modifier ? modifierFacts : []),
      ...pointBuys.map((buy) => price(scores, buy)),
    ],
    links: method.links,
    lateTables: () => [standingsTable(total, isListed ? others : [{ ...method, title }, ...others], title)],
  };
}

/** @param {number} total @param {Method[]} methods @param {string} marked @returns {Grid} */
function standingsTable(total, methods, marked) {
  const withTries = methods.filter(({ tries }) => tries > 1);
  return {
    title: "Among rolled characters",
    header: ["Method", "Total less", "The same", "More"],
    rows: methods.map((method) => [method.title, ...Object.values(standing(total, method)).map(percent)]),
    marked,
    note: withTries.map((method) => `“${method.title}” keeps ${highestOfTries(method)}.`).join(" "),
    isOpen: true,
  };
}

/** @param {Method} method */
function highestOfTries({ tries }) {
  return `the highest total of ${tries} tries`;
}

/** @param {Method} method */
function inWords(method) {
  return [method.title, ...methodInWords(method), method.tries].join();
}

/** The shares that total less, the same and more. Of several tries, the highest total is kept. @param {number} total @param {Method} method */
function standing(total, { roll, rolls, tries, keptSets }) {
  const totals = withBudget(
    "rating the scores",
    () => keptSets?.distribution("sum(scores)") ?? keptTotal([[roll.distribution, rolls]], { start: 0, stop: SCORES }),
  );
  const [below, upTo, d] = [totals.waysAtMost(total - 1), totals.waysAtMost(total), totals.total].map(
    (ways) => ways ** BigInt(tries),
  );
  return { less: { n: below, d }, same: { n: upTo - below, d }, more: { n: d - upTo, d } };
}

/** @param {number[]} scores @param {string} formula In the name `score`. */
async function modifiersOf(scores, formula) {
  const rules = await loadRules();
  return scores.map(
    (score) => new Roll(`let score = ${score} in ${formula}`, undefined, rules).distribution.outcomes[0],
  );
}

/** @param {number[]} scores @param {PointBuy} buy @returns {[string, string]} */
function price(scores, { title, points, costs }) {
  const unsold = [...new Set(scores)].filter((score) => !(score in costs));
  if (unsold.length) return [title, `cannot buy ${unsold.map(whole).join(" or ")}`];
  const cost = scores.reduce((all, score) => all + costs[score], 0);
  return [title, `${whole(cost)}${points === null ? "" : ` of ${points}`} points`];
}

/** @param {number} number */
function signed(number) {
  return number > 0 ? `+${number}` : whole(number);
}
