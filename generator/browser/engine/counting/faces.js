// The faces of a die, or the cards of a deck.

import { tuple } from "./integers.js";

/**
 * @typedef {[number, string[]]} Face Its number and its symbols, as a tuple.
 * @typedef {Map<Face, bigint>} Faces The weight of each.
 */

/** @param {number} number @param {string[]} symbols @returns {Face} */
export function face(number, symbols = []) {
  return tuple([number, symbols]);
}

/** @param {Face} shown */
export function numberOf(shown) {
  return shown[0];
}
