// What six scores are worth, and where they stand among rolled characters. The twin of stats/rating.py.

import { withBudget } from "../../budget.js";
import { keptTotal } from "../../counting/pools.js";
import { loadCatalog } from "../../data.js";
import { percent, whole } from "../../display/numbers.js";
import { counted } from "../../words.js";
import { loadRules } from "../../language/load.js";
import { Roll } from "../../language/roll.js";
import { Refusal } from "../../refusal.js";
import { SCORES, loadMethod, loadStatsData } from "./method.js";
/** @import { Answer } from "../../display/answer.js" */
/** @import { Ratio } from "../../ratio.js" */
/** @import { RateQuestion } from "../../reading/stats.js" */
/** @import { Method, PointBuy } from "./method.js" */

const WHY_NAMED = " The method named is the one for which that total is most typical.";

/** @param {RateQuestion} question @returns {Promise<Answer>} */
export async function answerRate({ scores, ...rolling }) {
  if (scores.length !== SCORES)
    throw new Refusal(`That is ${counted(scores.length, "score")}. Give all six, such as 16 14 13 12 10 8.`);
  const [{ methods: known }, { modifier, pointBuys }] = await Promise.all([loadCatalog(), loadStatsData()]);
  const isChosen = rolling.method || (rolling.rolls ?? rolling.tries) !== undefined || !known.length;
  const methods = await Promise.all(
    (isChosen ? [rolling] : known.map(({ name }) => ({ method: name }))).map(loadMethod),
  );
  const total = scores.reduce((a, b) => a + b);
  const standings = withBudget("rating the scores", () =>
    methods.map((method) => ({ method, ...standing(total, method) })),
  );
  const nearest = standings.reduce((best, each) => (isLess(each.offCentre, best.offCentre) ? each : best));
  const modifiers = modifier ? await modifiersOf(scores, modifier) : [];
  /** @type {[string, string][]} */
  const modifierFacts = [
    ["Modifiers", modifiers.map(signed).join(", ")],
    ["Total modifier", signed(modifiers.reduce((a, b) => a + b, 0))],
  ];
  const kept = methods.filter(({ tries }) => tries > 1);
  return {
    figure: whole(total),
    sentence: `in all. That beats ${percent(nearest.less)} of characters rolled by “${nearest.method.title}”.`,
    reading: `Read as: ${scores.map(whole).join(", ")}.${methods.length > 1 ? WHY_NAMED : ""}`,
    facts: [...(modifier ? modifierFacts : []), ...pointBuys.map((buy) => price(scores, buy))],
    links: nearest.method.links,
    tables: [
      {
        title: "Among rolled characters",
        header: ["Method", "Total less", "The same", "More"],
        rows: standings.map(({ method, less, same, more }) => [method.title, ...[less, same, more].map(percent)]),
        marked: nearest.method.title,
        note: kept.map(({ title, tries }) => `“${title}” keeps the highest total of its ${tries} tries.`).join(" "),
      },
    ],
  };
}

/** The shares that total less, the same and more. Of several tries, the highest total is kept. @param {number} total @param {Method} method */
function standing(total, { roll, rolls, tries }) {
  const totals = keptTotal([[roll.distribution, rolls]], { start: 0, stop: SCORES });
  const [below, upTo, d] = [totals.waysAtMost(total - 1), totals.waysAtMost(total), totals.total].map(
    (ways) => ways ** BigInt(tries),
  );
  const gap = below - (d - upTo);
  return {
    less: { n: below, d },
    same: { n: upTo - below, d },
    more: { n: d - upTo, d },
    offCentre: { n: gap < 0n ? -gap : gap, d },
  };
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

/** @param {Ratio} a @param {Ratio} b */
function isLess(a, b) {
  return a.n * b.d < b.n * a.d;
}

/** @param {number} number */
function signed(number) {
  return number > 0 ? `+${number}` : whole(number);
}
