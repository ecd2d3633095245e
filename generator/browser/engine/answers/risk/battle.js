// Answers about a whole attack: its chance, and the armies that a chance needs.

import { curves } from "../../charts/data.js";
import { chanceOf } from "../../display/answer.js";
import { withBudget } from "../../budget.js";
import { percent } from "../../display/numbers.js";
import { Endings } from "../../display/risk.js";
import { loadRules } from "../../language/load.js";
import { TooLarge, limits } from "../../limits.js";
import { sum } from "../../ratio.js";
import { Refusal } from "../../refusal.js";
import { Attack } from "../../risk/battle.js";
import { counted, grouped } from "../../words.js";
import { besideClassic } from "./comparison.js";
import { loadRounds, loadRuleSet } from "./rule-set.js";
/** @import { Answer, Aside } from "../../display/answer.js" */
/** @import { BattleQuestion, NeedQuestion, Plan } from "../../reading/risk.js" */

/** @typedef {Awaited<ReturnType<typeof loadPlan>>} LoadedPlan */

const TARGETS = [80, 90, 95];

/** @param {BattleQuestion} question @returns {Promise<Answer>} */
export async function answerBattle(question) {
  const plan = await loadPlan(question);
  const attackers = question.attackers - Number(plan.onTerritory);
  if (attackers < 1) throw new Refusal("An attack needs an army that can roll, besides the one that stays behind.");
  limits.ARMIES.check(attackers, "the battle");
  if (plan.reserve >= attackers)
    throw new Refusal(`Keeping ${plan.reserve} back leaves none of the ${attackers} to roll. Keep fewer back.`);
  const { win, details } = battleResult(plan, attackers);
  /** @type {Aside[]} */
  const asides = [];
  if (question.otherStop && plan.stopAt > plan.reserve) {
    asides.push({
      figure: percent(battleResult(await loadPlan({ ...question, stopAt: plan.stopAt - 1 }), attackers).win),
      sentence: `if you stop at ${plan.stopAt} on the territory. Typed here, “stop at” counts only armies that can roll.`,
      instead: { spelling: `stop with ${plan.stopAt}`, question: question.otherStop },
    });
  }
  const answer = {
    ...chanceOf(win, `for ${attackersText(attackers)} to beat ${against(plan)}${stopAndReserveText(plan)}.`),
    ...details,
    asides,
    lateFacts: () => attackersForTargets(plan),
  };
  return question.isCompared ? besideClassic(answer, question, () => answerBattle(underClassic(question))) : answer;
}

/** @param {NeedQuestion} question @returns {Promise<Answer>} */
export async function answerNeed(question) {
  const [plan, { text, chance }] = [await loadPlan(question), readTarget(question.target)];
  const [needed] = withBudget("finding the attackers needed", () => plan.attack.attackersNeeded([chance]));
  if (!needed) {
    const most = grouped(limits.ARMIES.most);
    throw new Refusal(`That needs more than the limit of ${most} armies. Lower the chance, or attack fewer defenders.`);
  }
  const { attackers, win } = needed;
  const armies = plan.onTerritory
    ? `on the territory (${attackers} that can roll)`
    : `attacker${attackers === 1 ? "" : "s"} (${attackers + 1} on the territory)`;
  const battle = detailsIfWithinLimits(plan, attackers);
  /** @type {Answer} */
  const answer = {
    ...battle,
    figure: String(attackers + Number(plan.onTerritory)),
    sentence: `${armies} for ${text} against ${against(plan)}${stopAndReserveText(plan)}.`,
    facts: [["Their chance", percent(win)], ...(battle.facts ?? [])],
  };
  return question.isCompared ? besideClassic(answer, question, () => answerNeed(underClassic(question))) : answer;
}

/** @template {Plan} Question @param {Question} question @returns {Question} */
function underClassic(question) {
  const route = question.route.map(({ defenders }) => ({ defenders, rules: "" }));
  return { ...question, route, rules: "", changes: {}, isCompared: false };
}

/** @param {Plan} plan */
async function loadPlan({ route, rules, changes, onTerritory, stopAt, reserve }) {
  const [usual] = await Promise.all([loadRuleSet({ rules, changes }), loadRules()]);
  if (!route.length || route.some(({ defenders }) => defenders < 1))
    throw new Refusal("Each territory needs a defender.");
  if (stopAt < 0) throw new Refusal("Stop at 0 to fight to the last army, or at more to stop early.");
  if (reserve < 0) throw new Refusal("Keep back 0 to let every army roll, or more to hold some out.");
  limits.TERRITORIES.check(route.length, "the route");
  const ruleSets = new Map([[usual.reading, usual]]);
  const territories = [];
  for (const { defenders, rules: own } of route) {
    const loaded = own ? await loadRuleSet({ rules: own, changes }) : usual;
    const ruleSet = ruleSets.get(loaded.reading) ?? loaded;
    ruleSets.set(ruleSet.reading, ruleSet);
    territories.push({ defenders, ruleSet, rules: await loadRounds(ruleSet.keys) });
  }
  const attack = new Attack(territories, stopAt, reserve);
  limits.ARMIES.check(attack.defenders, "the battle");
  return { attack, territories, usual, onTerritory, stopAt, reserve };
}

