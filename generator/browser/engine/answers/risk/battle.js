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
import { Campaign } from "../../risk/campaign.js";
import { linkTo, loadRuleSet, readingOf } from "../../risk/rules.js";
import { counted, grouped } from "../../words.js";
/** @import { Answer, Aside } from "../../display/answer.js" */
/** @import { BattleQuestion, NeedQuestion, Plan } from "../../reading/risk.js" */

/** @typedef {Awaited<ReturnType<typeof prepared>>} Prepared */

const TARGETS = [80, 90, 95];

/** @param {BattleQuestion} question @returns {Promise<Answer>} */
export async function answerBattle(question) {
  const plan = await prepared(question);
  const attackers = question.attackers - Number(plan.onTerritory);
  if (attackers < 1) throw new Refusal("An attack needs an army that can roll, besides the one that stays behind.");
  limits.ARMIES.check(attackers, "the battle");
  if (plan.reserve >= attackers)
    throw new Refusal(`Keeping ${plan.reserve} back leaves none of the ${attackers} to roll. Keep fewer back.`);
  const { win, details } = fought(plan, attackers);
  /** @type {Aside[]} */
  const asides = [];
  if (question.otherStop && plan.stopAt > plan.reserve) {
    asides.push({
      figure: percent(fought(await prepared({ ...question, stopAt: plan.stopAt - 1 }), attackers).win),
      sentence: `if you stop at ${plan.stopAt} on the territory. Typed here, “stop at” counts only armies that can roll.`,
      instead: { spelling: `stop with ${plan.stopAt}`, question: question.otherStop },
    });
  }
  return {
    ...chanceOf(win, `for ${bothCounts(attackers)} to beat ${against(plan)}${holdingBack(plan)}.`),
    ...details,
    asides,
    lateFacts: () => totalsNeeded(plan),
  };
}

/** @param {NeedQuestion} question @returns {Promise<Answer>} */
export async function answerNeed(question) {
  const [plan, { text, chance }] = [await prepared(question), readTarget(question.target)];
  const [needed] = withBudget("finding the attackers needed", () => plan.campaign.attackersNeeded([chance]));
  if (!needed) {
    const most = grouped(limits.ARMIES.most);
    throw new Refusal(`That needs more than the limit of ${most} armies. Lower the chance, or attack fewer defenders.`);
  }
  const { attackers, win } = needed;
  const armies = plan.onTerritory
    ? `on the territory (${attackers} that can roll)`
    : `attacker${attackers === 1 ? "" : "s"} (${attackers + 1} on the territory)`;
  const battle = detailsIfWithinLimits(plan, attackers);
  return {
    ...battle,
    figure: String(attackers + Number(plan.onTerritory)),
    sentence: `${armies} for ${text} against ${against(plan)}${holdingBack(plan)}.`,
    facts: [["Their chance", percent(win)], ...(battle.facts ?? [])],
  };
}

/** @param {Plan} plan */
async function prepared({ route, rules, onTerritory, stopAt, reserve }) {
  const [usual] = await Promise.all([loadRuleSet(rules), loadRules()]);
  if (!route.length || route.some(({ defenders }) => defenders < 1))
    throw new Refusal("Each territory needs a defender.");
  if (stopAt < 0) throw new Refusal("Stop at 0 to fight to the last army, or at more to stop early.");
  if (reserve < 0) throw new Refusal("Keep back 0 to let every army roll, or more to hold some out.");
  limits.TERRITORIES.check(route.length, "the route");
  const ruleSets = new Map([[usual.name, usual]]);
  const territories = [];
  for (const { defenders, rules: own } of route) {
    const loaded = own ? await loadRuleSet(own) : usual;
    if (!ruleSets.has(loaded.name)) ruleSets.set(loaded.name, loaded);
    territories.push({ defenders, rules: ruleSets.get(loaded.name) ?? loaded });
  }
  const campaign = new Campaign(territories, stopAt, reserve);
  limits.ARMIES.check(campaign.defenders, "the battle");
  return { campaign, territories, usual, onTerritory, stopAt, reserve };
}

/** @param {Prepared} plan @param {number} attackers That can roll. */
function fought(plan, attackers) {
  const fight = withBudget("the battle", () => plan.campaign.fight(attackers));
  const route = plan.territories.map(({ defenders }) => defenders);
  const endings = new Endings(fight, route, plan.onTerritory);
  const taken = fight.stages.map((ends) => ({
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

/** @param {Prepared} plan @param {number} attackers @returns {Partial<Answer> & {reading: string}} */
function detailsIfWithinLimits(plan, attackers) {
  try {
    return fought(plan, attackers).details;
  } catch (error) {
    if (error instanceof TooLarge) return rulesInForce(plan);
    throw error;
  }
}

/** @param {Prepared} plan */
function rulesInForce({ territories }) {
  const ruleSets = [...new Set(territories.map(({ rules }) => rules))];
  const [reading, ...notes] = ruleSets.map(readingOf);
  return { reading, notes, links: ruleSets.map(linkTo) };
}

/** Counted as the attackers were. @param {Prepared} plan @returns {[string, string][]} */
function totalsNeeded({ campaign, onTerritory }) {
  const chances = TARGETS.map((target) => ({ n: BigInt(target), d: 100n }));
  try {
    return withBudget("", () => campaign.attackersNeeded(chances)).map((needed, i) => [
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
function bothCounts(attackers) {
  return `${counted(attackers, "attacker")} (${attackers + 1} on the territory)`;
}

/** @param {Prepared} plan @param {number} place */
function territoryText({ territories, usual }, place, noun = "") {
  const { defenders, rules } = territories[place];
  return `${noun ? counted(defenders, noun) : defenders}${rules === usual ? "" : ` (${rules.title})`}`;
}

/** @param {Prepared} plan */
function against(plan) {
  if (plan.territories.length === 1) return territoryText(plan, 0, "defender");
  return `${plan.territories.map((_, place) => territoryText(plan, place)).join(", ")} in turn`;
}

/** Counted as the attackers were. @param {Prepared} plan */
function holdingBack({ stopAt, reserve, onTerritory }) {
  const kept = `, keeping ${reserve} back${onTerritory ? " besides the one that stays" : ""}`;
  const stop = `, stopping at ${stopAt + Number(onTerritory)} ${onTerritory ? "on the territory" : "left to roll"}`;
  return (reserve ? kept : "") + (stopAt > reserve ? stop : "");
}
