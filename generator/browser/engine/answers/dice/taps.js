// What the dice form's keys do to the text of a roll.

import { tidy } from "../../reading/typed.js";

/** @typedef {{sign: number, text: string}} Addend */

// Plain dice, or a pool that counts successes: another die of its size can only be meant to join it.
const JOINABLE = /^(\d*) ?d(\d+)((?:[a-z!<>=\d]*cs[f<>=\d]+)?)$/;
const LOOSER_THAN_PLUS = /\b(?:let|def|if|and|or)\b/;

/**
 * One die more or fewer. With a d6, 2d6 becomes 3d6 or 1d6, and 1d8 becomes 1d8+1d6 or 1d8-1d6.
 * @param {string} roll @param {number} sides @param {1 | -1} change
 */
export function withDie(roll, sides, change) {
  const [label] = /^[^:{]*: */.exec(roll) ?? [""];
  const [sum, rest] = sumAndRest(tidy(roll.slice(label.length)));
  const addends = addendsOf(sum);
  const alike = addends.filter(({ text }) => Number(JOINABLE.exec(text)?.[2]) === sides);
  const changed = alike.find(({ sign }) => sign !== change) ?? alike[0];
  if (!changed) addends.push({ sign: change, text: `1d${sides}` });
  else {
    const [, count, , modifiers] = JOINABLE.exec(changed.text) ?? [];
    const left = Number(count || 1) + change * changed.sign;
    changed.text = left > 0 ? `${left}d${sides}${modifiers}` : "";
  }
  const kept = addends.filter(({ text }) => text).map(({ sign, text }) => (sign > 0 ? "+" : "-") + text);
  return label + (kept.join("").replace(/^\+/, "") || (rest && "0")) + rest;
}

/** @param {string} roll In plain notation. @param {number} modifier */
export function withModifier(roll, modifier) {
  if (!modifier) return roll;
  const [sum, rest] = sumAndRest(roll);
  return `${sum}${modifier > 0 ? "+" : ""}${modifier}${rest}`;
}

/** In `d20+5 >= 15`, a die belongs on the left. @param {string} roll @returns {[string, string]} */
function sumAndRest(roll) {
  const outline = outsideBrackets(roll);
  if (/ given /.test(outline)) return [`def roll() = ${roll} in roll()`, ""]; // It cannot stand in brackets.
  if (LOOSER_THAN_PLUS.test(outline)) return [`(${roll})`, ""];
  // A sign that touches a letter or a ! is a modifier's.
  const test = /[\d)}\]] ?(?:[<>=]|!=)|\S (?:[<>=]|!=|vs?\b|[ad]c\b|with\b|#)/.exec(outline);
  return test ? [roll.slice(0, test.index + 1), ` ${roll.slice(test.index + 1).trim()}`] : [roll, ""];
}

/** @param {string} sum @returns {Addend[]} */
function addendsOf(sum) {
  const starts = [...outsideBrackets(sum).matchAll(/[^-+*/<>= ] ?(?=[-+])/g)].map((found) => found.index + 1);
  return [0, ...starts].map((start, i) => {
    const signed = sum.slice(start, starts[i]).trim();
    return { sign: signed.startsWith("-") ? -1 : 1, text: signed.replace(/^[-+] ?/, "") };
  });
}

/** The same length, with what is in brackets blanked out. @param {string} text */
function outsideBrackets(text) {
  let depth = 0;
  return text.replace(/[^]/g, (sign) => {
    if (")]}".includes(sign)) depth--;
    const shown = depth > 0 ? "_" : sign;
    if ("([{".includes(sign)) depth++;
    return shown;
  });
}
