// Every kind of request that a page can send to the worker.

import { lowestTerms } from "./exact.js";
import { answerGame } from "./game/answer.js";
import { answerQuestion } from "./question.js";
import { answerRisk } from "./risk/answer.js";
import { diceCsv } from "./rolls/answer.js";
import { answerRolls } from "./rolls/form.js";
import { answerStats } from "./stats/answer.js";

/** Each takes one plain value, and gives a plain value or throws a Refusal. */
export const KINDS = {
  csv: diceCsv,
  fraction: lowestTerms,
  game: answerGame,
  question: answerQuestion,
  risk: answerRisk,
  rolls: answerRolls,
  stats: answerStats,
};

/**
 * @typedef {keyof typeof KINDS} Kind
 * @typedef {{[K in Kind]: {kind: K, args: Parameters<typeof KINDS[K]>[0]}}[Kind]} Request
 */
