// The chance that six rolled scores meet their minimums.

import { chanceOf } from "../../display/answer.js";
import { series } from "../../charts/data.js";
import { depthNote } from "../../display/dice.js";
import { decimal, large, whole } from "../../display/numbers.js";
import { counted } from "../../words.js";
import { limits } from "../../limits.js";
import { Refusal } from "../../refusal.js";
import { SCORES } from "../../stats/keep-if.js";
import { chanceOfOneTry, chanceInTries, meanAtRank, triesNeeded } from "../../stats/thresholds.js";
import { digitsOfOneTry, loadMethod, loadStatsData, methodInWords, passFacts } from "./method.js";
/** @import { Answer } from "../../display/answer.js" */
/** @import { PlotSpec } from "../../charts/data.js" */
/** @import { Ratio } from "../../ratio.js" */
/** @import { MinimumsQuestion } from "../../reading/stats.js" */
/** @import { Method } from "./method.js" */

const CHARTED_TRIES = 12;
const TARGETS = [50n, 90n, 99n];
// The extras are left out where they would take long.
const QUICK_DIGITS = 200000;
const RAREST = 10n ** 1000n;

/** @param {MinimumsQuestion} question @returns {Promise<Answer>} */
export async function answerMinimums(question) {
  const minimums = question.minimums.flatMap((minimum) => minimum ?? []);
  if (!minimums.length) throw new Refusal("Give a minimum for at least one score.");
  if (minimums.length > SCORES)
    throw new Refusal(`There are ${minimums.length} minimums. Give from one to six, as in stats 15 14 13.`);
  const [method, { abilities }] = await Promise.all([loadMethod(question), loadStatsData()]);
  const { roll, rolls, tries } = method;
  const inOrder = question.inOrder ?? method.inOrder;
  if (inOrder && rolls !== SCORES)
    throw new Refusal(`Scores in order need exactly six rolls, and this method has ${rolls}.`);

  const once =
    method.keptSets?.chance(minimums, inOrder) ?? chanceOfOneTry(minimums, roll.distribution, rolls, inOrder);
  const byAbility = question.minimums.flatMap((minimum, place) =>
    minimum === undefined ? [] : `${abilities[place] ?? ""} ${whole(minimum)}`.trim(),
  );
  const wanted = inOrder ? `${byAbility.join(", ")} in order` : `${minimums.map(whole).join(", ")} in any order`;
  const how = [
    method.title,
    ...methodInWords(method),
    inOrder ? "each minimum is for its own ability" : "any ability may meet each minimum",
    counted(tries, "try", "tries"),
  ];
  return {
    ...chanceOf(chanceInTries(once, tries), `to meet ${wanted}.`),
    reading: `Read as: ${how.join("; ")}.`,
    notes: [depthNote([roll])],
    facts: [...passFacts(method), ...triesFacts(once)],
    lateFacts: () => meanScores(method),
    links: method.links,
    ...(digitsOfOneTry(method) * CHARTED_TRIES <= limits.FRACTION.most && { chart: () => byTries(once) }),
  };
}

/** @param {Ratio} once @returns {[string, string][]} */
function triesFacts(once) {
  if (once.n * RAREST < once.d) return [];
  return TARGETS.map((target) => [`Tries for ${target}%`, large(triesNeeded(once, target))]);
}

/** @param {Method} method @returns {[string, string][]} */
function meanScores(method) {
  const score = method.roll.distribution;
  if (method.keptSets || score.outcomes.length * digitsOfOneTry(method) > QUICK_DIGITS) return [];
  const means = Array.from({ length: SCORES }, (_, rank) => decimal(meanAtRank(score, method.rolls, rank)));
  return [[`Mean scores${method.tries > 1 ? " of one try" : ""}, highest first`, means.join(", ")]];
}

/** @param {Ratio} once @returns {PlotSpec} */
function byTries(once) {
  const x = Array.from({ length: CHARTED_TRIES }, (_, i) => i + 1);
  const chances = x.map((tries) => chanceInTries(once, tries));
  return {
    kind: "bars",
    xTitle: "Characters rolled",
    yTitle: "Chance to qualify",
    unit: "%",
    x,
    views: [{ name: "", series: [series("Chance to qualify", chances)] }],
  };
}