/** @param {LoadedPlan} plan @param {number} attackers That can roll. */
function battleResult(plan, attackers) {
  const fight = withBudget("the battle", () => plan.attack.fight(attackers));
  const route = plan.territories.map(({ defenders }) => defenders);
  const endings = new Endings(fight, route, plan.onTerritory, plan.attack.isCut(attackers));
  const taken = fight.stages.map((ends, place) => ({
    isEstimate: plan.attack.isCut(attackers, place + 1),
    n: sum(ends.filter((end) => !end.defenders).map((end) => end.ways)),
    d: fight.total,
  }));
  const rows = taken.map((chance, place) => [`${place + 1}`, territoryText(plan, place), percent(chance)]);
  const details = {
    ...rulesInForce(plan),
    facts: endings.facts(attackers),
    tables: route.length > 1 ? [{ header: ["Territory", "Defenders", "Conquered"], rows }] : [],
    chart: () => {
      const { axis, rolls } = endings.survivors();
      return curves("bars", axis, rolls);
    },
    lateTables: () => [endings.table()],
  };
  return { win: taken[route.length - 1], details };
}

/** @param {LoadedPlan} plan @param {number} attackers @returns {Partial<Answer> & {reading: string}} */
function detailsIfWithinLimits(plan, attackers) {
  try {
    return battleResult(plan, attackers).details;
  } catch (error) {
    if (error instanceof TooLarge) return rulesInForce(plan);
    throw error;
  }
}

/** @param {LoadedPlan} plan */
function rulesInForce({ territories }) {
  const ruleSets = [...new Set(territories.map(({ ruleSet }) => ruleSet))];
  const [reading, ...notes] = ruleSets.map((each) => each.reading);
  const links = new Map(ruleSets.flatMap((each) => each.links.map((link) => [link.path, link])));
  return { reading, notes, links: [...links.values()] };
}

/** Counted as the attackers were. @param {LoadedPlan} plan @returns {[string, string][]} */
function attackersForTargets({ attack, onTerritory }) {
  const chances = TARGETS.map((target) => ({ n: BigInt(target), d: 100n }));
  try {
    return withBudget("", () => attack.attackersNeeded(chances)).map((needed, i) => [
      `${onTerritory ? "On the territory" : "Attackers"} for ${TARGETS[i]}%`,
      needed ? String(needed.attackers + Number(onTerritory)) : `over ${limits.ARMIES.most}`,
    ]);
  } catch (error) {
    if (error instanceof TooLarge) return []; // Nobody asked for these.
    throw error;
  }
}

/** @param {string} typed Such as "80" or "99.5%". */
function readTarget(typed) {
  const [, units = "", decimals = "", sign] = /^(\d{0,9})(?:[.,](\d{1,9}))? ?(%?)$/.exec(typed) ?? [];
  const chance = { n: BigInt(units + decimals), d: 100n * 10n ** BigInt(decimals.length) };
  if (chance.n <= 0n || chance.n >= chance.d) throw new Refusal("Give a chance above 0% and below 100%, such as 80%.");
  if (!Number(units) && !sign)
    throw new Refusal(`“${typed}” could be a share or a percentage. Write it with its sign, as in 80%.`);
  return { chance, text: `${Number(units)}${decimals && "."}${decimals}%` };
}

/** @param {number} attackers */
function attackersText(attackers) {
  return `${counted(attackers, "attacker")} (${attackers + 1} on the territory)`;
}

/** @param {LoadedPlan} plan @param {number} place */
function territoryText({ territories, usual }, place, noun = "") {
  const { defenders, ruleSet } = territories[place];
  return `${noun ? counted(defenders, noun) : defenders}${ruleSet === usual ? "" : ` (${ruleSet.title})`}`;
}

/** @param {LoadedPlan} plan */
function against(plan) {
  if (plan.territories.length === 1) return territoryText(plan, 0, "defender");
  return `${plan.territories.map((_, place) => territoryText(plan, place)).join(", ")} in turn`;
}

/** Counted as the attackers were. @param {LoadedPlan} plan */
function stopAndReserveText({ stopAt, reserve, onTerritory }) {
  const kept = `, keeping ${reserve} back${onTerritory ? " besides the one that stays" : ""}`;
  const stop = `, stopping at ${stopAt + Number(onTerritory)} ${onTerritory ? "on the territory" : "left to roll"}`;
  return (reserve ? kept : "") + (stopAt > reserve ? stop : "");
}
