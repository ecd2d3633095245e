// Decides what kind of question was typed. Every word must be understood, or nothing is answered.

import { loadCatalog } from "../data.js";
import { readRisk } from "../reading/risk.js";
import { readStats } from "../reading/stats.js";
import { tidy } from "../reading/typed.js";
import { Refusal } from "../refusal.js";
import { answerDice } from "./dice/rolls.js";
import { answerPhrase } from "./games/find.js";
import { answerRisk } from "./risk/questions.js";
import { findPages, isPlayersPhrase } from "./search.js";
import { answerStats } from "./stats/questions.js";
/** @import { Answer } from "../display/answer.js" */
/** @import { RollsQuestion } from "./dice/read.js" */

const COMMAND = /^\s*(?:oddsbook +)?dice +(["']?)(?=\S*[\d(]|let |def )([^]*?)\1(?: +--depth[ =](\d+))?\s*$/;
const A_DIE = /(?:^|[^a-z])[dw] ?(?:[\d%{]|f(?![a-z]))|\ddf/;
const ONLY_IN_NOTATION = /\w\(|[{=]|^(?:def|let|output) /;

/** @param {RollsQuestion} question @returns {Promise<Answer>} */
export async function answerQuestion(question) {
  const text = tidy(question.typed).replace(/^oddsbook /, "");
  const ofTheTable = await aboutScoresOrBattles(text);
  if (ofTheTable) return ofTheTable;
  const mayBeWords = !question.typed.trim().includes("\n") && !ONLY_IN_NOTATION.test(text);
  // With no dice to say otherwise, "+2 vs AC 25" is the game's own roll, in which a natural 20 hits.
  const ofAGame = mayBeWords && !A_DIE.test(text.replace(/\bd ?& ?d\b/, "")) && (await answerPhrase(question.typed));
  if (ofAGame) return ofAGame;
  try {
    return await answerDice(withoutCommand(question));
  } catch (error) {
    if (!(error instanceof Refusal) || !mayBeWords) throw error;
    const withItsDice = await answerPhrase(question.typed);
    if (withItsDice) return withItsDice;
    throw await withPages(error, question.typed, text);
  }
}

/** Undefined if it is about neither. @param {string} text Tidied. */
async function aboutScoresOrBattles(text) {
  const catalog = await loadCatalog();
  const stats = readStats(text, catalog);
  if (stats) return answerStats(stats);
  const risk = readRisk(text, catalog);
  return risk && answerRisk(risk);
}

/** A pasted command. Spaces stand in for its words, so that a fault keeps its place. @param {RollsQuestion} question */
function withoutCommand(question) {
  const [, , rolls, depth] = COMMAND.exec(question.typed) ?? [];
  if (!rolls) return question;
  const typed = " ".repeat(question.typed.lastIndexOf(rolls)) + rolls;
  return { typed, depth: depth ? Number(depth) : question.depth };
}

/** Words may name a page even beside dice, as in "savage worlds d8". @param {Refusal} refusal @param {string} typed @param {string} text */
async function withPages(refusal, typed, text) {
  if (await isPlayersPhrase(typed)) return new Refusal("", { found: await findPages(typed) });
  const isWords = !A_DIE.test(text) && /\p{L}/u.test(text);
  const found = isWords || /(?:^| )[a-z]{4}/.test(text) ? await findPages(typed) : [];
  if (found.length && (isWords || /^[a-z]{3}/.test(text))) return new Refusal("", { found });
  if (isWords) {
    const { methods, ruleSets } = await loadCatalog();
    const kinds = `dice${methods.length ? ", stats" : ""}${ruleSets.length ? ", a battle" : ""}`;
    return new Refusal(`No page matches “${typed.trim()}”. Try ${kinds} or another word.`);
  }
  return new Refusal(refusal.message, { ...refusal.help, found: found.slice(0, 3) });
}
