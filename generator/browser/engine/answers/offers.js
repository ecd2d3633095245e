// Words about a battle or scores that have no one sense get no large figure: each reading is offered with its own.

import { OddsbookError } from "../errors.js";
import { Refusal, capitalised } from "../refusal.js";
/** @import { Answer, Aside } from "../display/answer.js" */
/** @import { OffersRequest } from "../reading/word-reader.js" */

/** @param {OffersRequest["args"]} unsure @param {(question: string) => Promise<Answer>} ask @returns {Promise<never>} */
export async function refuseWithOffers({ message, offers }, ask) {
  /** @type {Aside[]} */
  const readings = [];
  const refusals = [];
  for (const { question, sentence } of offers) {
    try {
      const answer = await ask(question);
      const instead = { spelling: question, question };
      readings.push({ figure: answer.figure, sentence: sentence ?? answer.sentence, instead });
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof OddsbookError)) throw error;
      refusals.push(error);
    }
  }
  throw new Refusal(readings.length ? message : `${message} ${capitalised(refusals[0].message)}`.trim(), { readings });
}
