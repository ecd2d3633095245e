// The rows of words that set a calculator's controls, or choose one of its results.

import { data } from "../wording.js";
import { isDice, isFiller, isNumber, textsOf } from "./words.js";
/** @import { GameSpec } from "../../answers/games/calculator.js" */
/** @import { Measure } from "../../answers/games/measures.js" */
/** @import { Control, Showing, Values } from "../../answers/games/controls.js" */
/** @import { Word } from "./words.js" */

/**
 * @typedef {{label: string, question: number, measure: Measure}} Result
 * @typedef {object} Pattern
 * @property {(string | {slot: string})[]} parts
 * @property {Values} [set]
 * @property {Result} [result]
 * @property {string} [phraseFor] If it is one of the page's phrases, the calculator that it was written for.
 * @property {boolean} [chooses] Whether it says by itself that this is the game.
 * @property {"mine" | "theirs"} [side] It must stand on that side of a "vs".
 */

const SIDE = /^(?:(my|your)|their) (.+)/i;
/** @type {WeakMap<Control, {value: string, texts: string[]}[]>} They are tried at every word of every question. */
const labelWords = new WeakMap();

/** @param {Pattern[]} patterns */
export function longestFirst(patterns) {
  return patterns.sort((a, b) => b.parts.length - a.parts.length);
}

/** Controls such as "My tanks" and "Their tanks" make two sides. @param {Record<string, Control>} controls */
export function sidesOf(controls) {
  const sided = Object.entries(controls).flatMap(([name, { heading }]) => {
    const [, mine, unit] = SIDE.exec(heading) ?? [];
    return unit
      ? [{ name, unit: unit.toLowerCase(), side: /** @type {"mine" | "theirs"} */ (mine ? "mine" : "theirs") }]
      : [];
  });
  return sided.filter(({ unit, side }) => sided.some((other) => other.unit === unit && other.side !== side));
}

/** A label or a switch by itself, and any other value beside its heading. @param {Record<string, Control>} controls @param {boolean} valueFirst @returns {Pattern[]} */
export function controlPatterns(controls, valueFirst) {
  const { neutral, vague } = data().words.games;
  const sides = sidesOf(controls);
  /** @param {string} word */
  const isTelling = (word) => /^\p{L}{3}/u.test(word) && (word === "normal" || ![...neutral, ...vague].includes(word));
  const patterns = Object.entries(controls).flatMap(([name, control]) => {
    const { unit, side } = sides.find((each) => each.name === name) ?? {};
    const isSidedByPlace = unit && (side === "mine" || control.kind === "stepper");
    /** @type {{words: string[], side?: "mine" | "theirs"}[]} */
    const headings = [
      { words: textsOf(control.heading) },
      isSidedByPlace ? { words: textsOf(unit), side } : { words: textsOf(name) },
    ];
    const byHeading = headings.flatMap(({ words, side }) =>
      headingPatterns(name, control, words).map((each) => ({ ...each, side })),
    );
    const labels =
      control.kind === "stepper" || control.kind === "switch" ? [] : control.choices.map(([label]) => label);
    const byLabel = labels.map((label) => ({ parts: textsOf(label), set: { [name]: label } }));
    return [...byHeading, ...byLabel.filter(({ parts }) => parts.some(isTelling))];
  });
  /** @param {Pattern} pattern */
  const isInOrder = ({ parts }) => +((typeof parts[0] !== "string") === valueFirst);
  return patterns.sort((a, b) => isInOrder(b) - isInOrder(a));
}

/** @param {string} name @param {Control} control @param {string[]} words @returns {Pattern[]} */
function headingPatterns(name, control, words) {
  if (control.kind !== "switch") return [{ parts: [{ slot: name }, ...words] }, { parts: [...words, { slot: name }] }];
  const off = data().words.games.negations.map((not) => ({ parts: [not, ...words], set: { [name]: "0" } }));
  return [...off, { parts: words, set: { [name]: "1" } }];
}

