// A game calculator's answer, for any values. pages/games/calculator.py puts the one for the defaults into the page.

import { sheetChart } from "../../charts/sheets.js";
import { depthNote } from "../../display/dice.js";
import { decimal, percent, rarity, whole } from "../../display/numbers.js";
import { sheetsOf } from "../../display/sheets.js";
import { numericFields } from "../../display/values.js";
import { OddsbookError } from "../../errors.js";
import { loadRules } from "../../language/load.js";
import { rollsOf } from "../../language/sweeps.js";
import { isANeed } from "../../language/syntax/sweep.js";
import { workingsFor } from "../../language/workings.js";
import { TooLarge } from "../../limits.js";
import { Refusal } from "../../refusal.js";
import { totalsChart } from "../dice/tables.js";
import { optionsOf } from "./advice.js";
import { changesInWords } from "./changes.js";
import { Chosen, causeOf } from "./chosen.js";
import { inWords } from "./controls.js";
import { valueOf } from "./measures.js";
import { named, textToOpen } from "./opening.js";
/** @import { Roll } from "../../language/roll.js" */
/** @import { Rulebook } from "../../language/syntax/rulebook.js" */
/** @import { Ratio } from "../../ratio.js" */
/** @import { Choice, Control, Values } from "./controls.js" */
/** @import { Each, Group } from "./lists.js" */
/** @import { Measure } from "./measures.js" */

/**
 * @typedef {{label: string, roll: string[], where: string[], measures: Measure[], advice: string, opens?: string[]}} Question
 * @typedef {object} GameSpec Each template in it is text and the names of parameters by turns.
 * @property {string} name
 * @property {number | null} depth
 * @property {Record<string, Control>} controls
 * @property {Record<string, Record<string, Choice>>} [cells] Of spreadsheets: by slot, such as "weapon.damage", and by row.
 * @property {Group[]} groups
 * @property {Record<string, Each>} each
 * @property {Question[]} questions
 * @property {{question: number, measure: Measure}} figure The large one.
 * @property {string[]} sentence
 * @property {string} otherwise What to say of an impossible combination.
 * @property {"highest" | "lowest" | ""} best Where the questions are a player's options.
 * @property {number | null} illegal What a rule makes an option worth, to say that it is not allowed.
 * @property {string | null} outcome What a lone roll counts.
 * @property {boolean} comparesCurves Its chart has every roll, and not only one.
 * @typedef {{question: Question, roll: Roll}} Asked
 * @typedef {ReturnType<typeof answerFor>} GameAnswer
 */

export const TOO_LARGE = "That is too much to work out exactly here. Choose fewer dice, or smaller numbers.";

/** @param {{spec: GameSpec, values: Values}} request */
export async function answerGame({ spec, values }) {
  const rules = await loadRules();
  return inPlayersWords(() => answerFor(spec, values, rules));
}

/** Turns the language's errors into refusals. @template T @param {() => T} work */
export function inPlayersWords(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLarge) throw new Refusal(TOO_LARGE);
    if (error instanceof OddsbookError) throw new Refusal(`Those choices have no answer: ${causeOf(error)}`);
    throw error;
  }
}

/** The rolls that are possible, and the one that gives the large figure. @param {GameSpec} spec @param {Values} values @param {Rulebook} rules */
export function workedOut(spec, values, rules) {
  const chosen = new Chosen(spec, values, rules);
  const workings = workingsFor(spec.depth ?? undefined, rules);
  const asked = spec.questions
    .filter(({ where }) => chosen.allows(where))
    .map((question) => ({ question, roll: workings.roll(solved(chosen.notation(question.roll), workings)) }));
  for (const { question, roll } of asked) roll.isAdvised = Boolean(question.advice);
  workings.workOut(asked.map(({ roll }) => roll));

  const [leading, ...tied] = spec.best
    ? bestOf(asked, spec.figure.measure, spec.best)
    : asked.filter(({ question }) => question === spec.questions[spec.figure.question]);
  if (!leading) throw new Refusal(spec.otherwise);
  const charted = spec.best ? [] : chartedOf([leading, ...asked.filter((each) => each !== leading)], spec);
  return { chosen, asked, leading, tied, charted };
}

