// Reads a question as one game's players would mean it: its phrases, then its calculator's labels and headings.

import { isDice, isFiller, isNumber, wordsOf } from "./game-words.js";
/** @import { GameSpec } from "../answers/games/calculator.js" */
/** @import { Control, Values } from "../answers/games/controls.js" */

/**
 * @typedef {{pieces: string[], calculator: string, set: Values}} Phrase Its pieces are text and slots by turns.
 * @typedef {object} PhraseBook One page's, from pages/games.py.
 * @property {string} path
 * @property {string} title
 * @property {string[]} keywords
 * @property {Phrase[]} phrases
 * @property {Record<string, GameSpec>} calculators By name, in the order of the page.
 * @typedef {{parts: (string | {slot: string})[], calculator: string, set: Values, isPhrase: boolean}} Pattern
 */

const NOT = ["no", "without", "not"];
const SAYS_NOTHING = /^(no|yes|none|neither|both|all)$/;

/** @type {Map<Control, {value: string, words: string[]}[]>} Each is tried at every word of every question. */
const knownLabels = new Map();

export class Game {
  /** @param {PhraseBook} book */
  constructor(book) {
    this.book = book;
    this.titleWords = new Set(wordsOf(book.title));
    this.names = new Set(
      [...this.titleWords, ...book.keywords.flatMap((keyword) => wordsOf(keyword))].filter((word) => !isNumber(word)),
    );
    /** @type {Pattern[]} */
    const phrases = book.phrases.map(({ pieces, calculator, set }) => ({
      parts: pieces.flatMap((piece, i) =>
        i % 2 ? /** @type {Pattern["parts"]} */ ([{ slot: piece }]) : wordsOf(piece),
      ),
      calculator,
      set,
      isPhrase: true,
    }));
    const ofControls = Object.entries(book.calculators).flatMap(([name, { controls }]) =>
      longestFirst(patternsOf(name, controls)),
    );
    this.patterns = [...longestFirst(phrases), ...ofControls].filter(({ parts }) => parts.length);
    this.vocabulary = new Set([
      ...this.names,
      ...phrases.flatMap(({ parts }) => parts.filter((part) => typeof part === "string")),
    ]);
  }

  /** @param {string[]} words */
  read(words) {
    /** @type {(string | undefined)[]} */
    const left = [...words];
    /** @type {Values} */
    const values = {};
    let [calculator, phrased] = ["", 0];
    for (const pattern of this.patterns) {
      const found = this.find(pattern, left);
      const names = Object.keys(found?.values ?? {});
      if (!found || names.some((name) => (values[name] ?? found.values[name]) !== found.values[name])) continue;
      if (names.length && !this.canHold((calculator ||= pattern.calculator), pattern, names)) continue;
      Object.assign(values, found.values);
      left.fill(undefined, found.start, found.end);
      if (pattern.isPhrase) phrased += found.end - found.start;
    }
    const rest = left.filter((word) => word !== undefined).filter((word) => !this.names.has(word) && !isFiller(word));
    calculator ||= Object.keys(this.book.calculators)[0] ?? "";
    const owner = rest.length === 1 && ownerOf(rest[0], this.book.calculators[calculator]?.controls ?? {});
    if (owner && !(owner in values)) values[owner] = String(Number(rest.pop()));
    return { calculator, values, phrased, unexplained: rest };
  }

  /** One question fills in one calculator. @param {string} calculator @param {Pattern} pattern @param {string[]} names */
  canHold(calculator, pattern, names) {
    return (
      calculator === pattern.calculator ||
      (pattern.isPhrase && names.every((name) => name in this.book.calculators[calculator].controls))
    );
  }

  /** @param {Pattern} pattern @param {(string | undefined)[]} words */
  find({ parts, calculator, set }, words) {
    if (parts.some((part) => typeof part === "string" && !words.includes(part))) return undefined;
    for (let start = 0; start < words.length; start++) {
      const values = { ...set };
      let end = start;
      const fits = parts.every((part) => {
        if (typeof part === "string") return words[end++] === part;
        const taken = valueAt(part.slot, this.book.calculators[calculator].controls[part.slot], words.slice(end));
        if (taken) [values[part.slot], end] = [taken.value, end + taken.length];
        return taken;
      });
      if (fits) return { start, end, values };
    }
    return undefined;
  }
}

/**
 * A number by itself goes to the only stepper, as in "blades 3", or with a sign to the first that shows one, as in "ac 18 +5".
 * @param {string} word @param {Record<string, Control>} controls
 */
function ownerOf(word, controls) {
  if (!isNumber(word)) return undefined;
  const steppers = Object.entries(controls).flatMap(([name, control]) =>
    control.kind === "stepper" ? [{ name, ...control }] : [],
  );
  return (steppers.length === 1 ? steppers[0] : steppers.find(({ signed }) => signed && /^[-+]/.test(word)))?.name;
}

/** @param {Pattern[]} patterns */
function longestFirst(patterns) {
  return patterns.sort((a, b) => b.parts.length - a.parts.length);
}

/** A label or a switch by itself, and any other value beside its heading. @param {string} calculator @param {Record<string, Control>} controls */
function patternsOf(calculator, controls) {
  /** @param {Pattern["parts"]} parts @param {Values} set @returns {Pattern} */
  const pattern = (parts, set = {}) => ({ parts, calculator, set, isPhrase: false });
  return Object.entries(controls).flatMap(([name, control]) => {
    const headings = [wordsOf(control.heading), wordsOf(name)];
    if (control.kind === "switch") {
      return headings.flatMap((words) => [
        ...NOT.map((not) => pattern([not, ...words], { [name]: "0" })),
        pattern(words, { [name]: "1" }),
      ]);
    }
    const labels = control.kind === "stepper" ? [] : control.choices.map(([label]) => label);
    const telling = labels.filter((label) =>
      wordsOf(label).some((word) => /^\p{L}{3}/u.test(word) && !SAYS_NOTHING.test(word)),
    );
    return [
      ...headings.flatMap((words) => [pattern([...words, { slot: name }]), pattern([{ slot: name }, ...words])]),
      ...telling.map((label) => pattern(wordsOf(label), { [name]: label })),
    ];
  });
}

/** What these words start with, if the control can hold it. @param {string} name @param {Control} control @param {(string | undefined)[]} words */
function valueAt(name, control, words) {
  const [word = ""] = words;
  if (control.kind === "roll") return isDice(word) || isNumber(word) ? { value: word, length: 1 } : undefined;
  if (control.kind === "stepper") {
    const isPool = /^\d+d\d+$/.test(word) && /dice|pool/i.test(name + control.heading);
    return isNumber(word) || isPool ? { value: String(parseInt(word)), length: 1 } : undefined;
  }
  const longest = labelsOf(control).find((label) => label.words.every((each, i) => each === words[i]));
  return longest && { value: longest.value, length: longest.words.length };
}

/** Longest first. @param {Extract<Control, {choices: unknown}>} control */
function labelsOf(control) {
  const labels =
    knownLabels.get(control) ??
    control.choices
      .map(([label], i) => ({ value: control.kind === "switch" ? String(i) : label, words: wordsOf(label) }))
      .filter(({ words }) => words.length)
      .sort((a, b) => b.words.length - a.words.length);
  knownLabels.set(control, labels);
  return labels;
}
