// Every kind of question about Risk.

import { loadCatalog } from "../../data.js";
import { readRisk } from "../../reading/risk.js";
import { tidy } from "../../reading/typed.js";
import { Refusal } from "../../refusal.js";
import { refuseWithOffers } from "../offers.js";
import { answerBattle, answerNeed } from "./battle.js";
import { answerRolled, answerRound } from "./round.js";
/** @import { Answer } from "../../display/answer.js" */
/** @import { RiskRequest } from "../../reading/risk.js" */

/** @param {RiskRequest} request @returns {Promise<Answer>} */
export function answerRisk({ kind, args }) {
  if (kind === "battle") return answerBattle(args);
  if (kind === "need") return answerNeed(args);
  if (kind === "offers") return refuseWithOffers(args, answerOffer);
  return kind === "round" ? answerRound(args) : answerRolled(args);
}

/** @param {string} offer */
async function answerOffer(offer) {
  const request = readRisk(tidy(offer), await loadCatalog());
  if (!request || request.kind === "offers") throw new Refusal("Give the attackers and defenders, as in 10 v 5.");
  return answerRisk(request);
}
