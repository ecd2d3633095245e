// Ranks the game pages by how much of a question each one's players would recognise, and answers it from the best.

import { loadData } from "../../data.js";
import { loadRules } from "../../language/load.js";
import { Game } from "../../reading/games/game.js";
import { isFiller, textsOf, wordsOf } from "../../reading/games/words.js";
import { data } from "../../reading/wording.js";
import { Refusal } from "../../refusal.js";
import { answerGame } from "./calculator.js";
import { inWords } from "./controls.js";
import { leadingQuestions } from "./leading.js";
import { keysIn } from "./lists.js";
/** @import { Answer, Link } from "../../display/answer.js" */
/** @import { GameReading, PhraseBook } from "../../reading/games/game.js" */
/** @import { GameSpec } from "./calculator.js" */
/** @import { Control, Values } from "./controls.js" */

const MOST_WORDS = 24; // Anything longer is a pasted roll.
const WORTH = { title: 2, phrased: 0.3, value: 0.2, enough: 1 }; // Beside 1, for a word that only one game uses.

/** @type {Game[] | undefined} */
let games;

/** Best first. A game is `complete` if it leaves no word over, and has a `link` if it fills anything in. @param {string} typed */
export async function findGames(typed) {
  /** @type {[PhraseBook[], unknown]} */
  const [books] = await Promise.all([loadData("phrases"), loadRules()]);
  const known = (games ??= books.map((book) => new Game(book)));
  /** @param {string} word */
  const users = (word) => known.filter((game) => game.vocabulary.has(word)).length;
  const words = wordsOf(typed, (word) => users(word) > 0);
  if (words.length > MOST_WORDS) return [];

  const found = known.flatMap((game) => {
    const own = words.filter(({ text }) => game.vocabulary.has(text) && !isFiller(text));
    if (!own.length) return [];
    const reading = game.read(words);
    const { isComplete: complete, phrased, stated, unused } = reading;
    // Inverse document frequency: a word counts for more, the fewer games use it.
    const named = own.reduce((sum, { text }) => sum + (game.titleWords.has(text) ? WORTH.title : 1) / users(text), 0);
    const score = named + phrased * WORTH.phrased + stated.size * WORTH.value;
    const isLikely = phrased ? score >= WORTH.enough || phrased >= unused.length : named >= WORTH.enough;
    const link = reading.fillsIn ? linkTo(reading, typed) : undefined;
    // In a question about something else, a few words fit any game by chance.
    const isNamed = game.names.some(({ parts }) => parts.every((part) => words.some(({ text }) => text === part)));
    const isByChance = link && !isNamed && 2 * unused.length > words.filter(({ text }) => !isFiller(text)).length;
    return complete || (isLikely && !isByChance) ? [{ path: game.book.path, link, reading, complete, score }] : [];
  });
  return found.sort((a, b) => Number(b.complete) - Number(a.complete) || b.score - a.score);
}

/** @param {GameReading} reading @param {string} typed @returns {Link} */
function linkTo({ game, calculator, controls, values, stated, unused }, typed) {
  const hash = Object.entries(values).map(([name, value]) => `${calculator}.${name}=${encodeURIComponent(value)}`);
  const said = Object.entries(values).filter(
    ([name, value]) => stated.has(name) || controls[name].kind !== "stepper" || value !== "0",
  );
  const leftOver = unused.map(({ start, end }) => typed.slice(start, end)).join(" ");
  const description = `${inWords(controls, Object.fromEntries(said))}${leftOver && ` Not used: “${leftOver}”.`}`.trim();
  return { text: game.book.title, path: game.book.path + (hash.length ? `#${hash.join("&")}` : ""), description };
}

/**
 * A question that fills in one game's calculator gets that calculator's figure, and the way to it.
 * @param {string} typed @returns {Promise<{answer: Answer, assumesNothing: boolean} | undefined>}
 */
