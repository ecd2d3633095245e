// The chart and the tables of one roll, or of several side by side.

import { curves, series, VIEWS } from "../../charts/data.js";
import { TRANSPOSED } from "../../charts/overviews.js";
import { cutMayReorder } from "../../counting/distribution.js";
import { summary } from "../../display/dice.js";
import { percent, whole } from "../../display/numbers.js";
import { possibleTotals, tableRows } from "../../display/rows.js";
import { csvText } from "../../display/spreadsheet.js";
/** @import { Grid } from "../../display/answer.js" */
/** @import { PlotSpec, Weights } from "../../charts/data.js" */
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Node } from "../../language/syntax/tree.js" */
/** @import { Ratio } from "../../ratio.js" */

/**
 * @typedef {{name: string, odds: Distribution, tree?: Node}} Curve
 * @typedef {{heading: string, target: number, chanceIn: (odds: Distribution) => Ratio}} Goal
 */

export const MOST_IN_PAIRS = 4; // More would make a long list, where a square is short.
const MOST_COLUMNS = 40;

/** @param {Curve[]} rolls */
export function totalsChart(rolls) {
  /** @type {[string, Weights][]} */
  const weights = rolls.map(({ name, odds }) => [
    name,
    { outcomes: odds.outcomes, ways: [...odds.ways.values()], total: odds.total, cut: odds.cut },
  ]);
  return curves(rolls.length > 1 ? "lines" : "bars", "Total", weights);
}

/** @param {Curve[]} tests @returns {PlotSpec} */
export function testsChart(tests) {
  const views = [
    {
      name: "",
      series: [
        series(
          "Chance",
          tests.map(({ odds }) => odds.chance(1)),
        ),
      ],
    },
  ];
  return { kind: "bars", xTitle: "", yTitle: "Chance", unit: "%", x: tests.map(({ name }) => name), views };
}

/** One table for one roll. Several have a table for each view of their chart. @param {Curve[]} rolls @param {number} [target] @returns {Grid[]} */
export function totalsTables(rolls, target) {
  const { totals, note } = tableRows(
    rolls.map(({ odds }) => odds),
    target,
  );
  const shared = { marked: whole(target ?? NaN), note };
  const cells = totals.map((total) => rolls.map(({ odds }) => chances(odds, total).map(percent)));
  if (rolls.length === 1)
    return [{ ...shared, header: ["Total", ...VIEWS], rows: totals.map((total, i) => [whole(total), ...cells[i][0]]) }];
  return VIEWS.map((view, place) => ({
    ...shared,
    view,
    title: `Chance of ${view.toLowerCase()} each total`,
    header: ["Total", ...rolls.map(({ name }) => name)],
    rows: totals.map((total, i) => [whole(total), ...cells[i].map((each) => each[place])]),
  }));
}

/** A row for each roll, and a column for each total. @param {Curve[]} rolls @returns {Grid} */
export function transposedTable(rolls) {
  const { totals, note } = tableRows(
    rolls.map(({ odds }) => odds),
    undefined,
    MOST_COLUMNS,
  );
  return {
    view: TRANSPOSED,
    title: "Chance of exactly each total",
    note: note && "Not every total has a column. The CSV has them all.",
    header: ["Roll", ...totals.map(whole)],
    rows: rolls.map(({ name, odds }) => [name, ...totals.map((total) => percent(odds.chance(total)))]),
  };
}

/** @param {Curve[]} rolls @param {Goal} [goal] @returns {Grid} */
export function summaryTable(rolls, goal, heading = "Roll") {
  const rows = rolls.map(({ name, odds }) => {
    const facts = summary(odds);
    return [
      name,
      ...(goal ? [percent(goal.chanceIn(odds))] : []),
      facts.Mean,
      facts["Standard deviation"],
      facts.Median,
      facts.Range,
    ];
  });
  return { header: [heading, ...(goal ? [goal.heading] : []), "Mean", "St. dev.", "Median", "Range"], rows };
}

/** @param {Curve[]} tests @returns {Grid} */
export function testsTable(tests) {
  return { header: ["Test", "Chance"], rows: tests.map(({ name, odds }) => [name, percent(odds.chance(1))]) };
}

/** Who beats whom. @param {Curve[]} rolls @returns {Grid} */
export function duelsTable(rolls) {
  const later = rolls.map((a, i) => rolls.slice(i + 1).map((b) => duel(a.odds, b.odds).map(percent)));
  if (rolls.length <= MOST_IN_PAIRS) {
    const rows = later.flatMap((results, i) =>
      results.map((each, j) => [`${rolls[i].name} against ${rolls[i + 1 + j].name}`, ...each]),
    );
    return { header: ["Head to head", "Wins", "Ties", "Loses"], rows };
  }
  /** @type {(i: number, j: number) => string} */
  const wins = (i, j) => (i === j ? "" : i < j ? later[i][j - i - 1][0] : later[j][i - j - 1][2]);
  return {
    title: "Who beats whom",
    note: "The chance that the row rolls higher than the column. A tie counts for neither.",
    header: ["Roll", ...rolls.map(({ name }) => name)],
    rows: rolls.map(({ name }, i) => [name, ...rolls.map((_, j) => wins(i, j))]),
  };
}

/** The chances that the first is higher, equal and lower. @param {Distribution} a @param {Distribution} b @returns {Ratio[]} */
export function duel(a, b) {
  let [wins, ties] = [0n, 0n];
  for (const [outcome, ways] of a.ways) {
    wins += ways * b.waysAtMost(outcome - 1);
    ties += ways * (b.ways.get(outcome) ?? 0n);
  }
  const d = a.total * b.total;
  return [wins, ties, d - wins - ties].map((n) => ({ n, d, isEstimate: cutMayReorder(a, b) }));
}

/** Every total, in the columns of a dice page's CSV or of a comparison's. @param {Curve[]} rolls */
export function totalsCsv(rolls) {
  if (rolls.length === 1) {
    const [{ odds }] = rolls;
    const rows = [...odds.ways].map(([total, ways]) => [total, ways, ...chances(odds, total)]);
    return csvText([["total", "ways", "exactly", "at_least", "at_most"], ...rows]);
  }
  const names = rolls.map(({ name }) => name);
  const header = [
    "at_least",
    ...names,
    ...["exactly", "at_most"].flatMap((view) => names.map((name) => `${view}: ${name}`)),
  ];
  const rows = possibleTotals(rolls.map(({ odds }) => odds)).map((total) => {
    const each = rolls.map(({ odds }) => chances(odds, total));
    return [total, ...[1, 0, 2].flatMap((view) => each.map((three) => three[view]))];
  });
  return csvText([header, ...rows]);
}

/** Exactly, at least and at most. @param {Distribution} odds @param {number} total @returns {Ratio[]} */
export function chances(odds, total) {
  return [odds.chance(total), odds.chance(total, Infinity), odds.chance(-Infinity, total)];
}