/** Each roll and each band that has a name of its own. @param {GameSpec} spec @returns {Pattern[]} */
export function resultPatterns({ questions, figure, best }) {
  if (best) return []; // Its rolls are a player's options.
  const { before_results: optional, neutral } = data().words.games;
  const results = [
    ...questions.map(({ label, measures }, question) => {
      const measure = question === figure.question ? figure.measure : measures[0];
      return { label, question, measure };
    }),
    ...questions[figure.question].measures.map((measure) => ({
      label: measure.label,
      question: figure.question,
      measure,
    })),
  ];
  const patterns = results.flatMap((result) => {
    const words = textsOf(result.label);
    const telling = words.findIndex((word) => !optional.includes(word));
    return [words, words.slice(Math.max(0, telling))].map((parts) => ({ parts, result }));
  });
  return longestFirst(
    patterns.filter(({ parts }) => parts.some((word) => !isFiller(word) && !isNumber(word) && !neutral.includes(word))),
  );
}

/**
 * What these words start with, if the control can hold it.
 * @param {string} name @param {Control} control @param {(Word | undefined)[]} words @param {number[]} sizes Of the game's dice.
 * @returns {{value: string, length: number} | undefined}
 */
export function valueAt(name, control, words, sizes) {
  const text = words[0]?.text ?? "";
  if (control.kind === "roll") return rollAt(control, words);
  if (control.kind === "showing") return facesAt(control, words);
  if (control.kind === "stepper") {
    const [, count, sides] = /^(\d+)d(\d+)$/.exec(text) ?? [];
    const isPool = sizes.includes(Number(sides)) && /dice|pool/i.test(name + control.heading);
    const takesSign = control.signed || control.least < 0 || !text.startsWith("+");
    return isPool || (isNumber(text) && takesSign) ? { value: String(Number(count ?? text)), length: 1 } : undefined;
  }
  const labels =
    labelWords.get(control) ??
    control.choices.map(([label], i) => ({
      value: control.kind === "switch" ? String(i) : label,
      texts: textsOf(label),
    }));
  labelWords.set(control, labels);
  // A save of 3+ is also typed as 3.
  const typed = labels.filter(
    ({ texts }) =>
      texts.length && texts.every((each, i) => [each, each.replace(/\+$/, "")].includes(words[i]?.text ?? "")),
  );
  const [longest] = typed.sort((a, b) => b.texts.length - a.texts.length);
  return longest && { value: longest.value, length: longest.texts.length };
}

/** "2 3 3 4 6" or "23346". @param {Showing} control @param {(Word | undefined)[]} words */
function facesAt({ least, most, sides }, words) {
  /** @param {string} text */
  const isFace = (text) => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= sides;
  const texts = [...words.slice(0, most).map((word) => word?.text ?? ""), ""];
  const apart = texts.slice(
    0,
    texts.findIndex((text) => !isFace(text)),
  );
  if (apart.length === 1 && words[1]?.text === "dice") return undefined; // "3 dice" says how many.
  const faces = apart.length || sides > 9 ? apart : [...texts[0]];
  const isARoll = faces.length >= Math.max(1, least) && faces.length <= most && faces.every(isFace);
  return isARoll ? { value: faces.join(" "), length: apart.length || 1 } : undefined;
}

/** Dice, with what touches them. A bare bonus goes on the control's own dice. @param {Control} control @param {(Word | undefined)[]} words */
function rollAt({ start }, words) {
  const text = words[0]?.text ?? "";
  const [, ownDice] = /^(\d*d\d+)[-+]\d+$/.exec(start) ?? [];
  if (isNumber(text)) {
    const isSigned = /^[-+]/.test(text);
    return isSigned === Boolean(ownDice) ? { value: (ownDice ?? "") + text, length: 1 } : undefined;
  }
  if (!isDice(text)) return undefined;
  let [value, length] = [text, 1];
  for (let word; (word = words[length]) && !word.isSpaced && /^[-+]\d*$|^\d*d\d/.test(word.text); length++)
    value += word.text;
  return { value, length };
}
