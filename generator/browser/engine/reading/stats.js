// Reads a typed question about ability scores. It is answered only if every word is used, in one way.

import { Refusal } from "../refusal.js";
import { WordReader, byWords, isDie } from "./word-reader.js";
/** @import { Catalog, Named } from "../data.js" */
/** @import { OffersRequest } from "./word-reader.js" */

/**
 * @typedef {object} Rolling What is left out is as the method has it.
 * @property {string} method The name of one, or the roll for a score. Empty for none.
 * @property {number} [rolls]
 * @property {number} [tries]
 * @property {string} [keepIf] A test over the pool `scores`. A set that fails it is rolled again.
 * @property {UsualTests} [unless] More tests, from the form's controls.
 * @typedef {{total?: number, modifier?: number, high?: {count: number, score: number}, other?: string}} UsualTests
 *   The least of each, and any other test as typed.
 * @typedef {Rolling & {minimums: (number | undefined)[], inOrder?: boolean}} MinimumsQuestion
 * @typedef {Rolling & {scores: number[]}} RateQuestion
 * @typedef {{kind: "minimums", args: MinimumsQuestion} | {kind: "rate", args: RateQuestion} | OffersRequest} StatsRequest
 * @typedef {object} Parts
 * @property {number[]} numbers
 * @property {string[]} abilities Those that the numbers were given for.
 * @property {Omit<Rolling, "method"> & {method?: string, inOrder?: boolean}} options
 * @property {string[]} typedOptions
 * @property {string} rest Whatever else was typed, which can only be the roll for a score.
 * @property {boolean} asksIfGood
 */

const SCORES = 6;
const FEWEST_BARE_NUMBERS = 3;
const ABILITIES = "str dex con int wis cha strength dexterity constitution intelligence wisdom charisma".split(" ");
const ARRAY = ["ability scores", "stat array", "array", "scores", "stats", "rolls"];
const COUNTED = ["tries", "try", "rolls", "roll"];
const GOOD = ["is that any good", "is that good", "any good", "a good", "good"];
const ABOUT_STATS =
  /^(.+?) (?:when rolling|while rolling|rolling|in|on|for) (?:my |your )?(?:stats|ability scores)\??$/;
const OR_MORE = ["or better", "or higher", "or more"];
const KEEP_IF = ["keep if", "reroll unless", "roll again unless"];

/** Undefined if it is not about ability scores. @param {string} text Tidied. @param {Catalog} catalog @returns {StatsRequest | undefined} */
export function readStats(text, { methods }) {
  const [, asked] = ABOUT_STATS.exec(text) ?? [];
  const reader = new WordReader(asked ?? text);
  const first = readOpening(reader);
  const opening = asked && first !== "rate" ? "minimums" : first;
  const parts = readParts(reader, byWords(methods), opening === "minimums" || opening === "rate");
  if (!parts?.numbers.length) return undefined;
  const { numbers, options, rest } = parts;
  const isArray = numbers.length === SCORES;
  const isRating = opening === "rate" || (isArray && (opening === "array" || parts.asksIfGood));
  if (isRating || (opening === "minimums" && !parts.abilities.length && !parts.asksIfGood)) {
    const { inOrder, method, ...rolling } = options;
    if (rest && method) throw new Refusal(`“${rest}” was not understood. Give one method, or one roll for a score.`);
    checkDiceCount(text, rest);
    if (rest === "4d6") return fourDiceOffers(isRating ? "rate" : "stats", parts);
    if (asked && !method && !rest && !isRating) return methodOffers(parts);
    const args = { ...rolling, method: method ?? rest };
    if (isRating) return { kind: "rate", args: { ...args, scores: numbers } };
    return { kind: "minimums", args: { ...args, minimums: numbers, inOrder } };
  }
  // One ability and a number, as in "dex 15", is as likely to be a saving throw.
  const isList = numbers.length >= FEWEST_BARE_NUMBERS && (isArray || !/[/-] ?\d/.test(text)); // Not arithmetic.
  const isEnough = opening === "minimums" || parts.abilities.length > 1 || isList;
  if (!methods.length || !isEnough || numbers.length > SCORES || (rest && opening !== "minimums")) return undefined;
  return offersOf(parts, opening);
}

/** @param {WordReader} reader */
function readOpening(reader) {
  reader.skipOpening("these", "this");
  if (reader.take("stats rate", "stat rate", "rate", "how good is", "how good are")) {
    reader.take("my", "these", "this", "the");
    reader.take(...ARRAY);
    return "rate";
  }
  if (reader.take("point buy")) {
    reader.take("cost");
    reader.take("of", "for");
    return "pointBuy";
  }
  if (reader.take("stat array", "array")) return "array";
  if (reader.take("ability scores", "stats", "stat", "scores")) return "minimums";
  reader.take("i rolled", "rolling", "roll", "getting");
  return "none";
}

