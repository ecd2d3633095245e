// Puts values into a roll. The twin of content/games/parameters.py, which says why.

import { END } from "../../language/syntax/any-of.js";
/** @import { Choice } from "./controls.js" */

const BEFORE_A_DIE = /^[dw][0-9%f{(]/i;
const WANTS_A_NUMBER = /(?:^|[^a-z_])(?:[dwk]|[kd][hl]|min|max|(?:ro|rr|cs|f)[<>=]*)$|(?:!p?|xo|, ?)[<>=]+ ?$/i;
const AFTER_A_TEST = /\b(?:or|and)\s+$/i;
const ENDS_A_LIST = new RegExp(`^${END}`, "i");
const COMPARES = /^\s*(?:[<>=≤≥≠]|!=)/;
const EXPLODES = /(?:!p?|xo)$/i;

/** @param {string[]} pieces Text and the names of parameters by turns. @param {Record<string, Choice>} chosen */
export function filled(pieces, chosen) {
  let rest = pieces[pieces.length - 1];
  for (let place = pieces.length - 2; place > 0; place -= 2) {
    const before = pieces[place - 1];
    const [, notation, isRoll] = chosen[pieces[place]];
    const joinsAList = AFTER_A_TEST.test(before) && /^-?[0-9]+$/.test(notation) && ENDS_A_LIST.test(rest.trimStart());
    const isComparedCell = pieces[place].includes(".") && COMPARES.test(rest);
    const apart = joinsAList || (isRoll && (isComparedCell || runsTogether(before, notation, rest)));
    rest = before + (apart ? `(${notation})` : notation) + rest;
  }
  return rest;
}

/** @param {string} before @param {string} roll @param {string} after */
function runsTogether(before, roll, after) {
  if (BEFORE_A_DIE.test(after) || (EXPLODES.test(roll) && /^(?:[<>=]|!=)/.test(after))) return true;
  return /^[a-z0-9]/i.test(roll) && WANTS_A_NUMBER.test(before);
}
