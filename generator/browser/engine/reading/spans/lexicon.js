// Finds the phrases of words.toml, and an owner's own, among tokens.

import { data } from "../wording.js";
import { offsets, spelled, tokensOf } from "./tokens.js";
/** @import { Token } from "./tokens.js" */

/**
 * @typedef {{choices: Map<string, string[][]>, isOptional: boolean}} Step Each choice is a row of words, filed under its first.
 * @typedef {{role: string, steps: Step[], value: string}} Phrase
 * @typedef {{role: string, value: string, numbers: string[], end: number}} Match `end` is the index of the token after it.
 */

const SLOT = /(\{[a-z]+\})/g;
/** @type {Record<string, string>} */
const NUMBER_STEPS = { number: "#", face: "#s", or_more: "#+" };

/** @type {Lexicon | undefined} */
let lexicon;

export function siteLexicon() {
  return (lexicon ??= new Lexicon());
}

export class Lexicon {
  /** @type {Map<string, Phrase[]>} */
  byFirstWord = new Map();
  /** @type {Map<string, Step>} */
  steps = new Map();

  constructor() {
    const { words, vocabulary } = data();
    /** @type {Record<string, string[]>} */
    this.lists = { ...words.lists, damage_type: [...words.lists.damage_type, ...vocabulary.damage_types] };
    // The longest first, so that "mit vorteil" is found before "mit".
    this.own = [...vocabulary.means]
      .sort(([a], [b]) => b.length - a.length)
      .map(([typed, meaning]) => ({ pattern: ownPattern(typed), slots: typed.match(SLOT) ?? [], meaning }));
    for (const [role, phrases] of Object.entries(words.roles)) {
      for (const [text, value] of Object.entries(phrases)) {
        const phrase = { role, value, steps: text.split(" ").map((step) => this.step(step)) };
        for (const word of firstWords(phrase.steps)) file(this.byFirstWord, word, phrase);
      }
    }
  }

  /** @param {string} text @returns {Step} */
  step(text) {
    const known = this.steps.get(text);
    if (known) return known;
    const step = { choices: new Map(), isOptional: text.length > 1 && text.endsWith("?") };
    for (const choice of (step.isOptional ? text.slice(0, -1) : text).split("|")) {
      for (const each of /^<\w+>$/.test(choice) ? this.lists[choice.slice(1, -1)] : [choice]) {
        const words = /^(#.?|[a-z]+)$/.test(each) ? [each] : tokensOf(each).map(({ word }) => word);
        file(step.choices, words[0], words);
      }
    }
    this.steps.set(text, step);
    return step;
  }

  /** Those that a mistyped word may have meant. */
  get words() {
    return [...this.byFirstWord.keys()].filter((word) => /^\p{L}+$/u.test(word));
  }

  /** The phrases that start at a token, the longest first. @param {Token[]} tokens @param {number} start @returns {Match[]} */
  matches(tokens, start) {
    const phrases = keysOf(tokens[start]).flatMap((key) => this.byFirstWord.get(key) ?? []);
    const found = phrases.flatMap(({ role, steps, value }) =>
      ends(steps, tokens, start).map(({ end, numbers }) => ({
        role,
        value: value.replace(/\$([1-9])/g, (_, slot) => numbers[slot - 1]),
        numbers,
        end,
      })),
    );
    return found.sort((a, b) => b.end - a.end);
  }

  /** With the owner's words and number words as what they stand for. Those tokens keep the words' place. @param {Token[]} tokens */
  translated(tokens) {
    const [text, starts] = [spelled(tokens), offsets(tokens)];
    const indexAfter = new Map(tokens.map((token, index) => [starts[index] + token.text.length, index + 1]));
    /** @type {Token[]} */
    const found = [];
    for (let index = 0; index < tokens.length;) {
      const first = tokens[index];
      const own = this.ownMeaning(text, starts[index], indexAfter);
      index = own?.end ?? index + 1;
      const place = { start: first.start, end: tokens[index - 1].end, line: first.line };
      for (const [position, token] of (own ? tokensOf(own.meaning) : [first]).entries())
        found.push(asNumber({ ...token, ...place, isSpaced: position ? token.isSpaced : first.isSpaced }));
    }
    return found;
  }

  /** @param {string} text @param {number} at @param {Map<number, number>} indexAfter */
  ownMeaning(text, at, indexAfter) {
    for (const { pattern, slots, meaning } of this.own) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      const end = found && indexAfter.get(at + found[0].length);
      if (!end) continue;
      // A word that means nothing is filler, as a stop is.
      return { end, meaning: meaning.replace(SLOT, (slot) => found[[...slots].indexOf(slot) + 1]) || "." };
    }
  }
}

/** @template T @param {Map<string, T[]>} files @param {string} key @param {T} item */
function file(files, key, item) {
  files.get(key)?.push(item) ?? files.set(key, [item]);
}

/** @param {string} words */
function ownPattern(words) {
  const pieces = words
    .split(SLOT)
    .map((piece, i) => (i % 2 ? "([0-9]+)" : piece.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")));
  return new RegExp(`${pieces.join("")}(?!\\()`, "iuy");
}

/** @param {Token} token @returns {Token} */
function asNumber(token) {
  const { numbers } = data().words;
  if (!Object.keys(numbers).includes(token.word)) return token;
  const word = numbers[token.word];
  return { ...token, kind: word.endsWith("s") ? "face" : "number", word };
}

/** @param {Step[]} steps @returns {Set<string>} */
function firstWords([first, ...rest]) {
  return new Set([...first.choices.keys(), ...(first.isOptional ? firstWords(rest) : [])]);
}

/** What a step may call it. A number with a comma or a point fills no step. @param {Token | undefined} token */
function keysOf(token) {
  if (!token) return [];
  return token.kind in NUMBER_STEPS && !/[.,]/.test(token.word) ? [token.word, NUMBER_STEPS[token.kind]] : [token.word];
}

/**
 * Each way that the steps fit: where they end, and the numbers that they took.
 * @param {Step[]} steps @param {Token[]} tokens @param {number} at @returns {{end: number, numbers: string[]}[]}
 */
function ends([step, ...rest], tokens, at) {
  if (!step) return [{ end: at, numbers: [] }];
  const found = keysOf(tokens[at]).flatMap((key) => {
    const taken = key.startsWith("#") ? [tokens[at].word.replace(/\D+$/, "")] : [];
    return (step.choices.get(key) ?? [])
      .filter((words) => words.every((word, i) => !i || tokens[at + i]?.word === word))
      .flatMap((words) => ends(rest, tokens, at + words.length))
      .map(({ end, numbers }) => ({ end, numbers: [...taken, ...numbers] }));
  });
  return step.isOptional ? [...found, ...ends(rest, tokens, at)] : found;
}
