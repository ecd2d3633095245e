// What every kind of question gives back.

import { percent, rarity } from "./numbers.js";
/** @import { RollsQuestion } from "../answers/dice/read.js" */
/** @import { ChartSpec } from "../charts/data.js" */
/** @import { Ratio } from "../ratio.js" */
/** @import { Pair } from "../risk/rules.js" */

/**
 * @typedef {{text: string, path: string, description?: string}} Link
 * @typedef {object} Grid
 * @property {string[]} header
 * @property {string[][]} rows
 * @property {string} [title]
 * @property {string} [marked] The name of the row that was asked about.
 * @property {string} [note]
 * @property {boolean} [isOpen] A calculator folds any other late table.
 * @property {string} [view] The view of the chart that it goes with, if it goes with only one.
 * @typedef {object} Aside A lesser figure beside the main one, or another reading of the question.
 * @property {string} figure Empty if it is too much work to give unasked.
 * @property {string} sentence
 * @property {{spelling: string, question: string, field?: number}} [instead] What to ask for that reading.
 * @typedef {object} Answer
 * @property {string} figure
 * @property {string} sentence
 * @property {Ratio} [exact]
 * @property {string} reading
 * @property {Pair[]} [pairs] Dice already rolled, to draw.
 * @property {Aside[]} [asides]
 * @property {string[]} [notes]
 * @property {[number, number][]} [unused] The places of words that were typed, but that the figure does not depend on.
 * @property {[string, string][]} [facts]
 * @property {Link[]} [found] The page that the figure comes from, which is where Enter leads.
 * @property {Link[]} [links]
 * @property {Grid[]} [tables]
 * @property {string[]} [footnotes] For after the tables.
 * @property {RollsQuestion} [asText] Its rolls, to ask for their CSV or to open them in the workbench.
 * @property {boolean} [explodes] Whether the depth of explosions bears on it.
 * @property {() => [string, string][]} [lateFacts] The late parts are worked out once the figure is showing.
 * @property {() => Promise<Link[]>} [lateLinks]
 * @property {() => Grid[]} [lateTables]
 * @property {() => ChartSpec} [chart]
 */

/** @param {Ratio} exact @param {string} sentence */
export function chanceOf(exact, sentence) {
  return { figure: percent(exact), sentence: `${sentence} ${rarity(exact)}`.trim(), exact };
}
