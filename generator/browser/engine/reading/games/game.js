// Reads a question as one game's players would mean it. Each word must choose the game, set a control or choose a result.

import { controlPatterns, longestFirst, resultPatterns, sidesOf, valueAt } from "./patterns.js";
import { isDice, isFiller, isNumber, textsOf } from "./words.js";
/** @import { GameSpec } from "../../answers/games/calculator.js" */
/** @import { Values } from "../../answers/games/controls.js" */
/** @import { Pattern, Result } from "./patterns.js" */
/** @import { Word } from "./words.js" */

/**
 * @typedef {object} PhraseBook One page's, from pages/games/finding.py.
 * @property {string} path
 * @property {string} title
 * @property {string[]} names
 * @property {string[]} keywords
 * @property {string[][]} pools
 * @property {number[]} sizes Of the dice that its rules roll.
 * @property {{pieces: string[], calculator: string, set: Values, chooses: boolean}[]} phrases
 *   The pieces are text and slots by turns.
 * @property {Record<string, GameSpec>} calculators By name, in the order of the page.
 */

export class Game {
  /** @type {Map<string, Pattern[]>} For each calculator that has been tried. */
  patterns = new Map();

  /** @param {PhraseBook} book */
  constructor(book) {
    this.book = book;
    /** @type {Pattern[]} */
    const phrases = book.phrases.map(({ pieces, calculator, set, chooses }) => ({
      parts: pieces.flatMap((piece, i) =>
        i % 2 ? /** @type {Pattern["parts"]} */ ([{ slot: piece }]) : textsOf(piece),
      ),
      set,
      phraseFor: calculator,
      chooses,
    }));
    this.phrases = longestFirst(phrases.filter((phrase) => phrase.parts.length && namesIn(phrase).length));
    const keywords = book.keywords.map(textsOf);
    this.titleWords = new Set(textsOf(book.title));
    /** @param {string[]} words */
    const opened = (words) => this.phrases.filter(({ parts }) => words.every((word, i) => parts[i] === word));
    const opening = keywords.filter((words) => opened(words).length);
    /** A keyword that opens a phrase names only that phrase's calculator, as "resistance" does. */
    this.calculatorsNamed = new Map(
      opening.map((words) => [words.join(), opened(words).map((each) => each.phraseFor)]),
    );
    /** These only name the game. */
    this.names = longestFirst(
      [...[...this.titleWords].map((word) => [word]), ...book.names.map(textsOf), ...opening]
        .filter((words) => words.some((word) => !isNumber(word) && !isFiller(word)))
        .map((parts) => ({ parts })),
    );
    /** These find the page, but may say something more, as "sharpshooter" does. */
    this.topics = longestFirst([
      ...phrases.filter((phrase) => !namesIn(phrase).length),
      ...keywords.map((parts) => ({ parts })),
    ]);
    const parts = [...this.phrases, ...this.names, ...this.topics].flatMap((each) => each.parts);
    this.vocabulary = new Set(parts.filter((part) => typeof part === "string").filter((word) => !isNumber(word)));
  }

  /** Whether these words are one of its names, or its title with or without the edition. @param {string[]} words */
  isCalled(words) {
    const { title, names } = this.book;
    return [title, title.replace(/ \d\w*$/, ""), ...names].map(textsOf).some((name) => name.join() === words.join());
  }

  /** The reading by whichever of its calculators leaves the fewest words over. @param {Word[]} words */
  read(words) {
    const names = Object.keys(this.book.calculators);
    const readings = (names.length ? names : [""]).flatMap((name) =>
      // "2 ability 1 boost" or "ability 2 boost 1"
      [true, false].map((valueFirst) => new GameReading(this, name, words, this.patternsOf(name, valueFirst))),
    );
    /** One that fills in nothing may claim any topic, so it wins only if it leaves no word over. @param {GameReading} each */
    const leftOver = (each) => (each.unused.length && !each.fillsIn ? words.length : each.unused.length);
    const [best, next] = readings.sort((a, b) => leftOver(a) - leftOver(b) || b.phrased - a.phrased);
    if (best.unused.length && next.unused.length === best.unused.length && next.calculator === best.calculator) {
      // Only the values on which both orders agree are sure.
      for (const name of best.stated) if (best.values[name] !== next.values[name]) delete best.values[name];
    }
    return best;
  }

