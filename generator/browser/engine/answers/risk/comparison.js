// A house rule beside the classic rules.

import { withBudget } from "../../budget.js";
import { coordinate, decimal, percent } from "../../display/numbers.js";
import { TooLarge } from "../../limits.js";
import { Refusal } from "../../refusal.js";
import { Attack } from "../../risk/battle.js";
import { loadRounds, loadRuleSet } from "./rule-set.js";
/** @import { HeatSpec } from "../../charts/data.js" */
/** @import { Answer } from "../../display/answer.js" */
/** @import { Ratio } from "../../ratio.js" */
/** @import { Ruling } from "../../reading/risk.js" */

const MAP_SIZE = 30;
const MAP_NOTE =
  "The map below shows the change in the chance of conquest, in percentage points, for every battle fought to the end. " +
  "Blue helps the attacker, and orange the defender.";

/**
 * The answer, with the classic figure and the difference in its sentence, and a map of what moved as its chart.
 * @param {Answer} answer @param {Ruling} ruling
 * @param {() => Promise<Answer>} askClassic The same question under the classic rules.
 * @returns {Promise<Answer>}
 */
export async function besideClassic(answer, ruling, askClassic) {
  const [own, classic] = await Promise.all([loadRuleSet(ruling), loadRuleSet({ rules: "" })]);
  const before = await askClassic().catch((error) => {
    if (!(error instanceof Refusal || error instanceof TooLarge)) throw error;
  });
  const [rounds, classicRounds] = await Promise.all([own, classic].map(({ keys }) => loadRounds(keys)));
  const chart = () => changeMap(conquests(rounds), conquests(classicRounds));
  const comparison = before && ` ${classic.title}: ${before.figure}, ${changeInWords(answer, before)}.`;
  return {
    ...answer,
    sentence: answer.sentence + (comparison ?? ""),
    chart,
    notes: [...(answer.notes ?? []), MAP_NOTE],
  };
}

/** Of a chance, or else of the attackers needed. @param {Answer} after @param {Answer} before */
function changeInWords(after, before) {
  if (after.exact && before.exact) {
    const change = difference(after.exact, before.exact);
    if (!change.n) return "the same";
    const size = percent({ n: change.n < 0n ? -change.n : change.n, d: change.d }).replace("%", "");
    return `so ${change.n > 0n ? "up" : "down"} ${size} points`;
  }
  const more = Number(after.figure) - Number(before.figure);
  return more ? `so ${Math.abs(more)} ${more > 0 ? "more" : "fewer"}` : "the same";
}

/** By attackers and then defenders, from 1. @param {import("../../risk/round.js").Rounds} rules */
function conquests(rules) {
  return withBudget("the map", () => new Attack([{ defenders: MAP_SIZE, rules }], 0, 0).table(MAP_SIZE));
}

/** @param {Ratio[][]} after @param {Ratio[][]} before @returns {HeatSpec} */
function changeMap(after, before) {
  const changes = after.map((row, a) => row.map((chance, d) => difference(chance, before[a][d])));
  /** @param {Ratio} change */
  const points = ({ n, d }) => decimal({ n: n * 100n, d }).replace(/^(?=\d.*[1-9]|[1-9])/, "+");
  return {
    kind: "change",
    xTitle: "Defenders",
    yTitle: "Attackers that can roll",
    z: changes.map((row) => row.map(coordinate)),
    text: changes.map((row) => row.map(points)),
  };
}

/** @param {Ratio} a @param {Ratio} b @returns {Ratio} */
function difference(a, b) {
  return { n: a.n * b.d - b.n * a.d, d: a.d * b.d };
}
