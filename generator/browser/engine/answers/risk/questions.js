// Every kind of question about Risk.

import { answerBattle, answerNeed } from "./battle.js";
import { answerRolled, answerRound } from "./round.js";
/** @import { RiskRequest } from "../../reading/risk.js" */

/** @param {RiskRequest} request */
export function answerRisk({ kind, args }) {
  if (kind === "battle") return answerBattle(args);
  if (kind === "need") return answerNeed(args);
  return kind === "round" ? answerRound(args) : answerRolled(args);
}
