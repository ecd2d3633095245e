// Every kind of question about Risk.

import { answerBattle, answerNeed } from "./battle-answer.js";
import { answerRolled, answerRound } from "./round-answer.js";
/** @import { RiskRequest } from "./read.js" */

/** @param {RiskRequest} request */
export function answerRisk({ kind, args }) {
  if (kind === "battle") return answerBattle(args);
  if (kind === "need") return answerNeed(args);
  return kind === "round" ? answerRound(args) : answerRolled(args);
}
