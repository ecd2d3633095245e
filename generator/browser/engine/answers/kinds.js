// Every kind of request that a page can send to the worker.

import { lowestTerms } from "../counting/integers.js";
import { answerRolls } from "./dice/form.js";
import { diceCsv } from "./dice/rolls.js";
import { answerGame } from "./games/calculator.js";
import { comparePins, curvePoint } from "./games/comparing.js";
import { stopsFor } from "./games/stops.js";
import { answerQuestion } from "./question.js";
import { answerRisk } from "./risk/questions.js";
import { riskFaces } from "./risk/rule-set.js";
import { answerStats } from "./stats/questions.js";

/** Each takes one plain value, and gives a plain value or throws a Refusal. */
export const KINDS = {
  csv: diceCsv,
  fraction: lowestTerms,
  game: answerGame,
  gamePins: comparePins,
  gamePoint: curvePoint,
  gameStops: stopsFor,
  question: answerQuestion,
  risk: answerRisk,
  riskFaces,
  rolls: answerRolls,
  stats: answerStats,
};

/**
 * @typedef {keyof typeof KINDS} Kind
 * @typedef {{[K in Kind]: {kind: K, args: Parameters<typeof KINDS[K]>[0]}}[Kind]} Request
 */