/**
 * @param {WordReader} reader @param {Map<string, Named>} methods
 * @param {boolean} takesRoll Without an opening that says what is asked, any other word ends the reading.
 * @returns {Parts | undefined}
 */
function readParts(reader, methods, takesRoll) {
  /** @type {Parts} */
  const parts = { numbers: [], abilities: [], options: {}, typedOptions: [], rest: "", asksIfGood: false };
  reader.take(":");
  while (!reader.isDone) {
    const from = reader.at;
    if (reader.take(",", ";", "/", "[", "]", "and", "?") || readOption(reader, methods, parts)) continue;
    if (takesRoll && readSeveralAlike(reader, parts)) continue;
    if (reader.take(...GOOD)) {
      reader.take(...ARRAY);
      parts.asksIfGood = true;
    } else if (parts.rest || !readScore(reader, parts)) {
      if (!takesRoll || !parts.numbers.length) return undefined;
      if (parts.rest) throw new Refusal(`“${reader.typed(from, reader.words.length)}” was not understood.`);
      reader.take("with", "using", "by");
      parts.rest = readNotation(reader) || reader.typed(from);
    }
  }
  return parts;
}

/** "Two 16s or better", or "at least one 18". @param {WordReader} reader @param {Parts} parts */
function readSeveralAlike(reader, { numbers }) {
  return reader.attempt(() => {
    reader.take("at least");
    const isSpelled = !/^\d/.test(reader.peek());
    const [count, score] = [reader.take("a", "an") ? 1 : reader.number(), reader.number()];
    const isPlural = reader.isJoined() && reader.take("s");
    if (!count || count > SCORES || score === undefined || !(isPlural || (isSpelled && count === 1))) return false;
    reader.take(...OR_MORE);
    numbers.push(...Array(count).fill(score));
    return true;
  });
}

/** A number, with any ability before or after it. @param {WordReader} reader @param {Parts} parts */
function readScore(reader, { numbers, abilities }) {
  return reader.attempt(() => {
    const from = reader.at;
    const isNamedFirst = reader.take(...ABILITIES);
    if (isNamedFirst) reader.take(":");
    const number = /^[-\d]/.test(reader.peek()) ? reader.number() : undefined;
    if (reader.peek() === "+" && reader.isJoined() && /^(\d+|,|)$/.test(reader.peek(1)) && !reader.isJoined(1))
      reader.at++; // "15+"
    // A number before a sign or a die, as in "6 + 2d6", is part of the roll.
    const startsRoll = /^[+*]$/.test(reader.peek()) || (reader.peek() === "-" && !reader.isJoined(1));
    if (number === undefined || startsRoll || (reader.isJoined() && !",;/]?".includes(reader.peek()))) return false;
    if (isNamedFirst) abilities.push(reader.words[from].text);
    else if (reader.take(...ABILITIES)) abilities.push(reader.peek(-1));
    numbers.push(number);
    return true;
  });
}

/** @param {WordReader} reader @param {Map<string, Named>} methods @param {Parts} parts */
function readOption(reader, methods, { options, typedOptions }) {
  const from = reader.at;
  const option = reader.attempt(() => methodOption(reader, methods)) ?? plainOption(reader) ?? textOption(reader);
  if (!option) return false;
  if (Object.keys(option).some((key) => key in options))
    throw new Refusal(`“${reader.typed(from)}” clashes with what comes before it. Keep one of them.`);
  Object.assign(options, option);
  return typedOptions.push(reader.typed(from));
}

/** The method "3d6" is not named in "3d6 + 1", or in "3d6 reroll 1s". @param {WordReader} reader @param {Map<string, Named>} methods */
function methodOption(reader, methods) {
  reader.take("method =", "method", "with", "using", "by", "for");
  const isRoll = isDie(reader.peek());
  const method = reader.named(methods)?.name;
  return method && (!isRoll || endsNotation(reader)) ? { method } : undefined;
}

/** @param {WordReader} reader */
function plainOption(reader) {
  if (reader.take("in order")) return { inOrder: true };
  if (reader.take("arranged freely", "arranged", "in any order", "any order")) return { inOrder: false };
  const tries = readCount(reader, "tries", "try");
  if (tries !== undefined) return { tries };
  const rolls = readCount(reader, "rolls", "roll");
  return rolls === undefined ? undefined : { rolls };
}

