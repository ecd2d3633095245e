// Every kind of question about ability scores.

import { loadCatalog } from "../../data.js";
import { readStats } from "../../reading/stats.js";
import { Refusal } from "../../refusal.js";
import { refuseWithOffers } from "../offers.js";
import { answerMinimums } from "./minimums.js";
import { answerRate } from "./rate.js";
/** @import { Answer } from "../../display/answer.js" */
/** @import { StatsRequest } from "../../reading/stats.js" */

/** @param {StatsRequest} request @returns {Promise<Answer>} */
export function answerStats({ kind, args }) {
  if (kind === "offers") return refuseWithOffers(args, answerOffer);
  return kind === "rate" ? answerRate(args) : answerMinimums(args);
}

/** @param {string} offer */
async function answerOffer(offer) {
  const request = readStats(offer, await loadCatalog());
  if (!request || request.kind === "offers") throw new Refusal("Give up to six minimums, as in stats 15 14 13.");
  return answerStats(request);
}
