// Which totals get a row in a table, and what the table says of those that do not. The twin of display/rows.py.

import { smallGcd } from "../budget.js";
import { roundStep, whole } from "./numbers.js";
/** @import { Distribution } from "../counting/distribution.js" */

const MOST_ROWS = 120;
const MOST_ROWS_COMPARED = 60;
const TRIM_OVER = 60;

/** @param {Distribution[]} rolls */
export function possibleTotals(rolls) {
  return [...new Set(rolls.flatMap((odds) => odds.outcomes))].sort((a, b) => a - b);
}

/** @param {Distribution[]} rolls @param {number} [target] Has a row however unlikely it is, if it lies within the range. */
export function tableRows(rolls, target, most = rolls.length > 1 ? MOST_ROWS_COMPARED : MOST_ROWS) {
  const possible = possibleTotals(rolls);
  const totals = withLoneGaps(totalsThatMatter(rolls, possible, most), possible);
  const isInRange = target !== undefined && target >= possible[0] && target <= possible[possible.length - 1];
  const withTarget = isInRange ? [...new Set([...totals, target])].sort((a, b) => a - b) : totals;
  const note = skippedNote(totals, possible);
  const added = note && withTarget.length > totals.length ? " The target has a row of its own." : "";
  return { totals: withTarget, note: note + added };
}

/** A long table loses its negligible tails, then goes in round steps. @param {Distribution[]} rolls @param {number[]} possible @param {number} most */
function totalsThatMatter(rolls, possible, most) {
  const low = Math.min(...rolls.map((odds) => odds.percentile({ n: 1n, d: 20000n })));
  const high = Math.max(...rolls.map((odds) => odds.percentile({ n: 19999n, d: 20000n })));
  const likely =
    possible.length > Math.min(most, TRIM_OVER) ? possible.filter((total) => total >= low && total <= high) : possible;
  const stride = roundStep(Math.max(1, likely.length / most));
  const firstRound = likely.slice(0, stride).findIndex((total) => total % stride === 0);
  return likely.filter((_, i) => i % stride === Math.max(0, firstRound));
}

/** 1d6! never makes 6, but a player may still need 6. @param {number[]} shown @param {number[]} possible */
function withLoneGaps(shown, possible) {
  if (steps(possible).reduce(smallGcd, 0) > 1) return shown; // Nobody looks for odd totals of 2*d6.
  const canBeMade = new Set(possible);
  return shown.flatMap((total, i) =>
    shown[i + 1] === total + 2 && !canBeMade.has(total + 1) ? [total, total + 1] : [total],
  );
}

/** Empty if every possible total has its row. @param {number[]} rows @param {number[]} possible */
function skippedNote(rows, possible) {
  const shown = new Set(rows);
  const skipped = possible.filter((total) => !shown.has(total));
  if (!skipped.length) return "";
  const hasGaps = skipped.some((total) => total > rows[0] && total < rows[rows.length - 1]);
  const [step, otherStep] = new Set(steps(rows));
  const how = otherStep ? ", with gaps" : `, in steps of ${whole(step ?? 1)}`;
  return `This table skips rows: it shows ${span(rows)}${hasGaps ? how : ""}, out of ${span(possible)}.`;
}

/** @param {number[]} totals */
function span(totals) {
  return `${whole(totals[0])} to ${whole(totals[totals.length - 1])}`;
}

/** @param {number[]} totals */
function steps(totals) {
  return totals.slice(1).map((total, i) => total - totals[i]);
}