  /** In the order in which they claim words. @param {string} calculator @param {boolean} valueFirst */
  patternsOf(calculator, valueFirst) {
    const [spec, key] = [this.book.calculators[calculator], `${calculator} ${valueFirst}`];
    if (spec && !this.patterns.has(key)) {
      const phrases = this.phrases.filter((phrase) => namesIn(phrase).every((name) => name in spec.controls));
      const others = longestFirst([...controlPatterns(spec.controls, valueFirst), ...resultPatterns(spec)]);
      this.patterns.set(key, [...phrases, ...others]);
    }
    return this.patterns.get(key) ?? [];
  }
}

/** @param {Pattern} pattern */
function namesIn({ parts, set = {} }) {
  return [...parts.flatMap((part) => (typeof part === "string" ? [] : part.slot)), ...Object.keys(set)];
}

export class GameReading {
  /** @type {Values} */
  values = {};
  /** @type {Set<string>} The controls that were given a value outright. That overrides what a phrase sets. */
  stated = new Set();
  /** @type {Result | undefined} */
  result;
  /** How many words were claimed by phrases that were written for this calculator. */
  phrased = 0;
  /** Whether some word says that this is the game. */
  isChosen = false;

  /** @param {Game} game @param {string} calculator @param {Word[]} words @param {Pattern[]} patterns */
  constructor(game, calculator, words, patterns) {
    this.game = game;
    this.calculator = calculator;
    this.controls = game.book.calculators[calculator]?.controls ?? {};
    /** @type {(Word | undefined)[]} */
    this.left = [...words];
    this.versus = words.findIndex(({ text }) => text === "vs");

    const topic = game.topics.find(({ parts }) => parts.join() === words.map(({ text }) => text).join());
    if (topic) this.isChosen = this.claim(topic);
    const isOnlyTheTitle = this.rest.every(({ text }) => game.titleWords.has(text));
    for (const pattern of isOnlyTheTitle ? [] : patterns) this.claim(pattern);
    this.claimDice();
    const names = game.names.filter(
      ({ parts }) => game.calculatorsNamed.get(parts.join())?.includes(calculator) ?? true,
    );
    for (const name of names) while (this.claim(name)) this.isChosen = true;
    const claimed = words.filter((_, at) => !this.left[at]);
    // "Farkle" is a result, and the game too.
    this.isChosen ||= game.titleWords.size === 1 && claimed.some(({ text }) => game.titleWords.has(text));
    // Keywords that set controls say which game it is, as in "4 infantry vs 3 tanks".
    this.isChosen ||=
      this.stated.size > 1 && claimed.some(({ text }) => game.topics.some(({ parts }) => parts.join() === text));
    if (this.isChosen) this.claimLoneNumber();
    // One topic may choose the game. Any other is left over, unless there is nothing to work out.
    for (const each of game.topics) if ((!this.isChosen || !this.fillsIn) && this.claim(each)) this.isChosen = true;
    this.unused = this.rest;
    this.forgetRivalled(patterns);
    this.emptyPools();
  }

  get rest() {
    const last = this.left.at(-1); // A "vs" that ends the question parts no sides, and must mean something else.
    const words = this.left.filter((word) => word !== undefined);
    return words.filter((word) => !isFiller(word.text) || (word === last && word.text === "vs"));
  }

  get fillsIn() {
    return Object.keys(this.values).length > 0;
  }

  get isComplete() {
    return this.isChosen && !this.unused.length;
  }

