// Turns drafts into questions. A roll to hit and its damage make several, and neither is ever added to the other.

import { diceOf, hasRole } from "../spans/claims.js";
import { labelled, message, notation } from "../wording.js";
import { Misfit } from "./doubts.js";
import { notationOf, withoutNeedlessBrackets } from "./drafts.js";
import { addTotalTest, addUnwrittenD20, finish } from "./targets.js";
/** @import { Claim } from "../spans/claims.js" */
/** @import { Token } from "../spans/tokens.js" */
/** @import { Doubts } from "./doubts.js" */
/** @import { Draft, Part } from "./drafts.js" */

/**
 * @typedef {{label: string, notation: string, isAside: boolean}} Question An aside is listed beside the answer, and not compared with it.
 * @typedef {{questions: Question[], unused: Token[]}} Understood
 */

/** The name is that of a stat block's action, and starts each label. @param {Draft[]} drafts @param {Doubts} doubts @returns {Understood} */
export function questionsOf(drafts, doubts, name = "") {
  for (const [index, draft] of drafts.slice(0, -1).entries()) {
    if (!draft.marks.damage || !draft.isMarked("attack", "ac") || (draft.hasDice && !draft.hasD20)) continue;
    drafts[index + 1].marks.damage = draft.marks.damage; // As in "damage of +7 vs AC 15, 2d6+4".
    delete draft.marks.damage;
  }
  for (const draft of drafts) addUnwrittenD20(draft, doubts);
  const toHit = rollsToHit(drafts);
  const unused = drafts.flatMap((draft) => passOnD20Words(draft, toHit.get(draft)));
  for (const draft of drafts) finish(draft, doubts);
  const asksChance = drafts.some((draft) => draft.isMarked("chance"));
  const questions = drafts.flatMap((draft) => {
    const damages = drafts.filter((each) => toHit.get(each) === draft && !each.isAside);
    if (draft.marks.ac) {
      const leads = !damages.length || draft.isMarked("opposite") || (asksChance && !damages[0].hasTest);
      return againstArmour(draft, damages, leads, name, doubts);
    }
    if (toHit.get(draft)?.marks.ac && !draft.isAside) return [];
    const label = draft.label || (damages.length && draft.marks.attack ? labelled("to_hit", name) : "");
    return [{ label, notation: notationOf(draft.parts), isAside: draft.isAside || damages.length > 0 }];
  });
  return { questions, unused };
}

/** For each roll of damage, the d20 that decides it: the last before it, or else the first. @param {Draft[]} drafts */
function rollsToHit(drafts) {
  const attacks = drafts.filter((each) => each.hasD20 && each.isMarked("attack", "ac", "save") && !each.marks.damage);
  /** @type {Map<Draft, Draft>} */
  const found = new Map();
  let [attack] = attacks;
  for (const draft of drafts) {
    if (attacks.includes(draft)) attack = draft;
    else if (attack) {
      const isApart = draft.label && (draft !== drafts[0] || attack.label);
      if (draft.marks.damage || !(isApart || draft.hasD20 || attack.marks.save)) found.set(draft, attack);
    }
  }
  return found;
}

/**
 * A DC, an armour class or advantage is never the damage's. Gives the tokens that no d20 has a use for.
 * @param {Draft} draft @param {Draft | undefined} attack
 */
function passOnD20Words(draft, attack) {
  if (!attack && !draft.marks.damage) return [];
  for (const { claim } of draft.advantages.splice(0)) {
    if (!attack) throw new Misfit(claim.tokens);
    attack.advantages.push({ claim, end: attack.parts.length });
  }
  const { ac, dc, ...others } = draft.marks;
  draft.marks = others;
  if (attack && ac) attack.mark(ac);
  return [...(dc?.tokens ?? []), ...(attack ? [] : (ac?.tokens ?? []))];
}

/**
 * A natural 20 hits and doubles the dice, and a natural 1 misses.
 * @param {Draft} attack @param {Draft[]} damages @param {boolean} leads @param {string} action @param {Doubts} doubts
 * @returns {Question[]}
 */
function againstArmour(attack, damages, leads, action, doubts) {
  const { ac, strike, opposite, critical_trait: trait } = attack.marks;
  if (attack.hasTest) throw new Misfit(ac.tokens);
  if (!attack.hasD20) {
    if (opposite) throw new Misfit(opposite.tokens);
    if (doubts.choose("needs_a_d20", ac.tokens, "this_roll", "to_reach_it") === "to_reach_it")
      addTotalTest(attack, ac.value);
    return [{ label: attack.label, notation: notationOf(attack.parts), isAside: false }];
  }
  const { die, bonus } = dieAndBonus(attack, ac);
  const values = { die, bonus: bonus.join(""), ac: ac.value };
  const degree = strike ? notation("strike_degree", values) : "";
  const needed = Number(ac.value) - bonus.reduce((sum, term) => sum + (/^.\d+$/.test(term) ? Number(term) : NaN), 0);
  let hits = notation("hits", values);
  if (strike) hits = degree + notation("strike_hits", {});
  else if (needed > 1 && needed <= 20) hits = `${die}${values.bonus} >= ${ac.value}`; // A 1 would miss anyway, and a 20 hit.
  const edge = attack.advantages.map(({ claim }) => message(`label_${claim.value}`)).join("");
  if (opposite) hits = `(${hits}) == 0`;
  if (damages.length && trait) throw new Misfit(trait.tokens, "critical_trait");
  const name = attack.label || action;
  const label = labelled(opposite ? "misses" : "hits", name, { ac: ac.value, bonus: values.bonus || "+0", edge });
  const ofDamage = damages.flatMap((draft) => {
    const total = withoutNeedlessBrackets(draft.total);
    const [damage, test] = [notationOf(total), notationOf(draft.parts.slice(draft.total.length))];
    const dealt = strike
      ? degree + notation("strike_damage", { damage })
      : notation("attack_damage", { ...values, damage, dice: extraDice(total, ac) });
    return [
      { label: labelled("attack_damage", name), notation: test ? `(${dealt}) ${test}` : dealt, isAside: leads },
      { label: labelled("on_a_hit", name), notation: damage, isAside: true },
    ];
  });
  return [{ label, notation: hits, isAside: !leads }, ...ofDamage];
}

/** @param {Draft} attack @param {Claim} ac */
function dieAndBonus(attack, ac) {
  const terms = signedTerms(withoutNeedlessBrackets(attack.parts), ac);
  const d20 = terms.find(({ role, value }) => role === "dice" && diceOf(value).isOneD20);
  if (d20?.sign !== "+") throw new Misfit(ac.tokens);
  return { die: d20.value, bonus: terms.filter((term) => term !== d20).map(({ sign, value }) => sign + value) };
}

/** An attack's rolls must be plain sums, or their dice could not be told from their bonuses. @param {Part[]} parts @param {Claim} ac */
function signedTerms(parts, ac) {
  const signed = hasRole(parts[0], "operator") ? parts : [{ role: "operator", value: "+" }, ...parts];
  const isPlain = signed.every((part, i) =>
    i % 2 ? hasRole(part, "dice", "number") : ["+", "-"].includes(part.value),
  );
  if (signed.length % 2 || !isPlain) throw new Misfit(ac.tokens);
  return signed.flatMap((part, i) => (i % 2 ? [{ ...part, sign: signed[i - 1].value }] : []));
}

/** @param {Part[]} damage @param {Claim} ac */
function extraDice(damage, ac) {
  const dice = signedTerms(damage, ac).filter(({ sign, role }) => sign === "+" && role === "dice");
  return dice.map(({ value }) => ` + ${value}`).join("");
}
