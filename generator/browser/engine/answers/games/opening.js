// The text behind "Open this roll". A roll whose numbers only stand for its bands is opened as their names.

import { holds } from "./measures.js";
/** @import { Asked } from "./calculator.js" */
/** @import { Band } from "./measures.js" */

const OTHERWISE = "Anything else";

/** @param {Asked} asked */
export function textToOpen({ question: { measures }, roll }) {
  const bands = measures.flatMap(({ label, band }) => (band ? [{ label: label.replaceAll('"', "’"), band }] : []));
  if (!roll.isOneNumber || !bands.length || bands.length < measures.length) return roll.text;
  const counts = roll.distribution.outcomes.map((outcome) => bands.filter(({ band }) => holds(band, outcome)).length);
  if (counts.some((count) => count > 1)) return roll.text; // A roll has only one name.
  const last = counts.includes(0) ? OTHERWISE : bands.pop()?.label;
  const rows = bands.map(({ label, band }) => `if ${band.map(testFor).join(" or ")} then "${label}" else `);
  return `let result = (${roll.text}) in ${rows.join("")}"${last}"`;
}

/** A comment names one that calls rules, so that its headline is in words. @param {string} text @param {Asked} asked */
export function named(text, { question: { label } }) {
  return /^\p{L}{2}/u.test(label) && /\w\w\(/.test(text) ? `${text} # ${label}` : text;
}

/** @param {Band[number]} stretch */
function testFor([low, high]) {
  if (low !== null && low === high) return `result == ${low}`;
  return (
    [low !== null && `result >= ${low}`, high !== null && `result <= ${high}`].filter(Boolean).join(" and ") || "1"
  );
}