/** @param {GameSpec} spec @param {Values} values @param {Rulebook} rules */
function answerFor(spec, values, rules) {
  const { chosen, asked, leading, tied, charted } = workedOut(spec, values, rules);
  const { measure } = spec.figure;
  const figure = shown(leading.roll, measure);
  const { given } = leading.roll;
  const options = asked.map((each) => optionsOf(spec, each));
  const own = options[asked.indexOf(leading)];
  const best = spec.best ? leading.question.label : "";
  return {
    figure,
    advice: own[0]?.label ?? best,
    best,
    options: own,
    sentence: chosen.words(spec.sentence),
    changes: changesInWords(spec, chosen.values),
    figures: asked.map(({ question, roll }, place) => ({
      label: question.label,
      advice: options[place][0]?.label ?? "",
      shown: question.measures.map((each) => shown(roll, each)),
    })),
    measures: spec.questions[0].measures.map(({ label }) => label),
    choices: inWords(chosen.controls, chosen.values),
    notes: [
      ...[...tied.map(({ question }) => question), ...own.slice(1).filter(({ isBest }) => isBest)].map(
        ({ label }) => `“${label}” is exactly as good.`,
      ),
      measure.statistic === "chance" ? rarity(valueOf(leading.roll, measure)).replace(/^That/, figure) : "",
      given ? `The condition holds in ${percent(given)} of rolls; only those count.` : "",
      depthNote(asked.map(({ roll }) => roll)),
    ].filter(Boolean),
    roll: named(leading.question.opens ? chosen.notation(leading.question.opens) : textToOpen(leading), leading),
    depth: spec.depth ?? undefined,
    ...(charted.length > 0 && {
      chart: () => (charted[0].roll.isOneNumber ? chartOf(charted, spec) : chartOfRecord(charted[0].roll)),
    }),
  };
}

/** A `need` stands for the value that it finds. @param {string} text @param {{depth?: number, rules: Rulebook}} workings */
function solved(text, { depth, rules }) {
  return isANeed(text) ? String([...rollsOf(text, depth, rules)[0].at.values()].at(-1)) : text;
}

/** The best option, and any that tie with it. @param {Asked[]} options @param {Measure} measure @param {string} best */
function bestOf(options, measure, best) {
  const worth = options.map(({ roll }) => valueOf(roll, measure));
  /** @param {Ratio} a @param {Ratio} b */
  const beats = (a, b) => (best === "highest" ? a.n * b.d > b.n * a.d : a.n * b.d < b.n * a.d);
  return options.filter((_, i) => !worth.some((other) => beats(other, worth[i])));
}

/** Bands and tests speak for themselves. @param {Asked[]} asked @param {GameSpec} spec */
function chartedOf(asked, spec) {
  const varying = asked.filter(
    ({ question, roll }) =>
      question.measures.every(({ statistic }) => statistic !== "chance") &&
      (roll.kind.sort === "record" || roll.distribution.outcomes.length > 2),
  );
  return spec.comparesCurves ? varying : varying.slice(0, 1);
}

/** @param {Asked[]} charted @param {GameSpec} spec */
export function chartOf(charted, spec) {
  const name = charted[0].question.label.replace(/^(?:average|mean) (.)/i, (_, first) => first.toUpperCase());
  const chart = totalsChart(
    charted.map(({ question, roll }) => ({ name: question.label || roll.text, odds: roll.distribution })),
  );
  return { ...chart, xTitle: (charted.length === 1 && name) || spec.outcome || chart.xTitle };
}

/** @param {Roll} roll */
function chartOfRecord(roll) {
  const [sheet] = sheetsOf([{ name: "", roll }]);
  return sheet ? sheetChart(sheet) : totalsChart(numericFields(roll));
}

/** @param {Roll} roll @param {Measure} measure */
export function shown(roll, measure) {
  if (measure.statistic === "median") return whole(Number(valueOf(roll, measure).n));
  return (measure.statistic === "chance" ? percent : decimal)(valueOf(roll, measure));
}
