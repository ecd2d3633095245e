// Dice that lie on the table. The twin of content/games/showing.py.

import { Refusal } from "../../refusal.js";
/** @import { Choice, Showing } from "./controls.js" */

/** Undefined if they are not faces of these dice, or too many. There may be too few. @param {Showing} control @param {string} text */
export function facesIn({ most, sides }, text) {
  const faces = (text.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
  const fit = !/[^\d\s,+]/.test(text) && faces.length <= most && faces.every((face) => face >= 1 && face <= sides);
  return fit ? faces : undefined;
}

/** @param {Showing} control @param {string} text @returns {Choice} */
export function showingChoice(control, text) {
  const { heading, least, most, sides } = control;
  const faces = facesIn(control, text);
  if (!faces) throw new Refusal(`${heading}: “${text}” is not up to ${most} faces from 1 to ${sides}. Tap them again.`);
  const missing = least - faces.length;
  if (missing > 0 && !faces.length) throw new Refusal(`${heading}: tap the face of each die.`);
  if (missing > 0) throw new Refusal(`${heading}: tap ${missing} more ${missing === 1 ? "die" : "dice"}.`);
  const pool = faces.length ? `{${[...faces].sort((a, b) => a - b).join(", ")}}` : `0d${sides}`;
  return [faces.join(" ") || "no dice", pool, false];
}