/** "6 tries" or "tries 6". In "3 tries 15 14" it is 3, and in "15 14 tries 3" too. @param {WordReader} reader @param {string} many @param {string} one */
function readCount(reader, many, one) {
  const before = reader.attempt(() => {
    const count = reader.number();
    if (reader.peek() === "-" || !reader.take(many, one)) return undefined;
    const end = reader.at;
    reader.take("=");
    const isOwnNumberNext = reader.number() !== undefined && endsCount(reader);
    reader.at = end;
    return isOwnNumberNext ? undefined : count;
  });
  return before ?? reader.numberAfter(many);
}

/** Whether the number just read is the last before an option: it starts no list, and counts nothing else. @param {WordReader} reader */
function endsCount(reader) {
  if (reader.take(...COUNTED)) return reader.take("=") || reader.number() !== undefined;
  reader.take(",", "/");
  return reader.number() === undefined || reader.take(...COUNTED);
}

/** @param {WordReader} reader */
function textOption(reader) {
  if (reader.take(...KEEP_IF)) {
    reader.take("=");
    const keepIf = readNotation(reader);
    if (!keepIf) throw new Refusal("Give a test after “keep if”, such as sum(scores) >= 70.");
    return { keepIf };
  }
  return reader.attempt(() => {
    const method = reader.take("score =", "score", "method =", "method") && readNotation(reader);
    return method ? { method } : undefined;
  });
}

/** Dice notation, in quotes or up to the next option. It is the language's to read. @param {WordReader} reader */
function readNotation(reader) {
  const from = reader.at;
  const quoted = reader.quoted();
  if (quoted !== undefined) return quoted;
  // A number after a sign belongs to the notation, whatever follows it.
  while (!reader.isDone && (reader.at === from || /^[-+*/<>=(]$/.test(reader.peek(-1)) || !endsNotation(reader)))
    reader.at++;
  return reader.typed(from);
}

/** @param {WordReader} reader */
function endsNotation(reader) {
  const from = reader.at;
  reader.take(",", "?");
  const ends = reader.isDone || plainOption(reader) || reader.take(...KEEP_IF, ...GOOD, "- -");
  reader.at = from;
  return Boolean(ends);
}

/** @param {string} text @param {string} roll */
function checkDiceCount(text, roll) {
  if (!/^[dw] ?\d/.test(roll) || !/\d $/.test(text.slice(0, text.lastIndexOf(roll)))) return;
  const offers = [` 1${roll}`, roll].map((meant) => text.replace(` ${roll}`, meant));
  throw new Refusal(`The number before “${roll}” could be a score, or how many dice it rolls.`, { offers });
}

/** Players say "4d6" for the roll that drops its lowest die. @param {string} command @param {Parts} parts @returns {OffersRequest} */
function fourDiceOffers(command, { numbers, typedOptions }) {
  const offers = ["4d6kh3", "score 4d6"].map((roll) => ({
    question: [command, ...numbers, roll, ...typedOptions].join(" "),
  }));
  return { kind: "offers", args: { message: "“4d6” could drop the lowest die, or add all four.", offers } };
}

/** @param {Parts} parts @returns {OffersRequest} */
function methodOffers({ numbers, typedOptions }) {
  const offers = Object.entries({
    "4d6kh3": "for that or better, on 4d6 less the lowest.",
    "3d6": "for that or better, on 3d6.",
  }).map(([roll, sentence]) => ({ question: ["stats", ...numbers, roll, ...typedOptions].join(" "), sentence }));
  return { kind: "offers", args: { message: "That depends on how the scores are rolled.", offers } };
}

/** @param {Parts} parts @param {string} opening @returns {OffersRequest} */
function offersOf({ numbers, abilities, options, typedOptions, rest }, opening) {
  const asked = [...numbers, ...(rest ? ["score", rest] : []), ...typedOptions].join(" ");
  const offers = [];
  if (numbers.length === SCORES) offers.push({ question: `rate ${asked}` });
  if (opening !== "pointBuy" || !offers.length) offers.push({ question: `stats ${asked}` });
  if (abilities.length && options.inOrder === undefined)
    offers.push({ question: `stats ${asked} in order`, sentence: "if each ability keeps the score rolled for it." });
  let message = "These could be minimums for ability scores.";
  if (numbers.length === SCORES) message = "These could be scores that you have, or minimums that you want.";
  else if (abilities.length) message = "That depends on whether the scores may be moved between abilities.";
  if (opening === "pointBuy") message = "Rating six scores gives their cost under each point buy.";
  return { kind: "offers", args: { message, offers } };
}
