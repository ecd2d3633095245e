// Cuts typed text into statements, and a statement into labelled rolls.

import { lowered, tidied } from "../language/syntax/scanner.js";

/**
 * A statement is a line, with any that continue it. Its `text` is on one line, without comments.
 * @typedef {{text: string, comment: string, line: number, start: number, end: number}} Statement
 * @typedef {{label: string, text: string}} Labelled
 */

const COMMENT = /\[\[[^\]]*\]|\[[^[\]]*\]|(#|\/\/)/g;
const LIKE_A_ROLL = /^ ?(?:[0-9]|[dw][0-9%])/;
const GOES_ON = /(?:[-+*/<>=([{:]|\b(?:in|if|then|else|and|or|given|plus|vs))$/;
const ENDS_IN_A_TARGET = / [0-9]+\+$/;
const FOLLOWS_ON = /^(?:[<>=)}]|[-+](?![0-9]+ to hit)|[*/][ 0-9(]|(?:in|then|else|and|or|given|plus|vs)\b(?!.*:))/;
const WRAPPED_PROSE = /^(?:[a-z]+ (?:damage|points)|damage)(?:[.,]|$| plus| and| on)/;
const LABEL = /^(?=[^:]*[^\x00-@[-`{-~])([^:{}[\]]+):(?!$) ?/;
const NOT_IN_A_LABEL = /[,;:#/{}[\]]/g;

/** A def with no expression after it. @param {Statement} statement */
export function isDefinition({ text }) {
  return lowered(text).startsWith("def ") && openBindings(lowered(text).replace(/ in$/, "")) > 0;
}

/** @param {string} typed */
export function statements(typed) {
  /** @type {Statement[]} */
  const found = [];
  let start = 0;
  for (const { number, line } of lines(typed)) {
    const [text, comment] = withoutComment(tidied(line));
    const [end, last] = [start + line.length, found[found.length - 1]];
    if (text && last && continues(last, text))
      Object.assign(last, { text: `${last.text} ${text}`, comment: last.comment || comment, end });
    else if (text) found.push({ text, comment, line: number, start, end });
    start = end + 1;
  }
  return found;
}

/** A semicolon ends a def as a new line would, for those who have only one line to type in. @param {string} typed */
function lines(typed) {
  return typed.split("\n").flatMap((whole, place) => {
    const hasDefs = lowered(tidied(whole)).startsWith("def ") && !/#|\/\/|\[/.test(whole);
    return (hasDefs ? whole.split(";") : [whole]).map((line) => ({ number: place + 1, line }));
  });
}

/** A comment that starts like a roll may be none, so it is left for the phrases to refuse. @param {string} line */
function withoutComment(line) {
  for (const found of line.matchAll(COMMENT)) {
    const [text, comment] = [line.slice(0, found.index).trim(), line.slice(found.index + found[0].length)];
    if (found[1] && !(text && LIKE_A_ROLL.test(lowered(comment)))) return [text, comment.trim()];
  }
  return [line, ""];
}

/** @param {Statement} last @param {string} next */
function continues(last, next) {
  const [before, line] = [lowered(last.text), lowered(next)];
  if (before.endsWith(" in") && isDefinition(last) && openBindings(before) === 0) return false;
  if (GOES_ON.test(before) && !ENDS_IN_A_TARGET.test(before)) return true;
  const isOpen = before.split(/[({]/).length > before.split(/[)}]/).length;
  return isOpen || WRAPPED_PROSE.test(line) || FOLLOWS_ON.test(line);
}

/** How many lets, defs and fors still wait for their "in". @param {string} text */
function openBindings(text) {
  return [...text.matchAll(/\b(?:let|def|for|in)\b/g)].reduce((open, [word]) => open + (word === "in" ? -1 : 1), 0);
}

/** Commas and semicolons part rolls, and a colon ends a label. @param {string} text */
export function labelledRolls(text) {
  const pieces = [];
  let [start, depth] = [0, 0];
  for (const found of text.matchAll(/[([{]|[)\]}]|[0-9],(?=[0-9]{3}(?![0-9a-zA-Z]))|[,;]/g)) {
    depth += +"([{".includes(found[0]) - +")]}".includes(found[0]);
    if (!",;".includes(found[0]) || depth > 0) continue;
    pieces.push(text.slice(start, found.index));
    start = found.index + 1;
  }
  return [...pieces, text.slice(start)]
    .map((piece) => piece.trim())
    .filter(Boolean)
    .map(labelled);
}

/** @param {string} piece @returns {Labelled} */
function labelled(piece) {
  const found = LABEL.exec(piece);
  return found ? { label: found[1].trim(), text: piece.slice(found[0].length) } : { label: "", text: piece };
}

/** The statement that has these rolls. @param {Labelled[]} rolls */
export function joined(rolls) {
  const plain = rolls.map(({ label, text }) => ({ label: tidied(label.replace(NOT_IN_A_LABEL, " ")), text }));
  return plain.map(({ label, text }) => (label ? `${label}: ${text}` : text)).join(", ");
}
