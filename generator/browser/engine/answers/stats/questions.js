// Every kind of question about ability scores.

import { answerMinimums } from "./minimums.js";
import { answerRate } from "./rate.js";
/** @import { StatsRequest } from "../../reading/stats.js" */

/** @param {StatsRequest} request */
export function answerStats({ kind, args }) {
  return kind === "rate" ? answerRate(args) : answerMinimums(args);
}