  /** Takes the first words that fit, unless they would contradict others. @param {Pattern} pattern */
  claim(pattern) {
    const { parts, set = {}, result, phraseFor, chooses = false } = pattern;
    if (!parts.every((part) => typeof part !== "string" || this.left.some((word) => word?.text === part))) return false;
    for (const start of this.left.keys()) {
      const found = this.match(pattern, start);
      if (!found || (result && this.result)) continue;
      if (Object.keys(found.slots).some((name) => this.stated.has(name))) continue;
      const implied = Object.entries(set).filter(([name]) => !this.stated.has(name));
      if (implied.some(([name, value]) => (this.values[name] ?? value) !== value)) continue;
      if (Object.keys(set).length && !implied.length && !Object.keys(found.slots).length) continue;
      Object.assign(this.values, Object.fromEntries(implied), found.slots);
      for (const name of Object.keys(found.slots)) this.stated.add(name);
      this.result ??= result;
      this.left.fill(undefined, start, found.end);
      if (phraseFor === this.calculator || (phraseFor === "" && !this.fillsIn)) this.phrased += found.end - start;
      this.isChosen ||= chooses;
      return true;
    }
    return false;
  }

  /** @param {Pattern} pattern @param {number} start */
  match({ parts, side }, start) {
    const isAfterVersus = this.versus >= 0 && start > this.versus;
    if (!parts.length || (side && isAfterVersus !== (side === "theirs"))) return undefined;
    /** @type {Values} */
    const slots = {};
    let end = start;
    for (const part of parts) {
      if (typeof part === "string") {
        if (this.left[end++]?.text !== part) return undefined;
        continue;
      }
      // The +4 of 1d8+4 is nothing by itself.
      if (!this.left[end]?.isSpaced && end === start && isDice(this.left[end - 1]?.text ?? "")) return undefined;
      const taken = valueAt(part.slot, this.controls[part.slot], this.left.slice(end), this.game.book.sizes);
      if (!taken) return undefined;
      [slots[part.slot], end] = [taken.value, end + taken.length];
    }
    return { slots, end };
  }

  /** In "4 lands by turn 4 with 24 lands", neither number is sure. @param {Pattern[]} patterns */
  forgetRivalled(patterns) {
    for (const pattern of this.unused.length ? patterns : []) {
      for (const start of this.left.keys())
        for (const name of Object.keys(this.match(pattern, start)?.slots ?? {})) delete this.values[name];
    }
  }

  /** Where each size of die has a stepper, "2d8" sets one. */
  claimDice() {
    for (const [at, word] of this.left.entries()) {
      const [, count, die] = /^(\d*)(d\d+)$/.exec(word?.text ?? "") ?? [];
      const name = Object.keys(this.controls).find((each) => this.controls[each].heading === die);
      if (!name || name in this.values || (this.versus >= 0 && at > this.versus)) continue;
      [this.values[name], this.left[at]] = [count || "1", undefined];
    }
  }

  /** A number by itself goes to the only stepper, as in "blades 3", or with a sign to the first that shows one. */
  claimLoneNumber() {
    const [word, another] = this.rest;
    if (!word || another || !isNumber(word.text)) return;
    const steppers = Object.entries(this.controls).flatMap(([name, each]) =>
      each.kind === "stepper" ? [{ name, ...each }] : [],
    );
    const owner = /^[-+]/.test(word.text)
      ? steppers.find(({ signed }) => signed)
      : steppers.length === 1 && steppers[0];
    if (!owner || owner.name in this.values) return;
    this.values[owner.name] = String(Number(word.text));
    this.left[this.left.indexOf(word)] = undefined;
  }

  /** Naming one unit of an army, or one kind of die in a pool, means that there are no others. */
  emptyPools() {
    const sides = sidesOf(this.controls).filter(({ name }) => this.controls[name].kind === "stepper");
    const armies = ["mine", "theirs"].map((side) => sides.filter((each) => each.side === side).map(({ name }) => name));
    for (const pool of [...armies, ...this.game.book.pools]) {
      if (pool.some((name) => name in this.values))
        for (const name of pool) if (name in this.controls) this.values[name] ??= "0";
    }
  }
}
