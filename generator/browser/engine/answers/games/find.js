// Ranks the game pages by how much of a question each one's players would recognise.

import { loadData } from "../../data.js";
import { isFiller, wordsOf } from "../../reading/game-words.js";
import { Game } from "../../reading/games.js";
import { Refusal } from "../../refusal.js";
import { answerGame } from "./calculator.js";
import { inWords } from "./controls.js";
/** @import { Answer } from "../../display/answer.js" */
/** @import { PhraseBook } from "../../reading/games.js" */

const MOST_WORDS = 24; // Anything longer is a pasted roll.
const WORTH = { title: 2, phrased: 0.3, value: 0.2, enough: 1 }; // Beside 1, for a word that only one game uses.

/** @type {Game[] | undefined} */
let games;

/** Best first. A game is `complete` if it leaves no word over, and has a `link` if it fills anything in. @param {string} typed */
export async function findGames(typed) {
  /** @type {PhraseBook[]} */
  const books = await loadData("phrases");
  const known = (games ??= books.map((book) => new Game(book)));
  /** @param {string} word */
  const users = (word) => known.filter((game) => game.vocabulary.has(word)).length;
  const words = wordsOf(typed, (word) => users(word) > 0);
  if (words.length > MOST_WORDS) return [];

  const found = known.flatMap((game) => {
    const { calculator, values, phrased, unexplained } = game.read(words);
    const own = words.filter((word) => game.vocabulary.has(word) && !unexplained.includes(word) && !isFiller(word));
    const named = own.reduce((sum, word) => sum + (game.titleWords.has(word) ? WORTH.title : 1) / users(word), 0);
    const filled = Object.keys(values).length;
    const complete = !unexplained.length && (phrased > 0 || (filled > 0 && own.some((word) => game.names.has(word))));
    const score = named + phrased * WORTH.phrased + filled * WORTH.value;
    if (!complete && !(phrased ? score >= WORTH.enough || phrased >= unexplained.length : named >= WORTH.enough))
      return [];
    const hash = Object.entries(values).map(([name, value]) => `${calculator}.${name}=${encodeURIComponent(value)}`);
    const { path, title, calculators } = game.book;
    const spec = filled ? calculators[calculator] : undefined;
    const link = spec && {
      text: title,
      path: `${path}#${hash.join("&")}`,
      description: inWords(spec.controls, values),
    };
    return [{ path, link, spec, values, complete, score }];
  });
  return found.sort((a, b) => Number(b.complete) - Number(a.complete) || b.score - a.score);
}

/**
 * A question that fills in a game's calculator gets that calculator's figure, and the way to it.
 * @param {string} typed @returns {Promise<Answer | undefined>}
 */
export async function answerPhrase(typed) {
  const [first] = await findGames(typed);
  if (!first?.complete || !first.spec || !first.link) return undefined;
  const { spec, values, link } = first;
  const others = Object.entries(spec.controls).filter(([name]) => !(name in values));
  /** @param {typeof others} controls */
  const atStart = (controls) => Object.fromEntries(controls.map(([name, { start }]) => [name, start]));
  try {
    const { figure, advice, sentence } = await answerGame({ spec, values: { ...atStart(others), ...values } });
    const asked = spec.best ? spec.questions : [spec.questions[spec.figure.question]];
    const used = asked.flatMap(({ roll }) => roll.filter((_, i) => i % 2));
    const assumed = inWords(
      spec.controls,
      atStart(others.filter(([name, { folded }]) => !folded && used.includes(name))),
    );
    return {
      figure,
      sentence: advice ? `${advice}. ${sentence}` : sentence,
      reading: assumed && `The rest is assumed. ${assumed}`,
      found: [link],
    };
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.message, { found: [link] }) : error;
  }
}
