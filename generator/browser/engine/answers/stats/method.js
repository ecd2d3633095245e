// A way of rolling a character's six scores: one of the site's, or any roll.

import { bitLength } from "../../counting/integers.js";
import { loadCatalog, loadData } from "../../data.js";
import { findNamed, names } from "../../reading/word-reader.js";
import { percent, whole } from "../../display/numbers.js";
import { loadRules } from "../../language/load.js";
import { Roll } from "../../language/roll.js";
import { limits } from "../../limits.js";
import { Refusal } from "../../refusal.js";
import { KeptSets, SCORES } from "../../stats/keep-if.js";
import { counted } from "../../words.js";
import { RollReader } from "../dice/read.js";
/** @import { Link } from "../../display/answer.js" */
/** @import { Rolling, UsualTests } from "../../reading/stats.js" */

/**
 * @typedef {{title: string, roll: Roll, rolls: number, tries: number, inOrder: boolean, keptSets?: KeptSets, links: Link[]}} Method
 * @typedef {{title: string, points: number | null, costs: Record<number, number>}} PointBuy
 * @typedef {{abilities: string[], modifier: string, pointBuys: PointBuy[], ratingMethod: string}} StatsData
 */

const DEFAULT_SCORE = "3d6";
const DIGITS_PER_BIT = 0.302;

/** @param {Rolling} asked @returns {Promise<Method>} */
export async function loadMethod({ method: name, ...asked }) {
  const [{ methods }, rules] = await Promise.all([loadCatalog(), loadRules()]);
  const named = name ? findNamed(methods, name) : undefined;
  const roll = named ? new Roll(named.score, undefined, rules) : await typedScore(name || DEFAULT_SCORE);
  const [rolls, tries] = [asked.rolls ?? named?.rolls ?? SCORES, asked.tries ?? named?.tries ?? 1];
  if (rolls < SCORES) throw new Refusal(`A character needs six scores, and that rolls ${rolls}. Give 6 rolls or more.`);
  if (tries < 1) throw new Refusal("With no tries, no character is rolled. Give 1 or more.");
  limits.ROLLS.check(rolls, "the method");
  limits.TRIES.check(tries, "the method");
  const method = {
    title: named?.title ?? roll.text,
    roll,
    rolls,
    tries,
    inOrder: named?.inOrder ?? false,
    links: named ? [{ text: `About “${named.title}”`, path: `stats/methods/${named.slug}.html` }] : [],
  };
  limits.FRACTION.check(digitsOfOneTry(method) * tries, "the method");
  const tests = await testsOf(asked.keepIf || named?.keepIf, asked.unless ?? {});
  return tests.length ? { ...method, keptSets: new KeptSets(roll, rolls, tests) } : method;
}

/** @param {string | undefined} typed @param {UsualTests} usual */
async function testsOf(typed, { total, modifier, high, other }) {
  const tests = [];
  if (total !== undefined)
    tests.push({ notation: `sum(scores) >= ${total}`, inWords: `the total is at least ${whole(total)}` });
  if (modifier !== undefined) {
    const formula = (await loadStatsData()).modifier;
    const notation = `sum(n * (let score = face in ${formula}) for face, n in scores) >= ${modifier}`;
    tests.push({ notation, inWords: `the total modifier is at least ${whole(modifier)}` });
  }
  if (high) {
    const inWords = `at least ${counted(high.count, "score is", "scores are")} ${whole(high.score)} or more`;
    tests.push({ notation: `count(scores, >=${high.score}) >= ${high.count}`, inWords });
  }
  for (const notation of [typed, other]) if (notation) tests.push({ notation, inWords: notation });
  return tests;
}

/** What a method does besides its roll. @param {Method} method */
export function methodInWords({ rolls, keptSets }) {
  return [
    ...(rolls > SCORES ? [`the best six of ${rolls} rolls`] : []),
    ...(keptSets ? [`a set is rolled again unless ${keptSets.inWords}`] : []),
  ];
}

/** @param {Method} method @returns {[string, string][]} */
export function passFacts({ keptSets }) {
  return keptSets ? [["Sets that pass the test", percent(keptSets.passChance)]] : [];
}

/** @param {Method} method */
export function digitsOfOneTry({ roll, rolls }) {
  const { total } = roll.distribution;
  return rolls * (total < 2n ** 53n ? Math.log10(Number(total)) : bitLength(total) * DIGITS_PER_BIT);
}

/** @returns {Promise<StatsData>} */
export async function loadStatsData() {
  const { methods } = await loadCatalog();
  return methods.length ? loadData("stats") : { abilities: [], modifier: "", pointBuys: [], ratingMethod: "4d6kh3" };
}

/** @param {string} text */
async function typedScore(text) {
  let read;
  try {
    read = new RollReader(await loadRules()).read(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Its place and its offers are of the score alone, and not of the whole question.
    if (/[dw] ?[\d%]|[({]/.test(text)) throw new Refusal(error.message, { excerpt: error.help.excerpt });
    const { methods } = await loadCatalog();
    const known = methods.length ? ` The methods are: ${names(methods)}.` : "";
    throw new Refusal(`“${text}” is not a method, a roll, or a number of tries or rolls.${known}`);
  }
  const [{ roll, label }, ...others] = read.rolls;
  if (others.length || roll.isTest) throw new Refusal("A score is one roll, not a comparison.");
  // A label, or a second roll that pasted text would add, may be part of the method that was meant.
  if (label || read.unused?.length || /d\d+ \d*d\d/.test(text))
    throw new Refusal(`“${text}” is more than a roll. Give one roll for a score, and no other words.`);
  return roll;
}
