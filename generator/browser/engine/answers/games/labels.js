// In "Shadowrun: 12d6" the label may be only a name, or may be meant as the game, whose figure is another.

import { textsOf } from "../../reading/games/words.js";
import { data } from "../../reading/wording.js";
import { Refusal, asRefusal } from "../../refusal.js";
import { answerDice } from "../dice/rolls.js";
import { findPages } from "../search.js";
import { answerPhrase, findGames } from "./find.js";
/** @import { Answer } from "../../display/answer.js" */

const ONE_LABEL = /^([^:]+):([^:]+)$/;
const A_TARGET = /\b(?:vs?|versus|against|ac|dc|tn)\b/i;

/** Refuses with each reading, if they differ. @param {string} typed @param {Answer} asAName */
export async function checkLabel(typed, asAName) {
  const [, label, roll] = ONE_LABEL.exec(typed)?.map((part) => part.trim()) ?? [];
  if (!roll) return;
  const asWords = `${label} ${roll}`;
  const ofAGame = await answerPhrase(asWords).catch(asRefusal);
  const game = ofAGame instanceof Refusal ? undefined : ofAGame?.answer;
  const mayDiffer = game ? game.figure !== asAName.figure : A_TARGET.test(roll) && (await namesAnotherGame(label));
  if (!mayDiffer || !((await answerDice({ typed: asWords }).catch(asRefusal)) instanceof Refusal)) return;
  /** @param {Answer} answer @param {string} sentence @param {string} question */
  const reading = ({ figure }, sentence, question) => ({ figure, sentence, instead: { spelling: question, question } });
  throw new Refusal(`“${label}” could be only a label, or could bring a game's own rules.`, {
    readings: [...(game ? [reading(game, game.sentence, asWords)] : []), reading(asAName, "As a label:", roll)],
    found: game?.found ?? (await findPages(label)).slice(0, 1),
  });
}

/** One whose targets are not met as the reader of typed text takes them. @param {string} label */
async function namesAnotherGame(label) {
  const words = textsOf(label);
  if (words.some((word) => data().words.games.own_rules.includes(word))) return false;
  return words.join() === "risk" || (await findGames(label)).some(({ reading }) => reading.game.isCalled(words));
}
