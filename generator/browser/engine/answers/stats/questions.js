// Every kind of question about ability scores.

import { answerMinimums } from "./minimums-answer.js";
import { answerRate } from "./rate-answer.js";
/** @import { StatsRequest } from "./read.js" */

/** @param {StatsRequest} request */
export function answerStats({ kind, args }) {
  return kind === "rate" ? answerRate(args) : answerMinimums(args);
}
