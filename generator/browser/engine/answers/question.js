// Decides what kind of question was typed. Every word must be understood, or nothing is answered.

import { loadCatalog } from "../data.js";
import { isProgram } from "../reading/programs.js";
import { readRisk } from "../reading/risk.js";
import { readStats } from "../reading/stats.js";
import { tidy } from "../reading/typed.js";
import { Refusal, asRefusal } from "../refusal.js";
import { answerDice } from "./dice/rolls.js";
import { answerPhrase } from "./games/find.js";
import { checkLabel } from "./games/labels.js";
import { answerRisk } from "./risk/questions.js";
import { findPages } from "./search.js";
import { answerStats } from "./stats/questions.js";
/** @import { Answer } from "../display/answer.js" */
/** @import { RollsQuestion } from "./dice/read.js" */

const COMMAND = /^\s*(?:oddsbook +)?dice +(["']?)(?=\S*[\d(]|let |def )([^]*?)\1(?: +--depth[ =](\d+))?\s*$/;
const MOST_PAGES = 3; // Under the rolls that were found.
const A_DIE = /(?:^|[^a-z])[dw] ?(?:[\d%{]|f(?![a-z]))|\ddf/;
const ONLY_IN_NOTATION = /\w\(|[{=]|"[a-z ]+" ?[-+*/<>]|^(?:def|let|output) /;

/** @param {RollsQuestion} question @returns {Promise<Answer>} */
export async function answerQuestion(question) {
  if (isProgram(question.typed)) return answerDice(question);
  const text = tidy(question.typed).replace(/^oddsbook /, "");
  const ofTheTable = await aboutScoresOrBattles(text);
  if (ofTheTable) return ofTheTable;
  const mayBeWords = !question.typed.trim().includes("\n") && !ONLY_IN_NOTATION.test(text);
  if (!mayBeWords) return answerDice(withoutCommand(question));
  const ofDice = await answerDice(withoutCommand(question)).catch(asRefusal);
  if (!(ofDice instanceof Refusal)) {
    await checkLabel(question.typed, ofDice);
    // A game's own phrase comes first, unless the text has dice of its own or leaves the game something to assume.
    const ofAGame = !hasDice(text) && /\p{L}/u.test(text) && (await answerPhrase(question.typed).catch(asRefusal));
    return ofAGame && !(ofAGame instanceof Refusal) && ofAGame.assumesNothing ? ofAGame.answer : ofDice;
  }
  const ofAGame = await answerPhrase(question.typed);
  if (ofAGame) return ofAGame.answer;
  throw await withPages(ofDice, question.typed, text);
}

/** @param {string} text Tidied. */
function hasDice(text) {
  return A_DIE.test(text.replace(/\bd ?& ?d\b/, ""));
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

/** The rolls that were found come first, and then any pages. @param {Refusal} refusal @param {string} typed @param {string} text */
async function withPages(refusal, typed, text) {
  const hasRolls = hasDice(text) || Boolean(refusal.help.readings?.length);
  const found = /\p{L}/u.test(text) && (!hasRolls || /(?:^| )[a-z]{3}/.test(text)) ? await findPages(typed) : [];
  if (hasRolls || !/\p{L}/u.test(text))
    return new Refusal(refusal.message, { ...refusal.help, found: found.slice(0, MOST_PAGES) });
  if (found.length) return new Refusal("", { found });
  const { methods, ruleSets } = await loadCatalog();
  const kinds = `dice${methods.length ? ", stats" : ""}${ruleSets.length ? ", a battle" : ""}`;
  return new Refusal(`No page matches “${typed.trim()}”. Try ${kinds} or another word.`);
}