export async function answerPhrase(typed) {
  const [first, second] = await findGames(typed);
  if (!first?.complete || !first.link || (second?.complete && second.link && second.score === first.score))
    return undefined;
  const { link, reading } = first;
  const { values, stated } = reading;
  const own = reading.game.book.calculators[reading.calculator];
  const result = reading.result ?? chanceAskedFor(own, typed);
  const isOwnFigure =
    !result || (result.question === own.figure.question && result.measure.label === own.figure.measure.label);
  const spec = isOwnFigure ? own : { ...own, figure: result };
  const assumed = assumedValues(spec, values, stated);
  // Nobody's dice on the table are those of the example.
  if (Object.keys(assumed).some((name) => spec.controls[name].kind === "showing")) return undefined;
  const inTheSentence = isOwnFigure ? keysIn(spec, spec.sentence, values) : [];
  /** @param {[string, string][]} entries */
  const listed = (entries) =>
    inWords(spec.controls, Object.fromEntries(entries.filter(([name]) => !inTheSentence.includes(name))))
      .replaceAll(": ", " ")
      .replaceAll(". ", ", ");
  const given = listed(
    Object.entries(values).filter(([name, value]) => !(name in assumed) && (stated.has(name) || value !== "0")),
  );
  const assumption = listed(Object.entries(assumed));
  try {
    const { figure, advice, sentence, figures, measures } = await answerGame({ spec, values });
    const asked = isOwnFigure
      ? sentence
      : `${result.measure.statistic === "mean" ? "on average " : ""}for “${result.label}”.`;
    const { label } = spec.questions[spec.figure.question];
    const bands = figures.find((each) => each.label === label)?.shown ?? [];
    return {
      assumesNothing: !Object.keys(assumed).length,
      answer: {
        figure,
        sentence: [asked, given, advice && `Best: ${advice}.`, assumption && `Assumed: ${assumption}`]
          .filter(Boolean)
          .join(" "),
        reading: "",
        facts: bands.length > 1 ? bands.map((shown, i) => [measures[i], shown]) : [],
        found: [link],
      },
    };
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.message, { found: [link] }) : error;
  }
}

/** The first chance of a calculator that leads with a mean, if a chance is asked for. @param {GameSpec} spec @param {string} typed */
function chanceAskedFor({ figure, questions, best }, typed) {
  const isAsked = textsOf(typed).some((word) => data().words.games.asks_chance.includes(word));
  const chances = questions.flatMap(({ label, measures }, question) =>
    measures.flatMap((measure) =>
      measure.statistic === "chance" ? { question, measure, label: label || measure.label } : [],
    ),
  );
  return isAsked && !best && figure.measure.statistic !== "chance" ? chances[0] : undefined;
}

/**
 * The values that the figure depends on, that nobody typed, and that do not go without saying.
 * @param {GameSpec} spec @param {Values} values @param {Set<string>} stated
 */
function assumedValues(spec, values, stated) {
  const { controls, groups } = spec;
  const untouched = groups.filter(({ names }) => names.every((name) => controls[name].folded && !(name in values)));
  const used = leadingQuestions(spec).flatMap(({ roll }) => keysIn(spec, roll, values));
  const assumed = Object.entries(controls).flatMap(([name, control]) => {
    const value = values[name] ?? control.start;
    const isTyped = stated.has(name) || (name in values && control.kind !== "stepper");
    const isAside = untouched.some(({ names }) => names.includes(name));
    return used.includes(name) && !isTyped && !isAside && !isNeutral(control, value) ? [[name, value]] : [];
  });
  return /** @type {Values} */ (Object.fromEntries(assumed));
}

/** Nothing, or for a control that is folded away, its first value. @param {Control} control @param {string} value */
function isNeutral(control, value) {
  const first = control.kind === "stepper" ? String(control.least) : control.choices[0]?.[0];
  return (
    value === "0" || data().words.games.neutral.includes(value.toLowerCase()) || (control.folded && value === first)
  );
}
